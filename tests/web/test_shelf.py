"""The shelf of campaigns, from a server that was given no -c."""

import json
import os
import re
import shutil
import subprocess
import sys
from base64 import b64encode
from html import unescape
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from onemore.storage.backups import backups_of
from tests.web.serving import at_home, eventually, serving

RELEASED = Path(__file__).parents[1] / "formats" / "1"
FIRST = "campaign.onemore"


@pytest.fixture
def server(tmp_path):
    with serving(None, env=at_home(tmp_path)) as server:
        assert server.tap("begin", rules="pulque", name="Tuesdays", sample=True).json()["ok"]
        # Unlike `rglob`, `walk` doesn't mind a backup's draft going as it looks.
        (folder,) = (one for one, _, files in os.walk(tmp_path) if FIRST in files)
        server.path_of_first = Path(folder, FIRST)
        yield server


def shelf(server):
    """Each campaign's id, by its name."""
    page = server.request("GET", "/campaigns").text
    found = re.findall(r'<li class="campaign.*?data-key="(.*?)">.*?<h2>(.*?)</h2>', page, re.S)
    return {unescape(name): id for id, name in found}


def act(server, action, **body):
    answer = server.tap(f"campaigns/{action}", **body).json()
    assert answer["ok"], answer
    return answer


def join_token(server):
    return re.search(r"/join/([\w-]+)", server.request("GET", "/page/panel/seats").text)[1]


def shell(server, *words):
    command = [sys.executable, "-m", "onemore", *words, "--json"]
    return json.loads(subprocess.run(command, env=server.env, capture_output=True).stdout)


def test_a_seat_gives_nothing_in_another_campaign_and_works_again_in_its_own(server):
    ana, join = server.sit("Ana"), server.links["join_token"]
    with server.listen(ana) as listener, pytest.raises(ConnectionClosed, match="4401"):
        server.tap("begin", rules="attrition", name="Fridays", sample=True)
        while True:
            assert json.loads(listener.recv(30))["rules"] == "pulque"
    server.links["join_token"] = join_token(server)
    other = server.sit("Ana")
    for token in (ana, join):
        assert "Your seat is kept" in server.state(token)["error"]
        assert server.post("roll d6", token).status_code == 401
    act(server, "continue", id=FIRST)
    assert server.state(ana)["yours"] == ["Ana"] and server.state(join)["rules"] == "pulque"
    assert server.post("roll d6", other).status_code == 401
    server.tap("free-all")
    assert "You have no seat" in server.state(ana)["error"]


def test_the_file_that_the_last_release_played_is_on_the_shelf(server):
    server.kill()
    # A backup, if there was time for one, would keep the first campaign on the shelf too.
    shutil.rmtree(f"{server.path_of_first}.backups", ignore_errors=True)
    shutil.copyfile(RELEASED / "attrition.onemore", server.path_of_first)
    assert shelf(server.start()) == {"My campaign": FIRST}
    assert server.state()["rules"] == "attrition"


@pytest.mark.parametrize("rules", ["attrition", "pulque"])
def test_one_request_makes_a_campaign_that_is_ready_for_our_adventure(server, rules):
    assert server.tap("begin", rules=rules, sample=True, adventure=True).json()["ok"]
    assert server.do("enter 1")["result"]["room"]
    assert server.do("horror Ana")["ok"]


def test_a_command_that_is_on_its_way_lands_in_neither(server):
    ana = server.sit("Ana")

    def slowly():
        yield b'{"line": '
        server.tap("begin", rules="pulque", sample=True)
        server.links["join_token"] = join_token(server)
        server.sit("Ana")
        yield b'"note Ana astray"}'

    assert not server.request("POST", "/api/commands", ana, content=slowly()).json()["ok"]
    assert "astray" not in str(server.state())


def test_the_shell_and_the_next_start_follow_the_campaign_that_was_continued(server):
    server.tap("begin", rules="attrition")
    assert shell(server, "add", "Wren")["ok"]
    assert eventually(lambda: "Wren" in server.request("GET", "/page/poll").text)
    gm = server.gm
    server.kill()
    assert server.start().gm == gm and server.state()["rules"] == "attrition"
    assert server.links.keys() == {"url", "gm_url", "join_url", "gm_token", "join_token"}
    assert "<h1>Campaigns</h1>" in server.request("GET", f"/gm/{gm}", "").text
    assert [*shelf(server)] == ["My campaign", "Tuesdays"]
    act(server, "continue", id=FIRST)
    assert shell(server, "show")["result"]["rules"] == "pulque"


def test_a_renewed_gms_link_is_gone_from_every_campaign(server):
    old = server.gm
    server.tap("begin", rules="attrition")
    server.gm = server.tap("renew-gm").json()["link"].rpartition("/")[2]
    act(server, "continue", id=FIRST)
    assert (server.post("show", old).status_code, server.post("show").status_code) == (401, 200)


@pytest.mark.parametrize("name", ["../../up", "<b>Łukasz's</b> CON: a/b\\c"])
def test_a_name_is_only_text(server, tmp_path, name):
    server.tap("begin", rules="pulque", name=name)
    act(server, "rename", id=FIRST, name=f"{name}!")
    act(server, "copy", id=FIRST)
    assert shelf(server).keys() == {name, f"{name}!", f"{name}! (copy)"}
    saved_as = server.request("GET", "/paper/campaign.json").headers["content-disposition"]
    assert "campaign-" not in saved_as and not re.search(r"[/\\]|%2F|%5C", saved_as)
    for path in tmp_path.rglob("*.onemore"):
        assert re.fullmatch(r"campaign(-[0-9a-f]{8})?|\d+-session-1", path.stem)
    assert "isn't on the shelf" in server.tap("campaigns/continue", id=name).json()["error"]
    for wrong in ("", "\u200b", "a\x1bb", "x" * 81):
        assert server.tap("campaigns/rename", id=FIRST, name=wrong).status_code == 422


def test_a_copy_has_the_story_and_none_of_the_seats(server):
    ana = server.sit("Ana")
    server.do("note kept")
    assert act(server, "copy", id=FIRST)["told"] == "Tuesdays (copy) is on the shelf."
    assert act(server, "copy", id=FIRST)["told"] == "Tuesdays (copy) 2 is on the shelf."
    act(server, "continue", id=shelf(server)["Tuesdays (copy)"])
    assert server.state()["log"][-1] == "Note: kept"
    assert {server.post("show", one).status_code for one in (ana, server.links["join_token"])} == {
        401
    }


def test_putting_away_deletes_nothing(server):
    assert "at the table" in server.tap("campaigns/put-away", id=FIRST, away=True).json()["error"]
    server.tap("begin", rules="attrition")
    act(server, "put-away", id=FIRST, away=True)
    assert "Put away (1)" in server.request("GET", "/campaigns").text
    act(server, "put-away", id=FIRST, away=False)
    assert "Put away (" not in server.request("GET", "/campaigns").text
    act(server, "continue", id=FIRST)
    assert len(server.state()["characters"]) == 4


def test_importing_a_file_or_an_export(server):
    def send(name, data):
        path = "/page/campaigns/import"
        return server.request("POST", path, params={"file": name}, content=data).json()

    ana, live = server.sit("Ana"), server.request("GET", "/paper/backup.onemore").content
    for file, name in [("attrition.onemore", "attrition"), ("pulque.json", "pulque")]:
        assert send(file, (RELEASED / file).read_bytes())["told"] == f"{name} is on the shelf."
        act(server, "continue", id=shelf(server)[name])
        assert server.state()["rules"] == name and server.state()["characters"]
    assert send("x.onemore", live)["told"] == "Tuesdays is on the shelf."
    before = {*server.path_of_first.parent.glob("*.onemore")}
    for data, why in [
        (b"Buy dice.", "no campaign"),
        (b"", "no campaign"),
        (b'{"a": ', "That file isn't JSON"),
        (live[: len(live) // 2], "That file is damaged"),
        ((RELEASED / "pulque-character.json").read_bytes(), "one character"),
    ]:
        assert why in send("x.json", data)["error"]
    assert {*server.path_of_first.parent.glob("*.onemore")} == before
    for path in before - {server.path_of_first}:
        assert ana.encode() not in path.read_bytes()


def test_a_damaged_campaign_is_restored_from_the_page(server):
    server.do("note Ana before", "time session")
    first = server.path_of_first
    number = eventually(lambda: [one.number for one in backups_of(first) if one.session == 2])[0]
    server.kill()
    first.write_bytes(b"x" * 5000)
    server.start()
    assert "Or restore a backup" in server.request("GET", f"/gm/{server.gm}", "").text
    name = act(server, "restore", id=FIRST, backup=number)["told"].removesuffix(" is on the shelf.")
    assert name.startswith("Tuesdays (as of ")
    act(server, "continue", id=shelf(server)[name])
    assert server.sheet("Ana")["notes"][0]["text"] == "before"
    assert first.read_bytes() == b"x" * 5000


def test_a_named_file_has_backups_and_no_shelf(serve):
    server = serve("pulque", "sample")
    id = server.path.name
    (backup,) = eventually(lambda: backups_of(server.path))
    copy = re.search(
        "is in (.*); open", act(server, "restore", id=id, backup=backup.number)["told"]
    )
    assert Path(copy[1]).parent == server.path.parent and len(shelf(server)) == 1
    assert "begun already" in server.tap("begin", rules="pulque").json()["error"]
    assert server.tap("campaigns/continue", id=Path(copy[1]).name).status_code == 422
    assert server.request("POST", "/page/campaigns/import", content=b"{}").status_code == 422
    assert "screen" in server.request("GET", f"/gm/{server.gm}", "").text


def backed_up(server, path, *lines):
    """The number of a backup that is made after those commands."""
    server.do(*lines, "time session")
    session = server.state()["session"]
    return eventually(lambda: [one.number for one in backups_of(path) if one.session == session])[0]


@pytest.mark.parametrize("fate", ["played on", "damaged", "deleted"])
@pytest.mark.parametrize("restarted", [False, True])
def test_a_restore_in_place_keeps_the_links_and_the_seats(server, fate, restarted):
    first = server.path_of_first
    number = backed_up(server, first, "note Ana before")
    ana, join = server.sit("Ana"), server.links["join_token"]
    server.do("note Ana after")
    act(server, "rename", id=FIRST, name="Fridays")
    if restarted:
        server.kill()
    if fate == "damaged":
        first.write_bytes(b"x" * 5000)
    elif fate == "deleted":
        first.unlink()
    if restarted:
        server.start()
    assert "Restore as a copy" in server.request("GET", f"/gm/{server.gm}", "").text
    act(server, "restore", id=FIRST, backup=number, in_place=True)
    assert [one["text"] for one in server.sheet("Ana")["notes"]] == ["before"]
    assert server.state(ana)["yours"] == ["Ana"] and join_token(server) == join
    assert shelf(server) == {"Fridays" if fate == "played on" else "Tuesdays": FIRST}
    found = "as a restore found it" in server.request("GET", "/campaigns").text
    assert found == (fate == "played on")


def test_a_lost_campaign_is_offered_when_another_has_taken_its_name(server):
    first, ana = server.path_of_first, server.sit("Ana")
    number = backed_up(server, first, "note Ana before")
    server.kill()
    first.unlink()
    server.start().tap("begin", rules="attrition", name="Fridays", sample=True)
    assert first.exists() and server.post("show", ana).status_code == 401
    assert [*shelf(server)] == ["Fridays", "Tuesdays"]
    told = act(server, "restore", id=FIRST, backup=number, in_place=True)["told"]
    assert told == "Tuesdays is on the shelf." and server.state()["rules"] == "attrition"
    assert ">lost<" not in server.request("GET", "/campaigns").text
    act(server, "continue", id=shelf(server)["Tuesdays"])
    assert server.state(ana)["yours"] == ["Ana"] and server.sheet("Ana")["notes"]


def test_the_shell_doesnt_turn_to_another_campaign_when_the_current_one_is_lost(server):
    server.tap("begin", rules="attrition")
    (second,) = {*server.path_of_first.parent.glob("*.onemore")} - {server.path_of_first}
    eventually(lambda: backups_of(second))
    server.kill()
    second.unlink()
    assert "backups list" in shell(server, "note", "astray")["error"]
    assert shell(server, "backups", "restore", "1")["ok"]
    assert shell(server, "show")["result"]["rules"] == "attrition"


def test_a_named_file_that_is_damaged_is_restored_from_the_page(serve):
    server = serve("pulque", "sample")
    eventually(lambda: backups_of(server.path))
    server.kill()
    server.path.write_bytes(b"x" * 5000)
    assert "Or restore a backup" in server.start().request("GET", f"/gm/{server.gm}", "").text
    assert act(server, "restore", id=server.path.name, backup=1, in_place=True)["go"] == "/gm"
    assert len(server.state()["characters"]) == 4


def test_a_campaign_starts_with_a_pack_or_not_at_all(server):
    def begin(rules, data):
        pack = {"name": "ours.toml", "data": b64encode(data).decode()}
        return server.tap("begin", rules=rules, name="Ours", sample=True, pack=pack).json()

    pack = b'format = 1\nrules = "attrition"\n[monsters.Grue]\nhd = 3\n' + b"# filler\n" * 20_000
    assert "is for attrition" in begin("pulque", pack)["error"]
    assert "isn't TOML" in begin("attrition", b"Buy dice.")["error"]
    assert [*shelf(server)] == ["Tuesdays"]
    assert begin("attrition", pack)["ok"]
    assert server.do("monster Grue") and server.sheet("Grue")["hd"] == 3
