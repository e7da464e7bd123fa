"""D9 to D11: the party going out of its room, and who stays behind."""

from collections.abc import Sequence

from onemore.engine import Game
from onemore.engine.world.adventures import rooms_of, set_out, with_delve
from onemore.engine.world.creatures import Creature
from onemore.engine.world.homebrew import NO_ROOM
from onemore.engine.world.state import World
from onemore.rulesets.core import clock, visits
from onemore.rulesets.core.hiding import reveal
from onemore.rulesets.dungeon import events
from onemore.rulesets.dungeon.open_blows import drop_blows
from onemore.rulesets.gear.stashes import lying_here, sweep


def facing(world: World) -> list[Creature]:
    """The monsters that are in sight and in play."""
    return [one for one in world.monsters() if one.in_play and not one.hidden]


def go_out(game: Game) -> None:
    """Whatever takes the party out of its room, if it is in one, first does this."""
    sweep(game)
    visits.end_visit(game, lying_here)


def leave(game: Game) -> None:
    """Takes the party out of the room that it is in."""
    id = game.world.situation.room
    room = game.world.homebrew.rooms[id]
    game.emit(events.RoomLeft(room.key, room.name))
    clock.end_encounter(game)
    leave_monsters(game)
    go_out(game)
    outside = game.world.situation.delve()._replace(room=NO_ROOM, outside=True, left=id)
    game.world = set_out(with_delve(game.world, outside))


def break_off(game: Game) -> None:
    """Leaves the monsters in sight behind, which ends any fight."""
    if game.world.fight:
        clock.end_encounter(game)
    leave_monsters(game)


def leave_monsters(game: Game) -> None:
    for one in (left := facing(game.world)):
        visits.note_fate(game, one, left_alive=True)
    if left and game.world.waiting:
        drop_blows(game, {one.id for one in left})
    _hide(game, left)


def _hide(game: Game, monsters: Sequence[Creature]) -> None:
    if monsters:
        game.emit(events.LeftBehind(tuple(game.change(one.id, hidden=True) for one in monsters)))


def turn_away(game: Game, was: str) -> None:
    """D10: if another adventure than `was` is now the present one, the monsters of its rooms go
    out of sight, and those that the party had turned from here are back."""
    if was == game.world.situation.present:
        return
    if was in game.world.homebrew.adventures:
        rooms = rooms_of(game.world, was)
        _hide(game, theirs := [one for one in facing(game.world) if one.room in rooms])
        delve = game.world.situation.delve(was)
        ids = dict.fromkeys((*delve.facing, *(one.id for one in theirs)))
        game.world = with_delve(game.world, delve._replace(facing=tuple(ids)))
    delve, rooms = game.world.situation.delve(), rooms_of(game.world)
    game.world = with_delve(game.world, delve._replace(facing=()))
    waiting = (one for one in game.world.monsters() if one.in_play and one.room in rooms)
    reveal(game, *(one.id for one in waiting if one.id in delve.facing), quietly=True)
