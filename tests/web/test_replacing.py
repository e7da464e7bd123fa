"""Nothing takes the place of a GM's work unless they chose it, and saw what goes."""

import re
from base64 import b64encode
from pathlib import Path

import pytest

from onemore.engine.story import Line
from onemore.engine.world.records import replace
from onemore.formats.packs import read_pack, with_pack
from onemore.rulesets.core.breeds import breed_id
from tests.support import give
from tests.tables.conftest import host
from tests.web.test_homebrew import keep

__all__ = ["host"]

MILL = """# The Mill
## 1. Yard
Two goblins wait. `table roll rumours`
### Goblin
HD 2, AC 15, Att spear 1d8
## 2. Loft
Dust.
## 3. Pit
Water.
## d2 Rumours
1. The miller lives
2. [[Names]] lies
## d2 Names
1. Col
2. Wat
"""
KEEP = "# The Keep\n## 1. Gate\nShut.\n## 2. Hall\nCold.\n"
OURS = """format = 1
rulings.edge = "flat"
features.grim.text = "Ours."
monsters.Goblin.hd = 1
tables.rumours.rows = ["The mayor is a goose", "It will rain"]
tables.names.rows = ["Ann", "Bea"]
"""
THEIRS = """format = 1
features.grim.text = "Theirs."
monsters.Goblin.hd = 3
monsters.Wolf.hd = 2
"""


def saved(name, text):
    Path(name).write_text(text)
    return name


def goblin(host):
    return host.world.homebrew.breeds[breed_id(host.world, "goblin")]


@pytest.fixture
def gm(host):
    with host.campaign.writing():  # as if each thing had been written in the editor
        ours = with_pack(host.campaign.world, read_pack(Path(saved("ours.toml", OURS))))
        host.campaign.record(ours, [Line("Ours.", "")], line="homebrew keep")
    give(host, "veto rumours 2")
    return host


@pytest.mark.parametrize(
    ("command", "name", "text", "shelf"),
    [
        ("pack use", "p.toml", "format = 1\nmonsters.Newt.hd = 1\nmonsters.Newt.ac = 15", "breeds"),
        ("bestiary import", "b.md", "### Newt\nHD 1, AC 15, Att bite 1d4", "breeds"),
        ("adventure import", "a.md", f"{KEEP}### Newt\nHD 1, AC 15, Att bite 1d4", "breeds"),
    ],
)
def test_a_file_that_is_brought_in_again_updates_what_it_brought(host, command, name, text, shelf):
    give(host, f"{command} {saved(name, text)}")
    [(id, old)] = getattr(host.world.homebrew, shelf).items()
    reply = give(host, f"{command} {saved(name, text.replace('15', '17'))}")
    assert repr([*getattr(host.world.homebrew, shelf).items()]) == repr([(id, old)]).replace(
        "15", "17"
    )
    assert "Newt" in " ".join(reply.log[1:])


def test_one_pack_replaces_anothers_but_never_the_gms_own(host):
    give(host, f"pack use {saved('ours.toml', OURS)}", f"pack use {saved('theirs.toml', THEIRS)}")
    assert goblin(host).hd == 3
    give(host, "feature remove grim", "veto rumours 1", "ruling ties=pass")
    for theirs in ('rulings.ties = "fail"', 'tables.rumours.rows = ["No"]'):
        saved("p.toml", f"format = 1\n{theirs}")
        assert "--replace" in host.run("pack use p.toml").error


def test_a_monster_is_stored_beside_its_namesake_unless_it_is_to_replace_it(gm):
    line = "bestiary import " + saved("b.md", "### Goblin\nHD 2, AC 15, Att spear 1d8")
    give(gm, line, line)
    assert {it.name: it.hd for it in gm.world.homebrew.breeds.values()} == {
        "Goblin": 1,
        "Goblin (2 HD)": 2,
    }
    assert "AC 10 → 15" in " ".join(give(gm, f"{line} --replace").log)
    assert goblin(gm).hd == 2


def test_an_adventure_keeps_to_its_own_monsters_and_tables(gm):
    before = gm.world.homebrew
    give(gm, f"adventure import {saved('mill.md', MILL)}")
    once = gm.world.homebrew
    assert before.breeds.items() < once.breeds.items()
    assert before.tables.items() < once.tables.items() and before.vetoes == once.vetoes
    give(gm, "enter 1")
    assert [one.ac for one in gm.world.monsters()] == [15, 15]
    [beat] = give(gm, "adventure show 1").result["rooms"][0]["beats"]
    assert give(gm, f"{beat} --dice 2,1").result["rolled"] == "Col lies"
    played = gm.world.homebrew  # which remembers that the beat was used
    give(gm, "adventure import mill.md")
    assert gm.world.homebrew == played


@pytest.mark.parametrize(
    ("theirs", "goes"),
    [
        (THEIRS, "Grim.*Goblin|Goblin.*Grim"),
        ('format = 1\nrulings.edge = "dice"', "edge"),
        ('format = 1\ntables.rumours.rows = ["No"]', "goose"),
        ('format = 1\nreworded.phobias.1 = "moths"', "geese"),
        ('format = 1\ntables.people.rows = ["Nobody"]', "veto"),
    ],
)
def test_a_pack_says_what_it_would_replace_and_waits(gm, theirs, goes):
    give(gm, "reword phobias 1 geese", "veto people 3")
    before, line = gm.world, f"pack use {saved('theirs.toml', theirs)}"
    assert re.search(goes, gm.run(line).error)
    assert gm.world == before
    give(gm, "pack use ours.toml", f"{line} --only-new")
    assert bool(breed_id(gm.world, "wolf")) == (theirs == THEIRS)
    assert replace(gm.world.homebrew, breeds={}, sources={}) == replace(
        before.homebrew, breeds={}, sources={}
    )
    assert (goblin(gm).hd, gm.world.rulings) == (1, before.rulings)
    give(gm, "undo", f"{line} --replace")
    assert gm.world != before


@pytest.fixture
def server(serve, tmp_path):
    return serve("pulque", f"pack use {saved(tmp_path / 'ours.toml', OURS)}")


def post(server, path, body, **query):
    return server.request("POST", f"/page/{path}", content=body, params=query)


def upload(text):
    return {"name": "theirs", "data": b64encode(text.encode()).decode()}


def marks(html):
    return re.findall(r'name="replace" value="(\w+)"', html)


@pytest.mark.parametrize("title", ["Rumours", "Doom of the Fen", "Fen people", "Mutations"])
def test_the_tables_page_presets_nothing(server, title):
    form = post(server, "tables/read", f"{title}\n1. A\n2. B").text
    assert "selected" not in form[form.index('name="replaces"') :]


def test_the_prep_page_replaces_only_what_is_ticked(server):
    def hit_dice():
        return [it["hd"] for it in server.do("bestiary list")["result"]["monsters"]]

    server.drop(("", "### Goblin\nHD 2, AC 15, Att spear 1d8"))
    shown = server.tap("prep/draw", reading="latest").text
    assert "AC 10 → 15" in shown and not re.search(r'name="replace"[^>]*checked', shown)
    server.tap("prep/keep", reading="latest", key="a")
    assert hit_dice() == [1, 2]
    server.do("undo")
    left_out = {"edits": [{"do": "remove", "of": "monster goblin"}], "replace": marks(shown)}
    assert server.tap("prep/keep", reading="latest", key="c", **left_out).status_code == 422
    assert hit_dice() == [1]
    server.tap("prep/keep", reading="latest", key="b", replace=marks(shown))
    assert hit_dice() == [2]
    server.drop(("", MILL))
    assert not marks(server.tap("prep/draw", reading="latest").text), "it keeps to itself"


def test_the_homebrew_page_takes_a_pack(server):
    def hit_dice():
        return [it["hd"] for it in server.do("bestiary list")["result"]["monsters"]]

    shown = server.tap("homebrew/pack/read", file=upload(THEIRS)).text
    assert "Wolf" in shown and "Ours." in shown and hit_dice() == [1]
    assert server.tap("homebrew/pack/keep", file=upload(THEIRS), key="a").status_code == 200
    assert hit_dice() == [1, 2]
    server.tap("homebrew/pack/keep", file=upload(THEIRS), key="b", replace=marks(shown))
    assert hit_dice() == [3, 2]
    wrong = server.tap("homebrew/pack/read", file=upload("format = 1\nmonsters.Orc.hd = 0"))
    assert (wrong.status_code, "monsters.Orc.hd" in wrong.json()["error"]) == (422, True)


def stakes(server, section, fields, **more):
    """What the editor says would go, and the marks that agree to it."""
    answer = server.tap("homebrew/keep", section=section, fields=fields, **more).json()
    html = answer.get("parts", {}).get("stakes", "")
    return html, "".join(re.findall('data-store="(.*?)"', html)).split()


def test_the_editor_asks_before_it_replaces_what_its_form_does_not_show(server):
    def on_row_one(name):
        return {
            "name": name,
            "bearer.1": "",
            "bearer.1.kind": "mutations",
            "bearer.1.mutations": "1",
        }

    assert stakes(server, "features", on_row_one("Horns")) == ("", [])
    for section, fields, goes in (
        ("features", on_row_one("Tusks"), "now Horns"),
        ("items", {"name": "rope", "value": "99"}, "stand-in item Rope"),
    ):
        before = server.state()
        html, agreed = stakes(server, section, fields)
        assert goes in html and server.state() == before
        assert stakes(server, section, fields, replace=agreed) == ("", [])
        assert server.state() != before


def test_the_editor_refuses_a_name_that_another_was_renamed_to(server):
    keep(server, {"name": "Thief"}, "classes")
    keep(server, {"name": "Rogue"}, "classes", "thief")
    answer = server.tap("homebrew/keep", section="classes", fields={"name": "rogue"}).json()
    assert "That name is taken" in answer["parts"]["fields"]


def test_a_copy_under_another_id_is_not_moved_onto_its_namesake(gm):
    saved("names.md", "# Names\n1. Col\n2. Wat")
    give(gm, "table import names.md --as names-2")
    before = gm.world.homebrew.tables
    give(gm, f"adventure import {saved('mill.md', MILL)}")
    assert before.items() < gm.world.homebrew.tables.items()
