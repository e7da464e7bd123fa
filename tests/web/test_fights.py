"""A fight as the server gives it: who rolls, what players learn, and the story of a round."""

import re

import pytest

ORC = "monster Orc --hd 2 --hp 30 --weapon 1d4"


@pytest.fixture
def table(serve):
    server = serve("pulque", "sample", ORC)
    return server, server.sit("Ana")


def tapped(server, line, token=None, real=False):
    answer = server.tap("commands", token, line=line, real=real).json()
    assert answer["ok"], answer
    return [one["who"] for one in server.state()["pending"]]


def part(server, id, token=None):
    html = server.request("GET", "/page/poll", token).json()["parts"][id]
    return " ".join(re.sub("<[^>]*>", "", html).split())


@pytest.mark.parametrize(
    "line", ["round", "stress Ana", "horror all", "assault Orc", "attack Orc Ana", "hurt Ana 1d4"]
)
def test_every_button_leaves_a_players_die_to_them_unless_the_table_chooses(table, line):
    server, _ = table
    assert tapped(server, line) == ["Ana"]
    server.do("undo", "ruling who_rolls=gm")
    assert tapped(server, line) == []


def test_a_programs_command_and_a_secret_are_rolled_at_once(table):
    server, _ = table
    assert server.do("save Ana dex")["pending"] == []
    assert tapped(server, "save Ana dex --secret") == []


@pytest.mark.parametrize("gm_rolls", [False, True])
@pytest.mark.parametrize("face", ["1", "--dice=1"])
def test_a_monsters_damage_waits_only_for_a_gm_with_real_dice(table, gm_rolls, face):
    server, ana = table
    server.tap("own-dice", own=gm_rolls)
    tapped(server, "attack Orc Ana")
    assert tapped(server, f"answer Ana {face}", ana, real=True) == ["Orc"] * gm_rolls


def test_players_get_the_order_but_no_hidden_monster_or_secret_reason(table):
    server, ana = table
    server.do("monster Lurker --hd 1 --hidden", "round --dice 20,20,20,20", "pass Lurker,Orc")
    server.do("afflict Bram blackout --secret --dice 6")
    seen = server.state(ana)
    assert seen["fight"] == server.state()["fight"]
    assert seen["fight"]["acted"] == ["Bram", "Orc"] and "Orc passes." in seen["log"]
    page = server.request("GET", "/play", ana).text + str(seen)
    assert "Lurker" not in page and "Blackout" not in page


def test_a_player_gives_no_hazard_round_or_anothers_pass(table):
    server, ana = table
    server.do("round --ambushed")
    for line in ("round", "pass Bram", "save Ana --damage 1", "check Ana str --fail 'heal me 5'"):
        assert server.post(line, ana).status_code == 403, line
    assert server.post("pass Ana", ana).json()["log"] == ["Ana passes."]


def test_a_player_trades_only_where_there_is_a_shop(table):
    server, ana = table
    for line, is_open in [
        ("note", True),
        ("explore", False),
        ("shop open", True),
        ("round", False),
    ]:
        server.do(line + " x" * (line == "note"))
        for trade in ("buy Ana Chalk", "sell Ana Chalk"):
            assert server.post(trade, ana).json()["ok"] == is_open, (line, trade)
        assert server.request("GET", "/page/panel/town", ana).is_success == is_open
    server.do("buy Ana Chalk")


def test_a_chance_to_hit_tells_a_player_nothing_of_armour(table):
    server, ana = table
    server.do("round --dice 20,20,20,20")
    assert "Orc 50%" in part(server, "turn", ana)
    server.do("ruling foe_armour=edge")
    assert "%" not in part(server, "turn", ana)
    server.do("ruling foe_armour=ignored advice=off")
    assert "%" not in part(server, "turn", ana)


def test_a_round_is_told_under_its_number_with_a_paragraph_for_each_move(table):
    server, ana = table
    server.do("away Citlali", "away Mo", "round --real", "answer Bram 2", "answer Ana 19")
    server.do("attack Ana Orc --real", "note bells", "answer Ana 15", "answer Ana 3", "round")
    html = server.request("GET", "/page/poll", ana).json()["parts"]["story"]
    items = [
        " ".join(re.sub("<[^>]*>", "", it).split()) for it in re.findall("(?s)<li.*?</li>", html)
    ]
    assert items[items.index("Round 1.") :][:4] == [
        "Round 1.",
        "Note: bells",
        "Ana attacks Orc, over 10: 15 hits. Ana rolls damage: 1d6 (3). Orc takes 3 damage.",
        "Bram loses initiative, 2 against Dex 11. Ana wins initiative, 19 against Dex 6.",
    ]
    assert items[0] == "Round 2."


def test_the_next_button_leads_through_a_round(table):
    server, _ = table
    for line, words in [
        ("round --dice 20,1,1,1", "Monsters attack Ana is up"),
        ("pass Ana", "Monsters attack On "),
        ("set Orc morale=12", "Monsters attack On "),
        ("hurt Orc 15", "Roll morale Orc"),
        ("round --ambushed", "Monsters attack On "),
        ("pass Orc", "Next round Ana, Bram, Citlali and Mo are up"),
        ("hurt Orc 15", "End the fight No foe is left"),
        ("set Bram status=homicidal", "Next round"),
    ]:
        server.do(line)
        assert words in part(server, "scene"), line
    assert "Bram homicidal" in part(server, "order")
    server.do("time encounter", "monster Rat --hd 1", "round --ambushed")
    assert "Bram" not in part(server, "order")


def test_a_restart_keeps_the_round_and_the_room_shows_it(table):
    server, _ = table
    before = server.do("round --dice 20,1,20,1", "pass Ana", "show")["result"]["fight"]
    server.kill()
    assert server.start().state()["fight"] == before
    room = " ".join(re.sub("<[^>]*>", "", server.request("GET", "/room").text).split())
    assert "Round 1 Before Ana acted Citlali up Monsters Orc After Bram Mo" in room


def test_one_tap_rolls_all_of_an_assaults_blows_at_one_player(table):
    server, ana = table
    server.sit("Bram")
    server.do("monster Bat --hd 1 --weapon 0 --count 6", "effect Ana Dazed --edge dis")
    server.do("round --ambushed")
    assert tapped(server, "assault bats Ana,Bram") == ["Ana"]
    assert tapped(server, "answer Ana", ana) == ["Bram"]
    assert tapped(server, "answer Bram") == []
    story = part(server, "story", ana).partition("an ambush.")[2]
    assert story.count("Ana has disadvantage") == story.count("Bram is attacked") == 1
    hers = story.partition("Ana is attacked")[2].partition("Bram is attacked")[0]
    assert re.findall(r"Bat \d", hers) == ["Bat 1", "Bat 3", "Bat 5"]


def test_the_pages_say_who_is_rolling_and_who_cannot_act(table):
    server, ana = table
    tapped(server, "round --dice 20")
    assert re.search("Rolling Bram.*Before Ana.*Monsters Orc", part(server, "order"))
    assert "Rolling Bram Citlali Mo Before Ana" in part(server, "order", ana)
    server.do("round --ambushed", "afflict Ana blackout --dice 3")
    assert "Ana can&#39;t act" in part(server, "order")
    assert "You can&#39;t act" in part(server, "turn", ana)


def test_a_chance_is_that_of_the_first_die_with_nothing_spent(serve):
    server = serve("attrition", "sample", "monster Orc --hd 1 --ac 11")
    assert "50%" in server.request("GET", "/page/panel/attack?who=Citlali").text
    assert "65%" in server.request("GET", "/page/panel/stat?who=Ana&what=dex").text


def test_a_tables_roll_is_told_with_whomever_it_is_for(table):
    server, ana = table
    server.do("set Bram hp=0", "round --ambushed", "monster Rat --hd 1 --weapon 1d4")
    server.do("assault Orc,Rat Bram,Ana --dice 1,1,2,20")
    story = part(server, "story")
    order = ["Bram is attacked", "Dismemberment", "has that injury", "Ana is attacked"]
    assert sorted(order, key=story.index) == order
    assert "Dismemberment" not in part(server, "latest", ana)
