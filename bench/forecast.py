"""What the Forecast doesn't do twice, by processor time, and its memory past the kept runs."""

import gc
import time
import tracemalloc
from collections import deque
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.timing import medians
from onemore.analysis.playtest.answering import Answerer, Query
from onemore.analysis.playtest.keeping import KEPT_RUNS
from onemore.analysis.playtest.knobs import knobs_of_room
from onemore.analysis.playtest.plans import Plan, planned
from onemore.analysis.playtest.playing import Playthrough
from onemore.analysis.playtest.report import playtest
from onemore.analysis.playtest.routes import planned_rooms, rooms_on
from onemore.analysis.playtest.running import ADVENTURE_RUNS, RunOptions
from onemore.analysis.playtest.script import read_script
from onemore.app import Host
from onemore.engine.world.state import World
from onemore.storage import Campaign

ORCS = "monster Orc --hd 1 --count 4"
FIGHTS = 300


def _world(*lines: str) -> World:
    with TemporaryDirectory() as folder, Host(Path(folder, "c.onemore")) as host:
        host.campaign = Campaign.create(host.path, World("pulque"))
        for line in lines:
            reply = host.run(line)
            assert reply.ok, reply.error
        return host.world


def _answering(answerer: Answerer, query: Query) -> float:
    began = time.process_time()
    deque(answerer.answer(query, RunOptions()), maxlen=0)
    return time.process_time() - began


def _last_rooms_share(plan: Plan) -> float:
    """Of playing the runs, with nothing kept, counted or drawn."""
    whole, less = Playthrough(plan), Playthrough(plan._replace(lines=plan.lines[:-1]))
    seconds = [0.0, 0.0]
    for run in range(1, ADVENTURE_RUNS // 2):
        for at, one in enumerate((whole, less)):
            began = time.process_time()
            one.play(1, run)
            seconds[at] += time.process_time() - began
    return 1 - seconds[1] / seconds[0]


def _steering() -> list[tuple[str, float, str]]:
    world = _world("sample", "adventure start")
    route = rooms_on(world, "")
    [hp] = (one for one in knobs_of_room(world, route[-1]) if one.sort == "hp")
    query, answerer = Query(partial(planned_rooms, world, route), ADVENTURE_RUNS), Answerer()
    began, bare = time.process_time(), 0.0
    for figures in answerer.answer(query, RunOptions()):
        if not bare and figures.report and figures.report["runs"] == ADVENTURE_RUNS:
            bare = time.process_time() - began
    first, again = time.process_time() - began, _answering(answerer, query)
    changed = _answering(answerer, query._replace(turned={hp.id: hp.nudged(hp.now, -1)}))
    share = _last_rooms_share(query.make_plan())
    return [
        ("the last room's share of playing our adventure", share, ""),
        ("a change to it, over a first forecast", changed / first, "that share and a tenth more"),
        ("the same over just the first forecast's own 1,000 runs", changed / bare, "the same"),
        ("asking again with nothing changed, in fiftieths of that", 50 * again / bare, "1 at most"),
    ]


def _scripted() -> list[tuple[str, float, str]]:
    script = planned("", World("pulque"), read_script(f"sample\n{ORCS}\nfight"))
    stored = planned("", _world("sample"), read_script(f"{ORCS}\nfight"))
    rivals = (partial(playtest, one, RunOptions(FIGHTS, ranged=False)) for one in (script, stored))
    ours, theirs = medians(7, *rivals, clock=time.process_time)
    return [("a script's sample party in a fight, over a stored one", ours / theirs, "1.2 at most")]


def _peak(plan: Plan, runs: int) -> int:
    gc.collect()
    tracemalloc.start()
    try:
        playtest(plan, RunOptions(runs, ranged=False))
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def _memory() -> list[tuple[str, float, str]]:
    world = _world("sample", "adventure start")
    plan = planned_rooms(world, rooms_on(world, "1,3,9"))
    few, many = (_peak(plan, KEPT_RUNS * times) for times in (2, 20))
    what = f"peak memory for {20 * KEPT_RUNS:,} runs of three rooms over {2 * KEPT_RUNS:,}"
    return [(f"{what}: {many / 1e6:.1f} MB", many / few, "flat")]


def measure() -> list[tuple[str, float, str]]:
    return [*_steering(), *_scripted(), *_memory()]
