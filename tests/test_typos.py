"""A misspelt name fails here or in mypy, and never first at the table."""

import re
import subprocess
import sys
from importlib import import_module
from pkgutil import walk_packages
from string import Formatter
from typing import get_args

import pytest

from onemore import rulesets
from onemore.analysis.playtest import declared, page
from onemore.analysis.playtest.report import playtest
from onemore.analysis.playtest.request import Request
from onemore.analysis.playtest.running import RunOptions
from onemore.analysis.playtest.shapes import Outcome, Report, Room
from onemore.app.tools.definition import every_command
from onemore.contracts.base import BASES
from onemore.contracts.display import ForDisplay
from onemore.contracts.odds import ForOdds
from onemore.contracts.pages import ForPages
from onemore.contracts.recap import ForRecap
from onemore.contracts.registry import declarations, declarations_on
from onemore.contracts.ruleset import RULESETS
from onemore.contracts.sight import ForSight
from onemore.engine.causes import CAUSES
from onemore.engine.events import EVENTS, names_in
from onemore.engine.world.creatures import Creature
from onemore.rulesets.core.commands.overrides import KEYS, MONSTER_KEYS
from onemore.rulesets.core.events import About, OfCondition
from onemore.rulesets.core.plain_commands import PLAIN
from tests import typos
from tests.support import ROOT

SOURCE = ROOT / "src/onemore"
SCENE = """# mypy: disable-error-code="func-returns-value"
from onemore.analysis.playtest.shapes import Report, Room
from onemore.contracts.display import ForDisplay
from onemore.contracts.registry import declarations, moment
from onemore.contracts.rolls import Roll
from onemore.contracts.sheet import Sheet
from onemore.engine import Game
from onemore.engine.world.creatures import Creature, Held
from onemore.rulesets.core.at_work import with_flag
from onemore.rulesets.core.harm import heal
from onemore.rulesets.core.events import REST
from onemore.rulesets.pulque.rulings import PulqueRulings
from onemore.rulesets.pulque.state import Body

def rule(game: Game, me: Creature, sheet: Sheet, report: Report, room: Room) -> None:
    rulings = PulqueRulings.of(game.world.rulings)
"""
TYPED = {
    "game.change_as(Body, 1, wounds=2)": [("wounds", "wuonds"), ("2", '"many"')],
    "game.change(1, hp=2)": [("hp=2", 'wuonds="many"')],
    'rulings.overflow == "counts"': [("overflow", "overflw"), ("counts", "cuonts")],
    'me.status == "injured"': [("injured", "injurd")],
    'sheet["status"] == "injured"': [("injured", "injurd")],
    'game.change(1, status="injured")': [("injured", "injurd")],
    "declarations(ForDisplay, game.world)": [("ForDisplay", '"dispaly"')],
    'with_flag(game.world, me, "stops_lunch")': [("lunch", "lnuch")],
    'room["any_dead"]': [("dead", "ded")],
    'report["rooms"][0]["any_dead"]["p"]': [("dead", "ded"), ('"p"', '"q"')],
    'report["outcomes"]["any_dead"]': [("dead", "ded")],
    'sheet["kind"] == "monster" and sheet["hd"]': [("monster", "mosnter"), ("monster", "stash")],
    'Roll(1, "save", "dex")': [("save", "svae")],
    'Held("Tail", "mutation")': [("mutation", "mutaton")],
    'moment(game, 1, "hurt")': [("hurt", "hrut")],
    "heal(game, 1, 2, REST)": [("REST", '" from rest"')],
}
"""Lines that are right, each with what to replace in it to plant a typo."""


def test_mypy_refuses_each_typo_and_none_of_the_right_spellings(tmp_path):
    planted = [line.replace(*swap) for line, swaps in TYPED.items() for swap in swaps]
    source = SCENE + "".join(f"    print([{line}])\n" for line in (*TYPED, *planted))
    (file := tmp_path / "planted.py").write_text(source, encoding="utf-8")
    # In a process of its own, as mypy raises the recursion limit that other tests rely on.
    mypy = [sys.executable, "-m", "mypy", file]
    said = subprocess.run(mypy, cwd=ROOT, capture_output=True, text=True, check=False).stdout
    lines = source.splitlines()
    refused = {lines[int(at) - 1] for at in re.findall(r"planted\.py:(\d+): error", said)}
    assert refused == {f"    print([{line}])" for line in planted}, said


@pytest.mark.parametrize(
    ("line", "right", "wrong"),
    [
        ('me.status in ("dead", "injured")', "injured", "injurd"),
        ('one["status"] != "injured"', "injured", "injurd"),
        ('one.fields.get("status") in (FLED, "injured")', "injured", "injurd"),
        ("{% if me.status == 'injured' %}", "injured", "injurd"),
        ('|selectattr("status", "in", ("active", "injured"))', "injured", "injurd"),
        ('if (one.status === "injured") {', "injured", "injurd"),
        ('{% if panel.me.kind == "monster" %}', "monster", "mosnter"),
        ('roll.kind in ("attack", "dodge")', "dodge", "dogde"),
        ('PulqueRulings.of(world.rulings).overflow in ("counts",)', "counts", "cuonts"),
    ],
)
def test_a_word_that_mypy_misses_is_found(line, right, wrong):
    assert typos.impossible_words(line) == []
    assert typos.impossible_words(line.replace(right, wrong)) == [wrong]


def faults_in(check, *endings):
    files = (one for one in SOURCE.rglob("*") if one.suffix in endings)
    return {one.name: found for one in files if (found := check(one.read_text(encoding="utf-8")))}


def test_nothing_is_compared_with_a_word_that_it_cannot_be():
    assert faults_in(typos.impossible_words, ".py", ".html", ".js") == {}


@pytest.mark.parametrize(
    ("parent", "told", "lacking"),
    [
        (About, "{who.status} {total}", []),
        (About, "{totl}", ["totl"]),
        (About, "{who.staus}", ["staus"]),
        (About, "{name}", ["name"]),
        (OfCondition, "{name} {total}", []),
    ],
)
def test_a_field_that_an_event_lacks_is_found(parent, told, lacking):
    kind = type("Planted", (parent,), {"__annotations__": {"total": int}, "told": told})
    assert typos.unknown_in_told(kind) == lacking


def test_every_event_and_cause_has_what_its_words_name():
    assert {kind: it for kind, one in EVENTS.items() if (it := typos.unknown_in_told(one))} == {}
    assert {name for told in CAUSES.values() for name in names_in(told)} == {"name", "who"}


def test_every_question_is_given_what_its_prompt_names():
    module = 'MORE = Question("more", "{name}: {total}?")\ngame.ask(who, MORE, YES_NO, total=2)'
    assert typos.unknown_in_prompts(module) == []
    assert typos.unknown_in_prompts(module.replace("{total}", "{totl}")) == ["totl"]
    found = faults_in(typos.unknown_in_prompts, ".py")
    assert found == {"questions.py": ["die", "purpose"]}  # which `live.py` gives for a die


def test_a_beats_words_name_its_commands_parameters():
    for part in declarations(ForPages):
        for command, wordings in part.beats.items():
            has = {param.name for param in every_command()[command].params}
            assert {name for one in wordings for name in names_in(one)} <= has, command


def test_a_plain_choices_sentence_names_its_blanks():
    for command, one in PLAIN.items():
        assert {it[1] for it in Formatter().parse(one.sentence)} <= {
            *(*one.blanks, *one.options, *one.ticks, None)
        }, command


def test_no_declaration_is_in_a_module_that_would_be_ignored():
    assert typos.misnamed("onemore.rulesets.gear.dispaly", ForDisplay()) == ["display"]
    for _, name, _ in walk_packages(rulesets.__path__, "onemore.rulesets."):
        if found := getattr(import_module(name), "DECLARED", None):
            assert typos.misnamed(name, found) == [], name


@pytest.mark.parametrize("base", BASES)
def test_fields_that_are_named_in_strings_are_real(base):
    ours = [one for name, one in RULESETS.items() if name == base or name not in BASES]
    keys = [KEYS, MONSTER_KEYS, *(its for one in ours for its in (one.keys, one.monster_keys))]
    named = {key.field or id for some in keys for id, key in some.items()}
    named.update(*(one.characters + one.monsters for one in declarations_on(ForSight, base)))
    named.update(*(one.unread for one in declarations_on(ForOdds, base)))
    assert named - Creature.on(base)._field_types.keys() == set()


def test_a_recap_names_only_fields_that_its_events_have():
    for part in declarations(ForRecap):
        for kind, fields in (*part.spoken.items(), *part.obvious.items()):
            assert set(fields) <= set(kind._fields), kind


def test_a_report_has_the_shape_that_is_declared_and_its_page_is_drawn(tmp_path):
    """The page's template refuses a key that isn't there."""
    (file := tmp_path / "den.md").write_text(
        "## 1. Den\nTwo orcs.\n\n## Bestiary\n### Orc\nAC 12, HD 1, Att axe 1d6\n", encoding="utf-8"
    )
    report = playtest(Request(file, "pulque").plan(), RunOptions(5))
    assert report.keys() == Report.__required_keys__
    assert report["rooms"][0].keys() == Room.__required_keys__
    assert set(declared.outcomes()) == set(get_args(Outcome))
    assert "Room by room" in page.whole_page(report, {})
