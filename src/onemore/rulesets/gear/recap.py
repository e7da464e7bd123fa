"""What a recap says of items, coins and injuries."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from onemore.contracts.recap import FOUND, LOSSES, ForRecap, Heading, Item, Session
from onemore.rulesets.core.events import SlotChanged
from onemore.rulesets.core.tables import short_name
from onemore.rulesets.gear import events
from onemore.rulesets.gear.left_behind import left_behind
from onemore.text import counted

LEFT_BEHIND = Heading(31, "Left behind")
TRADED = Heading(32, "Traded")


def _coins(session: Session) -> Iterator[Item]:
    """Each command's coins are added up, so those that only changed hands come to nothing."""
    moved, trades = Counter[tuple[int, bool]](), list[Item]()
    for one in session.all(events.CoinsChanged):
        reason, coins = one.fields["reason"], one.fields["after"] - one.fields["before"]
        if reason in ("bought", "sold"):
            trades.append((TRADED, one.marked(f"{reason} {one.fields['what']}")))
        if reason == "sold":
            continue
        moved[one.entry, one.secret] += coins
    for secret, mark in ((False, ""), (True, " (secret)")):
        sums = [coins for (_, hush), coins in moved.items() if hush == secret]
        if gained := sum(coins for coins in sums if coins > 0):
            yield FOUND, counted(gained, "coin") + mark
        if spent := -sum(coins for coins in sums if coins < 0):
            yield TRADED, f"spent {counted(spent, 'coin')} in all{mark}"
    yield from trades


def _picked_up(session: Session) -> set[int]:
    """The entries in which something was dropped that has since been taken off that floor."""
    dropped = {one.entry: one.fields["thing"] for one in session.all(SlotChanged)}
    lying, taken = defaultdict[tuple[int, str], list[int]](list), set[int]()
    for one in session.all(events.LeftLying, events.Given):
        if one.kind is events.LeftLying:
            lying[one.who.id, dropped.get(one.entry, "")].append(one.entry)
        elif entries := lying[one.who.id, one.fields.get("item", "")]:
            taken.add(entries.pop())
    return taken


def _items(session: Session) -> Iterator[Item]:
    yield from _coins(session)
    for one in session.all(events.Looted):
        things = [events.found(*item) for item in one.fields.get("items", ())]
        things += one.fields.get("things", ())  # an entry of format 2 has them in words
        yield from ((FOUND, one.marked(thing)) for thing in things)
    yield from ((LEFT_BEHIND, thing) for thing in left_behind(session))
    for one in session.all(events.InjuryKept):
        injury = short_name(one.fields["injury"])
        yield Heading(45, "Injured"), one.marked(f"{one.who} ({injury})")
    picked_up = _picked_up(session)
    for one in session.all(SlotChanged):
        if one.fields["verb"] in ("carries", "holds"):
            yield FOUND, one.marked(one.fields["thing"])
        elif one.fields["verb"] == "drops" and one.entry not in picked_up:
            yield LOSSES, one.marked(f"{one.who}'s {one.fields['thing']}")
    for one in session.all(events.ItemUsed):
        if one.fields.get("left") == 0:
            yield LOSSES, one.marked(f"the last of {one.who}'s {one.fields['item']}")


DECLARED = ForRecap(_items, spoken={events.CoinsChanged: ("before", "after", "reason")})
