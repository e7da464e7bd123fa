"""Names that differ only in how they are typed or drawn."""

import pytest

from onemore.app import Host
from onemore.engine.world.records import replace
from tests.support import give, new_host


@pytest.fixture
def host(tmp_path):
    with new_host(tmp_path) as host:
        yield host


def summon(host, name):
    return host.run(["monster", name, "--hd", "1", "--hp", "9"])


@pytest.mark.parametrize(
    ("name", "typed"), [("O’Neil", "o'neil"), ("O'Neil", "O’Neil"), ("Bo\u200b", "Bo")]
)
def test_a_name_is_found_however_it_is_typed(host, name, typed):
    summon(host, name)
    assert host.run(["show", typed]).result["name"] == name


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("O’Neil", "O'Neil"),
        ("Ana", "Ana\u200b"),
        ("Ana", "A\u00adna\ufe0f"),
        ("Ana", "\u0410n\u0430"),
        ("Zoë", "\u0396o\u0451"),
        ("Ana", "Ａｎａ"),
        ("Bill", "BiII"),
    ],
)
def test_a_name_that_only_looks_like_another_is_refused(host, first, second):
    assert summon(host, first).ok and summon(host, "Other").ok
    assert f"already someone called {first}" in summon(host, second).error
    assert f"already someone called {first}" in host.run(["rename", "Other", second]).error


@pytest.mark.parametrize("name", ["\u200b", "\u3164", "\u2800 \u2060", "\u0301", "G\u200bM", "аll"])
def test_an_invisible_name_is_refused(host, name):
    assert "can't be invisible" in summon(host, name).error


def test_real_names_of_any_script_sit_together(host):
    names = ["Ana", "Aña", "Анна", "Άννα", "Ian", "Lan", "小明", "علی\u200cرضا", "अनु", "🧙\u200d♀️"]
    assert [name for name in names if not summon(host, name).ok] == []


def test_an_older_campaign_keeps_both_of_two_such_names(host, tmp_path):
    names = ["O’Neil", "O'Neil", "Ana", "Ana\u200b", "\u200b"]
    give(host, "monster Orc --hd 1 --count 5")
    world = host.world
    pairs = zip(world.creatures.values(), names, strict=True)
    renamed = {one.id: replace(one, name=name) for one, name in pairs}
    with host.campaign.writing():
        host.campaign.record(world._replace(creatures=renamed), [], line="rename")
    assert host.run(["export", str(tmp_path / "old.json")]).ok
    with Host(tmp_path / "again.onemore") as again:
        assert again.run(["import", str(tmp_path / "old.json")]).ok
        assert [again.run(["show", name]).result["name"] for name in names] == names


def test_a_key_that_no_sheet_has_is_named_plainly(host):
    give(host, "sample")
    reply = host.run("set Ana levle=2")
    assert reply.error == "Ana's sheet has no key 'levle'. Did you mean level?"
