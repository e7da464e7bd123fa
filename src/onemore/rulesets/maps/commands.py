"""D13: marking rooms on a map, sharing it, and showing or hiding its rooms and its secrets."""

from collections.abc import Iterable
from typing import Annotated, Literal

from onemore.engine import Game
from onemore.engine.commands import Kind, command, flag
from onemore.engine.world.adventures import with_delve
from onemore.engine.world.homebrew import RoomId
from onemore.engine.world.maps import (
    MAX_BOXES,
    Area,
    Box,
    Map,
    MapSecret,
    all_maps,
    areas_on,
    maps_of,
    with_maps,
)
from onemore.errors import Illegal, Unknown
from onemore.rulesets.core.commands.kinds import number, one_of, text
from onemore.rulesets.core.maps import BOX, MAP, MAX_MAP_NAME, map_ids, offers_on, read_box
from onemore.rulesets.core.rooms import ROOM, OneRoom
from onemore.rulesets.maps import events
from onemore.text import between, counted, whole

HEADING = "Maps"

Key = Annotated[RoomId, ROOM]
Which = Annotated[str, MAP._replace(help=f"{MAP.help}; the last added if not given")]
SECRET = number("A secret's number, as 'map list' gives it", 1, MAX_BOXES)


def _map(game: Game, id: str) -> tuple[str, Map]:
    """That one, or the last added."""
    id = id or map_ids(game.world)[-1]
    return id, all_maps(game.world)[id]


def _store(game: Game, id: str, map: Map) -> None:
    if max(len(map.areas), len(map.secrets)) > MAX_BOXES:
        raise Illegal(f"A map has {MAX_BOXES:,} boxes at most.")
    game.world = with_maps(game.world, {id: map})


def _check_open(game: Game) -> None:
    if game.secret:
        raise Illegal("That shows the players something, so it can't be done in secret.")


def _place(game: Game, id: str, map: Map, new: Iterable[Area]) -> None:
    areas = (*areas_on(game.world, map), *(new := [*new]))
    _store(game, id, map._replace(areas=(*dict.fromkeys(areas),)))
    keys = dict.fromkeys(game.world.homebrew.rooms[one.room].key for one in new)
    game.emit(events.AreasPlaced(map.name, (*keys,)))


@command("map place 3a 10,20,15,7.5", rule="D13", in_features=False)
def map_place(game: Game, key: OneRoom, area: Annotated[Box, BOX], *, map: Which = "") -> None:
    """Give a room an area on a map. Give it again for each more, such as a corridor."""
    _place(game, *_map(game, map), [Area(key, area)])


@command("map accept", rule="D13", in_features=False)
def map_accept(game: Game, *, map: Which = "") -> None:
    """Give each room that has no area on a PDF's page the one found around its number."""
    id, its = _map(game, map)
    if not (offers := offers_on(game.world, its)):
        raise Illegal(f"{its.name} has no number in its text for a room that is still unmarked.")
    _place(game, id, its, offers)


@command("map clear 3a", rule="D13", in_features=False)
def map_clear(
    game: Game,
    key: Key,
    *,
    last: Annotated[bool, flag("Only the one that it was last given")] = False,
    map: Which = "",
) -> None:
    """Take away a room's areas on a map."""
    (id, its), room = _map(game, map), game.world.homebrew.rooms[key]
    if not (going := [one for one in its.areas if one.room == key][-last:]):
        raise Illegal(f"Room {room.key} has no area on {its.name}.")
    _store(game, id, its._replace(areas=tuple(one for one in its.areas if one not in going)))
    game.emit(events.AreasCleared(its.name, room.key, len(going)))


@command("map share on", rule="D13", in_features=False)
def map_share(
    game: Game,
    how: Annotated[str, one_of("Whether players see their rooms on it", "on", "off")],
    *,
    map: Annotated[str, MAP._replace(help=f"{MAP.help}; all if not given")] = "",
) -> None:
    """Let players see the rooms that they have entered. A map that is added later isn't shared."""
    if on := how == "on":
        _check_open(game)
    maps = {id: all_maps(game.world)[id] for id in ([map] if map else map_ids(game.world))}
    game.world = with_maps(game.world, {id: one._replace(shared=on) for id, one in maps.items()})
    game.emit(events.MapsShared(tuple(one.name for one in maps.values()), on))


def _show(game: Game, id: RoomId, on: bool) -> None:
    world, delve = game.world, game.world.situation.delve()
    shown, covered = ([it for it in rooms if it != id] for rooms in (delve.shown, delve.covered))
    if on != (id in delve.entered):
        (shown if on else covered).append(id)
    game.world = with_delve(world, delve._replace(shown=(*shown,), covered=(*covered,)))
    maps = [one for one in maps_of(world).values() if any(it.room == id for it in one.areas)]
    why_not: Literal["", "unmarked", "unshared"] = ""
    if on and not any(one.shared for one in maps):
        why_not = "unshared" if maps else "unmarked"
    game.emit(events.RoomShown(id, world.homebrew.rooms[id].key, on, why_not))


@command("map reveal 3a", rule="D13", in_features=False)
def map_reveal(game: Game, key: Key) -> None:
    """Show the players a room on their map, though they haven't entered it."""
    _check_open(game)
    _show(game, key, True)


@command("map hide 3a", rule="D13", in_features=False)
def map_hide(game: Game, key: Key) -> None:
    """Take a room off the players' map, until they enter it again or are shown it."""
    _show(game, key, False)


def _change_secret(
    game: Game, map: str, number: int, now: Literal["covered", "shown", "removed"]
) -> None:
    id, its = _map(game, map)
    if number > len(secrets := [*its.secrets]):
        raise Unknown(
            f"There is no secret {number}: {its.name} has {counted(len(secrets), 'secret')}."
        )
    secrets[number - 1] = secrets[number - 1]._replace(shown=now == "shown")
    if now == "removed":
        del secrets[number - 1]
    _store(game, id, its._replace(secrets=(*secrets,)))
    game.emit(events.SecretChanged(its.name, number, now))


def _read_secret(word: str) -> int | Box:
    return read_box(word) if whole(word) is None else between(1, MAX_BOXES)(word)


@command("map cover 41,17,2,3", rule="D13", in_features=False)
def map_cover(
    game: Game,
    what: Annotated[
        int | Box, Kind("X,Y,W,H|N", "An area, or a secret's number", _read_secret, takes="rest")
    ],
    *,
    map: Which = "",
) -> None:
    """Paint out a trap or a secret door that is drawn on a map, for the players alone."""
    if isinstance(what, Box):
        id, its = _map(game, map)
        _store(game, id, its._replace(secrets=(*its.secrets, MapSecret(what))))
        what = len(its.secrets) + 1
    _change_secret(game, map, what, "covered")


@command("map uncover 1", rule="D13", in_features=False)
def map_uncover(
    game: Game,
    which: Annotated[int, SECRET],
    *,
    remove: Annotated[bool, flag("It is no secret, so forget it")] = False,
    map: Which = "",
) -> None:
    """Show the players a secret door, or whatever else was covered, in a room that they see."""
    _check_open(game)
    _change_secret(game, map, which, "removed" if remove else "shown")


@command("map rename Cellars", rule="D13", in_features=False)
def map_rename(
    game: Game, name: Annotated[str, text("NAME", "Its name", MAX_MAP_NAME)], *, map: Which = ""
) -> None:
    """Change a map's name, which only the GM sees."""
    id, its = _map(game, map)
    _store(game, id, its._replace(name=name))
    game.emit(events.MapRenamed(its.name, name))


@command("map remove 1", rule="D13", in_features=False)
def map_remove(game: Game, map: Annotated[str, MAP]) -> None:
    """Remove a map, with its areas."""
    game.emit(events.MapRemoved(all_maps(game.world)[map].name))
    game.world = with_maps(game.world, {map: None})
