"""What a recap says. A ruleset's module `recap` has an `OFFER`, which picks from a game session."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from onemore.engine.events import Event
from onemore.engine.world.creatures import FLED, LOST, Condition
from onemore.engine.world.state import SeenWorld
from onemore.rulesets.common import events
from onemore.rulesets.common.ruleset import offers
from onemore.rulesets.common.sheet import Sheet
from onemore.rulesets.common.traits import name_of
from onemore.text import listed


class Heading(NamedTuple):
    place: int
    title: str


WENT = Heading(10, "Went")
FOUGHT = Heading(20, "Fought")
MET = Heading(21, "Met")
FOUND = Heading(30, "Found")
GAINED = Heading(35, "Gained")
LOSSES = Heading(40, "Lost")
OWED = Heading(70, "Owed")
RUNNING = Heading(80, "Still running")
NOTES = Heading(90, "Notes")

Item = tuple[Heading, str]


class Happened(NamedTuple):
    """An event, as the reader may see it."""

    kind: type[Event]
    fields: Mapping[str, Any]
    """As JSON, without those that are empty or secret."""
    who: str
    """The name that they ended the session with; empty if it is about nobody."""
    foes: tuple[str, ...]
    """The monsters that it names."""
    secret: bool
    """Whether the players can't read it."""
    entry: int

    def marked(self, text: str) -> str:
        return f"{text} (secret)" if self.secret else text


class Session(NamedTuple):
    happened: Sequence[Happened]
    world: SeenWorld
    """The reader's own, as the session left it."""
    party: Sequence[Any]
    """The sheets that the reader may see of the characters who aren't lost, as it left them."""

    def all(self, *kinds: type[Event]) -> list[Happened]:
        return [one for one in self.happened if issubclass(one.kind, kinds)]

    def condition(self, it: Happened) -> str:
        """The name of the Crack, Insanity or the like that an event is about."""
        return name_of(self.world, Condition(it.fields["it"], 0))


@dataclass(frozen=True)
class RecapOffer:
    items: Callable[[Session], Iterable[Item]]
    """Short phrases. One that comes twice is told once, with how often."""
    spoken: Mapping[type[Event], tuple[str, ...]] = field(default_factory=dict)
    """The fields that an event's words tell the players even when it is about a monster."""
    obvious: Mapping[type[Event], tuple[str, ...]] = field(default_factory=dict)
    """The events that players know of though their words are secret, with what they know."""
    own_conditions: tuple[str, ...] = ()
    """The ids of the conditions that it tells of itself, and that aren't 'still running'."""


_BLOWS = (events.Attacked, events.Judged, events.DamageRolled, events.DamageTaken)


def _kind(monster: str) -> str:
    name, _, number = monster.rpartition(" ")
    return name if name and number.isdecimal() else monster


def _foes(session: Session) -> Iterator[Item]:
    """By kind, as in `Orc ×3 (2 slain, 1 fled)`."""
    fates = {one.who: one.fields.get("status") for one in session.all(events.StatusChanged)}
    fighting = session.all(*_BLOWS, events.StatusChanged)
    fought = {_kind(foe) for one in fighting for foe in one.foes}
    coming = session.all(events.MonsterAppeared, events.Revealed)
    seen = {foe for one in session.happened if not one.secret for foe in one.foes}
    kinds: dict[str, list[str]] = {}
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
    fates = {one.who: one for one in session.all(events.StatusChanged) if not one.foes}
    for one in fates.values():
        if one.fields.get("status") in LOST:
            yield LOSSES, one.marked(f"{one.who}, who is {one.fields['status']}")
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
    told = {id for one in offers("recap", RecapOffer, session.world) for id in one.own_conditions}
    for me in session.party:
        yield from _running(me, but=told)
    for one in session.all(events.Noted):
        about = f"on {one.who}: " * bool(one.who)
        yield NOTES, one.marked(about + one.fields.get("text", "").removesuffix("."))


OFFER = RecapOffer(_items, spoken={events.StatusChanged: ("status",), events.Noted: ("text",)})
