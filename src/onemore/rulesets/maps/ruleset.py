"""How the maps hook into the core rules."""

from collections.abc import Mapping, Sequence
from typing import Any

from onemore.contracts.ruleset import Everywhere
from onemore.engine import Game
from onemore.engine.world.adventures import with_delve
from onemore.engine.world.ids import Thing
from onemore.engine.world.maps import maps_of, with_maps
from onemore.engine.world.state import Delve, World
from onemore.rulesets.dungeon.events import RoomEntered
from onemore.rulesets.maps import commands as commands


def _arrived(delve: Delve, room: str) -> Delve:
    """Once the players know that the party has come into that room."""
    covered = tuple(one for one in delve.covered if one != room)
    return delve._replace(covered=covered, seems_in=None if room == delve.room else delve.seems_in)


class Maps(Everywhere):
    name = "maps"

    def on_enter(self, game: Game, before: Delve) -> None:
        delve = game.world.situation.delve()
        if not game.secret:
            after = _arrived(delve, delve.room)
        else:  # G13: the players' map stays as it was
            unseen = delve.room not in (*before.entered, *before.shown)
            after = delve._replace(
                covered=delve.covered + (delve.room,) * unseen,
                seems_in=before.room
                and (before.room if before.seems_in is None else before.seems_in),
            )
        if after != delve:
            game.world = with_delve(game.world, after)

    def on_revealed(self, game: Game, events: Sequence[Mapping[str, Any]]) -> None:
        for one in events:
            room = game.world.homebrew.rooms.get(one.get("room", ""))
            if room and one["event"] == RoomEntered.kind:
                delve = game.world.situation.delve(room.adventure)
                game.world = with_delve(game.world, _arrived(delve, one["room"]))

    def without(self, world: World, thing: Thing) -> World:
        going = maps_of(world, thing.id) if thing.shelf == "adventures" else {}
        return with_maps(world, dict.fromkeys(going)) if going else world


RULESET = Maps()
