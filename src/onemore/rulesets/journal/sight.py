"""What players see of the journal: the revealed pages, without the GM's text or the pages' ids."""

from collections.abc import Mapping, Sequence

from onemore.contracts.sight import Fields, ForSight
from onemore.engine.world.creatures import GM, Creature
from onemore.engine.world.journal import Page, open_pages, pages_of
from onemore.engine.world.state import World
from onemore.rulesets.core.links import Veil
from onemore.text import name_key


def as_players_see(pages: Mapping[str, Page]) -> dict[str, Page]:
    """By the `name_key` of their titles."""
    veil = Veil(pages)

    def seen(page: Page) -> Page:
        face = page.face if page.as_seen is None else page.as_seen
        if page.author == GM:
            face = face._replace(lines=tuple(map(veil.over, face.lines)))
        return Page(
            page.title,
            face,
            author=page.author,
            revealed=True,
            handout=page.handout,
            formerly=page.formerly,
        )

    keyed = {name_key(one.title): one for one in open_pages(pages).values()}
    return {key: seen(keyed[key]) for key in sorted(keyed)}


_last: list[tuple[Mapping[str, Page], dict[str, Page]]] = [({}, {})]
"""The latest journal and what is seen of it, as few commands change that."""


def _pages(world: World, _: Sequence[Creature]) -> Fields:
    pages, (whole, seen) = pages_of(world), _last[0]
    if pages is not whole:
        _last[0] = pages, (seen := as_players_see(pages))
    return {"pages": seen}


DECLARED = ForSight(homebrew=_pages)
