"""A game session as Markdown, to read before the next: half a page, or its whole story."""

import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import takewhile

from onemore.app.views import View
from onemore.app.views.happenings import happened_in
from onemore.contracts.recap import OWED, RUNNING, ForRecap, Happened, Heading, Session
from onemore.contracts.registry import declarations
from onemore.engine.durations import time_of_day
from onemore.engine.world.creatures import LOST
from onemore.errors import Unknown
from onemore.rulesets.core.rooms import whereabouts
from onemore.storage import Campaign, Seat, history
from onemore.storage.history import Entry
from onemore.storage.rewinding import world_after
from onemore.text import printable, shortened

LEFT_OFF = Heading(85, "Left off")
LONGEST_ITEM = 160
LONGEST_LINE = 320
"""In characters. What would go past it is only counted."""

# What CommonMark, GitHub, Obsidian or Discord would take for markup, a link or a mention.
_SIGNS = re.compile(r"[\\`*_\[\]<>&~|$#^@]|=(?==)|%(?=%)|:(?=//)|(?<=www)\.|^[-+=]", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])")


def _escaped(text: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _SIGNS.sub(r"\\\g<0>", text.strip()))


def recap_markdown(
    campaign: Campaign, seat: Seat, session: int | None = None, *, full: bool = False
) -> str:
    """That game session as the seat may read it, without what was undone.

    With no number it is the current session, or the one before if this has only just begun.
    What was stored without events can only be told in full.
    """
    with campaign.reading():
        number, entries = _session(campaign, session)
        standing = _standing(entries)
        now, early = View(campaign.world, seat), [*takewhile(lambda one: not one.events, standing)]
        then = None if full or early == standing else world_after(campaign, entries[-1].id)
    if then and (summary := _summary(View(then, seat), standing)):
        body = _story(now, (one for one in early if one.kind != "new")) + summary
    else:
        body = _story(now, standing)
    days = (time.localtime(one.at) for one in standing[:1] + standing[-1:])
    dates = " to ".join(dict.fromkeys(time.strftime("%Y-%m-%d", day) for day in days))
    whose = "The GM's recap, with secrets." if seat.is_gm else "The players' recap."
    lines = [f"# Session {number}", "", f"Played {dates}. " * bool(dates) + whose, "", *body]
    return "\n".join(lines) + "\n"


def _session(campaign: Campaign, number: int | None) -> tuple[int, list[Entry]]:
    current = campaign.world.session
    if number is not None and not 1 <= number <= current:
        raise Unknown(f"There is no session {number}; the current one is {current}.")
    entries = list(history.of_session(campaign, number or current))
    if number is None and current > 1 and len(_standing(entries)) <= 1:
        return _session(campaign, current - 1)
    return number or current, entries


def _standing(entries: Iterable[Entry]) -> list[Entry]:
    return [one for one in entries if not one.undone and one.kind not in ("undo", "redo")]


def _story(view: View, entries: Iterable[Entry]) -> list[str]:
    lines = []
    for entry in view.entries(entries):
        for place, text in enumerate(entry["log"]):
            secret = "**Secret:** " * (view.gm and entry["secret"][place])
            lines.append(f"{'  ' * bool(place)}- {secret}{_escaped(text)}")
    return lines


def _summary(view: View, entries: Sequence[Entry]) -> list[str]:
    """The summary's lines, given the session's end. Empty if events are malformed."""
    world = view.world
    try:
        under = _gathered(view, happened_in(entries, world, view.gm))
    except (LookupError, TypeError, AttributeError):  # an import doesn't check an event's fields
        return []
    under[LEFT_OFF][time_of_day(world.clock)] = 1
    if world.situation.room or world.situation.delve().left:  # the players' world has neither
        under[LEFT_OFF][whereabouts(world)] = 1
    return [f"- **{one.title}:** {_escaped(_line(under[one]))}" for one in sorted(under)]


def outstanding(view: View) -> list[tuple[str, list[str]]]:
    """The recap's items on what is still running and what is owed, as things stand, by heading."""
    under = _gathered(view, [])
    return [(one.title, [*under[one]]) for one in (RUNNING, OWED) if under[one]]


def _gathered(view: View, happened: Sequence[Happened]) -> dict[Heading, Counter[str]]:
    world = view.world
    party = [view.sheet(one) for one in world.characters() if one.status not in LOST]
    session, under = Session(happened, world, party), defaultdict[Heading, Counter[str]](Counter)
    for part in declarations(ForRecap, world):
        for heading, text in part.items(session):
            under[heading][printable(text)] += 1
    return under


def _line(items: Counter[str]) -> str:
    told, left = list[str](), LONGEST_LINE
    for text, times in items.items():
        short = shortened(text, LONGEST_ITEM)
        if (left := left - len(short) - 2) < 0:
            told.append(f"and {len(items) - len(told)} more")
            break
        told.append(short + f" ×{times}" * (times > 1))
    return f"{'; '.join(told)}."
