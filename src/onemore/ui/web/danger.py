"""The danger of the party's room, for the GM's screen, worked out in the scout's process."""

import asyncio
import logging
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from onemore.analysis.playtest.left_out import left_out_of
from onemore.analysis.playtest.plans import as_played, plays_as
from onemore.analysis.playtest.scouting import danger_in_words, has_more_to_play
from onemore.contracts.pages import Context
from onemore.engine.world.state import World
from onemore.errors import Refused
from onemore.storage import GM_SEAT
from onemore.ui.web.live_table import LiveTable
from onemore.ui.web.snapshots import Snapshot

PAUSE = 0.3
"""Seconds that the table must stand still first, so that a run of taps starts no work."""
Scouted = tuple[Context | None, asyncio.Task[None] | None]


@dataclass
class _Scouting:
    world: World | None = None
    """The one that `words` are about, as it is played."""
    words: str = ""
    task: asyncio.Task[None] | None = None


_scoutings = WeakKeyDictionary[LiveTable, _Scouting]()


def _to_scout(snapshot: Snapshot) -> World | None:
    """None outside a room, in a fight, with no party, and with the ruling on advice off."""
    world = snapshot.view(GM_SEAT).world
    quiet = not world.situation.room or world.fight or world.rulings.advice == "off"
    return None if quiet or not world.party() else world


def known_danger(table: LiveTable, snapshot: Snapshot) -> Context | None:
    """`Scene.danger`, as far as it is known now. Older figures for that room stand meanwhile."""
    if (world := _to_scout(snapshot)) is None:
        return None
    if not has_more_to_play(world):
        unknown = left_out_of(world, world.situation.room)
        words = "unknown: some of its text isn't played" if unknown else "nothing to play here"
        return {"words": words, "stale": False}
    known = _scoutings.get(table, _Scouting())
    same_room = known.world and known.world.situation.room == world.situation.room
    stale = not (known.world and plays_as(known.world, world))
    return {"words": known.words if same_room else "working it out…", "stale": stale}


def danger_at(table: LiveTable, snapshot: Snapshot) -> Scouted:
    """`known_danger`, and if that is stale, what to wait on before asking again."""
    if not ((danger := known_danger(table, snapshot)) and danger["stale"]):
        return danger, None
    known = _scoutings.setdefault(table, _Scouting())
    if not known.task or known.task.done():
        known.task = asyncio.create_task(_scout(table, snapshot, known))
    return danger, known.task


async def _scout(table: LiveTable, snapshot: Snapshot, known: _Scouting) -> None:
    await asyncio.sleep(PAUSE)
    if snapshot is not table.snapshot or (world := _to_scout(snapshot)) is None:
        return
    world = as_played(world)
    try:
        known.words = await table.scout.call(danger_in_words, world)
    except Refused:  # it took too long
        known.words = "unknown"
    except Exception:  # the game must go on without it
        logging.getLogger(__name__).exception("The room's danger couldn't be worked out.")
        known.words = "unknown"
    known.world = world
