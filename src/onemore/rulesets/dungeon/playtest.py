"""How a playtest's GM runs monsters: the command that each attacks with, and their morale."""

from collections import defaultdict

from onemore.contracts.playtest import ForPlaytests, Monsters
from onemore.engine.world.creatures import Creature
from onemore.engine.world.state import World
from onemore.rulesets.core.commands.kinds import kin
from onemore.rulesets.core.hiding import kind_of
from onemore.rulesets.dungeon.state import Foe, attacks_made


def _attack(monster: Creature) -> str:
    """`attack` is the quicker to play, where it does the same."""
    attacks = attacks_made(monster)
    return "assault" if len(attacks) > 1 or attacks[0].times > 1 else "attack"


def _morale(world: World) -> list[tuple[str, ...]]:
    """D7: a roll for each kind that the GM would have been reminded of."""
    shaken = [one for one in world.creatures.values() if Foe.of(one).shaken and one.in_play]
    kinds = defaultdict[str, list[str]](list)
    for one in sorted(shaken, key=kind_of):
        kinds[kin(one)].append(one.name)
    return [("morale", ",".join(names)) for names in kinds.values()]


DECLARED = ForPlaytests(
    monsters=Monsters(_attack, lambda one: Foe.of(one).morale is not None, _morale)
)
