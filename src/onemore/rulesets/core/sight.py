"""The world as players see it, built from the fields and shelves that the rulesets name."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from onemore.contracts.registry import declarations_on
from onemore.contracts.sight import Fields, ForSight
from onemore.engine.live import is_private
from onemore.engine.secrets import secret_conditions
from onemore.engine.world.creatures import Creature
from onemore.engine.world.homebrew import Homebrew
from onemore.engine.world.journal import pages_of
from onemore.engine.world.records import replace
from onemore.engine.world.state import SeenWorld, Waiting, World
from onemore.engine.world.tables import RandomTable, Row
from onemore.rulesets.core import tables
from onemore.rulesets.core.hiding import in_sight
from onemore.rulesets.core.links import Veil


@cache
def every_sight(base: str) -> list[ForSight]:
    """What the rulesets let players see in a campaign on that base."""
    return declarations_on(ForSight, base)


def players_world(world: World) -> SeenWorld:
    """The world as every player sees it."""
    creatures, shelves = [_seen(world, one) for one in in_sight(world)], dict[str, Any]()
    fields = dict[str, Any]()
    for one in every_sight(world.rules):
        shelves |= one.homebrew(world, creatures)
        fields |= one.world(world)
    seen = World(
        world.rules,
        world.rulings,
        world.clock,
        world.session,
        {one.id: one for one in creatures},
        tuple(_asking(one) for one in world.waiting if not is_private(world, one)),
        Homebrew(**shelves),
        world.serial,
        world.asked,
        **fields,
    )
    return SeenWorld(seen)


def _seen(world: World, me: Creature) -> Creature:
    seen, has_secrets = _in_the_open(world.rules, me)
    for one in every_sight(world.rules) if has_secrets and not me.monster else ():
        seen = replace(seen, **one.beside_secrets(world, seen))
    if any("[[" in note.text for note in seen.notes):
        veil = Veil(pages_of(world))
        seen = replace(seen, notes=tuple(it._replace(text=veil.over(it.text)) for it in seen.notes))
    return seen


@lru_cache(maxsize=512)  # most are as they were before the latest command
def _in_the_open(base: str, me: Creature) -> tuple[Creature, bool]:
    """With whether they have any secret condition."""
    has = vars(me)
    named = (
        it for one in every_sight(base) for it in (one.monsters if me.monster else one.characters)
    )
    fields = {field: has[field] for field in named if field in has}
    for one in () if me.monster else every_sight(base):
        fields |= one.veiled(me)
    secrets = secret_conditions(me)
    for field in secrets.keys() & fields.keys():
        fields[field] = tuple(it for it in fields[field] if not it.secret)
    if keys := {it.key for theirs in secrets.values() for it in theirs}:
        fields["mind"] = tuple(None if held and held.key in keys else held for held in me.mind)
    fields["notes"] = tuple(note for note in me.notes if not note.secret)
    fields["conditions"] = tuple(  # the real keys would count the hidden monsters
        it._replace(key=place) for place, it in enumerate(fields.get("conditions", ()), 1)
    )
    return Creature(**fields), bool(secrets)


def _asking(waiting: Waiting) -> Waiting:
    """With only the step that asks, which is what advice needs."""
    return Waiting(
        *(waiting.id, waiting.who, waiting.ask, waiting.agenda[-1:], waiting.command),
        for_gm=waiting.for_gm,
    )


_UNREAD = RandomTable("The GM's", "1d1", (Row(1, 1, "", "1"),))
"""In place of a secret table that the rules roll, or they would take the stand-in for it."""


def _read(world: World, id: str) -> RandomTable:
    """A table that the rules roll. Its rows don't say which of the GM's things they stand for."""
    table = world.homebrew.tables[id]
    if tables.is_secret(world, id):
        return _UNREAD._replace(word=table.word, secret=True)
    rows = (row._replace(references=()) for row in tables.table_named(world, id).rows)
    return table._replace(rows=tuple(rows))


def _tables(world: World, _: Sequence[Creature]) -> Fields:
    book = world.homebrew
    seen = {id: _read(world, id) for id in book.tables if tables.part_played(world, id)}
    return {"tables": seen} | {
        shelf: {
            id: rows for id, rows in getattr(book, shelf).items() if not tables.is_secret(world, id)
        }
        for shelf in ("vetoes", "rewordings", "row_features")
    }


_OF_ANYONE = ("id", "name", "status", "monster", "conditions", "missed")

DECLARED = ForSight(
    characters=(
        *_OF_ANYONE,
        *("level", "stats", "base_stats", "hp", "max_hp", "character_class", "ancestry", "weapon"),
        *("ac", "bonus", "returns_as", "death_put_off", "mind", "pack", "unslotted", "employer"),
    ),
    monsters=_OF_ANYONE,
    homebrew=_tables,
)
