"""What a ruleset gives the pages.

Its module `pages` declares a `ForPages`. Its folder `templates` has a template for each panel,
the macros of its live parts, and `additions.html`, whose macros fill the places that other
templates leave: `added("PLACE", ...)` draws every ruleset's macro of that name, and
`instead("PLACE", ...)` the last one's. The macro `ask_ID` stands in for the buttons of a question.
Other templates know these as `RULESET/FILE`. Each page links the style sheets in its `static`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeVar

from onemore.engine.world.creatures import Creature
from onemore.engine.world.homebrew import RoomId
from onemore.engine.world.state import SeenWorld

T = TypeVar("T")

Context = Mapping[str, Any]
"""Names for a template."""


class Scene(NamedTuple):
    """The table as one seat sees it."""

    world: SeenWorld
    gm: bool
    table: Context
    """What `show` gives. Each sheet also has its `id`, its `Display` as `shown`, its
    conditions' `timers`, and whatever `ForPages.sheet` adds."""
    seated: Sequence[str] = ()
    """The characters that players hold."""
    mine: Sequence[str] = ()
    """Those that this seat plays; none for the GM."""
    made: dict[object, Any] | None = None
    """For `once`."""
    danger: Context | None = None
    """For the GM's live parts: what the Forecast makes of the party's room, in `words`, and
    whether it is `stale`. None where it has nothing to say."""

    def once(self, make: Callable[["Scene"], T]) -> T:
        """`make(self)`, made once at this moment for the GM, and once for all players. So it
        mustn't read `mine`."""
        if self.made is None:
            return make(self)
        if make not in self.made:
            self.made[make] = make(self)
        found: T = self.made[make]
        return found

    @property
    def when(self) -> Context:
        """What heads the GM's screen."""
        return {key: self.table[key] for key in ("rules", "session", "time")}


class Part(NamedTuple):
    """A macro and its arguments. It is drawn and sent again only when they change."""

    template: str
    macro: str
    given: tuple[Any, ...] = ()


class LivePart(NamedTuple):
    """An element of a page that follows the game. With the id of another, it takes that one's
    place whenever it gives a part."""

    id: str
    part: Callable[[Scene], Part | None]
    before: str = ""
    """The id of the part that it stands above; with none, it comes last."""


class Opened(NamedTuple):
    """A panel that a seat has opened."""

    scene: Scene
    who: str
    what: str
    how: str = ""
    """These three are its address. A field with `data-asks` sets one, and it is drawn again."""
    subject: Creature | None = None

    @property
    def world(self) -> SeenWorld:
        return self.scene.world

    @property
    def me(self) -> Creature:
        """The creature that `who` names, for a panel that is about one."""
        assert self.subject
        return self.subject


class Slow(NamedTuple):
    """In a panel's context: the result of a call that is made in another process, or None if
    that takes too long. The function and its arguments must pickle."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...]


def _nothing(*_: object) -> Context:
    return {}


class Panel(NamedTuple):
    """Its template is `NAME.html`, and has `gm`, `who`, `what`, `table`, `base`, `party`, `seated`,
    `mine`, and for a creature its sheet as `me` and whether it is `yours`. `panel` holds them all.
    """

    opener: Literal["anyone", "owner", "gm"]
    about: Literal["", "creature", "character"] = ""
    context: Callable[[Opened], Context] = _nothing
    """More for the template. It may refuse."""
    leads: Callable[[Opened], tuple[str, str, str] | None] = lambda opened: None
    """The name, `who` and `what` of another panel to draw in its place, if there is one."""
    searches: bool = False
    """Whether those two may read whole shelves, so that they are kept off the event loop."""


@dataclass(frozen=True)
class ForPages:
    panels: Mapping[str, Panel] = field(default_factory=dict)
    """By name. One with the name of another's panel takes its place."""
    adds: Mapping[str, Callable[[Opened], Context]] = field(default_factory=dict)
    """By the name of another's panel: more for its context."""
    screen: Sequence[LivePart] = ()
    """On the GM's screen, which has `scene`, `monsters` and `party`."""
    phone: Sequence[LivePart] = ()
    """On a player's page, which has `sheets` and `others`, and `turn` under the thumb."""
    room: Callable[[Scene], Part | None] = lambda scene: None
    """On the room's screen, above the party."""
    marked_map: Callable[[SeenWorld, Mapping[RoomId, str], RoomId], Part | None] = (
        lambda world, classes, picked: None
    )
    """For the GM: the map that shows the picked room, with those rooms' areas in those classes. A
    tap on one is told with the room's key as its `data-turns`."""
    sheet: Callable[[SeenWorld, Creature], Context] = _nothing
    """More keys for a character's sheet."""
    questions: Mapping[str, Callable[[Context], Context]] = field(default_factory=dict)
    """By a question's id: more keys for it, from its details."""
    beats: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By command: what its button in a room says, with its parameters as fields, fullest first."""
    tips: bool = False
    """Whether its odds have advice for a sheet, which is then asked for after every change."""
    credit: str = ""
    """Where the rules come from, for the welcome page."""

    @classmethod
    def module(cls) -> str:
        return "pages"
