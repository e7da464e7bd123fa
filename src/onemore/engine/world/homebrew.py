"""What a group makes its own: tables, kinds of monster, vetoes, reworded rows and the like."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, NamedTuple, NewType

from onemore.engine.dice import parse
from onemore.engine.world.bounds import MAX_COUNT, Among, Between, Natural, Notation, ReadBy
from onemore.engine.world.codec import stored
from onemore.engine.world.records import Record
from onemore.engine.world.tables import RandomTable

Morale = Annotated[int, Between(2, 12)]
Attacks = tuple[tuple[str, Annotated[int, Between(1, 100)], Notation], ...]
"""D6: each attack's name, how many times it is made, and its damage."""

BreedId = NewType("BreedId", str)
RoomId = NewType("RoomId", str)
NO_BREED, NO_ROOM = BreedId(""), RoomId("")

OURS = ""
"""In place of an adventure's id, for what is the campaign's own."""
AdventureId = Annotated[str, Among(lambda world: (OURS, *world.homebrew.adventures))]
_A_BREED = Among(lambda world: world.homebrew.breeds)


@stored("adventure")
class Adventure(NamedTuple):
    title: str
    place: Natural = 0
    """In the order added."""
    lines: tuple[str, ...] = ()
    """Its text that is in no room, in Markdown."""


@stored("room-hazard")
class RoomHazard(NamedTuple):
    """R5: a Save against damage that a room calls for."""

    damage: Notation
    stat: str = ""
    """The id of one, which the campaign's base may lack; '' if the GM is to choose."""
    half: bool = False
    everyone: bool = False
    words: str = ""
    """Its sentence in the room's text, without marks; '' if it has none."""


@stored("doubt")
class Doubt(NamedTuple):
    """Whether a monster that a room's text names is in that room."""

    kind: Literal["guessed", "unplaced", "unknown"]
    """It was put there on a guess; it wasn't put there; or no kind had its name."""
    count: Notation  # type: ignore[assignment]
    words: str
    """Those that it came from, without marks."""
    breed: Annotated[BreedId, Among(lambda world: (NO_BREED, *world.homebrew.breeds))] = NO_BREED
    name: str = ""
    """An unknown one's, as it was read. It has a `breed` only once it is settled."""


@stored("room")
class Room(NamedTuple):
    key: str
    name: str
    place: Natural
    """In the order written."""
    lines: tuple[str, ...] = ()
    """Its text, in Markdown."""
    monsters: tuple[tuple[Annotated[BreedId, _A_BREED], Notation], ...] = ()
    """Each kind, and how many."""
    beats: tuple[str, ...] = ()
    adventure: AdventureId = OURS
    hazards: tuple[RoomHazard, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    settled: tuple[tuple[Doubt, bool], ...] = ()
    """Each doubt that has been answered, and whether its monster is there."""


DeedKind = Literal["slain", "fled", "alive", "taken", "left"]


@stored("room-deed")
class Deed(NamedTuple):
    """What became of a monster or a thing while the party was in a room."""

    kind: DeedKind
    name: str
    """A monster's kind or an item's name, as it then was; '' for coins."""
    many: Natural = 1
    who: Natural = 0
    """The monster, which may since have been removed."""


@stored("room-visit")
class Visit(NamedTuple):
    """One stay of the party's in a room, with the game session and the time of its end."""

    session: Annotated[int, Between(1)]
    clock: Natural
    deeds: tuple[Deed, ...] = ()


@stored("room-memory")
class RoomMemory(NamedTuple):
    """What play has added to a room, and no file gives. It is the GM's alone."""

    notes: tuple[str, ...] = ()
    used: tuple[str, ...] = ()
    """The marks of the buttons that have been used; see `core/room_buttons.py`."""
    visits: tuple[Visit, ...] = ()
    """The latest first."""


@stored("breed")
class Breed(NamedTuple):
    """G10: a monster's numbers, before any is on the table."""

    name: str
    hd: Annotated[int, Between(1, MAX_COUNT)]
    hp: Natural | None = None
    ac: int = 10
    bonus: int = 0
    weapon: Notation = "1d6"
    save: int = 10
    humanoid: bool = False
    hp_dice: Annotated[str, ReadBy(lambda text: text and parse(text))] = ""
    """D5: if they aren't a d8 for each Hit Die."""
    morale: Morale | None = None
    attacks: Attacks = ()
    text: str = ""
    appearing: str = ""
    """How many the book says are met, as a hint for the GM."""
    features: tuple[str, ...] = ()
    adventure: str = OURS
    """In the copy that a waiting step holds, it may be one that has since been removed."""


Marks = tuple[tuple[str, int], ...]


@stored("source")
class Source(NamedTuple):
    """What an import made of one thing, so that the next can tell what the GM has changed."""

    file: str
    """What `file_at` gave for it, an adventure's id, or `PACK`."""
    marks: Marks
    name: str = ""
    """What the file calls it."""
    warnings: tuple[str, ...] = ()
    """From reading a monster, until the GM edits or accepts it."""
    room: Room | None = None
    """A room's key, name and text as the file has them, once the GM has changed or removed it."""
    moved: bool = False
    """Whether the GM has put the room elsewhere in the order."""


EMPTY: Mapping[Any, Any] = {}
OF_ROWS = ("vetoes", "rewordings", "row_features")
"""The shelves that hold, by a table's id, something for each of its rows."""


class Homebrew(Record):
    """Each field, a ruleset's too, maps ids to things. None is ever changed in place."""

    adventures: Mapping[str, Adventure] = EMPTY
    tables: Mapping[str, RandomTable] = EMPTY
    rooms: Mapping[RoomId, Room] = EMPTY
    memories: Mapping[RoomId, RoomMemory] = EMPTY
    breeds: Mapping[BreedId, Breed] = EMPTY
    vetoes: Mapping[str, tuple[str, ...]] = EMPTY
    """Table to the ids of its rows."""
    rewordings: Mapping[str, tuple[tuple[str, str], ...]] = EMPTY
    row_features: Mapping[str, tuple[tuple[str, str], ...]] = EMPTY
    """Table to rows, each with the feature that a mutation or an injury from it has."""
    sources: Mapping[str, Source] = EMPTY
    """By `SHELF/ID`. One outlives its thing, so that an update knows what the GM removed."""
