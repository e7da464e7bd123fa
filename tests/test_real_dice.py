"""A game comes out the same whether its dice come at once or one at a time."""

from collections import Counter

import pytest

from onemore.app import Host
from onemore.engine.durations import DAY
from onemore.engine.orders import parse
from onemore.engine.world.state import World
from onemore.formats.packs import pack_from, with_pack
from tests.random_play import play
from tests.real_dice import check_same_either_way
from tests.support import give, new_host
from tests.test_random_games import game

ROLLING = (
    "ability add afflict assault attack cast check corrupt dodge downtime earn explore exposure "
    "heal horror hurt initiative invoke loot loyalty lunch magic monster morale pay react restore "
    "roll save sleep stash stress strike suffer time trigger unlucky use"
)
CROWDED = ("assault monsters", "downtime 2 days", "sleep", "time 2 days", "rest all", "explore 3")
CROWDED += ("stash Hoard --holding '2d6 gp, 1d4 torches'", "use Bram Bandages")


def test_every_move_of_random_games():
    compared = Counter()
    for seed in range(40):
        for number, (world, words, _) in enumerate(game(seed, 200)):
            for line in (words, CROWDED[number % len(CROWDED)])[: 1 + (number % 5 == 0)]:
                compared[parse(line).command.name] += check_same_either_way(world, line, seed)
    assert {name for name, dice in compared.items() if dice} >= set(ROLLING.split())


def table(features, *lines):
    """Ana and her hireling, who both bear the features."""
    features = {id: {"text": "A rule.", "when": [when]} for id, when in features.items()}
    pack = pack_from({"format": 1, "features": features, "everyone": [*features]})
    world = with_pack(World("pulque"), pack)
    stats = "--stats con=10,dex=10,int=10,str=10,will=10 --hp 900"
    for line in (f"add Ana {stats}", f"add Bo {stats} --employer Ana --wage 2", *lines):
        world = play(world, line, None).world
    return world


@pytest.mark.parametrize(("dawn", "coins"), [("earn me 1", 1), ("earn me 3", 0), ("pay me 3", 7)])
def test_three_days_are_three_times_one_day(dawn, coins):
    world = table({"rent": {"on": "dawn", "do": [dawn]}}, f"set Ana coins={coins}")
    world = day_by_day = play(world, "set Bo coins=50", None).world
    for _ in range(3):
        day_by_day = play(day_by_day, "time 1 day", None).world
    assert play(world, "time 3 days", None).world == day_by_day


def test_a_chain_that_waits_uses_up_none_of_anothers_commands():
    long = {"on": "trigger", "do": ["earn me 1"] * 15}
    world = table(
        {"long": long, "rule": {"on": "hurt", "do": ["trigger me long"] * 10 + ["heal me d4"]}}
    )
    world = play(world, "hurt Ana,Bo 1", None, dice=()).world
    assert [one.coins for one in world.party()] == [150, 150]


def test_chains_that_wait_together_are_stored_and_taken_up_again(tmp_path):
    lines = ("sample", "monster Orc --hd 1 --hp 4 --count 2", "assault orcs --real", "stash Chest")
    lines += ("loot Chest 1d4 gems worth 2d6 gp each --real", "afflict Mo blackout --dice 3")
    lines += ("set 'Orc 1' hidden=yes", "set 'Orc 2' hidden=yes")  # or going to town ends it
    with new_host(tmp_path, "pulque") as host:
        before = give(host, *lines, "downtime 2 days --real").pending
        give(host, "doctor")
        world = host.world
    with Host(host.path, seed=1) as host:
        assert host.world == world and len(before) == 3
        assert give(host, "answer Mo").ok and host.world.clock == 2 * DAY
