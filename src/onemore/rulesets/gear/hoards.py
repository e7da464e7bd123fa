"""Treasure as adventures print it: "a jade bird, 500gp, a horn, 300gp, for a total of 800gp"."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from onemore.engine.world.homebrew import Room
from onemore.rulesets.core.links import unlinked
from onemore.rulesets.core.room_text import paragraphs
from onemore.rulesets.gear.money import Sum, in_figures, sums_in

MOST_SEARCHED = 10_000
"""Characters of a room's text."""
_STARTS_A_THING = re.compile(r"(?:an?|the|some|his|her|its|their)\b|[0-9]", re.I)
_TOTAL = re.compile(r"for a total(?: value)? of ", re.I)
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])(?<!\b[csegp]\.p\.) (?=[A-Z0-9])")
_LEAD_IN = re.compile(r".*(?::|\b(?:contain(?:s|ing)?|hold(?:s|ing)?|finds?|filled with)) ", re.I)


class Entry(NamedTuple):
    words: str
    after: str
    """The mark that parts it from the one before, such as a comma; '' for the first."""


def _bare_sum(words: str, coin: int) -> Sum | None:
    return next((it for it in sums_in(words, coin) if (it.start, it.end) == (0, len(words))), None)


def with_prices(entries: Sequence[Entry], coin: int, unlisted: Callable[[str], bool]) -> list[str]:
    """The entries' words, with each bare sum that is the worth of the thing before joined to it.

    One such sum is coins, as in "a map, 120 gp". Nobody lists one coin twice, so a second makes
    them all prices. `unlisted` says whether some words are a thing with no price of its own.
    """
    words, marks = [one.words for one in entries], [*(one.after for one in entries), ""]
    prices = {
        at: found.money[0].coppers
        for at in range(1, len(words))
        if (marks[at] == "," or marks[at : at + 2] == [".", ","])  # a full stop may be a misprint
        and (found := _bare_sum(words[at], coin))
        and unlisted(words[at - 1])
    }
    if max(Counter(prices.values()).values(), default=0) < 2:
        return words
    for at in prices:
        first = next(place for place in range(at - 1, -1, -1) if marks[place] != ",")
        name, *more = words[first:at]
        is_sentence = marks[at + 1] != "," and "." in (marks[first], marks[at + 1])
        describes = not any(_STARTS_A_THING.match(in_figures(it)) for it in more)
        if more and is_sentence and describes and all(map(unlisted, words[first:at])):
            words[first:at] = [*[""] * len(more), f"{name} ({', '.join(more)})"]
        words[at - 1 : at + 1] = ["", f"{words[at - 1]} worth {words[at]}"]
    for at in range(1, len(words)):
        total = _TOTAL.match(words[at])
        if total and _bare_sum(words[at][total.end() :], coin) and sums_in(words[at - 1], coin):
            words[at] = ""
    return [*filter(None, words)]


def hoard_in(room: Room, coin: int) -> str:
    """The sentences of its text that name money, from where each one's list begins, for the GM to
    put right. Its beats have buttons of their own."""
    text = re.sub(r"`[^`\n]*`", "", "\n".join(paragraphs(room))[:MOST_SEARCHED])
    found = []
    for paragraph in re.sub(r"[*_\\]", "", unlinked(text)).splitlines():
        for sentence in _SENTENCE_BREAK.split(paragraph):
            if sums := sums_in(sentence, coin):
                lead_in = _LEAD_IN.match(sentence, 0, sums[0].start)
                found.append(sentence[lead_in.end() if lead_in else 0 :].strip("- "))
    return " ".join(one if one.endswith(".") else f"{one};" for one in found).rstrip(";")
