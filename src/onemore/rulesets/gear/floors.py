"""D12 and G13: what was dropped in secret joins the rest of the floor once it is no secret."""

from onemore.engine import Game
from onemore.errors import Illegal
from onemore.rulesets.core.hiding import unnumbered
from onemore.rulesets.gear import events, packing
from onemore.rulesets.gear.stashes import FLOOR
from onemore.rulesets.gear.state import MAX_COINS, Holder


def join(game: Game, who: int) -> None:
    """Empties that stash onto another floor of its room and removes it, if it is a floor that
    nobody has renamed and there is one with room for all of it."""
    shown = Holder.of(game[who])
    if not shown.floor or unnumbered(shown.name) != FLOOR:
        return
    for other in map(Holder.of, game.world.stashes()):
        beside = other.floor and other.room == shown.room and other.id != who
        if beside and not other.secret and _emptied(game, shown, other):
            game.emit(events.FloorsJoined(shown, other))
            return


def _emptied(game: Game, floor: Holder, onto: Holder) -> bool:
    """Whether it all fitted. If not, nothing has changed."""
    before = game.world
    if floor.coins + onto.coins > MAX_COINS:
        return False
    try:
        for item in floor.items:
            packing.put_in(game, onto.id, item)
    except Illegal:
        game.world = before
        return False
    game.change_as(Holder, onto.id, coins=floor.coins + onto.coins)
    left = {id: one for id, one in game.world.creatures.items() if id != floor.id}
    game.world = game.world._replace(creatures=left)
    return True
