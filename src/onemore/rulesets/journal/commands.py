"""Writing, revealing and removing the journal's pages."""

from collections.abc import Mapping
from typing import Annotated, Any

from onemore.engine import Game
from onemore.engine.commands import Kind, Who, any_value, command, flag
from onemore.engine.events import Event
from onemore.engine.live import Live
from onemore.engine.world.creatures import GM, Creature
from onemore.engine.world.ids import new_id
from onemore.engine.world.journal import (
    MAX_TITLE,
    PLAYERS,
    Face,
    Page,
    open_pages,
    page_named,
    pages_of,
    titled,
)
from onemore.engine.world.pictures import Encoded
from onemore.errors import Forbidden, Illegal, Malformed, Unknown
from onemore.rulesets.core.commands.kinds import one_of
from onemore.rulesets.core.journal import HEADING as HEADING
from onemore.rulesets.core.journal import TITLE, page_json
from onemore.rulesets.journal import events
from onemore.rulesets.journal.keeping import free_title, hand_out, on_the_screen, put, retitled
from onemore.text import checked, lines_in, name_key, quoted, visible

MAX_TEXT = 8_000
MAX_PAGES = 1_000
"""Of the GM's. The players' are counted apart, or a refusal would tell of the GM's."""
MAX_PLAYERS_PAGES, MAX_EACH = 500, 100

Title = Annotated[str, TITLE]
Lines = tuple[str, ...]


def _read_text(word: str) -> Lines:
    text = lines_in(word)
    if len(text) > MAX_TEXT:
        raise Malformed(f"A page's text can have at most {MAX_TEXT:,} characters; shorten it.")
    return tuple(text.split("\n")) if text else ()


def _read_title(word: str) -> str:
    title = checked(word, "A title", MAX_TITLE)
    if set(title) & set("[]|") or name_key(title).startswith(PLAYERS) or not visible(title):
        raise Malformed(
            f"{quoted(title)} can't be a title: none is blank, holds [, ] or |, or starts with "
            f"{PLAYERS}."
        )
    return title


def _own(game: Game) -> frozenset[int] | None:
    """The characters of the player who gives the command; None for the GM, and for a feature."""
    live = game.source if isinstance(game.source, Live) and not game.world.acting else None
    return live.inputs.player_of if live else None


def _author(game: Game) -> Creature | None:
    return None if _own(game) is None else game[game.speaker]


def _known(game: Game) -> Mapping[str, Page]:
    """The pages that whoever gives the command knows of."""
    pages = pages_of(game.world)
    return pages if _own(game) is None else open_pages(pages)


def _named(game: Game, title: str) -> tuple[str, Page]:
    pages = _known(game)
    if game.world.acting and not titled(pages, title):  # a player may read a feature's refusal
        raise Unknown("The journal has no such page.")
    return (id := page_named(pages, title)), pages[id]


def may_change(creatures: Mapping[int, Creature], page: Page, own: frozenset[int] | None) -> bool:
    """Whether the player of those characters may, or with None the GM. The page of a character who
    has been removed is every player's."""
    return own is None or (
        page.author != GM and (page.author in own or page.author not in creatures)
    )


def _check_theirs(game: Game, page: Page) -> None:
    if not may_change(game.world.creatures, page, _own(game)):
        whose = "the GM" if page.author == GM else game[page.author].name
        raise Forbidden(f"{page.title} is {whose}'s page, so it isn't yours to change.")


def _check_free(game: Game, page: Page, title: str, id: str = "") -> None:
    """Refuses a title that the page can't have beside the others."""
    for key, other in _known(game).items():
        beside = (page.revealed and other.revealed) or page.author == other.author == GM
        if beside and key != id and name_key(other.title) == name_key(title):
            raise Illegal(f"The journal has a page {other.title} already; choose another title.")


def _check_room(game: Game, author: int) -> None:
    authors = [one.author for one in pages_of(game.world).values()]
    theirs, players = authors.count(author), len(authors) - authors.count(GM)
    limits = (
        [(theirs, MAX_PAGES, "The GM")]
        if author == GM
        else [(theirs, MAX_EACH, "A character"), (players, MAX_PLAYERS_PAGES, "The players")]
    )
    for count, most, who in limits:
        if count >= most:
            raise Illegal(f"{who} can have {most:,} pages at most; remove one first.")


def _report(game: Game, page: Page) -> None:
    gm = _own(game) is None
    if not gm and page.as_seen is not None:
        page = page._replace(face=page.as_seen)
    if not game.world.acting:  # its result may go to a player
        game.report("+pages", **page_json(game.world, page, gm))


def _add(game: Game, title: str, face: Face, gm_lines: Lines) -> Page:
    author = _author(game)
    page = Page(title, face, gm_lines, author.id if author else GM, revealed=bool(author))
    _check_free(game, page, title)
    _check_room(game, page.author)
    game.world, id = new_id(game.world)
    put(game, id, page)
    game.emit(events.PageWritten(title, author) if author else events.PageDrafted(title, id))
    return page


def _change(
    game: Game, id: str, title: str | None, fields: dict[str, Any], gm_lines: Lines | None
) -> Page:
    """`fields` are those of its `Face` that are given."""
    page = was = pages_of(game.world)[id]
    _check_theirs(game, page)
    told: list[Event] = []
    author, seen = _author(game), page.face if page.as_seen is None else page.as_seen
    if title and title != page.title:
        if game.secret and page.revealed:
            raise Illegal(
                f"The players can read {page.title}, so its title can't change in secret."
            )
        _check_free(game, page, title, id)
        page = retitled(page, title)
        told.append(
            events.PageRetitled(title, author, was.title)
            if page.revealed
            else events.DraftRetitled(title, was.title)
        )
    if author and "lines" in fields and page.face.lines != seen.lines:
        # The player can't know that they are writing over the GM's secret change.
        page = page._replace(gm_lines=(*page.gm_lines, *page.face.lines))
        told.append(events.HeldBackKept(page.title))
    page = page._replace(face=page.face._replace(**fields))
    if game.secret or not page.revealed:
        if page.face != was.face:
            told.append(events.PageDrafted(page.title, id))
    elif seen != (seen := seen._replace(**fields)) or (author and page.title == was.title):
        told.append(events.PageChanged(page.title, author))
    page = page._replace(as_seen=seen if page.revealed and seen != page.face else None)
    page = page._replace(gm_lines=page.gm_lines if gm_lines is None else gm_lines)
    for event in told or [
        (events.PageUnchanged if page == was else events.PageAnnotated)(page.title)
    ]:
        game.emit(event)
    put(game, id, page)
    return page


@command('journal write "Old Nan" --text "Sells eels." --gm-text "A spy."', who=Who.ANYONE)
def journal_write(
    game: Game,
    page: Annotated[str, TITLE._replace(takes="one")],
    *,
    text: Annotated[
        Lines | None, Kind("TEXT", "What players read; \\n starts a new line", _read_text)
    ] = None,
    gm_text: Annotated[
        Lines | None, Kind("TEXT", "What only the GM reads", _read_text, gm_only=any_value)
    ] = None,
    picture: Annotated[
        Encoded | None, Kind("FILE", "A PNG, JPEG or WebP", gm_only=any_value, picture=True)
    ] = None,
    no_picture: Annotated[bool, flag("Take its picture off")] = False,
    kind: Annotated[
        str | None, one_of("What it is about", "person", "place", "clue", "none")
    ] = None,
    title: Annotated[str | None, Kind("NEW", "A new title; links follow it", _read_title)] = None,
    new: Annotated[bool, flag("Only add a page, and never change one")] = False,
) -> None:
    """Add a page to the journal, or change what is given of the one with that title. The GM's new
    page doesn't exist for players until it is revealed; a player's is for everyone."""
    if picture and no_picture:
        raise Malformed("Give --picture or --no-picture, and not both.")
    fields: dict[str, Any] = {} if text is None else {"lines": text}
    if picture or no_picture:
        fields["picture"] = picture and picture.picture
    if kind:
        fields["kind"] = "" if kind == "none" else kind
    if not new and (title or titled(_known(game), page) or name_key(page).startswith(PLAYERS)):
        _report(game, _change(game, _named(game, page)[0], title, fields, gm_text))
    else:
        _report(game, _add(game, title or _read_title(page), Face(**fields), gm_text or ()))


@command('journal reveal "Old Nan"')
def journal_reveal(game: Game, title: Title) -> None:
    """Hand a page out, or out again: it arrives on every phone, and on the room's screen. Players
    never get the GM's text."""
    id, page = _named(game, title)
    if game.secret:
        game.emit(events.PageReadied(page.title, id, page.handout.number if page.handout else 0))
    else:
        hand_out(game, id)
    _report(game, pages_of(game.world)[id])


@command('journal hide "Old Nan"')
def journal_hide(game: Game, title: Title) -> None:
    """Take a revealed page back, so that players can no longer read it."""
    id, page = _named(game, title)
    if page.author != GM:
        raise Illegal(f"{page.title} is a player's page, which is for everyone; remove it instead.")
    if not page.revealed:
        raise Illegal("The players can't read that page as it is.")
    put(game, id, page := page._replace(revealed=False, as_seen=None))
    game.emit(events.PageHidden(page.title))
    _report(game, page)


@command("journal close")
def journal_close(game: Game) -> None:
    """Take the latest handout off the room's screen, which it otherwise leaves after a turn."""
    if not ((page := on_the_screen(game.world)) and page.handout):
        raise Illegal("No page is on the room's screen.")
    id = page_named(open_pages(pages_of(game.world)), page.title)
    put(game, id, page._replace(handout=page.handout._replace(closed=True)))
    game.emit(events.HandoutClosed(page.title))


@command('journal remove "Old Nan"', who=Who.ANYONE)
def journal_remove(game: Game, title: Title) -> None:
    """Take a page out of the journal. A player can only remove their own."""
    id, page = _named(game, title)
    _check_theirs(game, page)
    put(game, id, None)
    author = _author(game)
    game.emit(
        events.PageRemoved(page.title, author) if page.revealed else events.DraftRemoved(page.title)
    )
    # A player can't know what the GM has written on their page, so it isn't theirs to lose.
    if author and (page.gm_lines or page.as_seen is not None):
        title = free_title(pages_of(game.world), page.title, "removed")
        put(game, id, Page(title, page.face, page.gm_lines))
        game.emit(events.DraftKept(title))
    _report(game, page)
