"""The routes behind Odds, Forecast, Tables and Paper: seats, secrets, limits and repeats."""

import html
import re
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import unquote

import pytest

from onemore.app import Host
from onemore.contracts.base import BASES
from onemore.contracts.dials import Choice, Field
from onemore.engine.world.state import World
from onemore.formats.documents import MAX_BYTES
from onemore.formats.packs import parse_pack
from onemore.formats.tables import FORMATS, read_bytes
from onemore.ui.web.workshop.downloads import download
from onemore.ui.web.workshop.odds import questions_for

LONG = {"ahead": {"horrors": 60, "fights": 20, "foes": 1}}
OMENS = "Omens\n1 =1+1\n2 <b>Ash</b> 小明\n".encode()
THE_GMS = (
    *("GET /forecast", "POST /page/forecast", "POST /page/forecast/cancel", "GET /tables"),
    *(f"POST /page/forecast/{what}" for what in ("turn", "aim", "keep")),
    *("POST /page/tables/read", "POST /page/tables/accept?key=k", "GET /paper/reference.pdf"),
    *("GET /tables/export?table=malpractice&format=csv", "GET /paper/character.json?name=Ana"),
    *("GET /paper/campaign.json", "GET /paper/pack.toml", "GET /paper/backup.onemore"),
    *("GET /paper/recap.md?secrets=true", "GET /paper/sheet.pdf?name=Ana&secrets=true"),
    *("GET /paper/sheet.pdf?name=Bram", "POST /page/tables/replacing?table=malpractice"),
    *("POST /page/homebrew/pack/read", "POST /page/homebrew/pack/keep"),
)


def accept(server, key, content=OMENS, **choices):
    query = {"key": key, **choices}
    return server.request("POST", "/page/tables/accept", params=query, content=content)


def own_tables(server):
    return [one["id"] for one in server.do("table list")["result"]["tables"] if one["own"]]


def until(done):
    for _ in range(600):
        if done():
            return
        time.sleep(0.1)
    pytest.fail("It never happened.")


def test_players_and_strangers_are_refused_what_is_the_gms(serve):
    server = serve("pulque", "sample")
    tokens = {server.sit("Ana"): 403, server.links["join_token"]: 403, "": 401}
    for route in THE_GMS:
        for token, status in tokens.items():
            assert server.request(*route.split(), token).status_code == status, route
    assert own_tables(server) == []


def test_the_odds_are_for_players_only_while_advice_is_on(serve):
    server = serve("attrition", "sample")
    ana = server.sit("Ana")
    assert server.request("GET", "/odds", ana).status_code == 200
    server.do("ruling advice=off")
    assert [server.request("GET", "/odds", seat).status_code for seat in (ana, None)] == [403, 200]


@pytest.mark.parametrize("rules", BASES)
def test_every_dial_goes_to_both_its_ends(serve, rules):
    server = serve(rules)
    for id, question in questions_for(World(rules)).items():
        queries = [{"ruling": ruling} for ruling in question.rulings]
        for name, dial in question.dials.items():
            if isinstance(dial, Field):
                continue
            ends = dial.options if isinstance(dial, Choice) else (dial.low, dial.high)
            queries += [{name: end} for end in ends]
        for query in queries:
            page = server.request("GET", "/odds", params={"question": id, **query})
            assert page.text.count("<strong>") == 2, (id, query, page.text)


def test_the_odds_follow_the_tables_rulings_and_say_where_a_stat_runs_out(serve):
    server = serve("attrition", "ruling ties=pass")
    assert "<strong>70%</strong>" in server.request("GET", "/odds?stat=14&spend=0").text
    assert "Only 3 can be spent" in server.request("GET", "/odds?stat=3&spend=8").text


def test_free_dice(serve):
    server = serve("pulque")

    def answer(**query):
        text = server.request("GET", "/odds", params={"question": "dice", **query}).text
        rows = re.findall(r'"row">(.*?)</th>\s*<td>(.*?)<', text)
        return re.findall("<strong>(.*?)</p>", text.replace("</strong>", "")), dict(rows)

    assert answer()[0] == ["50% for 11 or more", "73% for 11 or more"]
    sides, rows = answer(dice="2d6", other="", goal="10")
    assert sides == ["17% for 10 or more"] and list(rows) == [str(n) for n in range(2, 13)]
    assert (rows["2"], rows["7"], rows["12"]) == ("100%", "58%", "3%")
    sides, rows = answer(dice="d1000", other="4dF", goal="901")
    assert sides == ["10% for 901 or more", "0% for 901 or more"] and len(rows) <= 24
    assert answer(dice="7", other="1d6! # <b>", goal="-3")[0] == ["100% for -3 or more"] * 2


def test_bad_input_is_refused_in_a_line(serve):
    server = serve("pulque", "sample", "monster Orc --hd 1")
    for path, why in {
        "/odds?stat=1000000000": "Score: Expected a whole number from 1 to",
        "/odds?question=invoke&favour=x": "Favour: Expected a whole number",
        "/odds?question=dice&dice=2d": "2d",
        "/odds?question=dice&dice=&other=": "Type some dice",
        "/odds?question=dice&dice=1000d10000": "too many outcomes",
        "/odds?question=dice&goal=x": "Total to reach: Expected a whole number",
        "/odds?question=luck": "luck",
        "/odds?ruling=advice": "advice",
        "/paper/sheet.pdf?name=Orc": "Orc",
        "/paper/sheet.pdf?paper=a9": "a9",
        "/paper/recap.md?session=2": "no session 2",
        f"/paper/recap?session={10**999}": "less than or equal",
        "/tables/export?table=gods&format=csv": "gods",
        "/tables/export?table=marks&format=doc": "doc",
    }.items():
        refusal = server.request("GET", path)
        assert refusal.status_code == 422 and why in refusal.json()["error"], path
    for asking, why in [
        ({"ahead": {"horrors": 61}}, "Horrors: Expected a whole number from 0 to 60"),
        ({"ahead": {"horrors": 0, "fights": 0}}, "Nothing lies ahead"),
        ({"policy": "Ana=careful"}, "policy"),
    ]:
        assert why in server.request("POST", "/page/forecast", json=asking).json()["error"]
    assert "empty" in accept(server, "a", b"").json()["error"]
    assert "only 1 table" in accept(server, "b", which=1).json()["error"]
    assert "no table" in accept(server, "c", replaces="cracks").json()["error"]
    assert accept(server, "d", b"x" * (MAX_BYTES + 1)).status_code == 413
    assert own_tables(server) == []


def test_the_pages_open_with_no_party_and_say_when_there_is_no_campaign(serve):
    empty, unborn = serve("pulque"), serve()
    for path in ("/odds", "/forecast", "/tables", "/paper"):
        assert empty.request("GET", path).status_code == 200
        assert "no campaign yet" in unborn.request("GET", path).json()["error"]


def test_a_new_forecast_ends_the_last_while_the_table_plays_on(serve):
    server = serve("pulque", "sample")

    def start(_=None):
        return server.request("POST", "/page/forecast", json=LONG).status_code

    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(start, range(3))) == [200] * 3
    server.do("hurt Ana 1")
    assert "<progress" in server.request("GET", "/forecast").text
    server.request("POST", "/page/forecast/cancel")
    until(lambda: "<progress" not in server.request("GET", "/forecast").text)
    assert start() == 200


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_forecast_dies_with_the_server(serve):
    def parent_of(process):
        """None once it is dead."""
        try:
            state, parent = (process / "stat").read_text().rpartition(")")[2].split()[:2]
        except OSError:
            return None
        return None if state == "Z" else int(parent)

    server = serve("pulque", "sample")
    server.request("POST", "/page/forecast", json=LONG)
    until(lambda: re.search(r"[1-9]\d* of 2,000", server.request("GET", "/forecast").text))
    children = [one for one in Path("/proc").glob("[0-9]*") if parent_of(one) == server.process.pid]
    assert children
    server.kill()
    until(lambda: all(parent_of(one) is None for one in children))


def test_a_table_is_stored_once_for_a_key_even_across_a_restart(serve):
    server = serve("pulque")
    page = server.request("POST", "/page/tables/read", content=OMENS).text
    assert "<b>Ash" not in page and "<b>Ash</b> 小明" in html.unescape(page)
    assert own_tables(server) == []
    with server.listen() as socket, ThreadPoolExecutor() as pool:
        socket.recv(10)
        first, second = pool.map(lambda _: accept(server, "k").json(), range(2))
        assert "Omens (1d2, 2 rows) is stored" in socket.recv(10)
    server.kill()
    assert first == second == accept(server.start(), "k").json()
    assert own_tables(server) == ["omens"]
    assert "stored already" in accept(server, "again").json()["error"]
    accept(server, "another", OMENS + b"3 Crows")  # a new table never takes the place of another
    assert own_tables(server) == ["omens", "omens-2"]


def test_an_export_reads_back_the_same(serve):
    server = serve("pulque")
    accept(server, "k")
    for format in FORMATS:
        file = server.request("GET", f"/tables/export?table=omens&format={format}")
        name = file.headers["content-disposition"].rpartition("''")[2]
        assert read_bytes(file.content, name) == read_bytes(OMENS, "")


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
def test_paper_holds_secrets_only_for_the_gm_who_asks(serve):
    server = serve("pulque", "sample", "note Ana --secret Changeling", "note Ana Debtor")
    server.do("time session", "note Later")
    ana = server.sit("Ana")

    def text(path, token=None):
        data = server.request("GET", f"/paper/{path}", token).raise_for_status().content
        if ".pdf" in path:
            call = ["pdftotext", "-", "-"]
            data = subprocess.run(call, input=data, capture_output=True, check=True).stdout
        return data.decode()

    for path in ("sheet.pdf?name=ana", "sheet.pdf?name=all", "recap.md?session=1"):
        for open_ in (text(path), text(path, ana)):
            assert "Debtor" in open_ and "Changeling" not in open_ and "Later" not in open_
        assert "Changeling" in text(f"{path}&secrets=true")
    assert "Macuahuitl" in text("sheet.pdf?name=all")
    assert "Macuahuitl" not in text("sheet.pdf?name=all", ana)
    assert "Debtor" not in text("sheet.pdf", ana)
    assert "Bram" not in server.request("GET", "/paper", ana).text


def test_letter_is_letter(serve):
    server = serve("attrition")
    for file in ("sheet", "reference"):
        a4, letter = (
            server.request("GET", f"/paper/{file}.pdf?paper={size}").content
            for size in ("a4", "letter")
        )
        assert b"0 0 612 792" in letter and b"0 0 612 792" not in a4


def test_a_backup_an_export_and_a_pack_open_again(serve, tmp_path):
    server = serve("attrition", "sample", "ruling ties=pass")
    for file in ("backup.onemore", "campaign.json", "pack.toml"):
        (tmp_path / file).write_bytes(server.request("GET", f"/paper/{file}").content)
    with (
        Host(server.path) as live,
        Host(tmp_path / "backup.onemore") as backup,
        Host(tmp_path / "imported.onemore") as imported,
    ):
        assert imported.run(["import", str(tmp_path / "campaign.json")]).ok
        assert backup.world == imported.world == live.world
    assert "pass" in str(parse_pack((tmp_path / "pack.toml").read_text(encoding="utf-8")).rulings)


def test_a_file_name_stays_text():
    header = download('../Ł"; x=%41\r\n<b>.pdf', b"").headers["content-disposition"]
    plain, whole = re.fullmatch(
        r"attachment; filename=\"(.*)\"; filename\*=UTF-8''(.*)", header
    ).groups()
    assert re.fullmatch(r"[\w .-]+", plain, re.ASCII) and re.fullmatch(r"[\w%.-]+", whole, re.ASCII)
    assert unquote(whole) == '..-Ł"; x=%41\r\n<b>.pdf'
