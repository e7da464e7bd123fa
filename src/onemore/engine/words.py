"""A line as words: in a script, quoted as in a POSIX shell; or as a person types it."""

import re
import shlex

from onemore.errors import Malformed

MAX_LINE = 10_000
MAX_LONG_LINE = 30_000
_LONG = ("room set ", "bestiary set ", "journal write ")
"""The starts of the lines that may be that long, as they carry a whole text."""

_QUOTED = r"""'[^']*'|"(?:\\.|[^"\\])*"|\\."""
_BEFORE_A_COMMENT = rf"""(?:{_QUOTED}|[^'"\\])*?(?=\s#(?:\s|$))"""

# A quote opens only where a word, a value or one of several names begins, and closes only where
# one ends. Between single quotes, '"'"' is how forms and the log write an apostrophe.
_TYPED_QUOTE = r"""(?<![^\s=,+])(?:
      '((?:'"'"'|'\\''|(?<=\w)'(?=\w)|[^'])*+)'
    | ["“„]((?:\\"|[^"“”„])*)["”“]
    | ‘((?:(?<=\w)’(?=\w)|[^‘’])*+)’
)(?![^\s,+])"""
_STRAIGHT_QUOTE = r'(?<![^\s=,+])"([^"]*)"(?![^\s,+])'
_ESCAPE = r"""\\['"]|(?<=\w)\\[ ](?=\w)"""
_PIECE = rf"{_TYPED_QUOTE}|{_STRAIGHT_QUOTE}|({_ESCAPE})|(\S)|\s+"
"""Compiled when first used: words from the shell come split already."""

DASHES = "‐‑‒–—―−"
"""What phones and word processors make of one hyphen or of two."""


def longest(start: str) -> int:
    """The most characters in a line that starts so."""
    return MAX_LONG_LINE if start.startswith(_LONG) else MAX_LINE


def check_length(length: int, start: str) -> None:
    if length > (most := longest(start)):
        raise Malformed(f"A command can have at most {most:,} characters; shorten it.")


def comment_of(line: str) -> str:
    """The end of a script's line, from a `#` that stands on its own; or ''."""
    check_length(len(line), line)
    before = "#" in line and re.match(_BEFORE_A_COMMENT, line)
    return line[before.end() :] if before else ""


def split(line: str) -> list[str]:
    """The words of a script's line, without its comment."""
    try:
        return shlex.split(line.removesuffix(comment_of(line)))
    except ValueError:
        raise Malformed(
            "A quote isn't closed, or the line ends in a backslash. Put a name such as O'Brien in "
            'double quotes: "O\'Brien".'
        ) from None


def spaced(line: str) -> str:
    """A script's line with plain spaces between its words, where there were no-break ones."""
    return re.sub(rf"({_QUOTED})|\s", lambda found: found[1] or " ", line).strip()


def typed_words(line: str) -> list[tuple[int, int, str]]:
    """The start, end and meaning of each word that a person typed.

    Quotes, straight or curly, group words. Other apostrophes and backslashes are just themselves.
    """
    words: list[tuple[int, int, str]] = []
    for piece in re.finditer(_PIECE, line, re.VERBOSE):
        single, double, curly, straight, escape, plain = piece.groups()
        if piece.lastindex is None:
            continue
        start, before = piece.start(), ""
        if words and words[-1][1] == start:
            start, _, before = words.pop()
        if single:
            meant = re.sub(r"""'"'"'|'\\''""", "'", single)
        elif double:
            meant = double.replace('\\"', '"')
        else:
            meant = curly or straight or plain or (escape or "")[1:]
        words.append((start, piece.end(), before + meant))
    return words


def from_typed(line: str) -> str:
    """The script's line that means what a person typed. One from `shlex.join` keeps its words."""
    if len(line) > longest(line):
        return line  # for `split` to refuse
    return " ".join(
        word
        if word == line[start:end] and not re.search(r"""['"\\]""", word)
        else shlex.quote(word)
        for start, end, word in typed_words(line)
    )


def as_option(word: str) -> str:
    """`--dice` for `—dice`, which is what a phone makes of it; any other word as it is."""
    if word[:2].isascii():
        return word
    return re.sub(rf"^(?:-[{DASHES}]|[{DASHES}][-{DASHES}]?)(?=[A-Za-z])", "--", word)
