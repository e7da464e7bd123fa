"""The card that opens a game session, and what else the GM's screen remembers."""

import time

import pytest

from onemore.storage import GM_SEAT, seats
from onemore.ui.web.opening import A_BREAK, opening, opening_part
from onemore.ui.web.snapshots import Snapshot
from tests.support import ROOT, give, new_host

CELLAR = f"adventure import '{ROOT / 'tests/cases/files/cellar.md'}'"


@pytest.fixture
def gm(tmp_path):
    with new_host(tmp_path, "pulque") as host:
        give(host, "add Ana --stats con=10,dex=10,int=10,str=10,will=10 --hp 30", CELLAR)
        yield host


def snapshot(gm):
    with gm.campaign.reading():
        return Snapshot(gm.campaign)


def state(gm, old=0):
    """As if the entries up to that one were from another evening."""
    recent = snapshot(gm).shared(GM_SEAT).recent
    aged = [one._replace(at=one.at - 2 * A_BREAK * (one.id <= old)) for one in recent]
    return opening(gm.world, aged, time.time())


def test_a_new_session_has_the_recaps_items_until_play_goes_on(gm):
    give(gm, "add Pip --employer Ana --wage 2 --stats con=9,dex=9,int=9,str=9,will=9 --hp 3")
    give(gm, "time 1 day", "carry Ana Torch --light '6 turns'", "use Ana Torch", "enter 3", "town")
    give(gm, "save Ana dex --real")
    assert not opening_part(snapshot(gm))
    give(gm, "time session", "room note 3 Dry.")
    session, due, lists = opening_part(snapshot(gm)).given
    lists = dict(lists)
    assert (session, due) == (2, False)
    assert lists["Left off"][0] == "In town, having left room 3. Well, of The Cellar"
    assert lists["Owed"] == ["Ana owes Pip 2 coins"]
    assert "left" in lists["Still running"][0] and "Ana" in lists["Still open"][0]
    for line in ("resume", "enter 3", "roll d6"):
        give(gm, line)
        assert not state(gm)
        give(gm, "undo")
        assert state(gm) == "begun"


def test_after_a_break_a_new_session_is_offered_whatever_was_prepared_since(gm):
    assert not state(gm, gm.campaign.head)  # nothing has been played yet
    give(gm, "enter 3", "leave")
    last_week = gm.campaign.head
    assert not state(gm) and state(gm, last_week) == "due"
    give(gm, "room set 4 --name Attic", "room note 4 Bats.")
    with gm.campaign.writing():
        id, _ = seats.open_seat(gm.campaign)
        seats.hold(gm.campaign, id, gm.world.party()[0])
        ana = gm.remote_for(seats.player(gm.campaign, id))
    give(ana, "carry Ana Rope")
    assert state(gm, last_week) == "due"
    give(gm, "resume")
    assert not state(gm, last_week)


def test_notes_are_text_with_links_and_players_pages_have_none_of_it(serve):
    server = serve("pulque", "sample", CELLAR, "enter 1", "stash Zchest --here")
    server.do("room note 1 '<b>Zebra</b> [[A & B|x<y]]'", "town", "time session")
    ana = server.sit(server.state()["characters"][0]["name"])
    look = server.request("GET", "/page/panel/look?what=1").text
    assert "&lt;b&gt;Zebra" in look and 'data-panel="link?what=A+%26+B">x&lt;y</button>' in look
    assert 'data-panel="link?what=Old+Nan">someone</button>' in look and "Zchest" in look
    assert "Zchest" in (gms := server.request("GET", "/page/poll").text) and "Stair" in gms
    theirs = server.request("GET", "/page/poll", ana).text
    assert "Stair" not in theirs and "Zebra" not in theirs and "card stash" not in theirs
    for panel in ("look?what=1", "room-note?what=1", "coins?who=Zchest", "item?who=Zchest"):
        assert server.request("GET", f"/page/panel/{panel}", ana).status_code >= 400
