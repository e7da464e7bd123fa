"""Files from each released format. If one fails here, it is the code that must change."""

import json
import re
import shlex
import shutil
from pathlib import Path
from random import Random

import pytest

import onemore
from onemore.app import Host
from onemore.engine.world import codec
from onemore.engine.world.records import replace
from onemore.engine.world.state import World
from onemore.formats.packs import read_pack, with_pack
from onemore.formats.packs.tables import as_packed
from onemore.storage import file, format1, seats
from onemore.storage.exporting import campaign_json
from onemore.storage.importing import read_export
from tests.random_play import check_invariants
from tests.storage.games import answer_everything, contents, opened, play_randomly
from tests.support import give, new_host, python_path, shell

HERE = Path(__file__).parent
KEPT = sorted(HERE.glob("*/*.onemore"))
every_file = pytest.mark.parametrize("kept", KEPT, ids=lambda one: f"{one.parent.name}-{one.stem}")
DROPPED = ".details.values"
"""The changelog has the step."""
WORDING = ("prompt", "text", "time", "time_left", "unable", "cost", "purpose")
"""Keys whose words a release may improve."""


@pytest.fixture(params=["campaign", "export"])
def host(request, kept, tmp_path):
    path = tmp_path / "old.onemore"
    if request.param == "campaign":
        shutil.copy(kept, path)
    else:
        with Host(path) as new:
            give(new, ["import", str(kept.with_suffix(".json"))])
    with opened(path) as host:
        yield host


def beside(kept, ending):
    return json.loads(kept.with_name(kept.stem + ending).read_text(encoding="utf-8"))


def assert_holds(now, then, key=""):
    """All that was shown then is shown now. Keys may have been added."""
    if isinstance(then, dict):
        for name in (one for one in then if not f"{key}.{one}".endswith(DROPPED)):
            assert name in now, f"{key}.{name}"
            if name not in WORDING or "secret" in then:
                assert_holds(now[name], then[name], f"{key}.{name}")
    elif isinstance(then, list):
        for place, pair in enumerate(zip(now, then, strict=True)):
            assert_holds(*pair, f"{key}[{place}]")
    else:
        assert now == then, key


def test_every_format_has_its_files():
    """`python -m tests.formats.make` makes those of a new one."""
    assert {int(one.parent.name) for one in KEPT} == set(range(1, file.FORMAT + 1))
    assert set(file.MIGRATIONS) == set(range(1, file.FORMAT))


@every_file
def test_it_holds_nothing_of_the_machine_that_made_it(kept):
    for path in kept.parent.glob(f"{kept.stem}*"):
        assert not re.search(rb"/(tmp|home|root|work|Users)/|://", path.read_bytes()), path.name


@every_file
def test_it_shows_all_that_it_did(kept, host):
    shown = give(host, "show")
    now = {"show": shown.result, "pending": shown.pending}
    assert_holds(now | {"log": give(host, "log --last 1000").result}, beside(kept, "-shown.json"))
    exported = json.loads(campaign_json(host.campaign))
    for part in ("state", "seats", "entries"):
        assert exported[part] == read_export(kept.with_suffix(".json"))[part]
    give(host, "doctor")


@every_file
def test_secrets_and_seats_hold(kept, host):
    with host.campaign.reading():
        ana = host.remote_for(seats.player(host.campaign, 1))
    seen = json.dumps(give(ana, "log --last 1000").json() | give(ana, "show").result)
    assert "owes the ferryman" in seen and "is the god" not in seen
    assert ana.run("roll d6").ok and ana.run("save Bram").code == "forbidden"


@every_file
def test_it_goes_back_to_the_start_and_forward_again(kept, host):
    give(host, "redo", "redo")
    world = host.world
    while host.run("undo").ok:
        pass
    assert not host.world.creatures and not host.world.homebrew.tables
    while host.run("redo").ok:
        pass
    assert host.world == world


@every_file
def test_each_answer_to_each_open_question_can_be_given(kept, host):
    for one in beside(kept, "-shown.json")["pending"]:
        for answer in one["options"] or ["?"]:
            reply = give(host, ["answer", one["who"], answer, "--to", str(one["id"])])
            assert one["id"] not in [other["id"] for other in reply.pending]
            give(host, "undo")


@every_file
def test_it_plays_on(kept, host):
    random = Random(1)
    answer_everything(host, random)
    play_randomly(host, random, 100)
    check_invariants(host.world)
    give(host, "doctor")


def in_a_pack(book):
    """Places, the journal and removed features stay out, so the features' places close up."""
    kept = sorted(book.features.items(), key=lambda pair: pair[1].place)
    features = [(id, one._replace(place=0)) for id, one in kept if not one.removed]
    breeds = {
        one.name: one._replace(hp_dice=one.hp_dice or f"{one.hd}d8", adventure="")
        for one in book.breeds.values()
    }
    places = ("rooms", "adventures", "memories", "maps")
    left_out = {shelf: {} for shelf in (*places, "pages", "sources", "links", "features")}
    items = {one.name: one for one in book.items.values()}
    return replace(book, **left_out, breeds=breeds, items=items), features


@every_file
def test_its_pack_and_its_character_come_in(kept, tmp_path):
    with opened(Path(shutil.copy(kept, tmp_path))) as host:
        book = host.world.homebrew
        if int(kept.parent.name) >= 3:  # until then, a pack held an adventure's things too
            own = {
                shelf: {id: one for id, one in getattr(book, shelf).items() if not one.adventure}
                for shelf in ("tables", "breeds")
            }
            book = replace(book, **own)
        tables = {id: one._replace(adventure="") for id, one in book.tables.items()}
        old = as_packed(host.world._replace(homebrew=replace(book, tables=tables)))
    new = as_packed(with_pack(World(old.rules), read_pack(kept.with_suffix(".toml"))))
    breeds = {one.name: one for one in new.homebrew.breeds.values()}
    assert breeds.pop("Orc").hp == 30  # a pack also holds the monsters on the table
    for name in ("Bat", "Wolf"):
        breeds.pop(name, None)
    assert new.rulings == old.rulings
    assert in_a_pack(replace(new.homebrew, breeds=breeds)) == in_a_pack(old.homebrew)
    with new_host(tmp_path, old.rules, "stress=on") as host:
        give(host, ["pack", "use", str(kept.with_suffix(".toml"))])
        give(host, ["import", str(kept.with_name(f"{kept.stem}-character.json"))])
        then = beside(kept, "-shown.json")["show"]["characters"][0]
        for condition in then["conditions"]:
            del condition["key"]  # the campaign that she joins gives out its own
        assert_holds(give(host, "show Ana").result, then)
        give(host, "trigger Ana phobia", "table roll mutations", "add Kit --god oriel")


def test_a_waiting_question_outlives_renamed_functions(tmp_path):
    before, after = (Path(shutil.copy(KEPT[0], tmp_path / name)) for name in ("before", "after"))
    with opened(before) as host:
        steps = {step.__name__ for one in host.world.waiting for step, _ in one.agenda}
        pending = give(host, "pending").pending
    names = re.compile(rf"\b({'|'.join(name for name in steps if '_' in name)})\b")
    source = Path(shutil.copytree(Path(onemore.__file__).parent, tmp_path / "src/onemore"))
    renamed = 0
    for module in source.rglob("*.py"):
        text, count = names.subn(r"\1_renamed", module.read_text(encoding="utf-8"))
        module.write_text(text, encoding="utf-8")
        renamed += count
    (source / "__main__.py").write_text(
        "import sys\nprint('renamed', file=sys.stderr)\n"
        "from onemore.ui.cli.main import main\nmain()\n"
    )
    script = "".join(
        shlex.join(["answer", one["who"], (one["options"] or ["?"])[0], "--to", str(one["id"])])
        + "\n"
        for one in pending
    )
    words = ("play", "--json", "--seed", "1")
    usual = shell(before, *words, script=script)
    other = shell(after, *words, script=script, env={"PYTHONPATH": python_path(source.parent)})
    assert renamed > 10 and other.stderr == "renamed\n"
    assert usual.stdout.count('{"ok": true') > 10 and other.stdout == usual.stdout
    assert contents(after, ["state"]) == contents(before, ["state"])


def test_format_1s_steps_all_exist_with_their_arguments():
    for name, arguments in format1.STEPS.items():
        step, then = codec.named(name), set(arguments.split())
        now = set(codec.argument_names(step))
        then -= {"verb"} if name == "insanity.particular" else set()  # the migration drops it
        assert then <= now and now - then <= set(codec.argument_defaults(step)), name


def parsed(tables):
    """A state that is rebuilt from the history has its fields in the order that they were set."""
    return tables | {"state": {key: json.loads(value) for key, value in tables["state"]}}


@every_file
def test_it_is_rescued_whole_without_its_first_page(kept, tmp_path):
    (hurt := tmp_path / "hurt").write_bytes(bytes(4096) + kept.read_bytes()[4096:])
    with Host(hurt) as host:
        assert give(host, ["doctor", "--rescue", str(tmp_path / "new")]).result["lost"] == []
    with opened(Path(shutil.copy(kept, tmp_path))) as whole:
        assert parsed(contents(tmp_path / "new")) == parsed(contents(whole.path))
