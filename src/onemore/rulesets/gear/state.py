"""Items, and what a character or a stash has of them."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from onemore.engine.amounts import read_length
from onemore.engine.dice import parse
from onemore.engine.world.bounds import (
    Among,
    Between,
    Count,
    FeatureId,
    OnExport,
    ReadBy,
    Refers,
    SlotKey,
)
from onemore.engine.world.codec import stored
from onemore.engine.world.creatures import Creature
from onemore.engine.world.homebrew import EMPTY, Homebrew
from onemore.text import counted, folded

MAX_BULK = 4
MAX_USES = 999
USAGE_DICE = ("d20", "d12", "d10", "d8", "d6", "d4")
"""I9: in the order that they step down."""
MAX_COINS = 1_000_000_000
MAX_FORMERLY = 20
MAX_SMALL = 50
"""Items of bulk 0 that one holder can have."""

Coins = Annotated[int, Between(0, MAX_COINS)]
_Dice = Annotated[str, ReadBy(lambda text: text and parse(text))]
KindId = Annotated[str, Refers("items")]
"""The id of a kind of item, which is an entry of the price list."""

SHARED = (
    *("name", "bulk", "value", "weapon", "ammo", "armour", "light", "heal", "relief", "food"),
    *("treasure", "text", "gm_text"),
)
"""The fields in which an item follows its kind, unless it has its own."""


@stored("item")
class Item(NamedTuple):
    """A kind of item on a price list, or one item in a pack: there its `key` is in each slot that
    it fills, and it is whole without its kind, which `following` keeps it up with."""

    name: str
    bulk: Annotated[int, Between(0, MAX_BULK)] = 1
    uses: Annotated[int, Between(1, MAX_USES)] | None = None
    value: Coins | None = None
    weapon: _Dice = ""
    ammo: str = ""
    armour: Count | None = None
    light: Annotated[str, ReadBy(lambda text: text and read_length(text))] = ""
    heal: _Dice = ""
    relief: Count = 0
    food: bool = False
    features: tuple[FeatureId, ...] = ()
    key: SlotKey = 0
    wielded: bool = False
    treasure: bool = False
    kind: KindId = ""
    """With none, it isn't from the price list."""
    own: tuple[Annotated[str, Among(SHARED)], ...] = ()
    """Fields that stay its own even if they are as its kind's. So do any that differ from those."""
    ammo_kind: KindId = ""
    ammo_was: str = ""
    """What its ammunition was first called, as an item that is from no list still may be."""
    formerly: tuple[str, ...] = ()
    """Its earlier names, newest first: a kind's, for packs to find it by, and a plain item's, for
    weapons to."""
    usage: Annotated[str, Among((*USAGE_DICE, ""))] = ""
    """I9: it stands in for `uses`."""
    text: str = ""
    gm_text: str = ""

    @property
    def runs_out(self) -> bool:
        return bool(self.uses or self.usage)

    @property
    def selling_price(self) -> int | None:
        """I6: half its value, if it has one, or for treasure the whole."""
        return self.value if self.value is None or self.treasure else self.value // 2

    def qualities(self) -> list[str]:
        """All that sets it apart from a plain item, in a few words each."""
        found = (
            self.weapon and f"{self.weapon} damage",
            self.ammo and f"needs {self.ammo}",
            self.armour is not None and f"armour {self.armour}",
            self.light and f"light for {self.light}",
            self.heal and f"heals {self.heal}",
            self.relief and f"relieves {self.relief} Stress",
            self.food and "food",
            self.treasure and "treasure",
            self.uses and counted(self.uses, "use"),
            self.usage and f"usage die {self.usage}",
            self.bulk != 1 and f"bulk {self.bulk}",
        )
        return [one for one in found if isinstance(one, str) and one]

    def once_called(self, *names: str) -> "Item":
        """With those as its earlier names, but for the one that it has."""
        others = {folded(name): name for name in names if folded(name) != folded(self.name)}
        return self._replace(formerly=tuple(others.values())[:MAX_FORMERLY])

    def with_uses(self) -> "Item":
        """I3: food, and an item that does something when used, has one use unless given more."""
        used_up = self.food or self.light or self.heal or self.relief
        return self._replace(uses=1) if used_up and not self.runs_out else self


@stored("injury")
class Injury(NamedTuple):
    text: str
    feature: FeatureId = ""
    origin: str = ""
    """The row that it is from."""


class Holder(Creature):
    items: tuple[Item, ...] = ()
    """Oldest first."""
    coins: Coins = 0
    injuries: tuple[Injury, ...] = ()
    lunched_on: Annotated[int, OnExport.LEFT_BEHIND] = 0
    """I7: the day, from 1, of their latest Lunch."""
    floor: Annotated[bool, OnExport.LEFT_BEHIND] = False
    """D12: whether it is a stash that was made for what is dropped in its room."""


class PriceList(Homebrew):
    items: Mapping[str, Item] = EMPTY


def items_of(me: Creature) -> tuple[Item, ...]:
    """All of a holder's items, oldest first."""
    return Holder.of(me).items


def slots_of(me: Creature, item: Item) -> tuple[int, ...]:
    """The numbers, from 1, of the pack slots that the item fills."""
    return tuple(slot for slot, held in enumerate(me.pack, 1) if held and held.key == item.key)
