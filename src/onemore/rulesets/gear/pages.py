"""The pack, coins and stashes on the pages."""

from onemore.contracts.pages import Context, ForPages, LivePart, Opened, Panel, Part, Scene
from onemore.engine.world.adventures import rooms_of
from onemore.engine.world.creatures import Creature
from onemore.engine.world.state import World
from onemore.errors import Refused
from onemore.rulesets.core.commands.kinds import MAX_NOTE
from onemore.rulesets.core.room_text import label
from onemore.rulesets.core.rooms import place_of
from onemore.rulesets.gear.finds import foreseen, one_coin
from onemore.rulesets.gear.hoards import hoard_in
from onemore.rulesets.gear.kinds import UNGUARDED, holder_named
from onemore.rulesets.gear.loot import understood
from onemore.rulesets.gear.packing import ammunition, called
from onemore.rulesets.gear.prices import price_list
from onemore.rulesets.gear.sheet import facts
from onemore.rulesets.gear.state import Holder, Item, items_of, slots_of
from onemore.text import name_key

FIRST_STASH = "Loot"
"""What loot goes into when there is no stash for it."""


def which(me: Creature, item: Item) -> list[str]:
    """The option that tells the item from others of its name, if it needs one."""
    place = called(me, item.name).index(item) + 1
    return [f"--which={place}"] * (place > 1)


def _shots(ammunition: list[Item]) -> str:
    counted = sum(one.uses or 1 for one in ammunition if not one.usage)
    dice = [one.usage for one in ammunition if one.usage]
    return " + ".join([*dice, *[str(counted)] * bool(counted or not dice)])


def _item(me: Creature, item: Item) -> Context:
    more = {"key": item.key, "qualities": item.qualities(), "wielded": item.wielded}
    more["shots"] = _shots(ammunition(me, item)) if item.ammo else 0
    more["runs_out"] = item.runs_out
    return {**facts(item), **more, "slots": slots_of(me, item), "which": which(me, item)}


def _belongings(world: World, me: Creature) -> Context:
    return {
        "name": me.name,
        "coins": Holder.of(me).coins,
        "gear": [_item(me, item) for item in items_of(me)],
        "secret": me.secret,
        "where": place_of(world, me),
        "far": not world.is_near(me),
        "unguarded": me.status in UNGUARDED,
    }


def _stashes(scene: Scene) -> Part | None:
    stashes = [_belongings(scene.world, one) for one in scene.world.stashes()]
    if not stashes or (scene.gm and scene.world.fight):
        return None
    return Part("gear/pack.html", "stashes", (stashes, scene.gm))


def _holder(opened: Opened) -> Context:
    """Whose things they are, and whom this seat can move them to."""
    scene, me = opened.scene, holder_named(opened.world, opened.who)
    yours = scene.gm or me.name in scene.mine
    if yours:
        takers = [*opened.world.party(), *filter(opened.world.is_near, opened.world.stashes())]
    else:
        takers = [one for one in opened.world.party() if one.name in scene.mine]
    return {
        "holder": _belongings(opened.world, me),
        "yours": yours,
        "acts": yours and me.in_play,
        "is_stash": me in opened.world.stashes(),
        "size": len(me.pack),
        "rooms": [(one.key, label(one)) for one in rooms_of(opened.world).values()],
        "takers": [one.name for one in takers if one != me and (yours or me.status in UNGUARDED)],
    }


def _loot(opened: Opened) -> Context:
    """`how` is the list as far as it is typed."""
    world, found, trouble = opened.world, None, ""
    try:
        found = foreseen(world, understood(world, opened.how)) if opened.how.strip() else None
    except Refused as error:
        trouble = error.cause
    taken = {name_key(one.name) for one in world.creatures.values()}
    names = (FIRST_STASH, *(f"{FIRST_STASH} {n}" for n in range(2, len(taken) + 2)))
    near = [one for one in world.stashes() if world.is_near(one) or one.name == opened.who]
    # Loot stays where it is found, and never vanishes into a secret stash unless that is chosen.
    usual = (one.name for one in near if not one.hidden and one.room == world.situation.room)
    chosen = any(one.name == opened.who for one in (*near, *world.party()))
    room = world.homebrew.rooms.get(world.situation.room)
    return {
        "hoard": hoard_in(room, one_coin(world))[:MAX_NOTE] if room else "",
        "stashes": [(one.name, one.name + " (secret)" * one.secret) for one in near],
        "into": opened.who if chosen else next(usual, ""),
        "new": next(name for name in names if name_key(name) not in taken),
        "found": found,
        "trouble": trouble,
    }


def _listed(opened: Opened) -> Context:
    """The names on the price list that this seat can put in an empty slot."""
    items, gm = price_list(opened.world).values(), opened.scene.gm
    return {"listed": [it.name for it in items if gm or not (it.value is None or it.features)]}


DECLARED = ForPages(
    panels={
        "item": Panel("anyone", context=_holder),
        "items": Panel("owner", "character"),
        "coins": Panel("anyone", context=_holder),
        "loot": Panel("gm", context=_loot),
    },
    adds={"slot": _listed},
    screen=[LivePart("stashes", _stashes)],
    phone=[LivePart("stashes", _stashes, before="others")],
    sheet=_belongings,
    beats={
        "earn": ("{amount:coin}, shared by {names}{split}", "{amount:coin} each to {names}"),
        "loot": ("Put {found} in {holder}",),
        "stash": ("Put out {name}, holding {holding}", "Put out {name}"),
    },
)
