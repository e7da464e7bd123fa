"""Whether flat keys from outside make a world that the rules can play in."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from random import Random
from typing import Annotated, Any, get_args

from onemore.contracts.base import BASES, base_of
from onemore.contracts.registry import overriding
from onemore.contracts.ruleset import Ruleset
from onemore.engine import Game, Question, agenda, dice
from onemore.engine.game import as_result
from onemore.engine.live import asking
from onemore.engine.questions import QUESTIONS
from onemore.engine.world import codec
from onemore.engine.world.bounds import Among, Between
from onemore.engine.world.changes import PLAIN, applied, changes
from onemore.engine.world.creatures import GM, MAKING, NO_STATS, STASH, STATS, Creature
from onemore.engine.world.homebrew import OURS, Homebrew
from onemore.engine.world.shelves import texts_in
from onemore.engine.world.state import Frame, Waiting, World
from onemore.engine.world.tables import MAX_TABLES, RandomTable
from onemore.errors import Malformed, Refused
from onemore.rulesets.core import content
from onemore.rulesets.core.commands.kinds import MAX_NAME, read_new_name
from onemore.rulesets.core.newcomers import (
    MAX_CHARACTERS,
    MAX_MONSTERS,
    MAX_STASHES,
    check_name_free,
)
from onemore.rulesets.core.own_tables import check_word
from onemore.rulesets.core.slots import slot_counts
from onemore.rulesets.core.table_dice import as_dice, reach
from onemore.rulesets.core.tables import table_ids
from onemore.storage.schema import Invalid, Validator, annotations, check_bound
from onemore.text import printable

_NUMBER = re.compile("[1-9][0-9]{0,17}")

_MOST_STEPS = 300
"""Of one trial of an open question, as a pack's features can make a chain very long."""


def valid_world(state: Mapping[str, Any], at: str, trials: int = 8) -> World:
    """The world that all those flat keys make. Raises `Invalid`, with `at` before the key."""
    _expect("rules" in state, f"{at}rules", "This key is missing.")
    Validator(Annotated[str, Among(BASES)])(state["rules"], f"{at}rules")
    for key, data in state.items():
        _expect(data is not None, at + key, "This can't be null.")
    return valid_change(None, state, at, trials)


def valid_change(old: World | None, values: Mapping[str, Any], at: str, trials: int = 1) -> World:
    """The world with those keys changed, having validated all that they bear on.

    Each open question among them is played out `trials` times, on a copy.
    """
    _expect(not (old and "rules" in values), f"{at}rules", "A campaign keeps its base.")
    touched = _check_types(old, values, at)
    world = applied(old, values)
    if old and any(key.startswith("book/") for key in values):  # someone may need what has gone
        rest = {key: after for key, (_, after) in changes(None, world).items()}
        values = {key: it for key, it in rest.items() if not key.startswith("book/")} | {**values}
    values = {key: data for key, data in values.items() if data is not None}
    for key, data in values.items():
        _validator(key, at, world.rules)(data, at + key, world)
    most = MAX_CHARACTERS + MAX_MONSTERS + MAX_STASHES
    _expect(len(world.creatures) <= most, f"{at}creatures", "There are more than a campaign holds.")
    for who in sorted(touched & world.creatures.keys()):
        check_creature(world, world.creatures[who], f"{at}creatures/{who}/")
    for waiting in world.waiting:
        known = waiting.who == GM or waiting.who in world.creatures
        _expect(known, f"{at}waiting/{waiting.id}.who", "Nobody has that number.")
    _check_homebrew(world, values, at)
    for key, data in values.items():
        if isinstance(data, dict) and "id" in data and not key.startswith("creatures/"):
            own = key.split("/", 2)[-1] == str(data["id"])
            _expect(own, f"{at}{key}.id", "This isn't the id in its key.")
        if key.startswith("waiting/"):
            _check_question(world, data, at + key, trials)
    return world


def _validator(key: str, at: str, base: str) -> Validator:
    """The validator of a flat key's value. Raises `Invalid` for an unknown key."""
    creature: Any = Creature.on(base)
    match key.split("/", 2):
        case ["creatures", who, field] if _NUMBER.fullmatch(who) and field in annotations(creature):
            return _field_validator(creature, field)
        case ["waiting", number] if _NUMBER.fullmatch(number):
            return _field_validator(World, "waiting")
        case ["book", shelf, id] if shelf in Homebrew._field_types and id == printable(id) != "":
            return _field_validator(Homebrew, shelf)
        case [field] if field in PLAIN:
            return _field_validator(World, field)
    raise Invalid(at + key, "There is no such key here.")


@cache
def _field_validator(record: type, field: str) -> Validator:
    """For the value of one flat key, which holds a single question or a single item of a shelf."""
    kind = annotations(record)[field]
    if record is Homebrew:
        kind = get_args(kind)[1]
    return Validator(Waiting if field == "waiting" else kind)


def _check_types(old: World | None, values: Mapping[str, Any], at: str) -> set[int]:
    """Validates the types that `applied` needs, and gives the ids of the creatures that change."""
    touched: dict[int, dict[str, Any]] = {}
    for key, data in values.items():
        validate = _validator(key, at, old.rules if old else values["rules"])
        if data is not None:
            validate(data, at + key)
        if key.startswith("creatures/"):
            _, who, field = key.split("/")
            touched.setdefault(int(who), {})[field] = data
    for id, fields in touched.items():
        known = old.creatures.get(id) if old else None
        if not (known and fields.get("id", id) is None):
            for field in ("id", "name"):
                there = fields.get(field, known) is not None
                _expect(there, f"{at}creatures/{id}/{field}", "This key is missing.")
            own = fields.get("id", id) == id and not (known and "monster" in fields)
            _expect(own, f"{at}creatures/{id}/id", "This is someone else's number.")
    return set(touched)


def _expect(holds: object, key: str, problem: str) -> None:
    if not holds:
        raise Invalid(key, problem)


@contextmanager
def _refusals_at(key: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Invalid(key, str(refusal)) from None


def check_creature(world: World, me: Creature, at: str) -> None:
    """Raises `Invalid` if its fields, each valid alone, don't go together."""
    with _refusals_at(f"{at}name"):
        read_new_name(re.sub(r" \d{1,3}$", "", me.name) if len(me.name) > MAX_NAME else me.name)
        check_name_free(world, me.name, me.id)
    for field in ("stats", "base_stats"):
        fits = len(NO_STATS) <= len(getattr(me, field)) <= len(STATS)
        _expect(fits, at + field, f"Expected {len(STATS)} numbers.")
    _expect(me.hp <= me.max_hp, f"{at}hp", "This can't be above max_hp.")
    if me.monster or me.status == MAKING:
        _expect(not (me.mind or me.pack), f"{at}mind", "Only a finished character has slots.")
    elif me.status != STASH:
        _check_character(world, me, at)
    for ruleset in overriding(Ruleset.check):
        for field, problem in ruleset.check(world, me):
            raise Invalid(at + field, problem)


def _check_character(world: World, me: Creature, at: str) -> None:
    base, scores = base_of(world), dict(zip(STATS, me.stats, strict=False))
    for stat in base.stats:
        check_bound(Between(1, base.top_stat), me.base_stat(stat), f"{at}base_stats.{stat}", world)
        check_bound(Between(0, me.base_stat(stat)), scores[stat], f"{at}stats.{stat}", world)
    for store, size in slot_counts(world, me).items():
        slots, key = store.slots(me), at + store.field
        _expect(len(slots) == size, key, f"Those stats give {size} slots; an empty one is null.")


def _check_place(world: World, id: str, table: RandomTable) -> None:
    """A table's id, its word and its adventure."""
    book, shipped = world.homebrew, content.shipped(world.rules)
    check_word(world, id)
    check_word(world, table.word)
    if len(book.tables) > MAX_TABLES:
        raise Malformed(f"A campaign holds {MAX_TABLES} tables at most.")
    if table.adventure and (id in shipped or table.adventure not in book.adventures):
        raise Malformed("It can't belong to that adventure.")
    if table.word != id and (id in shipped or (table.word in shipped and not table.adventure)):
        raise Malformed("A table that replaces one of onemore's has that one's id as its word.")
    theirs = [one.word for one in book.tables.values() if one.adventure == table.adventure]
    if not table.word or theirs.count(table.word) > 1:
        raise Malformed("A table needs a word of its own.")


def _check_homebrew(world: World, values: Mapping[str, Any], at: str) -> None:
    homebrew = world.homebrew
    for id, table in homebrew.tables.items():
        if (key := f"book/tables/{id}") in values:
            with _refusals_at(at + key):
                _check_place(world, id, table)
                if not (reach(table.dice) and as_dice(table.dice)):
                    raise Malformed("A table needs dice like 1d20.")
                if any(row.low > row.high for row in table.rows):
                    raise Malformed("A row ends before it begins.")
                if len({row.id for row in table.rows} - {""}) < len(table.rows):
                    raise Malformed("Each row needs an id of its own.")
    for key, data in values.items():
        if key.startswith("book/maps/"):
            one_kind = bool(data.get("picture")) != bool(data.get("plan"))
            _expect(one_kind, at + key, "A map has either a picture or a plan.")
    for id, owner in texts_in(homebrew.breeds, "adventure").items():
        check_bound(
            Among((OURS, *homebrew.adventures)), owner, f"{at}book/breeds/{id}.adventure", world
        )
    for shelf in ("vetoes", "rewordings"):
        for id in getattr(homebrew, shelf):
            check_bound(Among(table_ids), id, f"{at}book/{shelf}/{id}", world)


class _RandomSource(Random):
    """Gives any face and any answer."""

    def die(self, game: Game, who: int, sides: int, purpose: str, for_gm: bool) -> int:
        return self.choice(dice.faces(sides))

    def answer(
        self, game: Game, who: int, question: Question, options: tuple[str, ...], details: Any
    ) -> str:
        return self.choice(options)


def _check_question(world: World, data: Any, key: str, trials: int) -> None:
    """Plays an open question's chain on a copy, as valid arguments may still not go together."""
    waiting: Waiting = codec.decode(data)
    check_bound(Among(QUESTIONS), waiting.ask, f"{key}.ask", world)
    for sides, face in waiting.kept:
        fits = isinstance(sides, str) or face in dice.faces(sides)
        _expect(fits, f"{key}.kept", "A die has no such face.")
    chains = [waiting.agenda]
    if trials > 1:  # also each step alone, as some are reached only by rare dice
        chains += [(frame,) for frame in _whole_frames(data)]
    source = _RandomSource(waiting.id)
    try:
        asking(world, waiting)
        for chain in chains * trials:
            game = Game(world._replace(acting=waiting.acting), source)
            game.results, game.spread = waiting.results, waiting.spread
            with suppress(Refused):
                agenda.run(game, None, chain, most=_MOST_STEPS)
            as_result(game.results)
    except Exception:
        raise Invalid(f"{key}.agenda", "These steps can't be played in this campaign.") from None


def _whole_frames(data: Any) -> Iterator[Frame]:
    """The steps anywhere in the JSON that have all their arguments."""
    for item in codec.objects_in(data):
        step = codec.named(item.get("$step", ""))
        if step and not (codec.leading_record(step) and codec.argument_names(step)[0] not in item):
            yield codec.decode(item)
