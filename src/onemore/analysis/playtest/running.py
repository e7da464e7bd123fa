"""Playing many runs, in batches, here or in a pool of processes."""

import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import closing
from typing import NamedTuple

from onemore.analysis.playtest.plans import Plan
from onemore.analysis.playtest.tally import Batch, Tally
from onemore.errors import Illegal
from onemore.processes import quickest_context, serve_parent

USUAL_RUNS = 2_000
ADVENTURE_RUNS = 1_000

_BATCH_SECONDS = 0.3
"""Long enough to be worth sending to a process, and short enough for Ctrl-C."""
_BATCH_RUNS = 250

_Timed = tuple[list[Tally], float]


class RunOptions(NamedTuple):
    runs: int = USUAL_RUNS
    seed: int = 1
    jobs: int = 1
    progress: Callable[[int], None] = lambda done: None
    """Is told how many runs are done, after each batch."""
    cancelled: Callable[[], bool] = lambda: False
    ranged: bool = True
    """Whether to show a sensible party between a careless and a careful one."""


def usual_runs(plan: Plan) -> int:
    return ADVENTURE_RUNS if plan.rooms else USUAL_RUNS


def tallied(batch: Batch, options: RunOptions) -> Iterator[list[Tally]]:
    """A tally for each plan, again each time that it has grown. It stops early if cancelled."""
    totals = [Tally() for _ in (*batch.plans, *batch.sampled)]
    with closing(_batches(batch, options)) as played:
        for tallies in played:
            for total, tally in zip(totals, tallies, strict=True):
                total.add(tally)
            options.progress(totals[0].runs)
            yield totals
            if options.cancelled():
                break


def _batches(batch: Batch, options: RunOptions) -> Generator[list[Tally], None, None]:
    """In the order of their runs. Each is sized by how long an earlier one took."""
    pool = None
    if options.jobs > 1:
        pool = ProcessPoolExecutor(options.jobs, quickest_context(), serve_parent)
    ahead, runs, size = deque[Future[_Timed]](), range(1, options.runs + 1), 1
    try:
        while runs or ahead:
            # Only a few are ever waiting, so memory doesn't grow with the runs.
            while pool and runs and len(ahead) < 2 * options.jobs:
                ahead.append(pool.submit(_timed, batch, options.seed, runs[:size]))
                runs = runs[size:]
            if pool:
                tallies, seconds = ahead.popleft().result()
            else:
                (tallies, seconds), runs = _timed(batch, options.seed, runs[:size]), runs[size:]
            fits = int(tallies[0].runs * _BATCH_SECONDS / max(seconds, 0.001))
            size = max(1, min(fits, 4 * size, _BATCH_RUNS))
            yield tallies
    except (BrokenExecutor, OSError):
        raise Illegal("A playtest's process stopped or couldn't start; try --jobs 1.") from None
    finally:
        if pool:
            pool.shutdown(cancel_futures=True)


def _timed(batch: Batch, seed: int, runs: range) -> _Timed:
    began = time.process_time()
    return batch.play(seed, runs), time.process_time() - began
