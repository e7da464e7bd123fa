"""D13: the players' own maps. Each has only what lies in the rooms that they have seen."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from onemore.contracts.sight import Fields, ForSight
from onemore.engine.world.adventures import oldest_first
from onemore.engine.world.creatures import Creature
from onemore.engine.world.homebrew import NO_ROOM, OURS, RoomId
from onemore.engine.world.maps import (
    Box,
    Door,
    Fog,
    Map,
    Plan,
    SeenRoom,
    all_maps,
    areas_on,
    maps_of,
    usual_map,
)
from onemore.engine.world.state import World
from onemore.rulesets.core.maps import rooms_in_chambers
from onemore.rulesets.maps import plans

_NESTED = 0.9
"""How much of an unseen room's area must lie in a larger one for it to stay dark there."""


def hidden_doors(map: Map, plan: Plan) -> set[Door]:
    covered = [one.box for one in map.secrets if not one.shown]
    doors = zip(plan.doors, plan.boxes(plan.doors), strict=True)
    return {door for door, box in doors if any(one.holds(box.centre) for one in covered)}


def _less(box: Box, hole: Box) -> Iterator[Box]:
    """The box without the hole, in up to four pieces."""
    cut = box.overlap(hole)
    pieces = (
        box._replace(bottom=cut.top),
        box._replace(top=cut.bottom),
        cut._replace(left=box.left, right=cut.left),
        cut._replace(left=cut.right, right=box.right),
    )
    yield from (one for one in (pieces if cut.size else (box,)) if one.size)


def _clear(box: Box, unseen: Sequence[Box]) -> list[Box]:
    """A seen room's box, less any unseen room's that is inside it, such as a vault in a hall."""
    pieces = [box]
    for hole in unseen:
        if box.size > hole.size and box.overlap(hole).size >= hole.size * _NESTED:
            pieces = [piece for one in pieces for piece in _less(one, hole)]
    return pieces


class _Part(NamedTuple):
    map: Map
    clear: tuple[Box, ...]
    boxes: dict[RoomId, Box]
    """Each seen room's first."""


def _of_picture(map: Map, seen: Sequence[RoomId]) -> _Part | None:
    theirs = [one for one in map.areas if one.room in seen]
    unseen = [one.box for one in map.areas if one.room not in seen]
    if not (clear := tuple(piece for one in theirs for piece in _clear(one.box, unseen))):
        return None
    covered = (one for one in map.secrets if not one.shown)
    secrets = tuple(one for one in covered if any(one.box.overlap(it).size for it in clear))
    boxes = {one.room: one.box for one in reversed(theirs)}
    return _Part(Map(OURS, "", 0, map.picture, secrets=secrets), clear, boxes)


def chambers_in_sight(map: Map, plan: Plan, seen: Sequence[RoomId], walked: int) -> set[int]:
    """By their places in the plan. The first `walked` of the rooms `seen` have been entered."""
    owners = rooms_in_chambers(map, map.areas)
    chambers = [[at for at, rooms in enumerate(owners) if id in rooms] for id in seen]
    theirs = {at for some in chambers for at in some}
    barred = {at for at, rooms in enumerate(owners) if rooms} - theirs
    entered = [some for some in chambers[:walked] if some]
    return plans.seen_chambers(plan, entered, theirs, barred, hidden_doors(map, plan))


def _of_plan(map: Map, plan: Plan, seen: Sequence[RoomId], walked: int) -> _Part | None:
    if not (in_sight := chambers_in_sight(map, plan, seen, walked)):
        return None
    part, (dx, dy) = plans.cut_out(plan, in_sight, hidden_doors(map, plan))
    owned = zip(plan.chambers, rooms_in_chambers(map, map.areas), strict=True)
    firsts = {id: one for one, rooms in reversed([*owned]) for id in rooms if id in seen}
    boxes = part.boxes(one._replace(x=one.x + dx, y=one.y + dy) for one in firsts.values())
    clear = part.boxes((*part.chambers, *part.doors))
    return _Part(Map(OURS, "", 0, plan=part), (*clear,), dict(zip(firsts, boxes, strict=True)))


def explored(world: World, map: Map) -> tuple[Map, tuple[RoomId, ...], int]:
    """The map with only the areas that count, its rooms that players have seen, and how many of
    those, from the first, they have entered."""
    delve, areas = world.situation.delve(map.adventure), areas_on(world, map)
    marked = {one.room for one in areas}
    seen = tuple(id for id in delve.seen if id in marked)
    return map._replace(areas=(*areas,), labels=()), seen, len(set(seen) & set(delve.entered))


@lru_cache(128)  # the players' world is made after every command
def _part(map: Map, seen: tuple[RoomId, ...], walked: int) -> _Part | None:
    return _of_plan(map, map.plan, seen, walked) if map.plan else _of_picture(map, seen)


def _theirs(world: World, map: Map, usual: bool) -> Map | None:
    """The map as the players have it; None if that is nothing."""
    delve, (map, seen, walked) = world.situation.delve(map.adventure), explored(world, map)
    if not (part := _part(map, seen, walked)):
        return None
    rooms = ((id, world.homebrew.rooms[id]) for id in seen if id in part.boxes)
    named = tuple(SeenRoom(id, room.key, room.name, part.boxes[id]) for id, room in rooms)
    party = delve.room and (delve.room if delve.seems_in is None else delve.seems_in)
    here = party in part.boxes and map.adventure == world.situation.present
    return part.map._replace(fog=Fog(part.clear, named, party if here else NO_ROOM, usual))


def _maps(world: World, _: Sequence[Creature]) -> Fields:
    """Those of every adventure, numbered afresh, and without the GM's names for them."""
    if not any(one.shared for one in all_maps(world).values()):
        return {}
    delve = world.situation.delve()
    usual = usual_map(world, delve.room and delve.seems_in)
    whole = (pair for its in oldest_first(world) for pair in maps_of(world, its).items())
    theirs = filter(None, (_theirs(world, one, id == usual) for id, one in whole if one.shared))
    return {"maps": {str(at): one._replace(place=at) for at, one in enumerate(theirs, 1)}}


DECLARED = ForSight(homebrew=_maps)
