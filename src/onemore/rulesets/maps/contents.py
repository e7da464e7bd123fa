"""For the GM's map: which rooms have been visited, and what is left in each."""

from collections import defaultdict
from typing import NamedTuple

from onemore.engine.world.adventures import rooms_of
from onemore.engine.world.creatures import Creature
from onemore.engine.world.homebrew import RoomId
from onemore.engine.world.state import World
from onemore.rulesets.core import room_text
from onemore.rulesets.core.hiding import kind_of
from onemore.rulesets.core.occupants import due_in
from onemore.rulesets.core.room_notes import notes_in
from onemore.rulesets.gear.state import Holder, items_of
from onemore.text import counted


class Listed(NamedTuple):
    id: RoomId
    key: str
    label: str
    state: str
    """`here`, `visited`, `shown` or `unvisited`."""
    on_theirs: bool
    left: dict[str, str]
    """In words, by `monsters`, `stash` and `notes`."""


def _left(world: World, id: RoomId, belonging: list[Creature]) -> dict[str, str]:
    kinds = defaultdict[str, int](int)
    for one in belonging:
        kinds[kind_of(one)] += one.monster and one.in_play
    due = ((world.homebrew.breeds[kind].name, count) for kind, count in due_in(world, id).items())
    monsters = [f"{count} × {name}" for name, count in (*kinds.items(), *due) if count]
    held = (Holder.of(one) for one in belonging if not one.monster)
    stashes = [one.name for one in held if one.coins or items_of(one) or any(one.pack)]
    notes = counted(len(its), "note") if (its := notes_in(world, id)) else ""
    left = {"monsters": ", ".join(monsters), "stash": ", ".join(stashes), "notes": notes}
    return {sort: words for sort, words in left.items() if words}


def listed(world: World) -> dict[RoomId, Listed]:
    """The present adventure's rooms, in order."""
    delve, belonging = world.situation.delve(), defaultdict[RoomId, list[Creature]](list)
    for one in (*world.monsters(), *world.stashes()):
        belonging[one.room].append(one)
    states = dict.fromkeys(delve.shown, "shown") | dict.fromkeys(delve.entered, "visited")
    states[delve.room], seen = "here", set(delve.seen)
    return {
        id: Listed(
            *(id, room.key, room_text.label(room), states.get(id, "unvisited"), id in seen),
            _left(world, id, belonging[id]),
        )
        for id, room in rooms_of(world).items()
    }
