"""How the journal hooks into the core rules."""

from onemore.contracts.ruleset import Everywhere


class Journal(Everywhere):
    name = "journal"


RULESET = Journal()
