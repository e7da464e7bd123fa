"""What the Forecast page shows of a report: its first screen, and the knobs of the picked room."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import urlencode

from markupsafe import Markup

from onemore.analysis.playtest import overview, page, words
from onemore.analysis.playtest.answering import Figures
from onemore.analysis.playtest.knobs import (
    STORED,
    Knob,
    in_words,
    knob_with,
    knobs_of_party,
    knobs_of_room,
)
from onemore.analysis.playtest.plans import LeftOut
from onemore.analysis.playtest.report import deadliest
from onemore.analysis.playtest.shapes import Report
from onemore.analysis.playtest.turning import HP_A_LEVEL
from onemore.contracts.pages import Context, ForPages
from onemore.contracts.registry import declarations
from onemore.engine.world.adventures import rooms_of
from onemore.engine.world.homebrew import RoomId
from onemore.engine.world.state import SeenWorld, World
from onemore.rulesets.core import doubts
from onemore.ui.web import parts
from onemore.ui.web.drawing import rulesets_of

RISKS = (0.25, 0.05, 0)
"""The chances of a death above which a room is drawn in each shade, the darkest first."""


def steering(asked: World, now: SeenWorld, figures: Figures, room: str) -> Context | None:
    """`asked` is the world that was forecast, and `room` the key of the picked room, if any."""
    if not (report := figures.report):
        return None
    found: dict[str, Any] = {"details": Markup(figures.details), "rooms": ""}
    found["lead"] = page.lead(report, figures.paired)
    if not report["rooms"]:
        return found
    chart = overview.room_chart(report, figures.paired)
    ids = {one.key: id for id, one in rooms_of(asked).items()}
    rows = {one.key: one for one in chart.rows}
    row = rows.get(room) or rows[(deadliest(report) or report["rooms"][0])["key"]]
    knobs = knobs_of_room(asked, ids[row.key])
    turned = [(knob_with(asked, id), to) for id, to in figures.turned.items()]
    gravest = words.gravest(report, figures.paired["change"] if figures.paired else report)
    guesses = (one for one in asked.homebrew.rooms[ids[row.key]].doubts if one.kind == "guessed")
    unsure = [*figures.left_out, *(LeftOut(row.key, doubts.in_words(asked, it)) for it in guesses)]
    mends = {one.key: _mend(one) for one in reversed(figures.left_out)}
    return found | {
        "rooms": page.room_chart(chart, row.key, mends),
        "left_out": [(one.what, _mend(one)) for one in unsure if one.key == row.key],
        "map": _map(now, {ids[key]: _classes(one) for key, one in rows.items()}, ids[row.key]),
        **{"rows": rows.values(), "row": row, "turned": figures.turned, "aimed": figures.aimed},
        "numbers": [(one, _label(one)) for one in knobs if one.sort in STORED],
        **{"rest": knobs[-1], "party": knobs_of_party(asked), "hp_a_level": HP_A_LEVEL},
        "changes": [(knob, in_words(asked, knob, to)) for knob, to in turned],
        "can_keep": any(knob.sort in STORED for knob, _ in turned),
        "outcomes": {key: words.lower(label) for key, label in overview.IN_A_ROOM.items()},
        "gravest": words.OUTCOMES[gravest],
        "difference": figures.paired and words.difference(figures.paired["change"], gravest),
        "easings": [*_easings(report, figures)],
    }


def _mend(left_out: LeftOut) -> str:
    room = f"/prep/adventure?{urlencode({'room': left_out.key})}"
    return {"room": room, "monster": "/homebrew", "rulings": "/rulings"}[left_out.mend]


def _label(knob: Knob) -> str:
    return {"count": "{}: how many", "hp": "{}: HP"}.get(knob.sort, "{}: damage").format(knob.name)


def _easings(report: Report, figures: Figures) -> Iterator[tuple[object, words.Difference]]:
    for change, tried in zip(figures.easings, report.get("what_if", ()), strict=False):
        yield change, words.difference(tried, words.gravest(report))


def _classes(row: overview.RoomRow) -> str:
    shade = next((len(RISKS) - at for at, least in enumerate(RISKS) if row.risk > least), 0)
    return f"risk-{shade}" + " partly" * bool(row.left_out or not row.reached)


def _map(world: SeenWorld, classes: dict[RoomId, str], picked: RoomId) -> Markup:
    for one in declarations(ForPages, world):
        if part := one.marked_map(world, classes, picked):
            return parts.drawn(parts.Part(*part, rulesets_of(world)))
    return Markup()
