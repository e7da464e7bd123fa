"""The card that opens a game session on the GM's screen."""

import time
from collections.abc import Sequence
from typing import Literal

from onemore.app.recap import outstanding
from onemore.contracts.pages import Part
from onemore.engine.events import EVENTS, Event
from onemore.engine.world.state import World
from onemore.rulesets.core.events import Joined, SessionBegan
from onemore.rulesets.core.rooms import whereabouts
from onemore.storage import GM_SEAT
from onemore.storage.history import Entry
from onemore.ui.web.snapshots import Snapshot

A_BREAK = 6 * 60 * 60
"""Seconds without play, after which it is probably another evening."""
MOST_QUESTIONS = 6

Opening = Literal["begun", "due", ""]


def _is_play(entry: Entry) -> bool:
    """Whether the players were told of it, or the party moved. Preparing is no play, nor is making
    a character."""
    kinds = {one["event"] for one in entry.events}
    if entry.standing != "stands" or entry.kind != "command" or Joined.kind in kinds:
        return False
    return any(line.public for line in entry.story) or any(
        EVENTS.get(kind, Event).is_play for kind in kinds
    )


def opening(world: World, entries: Sequence[Entry], now: float) -> Opening:
    """Given the latest entries: whether a session has `begun` with no play yet, or a new one is
    `due`. What players do between evenings doesn't put that off."""
    last = next(filter(_is_play, reversed(entries)), None)
    if last and any(one["event"] == SessionBegan.kind for one in last.events):
        return "begun"
    gms = (one for one in reversed(entries) if one.seat == GM_SEAT.id and _is_play(one))
    latest = next(gms, entries[0] if entries else None)
    started = world.clock or world.fight or any(one.entered for one in world.situation.delves)
    return "due" if started and latest and now - latest.at > A_BREAK else ""


def opening_part(snapshot: Snapshot) -> Part | None:
    shared = snapshot.shared(GM_SEAT)
    view, world = shared.view, shared.view.world
    if not (how := opening(world, shared.recent, time.time())):
        return None
    fight = f", in round {world.fight.round} of a fight" if world.fight else ""
    where = whereabouts(world)
    lists = [
        ("Left off", [f"{where[0].upper()}{where[1:]}{fight}", view.table["time"].capitalize()])
    ]
    lists += outstanding(view)
    if asked := [one["prompt"] for one in view.questions]:
        more = len(asked) - MOST_QUESTIONS
        lists.append(("Still open", asked[:MOST_QUESTIONS] + [f"and {more} more"] * (more > 0)))
    return Part("screen.html", "opening", (world.session, how == "due", lists))
