"""Marking a map's rooms in turn."""

import shlex

from onemore.contracts.pages import Context
from onemore.engine.world.homebrew import NO_ROOM, RoomId
from onemore.engine.world.maps import Map, areas_on, maps_of
from onemore.engine.world.state import World
from onemore.rulesets.core import room_text
from onemore.rulesets.core.maps import offers_on
from onemore.rulesets.maps.charts import address
from onemore.rulesets.maps.contents import Listed
from onemore.text import shortened

_AHEAD = 12
"""Rooms that the page knows to come next, as drags may be quicker than its redrawing."""
_OPENING = 300
"""Characters of a room's text that help to find it on the map."""


def marking(world: World, id: str, map: Map, rooms: dict[RoomId, Listed], asked: RoomId) -> Context:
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
