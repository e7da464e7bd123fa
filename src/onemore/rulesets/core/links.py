"""`[[Title]]` and `[[Title|label]]` in a room, a note or a page of the journal."""

import re
from collections.abc import Iterator, Mapping
from urllib.parse import urlencode

from onemore.engine.world.journal import Page, link_targets
from onemore.text import name_key

LINK = re.compile(
    r"\[\[ *+([^\[\]|\n\x00-\x1f]{1,200}?) *(?:\\?\|([^\[\]\n\x00-\x1f]{0,300}))?\]\]"
)
"""Its title, and its label if it has one. In a table's cell the bar may be written `\\|`."""


def label_of(link: re.Match[str]) -> str:
    return (link[2] or "").strip() or link[1]


def unlinked(text: str) -> str:
    """The text as it is read aloud: each link is only its label."""
    return LINK.sub(label_of, text) if "[[" in text else text


class Veil:
    """The GM's links as players get them, given the whole journal."""

    def __init__(self, pages: Mapping[str, Page]) -> None:
        self._pages, self._targets = pages, link_targets(pages)

    def over(self, text: str) -> str:
        """A link leads on under its page's new title, and a label hides a title that is secret."""
        return LINK.sub(self._seen, text)

    def lost_in(self, text: str) -> list[tuple[str, str]]:
        """The label and the title of each link that `over` leaves as only its label."""
        links = (it for it in LINK.finditer(text) if self._seen(it) == label_of(it))
        return [(label_of(it), it[1]) for it in links]

    def _seen(self, link: re.Match[str]) -> str:
        page = self._pages.get(self._targets.get(name_key(link[1]), ""))
        if not (page and page.revealed):
            return label_of(link) if (link[2] or "").strip() else link[0]
        same = name_key(page.title) == name_key(link[1])
        return link[0] if same else f"[[{page.title}|{label_of(link)}]]"


def with_titles(text: str) -> Iterator[tuple[str, str]]:
    """The text in runs, each with the title that it links to or ''."""
    at = 0
    for link in LINK.finditer(text):
        yield from ((text[at : link.start()], ""), (label_of(link), link[1]))
        at = link.end()
    yield text[at:], ""


def button(title: str, label: str) -> str:
    """The HTML of a link on a page, which opens the panel `link`."""
    from html import escape

    panel = f"link?{urlencode({'what': title})}"
    return (
        f'<button type="button" class="link" aria-haspopup="dialog" data-panel="{panel}">'
        f"{escape(label)}</button>"
    )
