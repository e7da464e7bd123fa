"""P5 in a fight: rolling for a place in the round, and the dice that are still awaited."""

from onemore.contracts.base import base_of
from onemore.contracts.rolls import Roll
from onemore.engine import Game, later, step
from onemore.engine.questions import DICE
from onemore.engine.world.records import with_fields
from onemore.engine.world.state import Waiting, World
from onemore.rulesets.core import rolls
from onemore.rulesets.core.at_work import with_flag


def roll_of(world: World, who: int) -> Roll:
    """Their roll for initiative, which in a fight gives them their place."""
    first, last = later(place, who, True), later(place, who, False)
    reported = world.name(who) != "round"  # which is the key of the round's own result
    return Roll(who, "initiative", base_of(world).initiative, first, last, reported=reported)


@step("initiative.call")
def call(game: Game) -> None:
    for one in game.world.party():
        game.fork(roll, one.id)


@step("initiative.roll")
def roll(game: Game, who: int) -> None:
    """A step of theirs, so that it waits behind any other die of theirs that is awaited."""
    rolls.begin(game, roll_of(game.world, game[who].id))


@step("initiative.place")
def place(game: Game, who: int, first: bool) -> None:
    """A new roll replaces the old, or one that is still awaited."""
    if fight := game.world.fight:
        if first != (who in fight.first):
            others = tuple(one for one in fight.first if one != who)
            fight = with_fields(fight, first=tuple(sorted(others + (who,) * first)))
            game.world = with_fields(game.world, fight=fight)
        drop(game, who)


def _is_for_it(waiting: Waiting) -> bool:
    return waiting.ask == DICE.id and any(
        isinstance(one, Roll) and one.kind == "initiative" for one in waiting.agenda[-1][1]
    )


def awaited(world: World) -> tuple[int, ...]:
    """Those whose die for initiative is, or waits behind another. The helpless have none."""
    if world.fight and world.fight.rolling is not None:
        return world.fight.rolling
    return tuple(
        one.who
        for one in world.waiting
        if (_is_for_it(one) or (roll, (one.who,)) in one.agenda)
        and not with_flag(world, world.creatures[one.who], "helpless")
    )


def drop(game: Game, who: int | None = None) -> None:
    """Drops every initiative die that is awaited, or only theirs."""
    if not game.world.waiting:
        return
    kept = []
    for one in game.world.waiting:
        if who not in (None, one.who):
            kept.append(one)
        elif not _is_for_it(one):
            rest = tuple(frame for frame in one.agenda if frame[0] is not roll)
            kept.append(one._replace(agenda=rest))
    game.world = with_fields(game.world, waiting=tuple(kept))
