"""Storing, retitling and handing out pages."""

from collections.abc import Mapping
from itertools import chain, count

from onemore.engine import Game
from onemore.engine.durations import TURN
from onemore.engine.world.journal import (
    MAX_TITLE,
    Handout,
    Journal,
    Page,
    author_of,
    open_pages,
    pages_of,
    titled,
)
from onemore.engine.world.records import replace
from onemore.engine.world.state import World
from onemore.rulesets.journal import events
from onemore.text import name_key

MAX_FORMERLY = 50


def put(game: Game, id: str, page: Page | None) -> None:
    """Stores the page under that id; with None, removes the one that is there."""
    pages = {key: one for key, one in {**pages_of(game.world), id: page}.items() if one}
    game.world = game.world._replace(homebrew=replace(Journal.of(game.world.homebrew), pages=pages))


def retitled(page: Page, title: str) -> Page:
    """The page with that title, and its last one kept for the links that use it."""

    def with_last(titles: tuple[str, ...]) -> tuple[str, ...]:
        kept = (one for one in (*titles, page.title) if name_key(one) != name_key(title))
        return tuple(dict.fromkeys(kept))[-MAX_FORMERLY:]

    if page.revealed:
        return page._replace(title=title, formerly=with_last(page.formerly))
    return page._replace(title=title, drafted_as=with_last(page.drafted_as))


def free_title(pages: Mapping[str, Page], title: str, mark: str) -> str:
    """The title, with the mark in brackets if any of those pages has it."""
    marks = (f" ({mark[:30]}{f' {number}' * (number > 1)})" for number in count(1))
    marked = (title[: MAX_TITLE - len(one)].rstrip() + one for one in marks)
    return next(one for one in chain([title], marked) if not titled(pages, one))


def hand_out(game: Game, id: str) -> None:
    """Shows everyone the page as it is now. A player's namesake takes its author's name."""
    world, pages = game.world, pages_of(game.world)
    page, known = pages[id], open_pages(pages)
    number = 1 + max((one.handout.number for one in pages.values() if one.handout), default=0)
    handout = Handout(number, world.session, world.clock)
    put(game, id, page._replace(revealed=True, as_seen=None, handout=handout))
    game.emit(events.PageRevealed(page.title))
    if not page.revealed and (other := titled(known, page.title)):
        theirs = pages[other]
        name = "".join(one for one in author_of(world, theirs) if one not in "[]|")
        title = free_title(known, theirs.title, name)
        put(game, other, retitled(theirs, title))
        game.emit(events.PageRetitled(title, None, theirs.title))


def handouts(world: World) -> list[tuple[Handout, Page]]:
    """Those of this game session that players can still read, newest first."""
    handed = ((one.handout, one) for one in pages_of(world).values() if one.revealed)
    found = [(it, one) for it, one in handed if it and it.session == world.session]
    return sorted(found, key=lambda pair: -pair[0].number)


def on_the_screen(world: World) -> Page | None:
    """The latest handout, until a turn has passed or the GM closes it."""
    for it, page in handouts(world)[:1]:
        if not it.closed and world.clock - it.clock < TURN:
            return page
    return None
