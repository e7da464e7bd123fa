"""Carrying, using, giving and trading."""

from typing import Annotated, Any, Final

from onemore.contracts.slots import MIND, PACK
from onemore.engine import Game, later
from onemore.engine.amounts import Amount
from onemore.engine.commands import COMMANDS, Kind, Who, command, flag
from onemore.engine.world.creatures import GM, STASH, Creature
from onemore.engine.world.homebrew import NO_ROOM
from onemore.engine.world.state import World
from onemore.errors import Illegal, Malformed
from onemore.rulesets.core import slots
from onemore.rulesets.core.amounts import rolling
from onemore.rulesets.core.commands.kinds import (
    MAX_NOTE,
    Character,
    Slot,
    count,
    number,
    one_of,
    read_new_name,
    text,
)
from onemore.rulesets.core.commands.rolling import things
from onemore.rulesets.core.commands.slots import chosen_slot
from onemore.rulesets.core.events import SlotChanged
from onemore.rulesets.core.hiding import called
from onemore.rulesets.core.newcomers import check_name_free
from onemore.rulesets.core.party import check_in_play, take_turns
from onemore.rulesets.core.visits import note_moved
from onemore.rulesets.gear import coins, events, finds, packing, stashes, using
from onemore.rulesets.gear.kinds import (
    CLEARED,
    HOLDER,
    ITEM_OPTIONS,
    SHARERS,
    UNGUARDED,
    AnyHolder,
    Price,
    Split,
    Thing,
    Which,
    check_can_gain,
    sharers_named,
)
from onemore.rulesets.gear.prices import (
    check_shop,
    kind_called,
    kinds_meant,
    price_list,
    with_options,
)
from onemore.rulesets.gear.stashes import STASH_SLOTS
from onemore.rulesets.gear.state import MAX_COINS, MAX_USES, Holder, Item, items_of, slots_of
from onemore.text import pick

HEADING = "Gear and coins"

Coins = Annotated[
    Amount, count("Coins, or dice", 0, MAX_COINS)._replace(label="AMOUNT", takes="rest")
]


def _helping_themselves(world: World, given: dict[str, Any], own: frozenset[int]) -> bool:
    """I5: a player may take from a stash, or from the dead."""
    to = given.get("to")
    return given["holder"].status in UNGUARDED and to is not None and to.id in own


@command("carry Ana Torches --uses 3 --light '6 turns'", rule="P9 I2 I3 I4", who=Who.OWNER)
def carry(
    game: Game,
    holder: AnyHolder,
    thing: Annotated[str, text("THING", "An item")],
    *,
    slot: Slot = None,
    listed: Annotated[bool, flag("As the price list has it, if it is there")] = False,
    **options: Any,
) -> None:
    """Put an item in a pack."""
    verb: Final = "holds" if holder.status == STASH else "carries"
    for item in (listed and _from_the_list(game, thing)) or [Item(str(thing))]:
        filled = packing.put_in(game, holder.id, with_options(game.world, item, options), slot)
        game.emit(SlotChanged(holder, verb, item.name, PACK.field, filled))
        slot = None


def _from_the_list(game: Game, thing: str) -> list[Item]:
    """The price list's items that the text means. A player gets only what they could type in."""
    from onemore.rulesets.gear.loot import listed_as  # its patterns are slow to compile

    world, by_gm = game.world, game.speaker == GM
    known = (one for one in price_list(world).values() if by_gm or one.value is not None)
    if not ((find := listed_as(world, thing, known)) and find.item):
        return []
    if find.rolls:
        raise Illegal(f"Give the number of {find.item.name} in figures, and not as dice.")
    if find.item.features and not by_gm:
        raise Illegal(f"{find.item.name} has powers of its own: buy it, or ask the GM for it.")
    items = finds.haul_of(world, [find]).items
    return items if by_gm else [one._replace(value=None, treasure=False) for one in items]


@command("drop Ana Rope", rule="P9 I2 D12", who=Who.OWNER)
def drop(
    game: Game,
    holder: AnyHolder,
    thing: Thing = "",
    *,
    slot: Slot = None,
    which: Which = 1,
    their: Annotated[str, one_of("The one in hand, or worn", "weapon", "armour")] = "",
    gone: Annotated[bool, flag("It is lost for good, even in a room")] = False,
) -> None:
    """Take an item out of a pack, whole. The slots' marks stay. In a room, what a character drops
    lies on its floor."""
    if their:
        item = _in_use(holder, their, named=bool(thing or slot))
    elif thing and slot is None:
        item = packing.item_named(holder, thing, which)
    else:
        place, _ = chosen_slot(holder, PACK, thing, slot)
        item = next(one for one in items_of(holder) if place + 1 in slots_of(holder, one))
    packing.take_out(game, holder.id, item)
    lost = gone or game.world.acting  # a feature's drop is how a shield is splintered
    lies = game.world.situation.room and holder.status != STASH and not lost
    floor = stashes.put_on_the_floor(game, item) if lies else None
    game.emit(SlotChanged(holder, "drops", item.name, PACK.field, slots_of(holder, item)))
    if floor:
        note_moved(game, holder, floor, item.name)
        game.emit(events.LeftLying(floor))


def _in_use(me: Creature, which: str, named: bool) -> Item:
    if named:
        raise Malformed("Name the item or give --their, and not both.")
    for item in items_of(me):
        if item.wielded and (item.weapon if which == "weapon" else item.armour is not None):
            return item
    raise Illegal(f"{me.name} has no {which} in use.")


@command("amend Ana Rope --slot 2 --name 'Silk rope'", rule="I2", who=Who.OWNER)
def amend(
    game: Game,
    holder: AnyHolder,
    thing: Annotated[
        str, text("THING", "An item, or a thing in the mind")._replace(completes=things)
    ],
    *,
    name: Annotated[str, text("TEXT", "A new name")] = "",
    slot: Slot = None,
    which: Which = 1,
    clear: Annotated[tuple[str, ...], CLEARED] = (),
    **options: Any,
) -> None:
    """Change or move an item, or a thing in the mind. A slot that is taken swaps."""
    if both := [field for field in clear if field in options]:
        raise Illegal(f"An item's {both[0]} can't be both given and cleared.")
    options |= {field: Item._field_defaults[field] for field in clear}
    if not packing.called(holder, thing) and slots.holding(holder, MIND, thing):
        _amend_mind(game, holder, thing, name, slot, options)
        return
    old = packing.item_named(holder, thing, which)
    item = packing.reshape(
        game, holder.id, old, name or old.name, options.get("bulk", old.bulk), slot
    )
    new = with_options(game.world, item, options).with_uses()
    if not new.kind:
        new = new.once_called(old.name, *old.formerly)
    own = tuple(field for field in old.own if getattr(new, field) == getattr(old, field))
    item = packing.update(game, holder.id, item, **new._replace(own=own)._asdict())
    if item.wielded and not item.weapon and item.armour is None:
        item = packing.update(game, holder.id, item, wielded=False)
    elif item.wielded:
        using.wield(game, holder.id, item)
    packing.tell_differences(game, holder, old, item, always=True)


def _amend_mind(
    game: Game, me: Creature, thing: str, name: str, slot: int | None, options: dict[str, Any]
) -> None:
    if options:
        raise Illegal(f"{thing} is in {me.name}'s mind, so only its name and its slot can change.")
    place, held = chosen_slot(me, MIND, thing, None)
    to = place if slot is None else slots.place_of(me, MIND, slot)
    if other := me.mind[to]:
        packing.check_movable(me, other)
    slots.fill(game, me.id, MIND, place, other)
    slots.fill(game, me.id, MIND, to, held._replace(text=name or held.text))
    changes = (("name", held.text, name or held.text), ("slot", place + 1, to + 1))
    game.emit(events.Amended(me, held.text, tuple(one for one in changes if one[1] != one[2])))


@command("use Ana Torches", rule="I3 D1 R3", who=Who.OWNER)
def use(game: Game, name: Character, thing: Thing, *, which: Which = 1) -> None:
    """Spend one of an item's uses, for whatever it does."""
    take_turns(game, check_in_play(name))
    using.use(game, name, packing.item_named(name, thing, which))


@command("wield Ana Axe", rule="I4", who=Who.OWNER)
def wield(game: Game, name: Character, thing: Thing, *, which: Which = 1) -> None:
    """Take up a weapon or put on armour, stowing the one before."""
    item = packing.item_named(name, thing, which)
    if not item.weapon and item.armour is None:
        raise Illegal(
            f"{item.name} is neither a weapon nor armour.",
            "'amend' with --weapon or --armour makes it one",
        )
    stowed = using.wield(game, name.id, item)
    game.emit(events.Wielded(name, item.name, using.verb_for(item), stowed))


@command("stow Ana Axe", rule="I4", who=Who.OWNER)
def stow(game: Game, name: Character, thing: Thing) -> None:
    """Put away a weapon or take off armour."""
    named = packing.item_named(name, thing).name
    if not (item := next((one for one in packing.called(name, thing) if one.wielded), None)):
        raise Illegal(f"{name.name}'s {named} is stowed already.")
    packing.update(game, name.id, item, wielded=False)
    game.emit(events.Wielded(name, item.name, "stows" if item.weapon else "takes off"))


@command("give Ana Mule Rope", rule="I5", who=Who.OWNER, allows=_helping_themselves)
def give(
    game: Game,
    holder: AnyHolder,
    to: AnyHolder,
    thing: Thing,
    *,
    uses: Annotated[int | None, number("So many, as an item of their own", 1, MAX_USES)] = None,
    which: Which = 1,
) -> None:
    """Move an item to another pack, with the uses that it has left, or some of them."""
    if holder.id == to.id:
        raise Illegal(f"{holder.name} has it already; name someone else.")
    item = packing.item_named(holder, thing, which)
    if uses:
        item = packing.split_off(game, holder.id, item, uses)
    else:
        packing.take_out(game, holder.id, item)
    packing.put_in(game, check_can_gain(to).id, item)
    note_moved(game, holder, to, item.name)
    if holder.hidden == to.hidden:
        game.emit(events.Given(holder, to, item.name, uses))
    else:
        seen, stash = (to, holder) if holder.hidden else (holder, to)
        game.emit(events.GivenInSecret(seen, item.name, holder.hidden, called(stash), uses))


@command("stash Mule --slots 12", rule="I5 D12")
def stash(
    game: Game,
    name: Annotated[str, Kind("NAME", "A name that nobody has", read_new_name)],
    *,
    slots: Annotated[int, number(f"How many; {STASH_SLOTS} if not given")] = STASH_SLOTS,
    holding: Annotated[str, text("TEXT", "A list to put in it, as for loot", MAX_NOTE)] = "",
    here: Annotated[bool, flag("It stays in the party's room, and doesn't travel")] = False,
) -> None:
    """Make somewhere to put things: a mule, a chest or the floor."""
    check_name_free(game.world, name)
    if here and not game.world.situation.room:
        raise Illegal(
            "The party is in no room for it to stay in.", "'enter' one, or leave --here out"
        )
    made = stashes.make(game, name, slots, game.world.situation.room if here else NO_ROOM)
    game.emit(events.StashMade(made, slots))
    if holding:
        loot(game, made, holding)


@command("loot Chest 3 torches, rope, 120 gp", rule="I5 I6")
def loot(
    game: Game, holder: AnyHolder, found: Annotated[str, text("TEXT", "A list", MAX_NOTE)]
) -> None:
    """Put in a whole list of things and money, as you would say it. It may hold dice."""
    from onemore.rulesets.gear.loot import understood  # its patterns are slow to compile

    game.then(finds.put, check_can_gain(holder).id, understood(game.world, found))


@command("earn all 120 --split", rule="I6")
def earn(
    game: Game, names: Annotated[list[Creature], SHARERS], amount: Coins, *, split: Split = False
) -> None:
    """Give coins. Hirelings take no share unless named."""
    among = tuple(check_can_gain(one).id for one in names)
    game.follow(rolling(GM, amount, events.COINS, "coins", later(coins.earn, among, 0, split)))


@command("pay Ana 20 --to Pip", rule="I6 T1", who=Who.OWNER, allows=_helping_themselves)
def pay(
    game: Game, holder: AnyHolder, amount: Coins, *, to: Annotated[Creature | None, HOLDER] = None
) -> None:
    """Spend coins, or hand them over. Paying a hireling settles what they are owed."""
    if to and check_can_gain(to).id == holder.id:
        raise Illegal(f"{holder.name} has them already; name someone else.")
    paying = later(coins.pay, holder.id, 0, to.id if to else None)
    game.follow(rolling(game.speaker, amount, events.COINS, "coins", paying))


@command(
    "share Chest",
    rule="I6",
    who=Who.OWNER,
    allows=lambda _, given, own: (
        bool(own) and given["holder"].status in UNGUARDED and "names" not in given
    ),
)
def share(
    game: Game,
    holder: AnyHolder,
    names: Annotated[list[Creature] | None, SHARERS] = None,
    *,
    amount: Annotated[int | None, number("How many; all if not given", 1, MAX_COINS)] = None,
) -> None:
    """Split someone's coins, or a stash's, among the party."""
    if not (total := amount or Holder.of(holder).coins):
        raise Illegal(f"{holder.name} has no coins to share.")
    among = tuple(check_can_gain(one).id for one in names or sharers_named(game.world, "all"))
    coins.adjust(game, holder.id, -total, "shared" if names is None else "paid")
    coins.earn(game, among, total, split=True)
    for who, part in coins.shares(total, among, split=True):
        note_moved(game, holder, game[who], "", part)


def _listed(world: World, word: str) -> Item:
    from onemore.rulesets.core.mentions import Names

    prices = price_list(world)
    names = [item.name for item in prices.values()]
    if id := next(iter(kinds_meant(word).values()), "") or kind_called(prices, word):
        return prices[id]
    name = Names(names).named(word) or pick(word, names, "item on the price list called")
    return prices[kind_called(prices, name)]


ON_THE_LIST = Kind(
    "ITEM",
    "On the price list",
    find=_listed,
    completes=lambda world, _: [item.name for item in price_list(world).values()],
    takes="rest",
)


def _price(item: Item, price: int | None, usual: int | None) -> int:
    if price is not None:
        return price
    if usual is None:
        raise Illegal(f"{item.name} has no value, so the GM must name a price.", "--price N does")
    return usual


@command("buy Ana Rope", rule="I6 T6", who=Who.OWNER)
def buy(
    game: Game, holder: AnyHolder, item: Annotated[Item, ON_THE_LIST], *, price: Price = None
) -> None:
    """Pay for something on the price list, and carry it."""
    check_shop(game.world, gm=game.speaker == GM)
    coins.adjust(
        game, check_can_gain(holder).id, -_price(item, price, item.value), "bought", item.name
    )
    packing.put_in(game, holder.id, item)


@command("sell Ana Idol", rule="I6 T6", who=Who.OWNER)
def sell(
    game: Game, holder: AnyHolder, thing: Thing, *, price: Price = None, which: Which = 1
) -> None:
    """Part with an item, for half its value, or for all of it if it is treasure."""
    check_shop(game.world, gm=game.speaker == GM)
    item = packing.item_named(check_can_gain(holder), thing, which)
    packing.take_out(game, holder.id, item)
    coins.adjust(game, holder.id, _price(item, price, item.selling_price), "sold", item.name)


COMMANDS["carry"].more_options = COMMANDS["amend"].more_options = ITEM_OPTIONS
