"""What a seat may see. Whatever goes to anyone passes through `seen`."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from string import Formatter
from typing import Any, NamedTuple, NotRequired, TypedDict, overload

from onemore.engine.live import asking, overtaken_answer
from onemore.engine.questions import DICE, QUESTIONS
from onemore.engine.story import CHANGE, PLACING, Line, pieces
from onemore.engine.world.creatures import GM, Creature
from onemore.engine.world.state import Waiting, World
from onemore.rulesets.common.durations import time_of_day
from onemore.rulesets.common.sheet import Sheet, sheet
from onemore.storage.history import Entry
from onemore.storage.seats import Seat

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


class Thrown(TypedDict):
    sides: int
    face: int


class QuestionView(TypedDict):
    id: int
    who: str
    ask: str
    options: list[str]
    prompt: str
    details: Json
    thrown: list[Thrown]
    so_far: list[int | str]
    for_gm: bool
    yours: bool
    advice: NotRequired[Mapping[str, Any]]


class TableView(TypedDict):
    rules: str
    clock: int
    time: str
    session: int
    rulings: dict[str, str]
    characters: list[Sheet]
    monsters: list[Sheet]
    stashes: list[Sheet]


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


class ToldEntry(NamedTuple):
    """An entry of the log, as the pages draw it."""

    id: int
    session: int
    kind: str
    undone: bool
    lines: tuple[ToldLine, ...]
    answers: bool = False
    """Whether it goes on from an open question."""

    def is_long_secret(self) -> bool:
        """Whether it is several lines of the GM's own reading, such as a room's notes."""
        letters = sum(len(text) for line in self.lines for text, _ in line.runs)
        return len(self.lines) > 1 and letters > 300 and all(one.secret for one in self.lines)


@overload
def seen(world: World, seat: Seat, thing: Line) -> str | None: ...
@overload
def seen(world: World, seat: Seat, thing: Json) -> Json | None: ...
@overload
def seen(world: World, seat: Seat, thing: Entry) -> EntryView | None: ...
@overload
def seen(world: World, seat: Seat, thing: Waiting) -> QuestionView | None: ...
@overload
def seen(world: World, seat: Seat, thing: Creature) -> Sheet: ...
def seen(world: World, seat: Seat, thing: Line | Json | Entry | Waiting | Creature) -> Any:
    """The thing as that seat may see it, or None.

    Players miss hidden lines, the commands behind entries, secret notes, monsters' numbers, and
    questions that are secret, about a monster, or for a die that only the GM may see.
    """
    gm = seat.is_gm
    match thing:
        case Line(text, public):
            return text if gm else public or None
        case dict():  # an event, whose secrecy `story.tell` has decided
            kept = (thing.keys() - PLACING) if gm or "secret" not in thing else ("event", "who")
            event = {key: it for key, it in thing.items() if key in kept}
            return event if gm or thing.get("secret") != "all" else None
        case Entry(story=story):
            lines = all_seen(world, seat, story)
            view = EntryView(
                id=thing.id, session=thing.session, kind=thing.kind, log=lines, undone=thing.undone
            )
            if gm:
                view.update({"line": thing.line, "secret": [not one.public for one in story]})
            return view if gm or lines else None
        case Waiting(who=who):
            monster = who != GM and world.creatures[who].monster
            private = thing.secret or monster or (thing.for_gm and thing.ask == DICE.id)
            return _question(world, seat, thing) if gm or not private else None
        case Creature():
            whole = sheet(world, thing)
            if gm:
                return whole
            if thing.hidden:
                return None
            whole["notes"] = [note for note in whole["notes"] if not note["secret"]]
            for place, condition in enumerate(whole["conditions"], 1):
                condition["key"] = place  # the real keys would count the hidden monsters
            return (
                {key: it for key, it in whole.items() if key in Sheet.__annotations__}
                if thing.monster
                else whole
            )


@overload
def all_seen(world: World, seat: Seat, things: Iterable[Line]) -> list[str]: ...
@overload
def all_seen(world: World, seat: Seat, things: Iterable[Json]) -> list[Json]: ...
@overload
def all_seen(world: World, seat: Seat, things: Iterable[Entry]) -> list[EntryView]: ...
@overload
def all_seen(world: World, seat: Seat, things: Iterable[Waiting]) -> list[QuestionView]: ...
@overload
def all_seen(world: World, seat: Seat, things: Iterable[Creature]) -> list[Sheet]: ...
def all_seen(world: World, seat: Seat, things: Iterable[Any]) -> list[Any]:
    return [view for thing in things if (view := seen(world, seat, thing)) is not None]


def told(world: World, seat: Seat, entries: Iterable[Entry]) -> list[ToldEntry]:
    """The entries that tell that seat anything, with the styles and subjects of their events."""
    return [
        ToldEntry(one.id, one.session, one.kind, one.undone, tuple(lines), one.answers)
        for one in entries
        if (lines := _told_lines(world, seat, one)) or seat.is_gm
    ]


def _told_lines(world: World, seat: Seat, entry: Entry) -> list[ToldLine]:
    events: dict[int, list[Json]] = {}
    for event in entry.events:
        events.setdefault(event["line"], []).append(event)
    lines = []
    for at, line in enumerate(entry.story):
        if text := seen(world, seat, line):
            its, whole = events.get(at, []), text == line.text  # as it is once revealed
            marks = [mark for one in its for mark in one.get("marks", ())]
            named = [one for one in its if one.get("secret") != "all" or (whole and "marks" in one)]
            about = frozenset(id for one in named for id in one.get("about", ()))
            runs = _if_same(text, pieces(line.text, marks, whole))
            lines.append(ToldLine(tuple(runs), about, not line.public))
    return lines


def _if_same(text: str, runs: Iterable[Run]) -> list[Run]:
    """The runs if they spell the text, and otherwise the text alone: styles never add a word."""
    runs = list(runs)
    return runs if "".join(words for words, _ in runs) == text else [(text, "")]


def prompt_runs(question: QuestionView) -> list[Run]:
    """A question's prompt, with the numbers among its details picked out."""
    values, runs = {"name": question["who"], **question["details"]}, []
    for words, field, _, _ in Formatter().parse(QUESTIONS[question["ask"]].prompt):
        value = values.get(field or "", "")
        runs += [(words, CHANGE * (words == " → ")), (str(value), CHANGE * isinstance(value, int))]
    styles = groupby((run for run in runs if run[0]), key=lambda run: run[1])
    joined = [("".join(words for words, _ in same), style) for style, same in styles]
    return _if_same(question["prompt"], joined)


def pending(world: World, seat: Seat) -> list[QuestionView]:
    return all_seen(world, seat, world.waiting)


def table(world: World, seat: Seat) -> TableView:
    """What `show` gives."""
    return {
        "rules": world.rules,
        "clock": world.clock,
        "time": time_of_day(world.clock),
        "session": world.session,
        "rulings": world.rulings._asdict(),
        "characters": all_seen(world, seat, world.characters()),
        "monsters": all_seen(world, seat, world.monsters()),
        "stashes": all_seen(world, seat, world.stashes()),
    }


def _question(world: World, seat: Seat, waiting: Waiting) -> QuestionView:
    name, question, ask = world.name(waiting.who), QUESTIONS[waiting.ask], asking(world, waiting)
    theirs = seat.characters is None or (waiting.who in seat.characters and not waiting.for_gm)
    awaited = ask and ask.details.get("sides")
    if ask:
        options, prompt = list(ask.options), question.prompt.format(name=name, **ask.details)
    else:
        options = [overtaken_answer(question)]
        prompt = f"Things have moved on, and {name}'s '{question.id}' leaves nothing to choose."
    return {
        "id": waiting.id,
        "who": name,
        "ask": waiting.ask,
        "options": options,
        "prompt": prompt,
        "details": {k: list(v) if isinstance(v, tuple) else v for k, v in ask.details.items()}
        if ask
        else {},
        "thrown": [{"sides": sides, "face": face} for sides, face in waiting.shown]
        # Before any other question, the latest throw may have been a monster's, or a secret.
        if seat.is_gm or (theirs and waiting.ask in ("more", "reroll"))
        else [],
        "so_far": [face for sides, face in waiting.kept if theirs and sides == awaited],
        "for_gm": waiting.for_gm or waiting.secret,
        "yours": theirs,
    }
