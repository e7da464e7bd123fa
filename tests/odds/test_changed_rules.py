"""Each test edits a rule in a copy of the source, and finds the odds changed as worked by hand."""

import json
import os
import shutil
import subprocess
import sys
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

import onemore
from onemore.engine.odds.chances import percent
from tests.odds.brute import STATS
from tests.support import python_path

PLAY = """
import json, sys
from pathlib import Path
from onemore.app import Host
from onemore.engine.world.state import World
from onemore.contracts.odds import reference_grids
from onemore.storage import Campaign

rules, *lines = sys.argv[1:]
with Host(Path("changed.onemore")) as host:
    host.campaign, host.at_table = Campaign.create(host.path, World(rules)), True
    grids = lambda: {row[0]: row[1:] for one in reference_grids(host.world) for row in one.rows}
    print(json.dumps([grids() if line == "GRIDS" else host.run(line).json() for line in lines]))
"""
PETITION = "mystics/petition.py"


@pytest.fixture
def changed(tmp_path):
    """Edits a file of the rules, and gives the reply to each line in a campaign with Ana in it.
    The line GRIDS gives the rows of the printed reference's odds, by their labels."""

    def play(file, old, new, *lines, rules="pulque"):
        shutil.copytree(Path(onemore.__file__).parent, tmp_path / "onemore")
        path = tmp_path / "onemore" / "rulesets" / file
        text = path.read_text(encoding="utf-8")
        assert text.count(old) == 1
        path.write_text(text.replace(old, new), encoding="utf-8")
        ana = f"add Ana --stats {STATS[rules]} --god maiz"
        call = [sys.executable, "-c", PLAY, rules, ana, *lines]
        env = {**os.environ, "PYTHONPATH": python_path(tmp_path)}
        _, *replies = json.loads(subprocess.check_output(call, cwd=tmp_path, env=env))
        assert [one["error"] for one in replies if one.get("error")] == []
        return replies

    return play


def reaching(goal, dice=4, sides=6):
    throws = product(range(1, sides + 1), repeat=dice)
    return Fraction(sum(sum(throw) >= goal for throw in throws), sides**dice)


def advice(reply):
    return reply["pending"][-1]["advice"]


@pytest.mark.parametrize(
    ("dice", "sides", "faces", "with_a_reroll"), [(4, 8, "5,1,4,3", "3/8"), (3, 6, "6,1,6", "1/6")]
)
def test_other_dice(changed, dice, sides, faces, with_a_reroll):
    asked, foreseen, grids, _, waiting = changed(
        PETITION,
        "DICE, SIDES = 4, 6",
        f"DICE, SIDES = {dice}, {sides}",
        *("odds invoke", "invoke Ana x --odds", "GRIDS"),
        *("favour Ana 1", f"invoke Ana x --dice {faces}"),
    )
    success = reaching(18, dice, sides)
    assert asked["result"]["goal"] == str(success)
    assert foreseen["result"]["chances"]["band"]["success"] == str(success)
    assert grids["Success"][0] == percent(success)
    assert advice(waiting)["figures"]["2"]["18"] == with_a_reroll


def test_another_band(changed):
    asked, grids, _, waiting = changed(
        "mystics/state.py",
        "(18, 15, 13, 7, 4)",
        "(17, 15, 13, 7, 4)",
        *("odds invoke", "GRIDS", "favour Ana 1", "invoke Ana x --dice 5,1,4,3"),
    )
    assert asked["result"]["goal"] == asked["result"]["bands"]["success"] == str(reaching(17))
    assert grids["Success"][0] == percent(reaching(17))
    assert advice(waiting)["options"]["2"].startswith("33% for 17+")


def test_another_toll(changed):
    _, foreseen = changed(
        "mystics/favour.py",
        "TOLL_PER_LEVEL = 2",
        "TOLL_PER_LEVEL = 1",
        *("favour Ana 3", "invoke Ana x --liturgy 2 --odds"),
    )
    assert foreseen["result"]["offers"][-1]["label"] == "Offer 1"


def test_another_price_for_a_reroll(changed):
    one, grids, _, waiting = changed(
        PETITION,
        "REROLL_PRICE = 1",
        "REROLL_PRICE = 2",
        *("odds invoke --favour 1", "GRIDS", "favour Ana 3", "invoke Ana x --dice 5,1,4,3"),
    )
    assert one["result"]["goal"] == str(reaching(18))
    none, one, two, three, four = grids["Paying after"]
    assert none == one != two == three != four
    assert advice(waiting)["figures"]["2"]["18"] == "1/6"  # one re-roll, not three


def test_another_price_for_one_more_die(changed):
    asked, grids, waiting = changed(
        "attrition/spending.py",
        "pay(game, creature, stat, 1, ",
        "pay(game, creature, stat, 2, ",
        *("odds save --stat 14 --spend 1", "GRIDS", "save Ana dex --dice 16"),
        rules="attrition",
    )
    passed = Fraction(13, 20) + Fraction(6, 20) * Fraction(11, 20)
    assert asked["result"] == {"passed": str(passed), "spent": "3/5"}
    assert grids["Stat 14"][1] == percent(passed)
    assert advice(waiting)["options"]["yes"] == "55% to pass; 5% spoiled by a 20; AC 14 → 12"


def test_a_21st_insanity(changed):
    """This one ends a character at once, which shows how often it is rolled."""
    rolled, asked = changed(
        "stress/insanities.py",
        "class Submission(Insanity):",
        'class Doom(Insanity):\n    id, text = "doom", "The end."\n\n'
        "    def begin(self, game, who, rounds):\n"
        '        game.change(who, status="homicidal")\n\n\n'
        "class Submission(Insanity):",
        *("table roll insanities --odds", "odds breaking --will 10"),
    )
    assert rolled["result"]["chances"]["row"] == {str(row): "1/21" for row in range(1, 22)}
    insanity, ended = (Fraction(asked["result"][key]) for key in ("insanity", "homicidal"))
    assert 0 < insanity == 20 * ended
