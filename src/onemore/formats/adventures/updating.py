"""An adventure's rooms once its file comes again: the file's, but for what the GM has done."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from onemore.engine.world.adventures import rooms_of, with_delve
from onemore.engine.world.homebrew import NO_ROOM, OURS, Room, RoomId, Source
from onemore.engine.world.ids import new_id
from onemore.engine.world.records import replace
from onemore.engine.world.sources import (
    edited,
    from_a_file,
    source,
    updated,
    with_sources,
    without_sources,
)
from onemore.engine.world.state import World
from onemore.formats.adventures.adventure import distinct_keys
from onemore.formats.adventures.matching import as_written, rooms_as_given, rooms_paired
from onemore.rulesets.core.doubts import answered_again, finder, tidied, with_known
from onemore.rulesets.core.room_notes import has_keepsakes
from onemore.rulesets.core.rooms import called
from onemore.text import folded

_OF_ITS_TEXT = ("lines", "monsters", "beats", "hazards", "doubts", "settled")
"""With the GM's text stays all that was read from it."""


class Updated(NamedTuple):
    world: World
    theirs: list[str]
    """The rooms in which a change of the GM's stands."""
    overruled: list[str]
    """Those of them in which it stands against a new change of the file's."""
    rekeyed: list[str]
    """The file's rooms whose keys the GM has given to others."""


def with_rooms(world: World, adventure: str, read: Sequence[Room]) -> Updated:
    """The world with those as that adventure's rooms."""
    old, given = rooms_of(world, adventure), rooms_as_given(world, adventure)
    pairs, find = rooms_paired(given, old, read), finder(world, [adventure, OURS])
    known = {id: it for id in old | given if (it := world.homebrew.sources.get(f"rooms/{id}"))}
    rooms, sources, done = dict[RoomId, Room](), dict[RoomId, Source](), Updated(world, [], [], [])

    def settled(room: Room, was: Room | None, its: Source | None) -> Room:
        if was and not (its and "monsters" in edited(was, its)):
            room = _with_renamed(world, room, was)
        return with_known(answered_again(room, was.settled if was else ()), find)

    for at, room in enumerate(read):
        if not (id := pairs.get(at, NO_ROOM)):
            world, new = new_id(world, world.homebrew.rooms)
            id = RoomId(new)
        was, its, name = old.get(id), known.get(id), f"room {room.key}"
        room = settled(room, was, its)
        moved = bool(its and its.moved)
        sources[id] = source(adventure, room, name)._replace(room=as_written(room), moved=moved)
        if its and not was:
            done.theirs.append(f"{name} (removed)")
            continue
        merged = _merged(was, its, room) if was and its else room
        rooms[id] = tidied(merged)
        if was and its and merged != room:
            done.theirs.append(f"room {was.key}")
            if from_a_file(its) and set(edited(room, its)) & set(edited(merged, sources[id])):
                done.overruled.append(f"room {was.key}")
    dropped = (id for id in old if id not in rooms and id in known)
    kept = [id for id in dropped if _is_theirs(old[id], known[id]) or has_keepsakes(world, id)]
    done.theirs.extend(f"room {old[id].key}" for id in kept)
    sources |= {id: known[id] for id in kept}
    loose = {*kept, *(id for id in rooms if sources[id].moved)}
    rooms = _in_order(rooms | {id: old[id] for id in kept}, [*old], loose)
    for id, key in _free_keys(rooms, old).items():
        done.rekeyed.append(f"{called(rooms[id])} as {key}")
        rooms[id] = rooms[id]._replace(key=key)
    for id in rooms:  # its text is kept twice only if it has to be
        if sources[id].room == as_written(rooms[id]):
            sources[id] = sources[id]._replace(room=None)
    world = without_sources(world, {f"rooms/{id}" for id in known})
    world = with_sources(world, {f"rooms/{id}": one for id, one in sources.items()})
    return done._replace(world=_stored(world, adventure, rooms))


def _with_renamed(world: World, room: Room, was: Room) -> Room:
    """Unchanged text may name a kind from elsewhere, which has since been renamed."""
    if was.lines != room.lines:
        return room
    breeds, held = world.homebrew.breeds, dict(room.monsters)
    answers = {doubt.breed for doubt, _ in was.settled}
    lost = (it for it in was.monsters if it[0] not in held and it[0] not in answers)
    lost = (it for it in lost if breeds[it[0]].adventure != room.adventure)
    found = (*islice(lost, max(0, len(was.monsters) - len(held))),)
    counts = {count for _, count in found}
    doubts = (it for it in room.doubts if it.breed or it in was.doubts or it.count not in counts)
    return room._replace(monsters=room.monsters + found, doubts=tuple(doubts))


def _merged(old: Room, known: Source, new: Room) -> Room:
    merged = updated(old, known, new)
    if merged.lines != new.lines:
        return merged._replace(**{field: getattr(old, field) for field in _OF_ITS_TEXT})
    return tidied(merged._replace(doubts=new.doubts, settled=new.settled))


def _is_theirs(room: Room, known: Source) -> bool:
    """Whether the GM added it or wrote in it, so that it stays though the file doesn't have it."""
    return not from_a_file(known) or "lines" in edited(room, known)


def _in_order(
    rooms: dict[RoomId, Room], old: list[RoomId], loose: set[RoomId]
) -> dict[RoomId, Room]:
    """In the file's order, but each of the `loose` after the room that it followed."""
    following, last = defaultdict[RoomId, list[RoomId]](list), NO_ROOM
    for id in old:
        if id in loose:
            following[last].append(id)
        elif id in rooms:
            last = id
    firm = (id for id in rooms if id not in loose)
    order = following[NO_ROOM] + [one for id in firm for one in (id, *following[id])]
    return {id: rooms[id]._replace(place=at) for at, id in enumerate(order)}


def _free_keys(rooms: dict[RoomId, Room], old: dict[RoomId, Room]) -> dict[RoomId, str]:
    """New keys for the rooms that would share one with a room that had it already."""
    ids = sorted(
        rooms, key=lambda id: id not in old or folded(old[id].key) != folded(rooms[id].key)
    )
    keys = zip(ids, distinct_keys([rooms[id].key for id in ids]), strict=True)
    return {id: key for id, key in keys if key != rooms[id].key}


def _stored(world: World, adventure: str, rooms: dict[RoomId, Room]) -> World:
    book, delve, old = world.homebrew, world.situation.delve(adventure), rooms_of(world, adventure)
    others = {id: book.rooms[id] for id in book.rooms if id not in old}
    delve = delve._replace(
        room=delve.room if delve.room in rooms else NO_ROOM,
        entered=tuple(id for id in delve.entered if id in rooms),
        due=tuple(it for it in delve.due if it[0] in rooms),
    )
    return with_delve(world._replace(homebrew=replace(book, rooms=others | rooms)), delve)
