"""What happened, as typed records. The story, the pages and a playtest's tally all read these."""

import re
from collections.abc import Mapping
from typing import Any, ClassVar, Literal, dataclass_transform

from onemore.engine.causes import Cause
from onemore.engine.secrets import Secret
from onemore.engine.world.creatures import Condition, Creature
from onemore.engine.world.state import World

EVENTS: dict[str, type["Event"]] = {}
Revealing = Literal["never", "in time", "always"]
"""Whether `reveal` shows an event's line. `in time` is once its entry names no hidden monster."""
InRound = Literal["", "begins", "ends", "initiative", "awaited", "edge"]
"""An event's part in the story of a round, which the pages tell under its number."""


@dataclass_transform(frozen_default=True)
class Event:
    """Subclass it with annotated fields, and a `kind` that names it in logs and JSON.

    A field holds a number, a text, a `Creature`, a `Condition`, a `Cause` or a tuple of those. A
    text is a name, an id, the dice's working or a person's own words, never a rule's phrase. The
    creature in `who`, if there is one, is whom it is about.
    """

    kind: ClassVar[str]
    told: ClassVar[str]
    """Its words, as a format string over its fields and properties, unless it has `words`."""
    joins: ClassVar[bool] = False
    """Whether it goes on from the line before, when that is about the same creature."""
    leads_on: ClassVar[bool] = False
    """Whether whatever comes next goes on from its line."""
    routine: ClassVar[bool] = False
    """Whether a command that sums up a stretch of time leaves it out."""
    is_play: ClassVar[bool] = False
    """Whether it shows that a game session is under way, though players aren't told of it."""
    revealed: ClassVar[Revealing] = "in time"
    _fields: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls, kind: str = "") -> None:
        own = (name for name in cls.__annotations__ if name.islower())
        cls._fields = tuple(dict.fromkeys((*cls._fields, *own)))
        if kind in EVENTS:
            raise ValueError(f"{cls.__name__} and {EVENTS[kind].__name__} are both {kind}")
        if kind:
            cls.kind, EVENTS[kind] = kind, cls

    def __init__(self, *values: Any, **named: Any) -> None:
        """One for every kind, as making each a dataclass would slow the start of every command."""
        named.update(zip(self._fields, values))  # noqa: B905  # the rest have defaults
        self.__dict__ = named

    def fields(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._fields}

    def filled(self, **more: str) -> str:
        """`told`, with its fields and properties, and any more names that it may use."""
        own = {name: getattr(self, name) for name in names_in(self.told) if name not in more}
        return self.told.format(**own, **more)

    def creatures(self) -> list[Creature]:
        """Everyone whom it names, as they were when it happened."""
        values = (one for value in vars(self).values() for one in _items(value))
        return [one for one in values if isinstance(one, Creature)]

    def secret_reasons(self, world: World) -> list[Secret]:
        values = (one for value in vars(self).values() for one in _items(value))
        reasons = (one.words(world) if isinstance(one, Cause) else one for one in values)
        return [one for one in reasons if isinstance(one, Secret)]

    def secret_condition(self, world: World) -> Condition | None:
        """The condition that it tells of, if that is a secret. Then all its words are the GM's."""
        return None

    @classmethod
    def revealing(cls, fields: Mapping[str, Any]) -> Revealing:
        """`revealed`, for such an event as it is stored."""
        return cls.revealed

    @classmethod
    def withholds(cls, fields: Mapping[str, Any], world: World) -> bool:
        """For such an event as it is stored: whether its ruleset's `on_revealed` has something to
        show for it, though its line may stay secret."""
        return False

    @classmethod
    def in_round(cls, fields: Mapping[str, Any]) -> InRound:
        """For such an event as it is stored."""
        return ""

    def words(self, world: World) -> str:
        """One or more sentences, in which `story.hidden` marks what is the GM's alone."""
        return self.filled()

    def alone(self, world: World) -> str | None:
        """Its words when it `joins` but has to start a line; None puts a name before `words`."""
        return None

    def heading(self, world: World) -> str:
        """The start of a line that it and the events after it are told on, in `short`."""
        return ""

    def short(self, world: World) -> str | None:
        """Its words under a heading; None if it needs a line of its own."""
        return None

    def follows(self, before: "Event") -> bool:
        """Whether it shares the line of the event before, as those of a crowd do."""
        return False


def names_in(told: str) -> list[str]:
    """Those that a format string uses, without any index or attribute after them."""
    return re.findall(r"\{(\w+)", told)


def _items(value: Any) -> tuple[Any, ...]:
    return value if type(value) is tuple else (value,)
