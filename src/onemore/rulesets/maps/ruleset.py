"""How the maps hook into the core rules."""

from onemore.contracts.ruleset import Everywhere


class Maps(Everywhere):
    name = "maps"


RULESET = Maps()
