import random
import re
import tomllib
from pathlib import Path

import pytest

from onemore.app import Host
from onemore.contracts.base import BASES
from onemore.engine.world.records import replace
from onemore.engine.world.state import World
from onemore.errors import Refused
from onemore.formats.packs import (
    pack_data,
    pack_from,
    pack_text,
    parse_pack,
    schema,
    starter_pack,
    with_pack,
)
from onemore.rulesets.core import content
from onemore.rulesets.core.traits import rows_of
from onemore.rulesets.features.giving import MAX_CHAIN
from onemore.rulesets.gear.prices import price_list
from onemore.rulesets.mystics.gods import god_named
from onemore.text import printable
from tests.packs.test_reading import FRESH, ORIEL
from tests.random_packs import random_pack
from tests.support import ROOT, give, new_host
from tests.tables.samples import player_at

HOUSE = (ROOT / "tests/cases/files/house.toml").read_text(encoding="utf-8")
STARTER = ROOT / "src/onemore/formats/packs/starter.toml"
MANUAL = (ROOT / "docs/features.md").read_text(encoding="utf-8")


def used(world, text):
    return with_pack(world, parse_pack(f"format = 1\n{text}", world))


def read_back(world):
    return with_pack(World(world.rules), parse_pack(pack_text(world)))


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("house.toml").write_text(HOUSE, encoding="utf-8")
    with new_host(tmp_path, "pulque") as host:
        give(host, "add Ana --stats con=10,dex=10,int=10,str=10,will=10 --hp 9")
        yield host


def use(host, text):
    Path("more.toml").write_text(f"format = 1\n{text}", encoding="utf-8")
    return give(host, "pack use more.toml --replace")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"hurt", do', '"hrut", do', r"thin-blood.when\[1\].on: .* Did you mean hurt"),
        ('["rattled"]', '["ratled"]', r"at everyone\[1\]: .* Did you mean rattled"),
        ('["grave-chill"]', '["grave-chil"]', r"Ghoul.features\[1\]: .* mean grave-chill"),
        ('2 = ["lizard-limbs"]', '2 = ["lizard"]', r"ome.features.2\[1\]: .* mean lizard-limbs"),
        ("features.2", "features.two", "classes.ome.features.two: Expected a whole number"),
        ('ure = "lizard-limbs"', 'ure = "x"', r"mutations.rows\[1\].feature: There is no feature"),
        ("relief = 1", 'features = ["frozn"]', r"gourd.features\[1\]: .* mean frozen"),
        ("relief = 1", "armor = 1", "gourd.armor: .* Did you mean armour"),
        ("relief = 1", "bulk = 9", "gourd.bulk: .* 0 to 4"),
        ("relief = 1", 'light = "long"', "gourd.light: .* length of time"),
        ('["check"]', '["chek"]', r"edge\[1\].rolls\[1\]: .* Did you mean check"),
        ('rolls = ["check"]', 'rules = ["check"]', r"edge\[1\].rules: .* Did you mean rolls"),
        ('"adv"', '"advv"', r"edge\[1\].give: .* Did you mean adv"),
        ('tag = "climbing"', 'to = "alies"', r"edge\[1\].to: .* Did you mean allies"),
        ("change.pack_slots", "change.pack_slot", "change.pack_slot: .* mean pack_slots"),
        ("slots = -1", "slots = -101", "change.pack_slots: Expected -100 or more"),
        ('["actions"]', '["action"]', r"hiccups.stops\[1\]: .* Did you mean actions"),
        ('"con"', '"cno"', r"grave-chill.when\[1\].save: There is no stat"),
        ('save = "con", ', "", r"when\[1\].saver: There is no Save"),
        ('save = "con"', 'tag = "cold"', r"when\[1\].tag: This key narrows a roll"),
        ('save = "will"', 'chance = "7-in-6"', r"when\[1\].chance: .* isn't a chance"),
        ('"cracks"', '"crack"', "hiccups.table: .* Did you mean cracks"),
        ('"sadism"', '"sadizm"', "firebug.replaces: .* Did you mean sadism"),
        ('"sadism"', '"scream"', "firebug.replaces: .* one of the cracks"),
        ('"sadism"', '"firebug"', "firebug.replaces: The insanities have no row"),
        ('table = "insanities"', "", "firebug.replaces: Say whose row"),
        ('"cracks"', '"insanities"\nreplaces = "Sadism"', "hiccups.replaces: .* firebug replaces"),
        ("features.hiccups", "features.scream", 'features.scream: .* replaces = "scream"'),
        ("1d4 rounds", "1d4", "hiccups.lasts: .* length of time"),
        ("1d4 rounds", "encountre", "hiccups.lasts: .* Did you mean encounter"),
        ("1d4 rounds", "2d1000 weeks", "hiccups.lasts: .* more than 1,000"),
        ("1d4 rounds", "1d4! rounds", "hiccups.lasts: .* explode"),
        ("stress me 1", "stres me 1", r"when\[1\].do\[1\]: .* Did you mean stress"),
        ("stress me 1", "undo", r"when\[1\].do\[1\]: "),
        ("stress me 1", "pack use x.toml", r"when\[1\].do\[1\]: "),
        ("stress me 1", "sleep", r"do\[1\]: A feature can't give"),
        ("stress me 1", "stress me 1 --dice 3", r"do\[1\]: .* --dice"),
        ("stress me 1", "stress me 1d6*1000", r"do\[1\]: .* the limit"),
        ("stress me 1", "effect me Cold --for '9d999 weeks'", r"do\[1\]: .* the limit"),
        ("stress me 1", "hurt me 6/(1d2-1)", r"do\[1\]: .* divide by zero"),
        ("stress me 1", "save me dx", r"do\[1\]: .* Did you mean dex"),
        *(
            ("afflict target frozen", f"{verb} me frozzen", r"chill.when\[1\].do\[1\]: .* frozen")
            for verb in ("afflict", "lift", "trigger", "suffer", "cure")
        ),
        ("success = 17", "success = 15", r"maiz.bands.success: .* above devotion \(15\)"),
        ("success = 17", "inopportune = 4", "maiz.bands.inopportune: Bands keep their order"),
        ("success = 17", "sucess = 17", "maiz.bands.sucess: .* Did you mean success"),
        ("maiz.bands", "maize.bands", "at gods.maize: .* Did you mean maiz"),
        ("maiz.bands.success = 17", 'maiz.name = "M"', "maiz.deeds: This key is missing"),
        ("[gods]", '[row_features]\nmutations.1 = "frozen"\n[gods]', "row_features.mutations: "),
        ("hp = 4", "everyone = []", "ome.everyone: .* top of the file"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_named(old, new, message):
    assert old in HOUSE
    with pytest.raises(Refused, match=message):
        parse_pack(HOUSE.replace(old, new))


@pytest.mark.parametrize(
    "line",
    ["lift me poisoned", "lift me invoking", "afflict me Lizard Limbs", "afflict me scream"],
)
def test_what_a_command_may_name(line):
    pack = parse_pack(HOUSE.replace("stress me 1", line))
    assert pack.homebrew.features["rattled"].when[0].do == (line,)


@pytest.mark.parametrize(
    "keys",
    [
        'edge = [{ give = "adv", stat = "%s" }]',
        'when = [{ on = "rest", save = "%s", do = ["heal me 1"] }]',
        'when = [{ on = "rest", do = ["save me %s"] }]',
    ],
)
def test_a_stat_is_judged_by_the_base_that_the_pack_names(keys):
    feature = f"[features.a]\n{keys}"
    assert used(FRESH, f'rules = "attrition"\n{feature % "Will"}').homebrew.features
    with pytest.raises(Refused, match="is for pulque, which has no stat 'wis'"):
        used(FRESH, f'rules = "pulque"\n{feature % "wis"}')
    world = used(FRESH, feature % "wis")
    assert "rules" not in pack_data(world) and read_back(world) == world


def test_features_keep_their_places_and_may_name_the_campaigns():
    world = used(
        used(FRESH, "features.b = {}\nfeatures.a = {}"), "features.c = {}\nfeatures.b = {}"
    )
    assert {id: one.place for id, one in world.homebrew.features.items()} == {
        "b": 0,
        "a": 1,
        "c": 2,
    }
    data = {"format": 1, "items": {"Ring": {"features": ["a"]}}}
    assert pack_from(data, world).homebrew.items["ring"].features == ("a",)
    with pytest.raises(Refused, match="no feature 'a'"):
        pack_from(data)


def test_everyone_changes_only_in_a_pack_that_has_the_key():
    world = used(FRESH, 'everyone = ["a", "b"]\nfeatures.a = {}\nfeatures.b = {}')
    assert [*used(world, 'features.a.text = "New"').homebrew.everyone] == ["a", "b"]
    assert [*used(world, "everyone = []\nfeatures.a = {}").homebrew.everyone] == ["b"]


def test_a_row_that_the_campaign_has_replaced_is_not_replaced_again():
    other = parse_pack('format = 1\nfeatures.z = { table = "insanities", replaces = "sadism" }')
    with pytest.raises(Refused, match="firebug replaces sadism already"):
        with_pack(with_pack(FRESH, parse_pack(HOUSE)), other)


def test_vetoes_and_rewordings_reach_a_packs_own_rows():
    changes = (
        '[vetoes]\ncracks = [9]\ninsanities = ["sadism"]\n[reworded.insanities]\nfirebug = "Ash"'
    )
    world = with_pack(FRESH, parse_pack(HOUSE + changes))
    assert world.homebrew.vetoes == {"cracks": ("hiccups",), "insanities": ("sadism",)}
    assert world.homebrew.rewordings == {"insanities": (("firebug", "Ash"),)}
    assert read_back(world) == world


def test_bands_alone_leave_the_rest_of_a_god():
    world = with_pack(FRESH, parse_pack(ORIEL.read_text(encoding="utf-8")))
    moved = used(used(world, "gods.oriel.bands.pact = 11"), "gods.oriel.bands.success = 20")
    floors = (20, 15, 11, 7, 4)
    assert god_named(moved, "oriel") == god_named(world, "oriel")._replace(floors=floors)
    assert read_back(moved) == moved
    assert [*pack_data(used(FRESH, "gods.maiz.bands.pact = 11"))["gods"]["maiz"]] == ["bands"]


@pytest.mark.parametrize("hd", ["1/2", "1/4", "4+1", "1-1", "2d6+2", "1d80"])
def test_a_monster_reads_back(hd):
    attacks = '["2 claws 1d4", "1d6", "tail (1d4+1)*2"]'
    world = used(FRESH, f'[monsters.Rat]\nhd = "{hd}"\nmorale = 5\nattacks = {attacks}')
    assert read_back(world) == world


def test_random_packs_read_back():
    for seed in range(40):
        world = with_pack(FRESH, pack_from(random_pack(random.Random(seed))))
        assert read_back(world) == world == with_pack(world, pack_from(pack_data(world), world))


def test_a_damaged_pack_is_read_or_refused():
    rng, outcomes = random.Random(1), set()
    values = (0, -1, 10**30, 1.5, True, None, "", "\x1b", "me", "f0", [], {}, [[]], [{}], ["f0"])
    for _ in range(400):
        holder = data = random_pack(rng)
        while True:
            key = rng.choice([*holder] if isinstance(holder, dict) else range(len(holder)))
            if not (isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.85):
                break
            holder = holder[key]
        holder[key] = rng.choice(values)
        try:
            world = with_pack(FRESH, pack_from(data))
        except Refused as refusal:
            outcomes.add("refused")
            assert str(refusal).startswith("In the pack, at ")
            assert str(refusal) == printable(str(refusal))
        else:
            outcomes.add("read")
            assert read_back(world) == world
    assert outcomes == {"read", "refused"}


def many(count, prefix="f", **keys):
    return {"format": 1, "features": {f"{prefix}{n}": keys for n in range(count)}}


def test_limits():
    when = {"on": "rest", "do": ["heal me 1"]}
    full = with_pack(FRESH, pack_from(many(schema.MAX_FEATURES, when=[when] * 5)))
    for data, message in (
        (many(schema.MAX_FEATURES + 1), "at features: .* 1,000"),
        (many(1, when=[when] * 21), "f0.when: .* 20"),
        (many(1, when=[when | {"do": ["heal me 1"] * 21}]), r"when\[1\].do: .* 20"),
        (many(300, when=[when] * 20), "5,000 commands"),
        (many(1, "g"), "A campaign holds 1,000 features"),
    ):
        with pytest.raises(Refused, match=message):
            with_pack(full, pack_from(data))


def test_removed_features_stay_out_of_a_made_pack(table):
    give(table, "pack use house.toml")
    give(table, "veto cracks hiccups")
    for id in ("frozen", "lizard-limbs", "rattled", "hiccups", "firebug"):
        give(table, f"feature remove {id}")
    assert give(table, "pack make ours.toml").result["features"] == ["grave-chill", "thin-blood"]
    text = Path("ours.toml").read_text(encoding="utf-8")
    assert not re.search("frozen|lizard-limbs|rattled|hiccups|firebug", text)
    assert "sadism" in [one.id for one in rows_of(read_back(table.world), "insanities")]


def test_a_pack_settles_its_bearers_and_tells_the_players_no_more(table):
    give(table, "pack use house.toml")
    before = table.world
    text = 'everyone = ["hale"]\nfeatures.hale.change.max_hp = 2\nmonsters.Ghoul.hd = 3\n'
    told = use(table, text + 'features.grave-chill.text = "Colder"').log
    assert "Hale: Ana's full HP 9 → 11, HP 9 → 11." in told and "Ghoul" in " ".join(told)
    seen = str(player_at(table).run("log").json()).lower()
    assert "hale" in seen and "ghoul" not in seen and "grave" not in seen
    give(table, "undo")
    assert table.world == before


def test_a_feature_acts_for_someone_who_has_an_effect(table):
    give(table, "effect Ana poisoned")
    use(table, 'features.a.when = [{ on = "gain", do = ["hurt me 2"] }]')
    give(table, "afflict Ana a")
    assert give(table, "show Ana").result["hp"] == 7


def test_one_newcomers_question_does_not_hold_up_the_others(table):
    give(table, "remove Ana --gone")
    use(table, 'everyone = ["a"]\nfeatures.a.when = [{ on = "gain", do = ["hurt me 1d2"] }]')
    assert len(give(table, "sample --real").pending) == len(table.world.party()) == 4


def test_checking_names_what_is_new(tmp_path):
    (tmp_path / "house.toml").write_text(HOUSE, encoding="utf-8")
    log = Host(tmp_path / "none").run(["pack", "check", str(tmp_path / "house.toml")]).log
    assert {"Gods: maiz", "Everyone: rattled", "Items: Calming gourd", "Classes: ome"} < set(log)


@pytest.mark.parametrize("rules", ["attrition", "pulque"])
def test_the_starter_pack_plays_on_both_bases(tmp_path, rules):
    assert pack_from(tomllib.loads(STARTER.read_text(encoding="utf-8")) | {"rules": rules})
    with new_host(tmp_path, rules) as host:
        assert not give(host, "pack use starter").result["warnings"]
        book = host.world.homebrew
        assert not book.tables and len(book.classes) == 4
        assert read_back(host.world) == host.world._replace(homebrew=replace(book, sources={}))
        stats = ",".join(f"{stat}=12" for stat in BASES[rules].stats)
        for label, ancestry in zip(book.classes, book.ancestries, strict=True):
            give(
                host, f"add {label} --stats {stats} --class {label} --ancestry {ancestry} --level 4"
            )
            sheet = give(host, f"show {label}").result
            assert len(sheet["features"]) >= 4 and len(sheet["items"]) >= 3
            listed = {item.name for item in price_list(host.world).values()}
            assert sheet["abilities"] and all(item["name"] in listed for item in sheet["items"])


def test_the_starter_packs_rows_are_those_that_it_names():
    for part in STARTER.read_text(encoding="utf-8").split("[row_features.")[1:]:
        id = part.partition("]")[0]
        named = re.findall(r"^(\d+) = .*# (.*)", part, re.M)
        assert len(named) == len(starter_pack().homebrew.row_features[id])
        assert all(
            content.table("pulque", id).rows[int(n) - 1].text.startswith(name) for n, name in named
        )


def test_a_stand_in_mutation_acts_and_a_groups_own_table_is_left_alone(table):
    give(table, "pack use starter")
    give(table, "corrupt Ana 5 --slot 1 --dice 2,1,1,1")
    assert give(table, "show Ana").result["features"] == ["night-sight"]
    use(table, 'tables.mutations.rows = ["Moss", "Mud"]')
    assert "has its own Mutations" in " ".join(give(table, "pack use starter").log)
    assert [*table.world.homebrew.row_features] == ["dismemberment"]


def test_a_file_called_starter_comes_first(table):
    Path("starter").write_text(HOUSE, encoding="utf-8")
    assert give(table, "pack use starter").result["classes"] == ["ome"]


def test_the_manual_has_a_sound_pack_and_every_key():
    assert parse_pack(MANUAL.split("```toml")[1].partition("```")[0]).homebrew.classes
    models = ("Feature", "Edge", "When", "Change", "Item", "Origin")
    fields = (it for name in models for it in getattr(schema, f"{name}Keys").model_fields.items())
    keys = {field.alias or key for key, field in fields}
    assert [key for key in keys if not re.search(f"`{key}[` ]", MANUAL)] == []
    assert f"after {MAX_CHAIN} commands" in " ".join(MANUAL.split())
