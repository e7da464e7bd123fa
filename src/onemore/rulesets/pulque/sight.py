"""What players see of pulque."""

from onemore.rulesets.common.sight import SightOffer

OFFER = SightOffer(characters=("wounds", "armour", "hit_over"))
