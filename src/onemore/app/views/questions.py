"""An open question as it is put to a seat."""

from collections.abc import Mapping
from itertools import groupby
from string import Formatter
from typing import Any, NotRequired, TypedDict

from onemore.app.views.story import Json, Run, if_same
from onemore.engine.live import asking, overtaken_answer
from onemore.engine.questions import QUESTIONS
from onemore.engine.secrets import openly
from onemore.engine.story import CHANGE
from onemore.engine.world.state import Waiting, World
from onemore.storage.seats import Seat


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


def question_view(world: World, seat: Seat, waiting: Waiting) -> QuestionView:
    """One that the seat may know of, given the whole world, which its step is run on."""
    name, question, ask = world.name(waiting.who), QUESTIONS[waiting.ask], asking(world, waiting)
    theirs = seat.characters is None or (waiting.who in seat.characters and not waiting.for_gm)
    details = {key: _plain(it, seat.is_gm) for key, it in ask.details.items()} if ask else {}
    awaited = details.get("sides")
    if ask:
        options, prompt = list(ask.options), question.prompt.format(name=name, **details)
    else:
        options = [overtaken_answer(question)]
        prompt = f"Things have moved on, and {name} has nothing left to choose here."
    return {
        "id": waiting.id,
        "who": name,
        "ask": waiting.ask,
        "options": options,
        "prompt": prompt,
        "details": details,
        "thrown": [{"sides": sides, "face": face} for sides, face in waiting.shown]
        # Before any other question, the latest throw may have been a monster's, or a secret.
        if seat.is_gm or (theirs and waiting.ask in ("more", "reroll"))
        else [],
        "so_far": [face for sides, face in waiting.kept if theirs and sides == awaited],
        "for_gm": waiting.for_gm or waiting.secret,
        "yours": theirs,
    }


def _plain(detail: Any, gm: bool) -> Any:
    if isinstance(detail, str):
        return openly(detail) if gm else str(detail)
    return list(detail) if isinstance(detail, tuple) else detail


def prompt_runs(question: QuestionView) -> list[Run]:
    """A question's prompt, with the numbers among its details picked out."""
    values, runs = {"name": question["who"], **question["details"]}, []
    for words, field, _, _ in Formatter().parse(QUESTIONS[question["ask"]].prompt):
        value = values.get(field or "", "")
        runs += [(words, CHANGE * (words == " → ")), (str(value), CHANGE * isinstance(value, int))]
    styles = groupby((run for run in runs if run[0]), key=lambda run: run[1])
    joined = [("".join(words for words, _ in same), style) for style, same in styles]
    return if_same(question["prompt"], joined)
