"""How gear hooks into the core rules."""

from collections.abc import Iterable, Iterator
from itertools import chain

from onemore.contracts.ruleset import Everywhere, Key
from onemore.engine import Game
from onemore.engine.world.creatures import Creature, Held
from onemore.engine.world.ids import Thing
from onemore.engine.world.rulings import settings_in
from onemore.engine.world.state import World
from onemore.rulesets.core.commands.kinds import number
from onemore.rulesets.gear import (
    commands,  # noqa: F401  (it defines moves)
    floors,
    following,
    injuries,
    packing,
    stashes,
    using,
)
from onemore.rulesets.gear.prices import leaves_the_list, price_list
from onemore.rulesets.gear.rulings import GearRulings
from onemore.rulesets.gear.sheet import Belongings, belongings
from onemore.rulesets.gear.state import MAX_COINS, Holder, items_of, slots_of


class GearSheet(Belongings):
    injuries: list[str]


class Gear(Everywhere):
    name = "gear"
    settings = settings_in(GearRulings)
    keys = {"coins": Key("coins", number("", 0, MAX_COINS))}

    def sheet(self, world: World, me: Creature) -> GearSheet:
        return {**belongings(me), "injuries": [one.text for one in Holder.of(me).injuries]}

    def stash_sheet(self, stash: Creature) -> Belongings:
        return belongings(stash)

    def things(self, me: Creature) -> Iterable[str]:
        return (item.name for item in items_of(me))

    def check(self, world: World, me: Creature) -> Iterator[tuple[str, str]]:
        items, waiting = Holder.of(me).items, [held.key for _, held in me.unslotted]
        keys = {item.key for item in items}
        if len(keys) < len(items) or 0 in keys:
            yield "items", "Each item needs a key of its own."
        if any(len(slots_of(me, it)) + waiting.count(it.key) != it.bulk for it in items):
            yield "pack", "An item doesn't fill as many slots as its bulk."
        if any(held and held.kind == "thing" and held.key not in keys for held in me.pack):
            yield "pack", "A slot holds an item that they don't have."

    def weapon(self, me: Creature) -> str | None:
        return item.weapon if (item := using.wielded_weapon(me)) else None

    def armour(self, me: Creature) -> int | None:
        for item in Holder.of(me).items:
            if item.wielded and item.armour is not None:
                return item.armour
        return None

    def features(self, world: World, me: Creature) -> Iterable[str]:
        me = Holder.of(me)
        return chain(*(it.features for it in me.items), (it.feature for it in me.injuries))

    def uses(self, world: World, thing: Thing) -> Iterator[str]:
        if thing.shelf == "items":
            yield from following.uses(world, thing.id)
        elif thing.shelf == "features":
            kinds = price_list(world).values()
            yield from (f"the item {it.name}" for it in kinds if thing.id in it.features)

    def without(self, world: World, thing: Thing) -> World:
        return following.without(world, thing.id) if leaves_the_list(world, thing) else world

    def on_homebrew(self, game: Game, before: World) -> None:
        following.follow(game, before)
        injuries.follow_rows(game, before)
        stashes.keep_orphans(game, before)

    def on_stash_shown(self, game: Game, who: int) -> None:
        floors.join(game, who)

    def on_attack(self, game: Game, who: int) -> None:
        using.spend_ammunition(game, who)

    def on_slot_emptied(self, game: Game, who: int, held: Held) -> None:
        packing.forget_item(game, who, held.key)


RULESET = Gear()
