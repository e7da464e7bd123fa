"""Changes to a forecast: what they do, that kept runs give what fresh ones do, and aiming."""

from collections import deque
from functools import partial
from random import Random

import pytest

from onemore.analysis.playtest import keeping, overview, page
from onemore.analysis.playtest.aiming import Aim, aimed
from onemore.analysis.playtest.answering import Answerer, Query
from onemore.analysis.playtest.delving import Delve
from onemore.analysis.playtest.keeping import Kept
from onemore.analysis.playtest.knobs import ON, STORED, Knob, knobs_of_party, knobs_of_room
from onemore.analysis.playtest.plans import planned as planned_script
from onemore.analysis.playtest.playing import Playthrough
from onemore.analysis.playtest.report import last, pairing, playtest
from onemore.analysis.playtest.running import Lab, RunOptions
from onemore.analysis.playtest.script import read_script
from onemore.analysis.playtest.turning import turned_plan, with_stored
from onemore.engine.world.adventures import rooms_of
from onemore.engine.world.state import World
from onemore.errors import Malformed
from onemore.rulesets.core.occupants import due_in
from onemore.rulesets.core.rooms import room_named
from tests.playtest.parties import keep, planned

WANDERERS = "\n## Wandering monsters\n\n| d2 | Who |\n|---|---|\n| 1 | 1 Ghoul |\n| 2 | Wind |\n"
MAZE = keep("Two rats.", "Dust.", "`enter 5`", "1d3 rats.", "A ghoul.", "Two ghouls.") + WANDERERS


def knob(world, key, sort):
    return next(one for one in knobs_of_room(world, room_named(world, key)) if one.sort == sort)


@pytest.fixture
def played(monkeypatch):
    """The key of each room that is played, in turn."""
    keys, room = [], Delve.room

    def noted(self, line, beats):
        keys.append(line.words[0])
        room(self, line, beats)

    monkeypatch.setattr(Delve, "room", noted)
    return keys


def ending(run):
    return run.incidents, run.unplayed, [one.world.creatures for one in run.halts]


@pytest.mark.parametrize("rules", ["attrition", "pulque"])
@pytest.mark.parametrize("start", [[], ["enter 1", "appear rats", "hurt 'Rat 1' 1"]])
def test_a_kept_run_goes_on_just_as_a_fresh_one_would(table, rules, start):
    lines = "room set 2 --hazard 'dex 1d6'", "wander wandering-monsters --chance 1-in-3 --every 1"
    world, random, kept = table(MAZE, *lines, *start, rules=rules).world, Random(1), Kept()
    knobs = [it for id in rooms_of(world) for it in knobs_of_room(world, id)]
    plan = planned(world)
    for some in [[], *(random.sample([*knobs, *knobs_of_party(world)], 2) for _ in range(12))]:
        to = {it.id: it.nudged(it.now, random.choice((-1, 2))) if it.now else ON for it in some}
        changed = turned_plan(plan, to)
        resumed, fresh = Playthrough(changed), Playthrough(changed)
        for number in range(1, 6):
            run = kept.play(resumed, 1, number, shelf=int(bool(some)))
            assert ending(run) == ending(fresh.play(1, number)), changed.title


def test_a_change_to_the_last_room_plays_only_that_and_asking_again_nothing(table, played):
    world, answerer = table(keep("Two rats.", "Dust.", "A ghoul.")).world, Answerer()
    query = Query(partial(planned, world), 8)
    first = last(answerer.answer(query, RunOptions()))
    played.clear()
    assert last(answerer.answer(query, RunOptions())) == first and played == []
    for sort in ("count", "hp", "rest"):
        turned = {knob(world, "3", sort).id: "2"}
        changed = last(answerer.answer(query._replace(turned=turned), RunOptions()))
        assert played == ["3"] * 8 and changed.report == first.report
        assert changed.paired["before"] == first.report["rooms"]
        played.clear()


def test_only_so_many_runs_are_kept(table, played, monkeypatch):
    monkeypatch.setattr(keeping, "KEPT_HALTS", 9)
    plan, options = planned(table(keep("Dust.", "Dust.")).world), RunOptions(5, lab=Lab())
    for _ in range(2):
        played.clear()
        deque(pairing(plan, plan, options))
    assert played == ["1", "2"] * 2 * 2


def test_a_scripts_party_is_made_once_though_its_monsters_are_rolled():
    script = read_script("sample\nmonster Orc --hd 1 --count 4\nfight")
    player = Playthrough(plan := planned_script("", World("pulque"), script))
    one, two = (player.play(1, number).halts[0].world for number in (1, 2))
    assert one.party()[0] is two.party()[0] and one.monsters() != two.monsters()
    assert ending(player.play(1, 3)) == ending(Playthrough(plan).play(1, 3))


@pytest.mark.parametrize("start", [[], ["enter 2"], ["enter 2", "appear ghouls", "round"]])
@pytest.mark.parametrize(("sort", "to"), [("count", "1"), ("count", "5"), ("hp", "3")])
def test_what_is_kept_is_what_was_tried(table, start, sort, to):
    world = table(keep("Dust.", "Three ghouls."), *start).world
    turned, options = {knob(world, "2", sort).id: to}, RunOptions(20, ranged=False)
    plan = planned(world, "2")
    tried = last(pairing(plan, turned_plan(plan, turned), options))()
    kept = with_stored(world, turned)
    assert knob(kept, "2", sort).now == to
    assert playtest(planned(kept, "2"), options)["rooms"] == tried["after"] != tried["before"]
    assert (tried["after"][0]["damage"] > tried["before"][0]["damage"]) == (to == "5")


def test_the_present_rooms_monsters_keep_their_wounds_and_the_least_hurt_goes(table):
    world = table(keep("Three rats."), "enter 1", "appear rats", "hurt 'Rat 3' 3").world
    count, hp = (knob(world, "1", sort) for sort in ("count", "hp"))
    after = with_stored(world, {count.id: "2", hp.id: "6"})
    assert [(one.name, one.hp) for one in after.foes()] == [("Rat 1", 6), ("Rat 3", 3)]
    assert after.homebrew.rooms[count.room].monsters == ((count.of, "2"),)
    assert due_in(with_stored(world, {count.id: "5"}), count.room) == {count.of: "2"}


def test_a_monster_that_was_made_up_on_the_spot_can_be_eased(table):
    world = table(keep("Dust."), "enter 1", "monster Orc --hd 1 --hp 5 --count 2").world
    count, hp = (knob(world, "1", sort) for sort in ("count", "hp"))
    assert count.nudged(count.now, 1) == "2"
    assert [one.hp for one in with_stored(world, {count.id: "1", hp.id: "9"}).foes()] == [9]


def test_the_headline_is_of_the_adventure_as_it_is_changed(table):
    world = table(keep("Dust."), "room set 1 --hazard 'dex 1 half'").world
    plan, options = planned(world), RunOptions(100, ranged=False)
    changed = turned_plan(plan, {knob(world, "1", "damage").id: "200"})
    report, paired = playtest(plan, options), last(pairing(plan, changed, options))()
    assert overview.headline(report).endswith("Everyone comes through, in every run.")
    assert "With your changes, " in (headline := overview.headline(report, paired))
    assert "someone dies in" in headline and "<s>0%</s>" in page.lead(report, paired)


def test_a_level_makes_someone_with_no_hp_hardier(table):
    world = table(keep("Dust."), rules="attrition").world
    run = Playthrough(turned_plan(planned(world), {knobs_of_party(world)[1].id: ON})).play(1, 1)
    assert run.halts[0].world.party()[0].base_stat("con") == world.party()[0].base_stat("con") + 1


def test_a_count_that_is_kept_answers_a_guess(table):
    world = table(keep("Three rats, each as long as a leg, go for them.")).world
    count = knob(world, "1", "count")
    assert world.homebrew.rooms[count.room].doubts
    assert not with_stored(world, {count.id: "2"}).homebrew.rooms[count.room].doubts


def test_the_party_can_be_changed(table):
    world = table(keep("`hurt all 1`")).world
    absent, level = knobs_of_party(world)[2:4]
    run = Playthrough(turned_plan(planned(world), {absent.id: ON})).play(1, 1)
    assert "Bram" not in {one.name for one in run.incidents}
    bram = (
        Playthrough(turned_plan(planned(world), {level.id: ON})).play(1, 1).halts[0].world.party()
    )
    assert (bram[1].level, bram[1].max_hp) == (2, world.party()[1].max_hp + 4)


@pytest.mark.parametrize(
    ("sort", "value", "by", "nudged"),
    [
        *(("count", "1", -3, "0"), ("count", "1d4", -1, "1d4-1"), ("count", "1d4-1", 1, "1d4")),
        *(("count", "1d4", -9, "1d4-3"), ("hp", "1", -1, "1"), ("damage", "d6+1", 1, "2d6+1")),
        *(("damage", "2d6", -5, "1d6"), ("damage", "300", 1, "301")),
    ],
)
def test_a_step(sort, value, by, nudged):
    assert sort in STORED and Knob(sort, "", "", "It").nudged(value, by) == nudged


@pytest.mark.parametrize(
    ("sort", "typed"),
    [("count", "101"), ("count", "50d6"), ("count", "1d4-9"), ("hp", "0"), ("damage", "lots")],
)
def test_a_bad_value_names_its_knob(sort, typed):
    with pytest.raises(Malformed, match=r"^Ghoul: "):
        Knob(sort, "", "", "Ghoul").read(typed)


def test_aiming_finds_the_number(table):
    ana = "add Ana --stats cha=10,con=10,dex=1,int=10,str=10,wis=10"
    lines = "remove Ana,Bram,Citlali,Mo", ana, "room set 1 --hazard 'dex 1d4'"
    world = table(keep("Dust."), *lines, rules="attrition").world
    plan, trap = planned(world, "", "careless"), knob(world, "1", "damage")
    options = RunOptions(400, lab=Lab())
    # 10 or more on 3d4 is 16%, and on 2d4 and 4d4 it is 0 and 59%; few Saves are passed.
    assert aimed(plan, {}, Aim(trap.id, "1", "any_dead", 0.15), options) == ("3d4", True)
    assert aimed(plan, {trap.id: "9d4"}, Aim(trap.id, "1", "any_dead", 0.3), options) == (
        "3d4",
        False,
    )
    assert aimed(plan, {}, Aim(trap.id, "1", "any_crack", 0.1), options) == ("", False)
