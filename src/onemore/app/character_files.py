"""One character as JSON, to take to another campaign. docs/programs.md describes it."""

import json
from collections.abc import Callable
from functools import cache, partial
from random import Random
from typing import Annotated, Any, get_type_hints

from onemore.app import character_ids
from onemore.contracts.base import base_of
from onemore.engine import Game
from onemore.engine.live import Inputs, Live
from onemore.engine.world.bounds import Among, OnExport
from onemore.engine.world.codec import decode, encode, named, objects_in
from onemore.engine.world.creatures import NO_STATS, STATS, STATUSES, Creature, with_stat
from onemore.engine.world.records import replace
from onemore.engine.world.state import World
from onemore.errors import Illegal
from onemore.rulesets.core import events
from onemore.rulesets.core.newcomers import enrol
from onemore.rulesets.core.settling import settle
from onemore.rulesets.core.traits import traits_of
from onemore.storage import Campaign
from onemore.storage.exporting import FORMAT
from onemore.storage.rows import Json
from onemore.text import folded, quoted

_STATS = ("stats", "base_stats")


@cache
def _fields_that_are(marker: OnExport, record: Any) -> list[str]:
    hints = getattr(record, "_field_types", None) or get_type_hints(record, include_extras=True)
    return [name for name, kind in hints.items() if marker in getattr(kind, "__metadata__", ())]


def character_json(world: World, character: Creature) -> str:
    """The text of a character's export, with their secrets and their gods."""
    kind: Any = Creature.on(world.rules)
    whole, left = kind.of(character)._asdict(), _fields_that_are(OnExport.LEFT_BEHIND, kind)
    fields = {key: encode(whole[key]) for key in whole if key not in left}
    for key in _STATS:
        scores = dict(zip(STATS, fields[key], strict=False))
        fields[key] = {stat: scores[stat] for stat in base_of(world).stats}
    gods = world.homebrew._asdict()["gods"]
    document = {
        "onemore": "character",
        "format": FORMAT,
        "rules": world.rules,
        "clock": world.now(character),
        "character": fields,
        "gods": {id: encode(gods[id]) for id in (fields["god"], fields["cult"]) if id in gods},
        "names": character_ids.names_in(world, fields),
    }
    return json.dumps(document, ensure_ascii=False, indent=2) + "\n"


def import_character(campaign: Campaign, document: Json, name: str, line: str) -> list[str]:
    """Validates what `read_export` gave, and adds them in one entry. Gives its story."""
    from onemore.storage.validation import check_creature

    def start(game: Game) -> None:
        before = game.world
        here = partial(character_ids.id_here, before, document.get("names", {}))
        _add_gods(game, document["gods"], here)
        character = _character(game, document["character"], before.clock - document["clock"], here)
        called = name or character.name
        if any(folded(one.name) == folded(called) for one in game.world.creatures.values()):
            raise Illegal(f"There is already someone called {quoted(called)}.", "add --as NAME")
        soonest = before.now(character) + 1  # for a timer that an edited file has overdue
        timed = (
            it if it.ends is None else it._replace(ends=max(it.ends, soonest))
            for it in character.conditions
        )
        character = replace(character, conditions=tuple(timed))
        character = replace(character, id=enrol(game, called).id, name=called)
        check_creature(game.world, character, "character.")
        game.put(character)
        game.emit(events.Imported(character))
        theirs = document["character"].get("standing", ())
        theirs = (*theirs, *(it.id for it in character.conditions if not it.text))
        lacking = tuple(id for id in dict.fromkeys(theirs) if id not in traits_of(game.world))
        origins = character_ids.origins_lacking(before, document.get("names", {}))
        if lacking or origins:
            game.emit(events.RulesLacking(lacking, origins))
        settle(game, game.world)

    with campaign.writing():
        if (theirs := document["rules"]) != (ours := campaign.world.rules):
            raise Illegal(f"That character plays {theirs}, and can't join a campaign on {ours}.")
        outcome = Live(campaign.world, Inputs(), Random()).play(start)
        campaign.record(outcome.world, outcome.lines, line=line)
    return [one.text for one in outcome.lines]


def _add_gods(game: Game, gods: Json, here: Callable[[str, str], str]) -> None:
    """Adds an export's gods to the campaign, except those that it has already."""
    from onemore.storage.schema import Invalid, Validator, annotations
    from onemore.storage.validation import valid_change

    if len(gods) > 2:
        raise Invalid("gods", "A character has two at most: their own, and their cult's.")
    for theirs, given in gods.items():
        id = here("gods", theirs)
        god = given if id == theirs else given | {"id": id}
        try:
            Validator(annotations(Creature)["god"])(id, "gods", game.world)
        except Invalid:
            game.world = valid_change(game.world, {f"book/gods/{id}": god}, "")
            game.emit(events.GodImported(god["name"]))


def _character(
    game: Game, data: Json, rounds_later: int, here: Callable[[str, str], str]
) -> Creature:
    """The validated character, with new keys and this campaign's ids. Each timer has as long to run
    as it had."""
    from onemore.storage.schema import Validator, annotations

    creature: Any = Creature.on(game.world.rules)
    left = _fields_that_are(OnExport.LEFT_BEHIND, creature)
    kinds = {key: kind for key, kind in annotations(creature).items() if key not in left}
    kinds |= dict.fromkeys(_STATS, dict.fromkeys(base_of(game.world).stats, int))
    kinds["status"] = Annotated[str, Among(STATUSES)]
    validate = Validator(kinds, optional=kinds.keys() - {"name", *_STATS})
    validate(data, "character")
    character_ids.exchange(data, here)
    for record, field in _values_that_are(OnExport.RETIMED, data, creature):
        record[field] += rounds_later
    keyed = _values_that_are(OnExport.RENUMBERED, data, creature)
    keys = {old: game.new_key() for old in sorted({record[field] for record, field in keyed})}
    for record, field in keyed:
        record[field] = keys[record[field]]
    validate(data, "character", game.world)
    fields: dict[str, Any] = dict.fromkeys(_STATS, NO_STATS)
    for key in _STATS:
        for stat, score in data[key].items():
            fields[key] = with_stat(fields[key], stat, score)
    return Creature.on(game.world.rules)(
        **fields, **{key: decode(data[key]) for key in data if key not in _STATS}
    )


def _values_that_are(marker: OnExport, character: Json, creature: type) -> list[tuple[Json, str]]:
    """Each such field that is set, anywhere in a character's JSON, with the object that has it."""
    return [
        (record, field)
        for record in objects_in(character)
        for field in _fields_that_are(marker, named(record.get("$", "")) or creature)
        if record.get(field)
    ]
