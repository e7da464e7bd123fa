"""Lists of loot as people write them, and listed items that come by other ways."""

from collections import Counter
from random import Random

import pytest

from onemore.engine.world.state import World
from onemore.errors import Refused
from onemore.formats.packs import pack_from, with_pack
from onemore.rulesets.gear.finds import foreseen
from onemore.rulesets.gear.hoards import hoard_in
from onemore.rulesets.gear.loot import understood
from onemore.rulesets.gear.state import items_of
from onemore.text import counted
from tests.random_play import play
from tests.support import give, new_host

ANA = "add Ana --stats con=10,dex=10,int=10,str=10,will=10"


def after(*lines, pack=None, **inputs):
    """The inputs go with the last line."""
    world = with_pack(World("pulque"), pack_from({"format": 1, **(pack or {})}))
    for line in lines[:-1]:
        world = play(world, line, None).world
    return play(world, lines[-1], None, **inputs).world


def brief(holder):
    """Coins, then each item with its uses after `#`, and its value after `$` if it is treasure."""
    things = [
        one.name + f"#{one.uses}" * bool(one.uses) + f"${one.value}" * one.treasure
        for one in items_of(holder)
    ]
    return " / ".join([str(holder.coins)] * bool(holder.coins) + things)


def looted(text, *before, dice=None):
    (chest,) = after("stash Chest", *before, ["loot", "Chest", "--", text], dice=dice).stashes()
    return brief(chest)


@pytest.mark.parametrize(
    ("text", "coins"),
    [
        *((text, 12) for text in ("12 gp", "12GP.", "12 g.p.", "12 gps", "12g", "12 gold")),
        *((text, 12) for text in ("120 sp", "120 silver", "120 silvers", "1,200 cp", "24 ep")),
        *((text, 12) for text in ("twelve gold coins", "a dozen pieces of gold", "12 coins")),
        *((text, 12) for text in ("GP: 12", "Gold: 12", "Treasure: 12 gp", "- **12** gp")),
        *((text, 12) for text in ("2 pp 2 gp", "10gp/20sp", "10 gp + 20 sp", "11.5 gp, 5 sp")),
        *((text, 12) for text in ("10 gp and 20 sp", "0 pp; 12 gp", "12 tarnished gold coins")),
        *((text, 12) for text in ("a pouch with 12 gp", "a small leather purse (12 gp)")),
        *((text, 12) for text in ("12 gp in a sack", "12 gp in silver", "12 gp in mixed coins")),
        *((text, 12) for text in ("12 gold hidden under the bed", "3 bags of 4 gp", "3 x 4 gp")),
        *((text, 12) for text in ("two pouches holding 6 gp each", "120 sp (worth 12 gp)")),
        ("a chest containing 10 gp, 15 sp and 50 cp", 12),
        ("a chest (10 gp, 20 sp)", 12),
        ("5 sp, 5 sp, 9 sp", 1),
        *((text, 12) for text in ("a bag of coins worth 12 gp", "12 gp in mixed foreign coins")),
        *((text, 12) for text in ("an extra 12gp", "sack of 12 gp (heavy)", "120 coins of silver")),
        *((text, 12) for text in ("Gold: 10 gp | Silver: 20 sp", "a purse (12 gp extra)")),
        ("a gold coin", 1),
        ("twenty-five gp", 25),
        ("two hundred and fifty gold pieces", 250),
        ("a thousand silver pieces", 100),
        *(
            (text, 1500)
            for text in ("1,500 gp", "1 500 gp", "1\u202f500 gp", "1'500 gp", "1.5k gp")
        ),
    ],
)
def test_money_is_added_up_and_rounded_down(text, coins):
    assert looted(text) == str(coins)


@pytest.mark.parametrize(
    ("text", "held"),
    [
        ("50 ft rope", "Rope (50 ft)"),
        ("50' of rope, a ten foot pole", "Rope (50') / Pole (10 foot)"),
        ("rope, 50 ft.", "Rope (50 ft)"),
        ("2 10-foot chains", "Chains (10-foot) / Chains (10-foot)"),
        ("5 lbs of salt worth 3 gp", "Salt (5 lbs)$3"),
        ("3 days' rations, torches (2), arrows x7", "Rations#3 / Torches#2 / Arrows#7"),
        ("a quiver of 12 arrows", "Arrows#12"),
        ("a bag of 12 marbles, a bag of holding", "Bag of 12 marbles / Bag of holding"),
        ("a pair of boots, a pair of daggers", "Pair of boots / Dagger / Dagger"),
        ("rope and shovel, mortar and pestle", "Rope / Shovel / Mortar and pestle"),
        ("2 silver cups, a gold crown", "Silver cups / Silver cups / Gold crown"),
        ("+1 sword, ring of three wishes", "+1 sword / Ring of three wishes"),
        ("a lucky coin, a coin purse", "Lucky coin / Coin purse"),
        ("2 gems worth 50 gp each", "Gems$50 / Gems$50"),
        ("two 100gp pearls", "Pearls$100 / Pearls$100"),
        ("2 gems (each worth 300 sp)", "Gems$30 / Gems$30"),
        ("3 gems worth 100 gp in all", "Gems$34 / Gems$33 / Gems$33"),
        ("an idol, worth twenty gp to a collector", "Idol$20"),
        ("a comb (ivory, 5 gp 20 sp)", "Comb (ivory)$7"),
        ("a mask valued at 1,200 gp and 3 gp", "3 / Mask$1200"),
        ("50 gp in gems, 9 gp worth of spice", "Gems$50 / Spice$9"),
        ("a jade box (worth 9 gp) containing 20 gp", "20 / Jade box$9"),
        ("a pouch with 4 gp and a ruby (10 gp)", "4 / Ruby$10"),
        ("a chain with 3 rubies worth 30 gp", "Chain with 3 rubies$30"),
        ("an ancient coin worth 50 gp", "Ancient coin$50"),
        ("a dagger worth 50 gp", "Dagger"),
        ("3 torches,120 gp", "120 / Torches#3"),
        ("Gems: 2 × Opal (5 gp each)", "Opal$5 / Opal$5"),
        ("2 x 50 gp gems", "Gems$50 / Gems$50"),
        ("2 cups, 40gp each, as well as a horn", "Cups$40 / Cups$40 / Horn"),
        ("2 weeks of rations, A pair of gloves", "Rations#14 / Pair of gloves"),
        ("3 gp + a map", "3 / Map"),
    ],
)
def test_things_keep_their_counts_measures_and_worth(text, held):
    assert looted(text) == held


@pytest.mark.parametrize(
    ("text", "dice", "held"),
    [
        ("2d6 × 10 gp", (3, 4), "70"),
        ("1d20x100 cp, d4 pp", (3, 2), "13"),
        ("(1d4+1) x 1,000 sp", (2,), "300"),
        ("100-600 gp", (2,), "200"),
        ("1d4 gems worth 1d6*10 gp each", (2, 1, 5), "Gems$10 / Gems$50"),
        ("1d6 torches", (5,), "Torches#5"),
        ("1d4-2 gp, 1d4-2 skulls, rope", (1, 1), "Rope"),
    ],
)
def test_dice_are_rolled_from_left_to_right(text, dice, held):
    assert looted(text, dice=dice) == held


def test_a_group_that_counts_in_silver():
    text = "2 gp, 3 coins, 25 cp, a ring worth 4 gp, a cup worth 6"
    assert looted(text, "ruling coin=sp") == "25 / Ring$40 / Cup$6"


@pytest.mark.parametrize(
    "text",
    [
        *("1.500 gp", "1,50 gp", "120", "120 gpp", "30 po", "-5 gp", "$20", "20 pounds", "3p"),
        *("30 crowns", "12 silver pennies", "a gem worth 50 ducats", "100g of saffron"),
        *("some gold", "a handful of coins", "a pile of silver", "50 gold and silver coins"),
        *("3 gems worth 150 gp", "3 bags containing 100 gp", "20 gp each", "1d6+1 x 10 gp"),
        *("honey worth 10 gp per gallon", "50% chance of 100 gp", "20 gold dust", "a few gp"),
        *("2,000,000,000 gp", "0 torches", "101 skulls", "x" * 201, "5 gp or 9 sp"),
        "gems worth 50 gp each",
    ],
)
def test_what_is_unclear_refuses_the_list_and_is_named(text):
    with pytest.raises(Refused) as refusal:
        looted(f"rope; {text}")
    assert text[:12] in str(refusal.value) or "200 characters" in str(refusal.value)


def test_only_treasure_sells_for_its_whole_value():
    lines = ("loot Ana a chain worth 35gp, a dagger worth 50 gp", "sell Ana chain")
    lines += ("carry Ana Idol --value 9 --treasure", "sell Ana Idol", "sell Ana Dagger")
    assert after(ANA, *lines).party()[0].coins == 35 + 9 + 25


def test_amend_clears_fields():
    bow = ("loot Ana bow", "wield Ana Bow", "amend Ana Bow --clear weapon --clear value")
    (item,) = items_of(after(ANA, *bow).party()[0])
    assert (item.weapon, item.value, item.wielded, item.ammo) == ("", None, False, "Arrows")
    with pytest.raises(Refused, match="both"):
        after(ANA, "loot Ana bow", "amend Ana Bow --clear value --value 3")


def test_a_class_starts_with_real_gear_in_hand():
    gear = ["3 torches", "spear", "Axe", "Mail", "2 skulls", "1d6 x 10 gp"]
    pack = {"items": {"Mail": {"armour": 2}}, "classes": {"guard": {"items": gear}}}
    (ana,) = after(f"{ANA} --class guard", pack=pack, dice=(4,)).party()
    assert brief(ana) == "40 / Torches#3 / Spear / Axe / Mail / 2 skulls"
    assert [one.name for one in ana.items if one.wielded] == ["Spear", "Mail"]
    assert ana.items[0].light == "6 turns"


PACK = {
    "features": {"keen": {"text": "Keen."}},
    "items": {"Sunblade": {"value": 900, "features": ["keen"]}, "Relic": {"heal": "1d6"}},
}


def carried(thing, **inputs):
    return after(ANA, f"carry Ana {thing}", pack=PACK, **inputs).party()[0].items[0]


def test_a_listed_item_is_carried_whole_only_when_asked_for():
    assert carried("Torches").light == ""
    torches = carried("2 torches --listed --bulk 0")
    assert (torches.light, torches.uses, torches.value, torches.bulk) == ("6 turns", 2, 2, 0)
    assert carried("sunblade --listed").features == ("keen",)
    assert carried("5 old bones --listed").name == "5 old bones"


def test_a_player_gets_no_more_from_the_list_than_they_could_type():
    ana = {"player_of": frozenset((1,))}
    torches = carried("torches --listed", **ana)
    assert (torches.light, torches.value) == ("6 turns", None)
    assert carried("Relic --listed", **ana).heal == ""
    with pytest.raises(Refused, match="buy"):
        carried("Sunblade --listed", **ana)


def test_a_share_may_be_of_some_coins_only():
    chest = ("stash Chest --holding '30 gp, rope'", "share Chest --amount 12")
    assert [brief(one) for one in after(ANA, *chest).creatures.values()] == ["12", "18 / Rope"]
    with pytest.raises(Refused, match="1 short of 19"):
        after(ANA, *chest, "share Chest --amount 19")


WORDS = "1 0 1,000 1.5 2d6 d0 99999999999 x + - ( ) , ; gp g gold coins of worth each and a bag "
WORDS += "containing ft ' rope torches gems twenty hundred dozen pair weeks k $ İ ſ ١"


def test_the_preview_agrees_with_what_is_put_out_for_any_jumble_of_words():
    random, world, agreed = Random(1), after("stash Chest --slots 100"), 0
    for _ in range(2000):
        text = " ".join(random.choices(WORDS.split(), k=random.randint(1, 6)))
        try:
            finds = understood(world, text)
            shown = [what for what, _ in foreseen(world, finds)]
            (chest,) = play(world, ["loot", "Chest", "--", text], random).world.stashes()
        except Refused:
            continue
        if not any(one.rolls for one in finds):
            kinds = Counter(one._replace(key=0) for one in chest.items)
            held = [f"{many} × " * (many > 1) + one.name for one, many in kinds.items()]
            assert shown in ([*held, counted(chest.coins, "coin")], None if chest.coins else held)
            agreed += 1
    assert agreed > 500


@pytest.mark.parametrize(
    ("text", "held"),
    [
        *((text, "Arrows +1#10") for text in ("10 +1 arrows", "10 arrows +1", "ten +1 arrows")),
        ("2 +1 daggers", "Dagger +1 / Dagger +1"),
        ("1 +1 sword", "+1 sword"),
        ("a sword +1, +2 vs undead", "Sword +1 +2 vs undead"),
        ("pair of earrings worth 40 gp the pair", "Pair of earrings$40"),
    ],
)
def test_a_magic_bonus_is_no_part_of_a_count(text, held):
    assert looted(text) == held


def test_a_bonus_after_dice_may_be_either():
    with pytest.raises(Refused, match="count or the bonus"):
        looted("1d4 +1 daggers")


@pytest.mark.parametrize(
    ("text", "held"),
    [
        ("a jade bird, 50gp, a horn, 30gp", "Jade bird$50 / Horn$30"),
        ("a bird, 50gp, a key, a horn, 30gp, 12 sp", "1 / Bird$50 / Key / Horn$30"),
        ("a bird, 50gp, a horn. 30gp, for a total of 80gp.", "Bird$50 / Horn$30"),
        ("a bird, 5gp, a horn, 3gp, 2 cups, 4gp each", "Bird$5 / Horn$3 / Cups$4 / Cups$4"),
        ("Oak chair, dwarf work, 9gp. A bell, 1gp.", "Oak chair (dwarf work)$9 / Bell$1"),
        ("Comb, a fan, 9gp. A bell, 1gp. Also a bowl.", "Comb / Fan$9 / Bell$1 / Bowl"),
        ("A fan worth 3gp. 2 cups, 4gp each.", "Fan$3 / Cups$4 / Cups$4"),
        ("a map, 120 gp", "120 / Map"),
        ("a map, 12 gp, a key, 30 sp", "15 / Map / Key"),
        ("rope, 12 gp, 2 torches, 3 gp", "15 / Rope / Torches#2"),
        ("a map; 12 gp; a key; 3 gp", "15 / Map / Key"),
        ("an idol worth approx. 50 gp", "Idol$50"),
    ],
)
def test_in_a_printed_hoard_a_sum_is_the_worth_of_the_thing_before(text, held):
    assert looted(text) == held


@pytest.mark.parametrize("last", ["3 rings, 60gp", "3 rings, for a total of 60gp"])
def test_a_printed_hoard_loses_no_worth_that_is_unclear(last):
    with pytest.raises(Refused):
        looted(f"a bird, 50gp, a horn, 30gp, {last}")


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("Dust. The chests contain a **fan**, 5gp, and a key. A door.", "a fan, 5gp, and a key."),
        ("A crown is worth 9 gp. Rats. In a sack: 3 sp", "A crown is worth 9 gp. 3 sp"),
        ("- a fan (5 gp)\n- 3 sp", "a fan (5 gp); 3 sp"),
        ("Dust. `earn all 5 gp`", ""),
    ],
)
def test_a_rooms_sentences_about_money_are_offered(tmp_path, text, offered):
    with new_host(tmp_path, "attrition") as host:
        give(host, ["room", "set", "1", f"--text={text}"])
        (room,) = host.world.homebrew.rooms.values()
    assert hoard_in(room, 100) == offered
