"""For the pages: when a map's picture has changed, and what players will see of it."""

import os
from hashlib import sha256

from onemore.engine.world.adventures import rooms_of, with_delve
from onemore.engine.world.maps import Map, all_maps, with_maps
from onemore.engine.world.state import World
from onemore.rulesets.core.sight import players_world

_SALT = os.urandom(16)


def edition_of(map: Map) -> str:
    """Differs whenever its picture does. Players get it, so it is salted: it must not confirm a
    guess at the whole picture, or at where a cover is."""
    drawn_from = map.plan or (map.picture, map.fog and (map.fog.clear, map.secrets))
    return sha256(_SALT + repr(drawn_from).encode()).hexdigest()[:16]


def previewed(world: World, id: str, view: str) -> Map | None:
    """That map as players would have it once shared: `now`, or when they have seen `all` of its
    rooms. None if that is nothing."""
    maps = all_maps(world)
    world = with_maps(world, dict.fromkeys(maps) | {id: maps[id]._replace(shared=True)})
    if view == "all":
        delve = world.situation.delve(maps[id].adventure)
        rooms = (*dict.fromkeys((*delve.entered, *rooms_of(world, delve.adventure))),)
        world = with_delve(world, delve._replace(entered=rooms, covered=()))
    return next(iter(all_maps(players_world(world)).values()), None)
