"""Events and steps carry data, and the words are drawn from it."""

import pytest

from onemore.engine import Event
from onemore.engine.causes import cause
from onemore.storage import seats
from tests.support import give, new_host


@pytest.fixture
def host(tmp_path):
    with new_host(tmp_path, "pulque") as host:
        give(host, "sample", "monster Orc --hd 1")
        yield host


def event(reply, kind):
    return next(one for one in reply.events if one["event"] == kind)


def test_healing_has_its_cause_and_its_dice_apart(host):
    give(host, "hurt Ana 3")
    lunch = give(host, "lunch Ana --dice 1")
    healed = event(lunch, "health.regained")
    assert (healed["why"], healed["working"]) == ({"id": "pulque.lunch"}, "1d6 (1) + 1")
    assert "Ana heals 2 on 1d6 (1) + 1 from Lunch" in " ".join(lunch.log)
    assert event(give(host, "rest Ana"), "health.regained")["why"] == {"id": "rest"}


def test_a_persons_own_words_stay_text(host):
    reply = give(host, "stress Ana --cause '{who} {0}'")
    assert event(reply, "stress.gained")["why"] == {"id": "named", "name": "{who} {0}"}
    assert "Stress from {who} {0}," in reply.log[0]


def test_a_waiting_cause_follows_its_creature(host):
    give(host, "attack Orc Ana --real", "rename Orc Grok")
    assert "against Grok" in give(host, "answer Ana 20").log[0]


def test_a_waiting_cause_outlives_its_creature(host):
    give(host, "attack Orc Ana --real", "remove Orc")
    assert "against someone" in give(host, "answer Ana 20").log[0]


def test_a_hidden_creature_is_no_cause_for_the_players(host):
    give(host, "attack Orc Ana --real", "set Orc hidden=yes", "rename Orc Grok")
    players = host.remote_for(seats.ONLOOKER)
    assert "Grok" not in str(players.run("show").json())
    assert "against Grok" in give(host, "answer Ana 20").log[0]
    assert "Grok" not in str(players.run("log").json())


def test_two_events_or_causes_cannot_share_a_name():
    with pytest.raises(ValueError, match=r"Twin and Healed are both health\.regained"):
        type("Twin", (Event,), {}, kind="health.regained")
    with pytest.raises(ValueError, match="Two causes have the id rest"):
        cause("rest", "a nap")
