"""Users' text: what may be stored, how it is matched, and how a near miss is named."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from onemore.errors import Malformed, Unknown

Choice = TypeVar("Choice", bound=str)

# Control characters, line separators, bidirectional overrides and undecodable bytes.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# Letters and marks that draw nothing: fillers, joiners, variation selectors and empty Braille.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)
_LOOK_ALIKES = str.maketrans(
    "".join(("АВЕЅІЈКМНОРСТХУԚԜаеѕіјорсухһԁԛԝӏ", "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧονρ", "ɑɡ", "’‘ʼʻ´`′", "“”‐‑–−")),
    "".join(("ABESIJKMHOPCTXYQWaesijopcyxhdqwl", "ABEZHIKMNOPTYXovp", "ag", "'''''''", '""----')),
)
"""Cyrillic and Greek letters, and punctuation, that are drawn like plain Latin ones."""
_WHOLE = re.compile(r"[-+]?[0-9]{1,18}")


def printable(text: str) -> str:
    """The text with anything that could steer a terminal replaced by a visible mark."""
    return _UNSAFE.sub("\ufffd", text)


def shortened(text: str, limit: int) -> str:
    """The text in at most that many characters, ending in an ellipsis if it was cut."""
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def quoted(text: str) -> str:
    """Someone's input, short and safe enough to repeat in an error."""
    return f"'{printable(shortened(text, 40))}'"


def checked(text: str, what: str, limit: int) -> str:
    """Text fit to store: on one line, not empty, and no longer than the limit."""
    if len(text) > limit:
        raise Malformed(f"{what} can have at most {limit:,} characters; shorten it.")
    if _UNSAFE.search(text.replace("\t", " ")):
        raise Malformed(f"{what} holds a control character; type it again without.")
    tidy = " ".join(unicodedata.normalize("NFC", text).split())
    if not tidy:
        raise Malformed(f"{what} can't be empty.")
    return tidy


def lines_in(word: str) -> str:
    """Text of several lines, fit to store as them. If it has no line break of its own, it may have
    `\\n` for one, as a script's line has to."""
    text = word.replace("\r\n", "\n") if "\n" in word else word.replace("\\n", "\n")
    lines = [line.expandtabs(4).rstrip() for line in text.split("\n")]
    if any(printable(line) != line for line in lines):
        raise Malformed("That text holds a control character; type it again without.")
    return "\n".join(lines).strip("\n")


def searched(text: str) -> str:
    """The form in which text is searched: with no case, no accents and one apostrophe."""
    if text.isascii():
        return text.lower()
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.casefold()))
    return bare.replace("’", "'")


@lru_cache(maxsize=1024)
def folded(text: str) -> str:
    """The form in which names and ids are compared."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


@lru_cache(maxsize=1024)
def _as_seen(name: str) -> str:
    """The name as the eye takes it: with nothing invisible, and one letter for each shape."""
    plain = unicodedata.normalize("NFKD", name.translate(_LOOK_ALIKES)).translate(_LOOK_ALIKES)
    seen = (one for one in _BLANK.sub("", plain) if unicodedata.category(one) != "Cf")
    return " ".join("".join(seen).split())


def visible(name: str) -> bool:
    """Whether the name draws anything but spaces and accents."""
    return any(unicodedata.category(one)[0] not in "MZ" for one in _as_seen(name))


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """The same for every way to type one name, such as O’Neil and o'neil."""
    return _as_seen(name).casefold()


@lru_cache(maxsize=4096)
def look_alike(one: str, other: str) -> bool:
    """Whether a reader could take one name for the other, as with Bill and BiII."""
    return (
        folded(one) == folded(other)
        or name_key(one) == name_key(other)
        or _as_seen(one).replace("I", "l") == _as_seen(other).replace("I", "l")
    )


def whole(word: str) -> int | None:
    """The whole number that the word is, or None."""
    word = word.strip().replace("−", "-")
    return int(word) if _WHOLE.fullmatch(word) else None


def between(low: int, high: int) -> Callable[[str], int]:
    """A reader of whole numbers in that range, ends included."""

    def read(word: str) -> int:
        if (value := whole(word)) is None or not low <= value <= high:
            raise Malformed(f"Expected a whole number from {low} to {high:,}, not {quoted(word)}.")
        return value

    return read


def hint(word: str, known: Iterable[str]) -> str:
    """'Did you mean…?', or the choices if they are few."""
    from difflib import get_close_matches  # only a mistake pays for this import

    choices = {folded(choice): choice for choice in known}
    if near := get_close_matches(folded(word)[:100], choices, n=1):
        return f" Did you mean {choices[near[0]]}?"
    return f" Choose from {', '.join(choices.values())}." if 0 < len(choices) <= 24 else ""


def pick(word: str, known: Iterable[Choice], what: str) -> Choice:
    """The one of `known` that the word names, in any letter case."""
    choices, wanted = list(known), folded(word)
    for choice in choices:
        if folded(choice) == wanted:
            return choice
    raise Unknown(f"There is no {what} {quoted(word)}.{hint(word, choices)}")


def counted(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun, as in `1 coin` or `1,200 coins`."""
    return f"{number:,} {noun if number == 1 else plural or f'{noun}s'}"


def listed(words: Iterable[object], last: str = "and") -> str:
    """The words as in `a, b and c`."""
    *most, final = [*map(str, words)] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def few(things: Sequence[object], most: int = 8) -> str:
    """The first of them as a list in words, with a count of the rest."""
    rest = len(things) - most
    return listed([*things[:most], *[f"{rest:,} more"] * (rest > 0)])
