"""Answering what a GM asks of the Forecast, and doing nothing twice."""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from onemore.analysis.playtest import page, retelling
from onemore.analysis.playtest.aiming import Aim, Aimed, aimed
from onemore.analysis.playtest.changes import Change, easings, with_what_ifs
from onemore.analysis.playtest.knobs import Turned, knob_with
from onemore.analysis.playtest.plans import LeftOut, Plan
from onemore.analysis.playtest.report import pairing, playtest, sharpening
from onemore.analysis.playtest.running import Lab, RunOptions
from onemore.analysis.playtest.shapes import Paired, Report
from onemore.analysis.playtest.turning import turned_plan
from onemore.engine.world.homebrew import EMPTY

T = TypeVar("T")

FIRST_FIGURES = 0.2
NEXT_FIGURES = 0.7
"""In seconds: until the first figures, and between later ones."""
RANGE_FROM = 100
"""Runs. The range is a sample of them, and means nothing sooner."""


class Query(NamedTuple):
    make_plan: Callable[[], Plan]
    runs: int
    turned: Turned = EMPTY
    aim: Aim | None = None
    """A knob to be turned as well, to whatever gives that chance."""


class Figures(NamedTuple):
    """All that is known so far."""

    report: Report | None = None
    details: str = ""
    """`page.details`, drawn here so that the table's process never has to."""
    easings: Sequence[Change] = ()
    """One for each of the report's `what_if`."""
    left_out: Sequence[LeftOut] = ()
    turned: Turned = EMPTY
    aimed: Aimed | None = None
    paired: Paired | None = None
    """The figures with what is `turned`, beside those without."""


def _now_and_then(makers: Iterator[Callable[[], T]]) -> Iterator[tuple[T, bool]]:
    """What some of them make, each with whether it is the last, which always is made."""
    due = time.monotonic() + FIRST_FIGURES
    for make in makers:
        if time.monotonic() > due:
            yield make(), False
            due = time.monotonic() + NEXT_FIGURES
    yield make(), True


class Answerer:
    """Keeps the runs and the figures of the latest plan, for the next query."""

    def __init__(self) -> None:
        self._lab, self._known, self._whole = Lab(), Figures(), False
        self._asked: tuple[Plan, int] | None = None

    def answer(self, query: Query, options: RunOptions) -> Iterator[Figures]:
        """The figures, again each time that they have sharpened. A change comes before the rest of
        the first report, as the GM is waiting for it."""
        plan, options = query.make_plan(), options._replace(runs=query.runs, lab=self._lab)
        if self._asked and self._asked == (plan, query.runs):
            plan = self._asked[0]  # the one that the kept runs know
        else:
            self._asked, self._whole = (plan, query.runs), False
            self._known = Figures(left_out=plan.left_out)
        known = self._known
        if known.turned != query.turned or query.aim:
            self._known = known._replace(turned=query.turned, paired=None)
        self._known = self._known._replace(aimed=None)
        if query.turned or query.aim:
            if not known.report:
                yield next(self._first(plan, options))
            yield from self._changed(plan, query.aim, options)
        if not (self._whole or options.cancelled()):
            yield from self._first(plan, options)
        yield self._known

    def _first(self, plan: Plan, options: RunOptions) -> Iterator[Figures]:
        """The report of the plan as it is. Figures that are shown never give way to rougher.

        An adventure's range comes last, as its runs can then be counted again without playing.
        """
        at_once = options._replace(ranged=not plan.rooms)
        for report, is_last in _now_and_then(sharpening(plan, at_once)):
            shown = self._known.report
            if not shown or shown["runs"] < report["runs"] or (is_last and not report["stopped"]):
                report["range"] *= report["runs"] >= min(RANGE_FROM, options.runs)
                yield self._showing(report | {"stopped": report["stopped"] and is_last})
        if plan.rooms and not options.cancelled():
            eased = with_what_ifs(report, plan, options)
            if not options.cancelled():
                self._known = self._known._replace(easings=easings(report, plan))
                yield self._showing(eased)
                report = eased | playtest(plan, options._replace(progress=lambda _: None))
        if not options.cancelled():
            self._whole = True
            yield self._showing(report, retelling.stories(plan, report))

    def _showing(self, report: Report, stories: retelling.Stories | None = None) -> Figures:
        self._known = self._known._replace(report=report, details=page.details(report, stories))
        return self._known

    def _changed(self, plan: Plan, aim: Aim | None, options: RunOptions) -> Iterator[Figures]:
        turned, paired = self._known.turned, self._known.paired
        if aim:
            found = aimed(plan, turned, aim, options)
            if options.cancelled():
                return
            turned = {**turned, aim.knob: found.to} if found.to else turned
            turned = {id: to for id, to in turned.items() if to != knob_with(plan.world, id).now}
            self._known = self._known._replace(turned=turned, aimed=found)
            yield self._known
        if turned and not (paired and paired["change"]["runs"] == options.runs):
            for paired, _ in _now_and_then(pairing(plan, turned_plan(plan, turned), options)):
                self._known = self._known._replace(paired=paired)
                yield self._known
