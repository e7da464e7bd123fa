"""D2 and D9: exploring a turn at a time, wandering monsters, and entering rooms."""

from onemore.contracts.registry import overriding
from onemore.contracts.ruleset import Ruleset
from onemore.engine import Game, step
from onemore.engine.durations import TURN
from onemore.engine.game import BRIEF
from onemore.engine.world.adventures import active_check, set_out, wandering, with_delve
from onemore.engine.world.bounds import Count, Natural
from onemore.engine.world.creatures import GM
from onemore.engine.world.homebrew import RoomId
from onemore.engine.world.state import World
from onemore.rulesets.core import clock, room_text, tables
from onemore.rulesets.core.effects import Light
from onemore.rulesets.core.occupants import due_in, with_due
from onemore.rulesets.dungeon import events, leaving, monsters, rows

Whose = str | None
"""The adventure in which a check began, as the GM may turn to another while a die is awaited.
None is the present one."""


def _lights(world: World) -> tuple[int, ...]:
    everyone = world.creatures.values()
    return tuple(
        it.key for one in everyone if one.in_play for it in one.conditions if it.id == Light.id
    )


@step("explore.turn")
def explore(game: Game, turns: Count, done: Count = 0) -> None:
    """One more turn, of up to that many."""
    world = game.world = set_out(game.world)
    game.count(BRIEF, not game.count(BRIEF))
    game.fork(clock.pass_time, TURN)
    game.fork(after_turn, turns, done + 1, _lights(world), world.asked)


@step("explore.after")
def after_turn(
    game: Game, turns: Count, done: Count, lights: tuple[int, ...], asked: Natural
) -> None:
    """`lights` are the keys of those that burned before the turn; `asked` is the last question."""
    world, delve = game.world, active_check(game.world)
    stopped = "question" if any(one.id > asked for one in world.waiting) else None
    stopped = "light" if set(lights) - set(_lights(world)) else stopped
    game.report(turns=done, stopped=stopped or "question")  # until any die below has been given
    if delve.wanderers:
        game.world = with_delve(world, delve._replace(explored=delve.explored + 1))
    game.then(
        go_on,
        turns,
        done,
        stopped,
        bool(delve.wanderers) and not (delve.explored + 1) % delve.every,
        world.situation.present,
    )


@step("explore.check")
def go_on(
    game: Game,
    turns: Count,
    done: Count,
    stopped: str | None,
    checking: bool,
    adventure: Whose = None,
) -> None:
    checked = _checked(game, adventure) if checking else None
    stopped = "encounter" if checked and checked.comes else stopped
    game.report(stopped=stopped)
    if stopped or done >= turns:
        game.count(BRIEF, -game.count(BRIEF))
        game.emit(events.Explored(done, game.world.clock))
    else:
        game.fork(explore, turns, done)
    _tell(game, checked, adventure)


@step("wander.check")
def check(game: Game, adventure: Whose = None) -> None:
    _tell(game, _checked(game, adventure), adventure)


def _checked(game: Game, adventure: Whose) -> events.WanderingChecked | None:
    """Rolls the secret die, if a table is named."""
    delve = active_check(game.world, adventure)
    if not delve.wanderers:
        return None
    face = game.die(GM, delve.chance[1], "wandering monsters", for_gm=True)
    return events.WanderingChecked(face, delve.chance)


def _tell(game: Game, checked: events.WanderingChecked | None, adventure: Whose) -> None:
    """And if something comes, queues the table."""
    if checked:
        game.emit(checked)
    if checked and checked.comes:
        table = wandering(game.world, adventure).wanderers
        tables.roll_on(game, GM, table, encounter, table, adventure, how="secret")


@step("wander.encounter")
def encounter(game: Game, drawn: tables.Drawn, table: str, adventure: Whose = None) -> None:
    world = game.world
    for met in rows.encounter(game, drawn):
        whence = monsters.Whence(met.id, world.situation.delve(adventure).room)
        game.then(monsters.bring, world.homebrew.breeds[met.id], met.many, True, False, whence)


def enter(game: Game, id: RoomId) -> None:
    if moving := id != game.world.situation.room:
        leaving.go_out(game)
    delve, room = game.world.situation.delve(), game.world.homebrew.rooms[id]
    first, coming = id not in delve.entered, due_in(game.world, id)
    entered = delve.entered + (id,) * first
    inside = delve._replace(room=id, entered=entered, outside=False)
    game.world = set_out(with_due(with_delve(game.world, inside), room.adventure, id, {}))
    game.report(room=room.name, monsters=())
    game.emit(events.RoomEntered(room.key, room.name, first, id, game.secret))
    for ruleset in overriding(Ruleset.on_enter):
        ruleset.on_enter(game, delve)
    if game.events is not None:
        for text in room_text.aloud(room):
            game.emit(events.RoomRead(text, aloud=True))
        for text in room_text.notes(room) if first else ():
            game.emit(events.RoomRead(text))
        stashes = tuple(one for one in game.world.stashes() if one.room == id and not one.hidden)
        if moving and stashes:
            game.emit(events.StashesFound(stashes))
        following = tuple(one for one in leaving.facing(game.world) if one.room != id)
        if moving and delve.room and following:
            game.emit(events.Followed(following))
    for kind, count in coming.items():
        breed = game.world.homebrew.breeds[kind]
        game.then(monsters.bring, breed, count, True, True, monsters.Whence(kind, id))
