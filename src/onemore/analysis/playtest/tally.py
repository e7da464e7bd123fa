"""Counting runs. A tally is only sums and minima, so it doesn't matter who played which."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from onemore.analysis.playtest import declared
from onemore.analysis.playtest.counting import Logged
from onemore.analysis.playtest.keeping import Kept
from onemore.analysis.playtest.plans import Plan
from onemore.analysis.playtest.playing import Playthrough, Run
from onemore.contracts.playtest import DAMAGE, FINAL, LASTING, STRESS, Blame
from onemore.engine.causes import Cause
from onemore.engine.world.creatures import STATS, Creature
from onemore.engine.world.state import World

Key = tuple[Any, ...]


class Tally:
    def __init__(self) -> None:
        self.runs = 0
        self.counts = Counter[Key]()
        """The first word of a key says what is counted; `report` reads them."""
        self.tracks = defaultdict[tuple[str, str, int], dict[int, int]](partial(defaultdict, int))
        """By track, name and stage, how many runs had each value. Counters are slow to make."""
        self.firsts: dict[Key, tuple[int, str]] = {}
        """The first run of each badness, and the first in which a line was refused, with why."""

    def add(self, later: "Tally") -> None:
        self.runs += later.runs
        self.counts.update(later.counts)
        for key, values in later.tracks.items():
            totals = self.tracks[key]
            for value, runs in values.items():
                totals[value] += runs
        for key, first in later.firsts.items():
            self.firsts[key] = min(first, self.firsts.get(key, first))

    def under(self, word: str) -> dict[Key, int]:
        return {key[1:]: count for key, count in self.counts.items() if key[0] == word}

    def count(self, number: int, run: Run) -> set[str]:
        """Counts that run, and gives the kinds of incident that it had."""
        incidents, counts, known = run.incidents, self.counts, declared.setbacks()
        kinds = {one.kind for one in incidents}
        setbacks = [one for one in incidents if one.kind in known]
        lost = {one.name for one in setbacks if known[one.kind].gravity == FINAL}
        lasting = sum(known[one.kind].gravity == LASTING for one in setbacks)
        badness = "badness", declared.PARTY_DOWN in kinds, len(lost), lasting, len(setbacks)
        once: list[Key] = [badness, *(("any", kind) for kind in kinds)]
        once += dict.fromkeys(("theirs", one.name, one.kind) for one in setbacks)
        once += (("theirs", name, "lost") for name in lost)
        had = dict.fromkeys((one.condition, one.name) for one in setbacks if one.condition)
        once += dict.fromkeys(("came", id) for id, _ in had)
        once += (("bearers", id, name in lost) for id, name in had)
        if setbacks:
            first = setbacks[0]
            once += ("first", first.line, first.name, first.kind), ("by", first.stage)
        if run.chose:
            once.append(("chose",))
        if declared.REACHED in kinds:
            once += dict.fromkeys(("here", one.stage, one.kind) for one in incidents)
            first_at = {one.kind: one.stage for one in reversed(incidents)}
            once += (("first here", kind, stage) for kind, stage in first_at.items())
        once.append(("hops", self._count_harm(incidents)))
        for line, why in run.unplayed:
            counts["times", line, bool(why)] += 1
            self.firsts.setdefault(("why", line, bool(why)), (number, why))
        once += dict.fromkeys(("unplayed", line, bool(why)) for line, why in run.unplayed)
        counts.update(once)
        self.firsts.setdefault(badness, (number, ""))
        self.runs += 1
        return kinds

    def _count_harm(self, incidents: list[Logged]) -> int:
        """Gives the longest way that any Stress came."""
        totals = defaultdict[tuple[str, str, Cause | None, Blame, int], int](int)
        for kind, _, condition, amount, cause, blame, _, stage in incidents:
            totals[kind, condition, cause, blame, stage] += amount  # a run repeats itself
        counts, farthest = self.counts, 0
        for (kind, condition, cause, blame, stage), amount in totals.items():
            if kind in (STRESS, DAMAGE):
                counts["sum", stage, kind] += amount
            if kind == STRESS:
                counts["cause", None if blame.hops else cause, bool(blame.hops)] += amount
                counts["stress", bool(blame.hops)] += amount
                farthest = max(farthest, blame.hops)
            if culprit := blame.condition or (kind == DAMAGE and condition):
                counts["harm", culprit, kind] += amount
        return farthest

    def measure(self, runs: Sequence[Sequence[World]]) -> None:
        """Someone who is lost keeps the numbers that they had, so the bands hide nobody."""
        tracks = declared.tracks(runs[0][0].rules) if runs and runs[0] else {}
        for stage, worlds in enumerate(zip(*runs, strict=True)):
            by_name = defaultdict[str, list[Creature]](list)
            for world in worlds:
                for one in world.creatures.values():
                    if not one.monster:
                        by_name[one.name].append(one)
            for name, theirs in by_name.items():
                columns = {key: [*map(track.read, theirs)] for key, track in tracks.items()}
                stats = map(list, zip(*(one.stats for one in theirs), strict=False))
                for key, values in (*columns.items(), *zip(STATS, stats, strict=False)):
                    totals = self.tracks[key, name, stage]
                    for value in set(values):  # seldom more than a few
                        totals[value] += values.count(value)


@dataclass
class Batch:
    """What to play on each seed."""

    plans: Sequence[Plan]
    sampled: Sequence[Plan] = ()
    """The first plan with other policies, each played in one run of every `stride`."""
    stride: int = 1
    measured: bool = True
    """Whether the first plan's tracks are wanted."""

    @cached_property
    def _playthroughs(self) -> list[Playthrough]:
        """Kept between calls, as each has done its setting up."""
        return [*map(Playthrough, (*self.plans, *self.sampled))]

    def play(self, seed: int, runs: range, kept: Kept) -> list[Tally]:
        """A tally for each plan. The later ones also count where they differ from the first.

        The runs of the first two are kept, and every plan goes on from any kept run that it can.
        """
        main, *others = self._playthroughs
        tallies, worlds = [Tally() for _ in (main, *others)], []
        shared = Tally()
        for number in runs:
            run = kept.play(main, seed, number, shelf=0)
            if self.measured:
                worlds.append([halt.world for halt in run.halts])
            if len(self.plans) == 1 and not (run.chose or (number - 1) % self.stride):
                shared.count(number, run)  # once, as every policy would have played it so
                continue
            had = tallies[0].count(number, run)
            for at, other in enumerate(others, 1):
                if at < len(self.plans):
                    theirs = kept.play(other, seed, number, shelf=1 if at == 1 else None)
                elif (number - 1) % self.stride:
                    break
                else:  # with no choice to make, it would go the same way
                    theirs = other.play(seed, number) if run.chose else run
                has = tallies[at].count(number, theirs)
                tallies[at].counts.update(("only", kind, kind in has) for kind in had ^ has)
        for tally in tallies:
            tally.add(shared)
        tallies[0].measure(worlds)
        return tallies
