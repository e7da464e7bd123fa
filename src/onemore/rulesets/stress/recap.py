"""What a recap says of breaking points, Insanities and mutations."""

from collections.abc import Iterator

from onemore.contracts.recap import GAINED, LOSSES, ForRecap, Heading, Item, Session, Someone
from onemore.rulesets.core.recap import condition_in
from onemore.rulesets.core.tables import short_name
from onemore.rulesets.stress import events
from onemore.text import listed

CRACKED = Heading(50, "Cracked")
SCARRED = Heading(55, "Scarred")
CURED = Heading(60, "Cured")


def _cracks(session: Session) -> Iterator[Item]:
    cracks: dict[Someone, list[str]] = {}
    for one in session.all(events.Cracked, events.CrackBegan):
        theirs = cracks.setdefault(one.who, [])
        if one.kind is events.CrackBegan:
            theirs.append(one.marked(condition_in(session, one)))
    for who, names in cracks.items():
        yield CRACKED, who.name + f" ({listed(dict.fromkeys(names))})" * bool(names)


def _items(session: Session) -> Iterator[Item]:
    yield from _cracks(session)
    for one in session.all(events.VirtueFound):
        yield GAINED, one.marked(f"{one.who} found a Virtue, {condition_in(session, one)}")
    for heading, insanity, mutation in (
        (SCARRED, events.InsanityGained, events.Mutated),
        (CURED, events.InsanityCured, events.MutationCured),
    ):
        for one in session.all(insanity, mutation):
            name = condition_in(session, one) if one.kind is insanity else one.fields["name"]
            if not one.fields.get("inborn"):
                yield heading, one.marked(f"{one.who} ({short_name(name)})")
    for one in session.all(events.SlotFilled):
        if lost := one.fields.get("lost"):
            yield LOSSES, one.marked(f"{one.who}'s {lost}")


DECLARED = ForRecap(_items)
