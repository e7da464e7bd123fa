"""A room's Markdown as plain words, for the story and the terminal."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, takewhile

from onemore.engine.world.homebrew import Room
from onemore.rulesets.core.links import unlinked
from onemore.text import shortened

TOLD = 600
"""Characters of a room's text that go in the story."""
STARTS_ANEW = r"$|#|[-*+] |[0-9]+[.)] |\|"
_READ_ALOUD = ("quote", "cite", "read", "read-aloud", "readaloud")
"""The kinds of Obsidian callout that are a quotation."""
_ASIDES = r"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)|`[^`\n]*`|\[![\w-]+\][+-]?|!\[\[[^\[\]\n]*\]\]"
"""What a GM writes in a quotation and doesn't say: comments, beats, embeds, a callout's sign."""
_HEADING = r"(\[\[[^\[\]|#\n]+)#[^\[\]|\n]*(?=\]\])"
"""A link to part of a page, as `[[Old Nan#The spy]]`, of which only the title is said."""
_LETTERS = r"(?<=\])\([^()\n]{0,300}\)|([^\W_]+)"
"""A run of letters and digits, unless it is in a link's address."""


@lru_cache(maxsize=8)  # one text is searched for many sentences
def _letters(text: str) -> str:
    return "".join(re.findall(_LETTERS, text)).casefold()


def has_words(lines: Sequence[str], words: str) -> bool:
    """Whether a text has those words, whatever its marks, case, spaces and line breaks."""
    return bool(wanted := _letters(words)) and wanted in _letters("\n".join(lines))


def spans_of(text: str, words: str) -> Iterator[tuple[int, int]]:
    """The start and end of each place where the text `has_words`, from the start of a word."""
    runs = [found for found in re.finditer(_LETTERS, text) if found[1]]
    ends = [*accumulate(len(found[1].casefold()) for found in runs)]
    starts, wanted = {at: n for n, at in enumerate([0, *ends])}, _letters(words)
    for found in re.finditer(re.escape(wanted), _letters(text)) if wanted else ():
        if found.start() in starts:
            yield runs[starts[found.start()]].start(), runs[bisect_left(ends, found.end())].end()


def as_typed(code: str) -> str:
    """Inline code as the command line that it stands for."""
    return code.strip().removeprefix("onemore ").replace("“", '"').replace("”", '"')


def paragraphs(room: Room) -> list[str]:
    """Each paragraph, heading, row or item on one line, without the marks of quotes and bold."""
    found: list[list[str]] = [[]]
    for line in room.lines:
        line = line.lstrip("> ").rstrip()
        if re.match(STARTS_ANEW, line):
            found.append([])
        found[-1] += line.lstrip("#").replace("**", "").split()
        if line.startswith("#"):
            found.append([])
    return [" ".join(words) for words in found if words]


def label(room: Room) -> str:
    """For the GM's lists: its name, or how its text begins."""
    opening = [] if room.name else paragraphs(room._replace(lines=room.lines[:5]))
    return room.name or shortened(re.sub(r"[*_\\]", "", "".join(opening[:1])), 40)


def _quotation(room: Room) -> tuple[str, ...]:
    """The lines that it opens with after `>`, unless they are a callout for the GM."""
    lines = tuple(takewhile(lambda line: line.lstrip().startswith(">"), room.lines))
    callout = re.match(r"[> ]*\[!([\w-]+)\]", lines[0]) if lines else None
    return () if callout and callout[1].lower() not in _READ_ALOUD else lines


def aloud(room: Room) -> list[str]:
    """D9: the paragraphs of its opening quotation, which is all that players may be shown."""
    text = re.sub(_ASIDES, "", "\n".join(_quotation(room)), flags=re.DOTALL)
    text = re.sub(_HEADING, r"\1", text)
    return paragraphs(room._replace(lines=tuple(unlinked(text).split("\n"))))


def notes(room: Room) -> list[str]:
    """What else the GM's story tells: the rest of a short room, or else how a long one begins."""
    rest = paragraphs(room._replace(lines=room.lines[len(_quotation(room)) :]))
    if sum(map(len, rest + (quotation := aloud(room)))) <= TOLD:
        return rest
    return [] if quotation or not rest else [f"{rest[0][:TOLD]} …"]
