"""Features, spells, classes and ancestries as data, from a ruleset, a pack or the editor."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple, get_args

from onemore.contracts.numbers import (
    STAND_INS,
    check_sum,
    filled,
    no_such_number,
    numbers_in,
    read_condition,
    strays_in,
)
from onemore.contracts.rolls import D20Kind
from onemore.engine.amounts import read_length
from onemore.engine.orders import Order, options_of, parse
from onemore.engine.world.bounds import Among, Between, Count, Natural, ReadBy
from onemore.engine.world.codec import stored
from onemore.engine.world.creatures import StatId
from onemore.engine.world.homebrew import EMPTY, Homebrew
from onemore.engine.world.ids import ShelfName
from onemore.engine.world.state import World
from onemore.errors import Malformed
from onemore.text import quoted

RollMoment = Literal["success", "failure", "critical-success", "critical-failure"]
MomentName = Literal[
    "gain",
    "end",
    "trigger",
    RollMoment,
    "hit",
    "hurt",
    "kill",
    "crack",
    "ally-lost",
    "rest",
    "dawn",
    "use",
    "harm",
    "round",
    "level",
]
ROLL_MOMENTS: tuple[RollMoment, ...] = get_args(RollMoment)
MOMENTS: tuple[MomentName, ...] = get_args(MomentName)
Saver = Literal["me", "target"]
SAVERS: tuple[Saver, ...] = get_args(Saver)
Pick = Literal["foe", "ally"]
PICKS: tuple[Pick, ...] = get_args(Pick)
Period = Literal["rest", "dawn", "encounter", "round"]
PERIODS: tuple[Period, ...] = get_args(Period)
NUMBERS_AT: Mapping[MomentName, tuple[str, ...]] = {
    **dict.fromkeys(ROLL_MOMENTS, ("face",)),
    "hit": ("damage",),
    "hurt": ("damage",),
    "harm": ("damage",),
}
"""F9: the numbers that only some moments have."""
STOPS = ("actions", "stress", "lunch")
SIZES = ("max_hp", "mind_slots", "pack_slots")
CHANGES = ("damage_dealt", "damage_taken", "armour", *SIZES)
ROW_TABLES = ("cracks", "virtues", "insanities")
ENCOUNTER = "encounter"
MAX_CHANGE = 100
MAX_SIDES = 10_000
MAX_LEVEL = 100
MAX_PROSE = 5_000
MAX_POWER = 4
USUAL_DIFFICULTY = 10
SPELL = "#spell "
"""Before a spell's id, where a feature's would stand, while its commands are given."""
PEOPLE = "people"
"""In place of a shelf, for the characters and the stashes."""

Change = Annotated[int, Between(-MAX_CHANGE, MAX_CHANGE)]
Sum = Annotated[str, ReadBy(check_sum)]
Clause = Annotated[str, ReadBy(read_condition)]
"""F9's condition; with none, whatever has it always counts."""
Power = Annotated[int, Between(1, MAX_POWER)]
"""The dice of a cast."""


def _check_lasts(text: str) -> None:
    if text not in ("", ENCOUNTER):
        read_length(text)


@stored("narrowing")
class Narrowing(NamedTuple):
    """Which rolls an edge or a moment is about. An empty field means any."""

    rolls: tuple[D20Kind, ...] = ()
    stat: StatId = ""
    tag: str = ""
    """In folded case."""
    allies: bool = False
    """Their allies' rolls, or in a `harm` the blows at them, in place of the bearer's own."""


@stored("edge")
class Edge(NamedTuple):
    """Advantage (1), disadvantage (-1), or else a number to `add` to each face."""

    give: Annotated[int, Among((1, -1, 0))]
    only: Narrowing = Narrowing()
    add: Change | Sum = 0
    condition: Clause = ""


@stored("when")
class When(NamedTuple):
    """F2: a moment, and what the feature does then."""

    on: MomentName
    do: tuple[str, ...]
    chance: Annotated[tuple[int, int], Between(0, MAX_SIDES)] | None = None
    """As (1, 6) for 1-in-6."""
    save: StatId = ""
    saver: Saver = "me"
    only: Narrowing = Narrowing()
    condition: Clause = ""
    ask: bool = False
    pick: Annotated[str, Among((*PICKS, ""))] = ""
    again: bool = False
    free: bool = False


@stored("feature")
class Feature(NamedTuple):
    text: str
    place: Natural = 0
    """In the order written, which is the order that features act in."""
    name: str = ""
    """With none, it is made from the id."""
    edges: tuple[Edge, ...] = ()
    when: tuple[When, ...] = ()
    stops: tuple[Annotated[str, Among(STOPS)], ...] = ()
    damage_dealt: Change | Sum = 0
    damage_taken: Change | Sum = 0
    max_hp: Change | Sum = 0
    mind_slots: Change | Sum = 0
    pack_slots: Change | Sum = 0
    lasts: Annotated[str, ReadBy(_check_lasts)] = ""
    table: Annotated[str, Among((*ROW_TABLES, ""))] = ""
    replaces: str = ""
    removed: bool = False
    """It does nothing and is no row, and is kept so that whoever has it keeps its words."""
    armour: Change | Sum = 0
    change_if: Clause = ""
    """Of its changes to damage and armour. One that has it changes none of `SIZES`."""
    uses: Annotated[str, ReadBy(lambda text: text and check_sum(text))] = ""
    per: Annotated[str, Among((*PERIODS, ""))] = ""
    """With none, its uses never come back by themselves."""
    targets: Annotated[str, ReadBy(lambda text: text and check_sum(text))] = ""
    """The most that one use of it may name, if there is a limit."""


@stored("spell")
class Spell(NamedTuple):
    """F10: what a cast does, and to whom."""

    name: str
    text: str = ""
    do: tuple[str, ...] = ()
    targets: Sum = "1"
    """How many it allows. One with "0" is for no targets."""
    condition: Clause = ""
    save: StatId = ""
    difficulty: Count = USUAL_DIFFICULTY


@stored("origin")
class Origin(NamedTuple):
    """F4: a class or an ancestry."""

    name: str
    text: str = ""
    hp: Change | None = None
    hp_per_level: Change = 0
    magic_dice_per_level: Count = 0
    items: tuple[str, ...] = ()
    """Names on the price list; any other is a plain item."""
    features: tuple[tuple[Count, str], ...] = ()
    """Each with the level from which it is borne."""


@stored("link")
class Link(NamedTuple):
    """What some words of a feature's command, or a class's gear, meant when written."""

    words: str
    shelf: Annotated[str, Among((*get_args(ShelfName), PEOPLE))]
    id: str
    name: str
    """What the thing was called then."""


class HouseRules(Homebrew):
    features: Mapping[str, Feature] = EMPTY
    everyone: Mapping[str, bool] = EMPTY
    """The features that every character bears, each mapped to True."""
    spells: Mapping[str, Spell] = EMPTY
    classes: Mapping[str, Origin] = EMPTY
    ancestries: Mapping[str, Origin] = EMPTY
    links: Mapping[str, tuple[Link, ...]] = EMPTY
    """By `SHELF/ID` of the feature, spell, class or ancestry whose words they are."""


def rules_of(world: World) -> HouseRules:
    return world.homebrew  # type: ignore[return-value]  # as `HouseRules.of`, with one call less


def commands_of(entry: Feature | Spell) -> Sequence[str]:
    return entry.do if isinstance(entry, Spell) else [it for one in entry.when for it in one.do]


def texts_of(feature: Feature | Spell) -> list[str]:
    """All of a feature that may have numbers; of a spell, its condition and its commands."""
    if isinstance(feature, Spell):
        return [it for it in (feature.condition, *feature.do) if it]
    standing = [getattr(feature, key) for key in (*CHANGES, "change_if", "uses", "targets")]
    standing += (it for edge in feature.edges for it in (edge.add, edge.condition))
    moments = (it for when in feature.when for it in (when.condition, *when.do))
    return [it for it in (*standing, *moments) if it and isinstance(it, str)]


def _parsed(line: str) -> Order:
    if "[" not in line:
        return parse(line)
    refusals = []
    for stand_in in STAND_INS:
        try:
            return parse(filled(line, lambda _, number=stand_in: number))  # type: ignore[misc]
        except Malformed as refusal:
            refusals.append(refusal)
    tried = f" That is with {STAND_INS[0]} for each number." * bool(numbers_in(line))
    usual = Malformed(f"{refusals[0]}{tried}").on_a_page(refusals[0].cause + tried)
    raise next(map(no_such_number, strays_in(line)), usual)


@lru_cache(maxsize=1024)
def read_do(line: str) -> Order:
    """One of a feature's commands, with a stand-in for each number that hasn't been put in. Refused
    if it is malformed, or not a feature's to give."""
    order = _parsed(line)
    if not (command := order.command).in_features:
        raise Malformed(
            f"A feature can't give {quoted(command.name)}: it gives only moves in the game, and "
            "none that moves the clock, answers a question or changes the rules."
        )
    own = {param.name for param in command.params}
    for option, param in options_of(command).items():
        if param in order.unread or (param.name in order.values and param.name not in own):
            raise Malformed(f"A feature's command can't have {option}.")
    return order
