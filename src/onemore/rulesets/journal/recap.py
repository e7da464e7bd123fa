"""What a recap says of the journal: the pages that were handed out, by their latest titles."""

from collections.abc import Iterator

from onemore.contracts.recap import MET, ForRecap, Heading, Item, Session
from onemore.engine.world.journal import link_targets, open_pages, pages_of
from onemore.rulesets.journal.events import PageRevealed, PageWritten
from onemore.text import name_key

LEARNED = Heading(25, "Learned of")
WROTE = Heading(26, "Wrote of")


def _items(session: Session) -> Iterator[Item]:
    pages = open_pages(pages_of(session.world))
    targets, found = link_targets(pages), dict[str, Item]()
    for one in session.all(PageRevealed, PageWritten):
        if id := targets.get(name_key(one.fields["title"])):
            other = LEARNED if one.kind is PageRevealed else WROTE
            found[id] = MET if pages[id].face.kind == "person" else other, pages[id].title
    yield from found.values()


DECLARED = ForRecap(_items)
