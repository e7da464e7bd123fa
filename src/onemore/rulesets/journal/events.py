"""What happens to the journal. An event that players may read carries no page's id, as the ids
would count the GM's secrets."""

from collections.abc import Mapping
from typing import Any

from onemore.engine.events import Event
from onemore.engine.story import PAGE, hidden, styled
from onemore.engine.world.creatures import Creature
from onemore.engine.world.journal import pages_of
from onemore.engine.world.state import World


class _OfPage(Event):
    title: str

    @property
    def link(self) -> str:
        return styled(PAGE, self.title)


class _ByAnyone(_OfPage):
    author: Creature | None
    """None for the GM."""

    @property
    def doer(self) -> str:
        return self.author.name if self.author else "The GM"


class _TheGMs(_OfPage):
    revealed = "never"

    def words(self, world: World) -> str:
        return hidden(self.filled())


class PageWritten(_ByAnyone, kind="page.written"):
    told = "{doer} writes the page {link}."


class PageChanged(_ByAnyone, kind="page.changed"):
    told = "{doer} changes the page {link}."


class PageRetitled(_ByAnyone, kind="page.retitled"):
    before: str
    told = "The page {before} is now {link}."


class PageRemoved(_ByAnyone, kind="page.removed"):
    told = "{doer} removes the page {title}."


class PageRevealed(_OfPage, kind="page.revealed"):
    told = "The GM hands out {link}."


class PageHidden(_OfPage, kind="page.hidden"):
    told = "The GM takes back the page {title}."


class Withheld(_TheGMs):
    """Revealing its entry hands the page out as it is then. This line stays the GM's, as the title
    in it may be one that was changed for telling too much."""

    page: str

    @classmethod
    def withholds(cls, fields: Mapping[str, Any], world: World) -> bool:
        page = pages_of(world).get(str(fields.get("page")))
        return page is not None and (not page.revealed or page.as_seen is not None)


class PageDrafted(Withheld, kind="page.drafted"):
    told = "The GM writes the page {link}."


class PageReadied(Withheld, kind="page.readied"):
    after: int
    """The number of its last handout, or 0."""
    told = "The GM has the page {link} ready."

    @classmethod
    def withholds(cls, fields: Mapping[str, Any], world: World) -> bool:
        """A page that players have can be handed out again, but only once for this."""
        page = pages_of(world).get(str(fields.get("page")))
        return page is not None and (page.handout.number if page.handout else 0) == fields.get(
            "after"
        )


class PageAnnotated(_TheGMs, kind="page.annotated"):
    told = "The GM's own text on {link} is changed."


class HeldBackKept(_TheGMs, kind="page.held-back-kept"):
    told = "What the GM had written on {link} in secret is now in the GM's own text."


class PageUnchanged(_TheGMs, kind="page.unchanged"):
    told = "The page {link} stays as it was."


class DraftRetitled(_TheGMs, kind="draft.retitled"):
    before: str
    told = "The page {before} is now {link}."


class DraftRemoved(_TheGMs, kind="draft.removed"):
    told = "The GM removes the page {title}."


class DraftKept(_TheGMs, kind="draft.kept"):
    told = "The GM's own text on it is kept, as the unrevealed page {link}."


class HandoutClosed(_TheGMs, kind="handout.closed"):
    told = "The page {link} leaves the room's screen."
