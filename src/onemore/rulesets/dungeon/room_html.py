"""A room's Markdown as HTML, with its beats and hazards as buttons."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlencode

from markdown_it.token import Token
from markupsafe import Markup, escape

from onemore.engine.world.homebrew import Room
from onemore.rulesets.core import markdown
from onemore.rulesets.core.links import button, with_titles
from onemore.rulesets.core.room_text import as_typed, spans_of
from onemore.rulesets.dungeon.beat_words import Beat

MOST_SHOWN = 30_000
"""Characters of its text that are laid out. The rest is shown as it was typed."""
MOST_PLACED = 20
"""Hazards that go by their sentences. Any more go at the end."""
_REST = Markup("<details><summary>The rest</summary><pre>{}</pre></details>")
_BEAT = Markup('<button type="button" class="beat{2}" data-line="{0}" title="{0}">{1}</button>')
_UNMARK = Markup(
    ' <button type="button" class="quiet unmark" data-line="{0}" data-stay'
    ' aria-label="Used: {1}. Mark it as unused">used ×</button>'
)
_UNPLAYED = Markup("<s>{1}</s>")
_CALL = Markup(
    '<button type="button" class="beat{2}" aria-haspopup="dialog" data-panel="call?{0}">'
    "{1}…</button>"
)
_SENTENCE_ENDS = re.compile(r"[.!?:;,)*_`\"”’]*")
_PLACE = " \x01{}\x02"
"""Holds a hazard's place through the Markdown. No stored text has a control character."""


class HazardButton(NamedTuple):
    sentence: str
    words: str
    line: str
    """The command that one tap gives; '' if there is a choice to make first."""
    typed: str
    """The hazard as `read_hazard` reads it, for the panel where that choice is made."""
    unmark: str = ""
    """If it has been used, the command that takes that back."""

    def html(self) -> Markup:
        if self.line:
            return _button(_BEAT, self.line, self.words, self.unmark)
        return _button(_CALL, urlencode({"how": self.typed}), self.words, self.unmark)


def _button(html: Markup, does: str, words: str, unmark: str) -> Markup:
    made = html.format(does, words, " used" * bool(unmark))
    return made + _UNMARK.format(unmark, words) if unmark else made


class RoomHtml(NamedTuple):
    aloud: Markup
    """The quotation that it opens with, if it does."""
    notes: Markup


def _code(_: object, tokens: Sequence[Token], at: int, __: object, beats: dict[str, Markup]) -> str:
    code = tokens[at].content
    return str(beats.get(as_typed(code)) or f"<code>{escape(code)}</code>")


_markdown = markdown.with_links(markdown.parser())
_markdown.add_render_rule("code_inline", _code)
_markdown.add_render_rule("heading_open", lambda *_: "<h3>")
_markdown.add_render_rule("heading_close", lambda *_: "</h3>")


def note_html(note: str) -> Markup:
    """One of the GM's notes, as it was typed but for its links."""
    runs = with_titles(note)
    return Markup().join(Markup(button(title, text)) if title else text for text, title in runs)


def _with_places(text: str, hazards: Sequence[HazardButton]) -> str:
    """The text with a place after each hazard's sentence that it has."""
    ends, found = [], dict[str, Iterator[tuple[int, int]]]()
    for at, one in enumerate(hazards[:MOST_PLACED]):
        if span := next(found.setdefault(one.sentence, spans_of(text, one.sentence)), None):
            marks = _SENTENCE_ENDS.match(text, span[1])
            ends.append((marks.end() if marks else span[1], at))
    for end, at in sorted(ends, reverse=True):
        text = text[:end] + _PLACE.format(at) + text[end:]
    return text


@lru_cache(maxsize=16)
def room_html(
    room: Room, moves: tuple[Beat, ...], hazards: tuple[HazardButton, ...] = ()
) -> RoomHtml:
    """`moves` are its beats. Those that the campaign's rules lack are struck out."""
    text = "\n".join(room.lines)
    beats = {
        written: _button(_UNPLAYED if one.lacking else _BEAT, one.line, one.words, one.unmark)
        for written, one in zip(room.beats, moves, strict=True)
    }
    end = len(text) if len(text) <= MOST_SHOWN else max(text.rfind("\n", 0, MOST_SHOWN), 0)
    tokens = _markdown.parse(_with_places(text[:end], hazards))
    rest = _REST.format(text[end:]) if text[end:] else Markup()
    ends = (at + 1 for at, one in enumerate(tokens) if one.nesting < 0 and not one.level)
    cut = next(ends) if tokens and tokens[0].type == "blockquote_open" else 0
    aloud, notes = (
        Markup(_markdown.renderer.render(part, _markdown.options, beats))
        for part in (tokens[:cut], tokens[cut:])
    )
    unplaced = [one for one in beats.values() if one not in aloud and one not in notes]
    for at, hazard in enumerate(hazards):
        place, html = _PLACE.format(at).strip(), hazard.html()
        unplaced += [] if place in aloud or place in notes else [html]
        aloud, notes = aloud.replace(place, html), notes.replace(place, html)
    return RoomHtml(aloud, notes + rest + Markup(" ").join(unplaced))
