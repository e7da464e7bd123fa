"""What every recap says: who joined, what was fought, what is still running, and the notes."""

from collections import Counter
from collections.abc import Iterator

from onemore.contracts.recap import (
    FOUGHT,
    GAINED,
    LOSSES,
    MET,
    NOTES,
    RUNNING,
    ForRecap,
    Happened,
    Heading,
    Item,
    Session,
    Someone,
)
from onemore.contracts.registry import declarations
from onemore.contracts.sheet import Sheet
from onemore.engine.world.creatures import FLED, LOST, Condition
from onemore.rulesets.core import events
from onemore.rulesets.core.hiding import unnumbered
from onemore.rulesets.core.links import unlinked
from onemore.rulesets.core.traits import name_of
from onemore.text import listed

_BLOWS = (
    events.Attacked,
    events.BlowStruck,
    events.Judged,
    events.DamageRolled,
    events.DamageTaken,
)


def condition_in(session: Session, it: Happened) -> str:
    """The name of the Crack, Insanity or the like that an event is about."""
    return name_of(session.world, Condition(it.fields["it"], 0))


def _kind(monster: Someone) -> str:
    return unnumbered(monster.name)


def _fates(session: Session) -> dict[Someone, tuple[Happened, str]]:
    """Each one's last change of status, whether the rules made it or the GM, and what it was to."""
    fates = {}
    for one in session.all(events.StatusChanged, events.Overridden):
        overridden = {key: now for key, _, now in one.fields.get("changes", ())}
        if status := one.fields.get("status") or overridden.get("status"):
            fates[one.who] = one, status
    return fates


def _foes(session: Session) -> Iterator[Item]:
    """By kind, as in `Orc ×3 (2 slain, 1 fled)`."""
    fates = {who: status for who, (_, status) in _fates(session).items()}
    fighting = session.all(*_BLOWS, events.StatusChanged)
    fought = {_kind(foe) for one in fighting for foe in one.foes}
    coming = session.all(events.MonsterAppeared, events.Revealed)
    seen = {foe for one in session.happened if not one.secret for foe in one.foes}
    kinds: dict[str, list[Someone]] = {}
    for foe in dict.fromkeys(foe for one in (*coming, *fighting) for foe in one.foes):
        kinds.setdefault(_kind(foe), []).append(foe)
    for kind, foes in kinds.items():
        ends = Counter(fates.get(foe) for foe in foes)
        how = [
            f"{f'{ends[status]} ' * bool(foes[1:])}{word}"
            for status, word in (("dead", "slain"), (FLED, "fled"))
            if ends[status]
        ] + ["unseen"] * seen.isdisjoint(foes)
        many, how_it_went = f" ×{len(foes)}" * bool(foes[1:]), f" ({', '.join(how)})" * bool(how)
        yield FOUGHT if kind in fought else MET, f"{kind}{many}{how_it_went}"


def _party(session: Session) -> Iterator[Item]:
    if joined := [one.who for one in session.all(events.Joined)]:
        yield Heading(0, "Joined"), listed(joined)
    for one, status in _fates(session).values():
        if status in LOST and not one.foes:
            yield LOSSES, one.marked(f"{one.who}, who is {status}")
    for one in session.all(events.SlotChanged):
        if one.fields["verb"] == "learns":
            yield GAINED, one.marked(f"{one.who} learned {one.fields['thing']}")


def _running(me: Sheet, but: set[str]) -> Iterator[Item]:
    borne = [me["status"]] * (me["status"] != "active") + [
        it["name"]
        + " (secret)" * it["secret"]
        + f" ({it['time_left']} left)" * bool(it["time_left"])
        for it in me["conditions"]
        if it["id"] not in but
    ]
    if borne:
        yield RUNNING, f"{me['name']}: {listed(borne)}"


def _items(session: Session) -> Iterator[Item]:
    yield from _party(session)
    yield from _foes(session)
    told = {id for one in declarations(ForRecap, session.world) for id in one.own_conditions}
    for me in session.party:
        yield from _running(me, but=told)
    for one in session.all(events.Noted):
        about = f"on {one.who}: " * bool(one.who.name)
        yield NOTES, one.marked(about + unlinked(one.fields.get("text", "")).removesuffix("."))


DECLARED = ForRecap(_items, spoken={events.StatusChanged: ("status",), events.Noted: ("text",)})
