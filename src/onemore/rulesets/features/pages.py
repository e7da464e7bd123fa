"""Features, abilities, spells, classes and ancestries on the pages."""

from collections.abc import Sequence

from onemore.contracts.base import base_of
from onemore.contracts.features import Spell, rules_of, texts_of
from onemore.contracts.numbers import COUNT, numbers_in
from onemore.contracts.pages import Context, ForPages, Opened, Panel, Slow
from onemore.errors import Refused
from onemore.rulesets.core.at_work import borne, conditions_of, tags_for
from onemore.rulesets.core.commands.kinds import named
from onemore.rulesets.core.numbers import Numbers
from onemore.rulesets.core.tables import trait_tables, vetoed
from onemore.rulesets.core.traits import rows_of, traits_of, wording
from onemore.rulesets.features.commands import GIVEN
from onemore.rulesets.features.moments import pickable
from onemore.rulesets.features.purposes import HOSTILE, purposes
from onemore.rulesets.features.spell_odds import SUPPOSING, by_dice
from onemore.rulesets.features.spellbook import known_by, spells_of
from onemore.rulesets.features.spells import most_targets
from onemore.rulesets.features.state import reckoning_of


def _afflictions(opened: Opened) -> Context:
    """By heading, the names of what can be given to them, by id."""
    world, givable = (
        opened.world,
        set(GIVEN.completes(opened.world, None) if GIVEN.completes else ()),
    )
    groups = {"features": [one for one in traits_of(world).values() if not one.table]}
    for table in () if opened.me.monster else trait_tables():
        groups[table] = [one for one in rows_of(world, table) if one.id not in vetoed(world, table)]
    rows = {
        heading: {one.id: wording(world, one)[0] for one in group if one.id in givable}
        for heading, group in groups.items()
    }
    return {"rows": {heading: names for heading, names in rows.items() if names}}


def _sides(opened: Opened, lines: Sequence[str]) -> dict[str, list[str]]:
    """The names of those whom such commands are likely to be for, and of the rest."""
    world, me = opened.world, opened.me
    ours = [me, *pickable(world, me, "ally")]
    theirs = pickable(world, me, "foe")
    given = (("dice", 1), ("sum", 3))
    found = purposes(Numbers(world, me, "", me.id, given), lines)
    kind = any(one.whom == "target" and one.does not in HOSTILE for one in found)
    rest = [it for it in world.creatures.values() if it.can_fight and world.is_near(it)]
    first = ours if kind or not theirs else theirs
    return {
        "first": [one.name for one in first],
        "second": [one.name for one in rest if one not in first],
    }


def _cast(opened: Opened) -> Context:
    """`what` is the spell, and `how` has a line for each option and each target."""
    world, me, gm = opened.world, opened.me, opened.scene.gm
    spells = dict(sorted(known_by(world, me).items(), key=lambda pair: not pair[1]))
    spell = opened.what if opened.what in spells else next(iter(spells), "")
    known, chosen = spells_of(world).get(spells.get(spell, "")), opened.how.splitlines()
    powers = range(1, base_of(world).most_dice(me) + 1)
    sides, allows = {"first": list[str](), "second": []}, {}
    if known and known.targets != "0":
        sides, allows = _sides(opened, known.do), {it: _allowed(opened, known, it) for it in powers}
    several = any(most > 1 for most in allows.values())
    names = [it for it in (*sides["first"], *sides["second"]) if it in chosen]
    targets = [named(world, it) for it in (names if several else names[:1])]
    options = [it for it in chosen if it.partition("=")[0] in ("--adv", "--dis", "--tag")]
    advised = world.rulings.advice == "on" and spell
    return {
        **sides,
        **{"spells": spells, "spell": spell, "known": known, "chosen": chosen, "powers": powers},
        **{"allows": allows, "several": several, "targets": [one.name for one in targets]},
        "rows": Slow(by_dice, (world, me, spell, targets, options, not gm)) if advised else None,
        "supposing": SUPPOSING * (not gm and any(one.monster for one in targets)),
    }


def _allowed(opened: Opened, spell: Spell, power: int) -> int:
    try:
        return most_targets(opened.world, opened.me, spell, power)
    except Refused:
        return 0


def _abilities(opened: Opened) -> Context:
    """`what` is the id of one, or empty for a list of them."""
    theirs = (one for one in borne(opened.world, opened.me) if one.id == opened.what)
    return _sides(opened, [line for one in theirs for when in one.when for line in when.do])


def _counted(opened: Opened) -> Context:
    """The ids of their features whose counts are above 0, or are read by any rule."""
    book, me = rules_of(opened.world), opened.me
    texts = [(id, it) for id, one in book.features.items() for it in texts_of(one)]
    texts += (("", it) for one in book.spells.values() for it in texts_of(one))
    read = {
        name.partition(f"{COUNT}.")[2] or id
        for id, text in texts
        for name in numbers_in(text)
        if COUNT in name
    }
    theirs = (one.id for one in borne(opened.world, me) if not one.removed)
    return {"counted": [id for id in theirs if id in read or reckoning_of(me, id).tally]}


def _slot(opened: Opened) -> Context:
    world, me = opened.world, opened.me
    spells, known = spells_of(world), known_by(world, me)
    unknown = (one for id, one in spells.items() if id not in known.values())
    return {
        "caster": base_of(world).is_caster(me),
        "castable": {it: spells.get(id) for it, id in known.items()},
        "learnable": sorted(unknown, key=lambda one: one.name),
    }


def _tools(opened: Opened) -> Context:
    """Whether the GM has anything to give them, and the names of the features to trigger, by id."""
    world = opened.world
    theirs = (one for one, _ in conditions_of(world, opened.me) if one.feature and one.has_trigger)
    return {
        "afflictable": bool(_afflictions(opened)["rows"]),
        **(_counted(opened) if opened.scene.gm else {}),
        "triggers": {one.id: wording(world, one)[0] for one in theirs},
    }


def _origins(opened: Opened) -> Context:
    book = rules_of(opened.world)
    return {"classes": [*book.classes.values()], "ancestries": [*book.ancestries.values()]}


DECLARED = ForPages(
    panels={
        "afflict": Panel("gm", "creature", _afflictions),
        "counts": Panel("gm", "creature", _counted),
        "abilities": Panel("owner", "creature", _abilities),
        "cast": Panel("owner", "character", _cast),
    },
    adds={"newcomer": _origins, "sheet": _tools, "slot": _slot},
    beats={"afflict": ("{id:name} on {name}", "{id:name}")},
    sheet=lambda world, me: {"tags": tags_for(world, me)},
)
