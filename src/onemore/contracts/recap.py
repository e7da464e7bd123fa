"""What a ruleset says in a recap. Its module `recap` declares a `ForRecap`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from onemore.engine.events import Event
from onemore.engine.world.state import SeenWorld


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


class Someone(NamedTuple):
    """Two with one name are different. In a phrase it stands for its name."""

    id: int
    name: str
    """The one that they ended the session with."""

    def __str__(self) -> str:
        return self.name


class Happened(NamedTuple):
    """An event, as the reader may see it."""

    kind: type[Event]
    fields: Mapping[str, Any]
    """As JSON, without those that are empty or secret."""
    who: Someone
    """With no name if it is about nobody."""
    named: tuple[Someone, ...]
    foes: tuple[Someone, ...]
    """Everyone whom it names, and the monsters among them."""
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


@dataclass(frozen=True)
class ForRecap:
    items: Callable[[Session], Iterable[Item]]
    """Short phrases. One that comes twice is told once, with how often."""
    spoken: Mapping[type[Event], tuple[str, ...]] = field(default_factory=dict)
    """The fields that an event's words tell the players even when it is about a monster."""
    obvious: Mapping[type[Event], tuple[str, ...]] = field(default_factory=dict)
    """The events that players know of though their words are secret, with what they know."""
    own_conditions: tuple[str, ...] = ()
    """The ids of the conditions that it tells of itself, and that aren't 'still running'."""

    @classmethod
    def module(cls) -> str:
        return "recap"
