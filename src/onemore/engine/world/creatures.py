"""Characters and monsters, and what they bear and hold."""

from typing import Annotated, Final, Literal, NamedTuple, get_args

from onemore.engine.world.bounds import (
    Among,
    Between,
    Count,
    FeatureId,
    Natural,
    Notation,
    OnExport,
    Serial,
    SlotKey,
)
from onemore.engine.world.codec import stored
from onemore.engine.world.homebrew import NO_BREED, NO_ROOM, BreedId, RoomId
from onemore.engine.world.records import Record

GM = 0
"""Stands for a creature's id when a die or a question is about nobody."""

STATS = {
    "cha": "Charisma",
    "con": "Constitution",
    "dex": "Dexterity",
    "int": "Intelligence",
    "str": "Strength",
    "wis": "Wisdom",
    "will": "Will",
}
_PLACE = {stat: place for place, stat in enumerate(STATS)}
Stats = tuple[int, ...]
NO_STATS: Stats = (0,) * len(STATS)
StatId = Annotated[str, Among(lambda _: (*STATS, ""))]

InPlay = Literal["active", "injured"]
Status = Literal[InPlay, "dead", "homicidal", "consumed", "away", "fled", "stash", "making"]
LOST: tuple[Status, ...] = ("dead", "homicidal", "consumed")
STATUSES: tuple[Status, ...] = ("active", "injured", *LOST, "away")
"""Those that a character may be given."""
FLED: Final = "fled"
STASH: Final = "stash"
"""The status of a mule, a chest or the floor, which has a name, a pack and nothing else."""
IN_PLAY: frozenset[Status] = frozenset(get_args(InPlay))
MAKING: Final = "making"
"""The status of a newcomer whose dice or choices are still awaited."""


def add_stat(stat: str, name: str) -> None:
    """Makes a base's stat known. Places are stored in campaigns, so a new one goes last."""
    STATS.setdefault(stat, name)
    _PLACE.setdefault(stat, len(_PLACE))


def short_stat(word: str) -> str:
    """The id of a stat that is written in full, in lower case; any other word as it is."""
    return next((stat for stat, name in STATS.items() if name.lower() == word), word)


def stat_in(stats: Stats, stat: str) -> int:
    return stats[_PLACE[stat]]


def with_stat(stats: Stats, stat: str, value: int) -> Stats:
    place = _PLACE[stat]
    return (*stats[:place], *(0,) * (place - len(stats)), value, *stats[place + 1 :])


@stored("condition")
class Condition(NamedTuple):
    """A Crack, Virtue, Insanity or effect as someone has it. Times are by their own clock."""

    id: FeatureId
    key: Serial
    ends: Annotated[int | None, OnExport.RETIMED] = None
    text: str = ""
    """What is particular to this one: a blessing's row, a phobia's object, an effect's label."""
    due: Annotated[int, OnExport.RETIMED] = 0
    """When an Insanity next bites, or may next be triggered."""
    edge: Annotated[int, Between(-1, 1)] = 0
    fear: bool = False
    save: StatId = ""
    secret: bool = False
    """G13: a secret command made it, and that hasn't been revealed."""
    origin: str = ""
    """The row that `text` is from."""
    stops: bool = False
    """G11: whether it is an effect that stops actions."""


HeldKind = Literal["thing", "insanity", "mutation", "brain-damage"]
StoreName = Literal["mind", "pack"]


@stored("held")
class Held(NamedTuple):
    """What fills a slot."""

    text: str
    kind: HeldKind = "thing"
    key: SlotKey = 0
    skill: bool = False
    """Whether a thing in the mind is known to be no spell."""


@stored("note")
class Note(NamedTuple):
    text: str
    secret: bool = False


Slots = tuple[Held | None, ...]


class Creature(Record):
    """What every character and monster has. Each ruleset declares its own part; see `Record`."""

    id: Annotated[Serial, OnExport.LEFT_BEHIND] = GM
    name: str = ""
    status: Status = "active"
    monster: Annotated[bool, OnExport.LEFT_BEHIND] = False
    hidden: Annotated[bool, OnExport.LEFT_BEHIND] = False
    """D4: the players see no trace of them. For a stash, `with_stashes_placed` decides."""
    secret: Annotated[bool, OnExport.LEFT_BEHIND] = False
    """G13: they are hidden because a secret command made them, so revealing it shows them."""
    level: Count = 1
    """A monster's Hit Dice."""
    stats: Stats = NO_STATS
    base_stats: Stats = NO_STATS
    hp: Natural = 0
    max_hp: Natural = 0
    conditions: tuple[Condition, ...] = ()
    character_class: str = ""
    ancestry: str = ""
    weapon: Notation = "1d6"
    ac: int = 0
    """A monster's AC, or that of a character's armour."""
    bonus: int = 0
    save: Annotated[int, OnExport.LEFT_BEHIND] = 10
    humanoid: Annotated[bool, OnExport.LEFT_BEHIND] = False
    pool: Annotated[Natural, OnExport.LEFT_BEHIND] = 0
    missed: Annotated[int, OnExport.LEFT_BEHIND] = 0
    """Rounds spent away, by which their own clock is behind the campaign's."""
    returns_as: InPlay = "active"
    death_put_off: bool = False
    notes: tuple[Note, ...] = ()
    mind: Slots = ()
    pack: Slots = ()
    unslotted: tuple[tuple[StoreName, Held], ...] = ()
    """F1: what waits for a free slot of the mind or the pack, once for each slot that it needs."""
    employer: Annotated[Natural, OnExport.LEFT_BEHIND] = 0
    """T1: whose hireling they are, and so from whose seat they are played."""
    breed: Annotated[BreedId, OnExport.LEFT_BEHIND] = NO_BREED
    """A monster's kind, unless it was made up on the spot. The kind may since have been removed."""
    kind: Annotated[str, OnExport.LEFT_BEHIND] = ""
    """What its kind was called when it came."""
    room: Annotated[RoomId, OnExport.LEFT_BEHIND] = NO_ROOM
    """D9 and D12: the room that a monster or a stash belongs to. A monster's may have gone."""

    def __str__(self) -> str:
        return self.name

    @property
    def in_play(self) -> bool:
        return self.status in IN_PLAY

    @property
    def can_fight(self) -> bool:
        """G2: the GM may run a homicidal character as a foe."""
        return self.status in IN_PLAY or self.status == "homicidal"

    def stat(self, stat: str) -> int:
        """Its current value; a monster's Save number stands for any."""
        return self.save if self.monster else self.stats[_PLACE[stat]]

    def base_stat(self, stat: str) -> int:
        return self.base_stats[_PLACE[stat]]
