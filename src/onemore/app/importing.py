"""Storing monsters or an adventure that have been read, as one entry of the log."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from onemore.app import Host
from onemore.engine import Game
from onemore.engine.live import Inputs, Live
from onemore.engine.world.adventures import rooms_of, title_of, with_present
from onemore.engine.world.state import World
from onemore.rulesets.core.breeds import names_of
from onemore.rulesets.core.events import Prepared
from onemore.rulesets.core.rooms import adventure_titled
from onemore.rulesets.core.settling import settle
from onemore.text import counted, few, listed

if TYPE_CHECKING:
    from onemore.formats.adventures import Adventure
    from onemore.formats.bestiaries import Monster
    from onemore.formats.bestiaries.storing import Stocked
    from onemore.formats.replacing import Consent

MOST_WARNINGS = 20
Amended = tuple[World, list[str]]
"""A world with the edits that were made before it was kept, and what to tell the GM of them."""


def record_prep(host: Host, world: World, lines: Sequence[str], line: str) -> list[str]:
    """Stores the world as one entry of the log, whose lines are the GM's alone. Gives its story."""
    from onemore.formats.packs import check_writable

    before = host.campaign.world

    def start(game: Game) -> None:
        for text in lines:
            game.emit(Prepared(text))
        settle(game, before)

    outcome = Live(world, Inputs(), host.random).play(start)
    check_writable(outcome.world)
    host.campaign.record(outcome.world, outcome.lines, line=line, events=outcome.events)
    return [one.text for one in outcome.lines]


def store_monsters(
    host: Host,
    monsters: Sequence["Monster"],
    consent: "Consent",
    file: str = "",
    amend: Callable[["Stocked"], Amended] | None = None,
) -> tuple[Sequence["Monster"], list[str]]:
    """Stores them among the campaign's own. Gives them as stored, and what to tell the GM."""
    from onemore.formats.bestiaries.storing import with_monsters
    from onemore.formats.replacing import losses

    with host.campaign.writing():
        world, stored, renamed = stocked = with_monsters(
            host.campaign.world, monsters, file, consent
        )
        lines = [f"The GM imports {counted(len(stored), 'monster')} into the bestiary."]
        if lost := losses(host.campaign.world, world):
            lines.append(f"It replaces {few(lost)}.")
        world, edits = amend(stocked) if amend else (world, [])
        lines += [*first_lines(renamed), *first_lines(edits)]
        line = f"bestiary import {file.rpartition('/')[2]}"
        return stored, record_prep(host, world, lines, line.strip())


def store_adventure(
    host: Host,
    read: "Adventure",
    title: str = "",
    amend: Callable[[World], Amended] | None = None,
    *,
    play: bool = True,
) -> tuple[str, list[str]]:
    """Stores it by `with_adventure`, and gives its title and what to tell the GM. Without `play`,
    the adventure that is present stays so."""
    from onemore.formats.adventures import as_stored
    from onemore.formats.adventures.storing import with_adventure

    with host.campaign.writing():
        before = host.campaign.world
        world, update, told = with_adventure(before, read, title)
        asked, title, left = title, title_of(world), before.situation.present
        rooms, monsters, edits = len(read.rooms), len(as_stored(read).monsters), list[str]()
        if amend:
            world, edits = amend(world)
            rooms, monsters = len(rooms_of(world)), len(names_of(world, [world.situation.present]))
        parts = [counted(rooms, "room"), counted(monsters, "monster")]
        names = [one.table.name for one in read.tables]
        parts += [counted(len(read.maps), "map")] * bool(read.maps and not update)
        parts += [f"the table{'s' * bool(names[1:])} {listed(names)}"] if names else []
        lines = [f"The GM {'updates' if update else 'imports'} {title}: {listed(parts)}."]
        lines += [*first_lines(told), *first_lines(edits)]
        if not (update or asked) and adventure_titled(before, read.title):
            lines.append(
                f"Too few of its rooms are the same for it to update {read.title}. If it should, "
                "undo this and name that adventure, with --as or on the Prep page."
            )
        if left not in ("", world.situation.present):
            world = world if play else with_present(world, left)
            was = title_of(before)
            lines.append(f"{was} waits as the party left it." if play else f"{was} goes on.")
        return title, record_prep(host, world, lines, f"adventure import {title}")


def first_lines(lines: list[str], rest: str = "") -> list[str]:
    more = [f"There are {len(lines) - MOST_WARNINGS:,} more{rest}."]
    return [*lines[:MOST_WARNINGS], *more * (len(lines) > MOST_WARNINGS)]
