"""The workshop's pages speak of things by their names, and of no id, command or option."""

import re
from base64 import b64encode

from markupsafe import Markup

from tests.web.serving import eventually
from tests.web.test_homebrew import SORE, borne, keep

PROGRAMS = re.compile(r"(?<!\w)--\w*|\b\w+=\w|\bseed \d|wild-magic|fire-lust|self-mutilation|moth-")
PACK = """format = 1
tables.wild-magic.rows = [{ roll = "1", text = "A" }, { roll = "3", text = "B" }]
[gods.moth]
name = "The Moth"
deeds = [{ id = "lamp", favour = 1, text = "A lamp" }]
liturgies = [{ level = 1, themes = "Dust" }]
devotions = ["Burn a page."]
"""


def assert_plain(*htmls):
    for html in htmls:
        text = Markup(html).striptags()
        assert text and not PROGRAMS.search(text), text


def test_tables(serve):
    server = serve("pulque")
    for key, name in (("a", "Wild Magic"), ("b", "Mutation")):
        body = f"{name}\n1. Ash\n2. Fog"
        told = server.request("POST", f"/page/tables/accept?key={key}", content=body).json()["log"]
        assert_plain(*told)
        assert "import it" not in " ".join(told)
    assert_plain(
        server.request("GET", "/tables").text,
        server.request("POST", "/page/tables/read", content=body).text,
    )


def test_a_pack_and_the_editor(serve):
    server = serve("pulque", "sample")
    file = {"name": "p.toml", "data": b64encode(PACK.encode()).decode()}
    assert_plain(server.tap("homebrew/pack/read", file=file).text)
    in_its_place = borne("insanities", "self-mutilation")
    keep(server, {"name": "Fire Lust"} | in_its_place)
    for fields in (in_its_place, SORE | {"when.1.do.1.amount": "--2"}):
        form = server.tap("homebrew/draw", section="features", fields=fields).json()["parts"]
        assert_plain(re.search('<p id="mistake".*?</p>', form["fields"])[0])
    server = serve("attrition", "sample")
    fields = SORE | {"moves": "save Ana str --dice 19\nanswer -- Ana no"}
    tried = server.tap("homebrew/try", section="features", fields=fields).json()["parts"]["scratch"]
    assert "Ana answers no" in tried


def test_the_forecast(serve):
    server = serve("pulque", "sample", "ruling edge=flat", "adventure start")
    server.tap("forecast", rooms="1")
    eventually(lambda: "What was assumed" in server.request("GET", "/forecast").text)
    server.tap("forecast/cancel")
    assert_plain(server.request("GET", "/forecast").text)
