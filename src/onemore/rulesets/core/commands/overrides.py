"""The GM's hand: setting any number, and changing the rulings."""

from collections.abc import Collection, Iterable
from functools import cache
from typing import Annotated

from onemore.contracts.base import Base, base_of
from onemore.contracts.registry import overriding, playing
from onemore.contracts.ruleset import Key, Ruleset
from onemore.engine import Game
from onemore.engine.commands import Kind, command
from onemore.engine.orders import respelled
from onemore.engine.world.creatures import FLED, STATUSES, Creature
from onemore.engine.world.rulings import differing, every_setting, ruled, split_pair
from onemore.engine.world.state import World
from onemore.errors import Illegal, Malformed, Unknown
from onemore.rulesets.core import events, slots
from onemore.rulesets.core.commands.kinds import (
    MAX_HP,
    Name,
    number,
    one_of,
    own_stat,
    read_new_name,
)
from onemore.rulesets.core.commands.people import FIELDS, find_stats, rename
from onemore.rulesets.core.party import set_status
from onemore.text import folded, hint, quoted

HEADING = "The GM's hand"


def at_most(me: Creature, key: str, value: int, most: int, maximum: str) -> int:
    """The value, unless it is above `most`, which the key `maximum` would raise."""
    if value > most:
        raise Illegal(f"{me.name}'s {key} can be {most} at most; raise {maximum} too.")
    return value


def _set_hp(game: Game, me: Creature, hp: int) -> None:
    game.change(me.id, hp=at_most(me, "HP", hp, me.max_hp, "full HP"))


def _set_pool(game: Game, me: Creature, pool: int) -> None:
    game.change(me.id, pool=at_most(me, "pool", pool, me.level * me.humanoid, "HD"))


def _set_humanoid(game: Game, me: Creature, word: str) -> None:
    humanoid = word in ("yes", "true")
    game.change(me.id, humanoid=humanoid, pool=(me.pool if me.humanoid else me.level) * humanoid)


KEYS = {
    "status": Key(
        "status", one_of("", *STATUSES), lambda game, me, to: set_status(game, me.id, to)
    ),
    "level": Key("level", FIELDS["level"]),
    "class": Key("class", FIELDS["class"], field="character_class", optional=True),
    "ancestry": Key("ancestry", FIELDS["ancestry"], optional=True),
    "weapon": Key("weapon", FIELDS["weapon"]),
}
HP_KEYS = {
    "hp": Key("HP", number("", 0, MAX_HP), _set_hp),
    "max_hp": Key(
        "full HP",
        FIELDS["hp"],
        lambda game, me, to: game.change(me.id, max_hp=to, hp=min(me.hp, to)),
        first=True,
    ),
}
MONSTER_KEYS = {
    "status": KEYS["status"]._replace(kind=one_of("", *STATUSES, FLED)),
    **HP_KEYS,
    "pool": Key("pool", number("", 0), _set_pool),
    "ac": Key("AC", FIELDS["ac"]),
    "bonus": Key("attack bonus", FIELDS["bonus"]),
    "save": Key("Save", FIELDS["save"]),
    "humanoid": Key(
        "humanoid", one_of("", "yes", "no", "true", "false"), _set_humanoid, first=True
    ),
}


@cache
def _stat_key(base: Base, stat: str, full: bool) -> Key:
    def set(game: Game, me: Creature, word: str) -> None:
        base.override_stat(game, me, stat, word, full)

    return Key(f"{'full ' * full}{stat.title()}", Kind("N"), set, first=full)


def keys_of(world: World, creature: Creature) -> dict[str, Key]:
    """What can be set on them."""
    if creature.monster:
        return MONSTER_KEYS | {
            id: key for one in playing(world) for id, key in one.monster_keys.items()
        }
    base = base_of(world)
    stats = {
        f"{'base_' * full}stats.{stat}": _stat_key(base, stat, full)
        for full in (False, True)
        for stat in base.stats
    }
    return stats | KEYS | {name: key for one in playing(world) for name, key in one.keys.items()}


def _pairs(world: World, creature: Creature, given: Iterable[tuple[str, str]]) -> dict[str, str]:
    pairs, known = dict[str, str](), (*keys_of(world, creature), "name")
    by_folded = {folded(one): one for one in known}
    for word, value in given:
        group, dot, stat = (key := respelled(word).replace("-", "_")).partition(".")
        if key == "stats" and not creature.monster:
            for stat, score in zip(base_of(world).stats, find_stats(world, value), strict=True):
                pairs[f"base_stats.{stat}"] = pairs[f"stats.{stat}"] = str(score)
            continue
        if dot or key in base_of(world).stats:
            key = f"{group if dot else 'stats'}.{own_stat(world, stat or key)}"
        if (found := by_folded.get(folded(key))) is None:
            raise Unknown(f"{creature.name}'s sheet has no key {quoted(key)}.{hint(key, known)}")
        if (key := found) in pairs:
            raise Malformed(f"{key} is given twice; give it once.")
        pairs[key] = value
    return pairs


def _keys_to_set(world: World, creature: Creature | None) -> list[str]:
    return [f"{key}=" for key in keys_of(world, creature)] if creature else []


@command("set Ana stats.dex=12")
def set_(
    game: Game,
    name: Name,
    pairs: Annotated[
        tuple[tuple[str, str], ...],
        Kind(
            "KEY=VALUE", "Any key of their sheet", split_pair, completes=_keys_to_set, takes="many"
        ),
    ],
) -> None:
    """Override any number, or the name, setting nothing off. A lower maximum pulls a value down."""
    wanted = _pairs(game.world, name, pairs)
    new_name = wanted.pop("name", None)
    if wanted:
        _override(game, name, wanted)
    if new_name is not None:
        rename(game, game[name.id], read_new_name(new_name))


def _override(game: Game, name: Creature, wanted: dict[str, str]) -> None:
    keys = keys_of(game.world, name)
    before = numbers_of(game.world, name)
    for id in sorted(wanted, key=lambda id: (not keys[id].first, id == "status")):
        try:
            _set(game, game[name.id], id, keys[id], wanted[id])
        except Malformed as error:
            label = keys[id].label[:1].upper() + keys[id].label[1:]
            raise Malformed(f"{label}: {error}").on_a_page(f"{label}: {error.cause}") from None
    if not name.monster:
        slots.resize(game, name.id)
    for ruleset in overriding(Ruleset.on_override):
        ruleset.on_override(game, name.id)
    changes = changes_since(game.world, game[name.id], before, always=wanted)
    game.emit(events.Overridden(game[name.id], changes))


Numbers = tuple[tuple[str, int | str], ...]
"""Each key of someone's sheet, with its value as the story shows it."""


def numbers_of(world: World, me: Creature) -> Numbers:
    return tuple((id, _shown(world, me, id, key)) for id, key in keys_of(world, me).items())


def changes_since(
    world: World, me: Creature, before: Numbers, always: Collection[str] = ()
) -> events.Changes:
    """The keys that differ now, and those of `always`, each by its label."""
    keys, now = keys_of(world, me), dict(numbers_of(world, me))
    changed = ((id, was) for id, was in before if id in now and (was != now[id] or id in always))
    return tuple((keys[id].label, was, now[id]) for id, was in changed)


def _shown(world: World, creature: Creature, id: str, key: Key) -> int | str:
    group, _, stat = id.partition(".")
    if stat:
        return base_of(world).stat(creature, stat) if group == "stats" else creature.base_stat(stat)
    value = getattr(Creature.on(world.rules).of(creature), key.field or id)
    if id == "employer":
        return world.creatures[value].name if value in world.creatures else "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return len(value) if isinstance(value, tuple) else "none" if value == "" else value


def _set(game: Game, me: Creature, id: str, key: Key, word: str) -> None:
    kind, value = key.kind, Creature.on(game.world.rules)._field_defaults.get(key.field or id)
    if not (key.optional and folded(word) in ("", "none")):
        value = kind.find(game.world, kind.read(word)) if kind.find else kind.read(word)
    if key.set:
        key.set(game, me, value)
    else:
        game.change_named(me.id, {key.field or id: value})


def settings(world: World, _: object) -> list[str]:
    every = every_setting(world.rules).items()
    return [f"{name}={choice}" for name, setting in every for choice in setting.choices]


SETTING = Kind("NAME=VALUE", "A setting; 'rulings' lists them", completes=settings, takes="many")


@command("ruling dice=together", in_features=False)
def ruling(game: Game, pairs: Annotated[tuple[str, ...], SETTING]) -> None:
    """Change settings from now on."""
    before = game.world.rulings
    after = ruled(before, pairs, game.world.rules)
    game.world = game.world._replace(rulings=after)
    game.emit(events.Ruled(tuple(differing(before, after, game.world.rules))))
