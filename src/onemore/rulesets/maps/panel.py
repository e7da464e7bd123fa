"""The GM's Map panel: to run the dungeon from, to mark its rooms, and to see it as players will.

Its `who` is a map's id, its `how` one of `MODES`, and its `what` the thing that is picked:
`room ID`, `chamber N` or `secret N`.
"""

from onemore.contracts.pages import Context, Opened
from onemore.engine.world.adventures import title_of
from onemore.engine.world.homebrew import NO_ROOM, RoomId
from onemore.engine.world.maps import Box, Map, maps_of, usual_map
from onemore.engine.world.state import World
from onemore.rulesets.core.map_views import previewed
from onemore.rulesets.core.maps import in_percent
from onemore.rulesets.maps import plans, shapes
from onemore.rulesets.maps.charts import Shape, address, chart_of
from onemore.rulesets.maps.contents import Listed, listed
from onemore.rulesets.maps.marking import marking
from onemore.rulesets.maps.sight import chambers_in_sight, explored

PREVIEWS = ("now", "all")
MODES = (*PREVIEWS, "mark", "cover", "add")


def _out_of_sight(world: World, map: Map, in_sight: set[int]) -> list[int]:
    """The numbers of the secrets that players wouldn't see even if they were shown."""
    whole, seen, _ = explored(world, map)
    boxes = [one.box for one in whole.areas if one.room in seen]
    if plan := map.plan:
        doors = (one for one in plan.doors if in_sight.intersection(plans.chambers_at(plan, one)))
        boxes = plan.boxes((*doors, *(plan.chambers[at] for at in in_sight)))
    secrets = enumerate(map.secrets, 1)
    return [at for at, one in secrets if not any(one.box.overlap(it).size for it in boxes)]


def context(opened: Opened) -> Context:
    world, how = opened.world, opened.how if opened.how in MODES else ""
    maps = maps_of(world)
    common = {"address": address, "title": title_of(world), "maps": maps, "percent": in_percent}
    if how == "add" or not maps:
        return common | {"how": "add"}
    id = opened.who if opened.who in maps else usual_map(world)
    map, rooms = maps[id], listed(world)
    on_it = {one.room for one in map.areas}
    common |= {"how": how, "id": id, "map": map, "number": [*maps].index(id) + 1}
    common |= {"rooms": rooms, "marked": [rooms[one] for one in rooms if one in on_it]}
    if how in PREVIEWS:
        theirs = previewed(world, id, how)
        chart = theirs and chart_of(theirs, "gm", map=id, view=how)
        return common | {"chart": chart, "fog": theirs and theirs.fog}
    sort, _, which = opened.what.partition(" ")
    room = RoomId(which) if sort == "room" and which in rooms else NO_ROOM
    if how == "mark":
        return {**common, **_to_mark(world, id, map, rooms, room, done=sort == "done")}
    return {**common, **_to_run(world, id, map, rooms, how, opened.what, room)}


def _first_box(map: Map, room: RoomId) -> Box | None:
    return next((one.box for one in map.areas if one.room == room), None)


def _to_mark(
    world: World, id: str, map: Map, rooms: dict[RoomId, Listed], asked: RoomId, *, done: bool
) -> Context:
    found = {**marking(world, id, map, rooms, asked)}
    if done:
        found.update(room=None, offers=[])
    room, offers = found["room"].id if found["room"] else NO_ROOM, found["offers"]
    drawn = [Shape(box, "offer") for box in offers]
    drawn += shapes.room_shapes(world, id, map, rooms, "mark", room)
    focus = offers[0] if offers else _first_box(map, room)
    return found | {"chart": chart_of(map, "gm", map=id)._replace(shapes=drawn, focus=focus)}


def _to_run(
    world: World, id: str, map: Map, rooms: dict[RoomId, Listed], how: str, what: str, room: RoomId
) -> Context:
    """Or, with `how`, to cover its secrets. `room` is the one that `what` picks, if it does."""
    unkeyed = {} if how else shapes.unkeyed_on(world, map)
    numbered = {f"chamber {at}": (at, box) for at, box in unkeyed.items()}
    numbered |= {f"secret {at}": (at, one.box) for at, one in enumerate(map.secrets, 1)}
    number, picked = numbered.get(what, (0, None))
    room = room or (NO_ROOM if number or how else world.situation.room)
    whole, seen, walked = explored(world, map)
    in_sight = chambers_in_sight(whole, map.plan, seen, walked) if map.plan else set()
    chart = chart_of(map, "gm", map=id)._replace(
        party=None if how else _first_box(map, world.situation.room),
        shapes=[
            *(() if how else shapes.chamber_shapes(id, map, unkeyed, in_sight, picked)),
            *shapes.room_shapes(world, id, map, rooms, how, room),
            *shapes.secret_shapes(id, map, how, picked),
        ],
        focus=picked or _first_box(map, room),
    )
    return {
        **{"chart": chart, "room": rooms.get(room), "picked": (what.partition(" ")[0], number)},
        **{"unkeyed": unkeyed, "out_of_sight": [] if how else _out_of_sight(world, map, in_sight)},
    }
