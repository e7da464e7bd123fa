"""The live parts of the GM's screen and of a player's page: each a macro and what it is given.

A part is drawn and sent again only when what it is given has changed.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from markupsafe import Markup

from onemore.app.views import ToldEntry
from onemore.app.views.reuse import Reused
from onemore.contracts.pages import Context, LivePart, Scene
from onemore.contracts.ruleset import RULESETS
from onemore.engine.world.creatures import IN_PLAY
from onemore.storage import Seat
from onemore.ui.web.advice import Advice
from onemore.ui.web.asking import questions_part
from onemore.ui.web.drawing import pages_of, rulesets_of, templates_for
from onemore.ui.web.latest import latest_part
from onemore.ui.web.linking import known_to
from onemore.ui.web.opening import opening_part
from onemore.ui.web.rounds import Chapter, chapters
from onemore.ui.web.scenes import scene_of
from onemore.ui.web.seating import welcome
from onemore.ui.web.snapshots import Snapshot

ON_A_PHONE = 8
"""Entries of the story on a player's page."""
FOES_AT_HAND = 6
"""Monsters that a player can attack straight from the sheet."""


class Part(NamedTuple):
    template: str
    macro: str
    given: tuple[Any, ...] = ()
    rulesets: tuple[str, ...] = ()
    """Those whose additions it is drawn with."""


NOTHING = Part("bits.html", "nothing")
AT_THE_SIDE = {
    True: ("questions", "latest", "story"),
    False: ("questions", "latest", "turn", "story"),
}
"""By whether the page is the GM's."""
WITH_LINKS = ("story", "latest", "sheets")
"""The parts that are also given which titles lead anywhere."""


_drawn = Reused[Markup]()
"""By template and macro, as the players' pages ask for the same story one after another."""


def drawn(part: Part) -> Markup:
    def draw() -> Markup:
        module = templates_for(part.rulesets).get_template(part.template).module
        return Markup(getattr(module, part.macro)(*part.given))

    return _drawn.get((part.template, part.macro), part, draw)


@cache
def _live_parts(rulesets: tuple[str, ...], gm: bool) -> list[LivePart]:
    declared = map(pages_of, rulesets)
    return [one for its in declared for one in (its.screen if gm else its.phone)]


@cache
def board(gm: bool) -> list[str]:
    """The ids of the parts that aren't at the side, from the top. Every ruleset's are among them,
    as a page may be opened before the campaign has a base."""
    ids = [
        "welcome",
        *(("opening", "scene", "monsters", "party") if gm else ("sheets", "others")),
    ]
    for one in _live_parts(tuple(RULESETS), gm):
        if one.id not in (*ids, *AT_THE_SIDE[gm]):
            ids.insert(ids.index(one.before) if one.before in ids else len(ids), one.id)
    return ids


def of(
    snapshot: Snapshot | None, seat: Seat, advice: Advice, danger: Context | None = None
) -> dict[str, Part]:
    found = dict.fromkeys((*board(seat.is_gm), *AT_THE_SIDE[seat.is_gm]), NOTHING)
    if snapshot and (seat.is_gm or snapshot.names(seat)):
        scene = scene_of(snapshot, seat)._replace(danger=danger)
        rulesets = scene.once(_rulesets)
        live = _gm(snapshot, seat, scene) if seat.is_gm else _player(snapshot, seat, scene, advice)
        questions = advice.questions.get(seat.id) or snapshot.pending(seat)
        live["questions"] = Part(*questions_part(scene, questions))
        live["latest"] = Part(*latest_part(scene, snapshot.shared(seat).told, snapshot.steps(seat)))
        for one in _live_parts(rulesets, seat.is_gm):
            if part := one.part(scene):
                live[one.id] = Part(*part)
        known = scene.once(known_to)
        for id, (template, macro, given, _) in live.items():
            given = (*given, known) if given and id in WITH_LINKS else given
            found[id] = Part(template, macro, given, rulesets)
    return found | {"welcome": Part("welcome.html", *welcome(snapshot, seat))}


def _rulesets(scene: Scene) -> tuple[str, ...]:
    return rulesets_of(scene.world)


def _story(entries: Sequence[ToldEntry], scene: Scene, most: int) -> list[Chapter]:
    """The latest chapters, with no more than that many entries or paragraphs between them."""
    fight, found = scene.table["fight"], list[Chapter]()
    for one in reversed(chapters(entries, fight and fight["round"])):
        if most > 0:
            found.append(one._replace(entries=one.entries[-most:]))
        most -= len(one.entries)
    return found


def _gm(snapshot: Snapshot, seat: Seat, scene: Scene) -> dict[str, Part]:
    table, entries = scene.table, snapshot.shared(seat).told
    steps = {"undo": "", "redo": ""} | {verb: it.words for verb, it in snapshot.steps(seat).items()}
    present = [one for one in table["characters"] if one["status"] in IN_PLAY]
    absent = [one for one in table["characters"] if one["status"] not in IN_PLAY]
    party = Part(
        "screen.html", "party", (None if table["fight"] else present, absent, scene.seated)
    )
    opening = opening_part(snapshot)
    return {
        "opening": Part(*opening) if opening else NOTHING,
        "party": party if table["characters"] else NOTHING,
        "story": Part("story.html", "recent", (_story(entries, scene, len(entries)), steps)),
    }


def _player(snapshot: Snapshot, seat: Seat, scene: Scene, advice: Advice) -> dict[str, Part]:
    table, names, entries = scene.table, scene.mine, snapshot.shared(seat).told
    mine = [one for one in table["characters"] if one["name"] in names]
    others = [one for one in table["characters"] if one["name"] not in names]
    mine.sort(key=lambda one: (one["status"] not in IN_PLAY, one.get("employer") in names))
    tips = {one["name"]: advice.sheets.get(one["name"], []) for one in mine}
    making = [name for name in names if all(one["name"] != name for one in mine)]
    in_play = (one["name"] for one in table["monsters"] if one["status"] in IN_PLAY)
    foes = [] if table["fight"] else [*in_play][:FOES_AT_HAND]
    if not (story := (made := snapshot.shared(seat).made).get(_story)):
        story = made[_story] = _story(entries, scene, ON_A_PHONE)
    return {
        "sheets": Part("sheet.html", "own", (mine, tips, making, foes)),
        "others": Part("screen.html", "others", (others, table["monsters"], table["time"])),
        "story": Part("story.html", "recent", (story, None)),
    }
