"""Players see none of the dungeon: no room, bestiary, wandering check or monster's number."""

from onemore.rulesets.common.sight import SightOffer

OFFER = SightOffer(gm_results=("stopped", "room", "monsters"))
