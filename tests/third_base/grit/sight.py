from onemore.rulesets.common.sight import SightOffer

OFFER = SightOffer(characters=("scars",))
