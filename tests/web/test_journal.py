"""The journal over HTTP: its pictures, its links and the search."""

import io
import json
import re
from html import unescape

import pytest
from PIL import Image

from onemore.app import Host
from onemore.engine.world.homebrew import RoomMemory
from onemore.rulesets.core.room_notes import with_memory
from tests.support import shell


def png(colour="red", size=(60, 40)):
    Image.new("RGB", size, colour).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def upload(server, line, data, token=None, key=None):
    head = json.dumps({"line": line, "key": key, "name": "nan.png"}).encode()
    return server.request("POST", "/page/journal/picture", token, content=head + b"\n" + data)


def panel(server, name, token=None, **query):
    answer = server.request("GET", f"/page/panel/{name}", token, params=query)
    assert answer.status_code == 200, answer.text
    return answer.text


def links_in(html):
    return re.findall(r'class="link"[^>]*>([^<]*)</button>', html)


def picture_on(server, title):
    return re.search(r'<img src="(.*?)"', panel(server, "link", what=title))[1]


def test_a_picture_goes_only_to_those_who_may_see_its_page(serve):
    server = serve("pulque", "sample")
    ana = server.sit("Ana")
    assert upload(server, "journal write Nan --text Eels", png(), key="k").json()["ok"]
    path, never = picture_on(server, "Nan"), f"/page/journal/picture/{'0' * 64}"
    room = re.search(r"/room/(\w+)", panel(server, "seats"))[1]
    in_the_room = {"Cookie": f"onemore-x-room={room}"}

    def others(path):
        answers = server.request("GET", path, ana), server.request("GET", path, "", in_the_room)
        return [(one.status_code, one.content) for one in answers]

    data = server.request("GET", path).content
    assert Image.open(io.BytesIO(data)).getpixel((0, 0)) == (255, 0, 0)
    assert others(path) == others(never)
    server.do("journal reveal Nan")
    assert others(path) == [(200, data)] * 2
    assert server.request("GET", path, "").status_code == 401
    assert path in server.request("GET", "/room", "", in_the_room).text
    assert path not in server.request("GET", "/play", ana).text
    assert upload(server, "journal write Nan --secret", png("blue")).json()["ok"]
    assert others(picture_on(server, "Nan")) == others(never) != others(path)
    server.do("undo", "journal write Nan --no-picture")
    assert others(path) == others(never)
    server.do("undo")
    assert others(path) == [(200, data)] * 2
    server.do("journal hide Nan")
    assert others(path) == others(never)


def test_what_is_refused_a_picture_changes_nothing(serve, tmp_path):
    server = serve("pulque", "sample")
    ana = server.sit("Ana")
    (tmp_path / "a.png").write_bytes(png())
    line = f"journal write Nan --picture '{tmp_path / 'a.png'}'"
    assert (server.post(line).status_code, server.post(line, ana).status_code) == (422, 403)
    assert upload(server, "journal write Nan", png(), ana).status_code == 403
    assert "isn't a PNG" in upload(server, "journal write Nan", b"text").json()["error"]
    for line in ("note hello", "journal write", "journal write A --no-picture", "journal write [a"):
        assert upload(server, line, png()).status_code == 422, line
    assert server.request("POST", "/page/journal/picture", content=png()).status_code == 422
    assert server.do("journal list")["result"]["pages"] == []


def test_a_page_from_the_shell_is_sound_in_the_file(tmp_path):
    (tmp_path / "a.png").write_bytes(png())
    path, copy, export = tmp_path / "c.onemore", tmp_path / "d.onemore", tmp_path / "e.json"
    write = ("journal", "write", "Nan", "--text", "One\n\ttwo", "--picture", tmp_path / "a.png")
    steps = [("new", "--rules", "pulque"), write, ("journal", "reveal", "Nan"), ("doctor",)]
    for words in (*steps, ("export", export)):
        assert (done := shell(path, *words)).returncode == 0, done.stdout + done.stderr
    assert shell(copy, "import", export).returncode == 0
    page = json.loads(shell(copy, "journal", "show", "Nan", "--json").stdout)["result"]
    assert (page["text"], page["picture"], page["revealed"]) == ("One\n    two", True, True)


def test_players_get_links_only_to_their_pages(serve):
    note = "note Ana '[[Nan|the crone]] and [[Cellar]] <b>'"
    server = serve("pulque", "sample", "journal write Nan", "journal write Cellar", note)
    ana = server.sit("Ana")
    assert server.post(
        "journal write Diary --text '[[Nan|the crone]] and [[Cellar]] <b>'", ana
    ).is_success

    def drawn(token):
        parts = server.request("GET", "/page/poll", token).json()["parts"]
        found = [parts["story"], server.request("GET", "/log", token).text]
        found += [
            panel(server, "sheet", token, who="Ana"),
            panel(server, "link", token, what="Diary"),
        ]
        found += [parts["sheets"]] if token else []
        assert all("the crone" in one and "&lt;b&gt;" in one and "[[" not in one for one in found)
        return {frozenset(links_in(one)) & {"the crone", "Cellar"} for one in found}

    # The story was told without the link, whose title was a secret then.
    assert drawn(None) == {frozenset(("the crone", "Cellar")), frozenset(("Cellar",))}
    assert "Nan" in links_in(server.request("GET", "/log").text)
    assert drawn(ana) == {frozenset()}
    server.do("journal reveal Nan", "journal write Nan --title Nancy")
    assert drawn(ana) == {frozenset(("the crone",)), frozenset()}
    assert ">Nancy</h2>" in panel(server, "link", ana, what="Nan")


@pytest.fixture
def mill(serve):
    server = serve(
        *("pulque", "sample", "adventure new Mill", "room set 1 --name Loft --text Sacks"),
        *("adventure new Fen", "room set 2 --name Weir --text Reeds"),
        *("bestiary set Weevil --hd 1 --text Zanzibar", "monster Weevil --hidden --count 2"),
        *(
            "journal write Nan --text Eels --gm-text Zanzibar",
            "journal write Reeve --text Zanzibar",
        ),
        *("note Zanzibar --secret", "journal reveal Nan"),
    )
    with Host(server.path) as host, host.campaign.writing():
        world = host.campaign.world
        [loft] = (id for id, room in world.homebrew.rooms.items() if room.name == "Loft")
        noted = with_memory(world, loft, RoomMemory(notes=("Zanzibar",)))
        host.campaign.record(noted, [], line="room note")
    server.state()
    return server


@pytest.mark.parametrize("seat", ["gm", "player"])
def test_the_gms_link_opens_whatever_has_the_name(mill, seat):
    token = mill.sit("Ana") if seat == "player" else None
    opens = {
        **{"Reeve": "Reveal to everyone", "Weir": "Reeds", "2": "Reeds", "Loft": "Sacks"},
        **{"weevils": "Put one out", "Weevil 2": "Hurt or heal", "cracks": "All its rows"},
        **{"People/Reeve#Past": "Reveal to everyone", "Nobody": "Write the page"},
    }
    for title, words in opens.items():
        drawn = panel(mill, "link", token, what=title)
        if token:
            assert drawn == panel(mill, "link", token, what="Nobody").replace("Nobody", title)
        assert (words in drawn) == (token is None), title


def test_each_result_opens_its_thing_and_players_find_only_theirs(mill):
    found = panel(mill, "journal", what="zanzibar")
    assert re.findall(r"<h3.*?>(.*?)<", found) == ["The journal", "Rooms", "Monsters", "The story"]
    paths = re.findall(r'data-panel="(.*?)"', found)
    assert len(paths) == 4
    for path in [*(f"/page/panel/{one}" for one in paths), *re.findall(r'href="(.*?)"', found)]:
        assert "Zanzibar" in mill.request("GET", unescape(path)).text, path
    ana = mill.sit("Ana")
    for words in ("zanzibar", "weevil", "reeve", "sacks"):
        assert "Nothing holds those words" in panel(mill, "journal", ana, what=words)
    assert "Eels" in panel(mill, "journal", ana, what="eel")
    theirs = [panel(mill, name, ana, what="Nan") for name in ("link", "write")]
    theirs += [panel(mill, "write", ana, what="Reeve"), mill.request("GET", "/journal", ana).text]
    assert "Zanzibar" not in "".join(theirs)


def test_a_handout_leaves_the_rooms_screen(serve):
    server = serve("pulque", "sample", "journal write Nan --text 'Eels [[x|y]]' --gm-text Spy")
    for line in ("journal close", "time 1 turn", "time session", "journal hide Nan"):
        server.do("journal reveal Nan")
        shown = server.request("GET", "/room").text
        assert "Eels y" in shown
        assert "Spy" not in shown
        server.do(line)
        assert "Eels" not in server.request("GET", "/room").text, line


def test_a_page_revealed_from_the_story_is_a_handout_that_the_story_links_to(serve):
    server = serve("pulque", "sample", "journal write Nan", "reveal")
    parts = server.request("GET", "/page/poll", server.sit("Ana")).json()["parts"]
    assert links_in(parts["story"]) == ["Nan"]
    assert "Nan" in parts["handouts"]
