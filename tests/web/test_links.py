"""No file opens a table, and what is revoked stays so, whichever file is put back."""

import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from onemore.storage.backups import backups_of
from tests.support import ROOT, shell
from tests.web.serving import at_home, eventually, make_campaign, serving, serving_here

OLD_GM, OLD_JOIN = "the-released-gms-token-1", "the-released-join-token1"


@pytest.fixture
def path(tmp_path):
    return make_campaign(tmp_path / "c.onemore", "pulque", "sample")


def opens(server, token):
    return server.request("GET", "/api/state", token).status_code == 200


def link(server, role):
    return re.search(rf"/{role}/([\w-]+)", server.request("GET", "/page/panel/seats").text)[1]


def renew_gm(server):
    server.gm = server.tap("renew-gm").json()["link"].rpartition("/")[2]


def what_opens(server, files):
    """Each stretch of those files that the table would take for a token."""
    known, found = server.table.tokens, set()
    for file in files:
        for word in re.findall(r"[\w-]{14,}", file.read_bytes().decode("ascii", "replace")):
            pieces = {word[at : at + size] for size in (14, 24, 32, 71) for at in range(len(word))}
            found |= {one for one in pieces if one in known or one == server.table.room_token}
    return found


def released(number, path):
    """A file as that format's release left it once served. Gives the token of Ana's seat."""
    shutil.copyfile(ROOT / f"tests/formats/{number}/pulque.onemore", path)
    with closing(sqlite3.connect(path)) as db, db:
        links = {"gm": OLD_GM, "join": OLD_JOIN}.items()
        db.executemany("INSERT OR REPLACE INTO tokens VALUES (?, ?)", links)
        # As where SQLite is built to leave what is deleted in the file.
        db.execute("PRAGMA secure_delete = OFF")
        db.executemany("INSERT INTO seats VALUES (?, ?)", [(n, f"{n:024}") for n in range(9, 199)])
        db.execute("DELETE FROM seats WHERE id >= 9")
        return db.execute("SELECT token FROM seats WHERE id = 1").fetchone()[0]


def test_nothing_in_the_file_its_export_or_its_backups_opens_the_table(path, tmp_path):
    with serving_here(path) as server:
        ana = server.sit("Ana")
        server.post("roll d6", ana, key="kept")
        for line in ("time session", "export e.json", "backup b.onemore", "doctor --rescue r"):
            assert shell(path, *line.split(), cwd=tmp_path).returncode == 0
        files = [one for one in tmp_path.rglob("*") if one.is_file() and one.suffix != ".links"]
        assert len(files) >= 5 and what_opens(server, files) == set()
        (control := tmp_path / "control").write_text(f"x{ana}x")
        assert what_opens(server, [control]) == {ana}
    assert [one.stat().st_mode & 0o077 for one in tmp_path.glob("*.links")] == [0]


def test_links_outlive_a_restart_and_seats_an_export_too(path, tmp_path):
    with serving_here(path) as first:
        ana = first.sit("Ana")
    shell(path, "export", str(tmp_path / "e.json"))
    (tmp_path / "far").mkdir()
    shell(other := tmp_path / "far" / "new.onemore", "import", str(tmp_path / "e.json"))
    with serving_here(path) as again, serving_here(other) as imported:
        assert (again.gm, again.links) == (first.gm, first.links)
        assert again.state(ana)["yours"] == imported.state(ana)["yours"] == ["Ana"]
        assert not opens(imported, first.gm)


@pytest.mark.parametrize("live", [True, False])
@pytest.mark.parametrize("how", ["by hand", "restore", "import"])
def test_going_back_revives_no_link_and_unseats_nobody(path, tmp_path, how, live):
    def go_back():
        if how == "by hand":
            shutil.copyfile(tmp_path / "b.onemore", path)
        elif how == "restore":
            assert shell(path, "backups", "restore", "b.onemore", cwd=tmp_path).returncode == 0
        else:
            path.unlink()
            assert shell(path, "import", "e.json", cwd=tmp_path).returncode == 0

    def check(server):
        assert "later" not in str(server.state(gm)["log"])
        assert [opens(server, one) for one in dead] == [False] * 3
        assert server.request("GET", f"/room/{room}", "").status_code == 401
        assert {name: server.state(token)["yours"] for name, token in seated.items()} == {
            name: [name] for name in seated
        }
        assert "Joining is closed" in server.state(join)["error"]

    with serving_here(path) as server:
        dead = [server.gm, server.links["join_token"], server.sit("Ana")]
        room, seated = link(server, "room"), {"Mo": server.sit("Mo")}
        for line in ("backup b.onemore", "export e.json"):
            shell(path, *line.split(), cwd=tmp_path)
        server.do("note later")
        server.tap("free", seat=1)
        server.tap("renew")
        renew_gm(server)
        gm = server.gm
        join = server.links["join_token"] = link(server, "join")
        seated |= {"Ana": server.sit("Ana"), "Bram": server.sit("Bram")}
        server.tap("joining", open=False)
        if live:
            go_back()
            check(server)
    if not live:
        go_back()
    with serving_here(path) as server:
        check(server)


def test_a_seat_freed_since_is_not_in_a_copy_that_is_opened_beside_it(path, tmp_path):
    with serving_here(path) as server:
        ana, mo = server.sit("Ana"), server.sit("Mo")
        shell(path, "backup", str(tmp_path / "b.onemore"))
        server.tap("free", seat=1)
    with serving_here(tmp_path / "b.onemore") as copy:
        assert (opens(copy, ana), opens(copy, mo)) == (False, True)


def test_a_seat_never_comes_to_hold_whoever_takes_a_lost_characters_number(path, tmp_path):
    shutil.copyfile(path, tmp_path / "before")
    with serving_here(path) as server:
        server.do("add Kit --stats con=9,dex=9,int=9,str=9,will=9")
        kit = server.sit("Kit")
        shutil.copyfile(tmp_path / "before", path)
        server.do("monster Ogre --hd 4")
        assert server.state(kit)["yours"] == []
        assert server.post("roll d6", kit).status_code != 401


def test_two_servers_on_one_shelf_agree_at_once(tmp_path):
    env = at_home(tmp_path)
    with serving(None, env=env) as one:
        one.tap("begin", rules="pulque", sample=True)
        with serving(None, env=env) as two:
            ana, old = one.sit("Ana"), one.gm
            assert two.gm == old and opens(two, ana)
            one.tap("free-all")
            assert not opens(two, ana)
            two.tap("begin", rules="attrition")
            renew_gm(one)
            assert not opens(two, old)
            two.gm = one.gm
            assert two.tap("campaigns/continue", id="campaign.onemore").is_success
            assert [opens(server, old) for server in (one, two)] == [False, False]
            assert opens(one, one.gm) and opens(two, one.gm)
    for path in tmp_path.glob("*/*.onemore"):
        with serving(path, env=env) as named:
            assert named.gm == one.gm


@pytest.mark.parametrize("number", [1, 2])
def test_an_upgrade_keeps_the_seats_and_disarms_what_the_release_wrote(tmp_path, number):
    ana = released(number, path := tmp_path / "c.onemore")
    (folder := tmp_path / "c.onemore.backups").mkdir()
    for copy in (folder / "1-session-1.onemore", tmp_path / "c.onemore.format-0.backup"):
        shutil.copy2(path, copy)
    made, away = backups_of(path)[0].made, path.read_bytes()
    with serving_here(path) as server:
        assert server.state(ana)["yours"][0] == "Ana"
        eventually(lambda: backups_of(path))
        for file in [
            *tmp_path.glob("*.onemore"),
            *tmp_path.glob("*.backup"),
            *folder.glob("*.onemore"),
        ]:
            assert not any(one.encode() in file.read_bytes() for one in (ana, OLD_GM, OLD_JOIN))
        assert backups_of(path)[-1].made == made
        path.write_bytes(away)
        assert server.state(ana)["yours"][0] == "Ana"
        assert not opens(server, OLD_GM) and not opens(server, OLD_JOIN)


def test_the_token_in_a_released_export_dies_when_its_player_comes_back(tmp_path):
    old = released(2, path := tmp_path / "c.onemore")
    away, jar = path.read_bytes(), {"Cookie": f"onemore-x-seat={old}"}
    with serving_here(path) as server:
        moved = server.request("GET", "/play", "", jar)
        (new,) = moved.cookies.values()
        assert moved.headers["location"] == "/play"
        for _ in range(2):
            assert server.state(new)["yours"][0] == "Ana" and not opens(server, old)
            path.write_bytes(away)
        assert server.request("GET", "/play", "", {"Cookie": f"onemore-x-seat={new}"}).is_success


@pytest.mark.parametrize("text", ["", "[1, 2]", '{"gm": ""}', "\0\0\0"])
def test_links_that_cant_be_read_are_made_anew(path, text):
    with serving_here(path) as server:
        ana = server.sit("Ana")
    Path(f"{path}.links").write_text(text)
    with serving_here(path) as again:
        assert again.gm != server.gm and opens(again, again.gm) and opens(again, ana)
        assert again.request("GET", "/api/state", "").status_code == 401


def test_the_links_outlast_their_folder_being_away(tmp_path):
    (folder := tmp_path / "stick").mkdir()
    with serving_here(make_campaign(folder / "c.onemore", "pulque", "sample")) as server:
        eventually(lambda: backups_of(server.path))
        folder.rename(tmp_path / "away")
        assert "was moved or deleted" in server.state()["error"] and not folder.exists()
        (tmp_path / "away").rename(folder)
        assert opens(server, server.gm)
