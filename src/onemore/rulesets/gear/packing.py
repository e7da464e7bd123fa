"""I2 and I5: putting items into a pack, finding them there, moving them and taking them out."""

from collections.abc import Callable

from onemore.contracts.slots import PACK
from onemore.engine import Game
from onemore.engine.world.creatures import Creature, Held
from onemore.engine.world.records import replace
from onemore.errors import Illegal
from onemore.rulesets.core import slots
from onemore.rulesets.core.events import Changes
from onemore.rulesets.core.tables import short_name
from onemore.rulesets.gear import events
from onemore.rulesets.gear.kinds import ITEM_OPTIONS
from onemore.rulesets.gear.prices import kinds_meant
from onemore.rulesets.gear.state import MAX_SMALL, Holder, Item, items_of, slots_of
from onemore.text import counted, name_key


def _in_order(me: Creature, wanted: Callable[[Item], object]) -> list[Item]:
    """The items that are wanted: from the lowest slot up, and after those from the oldest."""
    found = filter(wanted, items_of(me))
    return sorted(found, key=lambda item: (*slots_of(me, item), len(me.pack) + 1)[0])


def first(me: Creature, wanted: Callable[[Item], object]) -> Item | None:
    return next(iter(_in_order(me, wanted)), None)


def called(me: Creature, name: str) -> list[Item]:
    """Their items of that name, in the order that `--which` counts."""
    for id in kinds_meant(name).values():
        return _of_kind(me, id, name)
    return _in_order(me, lambda item: name_key(item.name) == name_key(name))


def _of_kind(me: Creature, id: str, *names: str) -> list[Item]:
    """Their items of that kind, with those from no list that have one of the names."""
    keys = {*map(name_key, names)}
    return _in_order(me, lambda it: it.kind == id if it.kind else name_key(it.name) in keys)


def ammunition(me: Creature, weapon: Item) -> list[Item]:
    """What they have for it to spend: first whatever has its ammunition's very name."""
    named, keys = called(me, weapon.ammo), {name_key(weapon.ammo), name_key(weapon.ammo_was)}
    renamed = _in_order(me, lambda item: keys.intersection(map(name_key, item.formerly)))
    return [*dict.fromkeys(named + _of_kind(me, weapon.ammo_kind, weapon.ammo_was) + renamed)]


def item_named(me: Creature, name: str, which: int = 1) -> Item:
    """Their item of that name. Refused if they have none, or fewer than `which`."""
    if found := called(me, name):
        if which > len(found):
            raise Illegal(f"{me.name} has only {counted(len(found), 'item')} called {name}.")
        return found[which - 1]
    if slots.holding(me, PACK, name):
        raise Illegal(f"That is a mutation of {me.name}'s, which only a cure removes.")
    raise slots.not_held(me, name, PACK)


def update(game: Game, who: int, item: Item, **fields: object) -> Item:
    """Changes an item of theirs, but not its name or its bulk."""
    new = item._replace(**fields)  # type: ignore[arg-type]
    items = tuple(new if it.key == item.key else it for it in items_of(game[who]))
    game.change_as(Holder, who, items=items)
    return new


def _room(me: Creature, item: Item, slot: int | None) -> list[int]:
    """The places that it would fill: the slot named, and then the lowest empty ones."""
    free = [place for place, held in enumerate(me.pack) if held is None]
    if slot is not None:
        if not item.bulk:
            raise Illegal(f"{item.name} has no bulk, so it fills no slot.")
        if held := me.pack[place := slots.place_of(me, PACK, slot)]:
            raise Illegal(
                f"{me.name}'s pack slot {slot} holds {short_name(held.text)}; name an empty one."
            )
        free.sort(key=lambda one: one != place)
    if len(free) < item.bulk:
        room = f"only {counted(len(free), 'free slot')}" if free else "a full pack"
        raise Illegal(
            f"{me.name} has {room}, and {item.name} needs {counted(item.bulk, 'slot')}; "
            "drop something first."
        )
    waiting = [held.text for store, held in me.unslotted if store == PACK.field]
    if item.bulk and len(free) - len(waiting) < item.bulk:
        raise Illegal(
            f"{me.name}'s free slots are kept for {short_name(waiting[0])}, which is waiting for "
            "more; drop something first."
        )
    if not item.bulk and sum(not one.bulk for one in items_of(me)) >= MAX_SMALL:
        raise Illegal(f"{me.name} can have {MAX_SMALL} items of no bulk at most; drop some first.")
    return free[: item.bulk]


def put_in(game: Game, who: int, item: Item, slot: int | None = None) -> tuple[int, ...]:
    """Adds it as their newest, and gives its slots' numbers. Refused if there is no room."""
    places = _room(game[who], item, slot)
    item = _added(game, who, item)
    for place in places:
        slots.fill(game, who, PACK, place, Held(item.name, key=item.key))
    return slots_of(game[who], item)


def force_in(game: Game, who: int, item: Item) -> None:
    """As `put_in`, but with no room it waits for its slots."""
    refit(game, who, _added(game, who, item))


def refit(game: Game, who: int, item: Item) -> None:
    """Gives an item of theirs as many slots as its bulk, with its name in them. It keeps those that
    it had, and with too few more it waits."""
    had = [number - 1 for number in slots_of(game[who], item)]
    slots.release(game, who, PACK, item.key)
    free = [place for place, held in enumerate(game[who].pack) if not (held or place in had)]
    held, places = Held(item.name, key=item.key), (had + free)[: item.bulk]
    if had and len(places) == item.bulk:
        for place in places:
            slots.fill(game, who, PACK, place, held)
    else:
        game.change(who, unslotted=game[who].unslotted + ((PACK.field, held),) * item.bulk)
    slots.settle(game, who)


def _added(game: Game, who: int, item: Item) -> Item:
    item = item.with_uses()._replace(key=game.new_key(), wielded=False)
    game.change_as(Holder, who, items=(*Holder.of(game[who]).items, item))
    return item


def take_out(game: Game, who: int, item: Item) -> None:
    forget_item(game, who, item.key)
    slots.release(game, who, PACK, item.key)
    slots.settle(game, who)


def split_off(game: Game, who: int, item: Item, uses: int) -> Item:
    """Takes that many of an item's uses from them, and gives those as an item of their own, with
    their share of its value. What is rounded off stays. Refused if it hasn't that many."""
    if item.usage:
        raise Illegal(f"{item.name} has a usage die, and no uses to count out; give it whole.")
    if not item.uses:
        raise Illegal(f"{item.name} has no uses to count out; give it whole.")
    if uses > item.uses:
        raise Illegal(f"{item.name} has only {counted(item.uses, 'use')} left.")
    if uses == item.uses:
        take_out(game, who, item)
        return item
    share = item.value and item.value * uses // item.uses
    rest = item.value and item.value - (share or 0)
    own = tuple(dict.fromkeys((*item.own, "value"))) if item.kind else item.own
    update(game, who, item, uses=item.uses - uses, value=rest, own=own)
    return item._replace(uses=uses, value=share, own=own)


def forget_item(game: Game, who: int, key: int) -> None:
    game.change_as(
        Holder, who, items=tuple(one for one in Holder.of(game[who]).items if one.key != key)
    )


def reshape(game: Game, who: int, item: Item, name: str, bulk: int, slot: int | None) -> Item:
    """Renames it, changes its bulk and moves it to that slot, swapping with what is there."""
    item = update(game, who, item, name=name, bulk=bulk)
    had = [number - 1 for number in slots_of(game[who], item)]
    slots.release(game, who, PACK, item.key)
    kept = had[:bulk]
    if slot is not None and bulk and (place := slots.place_of(game[who], PACK, slot)) not in kept:
        if (other := game[who].pack[place]) and not had:
            _room(game[who], item, slot)  # it has no slot to give in exchange
        elif other:
            check_movable(game[who], other)
            slots.fill(game, who, PACK, had[0], other)
            slots.fill(game, who, PACK, place, None)
        kept = [place, *kept[1:]]
    held = Held(name, key=item.key)
    for place in kept:
        slots.fill(game, who, PACK, place, held)
    if len(kept) < bulk or (bulk == 0 and (had or slot)):
        others = replace(
            Holder.of(game[who]), items=tuple(it for it in Holder.of(game[who]).items if it != item)
        )
        for place in _room(others, item._replace(bulk=bulk - len(kept)), None if bulk else slot):
            slots.fill(game, who, PACK, place, held)
    slots.settle(game, who)
    return item


def check_movable(me: Creature, held: Held) -> None:
    if held.kind != "thing":
        raise Illegal(f"{me.name}'s {short_name(held.text)} can't be moved or changed.")


def tell_differences(game: Game, was: Creature, old: Item, new: Item, *, always: bool) -> None:
    """What has changed in an item, given its holder as they were. `always` tells even of none."""
    changes = _differences(was, old, game[was.id], new._replace(gm_text=old.gm_text))
    if changes or (always and old.gm_text == new.gm_text):
        game.emit(events.Amended(was, old.name, changes))
    if old.gm_text != new.gm_text:
        game.emit(events.AmendedForTheGM(was, new.name, new.gm_text))


def _differences(was: Creature, old: Item, me: Creature, new: Item) -> Changes:
    before, after = (
        {key: getattr(item, key) for key in ("name", *ITEM_OPTIONS)}
        | {"slots": slots_of(who, item)}
        for who, item in ((was, old), (me, new))
    )
    changed = (key for key in before if before[key] != after[key])
    return tuple((key, _shown(before[key]), _shown(after[key])) for key in changed)


def _shown(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return " and ".join(map(str, value)) or "none"
    return "none" if value in (None, "") else value
