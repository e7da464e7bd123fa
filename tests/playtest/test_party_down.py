"""`party_down`: no character is left who can act, whether dead or only injured."""

import pytest

from onemore.analysis.playtest import overview, words
from onemore.analysis.playtest.page import lead
from tests.playtest.parties import attrition, chances, pulque

INJURED = ("--set", "zero_con=injured")
PAIR = attrition("Ana", "Bo", con=5)


def test_a_wipe_by_injuries_is_not_called_safe(play):
    found = play(PAIR + "monster Ogre --hd 9 --hp 900 --weapon 9\nfight", *INJURED, runs=20)
    assert chances(found) == {"party_down": 1}
    assert found["characters"]["Bo"]["injured"] == 1
    assert overview.headline(found) == "The whole party goes down in every run."
    assert list(words.outcomes(found)) == ["party_down", "party_lost", "any_dead"]
    assert lead(found).index("party goes down</span>") < lead(found).index("Someone dies")


def test_the_chance_by_hand(play):
    found = play(PAIR + "hurt all 1d6", *INJURED, runs=4000)
    assert chances(found) == {"party_down": pytest.approx(1 / 9, abs=0.02)}


def test_it_counts_though_they_are_healed_at_once(play):
    script = PAIR + "hurt all 5\nheal all 5\n" + "time 1 round\n" * 200
    assert chances(play(script, *INJURED, runs=2)) == {"party_down": 1}


def test_they_must_be_down_at_the_same_time(play):
    found = play(PAIR + "hurt Ana 5\nheal Ana 1\nhurt Bo 5", *INJURED, runs=100)
    assert chances(found) == {}
    assert (
        overview.headline(found)
        == "No run brings the whole party down, but some runs leave injuries."
    )


def test_the_dead_and_the_injured_count_together(play):
    script = PAIR + "hurt Ana 5 --answer injured\nhurt Bo 5 --answer dead"
    found = play(script, runs=2)
    assert chances(found) == {"party_down": 1, "any_dead": 1}
    assert overview.headline(found).endswith("in every run, and someone dies in every run.")


def test_a_lost_party_is_down_and_is_shown_once(play):
    found = play(pulque("Ana") + "hurt Ana 50", runs=2)
    assert chances(found) == {"party_down": 1, "party_lost": 1, "any_dead": 1}
    assert "party_lost" not in words.outcomes(found)


def test_it_can_be_tuned_and_compared(play):
    script = attrition("Ana", con=20) + "hurt Ana 1d4+{17}"
    tuned = play(script, *INJURED, "--tune", "party_down=50%", "--over", "14..20")
    assert tuned["tune"]["value"] == 17
    difference = play(script, "--vs", "zero_con=injured")["compare"][0]["difference"]
    assert difference["party_down"]["p"] == 0 > difference["party_lost"]["p"]
