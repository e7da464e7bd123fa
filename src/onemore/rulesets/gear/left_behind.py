"""For a recap: what was found during a game session, and lies in a room where the party isn't.

It comes from what the players saw happen, so it tells nothing of a stash since they left it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator

from onemore.contracts.recap import Session
from onemore.rulesets.core.events import Removed, SlotChanged
from onemore.rulesets.gear import events
from onemore.text import counted


def _moves(session: Session) -> Iterator[tuple[int, str, int]]:
    """In order: each holder, a thing's name or '' for coins, and how many they gained."""
    for one in (one for one in session.happened if not one.secret):
        fields, who = one.fields, one.who.id
        if one.kind is events.Looted:
            yield from ((who, name, many) for name, many, _ in fields.get("items", ()))
        elif one.kind is events.CoinsChanged:
            yield who, "", fields["after"] - fields["before"]
            if fields["reason"] == "sold":
                yield who, fields["what"], -1
        elif one.kind is events.Given:
            yield who, fields["item"], 0 if "uses" in fields else -1
            yield from ((to.id, fields["item"], 1) for to in one.named[1:])
        elif one.kind is events.GivenInSecret and not fields.get("gained"):
            yield who, fields["item"], -1
        elif one.kind is SlotChanged and fields["verb"] in ("carries", "drops"):
            yield who, fields["thing"], 1 if fields["verb"] == "carries" else -1


def left_behind(session: Session) -> Iterator[str]:
    """Each kind of thing with how many, and then the coins."""
    world, held = session.world, defaultdict[int, Counter[str]](Counter)
    for who, name, many in _moves(session):
        held[who][name] = max(0, held[who][name] + many)
    removed = {it.id for one in session.all(Removed) if not one.secret for it in one.named}
    near = {id for id, one in world.creatures.items() if world.is_near(one)}
    left = sum((held[id] for id in held if id not in near | removed), Counter[str]())
    yield from (events.found(name, many) for name, many in left.items() if name)
    if left[""]:
        yield counted(left[""], "coin")
