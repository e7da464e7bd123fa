"""Steering a Forecast over HTTP, and the room's danger on the GM's screen."""

import html
import json
import re

from tests.playtest.parties import keep
from tests.web.test_workshop import until


def table(serve, tmp_path, *lines):
    (file := tmp_path / "keep.md").write_text(keep("`hurt Mo 1`", "Two rats."), encoding="utf-8")
    return serve("pulque", "sample", f"adventure import '{file}'", *lines)


def knob(server, sort, room="2"):
    def found():
        page = html.unescape(server.request("GET", f"/forecast?room={room}").text)
        return re.search(f'data-knob="({sort}/[^"]*)"', page)

    until(found)
    return found()[1]


def rats(server):
    return server.do("adventure show 2")["result"]["monsters"]


def test_a_change_is_kept_once_as_one_secret_entry(serve, tmp_path):
    server = table(serve, tmp_path)
    ana = server.sit("Ana")
    assert "see the chances first" in server.tap("forecast/keep", key="a").json()["error"]
    server.tap("forecast", rooms="1,2")
    count, rest, theirs = knob(server, "count"), knob(server, "rest"), server.state(ana)
    server.tap("forecast/turn", knob=rest, to="on")
    assert "no change to a monster" in server.tap("forecast/keep", key="b").json()["error"]
    assert "Rat: " in server.tap("forecast/turn", knob=count, to="lots").json()["error"]
    for _ in range(3):
        server.tap("forecast/turn", knob=count, by=1)
    assert rats(server) == [{"name": "Rat", "count": "2"}]
    first, again = (server.tap("forecast/keep", key="c").json() for _ in range(2))
    assert first == again and first["log"] == ["The GM keeps a change: 5 × Rat in room 2, not 2."]
    assert rats(server) == [{"name": "Rat", "count": "5"}] and server.state(ana) == theirs
    until(lambda: "rest before room 2" in server.request("GET", "/forecast").text)
    assert "Keep this" not in server.request("GET", "/forecast").text
    server.do("undo")
    assert rats(server) == [{"name": "Rat", "count": "2"}]


def test_nothing_is_turned_or_kept_once_the_campaign_has_moved_on(serve, tmp_path):
    server = table(serve, tmp_path, "enter 2", "appear rats")
    server.tap("forecast", rooms="2")
    server.tap("forecast/turn", knob=(count := knob(server, "count")), by=1)
    server.do("journal write Nan --text old", "room note 1 damp", "attack Bram 'Rat 2' --real")
    server.tap("forecast", rooms="2")
    server.tap("forecast/turn", knob=count, to="1")
    assert "first answer the open" in server.tap("forecast/keep", key="c").json()["error"]
    server.do("journal write Bo --text young", "room note 2 dry")
    assert server.tap("forecast/turn", knob=count, by=-1).status_code == 200
    assert "as low as it goes" in server.tap("forecast/turn", knob=count, by=-1).json()["error"]
    server.do("cancel Bram", "hurt 'Rat 1' 9")
    assert "moved on" in server.tap("forecast/keep", key="a").json()["error"]
    assert "moved on" in server.tap("forecast/turn", knob=count, by=1).json()["error"]
    server.tap("forecast", rooms="2")
    assert "no change to a monster" in server.tap("forecast/keep", key="b").json()["error"]


def test_someone_must_be_left_to_play(serve, tmp_path):
    server = table(serve, tmp_path, "remove Bram,Citlali,Mo")
    server.tap("forecast", rooms="2")
    absent = knob(server, "absent")
    assert "nobody to play" in server.tap("forecast/turn", knob=absent, to="on").json()["error"]


def test_the_gm_is_told_the_rooms_danger_and_a_player_hears_nothing(serve, tmp_path):
    server = table(serve, tmp_path)
    ana = server.sit("Ana")
    server.do("enter 1")

    def theirs():
        return server.request("GET", "/page/poll", ana)

    until(lambda: "advised" in theirs().headers["edition"])
    before = theirs()
    with server.listen(query="?page") as gm:
        while "no death in 200 runs · 1 damage" not in str(json.loads(gm.recv(60))):
            pass
    assert (theirs().headers["edition"], theirs().text) == (before.headers["edition"], before.text)
    assert "Danger" not in before.text

    def room():
        return server.request("GET", "/page/poll").json()["parts"]["keyed-room"]

    server.do("hurt Mo 1")
    assert "nothing to play here" in room()
    server.do("ruling advice=off")
    assert "Danger" not in room()
