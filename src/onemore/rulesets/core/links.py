"""`[[Title]]` and `[[Title|label]]` in a room, a note or a page of the journal."""

import re
from collections.abc import Iterator
from urllib.parse import urlencode

LINK = re.compile(
    r"\[\[ *+([^\[\]|\n\x00-\x1f]{1,200}?) *(?:\\?\|([^\[\]\n\x00-\x1f]{0,300}))?\]\]"
)
"""Its title, and its label if it has one. In a table's cell the bar may be written `\\|`."""


def label_of(link: re.Match[str]) -> str:
    return (link[2] or "").strip() or link[1]


def unlinked(text: str) -> str:
    """The text as it is read aloud: each link is only its label."""
    return LINK.sub(label_of, text) if "[[" in text else text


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
