"""The journal's pages as commands name them, and as results and lists give them."""

from typing import Any, NamedTuple

from onemore.engine.commands import Kind
from onemore.engine.world.journal import MAX_TITLE, PLAYERS, Page, addresses, author_of, pages_of
from onemore.engine.world.state import World
from onemore.rulesets.core.links import unlinked
from onemore.text import checked, shortened

HEADING = "The journal"
MARKS = str.maketrans("", "", "*`#>")
"""Takes the marks of Markdown out of an excerpt."""
_HEADINGS = {"person": "People", "place": "Places", "clue": "Clues", "": "Pages"}
TITLE = Kind(
    "TITLE",
    f"A page's title; {PLAYERS}TITLE is a player's page that has the title of one of the GM's",
    lambda word: checked(word, "A title", MAX_TITLE + len(PLAYERS)),
    completes=lambda world, _: addresses(pages_of(world)).values(),
    takes="rest",
)


def page_json(world: World, page: Page, gm: bool) -> dict[str, Any]:
    """For a player, give it the page as they see it."""
    found = {
        "title": page.title,
        "text": "\n".join(page.face.lines),
        "kind": page.face.kind or None,
        "by": author_of(world, page) or None,
        "picture": bool(page.face.picture),
    }
    return found | ({"gm_text": "\n".join(page.gm_lines), "revealed": page.revealed} if gm else {})


class Listed(NamedTuple):
    """A page in a list of them."""

    address: str
    page: Page
    by: str
    opening: str


def listed_pages(world: World) -> dict[str, list[Listed]]:
    """By title, under the heading of each kind that there is."""
    pages, found = pages_of(world), {heading: list[Listed]() for heading in _HEADINGS.values()}
    for id, address in addresses(pages).items():
        page = pages[id]
        opening = shortened(unlinked("".join(page.face.lines[:1])).translate(MARKS).strip(), 60)
        found[_HEADINGS[page.face.kind]].append(
            Listed(address, page, author_of(world, page), opening)
        )
    return {heading: its for heading, its in found.items() if its}
