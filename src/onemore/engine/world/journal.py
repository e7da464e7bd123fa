"""The journal's pages, and which of them a title means.

No two of the GM's pages share a title, and no two that players can read. So only a player's page
and an unrevealed one can be namesakes.
"""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple

from onemore.engine.world.bounds import Length, Natural
from onemore.engine.world.codec import stored
from onemore.engine.world.creatures import GM
from onemore.engine.world.homebrew import EMPTY, Homebrew
from onemore.engine.world.pictures import Picture
from onemore.engine.world.state import World
from onemore.errors import Unknown
from onemore.text import hint, name_key, quoted

MAX_TITLE = 80
PLAYERS = "players/"
"""Before a title, it means a player's page and not the GM's namesake."""

PageKind = Literal["", "person", "place", "clue"]
Title = Annotated[str, Length(1, MAX_TITLE)]


@stored("page-face")
class Face(NamedTuple):
    """What of a page is for the players, under its title."""

    lines: tuple[str, ...] = ()
    """Their text, in Markdown."""
    kind: PageKind = ""
    picture: Picture | None = None


@stored("handout")
class Handout(NamedTuple):
    """When a page was last revealed."""

    number: Natural
    """In the order of the campaign's reveals."""
    session: Natural
    clock: Natural
    closed: bool = False
    """Whether the GM has taken it off the room's screen."""


@stored("page")
class Page(NamedTuple):
    title: Title
    face: Face = Face()
    gm_lines: tuple[str, ...] = ()
    author: Natural = GM
    """The id of the character whose player wrote it. They may since have been removed."""
    revealed: bool = False
    """Whether players can read it, as they always can their own."""
    as_seen: Face | None = None
    """G13: what players go on reading, while a secret change to `face` waits to be revealed."""
    handout: Handout | None = None
    formerly: tuple[Title, ...] = ()
    """The titles that players knew it by, which links may still use."""
    drafted_as: tuple[Title, ...] = ()
    """Those that it lost while they couldn't read it."""


class Journal(Homebrew):
    pages: Mapping[str, Page] = EMPTY


def pages_of(world: World) -> Mapping[str, Page]:
    return Journal.of(world.homebrew).pages


def open_pages(pages: Mapping[str, Page]) -> dict[str, Page]:
    return {id: one for id, one in pages.items() if one.revealed}


def titled(pages: Mapping[str, Page], typed: str) -> str | None:
    """The id of the page that has that title now: of namesakes the GM's, but for `PLAYERS`."""
    theirs = (key := name_key(typed)).startswith(PLAYERS)
    key = key.removeprefix(PLAYERS).strip()
    found = [id for id, one in pages.items() if name_key(one.title) == key]
    found = [id for id in found if pages[id].author != GM or not theirs]
    return min(found, key=lambda id: pages[id].author != GM, default=None)


def page_named(pages: Mapping[str, Page], typed: str) -> str:
    """As `titled`, but refused if there is none."""
    if id := titled(pages, typed):
        return id
    near = hint(typed, sorted(one.title for one in pages.values()))
    raise Unknown(f"The journal has no page {quoted(typed)}.{near}")


def link_targets(pages: Mapping[str, Page]) -> dict[str, str]:
    """By the `name_key` of each title that a link may use, the id of its page. A present title
    comes before a former one, and then the GM's page before a player's."""
    gms_last = sorted(pages.items(), key=lambda pair: pair[1].author == GM)
    former = {name_key(it): id for id, one in gms_last for it in (*one.drafted_as, *one.formerly)}
    return former | {name_key(one.title): id for id, one in gms_last}


def addresses(pages: Mapping[str, Page]) -> dict[str, str]:
    """By id, what to type for each page, in the order of their titles."""
    gms = {name_key(one.title) for one in pages.values() if one.author == GM}
    keyed = sorted((name_key(one.title), one.author != GM, id) for id, one in pages.items())
    return {id: PLAYERS * (theirs and key in gms) + pages[id].title for key, theirs, id in keyed}


def author_of(world: World, page: Page) -> str:
    """Their name; '' for the GM."""
    if page.author == GM:
        return ""
    return who.name if (who := world.creatures.get(page.author)) else "a player"
