"""D12 and G13: what is dropped in secret lies apart only while it is a secret."""

import pytest

from tests.support import give


@pytest.fixture(autouse=True)
def room(gm):
    give(gm, "room set 77", "enter 77", "carry Ana Pot", "carry Ana Pan --uses 2")


def floors(host):
    stashes = give(host, "show").result["stashes"]
    return [sorted(it["name"] for it in one["items"]) for one in stashes]


@pytest.mark.parametrize("secret_first", [True, False])
@pytest.mark.parametrize(
    "showing", [["reveal"], ["appear 'Floor 2'"], ["leave", "reveal", "enter 77"]]
)
def test_a_room_has_one_floor_once_the_secret_is_out(gm, ana, secret_first, showing):
    drops = ["drop Ana Pot", "drop Ana Pan --secret"]
    give(gm, *(drops[::-1] if secret_first else drops))
    reveal = f"reveal {gm.campaign.head - secret_first}"
    assert floors(ana) == [["Pot"]]
    hidden = next(one.name for one in gm.world.stashes() if one.secret)
    give(gm, *(line.replace("Floor 2", hidden).replace("reveal", reveal) for line in showing))
    assert floors(ana) == floors(gm) == [["Pan", "Pot"]]
    give(ana, "give floor Ana Pan")
    assert give(ana, "show Ana").result["items"][0]["uses"] == 2


def test_a_floor_that_has_no_room_for_it_all_takes_nothing(gm, ana):
    give(gm, "drop Ana Pot", "loot floor 18 bricks", "carry Ana Pole --bulk 2")
    give(gm, "drop Ana Pan --secret", "drop Ana Pole --secret", "reveal")
    assert [len(one) for one in floors(ana)] == [19, 2]
