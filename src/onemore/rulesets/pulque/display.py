"""How pulque's part of a sheet is shown."""

from collections.abc import Iterator

from onemore.contracts.display import ForDisplay, Vital, out_of
from onemore.rulesets.pulque import PulqueSheet
from onemore.rulesets.town.ruleset import TownSheet


class CasterSheet(PulqueSheet, TownSheet):
    """Town keeps the pool of magic dice, but only pulque rolls them."""


def _vitals(me: CasterSheet) -> Iterator[Vital]:
    yield out_of("HP", me["hp"], me["max_hp"])
    if me["wounds"]:
        yield Vital("Wounds", me["wounds"], low=True, minor=True)
    yield Vital("Dodge", me["dodge"])
    if full := me["max_magic_dice"]:
        left = me["magic_dice"]
        yield Vital("Magic dice", left, full, low=left < full, short="Magic", minor=True)


def _facts(me: CasterSheet) -> Iterator[str]:
    yield f"hits over {me['hit_over']}"
    if me["armour"]:
        yield f"armour {me['armour']}"


DECLARED = ForDisplay(_vitals, _facts)
