"""The GM's Map panel: to run the dungeon from, to mark its rooms, and to see it as players will.

Its `who` is a map's id, its `how` a `Mode`, and its `what` the thing that is picked: `room ID`,
`chamber N` or `secret N`.
"""

import shlex
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import urlencode

from onemore.contracts.pages import Context, Opened
from onemore.engine.world.adventures import rooms_of, title_of
from onemore.engine.world.creatures import Creature
from onemore.engine.world.homebrew import NO_ROOM, RoomId
from onemore.engine.world.maps import Box, Map, areas_on, maps_of, usual_map
from onemore.engine.world.state import World
from onemore.rulesets.core import room_text
from onemore.rulesets.core.commands.kinds import kind_of
from onemore.rulesets.core.map_views import previewed
from onemore.rulesets.core.maps import in_percent, offers_on, rooms_in_chambers
from onemore.rulesets.core.occupants import due_in
from onemore.rulesets.core.room_notes import notes_in
from onemore.rulesets.gear.state import Holder, items_of
from onemore.rulesets.maps import plans
from onemore.rulesets.maps.charts import Shape, chart_of
from onemore.rulesets.maps.sight import chambers_in_sight, explored
from onemore.text import counted, shortened

PREVIEWS = ("now", "all")
MODES = (*PREVIEWS, "mark", "cover", "add")
_AHEAD = 12
"""Rooms that the page knows to come next, as drags may be quicker than its redrawing."""
_OPENING = 300
"""Characters of a room's text that help to find it on the map."""


def address(map: str = "", how: str = "", what: str = "") -> str:
    return f"map?{urlencode({'who': map, 'what': what, 'how': how})}"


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


def _listed(world: World) -> dict[RoomId, Listed]:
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


def _room_shapes(
    world: World, id: str, map: Map, rooms: dict[RoomId, Listed], how: str, picked: RoomId
) -> Iterator[Shape]:
    """The largest first, so that a room inside another can be tapped."""
    areas = areas_on(world, map)
    firsts = {one.room: one for one in reversed(areas)}
    for one in sorted(areas, key=lambda it: -it.box.size):
        room, first = rooms[one.room], firsts[one.room] == one
        classes = f"area {'marked' if how else room.state}{' picked' * (one.room == picked)}"
        turns = "" if how == "cover" else address(id, how, f"room {one.room}")
        yield Shape(one.box, classes, turns, room.key * first, [*room.left] * (first and not how))


def _unkeyed(world: World, map: Map) -> dict[int, Box]:
    """The chambers that are no room's, by their numbers."""
    owners = rooms_in_chambers(map, areas_on(world, map))
    boxes = map.plan.boxes(map.plan.chambers) if map.plan else ()
    return {at: box for at, box in enumerate(boxes, 1) if not owners[at - 1]}


def _chamber_shapes(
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


def _out_of_sight(world: World, map: Map, in_sight: set[int]) -> list[int]:
    """The numbers of the secrets that players wouldn't see even if they were shown."""
    whole, seen, _ = explored(world, map)
    boxes = [one.box for one in whole.areas if one.room in seen]
    if plan := map.plan:
        doors = (one for one in plan.doors if in_sight.intersection(plans.chambers_at(plan, one)))
        boxes = plan.boxes((*doors, *(plan.chambers[at] for at in in_sight)))
    secrets = enumerate(map.secrets, 1)
    return [at for at, one in secrets if not any(one.box.overlap(it).size for it in boxes)]


def _marking(
    world: World, id: str, map: Map, rooms: dict[RoomId, Listed], asked: RoomId
) -> Context:
    """The room to mark is the one `asked` for, or else the first that is on no map. Where the map's
    text has numbers, their rooms come before the rest."""
    offers = offers_on(world, map)
    marked = {one.room for its in maps_of(world).values() for one in its.areas}
    numbered = {one.room for one in offers}
    order = sorted(rooms, key=lambda room: room not in numbered)
    room = asked or next((one for one in order if one not in marked), NO_ROOM)
    later = order[order.index(room) + 1 :] if room else []
    coming = [room, *(one for one in later if one not in marked)][:_AHEAD] if room else []
    turns = [address(id, "mark", f"room {one}") for one in coming[1:]] + [
        address(id, "mark", "done")
    ]
    place = ("map", "place", f"--map={[*maps_of(world)].index(id) + 1}", "--")
    lines = (shlex.join((*place, rooms[one].key)) for one in coming)
    opening = room_text.paragraphs(world.homebrew.rooms[room])[:1] if room else []
    areas = areas_on(world, map)
    return {
        "room": rooms.get(room),
        "opening": shortened("".join(opening), _OPENING),
        "next": turns[0],
        "drags": [*zip(lines, turns[: _AHEAD - 1], strict=False)],
        "offers": [one.box for one in offers if one.room == room],
        "found": len(numbered),
        "boxes": sum(one.room == room for one in areas),
        "last": rooms[areas[-1].room] if areas and areas[-1].room != room else None,
        "unmarked": len(rooms.keys() - marked),
    }


def context(opened: Opened) -> Context:
    world, how = opened.world, opened.how if opened.how in MODES else ""
    maps = maps_of(world)
    common = {"address": address, "title": title_of(world), "maps": maps, "percent": in_percent}
    if how == "add" or not maps:
        return common | {"how": "add"}
    id = opened.who if opened.who in maps else usual_map(world)
    map, rooms = maps[id], _listed(world)
    marked = [rooms[one] for one in rooms if any(it.room == one for it in map.areas)]
    common |= {"how": how, "id": id, "map": map, "number": [*maps].index(id) + 1}
    common |= {"rooms": rooms, "marked": marked}
    if how in PREVIEWS:
        theirs = previewed(world, id, how)
        chart = theirs and chart_of(theirs, "gm", map=id, view=how)
        return common | {"chart": chart, "fog": theirs and theirs.fog}
    sort, _, which = opened.what.partition(" ")
    room = RoomId(which) if sort == "room" and which in rooms else NO_ROOM
    unkeyed = {} if how else _unkeyed(world, map)
    numbered = {f"chamber {at}": (at, box) for at, box in unkeyed.items()}
    numbered |= {f"secret {at}": (at, one.box) for at, one in enumerate(map.secrets, 1)}
    number, focus = numbered.get(opened.what, (0, None))
    whole, seen, walked = explored(world, map)
    in_sight = chambers_in_sight(whole, map.plan, seen, walked) if map.plan else set()
    common["out_of_sight"] = [] if how else _out_of_sight(world, map, in_sight)
    shapes = [] if how else [*_chamber_shapes(id, map, unkeyed, in_sight, focus)]
    if how == "mark":
        common |= (marking := _marking(world, id, map, rooms, room))
        if sort == "done":
            common["room"] = None
        elif marking["room"]:
            room, focus = marking["room"].id, next(iter(marking["offers"]), None)
            shapes += [Shape(box, "offer") for box in marking["offers"]]
    else:
        room = room or (NO_ROOM if number or how else world.situation.room)
        common |= {"room": rooms.get(room), "picked": (sort, number), "unkeyed": unkeyed}
    shapes += _room_shapes(world, id, map, rooms, how, room)
    for at, one in enumerate(map.secrets, 1) if how != "mark" else ():
        classes = f"secret{' shown' * one.shown}{' picked' * (opened.what == f'secret {at}')}"
        shapes.append(Shape(one.box, classes, address(id, how, f"secret {at}"), "S"))
    boxes = {one.room: one.box for one in reversed(map.areas)}
    party = None if how else boxes.get(world.situation.room)
    chart = chart_of(map, "gm", map=id)
    return common | {
        "chart": chart._replace(party=party, shapes=shapes, focus=focus or boxes.get(room))
    }
