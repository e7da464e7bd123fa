"""The report, as plain data: what `--json` prints, and what the terminal and the page draw."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice, product
from typing import TypeVar, cast

from onemore.analysis.playtest import declared
from onemore.analysis.playtest.assumptions import as_gm, assumptions, conduct
from onemore.analysis.playtest.intervals import Chance, chance, difference, quantile
from onemore.analysis.playtest.plans import Plan
from onemore.analysis.playtest.playing import Playthrough, stages_of
from onemore.analysis.playtest.policies import DEFAULT, RANGE
from onemore.analysis.playtest.running import RunOptions, tallied
from onemore.analysis.playtest.script import every_line
from onemore.analysis.playtest.shapes import (
    Band,
    Compared,
    Coverage,
    FirstTrouble,
    Harm,
    LeftOut,
    Mishap,
    Outcome,
    Paired,
    Played,
    Report,
    Room,
    RunsOut,
    Sample,
    Spread,
    Stage,
    StressFrom,
    Unplayed,
)
from onemore.analysis.playtest.tally import Batch, Tally
from onemore.analysis.playtest.upkeep import supplies
from onemore.contracts.playtest import DAMAGE, STRESS
from onemore.engine.causes import phrased
from onemore.engine.world.adventures import rooms_of
from onemore.engine.world.rulings import unusual
from onemore.rulesets.core.traits import traits_of, wording

T = TypeVar("T")

FEWEST_SAMPLED = 200
MOST_TOLD = 40
_TURNS_OF_EVENTS = (declared.FELL_BACK, declared.CAMPED, declared.TURNED_BACK, declared.PARTY_DOWN)


def playtest(plan: Plan, options: RunOptions, others: Sequence[Plan] = ()) -> Report:
    """Plays the plan, and any others to compare with it."""
    return last(sharpening(plan, options, others))()


def last(many: Iterable[T]) -> T:
    return deque(many, maxlen=1)[0]


def sharpening(
    plan: Plan, options: RunOptions, others: Sequence[Plan] = ()
) -> Iterator[Callable[[], Report]]:
    """After each batch of runs, something that makes the report so far."""
    ranged = options.ranged and {plan.policy, *plan.policies.values()} == {DEFAULT}
    ends = [plan.played_as(end) for end in RANGE if ranged]
    batch = Batch((plan, *others), ends, _stride(plan, options))
    for tallies in tallied(batch, options):
        yield partial(_report, batch, tallies, options)


def _stride(plan: Plan, options: RunOptions) -> int:
    """One run in how many is enough for a figure that is only there for comparison."""
    return max(1, min(4 if plan.rooms else 8, options.runs // FEWEST_SAMPLED))


def what_ifs(plan: Plan, options: RunOptions, changed: Sequence[Plan]) -> list[Compared]:
    """How each of those differs from the plan, in a sample of the runs."""
    fewer = options._replace(runs=options.runs // _stride(plan, options), progress=lambda _: None)
    _, *tallies = last(tallied(Batch((plan, *changed), measured=False), fewer))
    return list(map(_compared, changed, tallies))


def pairing(plan: Plan, changed: Plan, options: RunOptions) -> Iterator[Callable[[], Paired]]:
    """After each batch of runs, something that sets the changed plan beside the first."""

    def paired(before: Tally, after: Tally) -> Paired:
        rooms = _rooms(plan, before), _rooms(changed, after)
        return Paired(change=_compared(changed, after), before=rooms[0], after=rooms[1])

    for tallies in tallied(Batch((plan, changed), measured=False), options):
        yield partial(paired, *tallies)


def _report(batch: Batch, tallies: list[Tally], options: RunOptions) -> Report:
    (plan, *others), (tally, *compared) = batch.plans, tallies[: len(batch.plans)]
    runs = tally.runs
    badness = tally.under("badness")
    worst, typical = (
        tally.firsts["badness", *one][0] for one in (max(badness), quantile(badness, 0.5))
    )
    ends = zip(batch.sampled, tallies[len(batch.plans) :], strict=True)
    again, runs_out, rooms = Playthrough(plan), _runs_out(plan, tally), _rooms(plan, tally)
    samples: dict[Sample, list[Mishap]] = {
        "typical": _sample(again, options, typical),
        "worst": _sample(again, options, worst),
    }
    unplayed = [LeftOut(key=one.key, what=one.what) for one in plan.left_out]
    report: Report = {
        **_about(plan, tally),  # type: ignore[typeddict-item]  # it wants the optional keys too
        "stopped": runs < options.runs,
        "seed": options.seed,
        "characters": {
            name: {fate: tally.counts["theirs", name, fate] / runs for fate in declared.fates()}
            for name in plan.policies
        },
        "stages": _stages(plan, tally),
        "tracks": _tracks(plan, tally),
        "first_trouble": _first_trouble(plan, tally),
        "harm": _harm(plan, tally),
        "spread": _spread(tally),
        "skipped": _unplayed(plan, tally, refused=False),
        "worst": worst,
        "typical": typical,
        "samples": samples,
        "assumptions": assumptions(plan),
        "unplayed": unplayed,
        "range": [_compared(*end) for end in ends if tally.counts["chose",]],
        "rooms": rooms,
        "coverage": coverage(len(rooms_of(plan.world)) if rooms else 0, rooms, unplayed),
        "runs_out": runs_out,
        "lasts": [what for what in supplies(plan.cast) if plan.rooms and what not in runs_out],
        "stress_from": _stress_from(plan, tally),
    }
    if others:
        report["compare"] = list(map(_compared, others, compared))
    return report


def _sample(again: Playthrough, options: RunOptions, run: int) -> list[Mishap]:
    """What went wrong in that run, in order."""
    texts, told = texts_of(again.plan), {*declared.setbacks(), *_TURNS_OF_EVENTS}
    found = (one for one in again.play(options.seed, run).incidents if one.kind in told)
    return [
        {"line": one.line, "text": texts[one.line], "who": one.name, "what": one.kind}
        for one in islice(found, MOST_TOLD)
    ]


def texts_of(plan: Plan) -> dict[int, str]:
    """By number. A room's beats have the room's."""
    lines = plan.lines if plan.rooms else every_line(plan.lines)
    return {0: "what was open"} | {line.number: line.text for line in lines}


def _rooms(plan: Plan, tally: Tally) -> list[Room]:
    counts, runs = tally.counts, tally.runs
    kinds = {declared.REACHED: declared.REACHED}
    kinds.update(declared.outcomes().items())
    kinds |= {kind: kind for kind in (declared.CAMPED, *declared.RAN_OUT.values())}
    rooms = [
        {"key": line.words[0], "name": line.text.removeprefix(f"{line.words[0]}. ")}
        | {key: chance(counts["here", stage, kind], runs) for key, kind in kinds.items()}
        | {kind: counts["sum", stage, kind] / runs for kind in (DAMAGE, STRESS)}
        for stage, line in enumerate(plan.rooms, 1)
    ]
    return cast(list[Room], rooms)  # the rulesets declare its outcomes


def coverage(every: int, rooms: Sequence[Room], unplayed: Sequence[LeftOut]) -> Coverage:
    """Of those rooms on the route, in an adventure that has so many."""
    whole = {one["key"] for one in rooms if one["reached"]["p"]} - {it["key"] for it in unplayed}
    return Coverage(rooms=every, route=len({one["key"] for one in rooms}), whole=len(whole))


def on_arriving(room: Room, outcome: Outcome, runs: int) -> Chance | None:
    """Its chance in that room, of the runs that came so far. None if none did."""
    came = round(room["reached"]["p"] * runs)
    return chance(min(came, round(room[outcome]["p"] * runs)), came) if came else None


def deadliest(report: Report) -> Room | None:
    """The room with most deaths or, with none, the one that most often brings the party down."""

    def danger(room: Room) -> tuple[float, float]:
        return room["any_dead"]["p"], room["party_down"]["p"]

    return max((room for room in report["rooms"] if any(danger(room))), key=danger, default=None)


def _runs_out(plan: Plan, tally: Tally) -> dict[str, RunsOut]:
    """For light and for food."""
    found, firsts = dict[str, RunsOut](), tally.under("first here")
    for what, wanted in declared.RAN_OUT.items():
        if stages := {stage: runs for (kind, stage), runs in firsts.items() if kind == wanted}:
            room = plan.rooms[quantile(stages, 0.5) - 1].words[0]
            found[what] = {**chance(sum(stages.values()), tally.runs), "room": room}
    return found


def _stress_from(plan: Plan, tally: Tally) -> list[StressFrom]:
    """The mean Stress from each cause, the most first."""
    totals = Counter[tuple[str, bool]]()
    for (cause, allies), points in tally.under("cause").items():
        totals[phrased(cause, plan.world), allies] += points
    causes = sorted(totals.items(), key=lambda pair: (-pair[1], pair[0]))
    return [
        {"cause": cause, "allies": allies, "stress": points / tally.runs}
        for (cause, allies), points in causes
    ]


def _about(plan: Plan, tally: Tally) -> Played:
    used = {policy: conduct(plan, policy) for policy in plan.policies.values()}
    known = declared.merged(lambda one: one.setbacks, plan.cast)
    return {
        "title": plan.title,
        "rules": plan.world.rules,
        "rulings": unusual(plan.world.rulings),
        "policies": plan.policies,
        "conduct": used | {"GM": as_gm(plan.cast)},
        "likely": [
            declared.any_of(kind) for kind, one in known.items() if one.outcome and not one.rare
        ],
        "outcomes": {
            outcome: chance(tally.counts["any", kind], tally.runs)
            for outcome, kind in declared.outcomes().items()
        },
        "refused": _unplayed(plan, tally, refused=True),
        "runs": tally.runs,
    }


def _compared(plan: Plan, tally: Tally) -> Compared:
    counts = tally.counts
    differences = {
        outcome: difference(counts["only", kind, True], counts["only", kind, False], tally.runs)
        for outcome, kind in declared.outcomes().items()
    }
    return {**_about(plan, tally), "difference": differences}


def _stages(plan: Plan, tally: Tally) -> list[Stage]:
    stages, times, troubled = list[Stage](), Counter[int](), 0
    for stage, lines in enumerate(stages_of(plan)):
        times.update(line.number for line in lines)
        troubled += tally.counts["by", stage]
        number, text = lines[-1][:2] if lines else (0, "")
        stages.append(
            {"line": number, "time": times[number], "text": text, "trouble": troubled / tally.runs}
        )
    return stages


def _tracks(plan: Plan, tally: Tally) -> dict[str, dict[str, Band]]:
    """By track and name, the bands that move."""
    stages, tracks = range(len(stages_of(plan))), dict[str, dict[str, Band]]()
    for track, name in product(declared.track_labels(), plan.policies):
        seen = [tally.tracks.get((track, name, stage)) for stage in stages]
        if len({value for values in seen if values for value in values}) < 2:  # as most are
            continue
        low, median, high = edges = [
            [quantile(values, share) if values else None for values in seen]
            for share in (0.1, 0.5, 0.9)
        ]
        if any(len(set(values) - {None}) > 1 for values in edges):
            tracks.setdefault(track, {})[name] = Band(low=low, median=median, high=high)
    return tracks


def _first_trouble(plan: Plan, tally: Tally) -> list[FirstTrouble]:
    texts = texts_of(plan)
    who, what = defaultdict[int, Counter[str]](Counter), defaultdict[int, Counter[str]](Counter)
    for (line, name, kind), count in tally.under("first").items():
        who[line][name] += count
        what[line][kind] += count

    def shares(counts: Counter[str]) -> dict[str, float]:
        return {key: count / tally.runs for key, count in counts.most_common()}

    return [
        {
            "line": line,
            "text": texts[line],
            "p": who[line].total() / tally.runs,
            "who": shares(who[line]),
            "what": shares(what[line]),
        }
        for line in sorted(who, key=lambda line: (-who[line].total(), line))
    ]


def _harm(plan: Plan, tally: Tally) -> list[Harm]:
    """Worst first."""
    counts, rows = tally.counts, list[Harm]()
    for id, trait in traits_of(plan.world).items():
        stress, damage, crack = (
            counts["harm", id, kind] / tally.runs for kind in (STRESS, DAMAGE, "crack")
        )
        lost, kept = counts["bearers", id, True], counts["bearers", id, False]
        if trait.table and (lost or kept or stress or damage or crack):
            rows.append(
                Harm(
                    id=id,
                    name=wording(plan.world, trait)[0],
                    table=trait.table,
                    p=counts["came", id] / tally.runs,
                    stress=stress,
                    damage=damage,
                    crack=crack,
                    lost=lost / (lost + kept or 1),
                )
            )
    return sorted(rows, key=lambda row: (-row["stress"] - row["damage"], -row["p"], row["id"]))


def _spread(tally: Tally) -> Spread:
    hops, counts = tally.under("hops"), tally.counts
    return {
        "stress": (counts["stress", False] + counts["stress", True]) / tally.runs,
        "from_allies": counts["stress", True] / tally.runs,
        "hops": [hops.get((far,), 0) / tally.runs for far in range(max(hops)[0] + 1)],
    }


def _unplayed(plan: Plan, tally: Tally, refused: bool) -> list[Unplayed]:
    texts, rows = texts_of(plan), []
    for (line, was_refused), runs in sorted(tally.under("unplayed").items()):
        if was_refused == refused:
            run, why = tally.firsts["why", line, refused]
            times = tally.counts["times", line, refused]
            row = Unplayed(line=line, text=texts[line], runs=runs, times=times, first=run)
            rows.append(row | {"error": why} if refused else row)
    return rows
