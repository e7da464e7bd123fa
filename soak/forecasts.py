"""Forecasts of random campaigns in mid-play, with random knobs turned and kept."""

from contextlib import suppress

from onemore.analysis.playtest import overview, page
from onemore.analysis.playtest.keeping import Kept
from onemore.analysis.playtest.knobs import ON, knobs_of_party, knobs_of_room
from onemore.analysis.playtest.playing import Playthrough
from onemore.analysis.playtest.report import last, pairing, playtest
from onemore.analysis.playtest.routes import planned_rooms
from onemore.analysis.playtest.running import RunOptions
from onemore.analysis.playtest.turning import check_someone_plays, turned_plan, with_stored
from onemore.engine.world.adventures import rooms_of
from onemore.errors import Refused
from tests.random_play import check_invariants, check_stored, play, random_words, random_world

FIGURES = (
    "{campaigns:,} campaigns, {open:,} with questions open; {changes:,} changes, and {runs:,} runs "
    "played both from a kept run and afresh"
)
RUNS = 2


def check(trial):
    random = trial.random
    for number in range(trial.size(600, 25)):
        world = random_world(random, delving=True)
        for _ in range(random.randrange(60)):
            with suppress(Refused):
                world = play(world, random_words(random, world), random).world
        if not (world.party() and (rooms := [*rooms_of(world)])):
            continue
        route = [world.situation.room or rooms[0], *random.choices(rooms, k=3)]
        with trial.watching((number, route)), suppress(Refused):  # as a fight that can't end is
            _steer(trial, world, route)


def _steer(trial, world, route):
    random, kept, plan = trial.random, Kept(), planned_rooms(world, route)
    trial.figures.update(campaigns=1, open=bool(world.waiting))
    knobs = [it for id in route for it in knobs_of_room(plan.world, id)]
    _play_both_ways(trial, kept, plan, shelf=0)
    for _ in range(3):
        some = {random.choice(knobs), random.choice(knobs + knobs_of_party(plan.world))}
        turned = {
            it.id: it.read(it.nudged(it.now, random.choice((-2, -1, 1, 3))) if it.now else ON)
            for it in sorted(some)
        }
        check_someone_plays(plan.world, turned)
        _play_both_ways(trial, kept, changed := turned_plan(plan, turned), shelf=1)
        check_invariants(after := with_stored(world, turned))
        check_stored(world, after)
        trial.figures["changes"] += 1
    options = RunOptions(RUNS, ranged=False)
    report, paired = playtest(plan, options), last(pairing(plan, changed, options))()
    page.lead(report, paired)
    page.room_chart(overview.room_chart(report, paired))


def _play_both_ways(trial, kept, plan, shelf):
    resumed, fresh = Playthrough(plan), Playthrough(plan)
    for number in range(1, RUNS + 1):
        one, other = kept.play(resumed, 1, number, shelf), fresh.play(1, number)
        ends = [(it.incidents, it.halts[-1].world.creatures) for it in (one, other)]
        trial.expect(ends[0] == ends[1], "a kept run goes otherwise than a fresh one", plan.title)
        trial.figures["runs"] += 1
