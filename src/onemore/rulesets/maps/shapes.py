"""What is drawn over the GM's map, each with where a tap on it leads."""

from collections.abc import Iterator, Sequence

from onemore.engine.world.homebrew import RoomId
from onemore.engine.world.maps import Area, Box, Map, areas_on
from onemore.engine.world.state import World
from onemore.rulesets.core.maps import rooms_in_chambers
from onemore.rulesets.maps import plans
from onemore.rulesets.maps.charts import Shape, address
from onemore.rulesets.maps.contents import Listed


def largest_first(areas: Sequence[Area]) -> Iterator[tuple[Area, bool]]:
    """So that a room inside another can be tapped. Each comes with whether it is its room's first,
    which bears the label."""
    firsts = {one.room: one for one in reversed(areas)}
    return ((one, firsts[one.room] == one) for one in sorted(areas, key=lambda it: -it.box.size))


def room_shapes(
    world: World, id: str, map: Map, rooms: dict[RoomId, Listed], how: str, picked: RoomId
) -> Iterator[Shape]:
    for one, first in largest_first(areas_on(world, map)):
        room = rooms[one.room]
        classes = f"area {'marked' if how else room.state}{' picked' * (one.room == picked)}"
        turns = "" if how == "cover" else address(id, how, f"room {one.room}")
        yield Shape(one.box, classes, turns, room.key * first, [*room.left] * (first and not how))


def unkeyed_on(world: World, map: Map) -> dict[int, Box]:
    """The chambers that are no room's, by their numbers."""
    owners = rooms_in_chambers(map, areas_on(world, map))
    boxes = map.plan.boxes(map.plan.chambers) if map.plan else ()
    return {at: box for at, box in enumerate(boxes, 1) if not owners[at - 1]}


def chamber_shapes(
    id: str, map: Map, unkeyed: dict[int, Box], in_sight: set[int], picked: Box | None
) -> Iterator[Shape]:
    """A doorway stands for a chamber beside it, as a winding passage is half doorways."""
    for at, box in unkeyed.items():
        classes = f"chamber{' unvisited' * (at - 1 not in in_sight)}{' picked' * (box == picked)}"
        yield Shape(box, classes, address(id, "", f"chamber {at}"))
    if plan := map.plan:
        for door, box in zip(plan.doors, plan.boxes(plan.doors), strict=True):
            beside = sorted(plans.chambers_at(plan, door), key=in_sight.__contains__)
            number = next((at + 1 for at in beside if at + 1 in unkeyed), 0)
            dark = " unvisited" * in_sight.isdisjoint(beside)
            yield Shape(box, f"doorway{dark}", address(id, "", f"chamber {number}") * bool(number))


def secret_shapes(id: str, map: Map, how: str, picked: Box | None) -> Iterator[Shape]:
    for at, one in enumerate(map.secrets, 1):
        classes = f"secret{' shown' * one.shown}{' picked' * (one.box == picked)}"
        yield Shape(one.box, classes, address(id, how, f"secret {at}"), "S")
