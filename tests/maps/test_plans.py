"""A Watabou dungeon, drawn from its geometry, and what players have seen of it."""

import json
from pathlib import Path

import pytest

from onemore.engine.world.maps import all_maps
from tests.maps.samples import (
    DOORS,
    FOUR,
    HALL,
    NOTES,
    ONE,
    PASSAGE,
    PORCH,
    THREE,
    TWO,
    VAULT,
    map_for,
    picture_for,
    watabou,
)
from tests.support import give


def sizes(*rects):
    return sorted(one[2:] for one in rects)


def chambers(host):
    return sorted((one.width, one.height) for one in map_for(host).plan.chambers)


def doors(host):
    return sorted(one.kind for one in map_for(host).plan.doors)


@pytest.fixture
def vault(host):
    give(host, "adventure import vault.json", "map share on")
    return host


def test_it_needs_no_marking_and_is_not_shared_unasked(host):
    give(host, "adventure import vault.json", "enter 1")
    (it,) = give(host, "map list").result["maps"]
    assert [one["key"] for one in it["areas"]] == ["1", "2", "3", "4"]
    assert [one["shown"] for one in it["secrets"]] == [False]
    assert picture_for(host) is None and picture_for(host, gm=True)


def test_a_room_brings_the_way_to_it_and_its_open_passages_but_no_other_room(vault):
    give(vault, "enter 1")
    assert chambers(vault) == sizes(PORCH, HALL, ONE, PASSAGE)
    assert doors(vault) == ["door", "door", "door", "open", "open", "stairs"]
    give(vault, "enter 3")
    assert chambers(vault) == sizes(PORCH, HALL, ONE, PASSAGE, THREE)


def test_a_room_that_is_only_shown_brings_nothing_more(vault):
    give(vault, "map reveal 1")
    assert chambers(vault) == sizes(ONE)


def test_no_way_is_shown_through_a_room_that_was_not_entered(vault):
    give(vault, "enter 3")
    assert chambers(vault) == sizes(THREE)


def test_a_secret_door_is_unseen_from_either_side_until_it_is_shown(vault):
    give(vault, "enter 1", "enter 4")
    assert "secret" not in doors(vault)
    before = picture_for(vault)
    give(vault, "map uncover 1")
    assert "secret" in doors(vault) and picture_for(vault) != before


def test_the_players_picture_is_the_same_whatever_lies_beyond(vault):
    give(vault, "enter 1")
    theirs = picture_for(vault)
    far = (-60, -70, 9, 9)
    other = watabou(PORCH, HALL, ONE, PASSAGE, TWO, THREE, far, doors=DOORS, notes=NOTES[:3])
    Path("other.json").write_text(other)
    give(vault, "adventure import other.json --as Other", "map share on", "enter 1")
    assert picture_for(vault) == theirs


def test_a_chamber_with_no_note_becomes_a_room_when_the_party_goes_in(vault):
    give(vault, "map enter 1")
    assert give(vault, "show").result["room"] == "5" and chambers(vault) == sizes(PORCH)
    assert "That is room 5" in vault.run("map enter 1").error
    give(vault, "undo")
    assert give(vault, "adventure list").result["adventures"][0]["rooms"] == 4
    assert picture_for(vault) is None


def test_what_was_walked_stays_when_part_of_it_gets_a_key(vault):
    give(vault, "enter 1", "map enter 2")
    assert chambers(vault) == sizes(PORCH, HALL, ONE, PASSAGE)


def test_importing_again_keeps_the_map_as_the_gm_has_it(vault):
    give(vault, "map enter 1", "map enter 2", "map enter 4", "enter 1", "map uncover 1")
    give(vault, "map rename Mine", "room set 1 --key 11")
    before = all_maps(vault.world)
    Path("vault.json").write_text(VAULT.replace("Thing 2", "Other thing"))
    give(vault, "adventure import vault.json")
    assert all_maps(vault.world) == before
    give(vault, "map remove 1", "adventure import vault.json")
    assert not all_maps(vault.world)


def test_new_geometry_replaces_the_old_and_stays_shared(vault):
    moved = watabou(ONE, TWO, THREE, (*FOUR[:2], 2, 2), notes=[*NOTES[:3], ("4", (6, 4, 2, 2))])
    Path("vault.json").write_text(moved)
    give(vault, "adventure import vault.json", "enter 4")
    assert chambers(vault) == [(2, 2)] and len(all_maps(vault.world)) == 1


def test_it_can_be_the_map_of_a_key_that_was_written_apart(host):
    give(host, "adventure import key.md", "map add vault.json", "map share on", "enter 2")
    assert chambers(host) == sizes(TWO)


def test_one_with_no_notes_at_all_begins_at_its_first_chamber(host):
    Path("bare.json").write_text(watabou(PORCH, HALL, doors=DOORS[:1]))
    give(host, "adventure import bare.json", "map share on", "enter 1")
    assert chambers(host) == sizes(PORCH)


def test_each_level_in_a_folder_has_its_own_map_and_rooms(host):
    Path("levels").mkdir()
    Path("levels/1.json").write_text(VAULT)
    Path("levels/2.json").write_text(watabou(ONE, FOUR, notes=[("1", FOUR), ("2", ONE)]))
    give(host, "adventure import levels")
    keys = [[one["key"] for one in it["areas"]] for it in give(host, "map list").result["maps"]]
    rooms = [one["key"] for one in give(host, "adventure show").result["rooms"]]
    assert len(keys) == 2 and keys[0] + keys[1] == rooms


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"rects": []}, "broken"),
        ({"rects": [{"x": 0, "y": 0, "w": "wide", "h": 1}]}, "broken"),
        ({"rects": [{"x": 0, "y": 0, "w": -3, "h": 1}]}, "broken"),
        ({"doors": [7]}, "broken"),
        ({"water": [{"x": 1e999, "y": 0}]}, "broken"),
        ({"rects": [{"x": 10**9, "y": 0, "w": 3, "h": 3}]}, "too large"),
        ({"rects": [{"x": 0, "y": 0, "w": 300, "h": 3}]}, "too large"),
    ],
)
def test_bad_geometry_costs_the_map_and_not_the_rooms(host, change, why):
    Path("bad.json").write_text(json.dumps(json.loads(VAULT) | change))
    result = give(host, "adventure import bad.json").result
    assert len(result["rooms"]) == 4 and not all_maps(host.world)
    assert any("No map was drawn" in one and why in one for one in result["warnings"])
    assert why in host.run("map add bad.json").error


def test_our_adventure_has_every_room_on_its_map(host):
    give(host, "adventure start", "adventure start", "map share on", "enter 1")
    (it,) = give(host, "map list").result["maps"]
    assert {one["key"] for one in it["areas"]} == {str(key) for key in range(1, 13)}
    assert len(map_for(host).plan.chambers) == 1


def test_monsters_stay_behind_when_the_party_goes_into_a_chamber(vault):
    give(vault, "sample", "enter 1", "monster Rat --hd 1", "map enter 2")
    assert give(vault, "show Rat").result["hidden"]


def test_the_way_to_a_secret_door_is_shown_once_they_are_through_it(host):
    ends = [(9, 1, 1, 1), (14, 1, 1, 6)]
    Path("it.json").write_text(watabou(ONE, PASSAGE, THREE, doors=ends, notes=NOTES))
    give(host, "adventure import it.json", "map share on", "enter 1", "enter 3")
    assert chambers(host) == sizes(ONE, PASSAGE, THREE) and doors(host) == ["door"]
