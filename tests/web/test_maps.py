"""Who gets which picture of a map, and the panel that shows it."""

import html
import re

import pytest

from tests.maps.samples import BLUE, COLOURS, DARK, KEY, MARKS, RED, colours_in, saved, stripes


def add(server, data, token=None, **query):
    query = {"name": "stripes.png", "key": "first"} | query
    return server.request("POST", "/page/maps/add", token, params=query, content=data)


@pytest.fixture
def table(serve, tmp_path):
    (key := tmp_path / "key.md").write_text(KEY)
    server = serve("pulque", "sample", f"adventure import {key}")
    server.map = add(server, saved(stripes())).json()["map"]
    server.do(*MARKS)
    server.ana = server.sit("Ana")
    return server


def panel(server, token=None, **query):
    return server.request("GET", "/page/panel/map", token, params=query).text


def picture_in(page):
    return html.unescape(re.search('<image href="([^"]+)"', page)[1])


def test_the_api_gives_each_seat_its_own(table):
    def seen(token):
        response = table.request("GET", "/api/map", token)
        return (
            colours_in(response.content) - {DARK} if response.is_success else response.status_code
        )

    table.do("enter 1")
    assert [seen(it) for it in (table.gm, table.ana, "")] == [set(COLOURS), 404, 401]
    table.do("map share on", "enter 3")
    assert seen(table.ana) == seen(table.links["join_token"]) == {RED, BLUE}
    assert table.request("GET", "/api/map", table.ana).headers["content-type"] == "image/png"
    table.do("undo")
    assert seen(table.ana) == {RED}
    assert table.state(table.ana)["room"] is None


def test_with_no_campaign_or_no_map_there_is_nothing(serve):
    for server in (serve(), serve("pulque")):
        assert server.request("GET", "/api/map").status_code == 404


def test_no_address_gives_a_player_more(table):
    table.do("enter 1")
    for address in (f"/page/maps/players?map={table.map}", "/page/maps/players?map=1"):
        assert table.request("GET", address, table.ana).status_code == 404
    table.do("map share on")
    for view in ("", "all"):
        whole = picture_in(panel(table, how=view))
        assert colours_in(table.request("GET", whole).content) == set(COLOURS)
        assert table.request("GET", whole, table.ana).status_code == 403
    theirs = panel(table, table.ana, who=table.map, how="all", what="room 1")
    assert colours_in(table.request("GET", picture_in(theirs), table.ana).content) == {RED, DARK}
    assert table.request("GET", picture_in(theirs), "").status_code == 401
    assert not any(word in theirs for word in ("Vault", "stripes", table.map, '<rect class="area'))
    assert add(table, saved(stripes()), table.ana, key="2").status_code == 403
    assert table.post("map reveal 2", table.ana).status_code == 403
    assert "prompt" in table.post("map add /etc/hostname").json()["error"]


def test_the_preview_is_the_very_picture_that_players_get(table):
    table.do("enter 1", "map cover 5,5,5,5")
    preview = table.request("GET", picture_in(panel(table, how="now"))).content
    table.do("map share on")
    assert table.request("GET", "/api/map", table.ana).content == preview


def test_the_address_changes_only_with_what_players_see(table):
    table.do("map share on", "enter 1")
    before = panel(table, table.ana)
    table.do("map cover 60,5,5,5", "map place 4 1,1,99,99", "map rename X", "enter 2 --secret")
    assert panel(table, table.ana) == before
    table.do("enter 2")
    assert picture_in(panel(table, table.ana)) != picture_in(before)


def test_a_first_page_has_the_way_to_the_map_and_not_the_map(table):
    assert 'data-panel="map' not in table.request("GET", "/play", table.ana).text
    table.do("map share on", "enter 1")
    page = table.request("GET", "/play", table.ana).text
    assert "Map · Stair" in page and "/page/maps" not in page and "map.js" not in page


def test_the_rooms_screen_has_it_while_the_party_is_there(table):
    table.do("map share on", "enter 1")
    page = table.request("GET", "/room", table.ana).text
    assert "In Stair" in page and 'class="pin"' in page
    assert colours_in(table.request("GET", picture_in(page), table.ana).content) == {RED, DARK}
    table.do("town")
    assert "<image" not in table.request("GET", "/room", table.ana).text


def test_the_gm_sees_what_is_left_in_each_room(table):
    table.do("enter 1", "monster Rat --hd 1 --count 2", "hurt 'Rat 1' 99", "room note 1 Jammed")
    table.do("stash Pile --here", "carry Pile Rope", "leave", "enter 2")
    left = panel(table).partition("Left in the rooms visited")[2]
    assert all(words in left for words in ("1 × Rat", "Pile", "1 note"))


def test_names_stay_text(table):
    table.do("map rename '<i>x</i>'", "room set 1 --name '<i>y</i>'", "map share on", "enter 1")
    pages = [panel(table, how=how) for how in ("", "now", "all", "mark", "cover", "add")]
    pages += [panel(table, table.ana), table.request("GET", "/room").text]
    assert not any("<i>" in one for one in pages) and "&lt;i&gt;y" in pages[-1]


def test_an_upload_is_stored_once_and_a_bad_one_says_why(table):
    add(table, saved(stripes()))
    assert len(table.do("map list")["result"]["maps"]) == 1
    for data, why in ((b"", "PNG, JPEG or WebP"), (saved(stripes())[:200], "damaged")):
        refusal = add(table, data, key="other")
        assert refusal.status_code == 422 and why in refusal.json()["error"]
    assert table.request("POST", "/page/maps/look", content=b"no").status_code == 422
