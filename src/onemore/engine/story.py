"""From events to the log: each line as the GM reads it and as the players do."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from onemore.engine.causes import Cause
from onemore.engine.events import Event
from onemore.engine.secrets import Secret, openly
from onemore.engine.world.creatures import Condition, Creature
from onemore.engine.world.state import World

Json = dict[str, Any]

HIDDEN, CHANGE, GOOD, BAD, GOOD_FACE, BAD_FACE, LEAD, PAGE = STYLES = (
    *("hidden", "change", "good", "bad", "good face", "bad face", "lead", "page"),
)
"""`PAGE` is the title of a page of the journal."""
# In an event's words, a style opens with its control character and closes with `_END`. Stored text
# never holds a control character, so these can't be forged.
_FIRST = 14  # past the tab and the line breaks
_OPENS = {style: chr(at) for at, style in enumerate(STYLES, _FIRST)}
_END = "\x01"
_SIGN = re.compile(f"[{_END}{''.join(_OPENS.values())}]")

Mark = tuple[int, int, str]
"""Where a style starts and ends in a line as the GM reads it."""


class Line(NamedTuple):
    text: str
    public: str
    """Empty if the whole line is secret."""


class Story(NamedTuple):
    lines: list[Line]
    events: list[Json]
    """Each event's `event` (its kind) and fields, with the keys of `PLACING`."""


PLACING = ("line", "about", "marks", "secret", "names_secrets")
"""The place of an event's line, the ids of its creatures, its `Mark`s, and how much of it is the
GM's alone: `all`, or `part` if it has hidden words or may hold a monster's numbers.
Last, the keys of the secret conditions that it names. Any but the first is left out when there is
none."""


def styled(style: str, text: object) -> str:
    return f"{_OPENS[style]}{text}{_END}"


def hidden(text: object, when: bool = True) -> str:
    """Words that only the GM may read."""
    return styled(HIDDEN, text) if when and text != "" else str(text)


def because(lead: str, reason: str) -> str:
    """The reason after those words. Players read neither, if it is a `Secret`."""
    return hidden(f"{lead}{openly(reason)}", isinstance(reason, Secret)) if reason else ""


def change(before: object, after: object) -> str:
    return styled(CHANGE, f"{before} → {after}")


CHANGED = change("{before}", "{after}")
"""For the `told` of an event with those two fields."""


def _unmarked(words: str) -> tuple[str, list[Mark]]:
    marks, opened = [], list[tuple[int, str]]()
    for signs, found in enumerate(_SIGN.finditer(words)):
        at = found.start() - signs
        if found[0] == _END:
            start, style = opened.pop()
            marks.append((start, at, style))
        else:
            opened.append((at, STYLES[ord(found[0]) - _FIRST]))
    return _SIGN.sub("", words) if marks else words, marks


def pieces(text: str, marks: Sequence[Sequence[Any]], whole: bool) -> Iterator[tuple[str, str]]:
    """A line's runs of text, each with its style or ''. Hidden runs are left out unless `whole`."""
    cuts = sorted({0, len(text), *(at for mark in marks for at in mark[:2])})
    for start, end in pairwise(cuts):
        styles = [style for low, high, style in marks if low <= start < high]
        if whole or HIDDEN not in styles:
            yield text[start:end], next((one for one in styles if one != HIDDEN), "")


def _public(event: Event, text: str, marks: list[Mark], secret: bool) -> str:
    """The players' words for an event. Nothing else decides what of the story is secret."""
    if secret or any(one.hidden for one in event.creatures()):
        return ""
    return "".join(run for run, _ in pieces(text, marks, whole=False)) if marks else text


def tell(events: Iterable[Event], world: World, in_secret: bool = False) -> Story:
    """The words of one command's events. With `in_secret`, all of them are the GM's alone."""
    story, headings = Story([], []), dict[str, int]()
    lines, under, before = story.lines, None, None
    for event in events:
        heading, condition = event.heading(world), event.secret_condition(world)
        secret = in_secret or condition is not None
        lead: list[Mark] = []
        if heading and (under := headings.setdefault(heading, len(lines))) == len(lines):
            lines.append(Line(heading, _public(event, heading, [], secret)))
            lead = [(0, len(heading), LEAD)] * bool(lines[-1].public)
        if under is None or (words := event.short(world)) is None:
            under, words = None, event.words(world)
        text, marks = _unmarked(words)
        public = _public(event, text, marks, secret)
        if under is None and not (before and _goes_on(event, before, lines[-1], public)):
            name = f"{getattr(event, 'who', '')}:" * event.joins
            if alone := event.alone(world):
                name, (text, marks) = "", _unmarked(alone)
                public = _public(event, text, marks, secret)
            lines.append(Line(name, public and name))
        at = len(lines) - 1 if under is None else under
        start = len(lines[at].text) + bool(lines[at].text)
        marks = lead + [(start + low, start + high, style) for low, high, style in marks]
        if text and not public:  # a hidden sentence takes the space before it along
            marks = [one for one in marks if one[2] != HIDDEN]
            marks.append((max(0, start - 1), start + len(text), HIDDEN))
        lines[at] = Line(_joined(lines[at].text, text), _joined(lines[at].public, public))
        story.events.append(
            _as_json(event, world, at, marks, public != text, bool(public), condition)
        )
        before = event if under is None else None
    return story


def _goes_on(event: Event, before: Event, line: Line, public: str) -> bool:
    """Whether it is told on the line of the event before. Nothing open joins a secret line."""
    who, last = (getattr(one, "who", None) for one in (event, before))
    same = event.joins and who and last and who.id == last.id
    return bool((same or before.leads_on or event.follows(before)) and (line.public or not public))


def _as_json(
    event: Event,
    world: World,
    line: int,
    marks: list[Mark],
    cut: bool,
    seen: bool,
    it: Condition | None,
) -> Json:
    """The players' words for it may be `cut`, or not `seen`. `it` is its secret condition."""
    creatures = event.creatures()
    secrets = [one.key for one in event.secret_reasons(world)] + ([it.key] if it else [])
    partly = cut or bool(secrets) or any(one.monster for one in creatures)
    keys = {name: _plain(value, world) for name, value in event.fields().items()} | {
        "about": [*dict.fromkeys(one.id for one in creatures)],
        "marks": [*map(list, marks)],
        "secret": "part" * partly if seen else "all",
        "names_secrets": secrets,
    }
    filled = {key: value for key, value in keys.items() if value not in ("", [], None)}
    return {"event": event.kind, "line": line, **filled}


def _joined(before: str, words: str) -> str:
    return f"{before} {words}" if before and words else before or words


def _plain(value: Any, world: World) -> Any:
    if isinstance(value, Cause):
        who = world.creatures.get(value.who)
        parts = {"id": value.id, "name": openly(value.name), "who": who and who.name}
        return {key: part for key, part in parts.items() if part}
    if isinstance(value, Creature):
        return value.name
    if isinstance(value, Condition):
        return value.id
    if isinstance(value, Secret):
        return value.words
    return [_plain(one, world) for one in value] if isinstance(value, tuple) else value
