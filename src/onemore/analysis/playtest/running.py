"""Playing many runs, in batches, here or in several processes."""

import math
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from itertools import count
from typing import NamedTuple

from onemore.analysis.playtest.keeping import Kept, kept_runs
from onemore.analysis.playtest.plans import Plan
from onemore.analysis.playtest.tally import Batch, Tally
from onemore.errors import Illegal
from onemore.processes import Cap, Worker, quickest_context

USUAL_RUNS = 2_000
ADVENTURE_RUNS = 1_000

_BATCH_SECONDS = 0.2
"""Long enough to be worth sending to a process, and short enough for Ctrl-C."""
_BATCH_RUNS = 250
_KEPT_BATCH = 5
"""Runs that are kept go round the processes so many at a time, so that each finds its own again."""
_NO_CAP = Cap(math.inf, "give --jobs 1")

_Timed = tuple[list[Tally], float]


class _Player:
    """Plays batches in one process."""

    def __init__(self) -> None:
        self.kept, self.batch = Kept(), Batch(())

    def timed(self, seed: int, runs: range) -> _Timed:
        began = time.process_time()
        return self.batch.play(seed, runs, self.kept), time.process_time() - began


_in_a_worker = _Player()


def _take(batch: Batch) -> None:
    _in_a_worker.batch = batch


def _timed(seed: int, runs: range) -> _Timed:
    return _in_a_worker.timed(seed, runs)


class Lab:
    """Where runs are played and kept: here, or with more `jobs` in processes, until it is closed.

    Whatever is asked of one lab goes on from the runs that it has kept.
    """

    def __init__(self, jobs: int = 1) -> None:
        self._jobs, self._here, self._workers = jobs, _Player(), list[Worker]()

    def batches(self, batch: Batch, seed: int, runs: int) -> Generator[list[Tally], None, None]:
        """In the order of their runs. Each is sized by how long an earlier one took."""
        left, size, ahead = range(1, runs + 1), 1, deque[Worker]()
        workers, kept, turns = self._ready(batch), kept_runs(len(batch.plans[0].rooms)), count()
        try:
            while left or ahead:
                # Only a few are ever waiting, so memory doesn't grow with the runs.
                while left and len(ahead) < 2 * len(workers):
                    many = _KEPT_BATCH if left[0] <= kept else size
                    ahead.append(workers[next(turns) % len(workers)])
                    ahead[-1].submit(_timed, seed, left[:many])
                    left = left[many:]
                if workers:
                    tallies, seconds = ahead[0].result(_NO_CAP)
                    ahead.popleft()
                else:
                    (tallies, seconds), left = self._here.timed(seed, left[:size]), left[size:]
                fits = int(tallies[0].runs * _BATCH_SECONDS / max(seconds, 0.001))
                size = max(1, min(fits, 4 * size, _BATCH_RUNS))
                yield tallies
        finally:
            if ahead:  # they are busy with what nobody wants
                self.close()

    def _ready(self, batch: Batch) -> list[Worker]:
        self._here.batch = batch
        try:
            while self._jobs > 1 and len(self._workers) < self._jobs:
                self._workers.append(Worker(context=quickest_context()))
        except OSError:
            raise Illegal("A playtest's process couldn't start; give --jobs 1.") from None
        for one in self._workers:
            one.submit(_take, batch)
        for one in self._workers:
            one.result(_NO_CAP)
        return self._workers

    def close(self) -> None:
        while self._workers:
            self._workers.pop().close()


class RunOptions(NamedTuple):
    runs: int = USUAL_RUNS
    seed: int = 1
    lab: Lab | None = None
    """With none, they are played here, and forgotten."""
    progress: Callable[[int], None] = lambda done: None
    """Is told how many runs are done, after each batch."""
    cancelled: Callable[[], bool] = lambda: False
    ranged: bool = True
    """Whether to show a sensible party between a careless and a careful one."""


def usual_runs(plan: Plan) -> int:
    return ADVENTURE_RUNS if plan.rooms else USUAL_RUNS


def tallied(batch: Batch, options: RunOptions) -> Iterator[list[Tally]]:
    """A tally for each plan, again each time that it has grown. It stops early if cancelled."""
    totals, lab = [Tally() for _ in (*batch.plans, *batch.sampled)], options.lab or Lab()
    with closing(lab.batches(batch, options.seed, options.runs)) as played:
        for tallies in played:
            for total, tally in zip(totals, tallies, strict=True):
                total.add(tally)
            options.progress(totals[0].runs)
            yield totals
            if options.cancelled():
                break
