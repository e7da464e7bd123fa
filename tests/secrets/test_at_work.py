"""G13: a secret works as any other, and the players are given no reason. D4: nor any number."""

import re

import pytest

from onemore.ui.web.snapshots import Snapshot
from tests.support import give


def test_a_secret_effect_works_and_only_the_gm_is_told_why(gm, ana):
    give(gm, "effect Ana Charmed --edge dis --secret")
    told = give(ana, "save Ana dex --dice 15,3").log
    assert told == ["Ana has disadvantage.", "Ana saves over Dex 10: 3 (of 15 and 3) fails."]
    assert give(gm, "log").log[-2] == "Ana has disadvantage: Charmed."
    assert give(gm, "show Ana").result["conditions"][0]["secret"] is True
    assert give(ana, "save Ana dex --odds").result["names"]["Ana"]["passed"] == "1/2"
    assert give(gm, "save Ana dex --odds").result["names"]["Ana"]["passed"] == "1/4"


def test_open_reasons_are_still_given_beside_a_secret_one(gm, ana):
    give(gm, "effect Ana Charmed --edge dis --secret", "effect Ana Damp --edge dis")
    give(gm, "effect Ana Hexed --edge dis --secret")
    assert give(ana, "save Ana dex").log[0] == "Ana has disadvantage: Damp."
    assert give(gm, "log").log[-2] == "Ana has disadvantage: Damp, with Charmed and Hexed."


def test_a_refusal_that_a_secret_causes_names_it_only_to_the_gm(gm, ana):
    give(gm, "afflict Ana spellbound --secret")
    assert "Spellbound" in gm.run("check Ana str").error
    assert ana.run("check Ana str").error == "That can't be done just now; ask the GM why."


def test_a_secret_features_die_is_never_asked_of_a_player(gm, ana):
    give(gm, "afflict Ana gravebound --secret")
    reply = give(ana, "save Ana dex --dice 2")
    assert not reply.pending and not gm.campaign.world.waiting
    assert reply.log[1:] == ["Ana takes 2 damage. HP 32 → 30."]


def test_an_answer_to_the_gms_command_gives_no_result_of_a_hidden_monsters(gm, ana):
    give(gm, "monster Lurker --hd 1 --hidden", "save Lurker,Ana --dice 12")
    assert [*give(ana, "answer Ana 15").result] == ["Ana"]


def test_a_player_may_take_the_name_of_a_secret_stash(gm, ana):
    give(gm, "stash Vault --secret")
    assert give(ana, "rename Ana Vault").log == ["Ana is now called Vault."]


def names(host):
    return {one["hp"]: one["name"] for one in give(host, "show").result["monsters"]}


FOUR = [f"monster 'Rat {n}' --hd 1 --hp {n} --hidden" for n in (1, 2, 3, 4)]


@pytest.mark.parametrize(
    ("lines", "numbers"),
    [
        (["appear 'Rat 3,Rat 4'"], {1: 3, 2: 4, 3: 1, 4: 2}),
        (["appear 'Rat 2,Rat 1'"], {1: 2, 2: 1, 3: 3, 4: 4}),
        (["hurt 'Rat 4' 4", "attack 'Rat 3' Ana"], {1: 4, 2: 3, 3: 2, 0: 1}),
        (["set 'Rat 4' hidden=no"], {1: 4, 2: 2, 3: 3, 4: 1}),
        (["monster 'Rat 5' --hd 1 --hp 9"], {1: 5, 2: 2, 3: 3, 4: 4, 9: 1}),
        (["monster Rat --hd 1 --hp 9 --count 1d1"], {1: 1, 2: 2, 3: 3, 4: 4, 9: None}),
        (["monster Rat --hd 2 --count 2 --dice 4,4,4,5"], {1: 5, 2: 6, 3: 3, 4: 4, 8: 1, 9: 2}),
    ],
)
def test_a_monster_in_sight_has_the_lowest_number(gm, lines, numbers):
    """`numbers` are by HP."""
    give(gm, *FOUR, *lines)
    assert names(gm) == {hp: f"Rat {n}" if n else "Rat" for hp, n in numbers.items()}


def test_a_lone_monster_in_sight_takes_a_hidden_ones_name(gm):
    give(gm, "monster Rat --hd 1 --hp 1 --hidden", "monster Rat --hd 1 --hp 2 --count 1d1")
    assert names(gm) == {1: "Rat 1", 2: "Rat"}


def all_known(player):
    return str([give(player, line).json() for line in ("show", "log")])


@pytest.mark.parametrize(
    "lines",
    [
        ["afflict Ana haunting --secret", "trigger Ana haunting"],
        ["monster Ghost --hidden", "time dawn --real"],
    ],
)
def test_a_secret_feature_or_a_hidden_monsters_gives_no_note_and_no_cause(gm, ana, lines):
    give(gm, *lines)
    assert "wolf" in str(give(gm, "show Ana").result["notes"])
    assert "wolf" not in all_known(ana) and "watcher" not in all_known(ana)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["afflict Ana schizophrenia --secret", "time session"], "second persona|'persona': 2"),
        (["afflict Ana insight --secret", "trigger Ana insight --dice 2,1,1"], "bear to see|eyes"),
        (["afflict Ana insight --secret", "trigger Ana insight --real"], "glimpsed"),
        (["afflict Ana minor-compulsion --secret", "trigger Ana minor-compulsion"], "the urge"),
        (["afflict Ana scream --secret", "time 1 round --dice 15"], "an Insanity"),
        (["afflict Bo abusive --secret", "check Ana str --dice 2,1"], "scorn"),
    ],
)
def test_a_secret_crack_or_insanity_does_not_announce_itself(gm, ana, lines, words):
    give(gm, *lines)
    assert not re.search(words, all_known(ana))


@pytest.mark.parametrize("line", ["hurt Lurker 1", "attack Lurker Ana", "assault Lurker"])
def test_a_secret_command_leaves_a_monster_hidden(gm, ana, line):
    give(gm, "monster Lurker --hd 1 --hp 5 --secret", f"{line} --secret")
    assert "Lurker" not in all_known(ana)


def test_an_item_from_a_secret_stash_is_told_without_the_stash(gm, ana):
    give(gm, "stash Vault --secret", "loot Vault key", "give Vault Ana key", "give Ana Vault key")
    assert give(ana, "log").log[-2:] == ["Ana gains Key.", "Ana parts with Key."]
    assert give(gm, "log").log[-2:] == ["Ana gains Key from Vault.", "Ana parts with Key to Vault."]


def test_a_players_undo_button_stays_when_the_gm_does_something_secret(gm, ana):
    def steps():
        with gm.campaign.reading():
            return Snapshot(gm.campaign).steps(ana.seat)

    give(ana, "roll d6")
    before = steps()
    give(gm, "monster Wight --hd 3 --hidden")
    assert steps() == before != {}
    give(gm, "roll d6")
    assert steps() == {}


def test_a_player_rolls_free_dice_as_their_own_character_and_not_their_hireling(gm, ana):
    give(gm, "set Bo employer=Ana", "set Ana status=dead")
    give(ana, "add Nia --stats con=9,dex=9,int=9,str=9,will=9")
    assert give(ana, "roll d6").log[0].startswith("Nia rolls")
