"""Getting a seat back, closing the door, and changing an empty campaign's base."""

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support import shell
from tests.web.serving import make_campaign, serving_here


@pytest.fixture
def server(tmp_path):
    with serving_here(make_campaign(tmp_path / "c.onemore", "pulque", "sample")) as server:
        yield server


def by_cookie(server, method, path, cookies, **more):
    jar = "; ".join(f"{name}={token}" for name, token in cookies.items())
    return server.request(method, path, "", {"Cookie": jar}, **more)


def ask_for(server, name):
    """From a new browser. Gives its seat's token, and what the GM's buttons post."""
    joined = server.request("GET", f"/join/{server.links['join_token']}", "").cookies
    sat = by_cookie(server, "POST", "/page/sit", joined, json={"character": name, "ask": True})
    (token,) = sat.cookies.values()
    character = next(one.id for one in server.table.now().public.characters() if one.name == name)
    return token, {"seat": server.table.tokens.get(token).id, "character": character}


def test_a_player_gets_their_character_back_when_the_gm_says_so(server):
    old = server.sit("Ana")
    (new, claim), (rival, _) = ask_for(server, "Ana"), ask_for(server, "Ana")
    assert server.state(new)["yours"] == []
    assert "You have asked to play Ana" in server.welcome(new)
    assert server.welcome().count("Give Ana back") == 2
    assert server.tap("claim", new, **claim, allow=True).status_code == 403
    assert server.tap("claim", **claim, allow=True).is_success
    assert server.state(new)["yours"] == ["Ana"]
    assert server.post("show", old).status_code == 401
    assert "left Ana with another player" in server.welcome(rival)
    assert server.welcome().strip() == ""


def test_a_refused_or_withdrawn_request_gives_nothing(server):
    old = server.sit("Ana")
    (refused, first), (gone, second) = ask_for(server, "Ana"), ask_for(server, "Ana")
    server.tap("claim", **first, allow=False)
    server.tap("sit", gone, character="")
    assert "left Ana with another player" in server.welcome(refused)
    for claim in (first, second):
        assert "any more" in server.tap("claim", **claim, allow=True).json()["error"]
    assert server.state(old)["yours"] == ["Ana"]


def test_all_seats_are_freed_at_once(server):
    tokens = [server.sit("Ana"), server.sit("Mo")]
    server.tap("free-all")
    assert [server.post("show", one).status_code for one in tokens] == [401, 401]
    assert server.state(server.sit("Mo"))["yours"] == ["Mo"]


def test_closed_joining_turns_the_link_away_but_not_the_players(server):
    ana, join = server.sit("Ana"), server.links["join_token"]
    with server.listen(join) as onlooker:
        onlooker.recv(10)
        server.tap("joining", open=False)
        with pytest.raises(ConnectionClosed):
            onlooker.recv(10)
    assert "Joining is closed" in server.state(join)["error"]
    assert server.request("GET", f"/join/{join}", "").status_code == 401
    assert "Ana" in by_cookie(server, "GET", f"/join/{join}", {"onemore-x-seat": ana}).text
    with serving_here(server.path) as again:
        assert again.state(join)["ok"] is False
    server.tap("joining", open=True)
    assert server.sit("Mo")


def test_renewing_the_gms_link_keeps_that_browser_and_the_players(server):
    ana = {f"onemore-{server.table.mark}-seat": server.sit("Ana")}
    renewed = server.tap("renew-gm")
    assert server.post("show").status_code == 401
    assert by_cookie(server, "GET", "/gm", renewed.cookies).status_code == 200
    assert renewed.json()["link"].endswith(*renewed.cookies.values())
    assert by_cookie(server, "GET", "/api/state", ana).json()["yours"] == ["Ana"]


def test_a_player_with_real_dice_rolls_them_in_the_gms_command(server):
    ana = server.sit("Ana")
    server.tap("own-dice", ana, own=True)
    assert [one["who"] for one in server.do("save Ana,Mo dex")["pending"]] == ["Ana"]
    server.do("undo")
    server.tap("own-dice", ana, own=False)
    assert server.do("save Ana,Mo dex")["pending"] == []


def test_the_invitation_has_other_addresses_and_advice_until_someone_joins(tmp_path):
    path = make_campaign(tmp_path / "c.onemore", "pulque", "sample")
    urls = {"lan_url": "http://table.test:7420", "other_urls": ("http://192.0.2.9:7420",)}
    with serving_here(path, **urls) as server:
        panel = server.request("GET", "/page/panel/seats").text
        assert f'href="http://192.0.2.9:7420/join/{server.links["join_token"]}"' in panel
        assert all(words in panel for words in ("same Wi-Fi", "port 7420", "Guest Wi-Fi"))
        server.sit("Ana")
        assert "firewall" not in server.request("GET", "/page/panel/seats").text
        for host, status in {"table.test": 200, "192.0.2.9": 200, "192.0.2.8": 403}.items():
            answer = server.request("GET", "/gm", headers={"Host": f"{host}:7420"})
            assert answer.status_code == status


def test_an_empty_campaign_changes_its_base_and_keeps_the_rest(server, tmp_path):
    assert "no characters" in server.tap("base", rules="attrition").json()["error"]
    server.do("undo", "ruling ties=pass", "note the crypt is flooded")
    assert "Change to attrition" in server.welcome()
    assert server.tap("base", rules="attrition").is_success
    assert server.state(server.links["join_token"])["rules"] == "attrition"
    assert server.do("rulings")["result"]["ties"] == "pass"
    assert "flooded" in str(server.state()["log"])
    assert [server.post(verb).json()["ok"] for verb in ("undo", "redo")] == [False, False]
    server.do("sample")
    assert "wis" in server.sheet("Ana")["stats"]
    export = str(tmp_path / "e.json")
    for path, *words in (
        (server.path, "doctor"),
        (server.path, "export", export),
        (tmp_path / "copy.onemore", "import", export),
    ):
        assert (done := shell(path, *words)).returncode == 0, done


def test_a_poll_brings_the_page_only_when_it_has_changed(server):
    def poll(edition):
        return server.request("GET", "/page/poll", headers={"Edition": edition})

    server.do("ruling advice=off")
    edition = poll("").headers["edition"]
    assert poll(edition).status_code == 204
    server.do("note a bell rings")
    assert "a bell rings" in poll(edition).json()["parts"]["story"]
