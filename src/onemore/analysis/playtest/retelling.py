"""One run again, with its story, to read or to keep as a campaign."""

from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from onemore.analysis.playtest.plans import Plan
from onemore.analysis.playtest.playing import Playthrough
from onemore.analysis.playtest.report import texts_of
from onemore.analysis.playtest.shapes import Report
from onemore.analysis.playtest.words import place
from onemore.engine import story
from onemore.engine.orders import Order
from onemore.engine.world.state import Waiting, World
from onemore.storage import Campaign

Scenes = list[tuple[str, list[str]]]
Stories = dict[str, Scenes]
"""The scenes of the typical run and of the worst, under those words."""
MOST_ON_A_PAGE = 2_000
"""How many of a run's commands the report's page tells."""


class Entry(NamedTuple):
    line: int
    command: str
    told: list[story.Line]
    world: World | None = None
    """After it; None if it was refused, or is only a remark."""


class _Narrator(Playthrough):
    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        self.entries: list[Entry] = []

    def carry_out(self, order: Order) -> None:
        self.game.events = []
        super().carry_out(order)
        self._tell(order.line, order.values.get("secret", False))

    def go_on_from(self, waiting: Waiting) -> None:
        self.game.events = []
        super().go_on_from(waiting)
        self._tell("answer", waiting.secret)

    def _tell(self, command: str, secret: bool) -> None:
        game = self.game
        told = story.tell(game.events or (), game.world, secret).lines
        self.entries.append(Entry(game.line, command, told, game.world))

    def leave_unplayed(self, why: str) -> None:
        super().leave_unplayed(why)
        if why:
            line, told = self.game.line, [story.Line(f"Refused: {why}", "")]
            self.entries.append(Entry(line, texts_of(self.plan)[line], told))

    def remark(self, text: str) -> None:
        self.entries.append(Entry(self.game.line, "", [story.Line(text, "")]))


def retold(plan: Plan, seed: int, run: int) -> list[Entry]:
    narrator = _Narrator(plan)
    narrator.play(seed, run)
    return narrator.entries


def scenes(plan: Plan, entries: list[Entry]) -> Scenes:
    """A run's story under the heading of each room or line."""
    texts = texts_of(plan)
    return [
        (
            place(bool(plan.rooms), line, texts[line]),
            [told.text for one in its for told in one.told],
        )
        for line, its in groupby(entries, key=lambda entry: entry.line)
    ]


def stories(plan: Plan, report: Report) -> Stories:
    """For a page. A story too long for one is left out."""
    told = {which: retold(plan, report["seed"], report[which]) for which in report["samples"]}
    return {which: scenes(plan, its) for which, its in told.items() if len(its) <= MOST_ON_A_PAGE}


def save_run(path: Path, plan: Plan, entries: list[Entry], mode: int | None = None) -> None:
    """One entry a command, so that `undo` and `redo` step through it."""
    with Campaign.making(path, mode) as campaign:
        campaign.begin(plan.world)
        for entry in entries:
            if entry.world:
                campaign.record(entry.world, entry.told, line=entry.command)
    campaign.close()
