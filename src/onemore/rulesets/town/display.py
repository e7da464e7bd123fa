"""How experience and a hireling's terms are shown."""

from collections.abc import Iterator

from onemore.contracts.display import Detail, ForDisplay
from onemore.rulesets.town.ruleset import TownSheet
from onemore.text import counted


def _facts(me: TownSheet) -> Iterator[str]:
    if me["xp"]:
        yield f"{me['xp']:,} XP"


def _details(me: TownSheet) -> Iterator[Detail]:
    if employer := me.get("employer"):
        terms = f"Works for {employer}, at {counted(me['wage'], 'coin')} a day."
        owed = f"owed {me['owed']:,}" if me["owed"] else ""
        yield Detail("hireling", "Hireling", terms, owed, f"works for {employer}")


DECLARED = ForDisplay(facts=_facts, details=_details)
