"""D10: choosing, retitling and removing an adventure."""

from collections.abc import Mapping
from functools import reduce
from typing import Annotated

from onemore.engine import Game
from onemore.engine.commands import Kind, command
from onemore.engine.world.adventures import (
    oldest_first,
    room_key,
    rooms_of,
    title_of,
    with_delve,
    with_present,
)
from onemore.engine.world.homebrew import OURS
from onemore.engine.world.ids import Thing
from onemore.engine.world.records import replace
from onemore.engine.world.state import Delve, World
from onemore.engine.world.tables import RandomTable
from onemore.errors import Illegal
from onemore.rulesets.core.breeds import names_of
from onemore.rulesets.core.commands.people import remove
from onemore.rulesets.core.removing import uses_of, without
from onemore.rulesets.core.rooms import ADVENTURE, adventure_titled, listing, read_title
from onemore.rulesets.core.settling import settle
from onemore.rulesets.core.table_names import tables_of
from onemore.rulesets.dungeon import events, leaving

HEADING = "The dungeon"
Title = Annotated[str, ADVENTURE]


def _report(game: Game) -> None:
    game.report(adventures=())
    for one in listing(game.world):
        game.report("+adventures", **one)


def _turn_to(game: Game, id: str) -> None:
    world = game.world = with_present(game.world, id)
    game.emit(events.AdventureChosen(title_of(world), room_key(world, world.situation.room) or ""))


@command('adventure use "One More Coat"', rule="D10", in_features=False)
def adventure_use(game: Game, title: Title) -> None:
    """Turn to one of the campaign's adventures, where the party left it."""
    was = game.world.situation.present
    _turn_to(game, title)
    leaving.turn_away(game, was)
    _report(game)


@command('adventure rename Mill "The Old Mill"', rule="D10", in_features=False)
def adventure_rename(
    game: Game,
    title: Annotated[str, ADVENTURE._replace(takes="one")],
    new: Annotated[str, Kind("NEW", "The new title", read_title, takes="rest")],
) -> None:
    """Change an adventure's title."""
    world, book = game.world, game.world.homebrew
    if (other := adventure_titled(world, new)) not in (None, title):
        raise Illegal(f"There is already an adventure called {title_of(world, other)}.")
    adventures = {**book.adventures, title: book.adventures[title]._replace(title=new)}
    game.world = world._replace(homebrew=replace(book, adventures=adventures))
    game.emit(events.AdventureRenamed(title_of(world, title), new))
    _report(game)


@command("adventure remove Mill", rule="D10", in_features=False)
def adventure_remove(game: Game, title: Title) -> None:
    """Remove an adventure, with its rooms, kinds of monster, tables and hidden monsters. Its
    stashes are kept."""
    before, rooms = game.world, rooms_of(game.world, title)
    unmet = [one for one in before.monsters() if one.hidden and one.room in rooms]
    staying = {id: one for id, one in before.creatures.items() if one not in unmet}
    kinds, tables = names_of(before, [title]), tables_of(before, title)
    things = [Thing("tables", id) for id in tables] + [Thing("breeds", id) for id in kinds]
    world = _without_rooms(game.world, title)
    outside = _blanked(world._replace(creatures=staying), tables)
    uses = [use for thing in things for use in uses_of(outside, thing)]
    game.world = reduce(without, [*things, Thing("adventures", title)], world)
    names = tuple(one.name for one in tables.values())
    game.emit(
        events.AdventureRemoved(
            title_of(before, title), len(rooms), (*kinds.values(),), names, (*dict.fromkeys(uses),)
        )
    )
    if unmet:
        remove(game, unmet)
    if before.situation.present == title:
        _turn_to(game, next(reversed(oldest_first(game.world)), OURS))
    settle(game, before)
    _report(game)


def _blanked(world: World, tables: Mapping[str, RandomTable]) -> World:
    """With nothing in those tables' rows, so that only the uses outside them are found."""
    blank = {id: one._replace(rows=()) for id, one in tables.items()}
    book = replace(world.homebrew, tables={**world.homebrew.tables, **blank})
    return world._replace(homebrew=book)


def _without_rooms(world: World, adventure: str) -> World:
    """Nor what the adventure remembers, nor what its file gave."""
    book, gone = world.homebrew, rooms_of(world, adventure)
    rooms = {id: book.rooms[id] for id in book.rooms if id not in gone}
    sources = {key: one for key, one in book.sources.items() if one.file != adventure}
    world = world._replace(homebrew=replace(book, rooms=rooms, sources=sources))
    return with_delve(world, Delve(adventure))
