"""Nothing that the manual shows to programs, or that is stored in files, may be lost.

`surface.txt` holds those and nothing else. `make docs` adds to it, and takes nothing away.
"""

import inspect
import re
from pathlib import Path

import pytest

import onemore
from onemore.app.tools.definition import every_command
from onemore.engine.orders import options_of
from onemore.engine.questions import QUESTIONS
from onemore.engine.world.codec import argument_names, stored_names
from onemore.engine.world.creatures import Creature
from onemore.engine.world.rulings import every_setting
from onemore.rulesets.core.traits import TRAITS
from onemore.ui.cli import serve, starting  # noqa: F401  (they define commands)
from onemore.ui.web import api, live
from tests.support import ROOT, assert_recorded, new_host

SNAPSHOT = Path(__file__).with_name("surface.txt")
MANUAL = (ROOT / "docs" / "programs.md").read_text(encoding="utf-8")
ON_JSON = MANUAL.partition("\n## JSON\n")[2].partition("\n## ")[0]
OF_BOTH = [
    *("show", "show Ana", "table roll pacts", "table roll pacts --count 2", "nonsense"),
    *("rename Bram Cy", "set Cy god=maiz", "sense Cy Ana", "show Cy", "odds dice d1"),
    *("odds save --stat 9", "odds damage 1", "odds invoke", "odds restore", "odds attack --ac 9"),
    *("odds breaking --will 9", "table list", f"table read '{ROOT / 'docs' / 'terminal.md'}'"),
    *("add Di --employer Ana --wage 1", "show Di", "loyalty Di --dice 10"),
    *("monster Newt --hd 1 --morale 12 --weapon 0", "show Newt", "assault Newt Di", "morale Newt"),
    *("journal write Nan", "journal list", "search a"),
    *("adventure start", "explore", "enter 1", "round --ambushed", "show", "save Ana --real"),
]
TENS = "con=10,dex=10,int=10,str=10,will=10"
LINES = {
    "attrition": ["magic Ana --difficulty 1", "unlucky", *OF_BOTH],
    "pulque": [
        "dodge Ana",
        f"add Eli --stats {TENS} --magic-dice 1",
        "learn Eli Fog",
        "cast Eli Fog",
        *OF_BOTH,
    ],
}
PER_NAME = "*"


def shown_keys():
    """By command, the keys of its `result` that the manual's table shows. Under "", the reply's."""
    above, _, table = ON_JSON.partition("\n| Command |")
    shown, commands = {"": set(re.findall(r'"(\w+)":', above) + re.findall(r"`(\w+)`", above))}, []
    for names, keys in re.findall(r"^\| (.*?) \| (.*) \|$", table, re.MULTILINE):
        commands = re.findall(r"`([a-z ]+?)(?: NAME)?`", names) or commands
        for command in commands:
            shown.setdefault(command, set()).update(re.findall(r"`(\w+)`", keys))
            if "For each name" in keys:
                shown[command].add(PER_NAME)
    return shown


def paths(value, path, shown):
    """The path of each key in that JSON that the manual shows, with all the keys above it."""
    if isinstance(value, dict):
        for key, item in value.items():
            if (key := PER_NAME if key[0].isupper() else key) in shown:
                yield f"{path}.{key}"
                yield from paths(item, f"{path}.{key}", shown)
    elif isinstance(value, list):
        for item in value:
            yield from paths(item, f"{path}[]", shown)


def json_keys(folder, base):
    evening = (ROOT / "examples" / f"{base}-evening.txt").read_text(encoding="utf-8").splitlines()
    shown = shown_keys()
    (folder / base).mkdir()
    with new_host(folder / base, base) as host:
        for line in [line for line in evening if line[:1].isalpha()] + LINES[base]:
            reply = host.run(line).json()
            words = line.split()
            name = " ".join(words[: 2 if words[0] in ("odds", "table", "journal") else 1])
            yield from paths(reply.pop("result", {}), f"json {name}: result", shown.get(name, ()))
            reply.pop("events", None)  # the manual says that they are no promise
            yield from paths(reply | {"result": None}, "json reply", shown[""])


def surface(folder):
    for name in onemore.__all__:
        yield f"python {name}({', '.join(inspect.signature(getattr(onemore, name)).parameters)})"
    for name, command in every_command().items():
        yield f"command {name}"
        words = (param for param in command.params if not param.option)
        yield from (f"command {name} word {place}" for place, _ in enumerate(words, 1))
        yield from (f"command {name} {option}" for option in options_of(command))
    for route in (*api.router.routes, *live.router.routes):
        yield f"route {' '.join(getattr(route, 'methods', ['WebSocket']))} {route.path}"
    yield from (
        f"setting {name}={one}" for name, it in every_setting().items() for one in it.choices
    )
    yield from (f"question {id}" for id in QUESTIONS)
    yield from (f"condition {id}" for id in TRAITS)
    for base in LINES:
        yield from json_keys(folder, base)
    for name, thing in (stored_names() | {"creature": Creature}).items():
        if hasattr(thing, "_field_types"):
            fields = {*thing._field_types, *thing._bases_fields}
            yield from (f"stored {name}.{field}" for field in fields)
        elif fields := getattr(thing, "_fields", None):
            yield from (f"stored {name}.{field}" for field in fields)
        elif thing.__module__.startswith("onemore"):
            yield f"stored step {name}"
            yield from (f"stored step {name} {one}" for one in argument_names(thing))


@pytest.mark.recorded
def test_nothing_is_lost(tmp_path):
    now, promised = set(surface(tmp_path)), set(SNAPSHOT.read_text(encoding="utf-8").splitlines())
    assert sorted(promised - now) == []
    assert_recorded(SNAPSHOT, "".join(f"{line}\n" for line in sorted(now)))


def test_each_command_whose_result_the_manual_shows_is_in_the_surface(tmp_path):
    found = [line for base in LINES for line in json_keys(tmp_path, base)]
    assert {line[5:].partition(":")[0] for line in found if ":" in line} == {*shown_keys()} - {""}


def test_a_key_that_the_manual_does_not_show_is_no_promise():
    sheet = {"name": "Ana", "armour_ac": 0, "conditions": [{"id": "x", "time_left": None}]}
    found = paths(sheet, "", shown_keys()["show"])
    assert list(found) == [".name", ".conditions", ".conditions[].id"]
