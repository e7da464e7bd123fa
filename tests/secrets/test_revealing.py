"""What `reveal` shows: the entry and what it made (G13), and of a room only so much (D9)."""

import json

import pytest

from tests.support import give


def known(player):
    return json.dumps([give(player, line).json() for line in ("show", "log --last 100")])


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("effect Ana Charmed --secret", "Charmed"),
        ("effect Ana Charmed --for '1d6 turns' --secret", "Charmed"),
        ("afflict Ana spellbound --secret", "Spellbound"),
        ("afflict Ana paranoia --secret", "paranoia"),
        ("note Ana turncoat --secret", "turncoat"),
        ("stash Vault --secret", "Vault"),
        ("monster Wight --hd 3 --secret", "Wight"),
        ("monster Wight --hd 3 --count 1d2+1 --secret", "Wight 2"),
    ],
)
def test_what_a_secret_command_makes_shows_only_while_it_is_revealed(gm, ana, line, word):
    for step, shows in [(line, False), ("reveal", True), ("undo", False), ("redo", True)]:
        give(gm, step)
        assert (word in json.dumps(give(ana, "show").result)) == shows, step
        assert (word.lower() in known(ana).lower()) == shows, step
    give(gm, "doctor")


def test_a_secret_monster_whose_dice_were_awaited_comes_out_without_its_numbers(gm, ana):
    give(gm, "monster Wight --hd 1 --secret --real", "answer Wight 7", "reveal")
    assert [one["name"] for one in give(ana, "show").result["monsters"]] == ["Wight"]
    assert give(ana, "log").log[-1] == "Wight appears."
    assert not gm.run(f"reveal {gm.campaign.head - 1}").ok
    assert "HP" not in give(ana, "log --last 3").log


def test_revealing_one_secret_leaves_another_alone(gm, ana):
    give(gm, "effect Ana Charmed --edge dis --secret", "effect Ana Dizzy --secret", "reveal")
    give(gm, "save Ana dex --secret --dice 15,15", "reveal")
    assert "Dizzy" in known(ana) and "15 and 15" in known(ana)
    assert "harmed" not in known(ana)


def test_revealing_the_loot_in_a_secret_stash_shows_the_stash(gm, ana):
    give(gm, "stash Vault --secret", "loot Vault rope")
    assert ana.run("give Vault Ana Rope").code == "unknown"
    give(gm, "reveal")
    give(ana, "give Vault Ana Rope")


def test_a_note_on_a_monster_that_was_hidden_waits_for_its_own_reveal(gm, ana):
    give(gm, "monster Hag --hd 2 --hidden", "note Hag limping")
    assert "hidden monsters" in gm.run("reveal").error
    give(gm, "appear Hag")
    assert "limping" not in known(ana)
    give(gm, "reveal")
    assert give(ana, "show Hag").result["notes"] == [{"text": "limping", "secret": False}]


QUOTATION = ["Dust lies thick, and two goblins have left prints in it.", "A door stands ajar."]


@pytest.mark.parametrize("meanwhile", [[], ["appear goblins"], ["remove goblins"]])
def test_a_room_gives_its_name_and_its_quotation_and_never_more(gm, ana, meanwhile):
    give(gm, "enter 1")
    entry = gm.campaign.head
    give(gm, "show", *meanwhile)
    told = ["The party enters 1. Antechamber.", *QUOTATION]
    assert give(gm, f"reveal {entry}").log == [f"Revealed: {line}" for line in told]
    assert not gm.run(f"reveal {entry}").ok
    assert "pitfall" not in known(ana) and "HP" not in give(ana, "log").log


def test_a_room_that_is_entered_again_still_gives_its_quotation(gm):
    assert give(gm, "enter 1", "enter 2", "enter 1", "reveal").log[1:] == [
        f"Revealed: {line}" for line in QUOTATION
    ]


@pytest.mark.parametrize(
    ("key", "aloud"), [("2", []), ("3", ["Revealed: An altar. Candles burn."])]
)
def test_what_the_gm_wrote_to_themselves_in_a_quotation_is_no_part_of_it(gm, key, aloud):
    assert give(gm, f"enter {key}", "reveal").log[1:] == aloud


def test_revealing_an_answer_shows_what_its_whole_command_made(gm, ana):
    give(gm, "afflict Ana phobia --secret --real", "answer Ana 3", "reveal")
    assert give(ana, "show Ana").result["insanities"] == ["phobia"]


@pytest.mark.parametrize("since", ["room note 1 Zebra", "monster Wight --hd 3 --hidden"])
def test_a_bare_reveal_never_passes_on_to_an_older_secret(gm, ana, since):
    give(gm, "note turncoat --secret", since)
    assert not gm.run("reveal").ok and "turncoat" not in known(ana)


def test_players_read_that_the_party_leaves_but_not_which_room(gm, ana):
    give(gm, "room set 77 --name Zebra", "enter 77")
    assert give(gm, "leave").log == ["The party leaves 77. Zebra."]
    assert give(ana, "log --last 1").log == ["The party leaves."]
    assert not gm.run(f"reveal {gm.campaign.head}").ok and "Zebra" not in known(ana)


@pytest.mark.parametrize(("count", "told"), [(1, "Rat 2 → Rat 1"), (9, "are numbered afresh.")])
def test_only_a_few_new_numbers_are_spelled_out(gm, ana, count, told):
    give(gm, f"monster Rat --hd 1 --hidden --count {2 * count}")
    last = ",".join(f"Rat {count + at + 1}" for at in range(count))
    assert told in give(gm, ["appear", last]).log[0] and "afresh" not in known(ana)
