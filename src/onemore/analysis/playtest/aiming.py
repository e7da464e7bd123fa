"""Finding where to turn one knob, so that a room is about as dangerous as the GM wants."""

from collections.abc import Callable
from typing import NamedTuple

from onemore.analysis.playtest.intervals import Chance
from onemore.analysis.playtest.knobs import Turned, knob_with
from onemore.analysis.playtest.plans import Plan
from onemore.analysis.playtest.report import on_arriving, pairing
from onemore.analysis.playtest.running import RunOptions
from onemore.analysis.playtest.shapes import Outcome
from onemore.analysis.playtest.turning import turned_plan
from onemore.errors import Illegal

MOST_RUNS = 500
FEWEST_RUNS = 40
"""For each value. It is left as soon as the target lies outside its interval."""
MOST_STEPS = 64
NEAR = 0.1
"""A chance within this share of the target is taken at once."""


class Aim(NamedTuple):
    knob: str
    room: str
    """A key."""
    outcome: Outcome
    p: float
    """For a party that comes to that room."""


class Aimed(NamedTuple):
    to: str
    """'' if the knob never takes the chance past the target."""
    reached: bool
    """False if even the nearest value is clearly off, as when one monster more is too many."""


def aimed(plan: Plan, turned: Turned, aim: Aim, options: RunOptions) -> Aimed:
    """The value that comes nearest, with the other knobs as they are turned."""
    knob = knob_with(plan.world, aim.knob)
    start = turned.get(knob.id, knob.now)
    if not (line := next((one for one in plan.rooms if one.words[0] == aim.room), None)):
        raise Illegal(f"Room {aim.room} isn't on the route.")

    tries: dict[str, tuple[Chance, bool]] = {}
    """By value: its chance, and whether that is from all of its runs."""

    def tried(to: str, briefly: bool = True) -> Chance:
        if to not in tries or not (briefly or tries[to][1]):
            changed = turned_plan(plan, {**turned, knob.id: to})
            so_far = tuple(one for one in changed.lines if one.number <= line.number)
            tries[to] = _chance(plan, changed._replace(lines=so_far), aim, options, briefly)
        return tries[to][0]

    def miss(steps: int) -> float:
        """0 once it is near enough."""
        p = tried(to := knob.nudged(start, steps))["p"]
        return 0 if tries[to][1] and abs(p - aim.p) <= NEAR * aim.p else p - aim.p

    ends = [knob.nudged(start, one) for one in _crossing(miss, options.cancelled)]
    if ends[0] == ends[1]:
        return Aimed(ends[0], True) if _has(tried(ends[0]), aim.p) else Aimed("", False)
    best = min(ends, key=lambda to: abs(tried(to, briefly=False)["p"] - aim.p))
    return Aimed(best, _has(tried(best), aim.p))


def _chance(
    plan: Plan, changed: Plan, aim: Aim, options: RunOptions, briefly: bool
) -> tuple[Chance, bool]:
    """In the changed plan's last room, and whether all of its runs were played."""
    fewer = options._replace(runs=min(options.runs, MOST_RUNS), progress=lambda _: None)
    for make in pairing(plan, changed, fewer):
        runs = (paired := make())["change"]["runs"]
        found = on_arriving(paired["after"][-1], aim.outcome, runs)
        if briefly and found and runs >= FEWEST_RUNS and not _has(found, aim.p):
            break
    if not found:
        raise Illegal(f"No run reaches room {aim.room}; ease an earlier room first.")
    return found, runs == fewer.runs


def _has(chance: Chance, p: float) -> bool:
    return chance["low"] <= p <= chance["high"]


def _crossing(miss: Callable[[int], float], cancelled: Callable[[], bool]) -> tuple[int, int]:
    """The neighbouring numbers of steps between which the miss changes its sign. One is given twice
    if it doesn't miss, or is the farthest tried. It goes out in doubling steps, and then halves."""
    if not (first := miss(0)):
        return 0, 0
    near, far = 0, -1 if first > 0 else 1
    while miss(far) * first > 0:
        if cancelled() or abs(far) >= MOST_STEPS:
            return far, far
        near, far = far, 2 * far
    while miss(far) and abs(far - near) > 1 and not cancelled():
        middle = (near + far) // 2
        near, far = (middle, far) if miss(middle) * first > 0 else (near, middle)
    return (near, far) if miss(far) else (far, far)
