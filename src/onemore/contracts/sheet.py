"""The shape of a creature's sheet as JSON, to which each ruleset adds keys of its own."""

from typing import Literal, NotRequired, TypedDict

from onemore.engine.world.creatures import HeldKind, Status


class Described(TypedDict):
    """A condition, in the campaign's words."""

    id: str
    name: str
    text: str
    detail: str
    rule: str
    secret: bool


class ConditionView(Described):
    key: int
    rounds_left: int | None
    time_left: str | None


class NoteView(TypedDict):
    text: str
    secret: bool


class SlotView(TypedDict):
    holds: str | None
    kind: NotRequired[HeldKind]
    """Only for what can't simply be forgotten or dropped."""


class Common(TypedDict):
    """What every kind of sheet has."""

    name: str
    status: Status
    conditions: list[ConditionView]
    notes: list[NoteView]


CharacterView = TypedDict(
    "CharacterView",
    {
        "level": int,
        "weapon": str,
        "class": str,
        "ancestry": str,
        "stats": dict[str, int],
        "base_stats": dict[str, int],
        "unable": str | None,
        "unslotted": list[str],
    },
)


class CharacterSheet(Common, CharacterView):
    kind: Literal["character"]


class MonsterSheet(Common):
    """As the GM sees it."""

    kind: Literal["monster"]
    level: int
    hd: int
    weapon: str
    hp: int
    max_hp: int
    pool: int
    ac: int
    bonus: int
    save: int
    humanoid: bool
    hidden: bool


class Outline(Common):
    """All that players see of a monster."""

    kind: Literal["outline"]


class StashSheet(Common):
    kind: Literal["stash"]
    pack: list[SlotView]
    hidden: bool
    secret: bool
    room: str | None
    """The key of the room that it belongs to. Players get none."""


Sheet = CharacterSheet | MonsterSheet | Outline | StashSheet


class FightView(TypedDict):
    """R2: the round, and five lists of names, each in the order added."""

    round: int
    before: list[str]
    monsters: list[str]
    after: list[str]
    up: list[str]
    acted: list[str]
