"""Reading the journal, and searching the whole campaign."""

from typing import Annotated

from onemore.app import Host, Reply, tool
from onemore.engine.commands import Who
from onemore.engine.world.journal import Page, addresses, author_of, page_named, pages_of
from onemore.engine.world.state import SeenWorld
from onemore.rulesets.core.commands.kinds import text
from onemore.rulesets.core.journal import HEADING as HEADING
from onemore.rulesets.core.journal import TITLE, page_json
from onemore.rulesets.core.links import unlinked
from onemore.text import shortened


def _headed(world: SeenWorld, page: Page, title: str) -> str:
    by = author_of(world, page)
    facts = [page.face.kind, by and f"by {by}", "with a picture" * bool(page.face.picture)]
    facts += ["unrevealed" * (not page.revealed), "changed in secret" * (page.as_seen is not None)]
    return f"{title} ({', '.join(filter(None, facts))})" if any(facts) else title


@tool("journal list", who=Who.ANYONE)
def journal_list(host: Host) -> Reply:
    """List the journal's pages, by title."""
    world, found, lines = host.world, [], []
    pages = pages_of(world)
    for id, address in addresses(pages).items():
        found.append(page_json(world, pages[id], host.seat.is_gm))
        opening = shortened(unlinked("".join(pages[id].face.lines[:1])), 60)
        lines.append(_headed(world, pages[id], address) + f": {opening}" * bool(opening))
    return Reply({"pages": found}, lines or ["The journal has no pages yet."])


@tool('journal show "Old Nan"', who=Who.ANYONE)
def journal_show(host: Host, title: Annotated[str, TITLE]) -> Reply:
    """Read a page of the journal. That shows it to nobody else."""
    world = host.world
    page = pages_of(world)[page_named(pages_of(world), title)]
    lines = [*page.face.lines, *["For the GM:"] * bool(page.gm_lines), *page.gm_lines]
    found = page_json(world, page, host.seat.is_gm)
    return Reply(
        found | {"pages": [found]}, [_headed(world, page, page.title), *map(unlinked, lines)]
    )


@tool("search eels", who=Who.ANYONE)
def search(host: Host, words: Annotated[str, text("TEXT", "Words, in any order")]) -> Reply:
    """Find the pages, rooms, monsters and entries of the story that hold all those words. Players
    find only what they may see."""
    from onemore.app.searching import search_for

    groups, lines = search_for(host, words), []
    for group in groups:
        lines += [f"{group.heading}:"] * bool(group.hits)
        lines += [f"  {one.title}" + f": {one.snippet}" * bool(one.snippet) for one in group.hits]
        lines += ["  and more; add a word"] * group.more
    result = {
        group.name: [{"title": one.title, "text": one.snippet} for one in group.hits]
        for group in groups
    }
    return Reply(result, lines or ["Nothing holds those words."])
