"""Runs that are kept at each room, so that a changed adventure goes on from where it differs."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from onemore.analysis.playtest.plans import Plan
from onemore.analysis.playtest.playing import Halt, Playthrough, Run, stages_of
from onemore.engine.world.homebrew import EMPTY
from onemore.engine.world.records import replace
from onemore.engine.world.shelves import texts_in
from onemore.rulesets.core.breeds import meanings

KEPT_RUNS = 1_000
KEPT_HALTS = 25_000
"""Of one plan: so fewer runs are kept of a route of 25 rooms or more."""
MOST_COMPARED = 64
_CHANGEABLE = ("rooms/", "breeds/")


def kept_runs(rooms: int) -> int:
    """How many of its first runs are kept, for a plan with a route of that many rooms. A script's
    dice are one stream, so it has none."""
    return min(KEPT_RUNS, KEPT_HALTS // (rooms + 1)) if rooms else 0


class _Likeness(NamedTuple):
    """How far the runs of one plan hold for another."""

    stages: int = 0
    """Those at the start whose lines are the same."""
    rooms: frozenset[str] = frozenset()
    kinds: frozenset[str] = frozenset()
    """The ids of those that differ. A run holds until it enters or meets one."""

    def holds(self, halt: Halt) -> bool:
        if not (self.rooms or self.kinds):
            return True
        entered = (id for delve in halt.world.situation.delves for id in delve.entered)
        return halt.same_book and self.kinds.isdisjoint(halt.met) and self.rooms.isdisjoint(entered)


def _differing(one: Mapping[Any, Any], other: Mapping[Any, Any]) -> frozenset[Any]:
    return frozenset(() if one == other else (id for id in one if one[id] != other[id]))


def _outline(plan: Plan) -> tuple[object, ...]:
    """All that a run rests on, but for its lines and what the rooms and the monsters hold."""
    world, book = plan.world, plan.world.homebrew
    sources = {id: book.sources[id] for id in book.sources if not id.startswith(_CHANGEABLE)}
    rest = world._replace(homebrew=replace(book, rooms=EMPTY, breeds=EMPTY, sources=sources))
    names = texts_in(book.rooms, "key"), texts_in(book.breeds, "name"), meanings(world)
    return plan.policies, plan.policy, plan.tactic, rest, names


def _likeness(old: Plan, new: Plan) -> _Likeness:
    if _outline(old) != _outline(new):
        return _Likeness()
    pairs = enumerate(zip(stages_of(old), stages_of(new), strict=False))
    shorter = min(len(old.rooms), len(new.rooms)) + 1
    was, now = old.world.homebrew, new.world.homebrew
    rooms, kinds = _differing(was.rooms, now.rooms), _differing(was.breeds, now.breeds)
    if any(one.breed in kinds for one in new.world.creatures.values()) or any(
        was.rooms[id].place != now.rooms[id].place for id in rooms
    ):
        return _Likeness()
    return _Likeness(next((at for at, (a, b) in pairs if a != b), shorter), rooms, kinds)


class Kept:
    """Two shelves of runs: those of the plan that was first asked about, and of its latest change.

    A run that goes on from one of them is just what it would have been from the start.
    """

    def __init__(self) -> None:
        self._shelves: list[dict[int, tuple[int, Plan, Run]]] = [{}, {}]
        """By a run's number, with its seed and its plan."""
        self._likenesses: dict[tuple[int, int], tuple[_Likeness, Plan, Plan]] = {}
        """By the plans' identities, which hold for as long as the plans are held too."""

    def play(self, player: Playthrough, seed: int, number: int, shelf: int | None) -> Run:
        """That run of the player's plan, which is then kept on that shelf."""
        if number > kept_runs(len(player.dice)):
            return player.play(seed, number)
        found = (one.get(number) for one in self._shelves)
        starts = [self._start(*it[1:], player.plan) for it in found if it and it[0] == seed]
        start = max(filter(None, starts), key=lambda one: len(one.halts), default=None)
        run = player.play(seed, number, start)
        if shelf is not None:
            self._shelves[shelf][number] = seed, player.plan, run
        return run

    def _start(self, old: Plan, run: Run, new: Plan) -> Run | None:
        """The stages of that run of the old plan that the new one would play just so."""
        if (key := (id(old), id(new))) not in self._likenesses:
            if len(self._likenesses) == MOST_COMPARED:
                self._likenesses.clear()
            self._likenesses[key] = _likeness(old, new), old, new
        likeness = self._likenesses[key][0]
        halts = run.halts[: likeness.stages]
        while halts and not likeness.holds(halts[-1]):
            halts.pop()
        if not halts:
            return None
        if halts[-1].same_book:
            world = halts[-1].world._replace(homebrew=new.world.homebrew)
            halts[-1] = halts[-1]._replace(world=world)
        return run._replace(halts=halts)
