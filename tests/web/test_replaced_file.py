"""The campaign's file is moved, copied over or replaced while it is served."""

import json
import shutil

import pytest

from tests.support import shell
from tests.web.serving import eventually, make_campaign, serving_here


@pytest.fixture
def server(tmp_path):
    with serving_here(make_campaign(tmp_path / "c.onemore", "pulque", "sample")) as server:
        yield server


def hear(listener, part, words):
    while words not in (html := json.loads(listener.recv(30))["parts"].get(part, "\0")):
        pass
    return html


def test_pages_say_that_the_file_has_gone_and_go_on_when_it_is_back(server, tmp_path):
    ana = server.sit("Ana")
    with server.listen(ana, "?page") as page:
        server.path.rename(tmp_path / "elsewhere")
        hear(page, "welcome", "was moved or deleted")
        assert "was moved or deleted" in server.welcome()
        for answer in (server.state(), server.post("roll d6", ana).json()):
            assert "was moved or deleted" in answer["error"]
        (tmp_path / "elsewhere").rename(server.path)
        assert server.post("note Ana back again", ana).json()["ok"]
        hear(page, "story", "back again")
    assert server.welcome(ana).strip() == ""


def test_a_copy_with_as_many_entries_is_shown_in_its_place(server, tmp_path):
    ana, backup = server.sit("Ana"), tmp_path / "backup.onemore"
    server.do("note first")
    shutil.copyfile(server.path, backup)
    shell(backup, "note", "only in the backup")
    server.do("note only in the original")
    with server.listen(ana) as listener:
        listener.recv(30)
        shutil.copyfile(backup, server.path)
        assert "only in the backup" in listener.recv(30)
    assert server.post("roll d6", ana).json()["ok"]
    assert shell(server.path, "doctor").returncode == 0


def test_a_file_that_was_never_served_has_a_players_link_of_its_own(server, tmp_path):
    ana = server.sit("Ana")
    make_campaign(tmp_path / "other", "attrition", "sample").replace(server.path)
    assert server.state()["rules"] == "attrition"
    assert server.post("roll d6", ana).status_code == 401
    assert server.post("show", server.links["join_token"]).status_code == 401
    server.links["join_token"] = server.table.links["join"]
    assert server.state(server.sit("Ana"))["yours"] == ["Ana"]


def test_another_campaign_keeps_its_own_seats_and_the_gm(server, tmp_path):
    ours, path = server.sit("Ana"), make_campaign(tmp_path / "other", "attrition", "sample")
    with serving_here(path) as other:
        theirs = other.sit("Mo")
    path.replace(server.path)
    assert not server.post("note Mo in the wrong seat", ours).json()["ok"]
    assert eventually(lambda: server.state()["rules"] == "attrition")
    assert server.state(theirs)["yours"] == ["Mo"]
    assert "Another campaign's file" in server.state(ours)["error"]
    assert server.post("show", other.gm).status_code == 401
    server.tap("renew-gm")
    assert server.post("show").status_code == 401
