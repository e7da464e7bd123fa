"""A forecast plays what is still to come, no more and no less, and says what it left out."""

import pytest

from onemore.analysis.playtest import overview, page, routes
from onemore.analysis.playtest.plans import Plan
from onemore.analysis.playtest.report import playtest
from onemore.analysis.playtest.running import RunOptions
from onemore.analysis.playtest.scouting import danger_in_words, has_more_to_play
from onemore.formats.terminal import console
from onemore.ui.cli import main
from tests.playtest.parties import keep, planned
from tests.support import give


def forecast(host, route="", runs=10):
    return playtest(planned(host.world, route), RunOptions(runs, ranged=False))


def column(report, key="damage"):
    return [one[key] for one in report["rooms"]]


def test_the_present_room_plays_the_beats_and_hazards_that_are_unused(table):
    host = table(keep("Dust.", "`hurt Bram 1` `hurt Mo 2`"), "enter 1")
    assert column(forecast(host, "2")) == [3]
    give(host, "enter 2")
    assert column(forecast(host, "2")) == [3]
    give(host, "hurt Mo 2")
    assert column(forecast(host, "2,2")) == [1, 0]
    give(host, "hurt Bram 1", "room set 2 --hazard 'dex 4 half everyone'")
    assert column(forecast(host, "2"))[0] >= 8
    give(host, "save all dex --damage 4 --half")
    assert column(forecast(host, "2")) == [0] and not has_more_to_play(host.world)


def test_a_crack_is_as_likely_in_the_room_as_a_step_before_it(table):
    host = table(None, "stress all 2", "enter 9")
    before = forecast(host, "12", 200)["outcomes"]["any_crack"]
    give(host, "enter 12")
    here = forecast(host, "12", 200)["outcomes"]["any_crack"]
    assert here["low"] > 0.05 and here["low"] < before["high"] and before["low"] < here["high"]


def test_a_beat_that_is_marked_used_is_not_played_in_a_new_room(table):
    host = table(keep("`hurt Bram 1` `hurt Mo 2`"), "room mark 1 1 used")
    assert column(forecast(host)) == [2]


@pytest.mark.parametrize("how", [[], ["appear ghouls"], ["appear ghouls", "round"]])
def test_monsters_stay_in_their_room_and_wait_there(table, how):
    host = table(keep("Four ghouls.", "Dust."), "enter 1", *how)
    assert column(forecast(host, "2")) == [0]
    found = forecast(host, "2,1")
    assert column(found)[0] == 0 < column(found)[1]
    assert not any("on the table" in one for one in found["assumptions"])


def test_a_room_that_they_fled_is_still_ahead(table):
    host = table(keep("Dust.", "Dust.", "Four ghouls."), "enter 2", "enter 3", "enter 1")
    assert routes.still_ahead(host.world).unplayed == ["1", "3"]


def test_dice_that_are_awaited_are_played(table):
    host = table(keep("`save Mo dex --damage 4 --half`"), "enter 1")
    give(host, "save Mo dex --damage 4 --half --real")
    assert host.world.waiting and 2 <= column(forecast(host))[0] <= 4
    host = table(keep("Four ghouls."), "enter 1 --real")
    assert host.world.waiting and column(forecast(host))[0] > 5


def test_the_headline_leads_with_what_was_left_out_and_never_reassures(table):
    host = table(keep("Dust.", "A pit trap.", "3 owlbears.", "Dust."))
    found = forecast(host, runs=100)
    assert found["coverage"] == {"rooms": 4, "route": 4, "whole": 2}
    assert overview.headline(found) == (
        "Only 2 of 4 rooms were played in full: something is left out of rooms 2 and 3. "
        "What was played cost no life, which says nothing of what wasn't."
    )
    assert [bool(one.left_out) for one in overview.room_chart(found).rows] == [0, 1, 1, 0]
    assert "Left out of room 2.</b> Only prose" in page.whole_page(found, {})


@pytest.mark.parametrize(
    ("texts", "route", "words"),
    [
        (["`hurt Mo 1`", "Dust."], "", "Both rooms were played in full. Everyone comes through,"),
        (["`hurt Mo 1`", "A trap."], "1", "Room 1 was played in full. 1 other room is not on"),
        (["Dust.", "Dust."], "", "Nothing there did any harm"),
        (["`hurt all 50`", "Dust."], "", "Only 1 of 2 rooms was played in full: no run reach"),
        (["`hurt Mo 50` A trap."], "", "Even so, someone dies in every run."),
    ],
)
def test_the_headline(table, texts, route, words):
    assert words in overview.headline(forecast(table(keep(*texts)), route, runs=100))


def test_a_few_runs_never_call_it_safe(table):
    found = forecast(table(keep("`hurt Mo 1`")), runs=5)
    assert overview.headline(found).endswith("It takes more than 5 runs to call it safe.")


def test_a_hazard_that_the_gm_gives_mends_the_prose(table):
    host = table(keep("A needle: save vs. poison or die."))
    assert planned(host.world).left_out
    give(host, "room set 1 --hazard 'con 3d6'")
    assert not planned(host.world).left_out


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("Save vs. poison or die.", "Only prose: “Save vs. poison or die.”"),
        ("A Dex check, or fall in.", "Only prose: “A Dex check, or fall in.”"),
        ("A rat.", "Rat fights without this: “It requires magic or silver to hit.”"),
        ("An Int check reads the runes.", None),
        ("Two ghouls.", "Ghoul fights without this: “Its touch paralyses.”"),
    ],
)
def test_what_counts_as_left_out(table, text, left_out):
    host = table(keep(text), "bestiary set Ghoul --text 'It stinks. Its touch paralyses.'")
    give(host, "bestiary set Rat --text 'It requires magic or silver to hit.'")
    assert [one["what"] for one in forecast(host, runs=1)["unplayed"]] == [left_out] * bool(
        left_out
    )


def test_each_thing_that_is_left_out_says_what_would_mend_it(table):
    ghoul = "bestiary set Ghoul --text 'It paralyses.'"
    host = table(keep("A ghoul. A trap. `horror all` `hurt Zed 1`"), ghoul, rules="attrition")
    assert [one.mend for one in planned(host.world).left_out] == [
        "monster",
        "room",
        "rulings",
        "room",
    ]


@pytest.mark.parametrize("rules", ["attrition", "pulque"])
def test_our_own_adventure_is_played_in_full_with_no_doubt(table, rules):
    host = table(None, "ruling stress=on", rules=rules)
    assert forecast(host, runs=3)["coverage"]["whole"] == 12
    assert not any(one.doubts for one in host.world.homebrew.rooms.values())


def test_a_rooms_figure_is_for_those_who_come_to_it(table):
    host = table(keep("`save Mo dex --damage 50`", "`hurt Mo 50`"), "remove Ana,Bram,Citlali")
    found = forecast(host, runs=40)
    last = overview.room_chart(found).rows[1]
    assert 0 < last.reached < 1 == last.risk


def test_the_terminal_folds_the_assumptions_away(ask):
    def shown(*words):
        with (screen := console(width=100)).capture() as captured:
            screen.print(ask(keep("A pit trap."), *words, runs=2).display())
        return captured.get()

    assert "Room 1: Only prose" in shown() and "What was assumed?" not in shown()
    assert "What was assumed?" in shown("--full")


@pytest.mark.parametrize(("words", "ranged"), [([], False), (["--full"], True), (["--json"], True)])
def test_the_range_is_played_only_where_it_is_shown(tmp_path, monkeypatch, words, ranged):
    (file := tmp_path / "keep.md").write_text(keep("A rat."), encoding="utf-8")
    policies, played_as = [], Plan.played_as
    monkeypatch.setattr(Plan, "played_as", lambda *it: policies.append(it[1]) or played_as(*it))
    line = ["-c", str(tmp_path / "none"), "playtest", str(file), "--runs", "2", "--jobs", "1"]
    assert main.run([*line, *words]) == 0 and bool(policies) == ranged


def test_the_danger_of_the_room_follows_the_party(table):
    host = table(keep("`hurt Mo 3` A trap."), "enter 1")
    assert danger_in_words(host.world) == "played in part: no death in 200 runs · 3 damage"
    give(host, "room set 1 --text '`hurt Mo 50`'")
    assert danger_in_words(host.world).startswith("a death 100% · ")
