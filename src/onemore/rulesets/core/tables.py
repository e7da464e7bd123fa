"""Rolling on tables, with the campaign's replacements, vetoes and rewordings."""

from collections.abc import Callable, Collection
from functools import lru_cache
from typing import Annotated, NamedTuple, TypeVarTuple

from onemore.contracts.registry import overriding
from onemore.contracts.ruleset import RULESETS, Ruleset, Shipped
from onemore.engine import Game, dice, later, step
from onemore.engine.world.adventures import nearest_first
from onemore.engine.world.bounds import Among
from onemore.engine.world.codec import stored
from onemore.engine.world.creatures import Creature
from onemore.engine.world.state import Frame, World
from onemore.engine.world.tables import RandomTable, Row, by_number
from onemore.rulesets.core import content, events
from onemore.rulesets.core.row_wording import as_named, outdated
from onemore.rulesets.core.traits import TRAITS, Trait, rows_of, wording

Args = TypeVarTuple("Args")


@stored("drawn")
class Drawn(NamedTuple):
    """What a table gave. The text is empty if the table had nothing to give."""

    row: int = 0
    text: str = ""
    feature: str = ""
    table: str = ""
    id: str = ""
    """The ids of the table and the row."""

    @property
    def origin(self) -> str:
        """Both ids in one, for whatever a character keeps of the row; '' if it is no row's."""
        return self.id and f"{self.table}/{self.id}"


def table_ids(world: World) -> list[str]:
    """The group's tables, nearest first (D10) and then by their words; then onemore's."""
    stored, shipped = world.homebrew.tables, content.shipped(world.rules)
    rank = {owner: at for at, owner in enumerate(nearest_first(world))}
    ids = sorted(stored, key=lambda id: (rank.get(stored[id].adventure, 0), stored[id].word))
    fixed = (word for word in _variants(world) if carries_rules(world, word))
    return [*dict.fromkeys((*(id for id in ids if id not in shipped), *shipped, *fixed))]


def _variants(world: World) -> list[str]:
    return [word for one in overriding(Ruleset.more_tables) for word in one.more_tables(world)]


def rolled_by_rules(world: World) -> set[str]:
    """The words of the tables that a rule rolls, or would if the campaign had one of its own."""
    return {*content.replaceable(world.rules), *_variants(world)}


def own_table(world: World, word: str) -> str | None:
    """The id of the campaign's own stored table of that word, which is never an adventure's."""
    stored = world.homebrew.tables.items()
    return next((id for id, one in stored if one.word == word and not one.adventure), None)


def part_played(world: World, id: str) -> Shipped | None:
    """The shipped table that it is, or that the rules roll it in place of."""
    own = world.homebrew.tables.get(id)
    part = content.part_played(world.rules, own.word if own else id)
    if part and own and id not in content.shipped(world.rules):
        return part if not own.adventure and own.word in _variants(world) else None
    return part


def carries_rules(world: World, id: str) -> bool:
    """Whether its rows do things, so that no table of the group's can take its word."""
    return bool((part := content.part_played(world.rules, id)) and part.fixed)


def allowed_rows(world: World, id: str, table: RandomTable) -> list[Row]:
    """The rows that aren't vetoed."""
    if banned := vetoed(world, id):
        return [row for row in table.rows if row.id not in banned]
    return list(table.rows)


def table_named(world: World, id: str) -> RandomTable:
    """One of `table_ids` as this campaign words it: with its rewordings, and with the present names
    of whatever its rows refer to."""
    book, fixed = world.homebrew, carries_rules(world, id)
    if traits := rows_of(world, id) if fixed else ():
        worded = ((n, ": ".join(wording(world, one)), one.id) for n, one in enumerate(traits, 1))
        rows = tuple(Row(n, n, text, its) for n, text, its in worded)
        return RandomTable(id.title(), f"1d{len(open_rows(world, id))}", rows, id)
    table = book.tables.get(id)
    if table is None and fixed:
        table = next(filter(None, (one.table(world, id) for one in overriding(Ruleset.table))))
        table = by_number(table)._replace(word=id)
    table = table or content.table(world.rules, id)
    reworded = dict(book.rewordings.get(id, ()))
    stale = outdated(book, table.rows) if id in book.tables else ()
    if not (reworded or stale):
        return table
    return table._replace(
        rows=tuple(
            row._replace(text=as_named(book, reworded.get(row.id, row.text), row.references))
            if row.id in stale or row.id in reworded
            else row
            for row in table.rows
        )
    )


def open_rows(world: World, table: str) -> list[Trait]:
    """The rows of a table of traits that anyone's die can reach."""
    return [one for one in rows_of(world, table) if not one.only_for]


def trait_tables() -> list[str]:
    """The ids of the tables whose rows are traits."""
    named = {one.table for one in TRAITS.values()}
    return [id for one in RULESETS.values() for id in one.tables if id in named]


def is_secret(world: World, id: str) -> bool:
    """Players see the tables that the rules roll in the open; the rest are the GM's."""
    part, own = part_played(world, id), world.homebrew.tables.get(id)
    return part is None or part.secret or bool(own and own.secret)


def vetoed(world: World, table: str) -> Collection[str]:
    return world.homebrew.vetoes.get(table, ())


@lru_cache(maxsize=64)
def _totals(notation: str) -> frozenset[int]:
    return dice.totals(dice.parse(notation))


def _reachable(notation: str, rows: list[Row]) -> bool:
    totals = _totals(notation)
    if rows[0].low in totals:
        return True
    lowest, highest = min(totals), max(totals)
    return any(
        not totals.isdisjoint(range(max(row.low, lowest), min(row.high, highest) + 1))
        for row in rows
    )


def roll_on(
    game: Game,
    who: int,
    id: str,
    then: Callable[[Game, Drawn, *Args], None],
    *args: *Args,
    how: str = "",
) -> None:
    """Queues a roll on the table, and then a step that is given what came up.

    `how` may be `secret`, or `helpful` for a die with one side for each helpful row.
    """
    game.then(draw, who, id, (then, args), how)


@step("table.draw")
def draw(game: Game, who: int, id: Annotated[str, Among(table_ids)], then: Frame, how: str) -> None:
    world = game.world
    table, secret = table_named(world, id), how == "secret"
    rows = allowed_rows(world, id, table)
    helpful = table.helpful if how == "helpful" else None
    if helpful is not None:
        rows = [row for row in rows if row.helpful]
    if not rows or (helpful is None and not _reachable(table.dice, rows)):
        game.emit(events.NoRowLeft(table.name, None, helpful is not None, secret))
        return game.follow((then[0], (Drawn(), *then[1])))
    if helpful is not None:
        total = helpful[game.die(who, len(helpful), f"a helpful row of {table.name}") - 1]
    else:
        total = game.roll(who, table.dice, f"the {table.name} table", secret).total
    row = next((row for row in rows if row.low <= total <= row.high), None)
    text = (row.text or "nothing") if row else ""
    game.emit(
        events.RowRolled(table.name, total, text, secret, table.stand_in, whose=_whose(game, who))
    )
    if row is None:
        return game.then(draw, who, id, then, how)
    return game.follow((then[0], (drawn_from(world, id, row), *then[1])))


def _whose(game: Game, who: int) -> Creature | None:
    """The character for whom a table is rolled. Naming a monster would make the roll a secret."""
    me = game.world.creatures.get(who)
    return me if me and not me.monster else None


def drawn_from(world: World, id: str, row: Row) -> Drawn:
    """What a row of that table gives."""
    features = world.homebrew.row_features.get(id)
    return Drawn(row.low, row.text, dict(features).get(row.id, "") if features else "", id, row.id)


@step("table.told")
def just_told(game: Game, drawn: Drawn) -> None:
    """For a row that is only text for the GM: drawing it has told it."""


def draw_trait(
    game: Game, who: int, rows: list[Trait], again: Frame, barred: Collection[str] = ()
) -> tuple[int, Trait] | None:
    """One roll among a table's rows, giving the face and its trait. If it is vetoed or `barred`,
    `again` is queued; with no row left, nothing is."""
    table = rows[0].table
    name, banned = table.title(), {*vetoed(game.world, table), *barred}
    if all(one.id in banned for one in rows):
        game.emit(events.NoRowLeft(name, game.world.creatures.get(who)))
        return None
    face = game.die(who, len(rows), f"the {name} table")
    if (trait := rows[face - 1]).id in banned:
        game.emit(events.RowRolled(name, face, "", held=True, whose=_whose(game, who)))
        game.follow(again)
        return None
    game.emit(events.RowRolled(name, face, wording(game.world, trait)[0], whose=_whose(game, who)))
    return face, trait


@step("table.look-up")
def look_up(
    game: Game, who: int, id: Annotated[str, Among(table_ids)], then: Frame | None = None
) -> None:
    """A roll that gives nobody anything. `then` is given what came up, in place of `report_row`."""
    function, args = then or (report_row, ())
    if not (rows := open_rows(game.world, id)):
        part = part_played(game.world, id)
        game.then(draw, who, id, (function, args), "secret" * bool(part and part.secret))
    elif rolled := draw_trait(game, who, rows, later(look_up, who, id, then)):
        name, text = wording(game.world, rolled[1])
        game.emit(events.RowLookedUp(text))
        game.follow((function, (Drawn(rolled[0], f"{name}: {text}"), *args)))


@step("table.report")
def report_row(game: Game, drawn: Drawn) -> None:
    if drawn.text:
        game.report(row=drawn.row, text=drawn.text)


def short_name(text: str) -> str:
    """The `Name` of a row written as `Name: text`."""
    return text.partition(": ")[0]
