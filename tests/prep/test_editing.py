"""Changing stored rooms and monsters: by command, in mid-game, and through another import."""

import json
import shlex
from pathlib import Path
from random import Random

import pytest

from onemore.app.importing import store_adventure
from onemore.engine.world.adventures import rooms_of
from onemore.engine.world.changes import changes
from onemore.engine.world.sources import edited, without_sources
from onemore.formats import adventures
from onemore.formats.adventures.adventure import Doubt, Hazard, Occupant
from onemore.formats.packs.writing import pack_text
from onemore.rulesets.core.breeds import breed_id, warnings_of
from onemore.rulesets.dungeon.pages import _ways
from onemore.storage.validation import valid_world
from tests.prep.test_switching import bring
from tests.random_play import check_invariants, random_edit, random_words
from tests.support import give, new_host

BARROW = """# Barrow

## Monsters

### Goblin
HD 1, HP 3, AC 12, Att spear 1d6

### Rat
HD 1, HP 2, AC 11, Att bite 1d3

## 1. Gate

3 goblins guard it.

## 2. Hall

2 goblins dice here. `horror all`

3. Pantry. It is full of sacks. 4 rats gnaw
at them. `roll d8`

## 4. Stair

Cold.

## 5. Tomb

Dust.
"""
SHRINE = "Here is a carving of a goblin. Rats were here. 3 ghouls wait. The floor gives way."


@pytest.fixture
def host(tmp_path):
    with new_host(tmp_path, "pulque") as host:
        bring(host, BARROW)
        yield host
        state = {key: new for key, (_, new) in changes(None, host.campaign.world).items()}
        valid_world(json.loads(json.dumps(state)), "")


def room(host, key):
    return give(host, ["adventure", "show", key]).result


def held(host, key):
    return {one["name"]: one["count"] for one in room(host, key)["monsters"]}


def keys(host):
    return [one.key for one in rooms_of(host.world).values()]


def on_table(host):
    return [(one.name, one.hidden) for one in host.world.monsters()]


def with_shrine(host, more=()):
    """Imports the barrow with a room 6, which has a doubt of each kind and a hazard."""
    read = adventures.read_text(BARROW)
    doubts = (
        Doubt("guessed", Occupant("Goblin", "1", 0), "a carving of a goblin"),
        Doubt("unplaced", Occupant("Rat", "1d4", 1), "Rats were here"),
        Doubt("unknown", Occupant("ghouls", "3"), "3 ghouls wait"),
    )
    pit = Hazard("dex", "2d6", True, False, "The floor gives way.")
    monsters = (Occupant("Goblin", "1", 0), *more)
    shrine = adventures.Room("6", "Shrine", SHRINE, monsters, (), (pit,), doubts)
    return store_adventure(host, read._replace(rooms=(*read.rooms, shrine)))[1]


def test_a_dungeon_is_written_from_nothing(tmp_path):
    with new_host(tmp_path, "attrition") as host:
        give(host, "room set 2 --name Crypt", "bestiary set Ghoul --hd 2 --attack '2 claws 1d3'")
        text = r"> It reeks.\n\n3 ghouls feed. `roll d6`"
        told = give(host, ["room", "set", "1", "--text", text, "--hazard", "Dexterity 2d6 half"])
        assert told.log == ["The GM adds room 1: 3 × Ghoul; a hazard, dex 2d6 half."]
        shown = room(host, "1")
        assert (shown["title"], keys(host)) == ("My Adventure", ["1", "2"])
        assert (shown["text"], shown["beats"]) == (text.replace("\\n", "\n"), ["roll d6"])
        assert shown["hazards"] == [
            {"stat": "dex", "damage": "2d6", "half": True, "everyone": False, "words": ""}
        ]
        assert len(give(host, "enter 1").result["monsters"]) == 3
        give(host, "adventure new Second", "room set A1")
        assert give(host, "adventure list").log == [
            "My Adventure: 2 rooms",
            "Second: 1 room (present)",
        ]


def test_a_stat_block_in_new_text_joins_the_bestiary(host):
    give(host, "room set 4 --text 'Here are 3 newts (AC 7, HD 1, #AT 1, D 1-4, ML 6).'")
    [(name, count)] = held(host, "4").items()
    assert (count, host.world.homebrew.breeds[breed_id(host.world, name)].morale) == ("3", 6)


def test_a_long_text_keeps_its_lines_and_marks(host):
    text = "\n\n".join(['--- It\'s # a \\n "hall"'] * 1_000)
    give(host, shlex.join(["room", "set", "4", f"--text={text}"]))
    assert room(host, "4")["text"] == text


@pytest.mark.parametrize(
    ("typed", "monsters"),
    [
        ("three goblins, d4 rats", {"Goblin": "3", "Rat": "1d4"}),
        ("Rats (2), goblin, 1d6 × rat", {"Rat": "1d6+2", "Goblin": "1"}),
        ("none", {}),
    ],
)
def test_monsters_are_typed_as_people_write_them(host, typed, monsters):
    give(host, ["room", "set", "1", "--monsters", typed])
    assert held(host, "1") == monsters


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("room set 1 --monsters '2 gobblins'", "Did you mean Goblin?"),
        ("room set 1 --monsters '101 rats'", "up to 100"),
        ("room set 1 --hazard 'dex half'", "isn't a hazard"),
        ("room set 1 --hazard 'dex con 1d6'", "isn't a hazard"),
        ("room set 1 --key 2", "already a room 2. Hall"),
        ("room set 'a b' --name X", "can't be a key"),
        ("room set 1 --after 1", "no other room"),
        ("room set 1 --text 'a\x07'", "control character"),
        ("room split 2 dragon", "doesn't have the words"),
        ("room split 2 dice", "begins there"),
        ("room join 1 gate", "one room"),
        ("room settle 1 1 yes", "no doubts"),
        ("adventure new barrow", "already an adventure"),
        ("bestiary set Gobln --ac 9", "Did you mean Goblin?"),
        ("bestiary set Rat --name goblin", "already a monster"),
        ("bestiary remove Ogre", "isn't in the bestiary"),
    ],
)
def test_a_mistake_is_refused_in_plain_words(host, line, words):
    before = host.campaign.world
    assert words in host.run(line).error
    assert host.campaign.world == before


def test_new_text_is_read_without_undoing_what_was_set_by_hand(host):
    give(host, "room set 1 --text '4 goblins and 2 rats guard it.'")
    assert held(host, "1") == {"Goblin": "4", "Rat": "2"}
    give(host, "room set 1 --monsters '2 rats' --hazard 1d4")
    give(host, "room set 1 --text 'Now 4 goblins and 5 rats guard it.'")
    assert held(host, "1") == {"Rat": "5"}
    assert [one["damage"] for one in room(host, "1")["hazards"]] == ["1d4"]


def test_a_split_takes_its_key_and_name_and_a_join_undoes_it(host):
    give(host, "room split 2 pantry")
    hall, pantry = room(host, "2"), room(host, "3")
    assert (hall["text"], hall["beats"]) == ("2 goblins dice here. `horror all`", ["horror all"])
    assert (pantry["name"], pantry["beats"]) == ("Pantry", ["roll d8"])
    assert pantry["text"].startswith("It is full")
    assert (held(host, "2"), held(host, "3")) == ({"Goblin": "2"}, {"Rat": "4"})
    give(host, "room join 2 3")
    assert (keys(host), held(host, "2")) == (["1", "2", "4", "5"], {"Goblin": "2", "Rat": "4"})
    give(host, "room split 2 3. Pantry")
    assert (room(host, "2"), room(host, "3")) == (hall, pantry)
    give(host, "room split 3 gnaw at them")
    assert (room(host, "3")["text"], held(host, "3b")) == ("It is full of sacks.", {"Rat": "4"})


def test_hazards_and_doubts_go_with_their_words(host):
    with_shrine(host)
    give(host, "room split 6 ghouls --key 7 --name Pit")
    assert [len(room(host, key)["warnings"]) for key in "67"] == [2, 1]
    assert [len(room(host, key)["hazards"]) for key in "67"] == [0, 1]
    assert (held(host, "6"), held(host, "7")) == ({"Goblin": "1"}, {})


def test_doubts_are_settled_and_stay_so(host):
    with_shrine(host)
    assert "bestiary set" in host.run("room settle 6 3 yes").error
    give(host, "room settle 6 1 no", "room settle 6 1 yes")
    assert held(host, "6") == {"Rat": "1d4"}
    with_shrine(host)
    assert (held(host, "6"), len(room(host, "6")["warnings"])) == ({"Rat": "1d4"}, 1)
    give(host, "room settle 6 1 no", ["room", "set", "6", "--text", f"{SHRINE} It is dark."])
    give(host, "bestiary set Ghoul --hd 2")
    assert (held(host, "6"), room(host, "6")["warnings"]) == ({"Rat": "1d4"}, [])


def test_a_room_with_a_settled_doubt_still_follows_its_file(host):
    with_shrine(host)
    give(host, "room settle 6 1 no")
    with_shrine(host, [Occupant("Rat", "2", 1)])
    assert held(host, "6") == {"Rat": "2"}


def test_a_doubt_follows_its_kind(host):
    with_shrine(host)
    give(host, "bestiary set rat --name Vole", "bestiary remove goblins")
    assert room(host, "6")["warnings"] == [
        "Vole is named, and wasn't put here: “Rats were here”",
        "ghouls has no stat block, and wasn't put here: “3 ghouls wait”",
    ]


@pytest.mark.parametrize("how", ["set", "import", "pack"])
def test_a_kind_that_comes_later_is_put_in_the_rooms_that_named_it(host, how):
    with_shrine(host)
    give(host, "enter 6")
    (pack := host.path.with_name("p.toml")).write_text("format = 1\nmonsters.Ghoul.hd = 2")
    if how == "import":
        told = bring(host, "### Ghoul\nHD 2, AC 13, Att bite 1d6", "bestiary", "import")
    else:
        told = give(
            host, "bestiary set Ghoul --hd 2" if how == "set" else ["pack", "use", str(pack)]
        )
    assert "Ghoul is now in room 6 of Barrow." in told.log
    assert give(host, "enter 6").result["monsters"] == ["Ghoul 1", "Ghoul 2", "Ghoul 3"]
    with_shrine(host)
    assert held(host, "6") == {"Goblin": "1", "Ghoul": "3"}


def test_another_adventures_monster_changes_no_room_of_this_one(host):
    with_shrine(host)
    give(host, "adventure new Other", "bestiary set Ghoul --hd 2", "adventure use Barrow")
    assert held(host, "6") == {"Goblin": "1"}
    give(host, "room settle 6 3 yes")
    assert held(host, "6") == {"Goblin": "1", "Ghoul": "3"}


def test_hidden_monsters_follow_an_edit_and_those_in_sight_stay(host):
    give(host, "enter 1", "appear 'Goblin 1'")
    told = give(host, "room set 1 --monsters '2 rats'").log
    assert told[1:] == [
        "Taken off the table, where hidden: Goblin 2 and Goblin 3.",
        "Still on the table as before: Goblin 1.",
        "'enter 1' puts out 2 × Rat.",
    ]
    give(host, "room set 1 --monsters '3 rats'")
    assert give(host, "enter 1").result["monsters"] == ["Rat 1", "Rat 2", "Rat 3"]
    assert give(host, "enter 1").result["monsters"] == []
    give(host, "room set 1 --monsters '1 rat'")
    assert on_table(host) == [("Goblin 1", False), ("Rat 1", True)]


def test_the_slain_stay_slain(host):
    give(host, "enter 1", "appear goblins", "hurt goblins 9", "remove --gone")
    give(host, "room set 1 --monsters '4 goblins'")
    assert give(host, "enter 1").result["monsters"] == ["Goblin"]


def test_removing_the_partys_room_leaves_nothing_dangling(host):
    give(host, "enter 1", "appear 'Goblin 1'")
    assert "The party is in no room now." in give(host, "room remove 1").log
    assert [(one.name, one.room) for one in host.world.monsters()] == [("Goblin 1", "")]
    assert (host.world.situation.room, host.world.situation.delve().entered) == ("", ())
    give(host, "undo")
    assert (room(host, "1")["here"], len(on_table(host))) == (True, 3)


def test_joining_an_entered_room_to_another_brings_only_the_new_monsters(host):
    give(host, "enter 1", "room join 2 1")
    assert (room(host, "2")["here"], held(host, "2")) == (True, {"Goblin": "5", "Rat": "4"})
    assert len(give(host, "enter 2").result["monsters"]) == 6
    assert {one.room for one in host.world.monsters()} == {host.world.situation.room}


@pytest.mark.parametrize("met", [False, True])
def test_monsters_that_are_split_off_come_once(host, met):
    give(host, "enter 2", *["appear rats"] * met, "room split 2 pantry")
    assert room(host, "3")["entered"] == met
    give(host, "enter 3")
    assert len(on_table(host)) == 6


def test_every_kind_of_edit_outlasts_an_import(host):
    give(
        host,
        "room split 2 pantry",
        "room set 1 --key A --name Porch --monsters '1 rat' --hazard 'con 1d6'",
        "room set 1a --name Nook --after A",
        "room join 4 5",
        "room set 4 --name Steps --after none",
        "bestiary set Goblin --ac 15",
        "bestiary set Wight --hd 3",
    )
    before = rooms_of(host.world)
    for _ in range(2):
        assert bring(host, BARROW).log[0].startswith("The GM updates Barrow")
        assert rooms_of(host.world) == before
    newer = BARROW.replace("guard it", "bar it").replace("2 goblins", "9 goblins")
    told = bring(host, newer.replace("HP 3", "HP 5") + "\n## 6. Well\n\nDry.\n").log
    assert "Changed in the file too, where your version stands: room 2." in told
    assert keys(host) == ["4", "A", "1a", "2", "3", "6"]
    assert (room(host, "A")["text"], held(host, "A")) == ("3 goblins bar it.", {"Rat": "1"})
    assert held(host, "2") == {"Goblin": "2"}
    kinds = {one["name"]: one for one in give(host, "bestiary list").result["monsters"]}
    assert (kinds["Goblin"]["ac"], kinds["Goblin"]["hp"], kinds["Wight"]["hd"]) == (15, 5, 3)


def test_a_new_room_of_the_files_gives_way_to_the_gms_of_its_key(host):
    give(host, "room set 6 --name Cellar --text Wet.")
    for _ in range(2):
        bring(host, f"{BARROW}\n## 6. Well\n\nDry.\n")
        assert [room(host, key)["name"] for key in ("6", "6b")] == ["Cellar", "Well"]


def test_a_room_that_the_gm_wrote_in_stays_when_the_file_drops_it(host):
    give(host, "room set 5 --text Bones.")
    bring(host, BARROW.partition("## 5")[0])
    assert keys(host) == ["1", "2", "4", "5"]


def test_an_import_leaves_no_room_looking_edited(host):
    with_shrine(host)
    give(host, "room settle 6 1 no", "room set 9", "bestiary set Ghoul --hd 1")
    book = host.world.homebrew
    marked = [one.key for id, one in book.rooms.items() if edited(one, book.sources[f"rooms/{id}"])]
    assert marked == ["9"]


def test_any_field_of_a_monster_is_set_and_cleared(host):
    give(host, "enter 1")
    told = give(
        host,
        "bestiary set goblins --name Hob --hd 2+1 --hp none --ac 14 --bonus 2 --morale 8 "
        "--attack '2 claws 1d4' --attack 'bite 1d8' --save 12 --appearing 2d4 "
        "--text Rude. --humanoid",
    ).log
    kind = host.world.homebrew.breeds[breed_id(host.world, "Hob")]
    assert kind[:-2] == (
        *("Hob", 2, None, 14, 2, "1d4", 12, True, "2d8+1", 8),
        *((("claws", 2, "1d4"), ("bite", 1, "1d8")), "Rude.", "2d4"),
    )
    assert told[1] == "Taken off the table, where hidden: Goblin 1, Goblin 2 and Goblin 3."
    give(host, "bestiary set Hob --morale none --attack none --not-humanoid --text ''")
    kind = host.world.homebrew.breeds[breed_id(host.world, "Hob")]
    assert (kind.morale, kind.attacks, kind.humanoid, kind.text) == (None, (), False, "")


@pytest.mark.parametrize("command", ["bestiary", "adventure"])
def test_a_monsters_warnings_stay_until_it_is_accepted(host, command):
    def warnings():
        return warnings_of(host.world, breed_id(host.world, "Troll"))

    text = "# Bridge\n\n### Troll\nHD 3-7, AC 15, Att bite 1d8\n\n## 1. Arch\n\nWet.\n"
    bring(host, text, command, "import")
    assert warnings() and warnings()[0] not in pack_text(host.world)
    assert give(host, "bestiary set Troll").log[0].startswith("The GM accepts the monster Troll")
    bring(host, text, command, "import")
    assert warnings() == ()
    bring(host, text.replace("3-7", "4-7"), command, "import")
    assert warnings()


def test_an_edit_is_never_revealed(host):
    give(host, "room set 1 --name Ambush")
    assert not host.run("reveal").ok


@pytest.mark.parametrize("seed", range(4))
def test_random_edits_in_play_outlast_an_import(host, seed):
    random = Random(seed)
    with_shrine(host)
    for number in range(80):
        words = (random_edit if number % 2 else random_words)(random, host.world)
        if words[0] != "adventure":
            host.run(words)
        check_invariants(host.world)
        rooms = rooms_of(host.world)
        assert {one.room for one in host.world.monsters()} <= {"", *rooms}
        assert [one.place for one in rooms.values()] == [*range(len(rooms))]
        if number % 10 == 9:
            assert with_shrine(host)[0].startswith("The GM updates")
            assert rooms_of(host.world) == rooms


def test_a_room_with_no_source_follows_its_file_until_it_is_edited(host):
    """Format 2 kept none for rooms."""
    with host.campaign.writing():
        world = host.campaign.world
        bare = without_sources(world, [f"rooms/{id}" for id in rooms_of(world)])
        host.campaign.record(bare, [], line="")
    give(host, "room set 4 --name Steps", "room remove 5")
    bring(host, BARROW.replace("3 goblins", "7 goblins").replace("Cold", "Warm"))
    assert (keys(host), held(host, "1")) == (["1", "2", "4"], {"Goblin": "7"})
    assert (room(host, "4")["name"], room(host, "4")["text"]) == ("Steps", "Warm.")


def test_hazards_follow_new_text_but_for_the_gms_own(host):
    def hazards():
        return [(one["stat"], one["damage"]) for one in room(host, "4")["hazards"]]

    pit, gas = "Make a Dex save or take 2d6 damage.", "Make a Con save or take 1d4 damage."
    give(host, ["room", "set", "4", "--text", pit], "room set 4 --hazard 'str 3d6'")
    assert room(host, "4")["hazards"][0]["words"] == pit
    give(host, ["room", "set", "4", "--text", f"{pit}\n\n{gas}"])
    assert hazards() == [("con", "1d4"), ("str", "3d6")]
    give(host, ["room", "set", "4", "--text", pit])
    assert hazards() == [("str", "3d6")]


def test_a_monster_set_by_hand_goes_with_its_name(host):
    give(host, "room set 4 --text 'It is rather cold. Smells of rat, beyond.' --monsters '9 rats'")
    give(host, "room split 4 smells")
    assert (held(host, "4"), held(host, "4b")) == ({}, {"Rat": "9"})


def test_unmet_monsters_come_out_again_as_their_kind_is_now(host):
    give(host, "adventure start", "enter 2", 'bestiary set "Jar Robber" --ac 17', "enter 2")
    assert [one.ac for one in host.world.monsters()] == [17] * 3
    told = give(host, "appear monsters", 'bestiary set "Jar Robber" --ac 9').log
    assert told[1].startswith("On the table, and not changed with it: Jar Robber 1")


def test_importing_again_does_not_warn_of_what_is_settled(host, monkeypatch):
    monkeypatch.chdir(host.path.parent)
    Path("a.md").write_text("## 1. Gate\nThree ghouls feed.")
    assert "Ghouls" in give(host, "adventure import a.md").log[-1]
    assert "Ghouls" not in " ".join(give(host, "room settle 1 1 no", "adventure import a.md").log)


def test_an_export_holds_no_path_of_a_file_that_was_imported(tmp_path):
    (folder := tmp_path / "Zebra").mkdir()
    (folder / "b.md").write_text("### Newt\nHD 1, AC 12, Att bite 1d4\n", encoding="utf-8")
    (folder / "t.txt").write_text("Omens\n1. A crow\n2. Ash\n", encoding="utf-8")
    with new_host(tmp_path, "pulque") as host:
        for what, name in (("bestiary", "b.md"), ("table", "t.txt")):
            give(host, [what, "import", str(folder / name)])
        give(host, ["export", str(tmp_path / "out.json")])
    assert "Zebra" not in (tmp_path / "out.json").read_text(encoding="utf-8")


def test_a_room_that_is_named_with_a_hash_is_a_way_on(tmp_path):
    with new_host(tmp_path, "pulque") as host:
        give(host, "room set 1 --text 'Stairs go to #3.'", "room set 2", "room set 3")
        first, _, third = rooms_of(host.world)
        assert _ways(host.world, first) == [third]
