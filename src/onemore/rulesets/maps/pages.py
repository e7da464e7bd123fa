"""Maps on the pages: the Map panel, the way to it on a phone, and the map on the room's screen."""

from collections.abc import Mapping

from onemore.contracts.pages import Context, ForPages, LivePart, Opened, Panel, Part, Scene
from onemore.engine.world.homebrew import RoomId
from onemore.engine.world.maps import Map, all_maps, areas_on, maps_of, usual_map
from onemore.engine.world.state import World
from onemore.rulesets.core.maps import rooms_in_chambers
from onemore.rulesets.maps import panel, plans
from onemore.rulesets.maps.charts import Shape, address, chart_of
from onemore.rulesets.maps.shapes import largest_first
from onemore.rulesets.maps.sight import hidden_doors

TEMPLATE = "maps/parts.html"


def _theirs(world: World, id: str = "") -> tuple[str, Map | None]:
    """Of the players' maps: that one, or else the party's, or else the newest."""
    maps = maps_of(world)
    id = id if id in maps else usual_map(world) or next(reversed(maps), "")
    return id, maps.get(id)


def _map(opened: Opened) -> Context:
    if opened.scene.gm:
        return panel.context(opened)
    id, map = _theirs(opened.world, opened.who)
    return {
        **{"id": id, "maps": maps_of(opened.world), "address": address},
        **{"chart": map and chart_of(map, "players", map=id), "fog": map and map.fog},
    }


def _whereabouts(scene: Scene) -> Part | None:
    map = _theirs(scene.world)[1] if all_maps(scene.world) else None
    return Part(TEMPLATE, "way_in", (map.fog,)) if map else None


def _on_the_wall(scene: Scene) -> Part | None:
    id, map = _theirs(scene.world)
    if not (map and map.fog and map.fog.usual) or scene.world.activity == "town":
        return None
    return Part(TEMPLATE, "on_the_wall", (chart_of(map, "players", map=id), map.fog))


def _secrets_here(world: World, map: Map) -> list[int]:
    """The numbers of those that are covered, in the party's room or the passages off it."""
    areas = areas_on(world, map)
    if not (own := [one.box for one in areas if one.room == world.situation.room]):
        return []
    if plan := map.plan:
        owners = rooms_in_chambers(map, areas)
        here = [at for at, rooms in enumerate(owners) if world.situation.room in rooms]
        keyed = {at for at, rooms in enumerate(owners) if rooms}
        hidden = hidden_doors(map, plan)
        near = plans.in_view(plan, here, keyed, hidden)
        own += plan.boxes(it for it in hidden if near.intersection(plans.chambers_at(plan, it)))
    return [
        at
        for at, one in enumerate(map.secrets, 1)
        if not one.shown and any(box.holds(one.box.centre) for box in own)
    ]


def _to_show(scene: Scene) -> Part | None:
    """What the GM may want to give the players of the map, where the party is."""
    world = scene.world
    if world.fight or not (world.situation.room and (maps := maps_of(world))):
        return None
    map = maps[id := usual_map(world)]
    if not map.shared:
        return None
    what = "A secret door" if map.plan else "Something covered"
    opens = {
        address(id, "", f"secret {at}"): f"{what} on the map here"
        for at in _secrets_here(world, map)
    }
    if not any(one.room == world.situation.room for one in map.areas):
        opens = {address(id, "mark", f"room {world.situation.room}"): "Put it on the map"}
    return Part(TEMPLATE, "to_show", (opens,)) if opens else None


def _marked(world: World, classes: Mapping[RoomId, str], picked: RoomId) -> Part | None:
    def showing(id: str) -> tuple[bool, int]:
        rooms = {one.room for one in maps[id].areas}
        return picked in rooms, len(rooms & classes.keys())

    maps = maps_of(world)
    if not maps or not showing(id := max(maps, key=showing))[1]:
        return None
    areas = [one for one in areas_on(world, maps[id]) if one.room in classes]
    shapes = []
    for one, first in largest_first(areas):
        key, its = world.homebrew.rooms[one.room].key, classes[one.room]
        shapes.append(Shape(one.box, f"{its}{' picked' * (one.room == picked)}", key, key * first))
    chart = chart_of(maps[id], "gm", map=id)._replace(shapes=shapes)
    return Part(TEMPLATE, "chart", (chart._replace(key=f"marked {id}"), maps[id].name))


DECLARED = ForPages(
    panels={"map": Panel("anyone", context=_map)},
    screen=[LivePart("map-secrets", _to_show, before="party")],
    phone=[LivePart("map-way", lambda scene: scene.once(_whereabouts), before="sheets")],
    room=_on_the_wall,
    marked_map=_marked,
)
