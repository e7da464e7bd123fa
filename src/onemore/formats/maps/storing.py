"""Putting a map that has been read into an adventure."""

from collections.abc import Callable, Sequence

from onemore.engine.world.adventures import title_of
from onemore.engine.world.homebrew import RoomId, Source
from onemore.engine.world.ids import new_id
from onemore.engine.world.maps import (
    MAX_BOXES,
    MAX_MAPS,
    Area,
    Map,
    MapSecret,
    all_maps,
    areas_on,
    maps_of,
    with_maps,
)
from onemore.engine.world.sources import brought, with_sources
from onemore.engine.world.state import World
from onemore.errors import Illegal
from onemore.formats.maps.found import FoundMap
from onemore.rulesets.core.maps import check_adventure
from onemore.rulesets.core.rooms import room_typed

Finder = Callable[[str], RoomId | None]


def check_room_for_one(world: World) -> None:
    """Refused unless the present adventure can take another map."""
    check_adventure(world)
    if len(maps_of(world)) >= MAX_MAPS:
        raise Illegal(f"{title_of(world)} has {MAX_MAPS} maps, which is the limit; remove one.")


def _map(world: World, found: FoundMap, room_of: Finder) -> Map:
    """As the present adventure's next. A plan's secret doors start covered."""
    plan, last = found.plan, max((one.place for one in maps_of(world).values()), default=-1)
    secret = plan.boxes(one for one in plan.doors if one.kind == "secret") if plan else ()
    return Map(
        *(world.situation.present, found.name, last + 1),
        found.picture.picture if found.picture else None,
        plan,
        tuple(Area(id, box) for key, box in found.areas if (id := room_of(key))),
        tuple(map(MapSecret, secret)),
        found.labels,
    )


def with_map(world: World, found: FoundMap, room_of: Finder | None = None) -> tuple[World, str]:
    """The world with it as a map of the present adventure, not yet shared; and its id."""
    check_room_for_one(world)
    new = _map(world, found, room_of or (lambda key: room_typed(world, key)))
    after, id = new_id(world, all_maps(world))
    return with_maps(after, {id: new}), id


def with_own_maps(world: World, found: Sequence[FoundMap]) -> World:
    """With the plans that the present adventure's file has. One that it brought before keeps its
    name, and stays shared or removed; if the plan is the same, so do its areas and its secrets."""
    adventure = world.situation.present
    rooms = {one.name: RoomId(id) for id, one in brought(world, "rooms", adventure)}
    earlier = {one.name: id for id, one in brought(world, "maps", adventure)}

    def room_of(key: str) -> RoomId | None:
        room = rooms.get(f"room {key}")
        return room if room in world.homebrew.rooms else None

    for number, one in enumerate(found, 1):
        if not (id := earlier.get(name := f"map {number}")):
            world, id = with_map(world, one, room_of)
            world = with_sources(world, {f"maps/{id}": Source(adventure, (), name)})
        elif old := all_maps(world).get(id):
            new = _map(world, one, room_of)
            if new.plan == old.plan:
                kept = areas_on(world, old)
                marked = {it.room for it in kept}
                areas = (*kept, *(it for it in new.areas if it.room not in marked))
                new = old._replace(areas=areas[:MAX_BOXES])
            new = new._replace(name=old.name, place=old.place, shared=old.shared)
            world = with_maps(world, {id: new})
    return world
