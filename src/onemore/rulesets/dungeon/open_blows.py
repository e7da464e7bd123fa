"""D11: the blows that are still waiting for a die or an answer when the party gets away."""

from collections.abc import Collection

from onemore.contracts.rolls import Blow, Roll, Volley
from onemore.engine import Game
from onemore.engine.live import is_private
from onemore.engine.world.creatures import GM
from onemore.rulesets.core.events import QuestionDropped
from onemore.rulesets.dungeon.crowds import assault, strike_next


def _involves(value: object, monsters: Collection[int]) -> bool:
    """Whether a step, or anything in its arguments, is a blow or a roll by or at one of them."""
    if not isinstance(value, tuple):
        return False
    named: tuple[int | None, ...] = ()
    if isinstance(value, Blow | Roll):
        named = value.who, value.target
    elif isinstance(value, Volley):
        named = (value.by,)
    elif value[:1] in ((assault,), (strike_next,)):
        named = value[1][0] if value[0] is assault else value[1][:2]
    return any(who in monsters for who in named) or any(_involves(it, monsters) for it in value)


def drop_blows(game: Game, monsters: Collection[int]) -> None:
    """A question that is part of one is dropped. Any other stays, without the blows after it."""
    world, left = game.world, []
    for one in world.waiting:
        if not _involves(one.agenda[-1], monsters):
            agenda = tuple(step for step in one.agenda if not _involves(step, monsters))
            left.append(one._replace(agenda=agenda))
        elif one.who != GM:
            game.emit(QuestionDropped(game[one.who], one.ask, is_private(world, one)))
    game.world = world._replace(waiting=tuple(left))
