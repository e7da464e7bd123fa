"""The GM's own changes to the present adventure's rooms. Each function is given a world, and gives
another with what to tell the GM; `updating` keeps such changes when the file comes again."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from onemore.engine.amounts import Dice, read_count
from onemore.engine.world.adventures import (
    nearest_first,
    rooms_of,
    title_of,
    with_delve,
    with_present,
)
from onemore.engine.world.homebrew import NO_ROOM, Adventure, BreedId, Room, RoomHazard, RoomId
from onemore.engine.world.ids import new_id
from onemore.engine.world.maps import Area, maps_of, with_maps
from onemore.engine.world.records import replace
from onemore.engine.world.sources import (
    as_if_given,
    from_a_file,
    handmade,
    source,
    with_sources,
    without_sources,
)
from onemore.engine.world.state import World
from onemore.errors import Illegal, Malformed, Unknown
from onemore.formats.adventures.adventure import distinct_keys
from onemore.formats.adventures.matching import as_written
from onemore.formats.adventures.rereading import with_hazards, with_stat_blocks, with_text
from onemore.formats.adventures.splitting import as_one, halves
from onemore.formats.adventures.storing import new_adventure_id
from onemore.formats.bestiaries.limits import MAX_COUNT, MAX_ROOMS
from onemore.rulesets.core import doubts, occupants
from onemore.rulesets.core.breeds import breed_id, names_of
from onemore.rulesets.core.mentions import COUNT, count_of
from onemore.rulesets.core.room_hazards import hazard_as_typed
from onemore.rulesets.core.rooms import adventure_titled, called, free_title, read_key, room_typed
from onemore.text import counted, few, folded, hint, quoted

UNTITLED = "My Adventure"
_COUNTED = re.compile(rf"(?i)({COUNT})(?: ?[x×])? (.+)")
_COUNTED_AFTER = re.compile(rf"(?i)(.+?) ?(?:\(({COUNT})\)|(?: x|×) ?({COUNT}))")


class Edited(NamedTuple):
    world: World
    told: list[str]
    room: RoomId = NO_ROOM
    """The one that was added or changed; of a split, the new one."""


def with_new_adventure(world: World, title: str) -> Edited:
    """With an empty adventure of that title, which is the present one."""
    if taken := adventure_titled(world, title):
        raise Illegal(f"There is already an adventure called {title_of(world, taken)}.")
    told = [f"The GM starts {title}."]
    told += [f"{was} waits as the party left it."] if (was := title_of(world)) else []
    world, id = new_adventure_id(world)
    book = world.homebrew
    place = max((one.place + 1 for one in book.adventures.values()), default=0)
    book = replace(book, adventures={**book.adventures, id: Adventure(title, place)})
    return Edited(with_present(world._replace(homebrew=book), id), told)


def with_room(
    world: World,
    key: str,
    *,
    name: str | None = None,
    text: str | None = None,
    monsters: str | None = None,
    hazards: Sequence[RoomHazard] | None = None,
    new_key: str | None = None,
    after: str | None = None,
) -> Edited:
    """With the room that `key` names changed, or else added; with no adventure, one is started.

    `monsters` is as typed: `3 ghouls, 1d4 rats`, or `none`. `after` is a key, or `none` for first.
    """
    told: list[str] = []
    if not world.situation.present:
        world, told, _ = with_new_adventure(world, free_title(world, UNTITLED))
    before, id = world, room_typed(world, key)
    if not id:
        added = Room(_free(world, read_key(key)), "", 0, adventure=world.situation.present)
        world, id = _added(world, added, _neighbour(world, added.key))
    room = old = world.homebrew.rooms[id]
    stocked: list[BreedId] = []
    if text is not None and text.split("\n") != [*room.lines]:
        world, stocked = with_stat_blocks(world, room, text)
        room = with_text(world, room, text)
    if monsters is not None:
        room = _with_monsters(room, monsters_typed(world, monsters))
    room = room if hazards is None else with_hazards(room, hazards)
    room = room._replace(name=room.name if name is None else name)
    room = room._replace(key=_free(world, new_key, id) if new_key else room.key)
    world = occupants.restocked(_stored(world, id, room), id, dict(old.monsters))
    if after is not None:
        world = _moved(world, id, after)
    verb = "changes" if id in before.homebrew.rooms else "adds"
    told.append(f"The GM {verb} room {_summary(world, room)}")
    if stocked:
        told.append(f"New in the bestiary: {few([names_of(world)[it] for it in stocked])}.")
    told += [f"Warning: {doubts.in_words(world, it)}" for it in room.doubts if it not in old.doubts]
    return Edited(world, [*told, *occupants.table_told(before, world, id)], id)


def with_count(world: World, id: RoomId, kind: BreedId, count: str) -> World:
    """With that many of a kind in the room's list, which may be dice or '0'. Nothing on the table
    changes. That answers any guess about the kind."""
    room = world.homebrew.rooms[id]
    monsters = tuple(
        pair for pair in {**dict(room.monsters), kind: count}.items() if pair[1] != "0"
    )
    guesses = [it for it in room.doubts if it.breed == kind and it.kind == "guessed"]
    settled = (*room.settled, *((it, count != "0") for it in guesses))
    open_ = tuple(it for it in room.doubts if it not in guesses)
    return _stored(world, id, room._replace(monsters=monsters, doubts=open_, settled=settled))


def without_room(world: World, id: RoomId) -> Edited:
    """Its hidden monsters go with it. A party that was in it is in no room."""
    after = _dropped(world, id)
    told = [f"The GM removes room {called(world.homebrew.rooms[id])}."]
    told += ["The party is in no room now."] * (world.situation.room == id)
    return Edited(after, [*told, *occupants.table_told(world, after, id)])


def with_split(
    world: World, id: RoomId, words: str, key: str | None = None, name: str | None = None
) -> Edited:
    """With a new room after that one, from the paragraph or sentence that has those words. With no
    key given or found there, it takes the old room's and a letter."""
    room, keys = world.homebrew.rooms[id], [one.key for one in rooms_of(world).values()]
    first, second = halves(world, room, words)
    key = _free(world, key) if key else distinct_keys([*keys, second.key or room.key])[-1]
    second = second._replace(key=key, name=second.name if name is None else name)
    after, new = _added(_stored(world, id, first), second, id)
    after = occupants.parted(world, after, id, new)
    told = [f"The GM splits room {_summary(after, first)}", f"Room {_summary(after, second)}"]
    told += [f"The party is still in room {room.key}."] * (world.situation.room == id)
    return Edited(after, [*told, *occupants.table_told(world, after, id, new)], new)


def with_joined(world: World, id: RoomId, other: RoomId) -> Edited:
    """With the other room as the end of that one, and whoever was in either in it."""
    room, going = world.homebrew.rooms[id], world.homebrew.rooms[other]
    if id == other:
        raise Illegal("That is one room; name two to join.")
    joined = as_one(room, going)
    after = _dropped(_stored(occupants.gathered(world, id, other), id, joined), other)
    after, unmarked, _ = _joined_on_maps(world, after, id, other)
    told = [f"The GM joins room {going.key} to room {_summary(after, joined)}", *unmarked]
    told += [f"The party is in room {room.key} now."] * (world.situation.room == other)
    return Edited(after, [*told, *occupants.table_told(world, after, id)], id)


def _joined_on_maps(before: World, world: World, id: RoomId, other: RoomId) -> Edited:
    """D13: players go on seeing just what they saw, so of a seen room and an unseen one, only the
    first's areas are kept."""
    seen, delve = {id, other} & set(before.situation.delve().seen), world.situation.delve()
    kept, maps = seen or {id, other}, maps_of(world)
    if seen:
        covered = tuple(one for one in delve.covered if one != id)
        world = with_delve(world, delve._replace(covered=covered))
    lost = {it.room for one in maps.values() for it in one.areas} & ({id, other} - kept)
    for its, one in maps.items():
        areas = (
            Area(id, it.box) if it.room in kept else it for it in one.areas if it.room not in lost
        )
        world = with_maps(world, {its: one._replace(areas=tuple(areas))})
    keys = (before.homebrew.rooms[one].key for one in lost)
    return Edited(
        world, [f"Players haven't seen room {it}, so mark that part again." for it in keys]
    )


def with_answer(world: World, id: RoomId, number: int, there: bool, meant: str = "") -> Edited:
    """With that doubt of the room's, counted from 1, settled: its monster is there, or it isn't.
    `meant` names the kind of one that had no stat block, if its own name doesn't."""
    room = world.homebrew.rooms[id]
    if not 1 <= number <= len(room.doubts):
        has = counted(len(room.doubts), "doubt") if room.doubts else "no doubts"
        raise Unknown(f"Room {room.key} has {has} to settle.")
    doubt = room.doubts[number - 1]
    if there and not doubt.breed:
        named = not meant and doubts.finder(world, nearest_first(world))(doubt.name)
        doubt = doubt._replace(breed=named or _kind(world, meant or doubt.name))
    new = doubts.answered(room, doubt, there)
    # The answer is given again to each new reading, so the rest of the room still follows its file.
    after = occupants.restocked(as_if_given(world, "rooms", id, new), id, dict(room.monsters))
    name = doubts.monster_of(world, doubt)
    holds = f"{dict(new.monsters)[doubt.breed]} × {name}" if there else f"no {name}"
    told = f"The GM settles that room {room.key} holds {holds}."
    return Edited(after, [told, *occupants.table_told(world, after, id)], id)


def monsters_typed(world: World, text: str) -> dict[BreedId, str]:
    """The kinds and counts in `3 ghouls, 1d4 rats, Ogre`; none for `none`. Refuses a stranger."""
    found: dict[BreedId, str] = {}
    for part in filter(None, map(str.strip, text.split(",")) if folded(text) != "none" else ()):
        name, count = part, "1"
        if not breed_id(world, part):
            if first := _COUNTED.fullmatch(part):
                name, count = first[2], count_of(first[1])
            elif last := _COUNTED_AFTER.fullmatch(part):
                name, count = last[1], count_of(last[2] or last[3])
        kind = _kind(world, name)
        try:
            many = read_count(occupants.together(found.get(kind, ""), count), 0, MAX_COUNT)
        except Malformed:
            raise Malformed(f"A room holds up to {MAX_COUNT} of a kind: {quoted(part)}.") from None
        found[kind] = many.notation if isinstance(many, Dice) else str(many)
    return {kind: count for kind, count in found.items() if count != "0"}


def _kind(world: World, name: str) -> BreedId:
    if id := breed_id(world, name, plural=True):
        return id
    raise Unknown(
        f"{quoted(name)} isn't in the bestiary.{hint(name, names_of(world).values())} A room's "
        "monsters must be in it first.",
        "add one with its Hit Dice, as in: bestiary set Ghoul --hd 2",
    )


def _with_monsters(room: Room, monsters: dict[BreedId, str]) -> Room:
    """That answers each doubt about a kind that could have been listed, and `none` answers all."""
    asked = [it for it in room.doubts if it.breed or not monsters]
    earlier = [it for it, _ in room.settled]
    return room._replace(
        monsters=tuple(monsters.items()),
        doubts=tuple(it for it in room.doubts if it not in asked),
        settled=tuple((it, it.breed in monsters) for it in (*earlier, *asked)),
    )


def _summary(world: World, room: Room) -> str:
    parts = [occupants.counts_in_words(world, room.monsters)]
    parts += [f"a hazard, {hazard_as_typed(one)}" for one in room.hazards[:8]]
    return f"{called(room)}: {'; '.join(filter(None, parts)) or 'no monsters'}."


def _free(world: World, key: str, id: RoomId = NO_ROOM) -> str:
    """The key, which is refused if a room other than that one has it."""
    for other, room in rooms_of(world).items():
        if other != id and folded(room.key) == folded(key):
            raise Illegal(f"There is already a room {called(room)}.")
    return key


def _in_order(key: str) -> list[tuple[str, int]]:
    return [(text, int(number or 0)) for text, number in re.findall("([^0-9]*)([0-9]{0,9})", key)]


def _neighbour(world: World, key: str) -> RoomId:
    """The room that a new one follows: the nearest before it by number, or else the last."""
    rooms = rooms_of(world)
    if not re.search("[0-9]", key):
        return next(reversed(rooms), NO_ROOM)
    orders = {id: _in_order(folded(one.key)) for id, one in rooms.items()}
    lower = [id for id in rooms if orders[id] < _in_order(folded(key))]
    return max(lower, key=orders.__getitem__, default=NO_ROOM)


def _shelved(world: World, rooms: dict[RoomId, Room], gone: RoomId = NO_ROOM) -> World:
    shelf = {id: one for id, one in {**world.homebrew.rooms, **rooms}.items() if id != gone}
    return world._replace(homebrew=replace(world.homebrew, rooms=shelf))


def _placed(world: World, id: RoomId, after: RoomId | None) -> World:
    """With that room next after another, or first; or with `None`, gone."""
    rooms = rooms_of(world)
    order = [one for one in rooms if one != id]
    if after is not None:
        order.insert(order.index(after) + 1 if after else 0, id)
    renumbered = {one: rooms[one]._replace(place=at) for at, one in enumerate(order)}
    return _shelved(world, renumbered, id if after is None else NO_ROOM)


def _added(world: World, room: Room, after: RoomId) -> tuple[World, RoomId]:
    if len(rooms_of(world)) >= MAX_ROOMS:
        raise Illegal(f"An adventure holds {MAX_ROOMS:,} rooms at most.")
    world, id = new_id(world, world.homebrew.rooms)
    world = with_sources(world, {f"rooms/{id}": handmade(room.adventure)})
    return _placed(_shelved(world, {RoomId(id): room}), RoomId(id), after), RoomId(id)


def _remembered(world: World, id: RoomId) -> World:
    """With that room's source knowing it as its file has it, before the GM changes that."""
    room, key = world.homebrew.rooms[id], f"rooms/{id}"
    known = world.homebrew.sources.get(key) or source(room.adventure, room, f"room {room.key}")
    if known.room or not from_a_file(known):
        return world
    return with_sources(world, {key: known._replace(room=as_written(room))})


def _stored(world: World, id: RoomId, room: Room) -> World:
    return _shelved(_remembered(world, id), {id: room})


def _moved(world: World, id: RoomId, after: str) -> World:
    other = NO_ROOM if folded(after) == "none" else room_typed(world, after)
    if other is None or other == id:
        keys = (one.key for its, one in rooms_of(world).items() if its != id)
        raise Unknown(f"There is no other room {quoted(after)} to follow.{hint(after, keys)}")
    moved, key = _placed(world, id, other), f"rooms/{id}"
    if [*rooms_of(moved)] == [*rooms_of(world)]:
        return world
    return with_sources(moved, {key: moved.homebrew.sources[key]._replace(moved=True)})


def _dropped(world: World, id: RoomId) -> World:
    world, key = _remembered(occupants.vacated(world, id), id), f"rooms/{id}"
    world = world if from_a_file(world.homebrew.sources[key]) else without_sources(world, [key])
    return _placed(world, id, None)
