"""Features, classes and ancestries on the pages."""

from onemore.rulesets.common.at_work import conditions_of
from onemore.rulesets.common.features.bearing import tags_for
from onemore.rulesets.common.features.commands import GIVEN
from onemore.rulesets.common.features.state import rules_of
from onemore.rulesets.common.pages import Context, Opened, PagesOffer, Panel
from onemore.rulesets.common.tables import trait_tables, vetoed
from onemore.rulesets.common.traits import rows_of, traits_of, wording


def _afflictions(opened: Opened) -> Context:
    """By heading, the names of what can be given to them, by id."""
    world, offered = opened.world, set(GIVEN.offers(opened.world, None) if GIVEN.offers else ())
    groups = {"features": [one for one in traits_of(world).values() if not one.table]}
    for table in () if opened.me.monster else trait_tables():
        groups[table] = [one for one in rows_of(world, table) if one.id not in vetoed(world, table)]
    rows = {
        heading: {one.id: wording(world, one)[0] for one in group if one.id in offered}
        for heading, group in groups.items()
    }
    return {"rows": {heading: names for heading, names in rows.items() if names}}


def _tools(opened: Opened) -> Context:
    """Whether the GM has anything to give them, and the names of the features to trigger, by id."""
    world = opened.world
    theirs = (one for one, _ in conditions_of(world, opened.me) if one.feature and one.has_trigger)
    return {
        "afflictable": bool(_afflictions(opened)["rows"]),
        "triggers": {one.id: wording(world, one)[0] for one in theirs},
    }


def _origins(opened: Opened) -> Context:
    book = rules_of(opened.world)
    return {"classes": [*book.classes.values()], "ancestries": [*book.ancestries.values()]}


OFFER = PagesOffer(
    panels={"afflict": Panel("gm", "creature", _afflictions)},
    adds={"newcomer": _origins, "sheet": _tools},
    beats={"afflict": ("{id:name} on {name}",)},
    sheet=lambda world, me: {"tags": tags_for(world, me)},
)
