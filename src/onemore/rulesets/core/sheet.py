"""A creature's whole sheet, as JSON. A seat's sheets are made from its own world."""

from typing import cast

from onemore.contracts.base import base_of
from onemore.contracts.registry import playing
from onemore.contracts.ruleset import Ruleset
from onemore.contracts.sheet import (
    CharacterSheet,
    Common,
    ConditionView,
    Described,
    MonsterSheet,
    Outline,
    Sheet,
    SlotView,
)
from onemore.contracts.slots import MIND, PACK, Store
from onemore.engine.causes import phrased
from onemore.engine.durations import in_words
from onemore.engine.secrets import openly
from onemore.engine.world.adventures import room_key
from onemore.engine.world.creatures import STASH, Condition, Creature
from onemore.engine.world.state import World
from onemore.rulesets.core.arms import weapon_of
from onemore.rulesets.core.party import unable
from onemore.rulesets.core.traits import EFFECT, effect_text, name_of, trait_of, wording


def outline(world: World, me: Creature) -> Outline:
    return {**_common(world, me), "kind": "outline"}


def sheet(world: World, me: Creature) -> Sheet:
    """With the keys that the campaign's rulesets add."""
    own: Sheet
    if me.status == STASH:
        own = {
            **_common(world, me),
            "kind": "stash",
            "pack": slot_views(me, PACK),
            "hidden": me.hidden,
            "secret": me.secret,
            "room": room_key(world, me.room),
        }
        added = [one.stash_sheet(me) for one in playing(world, Ruleset.stash_sheet)]
    elif me.monster:
        own = _monster(world, me)
        added = [one.monster_sheet(world, me) for one in playing(world, Ruleset.monster_sheet)]
    else:
        own = _character(world, me)
        added = [one.sheet(world, me) for one in playing(world, Ruleset.sheet)]
        lacking = [it for it in (MIND, PACK) if not any(it.field in keys for keys in added)]
        added.append({it.field: slot_views(me, it) for it in lacking})
    return cast(Sheet, {key: value for keys in (own, *added) for key, value in keys.items()})


def _common(world: World, me: Creature) -> Common:
    return {
        "name": me.name,
        "status": me.status,
        "conditions": [_condition(world, me, it) for it in me.conditions],
        "notes": [{"text": note.text, "secret": note.secret} for note in me.notes],
    }


def _monster(world: World, me: Creature) -> MonsterSheet:
    return {
        **_common(world, me),
        "kind": "monster",
        "level": me.level,
        "hd": me.level,
        "weapon": me.weapon,
        "hp": me.hp,
        "max_hp": me.max_hp,
        "pool": me.pool,
        "ac": me.ac,
        "bonus": me.bonus,
        "save": me.save,
        "humanoid": me.humanoid,
        "hidden": me.hidden,
    }


def _character(world: World, me: Creature) -> CharacterSheet:
    base = base_of(world)
    return {
        **_common(world, me),
        "kind": "character",
        "level": me.level,
        "class": me.character_class,
        "ancestry": me.ancestry,
        "stats": {stat: base.stat(me, stat) for stat in base.stats},
        "base_stats": {stat: me.base_stat(stat) for stat in base.stats},
        "weapon": weapon_of(me),
        "unable": openly(phrased(unable(world, me), world)) or None,
        "unslotted": [*dict.fromkeys(held.text for _, held in me.unslotted)],
    }


def slot_views(me: Creature, store: Store) -> list[SlotView]:
    return [
        {"holds": held.text, "kind": held.kind}
        if held and held.kind != "thing"
        else {"holds": held.text if held else None}
        for held in store.slots(me)
    ]


def described(world: World, it: Condition) -> Described:
    trait = trait_of(world, it)
    own = trait is EFFECT
    return {
        "id": it.id,
        "name": openly(name_of(world, it)),
        "text": effect_text(it) if own else wording(world, trait)[1],
        "detail": "" if own else it.text,
        "rule": trait.rule,
        "secret": it.secret,
    }


def _condition(world: World, me: Creature, it: Condition) -> ConditionView:
    rounds = None if it.ends is None else it.ends - world.now(me)
    return {
        **described(world, it),
        "key": it.key,
        "rounds_left": rounds,
        "time_left": None if rounds is None else in_words(rounds),
    }
