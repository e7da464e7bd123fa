"""The clock, rests, and effects that last."""

import re
from collections.abc import Iterable
from typing import Annotated

from onemore.engine import Game, later
from onemore.engine.amounts import Amount, read_length
from onemore.engine.causes import NAMED
from onemore.engine.commands import Kind, Who, command, flag
from onemore.engine.durations import UNITS
from onemore.engine.secrets import openly
from onemore.engine.world.creatures import GM, Creature
from onemore.engine.world.state import World
from onemore.errors import Malformed, Unknown
from onemore.rulesets.core import clock, conditions, effects, events
from onemore.rulesets.core import rest as resting
from onemore.rulesets.core.amounts import rolling
from onemore.rulesets.core.at_work import conditions_of
from onemore.rulesets.core.commands.kinds import CHARACTERS, Characters, Name, Stat, one_of, text
from onemore.rulesets.core.events import TIME
from onemore.rulesets.core.party import check_in_play
from onemore.rulesets.core.traits import name_of
from onemore.text import folded, hint, quoted

HEADING = "Time"

MOMENTS = ("dawn", "encounter", "session")


def _read_move(words: str) -> Amount | str:
    if folded(words) in MOMENTS:
        return folded(words)
    if not re.search("[0-9]", words):
        raise Malformed(f"Give 'time' a length, such as 2 turns, or {', '.join(MOMENTS)}.")
    return read_length(words)


MOVE = Kind(
    "N rounds|minutes|turns|hours|days|weeks | dawn | encounter | session",
    "How far",
    _read_move,
    completes=lambda *_: (*MOMENTS, *(f"{unit}s" for unit in UNITS)),
    takes="rest",
)
Extended = Annotated[bool, flag("In town: safe, and ends Catatonic", gm_only=True)]
Safe = Annotated[bool, flag("In a real bed, out of danger")]


@command("time 2 turns", rule="G4 G5 G6", in_features=False)
def time(game: Game, move: Annotated[Amount | str, MOVE]) -> None:
    """Move the clock, end the encounter, or begin a new game session."""
    if isinstance(move, int):
        game.then(clock.pass_time, move)
    elif not isinstance(move, str):
        game.follow(rolling(GM, move, TIME, "rounds", later(clock.pass_time, None)))
    elif move == "dawn":
        game.then(clock.pass_time, None)
    elif move == "encounter":
        game.emit(events.EncounterEnded())
        clock.end_encounter(game)
    else:
        clock.new_session(game)


@command("resume", in_features=False)
def resume(game: Game) -> None:
    """Play on in this game session, and put away the card that opens the GM's screen."""
    game.emit(events.Resumed(game.world.session))


@command("rest all --safe", rule="A13 P8", who=Who.OWNER)
def rest(
    game: Game,
    names: Characters,
    *,
    safe: Safe = False,
    sedated: Annotated[bool, flag("Drink or drugs keep Nightmares off", gm_only=True)] = False,
    extended: Extended = False,
) -> None:
    """A night's rest, without moving the clock."""
    for one in names:
        game.fork(resting.rest, check_in_play(one).id, safe, sedated, extended)


@command("sleep --safe", rule="A13 P8 G5", in_features=False)
def sleep(
    game: Game,
    *,
    safe: Safe = False,
    sedated: Annotated[list[Creature] | None, CHARACTERS._replace(help="Who is sedated")] = None,
    extended: Extended = False,
) -> None:
    """Everyone rests, and the clock moves on to dawn."""
    drugged = [check_in_play(one).id for one in sedated or ()]
    for one in game.world.party():
        game.fork(resting.rest, one.id, safe, one.id in drugged, extended)
    game.fork(clock.pass_time, None)


@command('effect Ana Poisoned --for "3 rounds" --save con', rule="G11 G13")
def effect(
    game: Game,
    name: Name,
    label: Annotated[str, text("LABEL", "What it is called", 60)],
    *,
    for_: Annotated[Amount | None, Kind("LENGTH", 'How long, as "3 rounds"', read_length)] = None,
    edge: Annotated[str, one_of("On all their d20 rolls", "adv", "dis")] = "",
    fear: Annotated[bool, flag("It counts as fear")] = False,
    save: Stat = "",
    no_actions: Annotated[bool, flag("They can't act while it lasts")] = False,
) -> None:
    """Put an effect of your own on someone. Passing a Save on its stat ends it."""
    signed = {"adv": 1, "dis": -1}.get(edge, 0)
    effects.check_effect(name, label)
    put = later(effects.put_effect, name.id, label, None, signed, fear, save, no_actions)
    game.follow(rolling(name.id, for_, NAMED.of(label), "rounds", put) if for_ else put)


def _condition_ids(_: World, bearer: Creature | None) -> Iterable[str]:
    return [it.id for it in bearer.conditions] if bearer else ()


@command("lift Ana poisoned", rule="G11")
def lift(
    game: Game,
    name: Name,
    id: Annotated[
        str, Kind("ID", "A condition's id or key", completes=_condition_ids, takes="rest")
    ],
) -> None:
    """End a condition by hand. Only a Crack has its usual consequence."""
    wanted, theirs = folded(id), name.conditions
    found = [it for it in theirs if folded(it.id) == wanted] or [
        it for it in theirs if wanted in (str(it.key), folded(openly(name_of(game.world, it))))
    ]
    if not found:
        near = hint(id, _condition_ids(game.world, name))
        for trait, it in conditions_of(game.world, name):
            if it.id == wanted:
                source = " That one comes with something else, such as a class or an item."
                near = source if it.key == 0 or not trait.table else " That one needs 'cure'."
        raise Unknown(f"{name.name} has no condition {quoted(id)}.{near}")
    conditions.end(game, name.id, found[0], "lifted")
