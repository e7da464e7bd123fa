"""What players see of levels, wages and magic dice."""

from onemore.rulesets.common.sight import SightOffer

OFFER = SightOffer(characters=("xp", "wage", "owed", "magic_dice", "max_magic_dice"))
