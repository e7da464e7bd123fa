"""D9: what the table and the party's memory make of a change to a room that has been entered.

Monsters that the players have seen are never touched. Hidden ones follow the room's list, and any
more are *due*: they are put out when the room is next entered.
"""

from collections.abc import Callable, Iterable, Sequence
from random import Random

from onemore.engine.live import Inputs, Live
from onemore.engine.world.adventures import with_delve, with_stashes_placed
from onemore.engine.world.creatures import MAKING, Creature
from onemore.engine.world.homebrew import NO_ROOM, BreedId, Room, RoomId, RoomMemory
from onemore.engine.world.records import replace
from onemore.engine.world.state import Delve, World
from onemore.rulesets.core.commands.people import remove
from onemore.rulesets.core.room_notes import memory_of, with_memories_joined, with_memory
from onemore.text import few, listed, whole

Counts = dict[BreedId, str]


def together(one: str, other: str) -> str:
    """The sum of two counts, each a number or dice."""
    if one.isdecimal() and other.isdecimal():
        return str(int(one) + int(other))
    return "+".join(filter(None, sorted((one, other), key=str.isdecimal)))


def due_in(world: World, id: RoomId) -> Counts:
    """The kinds that entering that room would put on the table, and how many of each."""
    room = world.homebrew.rooms[id]
    delve, held = world.situation.delve(room.adventure), dict(room.monsters)
    if id not in delve.entered:
        return held
    return {kind: count for its, kind, count in delve.due if its == id and kind in held}


def with_due(world: World, adventure: str, id: RoomId, counts: Counts) -> World:
    delve = world.situation.delve(adventure)
    due = [it for it in delve.due if it[0] != id] + [(id, *pair) for pair in counts.items()]
    return with_delve(world, delve._replace(due=tuple(due)))


def _belonging(world: World, id: RoomId) -> list[Creature]:
    """Its monsters."""
    return [one for one in world.creatures.values() if one.room == id and one.monster]


def _unmet(one: Creature) -> bool:
    return one.monster and one.hidden and one.status in ("active", MAKING) and one.hp == one.max_hp


def taken_off(world: World, monsters: Sequence[Creature]) -> World:
    if not monsters:
        return world
    return Live(world, Inputs(), Random()).play(lambda game: remove(game, [*monsters])).world


def _moved(world: World, creatures: Iterable[Creature], id: RoomId) -> World:
    moved = {one.id: replace(one, room=id) for one in creatures}
    return with_stashes_placed(world._replace(creatures={**world.creatures, **moved}))


def _remembering(world: World, room: Room, change: Callable[[Delve], Delve]) -> World:
    return with_delve(world, change(world.situation.delve(room.adventure)))


def restocked(world: World, id: RoomId, was: Counts) -> World:
    """The world once that room, which held `was`, holds what it does now."""
    room = world.homebrew.rooms[id]
    if id not in world.situation.delve(room.adventure).entered:
        return world
    now, due, going = dict(room.monsters), due_in(world, id), list[Creature]()
    for kind in (kind for kind in was | now if was.get(kind) != now.get(kind)):
        out = [one for one in _belonging(world, id) if one.breed == kind]
        unmet = [*filter(_unmet, out)]
        old, new, waiting = (whole(it.get(kind, "0")) for it in (was, now, due))
        if kind not in now:
            going += unmet
        elif old is not None and new is not None and waiting is not None:
            more = new - old + waiting
            going += unmet[more:] if more < 0 else []
            due[kind] = str(max(more, 0))
        elif kind not in was or (unmet == out and (out or kind in due)):  # dice are rolled afresh
            going += unmet if kind in was else []
            due[kind] = now[kind]
    due = {kind: count for kind, count in due.items() if count != "0"}
    return with_due(taken_off(world, going), room.adventure, id, due)


def made_anew(world: World, kind: BreedId) -> tuple[World, list[RoomId]]:
    """The world once a kind's numbers have changed, and the rooms where that shows. Its monsters
    that haven't been met leave the table, to come out again as it is now."""
    unmet = [one for one in world.monsters() if one.breed == kind and _unmet(one)]
    held = {id for id in {one.room for one in unmet} if id in world.homebrew.rooms}
    rooms = sorted(id for id in held if kind in dict(world.homebrew.rooms[id].monsters))
    for id in rooms:
        going, due = [one for one in unmet if one.room == id], due_in(world, id)
        due[kind] = together(due.get(kind, ""), str(len(going)))
        world = with_due(taken_off(world, going), world.homebrew.rooms[id].adventure, id, due)
    return world, rooms


def vacated(world: World, id: RoomId) -> World:
    """The world with nobody in that room, which is about to go. Its hidden monsters go too; its
    stashes and notes are left for `settling`."""
    room = world.homebrew.rooms[id]
    world = taken_off(world, [one for one in _belonging(world, id) if one.hidden])
    world = with_due(_moved(world, _belonging(world, id), NO_ROOM), room.adventure, id, {})
    return _remembering(
        world,
        room,
        lambda it: it._replace(
            room=NO_ROOM if it.room == id else it.room,
            deeds=() if it.room == id else it.deeds,
            seems_in=NO_ROOM if it.seems_in == id else it.seems_in,
            entered=tuple(one for one in it.entered if one != id),
            shown=tuple(one for one in it.shown if one != id),
            covered=tuple(one for one in it.covered if one != id),
        ),
    )


def _joined(ids: tuple[RoomId, ...], id: RoomId, other: RoomId) -> tuple[RoomId, ...]:
    return (*dict.fromkeys((*ids, id)),) if other in ids else ids


def gathered(world: World, id: RoomId, other: RoomId) -> World:
    """The world with all that is in the other room in that one, before their lists are joined."""
    world = _moved(world, (one for one in world.stashes() if one.room == other), id)
    world = with_memories_joined(world, id, other)
    room, due = world.homebrew.rooms[id], due_in(world, id)
    delve = world.situation.delve(room.adventure)
    delve = delve._replace(
        shown=_joined(delve.shown, id, other),
        covered=_joined(delve.covered, id, other),
        seems_in=id if delve.seems_in == other else delve.seems_in,
        left=id if delve.left == other else delve.left,
    )
    world = _moved(with_delve(world, delve), _belonging(world, other), id)
    if not {id, other} & set(delve.entered):
        return world
    for kind, count in due_in(world, other).items():
        due[kind] = together(due.get(kind, ""), count)
    delve = delve._replace(
        room=id if delve.room == other else delve.room,
        entered=_joined(delve.entered, id, other),
    )
    return with_due(with_delve(world, delve), room.adventure, id, due)


def parted(before: World, world: World, id: RoomId, new: RoomId) -> World:
    """The world once `new` has been split off that room. The party stays. The new room hasn't been
    entered, unless its monsters have been met: they aren't to come a second time. Stashes and
    notes stay too, and a button that has been used is so in either room."""
    world = with_memory(world, new, RoomMemory(used=memory_of(world, id).used))
    room, was = world.homebrew.rooms[id], dict(before.homebrew.rooms[id].monsters)
    theirs, due = dict(world.homebrew.rooms[new].monsters), due_in(before, id)
    moving = (theirs.keys() & was.keys()) - dict(room.monsters).keys()
    out = [one for one in _belonging(world, id) if one.breed in moving]
    if all(map(_unmet, out)) and moving <= {*due, *(one.breed for one in out)}:
        return restocked(world, id, was)
    world = _remembering(world, room, lambda it: it._replace(entered=(*it.entered, new)))
    world = _moved(world, (one for one in out if one.hidden), new)
    coming = {it: due.get(it, "") if it in moving else count for it, count in theirs.items()}
    world = with_due(world, room.adventure, new, {it: n for it, n in coming.items() if n})
    return restocked(world, id, was)


def counts_in_words(world: World, counts: Iterable[tuple[BreedId, str]]) -> str:
    return listed(f"{count} × {world.homebrew.breeds[kind].name}" for kind, count in counts)


def table_told(before: World, after: World, *ids: RoomId) -> list[str]:
    """For the GM: what a change to those rooms has done on the table, and what it hasn't."""
    gone = [one.name for one in before.creatures.values() if one.id not in after.creatures]
    told = [f"Taken off the table, where hidden: {few(gone)}."] if gone else []
    for id in ids:
        old, room = before.homebrew.rooms.get(id), after.homebrew.rooms.get(id)
        was, now = (dict(one.monsters if one else ()) for one in (old, room))
        left = (after.creatures.get(one.id) for one in _belonging(before, id))
        changed = (one for one in left if one and was.get(one.breed) != now.get(one.breed))
        if staying := [one.name for one in changed if one.in_play]:
            told.append(f"Still on the table as before: {few(staying)}.")
        entered = room and id in after.situation.delve(room.adventure).entered
        if room and entered and was != now and (due := due_in(after, id)):
            told.append(f"'enter {room.key}' puts out {counts_in_words(after, due.items())}.")
    return told
