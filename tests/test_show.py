"""What `show` draws in a terminal of 80 columns."""

import io

import pytest

from onemore.formats.terminal import console
from tests.support import give, new_host


def drawn(host, line):
    """With single spaces, on one line."""
    text = io.StringIO()
    console(file=text, width=80).print(give(host, line).display())
    assert max(map(len, text.getvalue().splitlines())) <= 80
    return " ".join(text.getvalue().split())


@pytest.fixture
def host(tmp_path):
    with new_host(tmp_path, "pulque") as host:
        give(host, "add Ana --stats con=9,dex=9,int=9,str=9,will=9 --magic-dice 3")
        yield host


def test_a_pack_has_bulk_uses_and_what_is_wielded(host):
    give(host, "carry Ana [red]Axe --bulk 2 --weapon 1d10", "wield Ana [red]Axe")
    give(host, "carry Ana Bread --food --uses 3", "carry Ana Arrows --uses 20")
    give(host, "carry Ana Ring --bulk 0 --value 1200", "xp Ana 40", "set Ana magic_dice=1")
    sheet = drawn(host, "show Ana")
    assert "1 [red]Axe (wielded, 1d10 damage) 2 · 2 └ [red]Axe" in sheet
    assert "3 Bread ●●● (food)" in sheet and "4 Arrows ×20" in sheet
    assert "+ Ring (worth 1,200)" in sheet and "40 XP" in sheet and " 1/3 " in sheet


def test_stashes_hirelings_and_injuries_are_seen_at_a_glance(host):
    give(host, "add Pim --stats con=9,dex=9,int=9,str=9,will=9 --employer Ana --wage 2")
    give(host, "stash Mule --slots 5", "carry Mule Tent --bulk 2", "earn Mule 40", "time dawn")
    give(host, "carry Mule Pot", "carry Mule Pot", "reword dismemberment 1 'Limp: Slow.'")
    give(host, "hurt Ana 7 --dice 1")
    glance = drawn(host, "show")
    assert "Pim: works for Ana (owed 2)" in glance and "Ana: Wounds 1, Magic dice 3, Limp" in glance
    assert "Mule 40 1 Mule: Tent, Pot ×2" in glance
    assert "Injury 1: Limp: Slow." in drawn(host, "show Ana")
    assert "1 Tent 2 └ Tent 3 Pot" in drawn(host, "show Mule")


def test_a_crowd_is_one_row(host):
    give(host, "monster Goblin --hd 1 --hp 4 --count 4", "monster 'Goblin 9' --hd 3 --hp 9")
    give(host, "hurt 'Goblin 2' 4", "hurt 'Goblin 3' 1")
    glance = drawn(host, "show")
    assert "Goblin ×3/4 11/12 1 10" in glance and "Goblin 9 9 3 10" in glance
    assert "Goblin: #1 #4 4 HP · #2 DEAD · #3 3/4 HP" in glance


def test_a_monster_has_its_attacks_morale_and_text(host):
    attacks = "--attack '2 claws 1d4' --attack 'bite 1d8'"
    give(host, f"monster Owlbear --hd 5 {attacks} --morale 9 --text '[b]Hugs.' --hidden")
    assert "Owlbear: hidden, 2 × claws 1d4, bite 1d8" in drawn(host, "show")
    sheet = drawn(host, "show Owlbear")
    assert "Morale" in sheet and "About: [b]Hugs." in sheet
