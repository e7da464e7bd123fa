"""The worked examples in `cases/`. The notation is in docs/testing.md."""

import json
import re
from pathlib import Path

import pytest

from onemore.engine.world.state import World
from onemore.formats import rulebook
from onemore.rulesets.core.tables import trait_tables
from onemore.rulesets.core.traits import Trait, rows_of
from tests.support import give, new_host

NOTHING = object()


def read_cases():
    for path in sorted(Path(__file__).with_name("cases").glob("*.cases")):
        blocks = [
            [line for line in block.splitlines() if line and not line.startswith("#")]
            for block in path.read_text(encoding="utf-8").split("\n## ")
        ]
        for title, *lines in blocks[1:]:
            yield f"{path.stem}: {title}", blocks[0] + lines


CASES = dict(read_cases())


def dig(value, path):
    for at, step in enumerate(path):
        if isinstance(value, dict):
            value = value.get(step, NOTHING)
        elif not isinstance(value, list):
            return NOTHING
        elif step == "#":
            value = len(value)
        elif step == "*":
            return [dig(item, path[at + 1 :]) for item in value]
        elif step.isdigit():
            value = value[int(step) - 1] if int(step) <= len(value) else NOTHING
        else:
            value = next((item for item in value if item["id"] == step), NOTHING)
    return value


def check_value(host, reply, line):
    _, path, wanted = line.split(maxsplit=2)
    root, *steps = path.split(".")
    if root in ("result", "pending", "log"):
        found = dig(reply.json()[root], steps)
    else:
        found = dig(give(host, "show" if root == "campaign" else f"show {root}").result, steps)
    if wanted in ("present", "absent"):
        assert (found is NOTHING) == (wanted == "absent"), line
    else:
        assert found == json.loads(wanted), line


@pytest.mark.parametrize("title", CASES)
def test_case(tmp_path, monkeypatch, title):
    monkeypatch.chdir(Path(__file__).with_name("cases"))
    rules, *lines = CASES[title]
    with new_host(tmp_path, *rules.split()[1:]) as host:
        reply = None
        for line in lines:
            if line.startswith("= "):
                check_value(host, reply, line)
            elif line.startswith("!"):
                before = host.world
                code, _, command = line[1:].partition(" ")
                refusal = host.run(command)
                assert refusal.error and refusal.code == code, (line, refusal.code)
                assert host.world == before
            else:
                reply = give(host, line.removeprefix("? "))
                assert bool(reply.pending) == line.startswith("? "), line


def test_every_numbered_rule_has_a_case():
    titled = {word for title in CASES for word in re.findall(r"\b[A-Z]\d*\b", title)}
    numbers = {rule.number.replace("X1", "X") for rule in rulebook.numbered_rules() if rule.number}
    assert len(numbers) >= 61
    assert sorted(numbers - titled) == []


ROWS = [trait for table in trait_tables() for trait in rows_of(World(""), table)]
ONLY_TOLD = {"breakdown", "berserk", "stalwart"}
"""What these do is for the GM to narrate, while the program keeps their time."""


def test_the_tables_are_whole():
    rows = [len(rows_of(World(""), table)) for table in trait_tables()]
    assert all(count >= least for count, least in zip(rows, (9, 8, 20), strict=True))


@pytest.mark.parametrize("trait", ROWS, ids=lambda trait: trait.id)
def test_every_row_has_text_behaviour_and_a_case(trait):
    assert trait.text.endswith((".", ".)"))
    kinds = type(trait).__mro__
    generic = next(kind for kind in kinds if "table" in vars(kind))
    own = {name for kind in kinds[: kinds.index(generic)] for name in vars(kind)}
    hooks = (set(dir(generic)) | set(vars(Trait))) - {"id", "only_for", "text", "ruling", "house"}
    hooks -= {"feels_the_clock"}  # worked out for every trait
    behaviour = {name for name in own & hooks if not name.startswith("_")}
    assert bool(behaviour) != (trait.id in ONLY_TOLD)
    uses = re.compile(rf"^(\? )?afflict \w+ {trait.id}\b")
    assert any(uses.match(line) for lines in CASES.values() for line in lines), (
        f"No case has 'afflict NAME {trait.id}'."
    )
