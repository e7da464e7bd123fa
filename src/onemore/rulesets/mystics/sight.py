"""What players see of the Mystics and their gods."""

from onemore.rulesets.common.sight import SightOffer
from onemore.rulesets.mystics.state import Pantheon

OFFER = SightOffer(
    characters=("god", "cult", "favour", "pact", "treated"),
    homebrew=lambda world, _: {"gods": Pantheon.of(world.homebrew).gods},
)
