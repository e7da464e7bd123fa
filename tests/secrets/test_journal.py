"""An unrevealed page doesn't exist for players, and the GM's text never does."""

import shlex
from random import Random

import pytest

from onemore.app.recap import recap_markdown
from onemore.engine.world.journal import link_targets, pages_of
from onemore.rulesets.journal import commands
from onemore.storage import seats
from tests.support import give


@pytest.fixture
def bo(gm):
    with gm.campaign.writing():
        id, _ = seats.open_seat(gm.campaign)
        seats.hold(gm.campaign, id, gm.campaign.world.creatures[2])
        return gm.remote_for(seats.player(gm.campaign, id))


def read(host):
    return {one["title"]: one["text"] for one in give(host, "journal list").result["pages"]}


def all_seen(host):
    replies = [host.run(line).json() for line in ("journal list", "log --last 999", "search e")]
    recaps = [recap_markdown(host.campaign, host.seat, full=full) for full in (True, False)]
    return repr((replies, recaps, host.world.homebrew))


def test_every_answer_is_the_same_with_an_unrevealed_page_as_without(gm, ana):
    lines = [
        f"journal {verb} {title}"
        for verb in ("show", "remove", "reveal", "hide", "write --title X")
        for title in ("Zanzibar", "Zanzibor", "players/Zanzibar")
    ] + ["search zanzibar", "journal close"]
    before = [ana.run(line).json() for line in lines], all_seen(ana)
    give(gm, "journal write Zanzibar --text Hidden --gm-text Spy", "undo", "redo")
    give(gm, "journal write Zanzibar --text More", "journal reveal Zanzibar --secret")
    give(gm, "journal write Tmp", "journal write Tmp --title Temp", "journal remove Temp")
    assert ([ana.run(line).json() for line in lines], all_seen(ana)) == before


def test_an_edit_of_the_gms_text_tells_players_nothing(gm, ana):
    give(gm, "journal write Nan --text Eels --gm-text Spy", "journal reveal Nan")
    before = all_seen(ana)
    give(gm, "journal write Nan --gm-text Witch --text Eels", "undo", "redo")
    assert not gm.run("reveal").ok
    assert all_seen(ana) == before
    assert "Spy" not in before
    assert read(ana) == {"Nan": "Eels"}


def test_a_players_namesake_harms_neither_page(gm, ana):
    alone = give(ana, "journal write Nan --text Ours").json()
    give(ana, "undo")
    give(gm, "journal write Nan --text Eels --gm-text Spy")
    assert give(ana, "journal write Nan --text Ours").json() == alone
    give(ana, "journal write nan --text Mine")
    assert give(gm, "journal show Nan").result["text"] == "Eels"
    assert give(gm, "journal show players/Nan").result["text"] == "Mine"
    give(gm, "journal reveal Nan")
    assert read(ana) == {"Nan": "Eels", "Nan (Ana)": "Mine"}
    give(gm, "undo")
    give(ana, "journal remove Nan")
    assert read(gm) == {"Nan": "Eels"}


def test_the_gm_can_start_a_namesake_of_a_players_page(gm, ana):
    give(ana, "journal write Nan --text Ours")
    give(gm, "journal write Nan --new --text Hidden")
    assert (read(ana), give(gm, "journal show Nan").result["text"]) == ({"Nan": "Ours"}, "Hidden")


def test_a_player_changes_only_their_own(gm, ana, bo):
    give(gm, "journal write Nan --text Eels", "journal reveal Nan")
    give(ana, "journal write Diary --text Rain", "journal write Diary --title Log")
    for line in ("write {} --text x", "write {} --title y", "remove {}"):
        for title in ("Nan", "Log"):
            assert bo.run(f"journal {line.format(title)}").code == "forbidden"
    for option in ("--gm-text x", "--secret", "--picture x.png"):
        assert bo.run(f"journal write Mine {option}").code == "forbidden"
    assert read(bo) == {"Log": "Rain", "Nan": "Eels"}
    give(gm, "rename Ana Anna")
    assert give(bo, "journal show Log").result["by"] == "Anna"
    give(gm, "remove Anna")
    give(bo, "journal remove Log")


def test_a_player_cannot_lose_what_the_gm_wrote_on_their_page(gm, ana):
    give(ana, "journal write Diary --text Rain")
    give(gm, "journal write Diary --gm-text Zanzibar")
    told = give(ana, "journal write Diary --text Sun").json(), give(ana, "journal remove Diary")
    assert told[1].log == ["Ana removes the page Diary."]
    assert "Zanzibar" not in repr(told) + all_seen(ana)
    assert (read(ana), give(gm, "journal show Diary").result["gm_text"]) == ({}, "Zanzibar")


def test_a_secret_change_waits_for_its_reveal(gm, ana):
    give(gm, "journal write Nan --text Eels --gm-text Spy --secret", "reveal")
    before = all_seen(ana)
    give(gm, "journal write Nan --text Dead --gm-text Spy2 --secret")
    assert gm.run("journal write Nan --title Corpse --secret").code == "illegal"
    assert (all_seen(ana), read(ana)) == (before, {"Nan": "Eels"})
    give(gm, "reveal")
    assert read(ana) == {"Nan": "Dead"}
    assert "Spy" not in all_seen(ana)
    give(gm, "undo")
    assert read(ana) == {"Nan": "Eels"}
    give(gm, "journal write Key", "journal reveal Key --secret")
    assert "Key" not in read(ana)
    give(gm, "reveal")
    assert "Key" in read(ana)


def test_a_title_that_told_too_much_is_never_shown_and_its_links_hold(gm, ana):
    give(gm, "journal write Murderer --text Eels")
    entry = gm.campaign.head
    give(gm, "journal write Inn --text '[[Murderer|A crone]] and [[Cellar]]'", "journal reveal Inn")
    assert read(ana) == {"Inn": "A crone and [[Cellar]]"}
    give(gm, "journal write Murderer --title Nan", f"reveal {entry}")
    assert read(ana) == {"Inn": "[[Nan|A crone]] and [[Cellar]]", "Nan": "Eels"}
    assert "murderer" not in all_seen(ana).lower()
    give(gm, "journal write Nan --title Nancy")
    assert link_targets(pages_of(ana.world)) == {"inn": "inn", "nan": "nancy", "nancy": "nancy"}
    assert "murderer" in link_targets(pages_of(gm.world))


def test_the_recap_names_what_was_handed_out_and_is_still_theirs(gm, ana):
    give(gm, "journal write Nan --kind person", "journal write Key", "journal write Slip")
    give(gm, "journal reveal Nan", "journal reveal Key", "journal reveal Key")
    give(gm, "journal reveal Slip", "journal hide Slip", "journal write Nan --title Nancy")
    give(ana, "journal write Diary")
    recap = recap_markdown(ana.campaign, ana.seat)
    assert "- **Met:** Nancy.\n- **Learned of:** Key.\n- **Wrote of:** Diary.\n" in recap


def test_the_gms_pages_never_count_against_the_players_limits(gm, ana, bo, monkeypatch):
    for name, most in {"MAX_PAGES": 3, "MAX_EACH": 2, "MAX_PLAYERS_PAGES": 3}.items():
        monkeypatch.setattr(commands, name, most)
    done = [
        [host.run(f"journal write {name}{at}").ok for at in range(4)].count(True)
        for name, host in (("g", gm), ("a", ana), ("b", bo))
    ]
    assert done == [3, 2, 1]
    assert "at most 8,000" in ana.run(f"journal write a0 --text {'x' * 8001}").error


def test_a_feature_hands_out_a_page_but_reads_no_file(gm, ana, tmp_path):
    pack = "format = 1\n[features.lore]\ntext = 'Lore.'\n[[features.lore.when]]\non = 'rest'\n"
    (file := tmp_path / "p.toml").write_text(pack + "do = ['journal write Nan --picture a.png']")
    assert "--picture" in gm.run(f"pack use {shlex.quote(str(file))}").error
    file.write_text(pack + "do = ['journal reveal Nan']")
    give(gm, "journal write Nan --gm-text Zanzibar", f"pack use {shlex.quote(str(file))}")
    give(gm, "afflict Ana lore")
    assert "Zanzibar" not in repr(give(ana, "rest Ana").json())
    assert read(ana) == {"Nan": ""}


def test_no_run_of_commands_leaks_or_doubles_a_title(gm, ana, bo):
    random, done = Random(1), 0
    lines = [
        *("journal write {} --text open", "journal write {} --new", "journal write {} --title {}"),
        *("journal write {} --gm-text ZANZIBAR", "journal write {} --text later --secret"),
        *("journal reveal {}", "journal hide {}", "journal remove {}", "reveal", "undo", "redo"),
    ]
    for _ in range(500):
        host = random.choice((gm, gm, ana, bo))
        reply = host.run(random.choice(lines).format(*random.sample(["A", "B", "players/A"], 2)))
        done += reply.ok
        assert "ask the GM why" not in reply.error
        assert host is gm or "ZANZIBAR" not in repr(reply.json())
        pages = pages_of(gm.world).values()
        for some in ([it for it in pages if it.revealed], [it for it in pages if not it.author]):
            assert len({it.title for it in some}) == len(some)
    assert done > 150
    assert "ZANZIBAR" not in all_seen(ana)


def test_a_players_rewriting_loses_nothing_that_the_gm_held_back(gm, bo):
    give(bo, "journal write Note --text first")
    give(gm, "journal write Note --text twist --secret")
    give(bo, "journal write Note --text second")
    page = give(gm, "journal show Note").result
    assert page["text"] == "second" and "twist" in page["gm_text"]
    assert "twist" not in all_seen(bo)
