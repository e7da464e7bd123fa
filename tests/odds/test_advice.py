from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

from onemore.app import views
from onemore.app.advice import advised, sheet_advice
from onemore.rulesets.attrition.odds import advice as buying
from onemore.rulesets.core.odds.outcomes import outcomes
from onemore.rulesets.mystics.pages import offer_advice
from onemore.storage import GM_SEAT
from tests.odds.brute import STATS, campaign, play

ORC = "monster Orc --hd 1 --hp 50 --ac 15"


def advice(world):
    return advised(world, views.View(world, GM_SEAT).questions, gm=True)[-1].get("advice")


def test_one_more_die():
    assert advice(campaign("attrition", "save Ana dex --dice 16"))["options"] == {
        "yes": "60% to pass; 5% spoiled by a 20; AC 14 → 13",
        "no": "It fails; keeps Dex 14",
    }


def test_a_hopeless_ally_changes_it():
    lines = f"add Bo --stats {STATS['attrition']}", "afflict Bo hopeless"
    world = campaign("attrition", *lines, "save Ana con --dice 16,3", settings=["stress=on"])
    assert advice(world)["options"]["yes"] == "16% to pass; 10% spoiled by a 20; Con 10 → 9"


def test_dice_bought_together():
    found = advice(campaign("attrition", "save Ana dex", settings=["dice=together"]))
    assert [text[:3] for text in found["options"].values()][:5] == [
        "65%",
        "78%",
        "79%",
        "77%",
        "74%",
    ]
    assert found["figures"]["1"]["spoiled"] == "39/400"
    assert found["text"] == "The chance peaks at 2 points."


@pytest.mark.parametrize(
    ("lines", "key", "figure"),
    [
        (("set Ana bonus=2", "attack Ana Orc --adv --dice 3,4"), "hit", "passed"),
        (("ruling spend_target=fixed", "magic Ana --difficulty 14 --dice 3"), "passed", "passed"),
        (("afflict Ana confidence", "strike Ana Orc --dice 3,2 --answer yes"), "damage", "mean"),
    ],
)
def test_the_small_scene_gives_what_the_whole_campaign_does(lines, key, figure):
    world = campaign("attrition", ORC, *lines, settings=["stress=on"])
    (waiting,) = world.waiting
    step, (roll,) = waiting.agenda[-1]
    whole = outcomes(world, lambda game: game.then(step, roll._replace(spend=1))).chances
    expected = whole.mean(key) if figure == "mean" else whole.of(key)
    assert 0 < Fraction(advice(world)["figures"]["yes"][figure]) == expected


def test_damage_gives_the_gain():
    found = advice(campaign("attrition", "strike Ana --dice 3"))
    assert found["options"]["yes"] == "67% to deal more; +1.5 on average; Str 12 → 11"


def test_what_is_too_large_gets_no_advice():
    world = campaign("attrition", "favour Ana 500")
    assert advice(play(world, "invoke Ana x --offer 500 --dice 1,2,3,4")) is None
    assert advice(play(world, "ruling dice=together", "strike Ana --weapon 900d900")) is None


def test_it_stays_warm_while_the_campaign_moves_on():
    world = campaign("attrition", ORC)
    advice(play(world, "attack Ana Orc --dice 3"))
    misses = buying._of_d20s.cache_info().misses
    assert advice(
        play(world, "hurt Orc 3", "hurt Ana 1", "time 1 round", "attack Ana Orc --dice 4")
    )
    assert buying._of_d20s.cache_info().misses == misses


@pytest.mark.parametrize("rules", STATS)
@pytest.mark.parametrize("settings", [(), ("dice=together",)])
def test_a_player_is_told_the_same_of_any_monster(table, rules, settings):
    lines = [f"add Bo --stats {STATS[rules]}", "afflict Ana selfless", "attack Orc Bo"]
    lines += ["attack Ana Orc" + " --dice 2" * (not settings)] * (rules == "attrition")
    tables = [
        table(rules, f"monster Orc --hd 1 {numbers}", *lines, settings=["stress=on", *settings])
        for numbers in ("--ac 8 --weapon 1d4", "--ac 17 --bonus 5 --weapon 3d8")
    ]
    gms, players = (
        [[one["advice"] for one in pair[at].run("pending").pending] for pair in tables]
        for at in (0, 1)
    )
    assert all(one != other for one, other in zip(*gms, strict=True))
    assert players[0] == players[1] != []


def test_a_table_can_turn_it_off():
    world = campaign("pulque", "favour Ana 2", "invoke Ana x --dice 4,4,3,3", "ruling advice=off")
    ana = world.creatures[1]
    assert (advice(world), sheet_advice(world, ana)) == (None, [])
    assert offer_advice(world, ana, "invoke") is None


def test_which_die_to_reroll():
    found = advice(campaign("pulque", "favour Ana 1", "invoke Ana x --dice 5,1,4,3"))
    assert found["best"] == {"18": "2", "15": "2"}
    assert found["options"]["2"] == "17% for 18+, 67% for 15+, 100% for 13+"
    assert found["text"] == (
        "Die 2, the 1, is best for success (17%) and devotion (67%). "
        "Paying makes any blessing permanent."
    )


def test_a_question_that_events_have_overtaken_has_none():
    world = campaign("pulque", "favour Ana 1", "invoke Ana x --dice 5,1,4,3", "set Ana favour=0")
    assert advice(world) is None


def test_offers_beside_paying_after():
    world = campaign("pulque", "favour Ana 2", f"add Bo --stats {STATS['pulque']}")
    ana, bo = world.party()
    found = offer_advice(world, ana, "invoke")
    assert found["options"] == {
        "0": "42% a success; 2% a permanent blessing",
        "1": "34% a success; 17% a permanent blessing",
        "2": "51% a success; 9% a permanent blessing",
    }
    of_the_cult, stranger = (offer_advice(world, ana, "restore", one)["rows"] for one in (ana, bo))
    assert of_the_cult[0]["bands"] == stranger[2]["bands"]
    assert of_the_cult[0]["permanent"] == "0" != stranger[2]["permanent"]


@pytest.mark.parametrize(
    ("lines", "yes", "no"),
    [
        (
            ("afflict Ana self-mutilation", "set Ana hp=3", "stress Ana 3"),
            "50% a wound; from HP 3",
            "91% to Crack; 9% a Virtue",
        ),
        (
            (ORC, f"add Bo --stats {STATS['pulque']}", "afflict Bo selfless", "attack Orc Ana"),
            "60% Bo is hit; HP 6",
            "60% Ana is hit; HP 6",
        ),
        (("invoke Ana x --dice 4,3,3,3",), "a quest is owed", "The wish is lost"),
        (
            ("favour Ana 2", "invoke Ana x --ongoing --dice 6,6,6,6,1,1", "time 1 round"),
            "25% for a turn or more; Favour 2 → 1",
            "It ends",
        ),
    ],
)
def test_what_is_at_stake(lines, yes, no):
    options = advice(campaign("pulque", *lines))["options"]
    assert yes in options["yes"]
    assert no in options["no"]


def test_placing_warns_of_will():
    world = campaign("pulque", "add Cy --dice 1,1,1,6,6,5,3,3,3,2,2,2,4,4,4")
    assert "Will 17: 83% that the first Stress ends them" in advice(world)["text"]
    last = advice(play(world, "answer Cy 3 --answer 6,9"))["options"]
    assert "leaves Will 17: 83%" in last["12"]
    assert "leaves Will 12" in last["17"]


@pytest.mark.parametrize(
    ("lines", "says"),
    [
        (("stress Ana",), "2 Stress away. Then: 9% a Virtue, 91% a Crack, 64% an Insanity"),
        (("stress Ana 2", "afflict Ana focused"), "tests the breaking point. Then: 30% a Virtue"),
        (("afflict Ana addiction", "time 1 day"), "with no Save. Then: 0% a Virtue"),
        (("afflict Ana anxiety", "afflict Ana sadism"), "ends them, so that Stress does 64%"),
        (("afflict Ana courage",), "No Stress can be gained"),
    ],
)
def test_a_sheet(lines, says):
    world = campaign("pulque", *lines)
    assert says in " ".join(sheet_advice(world, world.creatures[1]))


def test_threads_agree():
    world = campaign(
        "attrition", "favour Ana 3", "invoke Ana x --dice 5,2,4,3", settings=["ties=pass"]
    )
    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(advice, [world] * 4)
    assert first and others == [first] * 3
