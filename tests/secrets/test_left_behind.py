"""D9 and D12: a room's notes, and the stashes in other rooms, don't exist for players."""

import json

import pytest

from onemore.app.recap import recap_markdown
from onemore.rulesets.core.rooms import room_named
from onemore.rulesets.core.visits import account
from tests.support import ROOT, give

CELLAR = ROOT / "tests/cases/files/cellar.md"


@pytest.fixture(autouse=True)
def cellar(gm):
    give(gm, ["adventure", "import", str(CELLAR)])


def everything(ana):
    told = [give(ana, line).json() for line in ("show", "log --last 200", "pending")]
    return json.dumps(told) + recap_markdown(ana.campaign, ana.seat) + repr(ana.world)


def test_no_reveal_shows_a_note(gm, ana):
    give(gm, "room note 1 Zebra one", "room note 1 --change 1 Zebra two", "enter 1")
    assert "Zebra two" in "".join(give(gm, "room remove 1").log)
    revealed = [gm.run(f"reveal {entry}").ok for entry in range(1, gm.campaign.head + 1)]
    assert any(revealed) and "Zebra" not in everything(ana)
    assert ana.run("room note 2 Mine").code == ana.run("adventure show 2").code == "forbidden"


def test_an_update_that_drops_a_room_loses_neither_its_note_nor_its_stash(gm, ana, tmp_path):
    give(gm, "stash Coffer --secret", "room put 3 Coffer", "appear Coffer", "room note 3 Zebra")
    path = tmp_path / "cellar.md"
    path.write_text(CELLAR.read_text().replace("## 3. Well\n\nIt is dry.\n", ""))
    told = give(gm, ["adventure", "import", str(path)]).log
    assert "Zebra" in "".join([*told, *gm.run("adventure show 3").log])
    assert give(gm, "show Coffer").result["hidden"] and "Coffer" not in everything(ana)


@pytest.mark.parametrize("going", ["leave", "town", "enter 2", "adventure new Moor"])
def test_a_stash_that_is_left_behind_is_as_one_that_never_was(gm, ana, going):
    lines = ["show {}", "give {} Ana Rope", "give Ana {} Pot", "pay {} 1 --to Ana", "share {}"]

    def refusals():
        replies = [ana.run(line.format(name)) for line in lines for name in ("Chest", "Chesd")]
        assert not any(one.ok for one in replies)
        return [one.error for one in replies]

    give(gm, "carry Ana Pot")
    before = refusals()
    give(gm, "enter 3", "stash Chest --here --holding 'rope, 9 gp'")
    give(ana, "pay Chest 1 --to Ana")
    give(gm, going, "loot Chest zebra", "rename Chest Zebra", "rename Zebra Chest")
    assert refusals() == before
    assert give(ana, "show").result["stashes"] == []
    assert not gm.run("reveal").ok and "zebra" not in everything(ana).lower()
    give(gm, "adventure use The Cellar", "enter 3")
    give(ana, "give Chest Ana Rope")
    assert give(ana, "show Chest").result["room"] is None and "Well" not in everything(ana)


def test_a_die_that_comes_after_leaving_takes_nothing(gm, ana):
    give(gm, "enter 3", "stash Chest --here --holding '9 gp'")
    give(ana, "pay Chest 1d6 --to Ana --real")
    give(gm, "leave")
    reply = ana.run("answer Ana --dice 4")
    assert "Chest" not in json.dumps(reply.json()) and not gm.world.waiting
    assert give(gm, "show Chest").result["coins"] == 9


def test_a_secret_stash_that_is_revealed_from_afar_shows_on_coming_back(gm, ana):
    give(gm, "enter 3", "stash Cache --here --secret")
    made = gm.campaign.head
    give(gm, "leave", "enter 3")
    assert "Cache" not in everything(ana)
    give(gm, "leave", f"reveal {made}")
    assert "Cache" not in everything(ana)
    give(gm, "enter 3")
    assert [one["name"] for one in give(ana, "show").result["stashes"]] == ["Cache"]


def test_a_floor_tells_of_no_secret_stash(gm, ana):
    give(gm, "stash 'Floor 1' --secret", "carry Ana Pot", "carry Ana Pan", "enter 3")
    assert give(ana, "drop Ana Pot").log[0].endswith("It stays in this room, in Floor 1.")
    give(gm, "enter 2")
    assert give(ana, "drop Ana Pan").log[0].endswith("in Floor 2.")


def test_the_recap_has_whom_they_met_though_left_behind_and_never_the_hidden(gm, ana):
    give(gm, "enter 3", "monster Newt --hd 1 --hidden", "monster Wight --hd 1 --hidden")
    give(gm, "appear Newt", "leave", "rename Newt Zebra")
    recap = recap_markdown(ana.campaign, ana.seat)
    assert "**Met:** Newt." in recap and not any(it in recap for it in ("Wight", "Zebra", "Well"))
    assert "having left room 3. Well" in recap_markdown(gm.campaign, gm.seat)


def test_players_are_read_a_links_label_and_no_more(gm, ana):
    give(gm, "enter 1", "reveal")
    assert "Damp steps, where someone has passed. A Bell hangs." in (seen := everything(ana))
    assert "Nan" not in seen and "traps" not in seen


def test_last_time_is_the_gms_and_outlasts_passing_through(gm, ana):
    give(gm, "carry Ana Pot", "carry Ana Pan", "enter 2", "appear goblins")
    give(gm, "hurt Goblin\\ 1 9", "hurt Goblin\\ 2 9", "set Goblin\\ 2 status=active hp=1")
    give(gm, "morale Goblin\\ 3 --dice 6,6", "remove --gone")
    give(gm, "stash Chest --here --holding 'idol, 9 gp'", "drop Ana Pot", "drop Ana Pan")
    give(ana, "give Floor Ana Pan", "give Chest Ana idol", "share Chest")
    give(gm, "leave", "time session", "time 1 day", "enter 2", "leave")
    assert account(gm.world, room_named(gm.world, "2")) == [
        ("Last time", "Session 2, day 2, dawn. Left here: Pot."),
        (
            "Before that",
            "Session 1, day 1, dawn. Slain: Goblin. Fled: Goblin. Left alive: Goblin. "
            "Taken: Idol and 9 coins.",
        ),
        ("Still there", "Goblin (wounded), Chest and Floor 1."),
    ]
    assert not ana.world.homebrew.memories and not ana.world.situation.delves


def test_last_time_has_the_loot_that_nobody_touched_and_none_that_is_secret(gm):
    give(gm, "enter 3", "stash Chest --here --holding '2 idols, 9 gp'")
    give(gm, "stash Cache --here --holding zebra --secret", "leave", "enter 3")
    told = [("Last time", "Session 1, day 1, dawn. Left here: Idols ×2 and 9 coins.")]
    assert account(gm.world, room_named(gm.world, "3")) == told


def test_the_recap_has_what_was_left_behind_as_they_last_saw_it(gm, ana):
    def left(host):
        lines = recap_markdown(host.campaign, host.seat).splitlines()
        return next((it.partition("** ")[2] for it in lines if "**Left behind:" in it), "")

    give(gm, "carry Ana Pot", "stash Mule --holding saddle", "enter 3")
    give(gm, "stash Chest --here --holding '3 idols, bell, vase, 9 gp'", "drop Chest vase")
    give(gm, "stash Cache --here --holding zebra --secret", "stash Box --here --holding fan")
    give(ana, "give Chest Ana idols", "give Chest Ana bell", "give Ana Chest Pot")
    give(gm, "pay Chest 2 --to Ana", "remove Box")
    assert left(ana) == left(gm) == ""
    give(gm, "leave", "loot Chest zebra, 5 gp", "give Chest Cache Pot")
    assert left(ana) == left(gm) == "2 × Idols; Pot; 7 coins."
    give(gm, "remove Chest")
    assert left(ana) == "2 × Idols; Pot; 7 coins."


def test_the_recap_has_no_loss_of_what_was_picked_up_again(gm):
    give(gm, "room set 77", "enter 77", "carry Ana Kite", "carry Ana Drum")
    give(gm, "drop Ana Kite", "drop Ana Drum", "give Floor Ana Kite")
    recap = recap_markdown(gm.campaign, gm.seat)
    assert "Ana's Drum" in recap and "Ana's Kite" not in recap


@pytest.mark.parametrize(
    "away", [["stash Vault --secret"], ["enter 1", "stash Vault --here", "leave"]]
)
def test_a_payment_that_fails_after_its_dice_tells_of_no_stash(gm, ana, away):
    give(gm, *away)
    before = len(give(ana, "log --last 99").log)
    assert "Vault has 0 coins" in " ".join(give(gm, "pay Vault 2d4 --real", "answer GM 3,3").log)
    assert "Vault" not in " ".join(give(ana, "log --last 99").log[before:])
