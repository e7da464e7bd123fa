"""How a sheet is shown: the same vitals, facts, details and slots for terminal, pages and paper.

A ruleset's module `display` has an `OFFER`, whose functions take the sheet as a seat sees it.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypedDict, TypeVar, cast

from onemore.engine.world.creatures import STASH
from onemore.engine.world.state import World
from onemore.rulesets.common.ruleset import offers
from onemore.rulesets.common.sheet import Described, Sheet, SlotView
from onemore.rulesets.common.slots import STORES
from onemore.rulesets.common.tables import short_name

Part = TypeVar("Part")


class Vital(NamedTuple):
    """A number that is looked at in play."""

    label: str
    value: int | str
    full: int | None = None
    low: bool = False
    """Whether it should catch the eye."""
    rises: bool = False
    """Whether `full` is a limit that it rises towards, as Stress does, and so is always shown."""
    short: str = ""
    """The label in a narrow column, if that differs."""
    minor: bool = False
    """Whether it gets no column where the whole party is listed."""


class Detail(NamedTuple):
    """A titled text."""

    kind: str
    """Such as condition, insanity, mutation, pact or note."""
    title: str
    text: str
    when: str = ""
    """Time left, or a word such as deprived."""
    brief: str = ""
    """What stands for it where the whole party is listed; with none, it is left out there."""
    id: int | str | None = None
    """What a command such as `lift` or `cure` knows it by."""


class Slot(NamedTuple):
    number: int
    """From 1; 0 for something that is held without a slot."""
    text: str = ""
    kind: str = ""
    """Only for what can't simply be forgotten or dropped."""
    marks: int = 0
    uses: int | None = None
    state: str = ""
    """A word such as wielded."""
    fills: tuple[int, ...] = ()
    """The numbers of all the slots that a bulky item fills."""
    about: str = ""
    """What the item does, in a few words."""

    @property
    def continues(self) -> bool:
        """Whether it holds more of the item in an earlier slot."""
        return self.number in self.fills[1:]


class Marks(NamedTuple):
    """What marks the slots of the mind or the pack."""

    name: str
    sign: str


class SlotList(NamedTuple):
    store: str
    """`mind` or `pack`."""
    slots: list[Slot]
    marks: Marks | None
    loose: list[Slot]
    """What is held without a slot."""


class Display(NamedTuple):
    stats: list[Vital]
    vitals: list[Vital]
    facts: list[str]
    details: list[Detail]
    stores: list[SlotList]


def _nothing(_: object) -> tuple[()]:
    return ()


@dataclass(frozen=True)
class DisplayOffer(Generic[Part]):
    """How a ruleset's part of a character's sheet is shown."""

    vitals: Callable[[Part], Iterable[Vital]] = _nothing
    facts: Callable[[Part], Iterable[str]] = _nothing
    """Short phrases, such as 'armour 1'."""
    details: Callable[[Part], Iterable[Detail]] = _nothing
    slot: Callable[[Part, str, Slot], Slot] = lambda sheet, store, slot: slot
    """A slot of that store, with what this ruleset knows of it."""
    loose: Callable[[Part, str], Iterable[Slot]] = lambda sheet, store: ()
    marks: Mapping[str, Marks] = field(default_factory=dict)
    """By store."""
    monsters: "DisplayOffer[Any] | None" = None
    """The same for a monster's sheet as the GM sees it."""
    stashes: "DisplayOffer[Any] | None" = None


def out_of(label: str, value: int, full: int) -> Vital:
    """A vital that is low whenever it isn't full."""
    return Vital(label, value, full, low=value != full)


def condition_detail(kind: str, it: Described, when: str, id: int | str) -> Detail:
    text = f"{it['detail'].removesuffix('.')}. {it['text']}" if it["detail"] else it["text"]
    name = it["name"] + " (secret)" * it["secret"]
    return Detail(kind, name, text.strip(), when, name, id)


CharacterView = TypedDict(
    "CharacterView",
    {
        "level": int,
        "weapon": str,
        "class": str,
        "ancestry": str,
        "stats": dict[str, int],
        "base_stats": dict[str, int],
        "unslotted": list[str],
    },
)


class _Monster(TypedDict):
    hd: int
    hp: int
    max_hp: int
    pool: int
    ac: int
    bonus: int
    save: int
    humanoid: bool
    weapon: str


def _character_facts(me: CharacterView) -> Iterator[str]:
    yield " ".join(filter(None, (f"level {me['level']}", me["ancestry"], me["class"])))
    yield f"weapon {me['weapon']}"


def _character_details(me: CharacterView) -> Iterator[Detail]:
    if things := ", ".join(map(short_name, me["unslotted"])):
        yield Detail("unslotted", "Waiting for a slot", things)


def _monster_vitals(me: _Monster) -> Iterator[Vital]:
    yield out_of("HP", me["hp"], me["max_hp"])
    yield Vital("HD", me["hd"])
    yield Vital("AC", me["ac"])
    yield Vital("Bonus", f"{me['bonus']:+}")
    yield Vital("Damage", me["weapon"])
    yield Vital("Save", me["save"])
    if me["humanoid"]:
        yield out_of("Pool", me["pool"], me["hd"])


OFFER = DisplayOffer(
    facts=_character_facts,
    details=_character_details,
    monsters=DisplayOffer(vitals=_monster_vitals),
)


def display(world: World, sheet: Sheet) -> Display:
    """What the campaign's rulesets show of a sheet, given as a seat sees it.

    Of a monster that a player sees there are only its conditions and notes.
    """
    parts: list[DisplayOffer[Any]] = offers("display", DisplayOffer, world)
    stats = []
    if "stats" in sheet:
        me = cast(CharacterView, sheet)
        stats = [out_of(id.title(), now, me["base_stats"][id]) for id, now in me["stats"].items()]
    elif sheet["status"] == STASH:
        parts = [one.stashes for one in parts if one.stashes]
    else:
        parts = [one.monsters for one in parts if one.monsters and "hd" in sheet]
    conditions = [
        condition_detail("condition", it, it["time_left"] or "", it["key"])
        for it in sheet["conditions"]
    ]
    notes = [
        Detail("note", "Secret note" if note["secret"] else "Note", note["text"])
        for note in sheet["notes"]
    ]
    return Display(
        stats,
        [vital for one in parts for vital in one.vitals(sheet)],
        [fact for one in parts for fact in one.facts(sheet)],
        [*conditions, *(detail for one in parts for detail in one.details(sheet)), *notes],
        [_slot_list(parts, sheet, store) for store in STORES if store in sheet],
    )


def _slot_list(parts: list[DisplayOffer[Any]], sheet: Mapping[str, Any], store: str) -> SlotList:
    views: list[SlotView] = sheet[store]
    slots = []
    for number, view in enumerate(views, 1):
        text, kind = view["holds"] or "", view.get("kind", "")
        slot = Slot(number, short_name(text) if kind else text, kind)
        for one in parts:
            slot = one.slot(sheet, store, slot)
        slots.append(slot)
    marks = next((one.marks[store] for one in parts if store in one.marks), None)
    return SlotList(store, slots, marks, [it for one in parts for it in one.loose(sheet, store)])
