"""The log as the GM reads it, or as the players do. `engine.story` has marked what is secret."""

from collections.abc import Iterable
from typing import Any, NamedTuple, NotRequired, TypedDict

from onemore.engine.events import EVENTS, Event, InRound
from onemore.engine.story import PLACING, Line, pieces
from onemore.storage.history import Entry

Json = dict[str, Any]
Run = tuple[str, str]
"""Some text, and its style from `story.STYLES` or ''."""


class EntryView(TypedDict):
    id: int
    session: int
    kind: str
    log: list[str]
    undone: bool
    line: NotRequired[str]
    secret: NotRequired[list[bool]]
    """These two are the GM's: the command, and which lines the players can't read."""


class Step(NamedTuple):
    """What an undo or a redo would act on: the entry's id, and its first line."""

    entry: int
    words: str


class ToldLine(NamedTuple):
    runs: tuple[Run, ...]
    about: frozenset[int]
    """The ids of the creatures that it names."""
    secret: bool
    """Whether the players can't read it."""
    in_round: InRound = ""
    revealed: bool = False
    """Whether it was wholly secret until the GM revealed it."""


class ToldEntry(NamedTuple):
    """An entry of the log, as the pages draw it."""

    id: int
    session: int
    kind: str
    undone: bool
    lines: tuple[ToldLine, ...]
    answers: bool = False
    """Whether it goes on from an open question."""
    about: frozenset[int] = frozenset()
    parts: frozenset[InRound] = frozenset()
    """These two are of all its lines together."""
    revealable: bool = False
    """For the GM: whether `reveal` has anything of it to show."""

    def is_long_secret(self) -> bool:
        """Whether it is several lines of the GM's own reading, such as a room's notes. It still is
        when some are revealed, as the reveal's own entry repeats those."""
        if not any(one.secret for one in self.lines):
            return False
        letters = sum(len(text) for line in self.lines for text, _ in line.runs)
        own = all(one.secret or one.revealed for one in self.lines)
        return len(self.lines) > 1 and letters > 300 and own


def lines_seen(lines: Iterable[Line], gm: bool) -> list[str]:
    return [line.text if gm else line.public for line in lines if gm or line.public]


def event_seen(event: Json, gm: bool) -> Json | None:
    """Of an event that is partly secret, players get only its kind and whom it is about."""
    if not gm and event.get("secret") == "all":
        return None
    kept = (event.keys() - PLACING) if gm or "secret" not in event else ("event", "who")
    return {key: it for key, it in event.items() if key in kept}


def entry_seen(entry: Entry, gm: bool) -> EntryView | None:
    lines = lines_seen(entry.story, gm)
    view = EntryView(
        id=entry.id, session=entry.session, kind=entry.kind, log=lines, undone=entry.undone
    )
    if gm:
        view.update({"line": entry.line, "secret": [not one.public for one in entry.story]})
    return view if gm or lines else None


def told(entry: Entry, gm: bool) -> ToldEntry:
    """With the styles and subjects of its events."""
    events: dict[int, list[Json]] = {}
    for event in entry.events:
        events.setdefault(event["line"], []).append(event)
    lines = []
    for at, line in enumerate(entry.story):
        if text := line.text if gm else line.public:
            its, whole = events.get(at, []), text == line.text  # as it is once revealed
            marks = [mark for one in its for mark in one.get("marks", ())]
            named = [one for one in its if one.get("secret") != "all" or (whole and "marks" in one)]
            about = frozenset(id for one in named for id in one.get("about", ()))
            runs = if_same(text, pieces(line.text, marks, whole))
            revealed = bool(line.public and its) and all(one.get("secret") == "all" for one in its)
            lines.append(ToldLine(tuple(runs), about, not line.public, _part(its), revealed))
    return ToldEntry(
        *(entry.id, entry.session, entry.kind, entry.undone, tuple(lines), entry.answers),
        about=frozenset(id for one in lines for id in one.about),
        parts=frozenset(one.in_round for one in lines),
    )


def _part(events: Iterable[Json]) -> InRound:
    """That of a line with those events."""
    parts = (EVENTS.get(one["event"], Event).in_round(one) for one in events)
    return next((part for part in parts if part), "")


def if_same(text: str, runs: Iterable[Run]) -> list[Run]:
    """The runs if they spell the text, and otherwise the text alone: styles never add a word."""
    runs = list(runs)
    return runs if "".join(words for words, _ in runs) == text else [(text, "")]
