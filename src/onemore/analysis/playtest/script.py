"""Reading a script: commands, one a line, with `repeat`, `chance`, `done` and `fight`."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import NamedTuple

from onemore.contracts.base import BASES
from onemore.engine import dice
from onemore.engine.commands import COMMANDS
from onemore.engine.dice.notation import has_dice
from onemore.engine.orders import SPELLINGS, Order, parse
from onemore.engine.words import spaced, split
from onemore.errors import Malformed, Refused
from onemore.text import hint, pick, printable, quoted, whole

MAX_REPEAT = 10_000
MAX_COMMANDS = 100_000
"""In one run, with every `repeat` written out."""
MAX_LINES = 2_000
MAX_DEPTH = 50
MAX_BYTES = 5_000_000

COMMAND, FIGHT, BLOCK, ROOM = "command", "fight", "block", "room"
FOR_ONE = "for one"
"""The kind of a command whose first name gives way to that of a character picked at random."""
FLEE = "--flee"
REST = "rest"
"""After a room's key: the party camps before it, whatever its policy."""
_OWN_WORDS = ("repeat", "chance", "done", "fight")
MARK = re.compile(r"\{([0-9]{1,9})\}")
"""A number to tune, as in `repeat {6}`."""

_LOOKING = ("show", "log", "pending", "rulings", "odds", "rules", "help")
"""They change nothing, so a script that was written for `play` may keep them."""
_AT_THE_TABLE = ("answer", "cancel", "undo", "redo", "reveal")


class Line(NamedTuple):
    number: int
    text: str
    words: tuple[str, ...]
    """A command's words, a fight's options, a block's dice, or a room's key."""
    kind: str = COMMAND
    body: tuple["Line", ...] = ()
    """What a block plays as many times as its dice say, or a room's beats and hazards."""


def every_line(lines: Iterable[Line]) -> Iterator[Line]:
    for line in lines:
        yield line
        yield from every_line(line.body)


class _Open(NamedTuple):
    """A `repeat` or `chance` whose `done` is still to come."""

    line: Line
    start: int
    """Its place among the lines so far."""
    length: int
    """The most commands that a run can have before it."""
    times: int | str
    most: int


class Script(NamedTuple):
    lines: tuple[Line, ...]
    """In the order played, with every `repeat N` written out."""
    rules: str = ""
    """The base, if it begins with `new --rules R`."""


@lru_cache(maxsize=2 * MAX_LINES)
def order_of(*words: str) -> Order:
    return parse(words)


@contextmanager
def at_place(place: str) -> Iterator[None]:
    """Starts any refusal with the line or room."""
    try:
        yield
    except Refused as error:
        raise type(error)(f"{place}: {error}") from None


def read_script(text: str, marked: int | None = None) -> Script:
    """Refused, with the line, if it is no script. `marked` replaces every marked number."""
    lines, blocks, length, rules = list[Line](), list[_Open](), 0, ""
    for line in _written(text, marked):
        with at_place(f"Line {line.number}"):
            first, *rest = line.words
            match first.lower():
                case "repeat" | "chance" as word:
                    if len(blocks) == MAX_DEPTH:
                        raise Malformed(f"'{word}' can nest {MAX_DEPTH} deep at most.")
                    times, most = _times(rest) if word == "repeat" else (_chance(rest), 1)
                    blocks.append(_Open(line, len(lines), length, times, most))
                case "done":
                    _alone(first, rest)
                    if not blocks:
                        raise Malformed("This 'done' has no 'repeat' before it; remove it.")
                    block = blocks.pop()
                    length = block.length + max(1, length - block.length) * block.most
                    _check_length(length)
                    lines[block.start :] = _closed(block, lines[block.start :])
                case "fight":
                    _alone(first, [word for word in rest if word.lower() != FLEE])
                    lines.append(line._replace(words=tuple(rest), kind=FIGHT))
                    length += 1
                case "new":
                    rules = _rules(rest, first=not (lines or blocks or rules))
                case word if word not in _LOOKING and _is_move(line.words):
                    lines.append(line)
                    length += 1
            _check_length(length)
    if blocks:
        line = blocks[-1].line
        raise Malformed(
            f"Line {line.number}: This '{line.words[0].lower()}' has no 'done' after it; add one."
        )
    if not lines:
        raise Malformed("The script has nothing to play; give it commands, one a line.")
    return Script(tuple(lines), rules)


def _closed(block: _Open, body: list[Line]) -> list[Line]:
    if isinstance(block.times, int):
        return body * block.times
    return [block.line._replace(words=(block.times,), kind=BLOCK, body=tuple(body))]


def is_mostly_commands(text: str) -> bool:
    """Whether a text that doesn't read as a script was meant as one."""
    known = {*(name.split()[0] for name in COMMANDS), *SPELLINGS, *_OWN_WORDS}
    rows = [row.split() for row in text.splitlines() if row.strip()[:1] not in ("", "#")]
    return 2 * sum(row[0] in known for row in rows) > len(rows)


def unmarked(text: str, marked: int | None) -> str:
    """With each marked number as it stands, or replaced."""
    return MARK.sub(r"\1" if marked is None else str(marked), text)


def _written(text: str, marked: int | None) -> Iterator[Line]:
    rows = re.split(r"\r\n?|\n", text.lstrip("\ufeff").rstrip(), maxsplit=MAX_LINES)
    if len(rows) > MAX_LINES:
        raise Malformed(f"A script can have at most {MAX_LINES:,} lines; use 'repeat'.")
    for number, row in enumerate(rows, 1):
        row = unmarked(spaced(row), marked)
        if row and not row.startswith("#"):
            with at_place(f"Line {number}"):
                words = tuple(split(row))
            yield Line(number, printable(row), words)


def marks_in(text: str) -> list[int]:
    rows = (row for row in text.splitlines() if not row.lstrip().startswith("#"))
    return [int(mark) for row in rows for mark in MARK.findall(row)]


def _times(words: list[str]) -> tuple[int | str, int]:
    """A number or dice, and the most that it can be."""
    given = " ".join(words)
    if (times := whole(given)) is not None and 0 <= times <= MAX_REPEAT:
        return times, times
    if times is None:
        with suppress(Refused):
            expression = dice.parse(given)
            if has_dice(expression) and (most := max(dice.totals(expression))) <= MAX_REPEAT:
                return given, max(0, most)
    raise Malformed(
        f"'repeat' takes one whole number, or dice that don't explode, at most {MAX_REPEAT:,}, "
        f"not {quoted(given)}."
    )


def _chance(words: list[str]) -> str:
    """The words after `chance`, as dice that give 1 or 0."""
    given = " ".join(words)
    found = re.fullmatch(r"([0-9]{1,5})(?:[ -]in[ -]([0-9]{1,5})| ?%)", given, re.IGNORECASE)
    some, sides = (int(found[1]), int(found[2] or 100)) if found else (0, 0)
    if not (sides and some <= sides):
        raise Malformed(f"'chance' takes odds such as 1-in-6 or 25%, not {quoted(given)}.")
    notation = f"{some}-in-{sides}" if 0 < some < sides else str(some // sides)
    dice.parse(notation)
    return notation


def _alone(word: str, rest: list[str]) -> None:
    if rest:
        raise Malformed(f"'{word}' stands alone on its line; take {quoted(' '.join(rest))} away.")


def _check_length(length: int) -> None:
    if length > MAX_COMMANDS:
        raise Malformed(f"A run can have at most {MAX_COMMANDS:,} commands; repeat fewer times.")


def _rules(words: list[str], first: bool) -> str:
    found = re.fullmatch(r"--rules[ =](\S+)", " ".join(words), re.IGNORECASE)
    if not (found and first):
        raise Malformed(
            "In a script, 'new' comes first and takes only --rules; 'ruling' changes a setting."
        )
    return pick(found[1], BASES, "base")


def _is_move(words: tuple[str, ...]) -> bool:
    """Refuses what can't be read or played. `--odds` only looks."""
    first = words[0].lower()
    if first in _AT_THE_TABLE:
        raise Malformed(f"'{first}' is for the table; a playtest leaves nothing open or undone.")
    if first not in (*(name.split()[0] for name in COMMANDS), *SPELLINGS):
        moves = (name for name, command in COMMANDS.items() if command.plays)
        near = hint(first, (*moves, *_OWN_WORDS))
        raise Malformed(f"There is no command {quoted(words[0])} for a script.{near}")
    order = order_of(*words)
    if not order.command.plays:
        raise Malformed(f"'{order.command.name}' isn't a move in the game; take it out.")
    return "odds" not in order.values
