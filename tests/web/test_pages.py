"""Every page and panel for every seat: it is drawn or refused, and it keeps its secrets."""

import asyncio
import json
import re
from html import unescape
from itertools import product

import httpx
import pytest

from onemore.app import Host
from onemore.ui.cli.serving import announce
from onemore.ui.web.app import create_app
from onemore.ui.web.drawing import rulesets_of
from onemore.ui.web.live_table import LiveTable
from onemore.ui.web.panels import PANELS, panels_of
from tests.support import new_host

ODD = "O'Brien <b>小明"
SECRETS = ("ZANZIBAR", "7717", "misdescribe", "QUACKERY", "3d97")
PLANTED = (
    "sample",
    "ruling stress=on",
    f'add "{ODD}" --stats STATS --class <i>x --employer Mo',
    "monster Orc --hd 2 --hp 7717 --weapon 3d97",
    "note Mo ZANZIBAR --secret",
    "note Orc ZANZIBAR --secret",
    "roll 'd6 # ZANZIBAR' --secret",
    "roll 'd6 # ZANZIBAR' --secret --real",
    "afflict Mo hallucinations",
    "effect Mo <b>Hexed --for '2 rounds'",
    "reword malpractice 1 QUACKERY",
    "restore Mo Bram wounds --dice 2,2,2,2,1",
    "room set A3 --name Hall",
    "room note A3 ZANZIBAR",
    "set Orc ac=17",
    "undo",
)
STATS = {
    "attrition": "cha=9,con=9,dex=9,int=9,str=9,wis=9",
    "pulque": "con=9,dex=9,int=9,str=9,will=9",
}


def everything_sent(server, token):
    """All that a seat can get by any route, with the routes that gave it something."""
    about = [("Mo", what) for what in ("dex", "mind-1", "insanity-hallucinations", "Ana", "")]
    about += [(ODD, "A3"), ("Orc", ""), ("malpractice", "1")]
    asked = [
        (f"/page/panel/{name}", {"who": who, "what": what})
        for name, (who, what) in product(PANELS, about)
    ]
    asked += [(path, {}) for path in ("/play", "/gm", "/log", "/rulings", "/rows", "/api/state")]
    asked += [("/log", {"search": "a"}), ("/rows", {"table": "malpractice"})]
    answers = [server.request("GET", path, token, params=query) for path, query in asked]
    for line in (
        "show",
        "show Orc",
        "log",
        "pending",
        "table show malpractice",
        "attack Mo Orc --odds",
    ):
        answers.append(server.request("POST", "/page/commands", token, json={"line": line}))
    assert {one.status_code for one in answers} <= {200, 403, 422}
    texts = [one.text for one in answers]
    for query in ("", "?page"):
        with server.listen(token, query) as listener:
            texts.append(json.dumps(json.loads(listener.recv(10)), ensure_ascii=False))
    html = "".join(one.text for one in answers if "html" in one.headers["content-type"])
    assert "<b>小明" not in html
    assert "<i>x" not in html
    assert ODD in unescape(html)
    return "".join(texts), {one.url.path for one in answers if one.is_success}


@pytest.mark.parametrize("rules", STATS)
def test_every_panel_is_drawn_and_no_secret_reaches_a_player(serve, rules):
    server = serve(rules, *(line.replace("STATS", STATS[rules]) for line in PLANTED))
    to_the_gm, drawn = everything_sent(server, server.gm)
    assert all(secret in to_the_gm for secret in SECRETS)
    with Host(server.path) as host:
        assert {f"/page/panel/{name}" for name in panels_of(rulesets_of(host.world))} <= drawn
    for token in (server.sit("Mo"), server.links["join_token"]):
        sent, _ = everything_sent(server, token)
        assert [
            one for one in (*SECRETS, server.gm, server.links["join_token"]) if one in sent
        ] == []


def test_no_panel_tells_a_player_of_a_hidden_monster(serve):
    server = serve("pulque", "sample", "monster Lurker --hd 2 --hidden")
    mo = server.sit("Mo")

    def answers(name):
        asked = product(PANELS, ({"who": name}, {"who": "Mo", "what": name}))
        got = (server.request("GET", f"/page/panel/{one}", mo, params=it) for one, it in asked)
        return [one.text for one in got]

    before = answers("Lurker"), answers("Lurke")
    server.do("remove Lurker")
    assert (answers("Lurker"), answers("Lurke")) == before


def test_a_page_is_sent_only_the_parts_that_changed(serve):
    server = serve("attrition", "sample")
    with server.listen(server.sit("Ana"), "?page") as listener:
        assert "sheets" in json.loads(listener.recv(10))["parts"]
        server.do("roll d6")
        assert json.loads(listener.recv(10))["parts"].keys() == {"story"}


def test_the_log_is_paged_and_searched(serve):
    server = serve("pulque", *(f"note entry-{n}." for n in range(120)))
    path, found = "/log", []
    while path:
        text = server.request("GET", path).text
        found += map(int, re.findall(r"entry-(\d+)\.", text))
        path = unescape("".join(re.findall(r'rel="next" href="(.*?)"', text)))
    assert found == list(range(120))[::-1]
    assert re.findall(r"entry-\d+", server.request("GET", "/log?search=ENTRY-7.").text) == [
        "entry-7"
    ]
    assert "entry-50." not in server.request("GET", "/gm").text


def test_the_terminal_shows_a_code_only_when_phones_can_join(tmp_path, capsys):
    for lan_url, hint in [("", "serve --lan"), ("http://192.0.2.7:7420", "▄")]:
        table = LiveTable(Host(tmp_path / "c.onemore"), "http://127.0.0.1:7420", lan_url)
        announce(table, "c.onemore")
        printed = capsys.readouterr().out
        assert table.gm_url in printed
        assert f"{lan_url}/join/{table.links['join']}" in printed
        assert hint in printed


def test_with_phones_let_in_the_gms_screen_has_a_code(tmp_path):
    with new_host(tmp_path) as host:
        table = LiveTable(host, "http://127.0.0.1:7420", "http://192.0.2.7:7420")
        client = httpx.AsyncClient(transport=httpx.ASGITransport(create_app(table)))
        bearer = {"Authorization": f"Bearer {table.links['gm']}"}
        panel = asyncio.run(client.get(f"{table.url}/page/panel/seats", headers=bearer)).text
    assert "<title>A QR code</title>" in panel
    assert f'href="http://192.0.2.7:7420/join/{table.links["join"]}"' in panel


def test_a_monsters_dice_do_not_come_with_the_next_question(serve):
    server = serve("pulque", "sample", "monster Orc --hd 1 --weapon 1d97")
    server.do("strike Orc Ana --dice 7")
    assert server.state()["pending"][0]["thrown"] == [{"sides": 97, "face": 7}]
    assert [one["thrown"] for one in server.state(server.sit("Ana"))["pending"]] == [[]]
