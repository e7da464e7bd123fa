"""What a fight and a judged Save cost in a playtest, and how it scales with jobs and runs."""

import gc
import multiprocessing
import os
import random
import shlex
import time
import tracemalloc
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import onemore
from bench.timing import medians
from onemore.analysis.playtest.plans import Plan, planned
from onemore.analysis.playtest.report import playtest
from onemore.analysis.playtest.request import Request
from onemore.analysis.playtest.running import Lab, RunOptions
from onemore.analysis.playtest.script import read_script
from onemore.engine.world.state import World

DELVE = Path(__file__).parent.parent / "examples/playtests/a-short-delve.txt"
SAVES = 20_000
JOB_RUNS = 2_500
MEMORY_RUNS = 10_000, 50_000
"""Python's own stores of spare objects take some thousands of runs to fill."""
DUEL = """
add Ana --stats con=10,dex=10,int=10,str=10,will=10 --hp 900
monster Ogre --hd 9 --hp 200
fight
"""
SHORT = "add Mo --stats con=10,dex=10,int=10,str=10,will=10\nstress Mo 4\ntime 1 turn"
HORRORS = "sample\nrepeat 10\nhorror all\ndone"
DUELS, HORROR_RUNS = 20, 300


def _seconds(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    began = clock()
    work()
    return clock() - began


def _calls(function: Callable[..., object], *args: object) -> None:
    for _ in range(SAVES):
        function(*args)


def _saves() -> list[tuple[str, float, str]]:
    """Each is a whole playtest: the command, the rules, the counting and the report. The
    careless and careful parties are left out, as their Saves would go uncounted."""
    import d20

    cases = {"randint": partial(_calls, random.randint, 1, 20)}
    for rules in ("attrition", "pulque"):
        for line, times in (("save Mo dex", 100), ("save all dex", 25)):
            plan = planned("", World(rules), read_script(f"sample\nrepeat {times}\n{line}\ndone"))
            what = f"randint calls for a judged Save, in '{line}' on {rules}"
            cases[what] = partial(playtest, plan, RunOptions(SAVES // 100, ranged=False))
    cases["the same for a d20.roll, which judges nothing"] = partial(_calls, d20.roll, "1d20")
    rounds = [[_seconds(work) for work in cases.values()] for _ in range(5)]
    bare, *costs = map(min, zip(*rounds, strict=True))
    targets = ["under d20's"] * (len(costs) - 1) + [""]
    return list(zip([*cases][1:], (cost / bare for cost in costs), targets, strict=True))


def _rounds_fought() -> int:
    """In all the duels that are timed, counted from their stories."""
    with TemporaryDirectory() as folder:
        (path := Path(folder, "duel.txt")).write_text(DUEL, encoding="utf-8")
        line = shlex.join(["playtest", str(path), "--rules", "pulque", "--jobs", "1", "--open"])
        told = [onemore.run(Path(folder, "none"), f"{line} {run + 1}") for run in range(DUELS)]
    given = (one["command"] for reply in told for one in reply["result"]["story"])
    return sum(command == "round" for command in given)


def _over_randint() -> list[tuple[str, float, str]]:
    """What a round and a horror cost on pulque, over the floor of throwing one die."""
    cases = {
        "a round of a long duel": (DUEL, DUELS, _rounds_fought()),
        "a horror that the sample party meets": (HORRORS, HORROR_RUNS, 10 * HORROR_RUNS),
    }
    rows, floor = [], partial(_calls, random.randint, 1, 20)
    for what, (script, runs, times) in cases.items():
        plan = planned("", World("pulque"), read_script(script))
        work = partial(playtest, plan, RunOptions(runs, ranged=False))
        ours, bare = medians(5, work, floor, clock=time.process_time)
        rows.append((f"randint calls for {what}", ours / times / (bare / SAVES), ""))
    return rows


def _with_jobs(jobs: int, method: str) -> tuple[float, float]:
    """The time on the clock, and the CPU time of all the processes shared between the jobs."""
    usual, plan = multiprocessing.get_start_method(), Request(DELVE).plan()
    multiprocessing.set_start_method(method, force=True)
    try:
        before = sum(os.times()[:4])
        with closing(Lab(jobs)) as lab:
            took = _seconds(partial(playtest, plan, RunOptions(JOB_RUNS, lab=lab)), time.monotonic)
        return took, (sum(os.times()[:4]) - before) / jobs
    finally:
        multiprocessing.set_start_method(usual, force=True)


def _two_jobs() -> list[tuple[str, float, str]]:
    methods, rows = sorted({multiprocessing.get_start_method(), "spawn"}), []
    tries = [[_with_jobs(1, "spawn"), *(_with_jobs(2, how) for how in methods)] for _ in range(3)]
    one, *twos = map(min, zip(*tries, strict=True))
    for method, two in zip(methods, twos, strict=True):
        clock, cpu = (a / b for a, b in zip(one, two, strict=True))
        rows.append((f"one job's time over two's, under {method}", clock, "at least 1.7"))
        rows.append(("the same by CPU time, for when two cores aren't free", cpu, ""))
    return rows


def _peak(work: Callable[[], object]) -> int:
    gc.collect()  # empties Python's free lists, which would hide memory from one side
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def _memory(plan: Plan) -> tuple[str, float, str]:
    few, many = MEMORY_RUNS
    low, high = (_peak(partial(playtest, plan, RunOptions(runs))) for runs in MEMORY_RUNS)
    return f"peak memory for {many:,} runs over {few:,}: {high / 1e6:.1f} MB", high / low, "about 1"


def measure() -> list[tuple[str, float, str]]:
    plan = planned("", World("pulque"), read_script(SHORT))
    few, many = (partial(playtest, plan, RunOptions(runs)) for runs in (1000, 10_000))
    longer = median(_seconds(many) / _seconds(few) for _ in range(3))
    return [
        *_over_randint(),
        *_saves(),
        *_two_jobs(),
        ("time for ten times the runs", longer, "about 10"),
        _memory(plan),
    ]
