"""D13 on a picture: which of its pixels players get."""

import io
import pickle
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from PIL import Image

from onemore.app.recap import recap_markdown
from onemore.app.views import View
from onemore.engine.world.changes import changes
from onemore.engine.world.maps import Chamber, Fog, Plan, all_maps, with_maps
from onemore.rulesets.core.map_views import edition_of
from onemore.storage import GM_SEAT
from onemore.storage.schema import Invalid
from onemore.storage.seats import ONLOOKER
from onemore.storage.validation import valid_world
from tests.maps.samples import (
    BLUE,
    COLOURS,
    DARK,
    GOLD,
    GREEN,
    KEY,
    MARKS,
    RED,
    colours_in,
    map_for,
    picture_for,
    saved,
    stripes,
)
from tests.support import give


def seen(host):
    return (data := picture_for(host)) and colours_in(data) - {DARK}


def test_nothing_is_seen_until_it_is_shared_and_then_only_what_was_entered(cellars):
    give(cellars, "enter 1")
    assert seen(cellars) is None
    assert colours_in(picture_for(cellars, gm=True)) == set(COLOURS)
    for line, colours in [
        ("map share on", {RED}),
        ("enter 3", {RED, BLUE}),
        ("map reveal 4", {RED, BLUE, GOLD}),
        ("map hide 1", {BLUE, GOLD}),
        ("map hide 4", {BLUE}),
        ("leave", {BLUE}),
        ("enter 1", {RED, BLUE}),
        ("undo", {BLUE}),
        ("map reveal 1", {RED, BLUE}),
        ("map share off", None),
        ("undo", {RED, BLUE}),
    ]:
        give(cellars, line)
        assert seen(cellars) == colours, line


def test_a_shared_map_with_no_room_entered_is_nothing(cellars):
    give(cellars, "map share on")
    assert seen(cellars) is None


def test_a_room_has_all_its_boxes_until_they_are_cleared(cellars):
    give(cellars, "map place 1 80,40,5,5", "map share on", "enter 1")
    assert seen(cellars) == {RED, GOLD}
    give(cellars, "map clear 1")
    assert seen(cellars) is None


def test_a_room_inside_a_seen_one_stays_dark_but_a_shared_box_does_not(cellars):
    give(cellars, "map place 1 0,0,100,100", "map clear 4", "map share on", "enter 1")
    assert seen(cellars) == {RED, GOLD}
    give(cellars, "map clear 2", "map place 2 0,0,100,100")
    assert seen(cellars) == {RED, GREEN, GOLD}


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP"])
def test_the_players_bytes_do_not_depend_on_what_they_cannot_see(host, format):
    """The first two stripes are alike, as a lossy format smears one into the next."""
    give(host, "adventure import key.md")
    theirs = set()
    for rest in ((BLUE, GOLD), (GOLD, (9, 9, 9))):
        Path("it").write_bytes(
            saved(stripes((RED, GREEN, *rest), (640, 96)), format, lossless=True)
        )
        give(host, "map add it", "map place 1 0,0,25,100", "map share on", "enter 1")
        theirs.add(picture_for(host))
        give(host, "map remove 1")
    assert len(theirs) == 1 and None not in theirs


def test_exactly_the_pixels_whose_centres_are_in_a_seen_box_are_sent(host):
    random, size = Random(4), (97, 61)
    Path("it.png").write_bytes(saved(Image.new("RGB", size, RED)))
    give(host, "adventure import key.md", "map add it.png", "map share on", "enter 1")
    for _ in range(10):
        x, y, w, h = (random.randrange(100, 4_900) / 100 for _ in range(4))
        give(host, f"map place 1 {x},{y},{w},{h}")
        image = Image.open(io.BytesIO(picture_for(host)))
        cells = [(a, b) for a in range(size[0]) for b in range(size[1])]
        wanted = {
            (a, b)
            for a, b in cells
            if x <= (a + 0.5) * 100 / size[0] < x + w and y <= (b + 0.5) * 100 / size[1] < y + h
        }
        assert image.size == size
        assert {it for it in cells if image.getpixel(it) == RED} == wanted
        give(host, "undo")


def test_a_trap_is_painted_out_with_the_floor_until_it_is_shown(host):
    (image := stripes()).paste(GOLD, (40, 40, 60, 60))
    Path("it.png").write_bytes(saved(image))
    give(host, "adventure import key.md", "map add it.png", "map place 1 0,0,25,100", "enter 1")
    give(host, "map cover 10,40,5,20", "map share on")
    assert picture_for(host) and seen(host) == {RED}
    assert Image.open(io.BytesIO(picture_for(host))).getpixel((50, 50)) == RED
    give(host, "map uncover 1")
    assert seen(host) == {RED, GOLD}
    give(host, "map cover 1")
    assert seen(host) == {RED}
    give(host, "map uncover 1 --remove")
    assert seen(host) == {RED, GOLD}
    assert give(host, "map list").result["maps"][0]["secrets"] == []


def test_a_secret_entry_lifts_no_fog_and_moves_no_pin_until_it_is_revealed(cellars):
    give(cellars, "map share on", "enter 1")
    before = map_for(cellars)
    give(cellars, "enter 2 --secret", "enter 3 --secret")
    assert map_for(cellars) == before
    give(cellars, "reveal")
    assert seen(cellars) == {RED, BLUE}
    fog = map_for(cellars).fog
    assert [one.key for one in fog.rooms if one.room == fog.party] == ["3"]


@pytest.mark.parametrize("line", ["map share on", "map reveal 2", "map uncover 1"])
def test_nothing_is_shown_by_a_secret_command(cellars, line):
    give(cellars, "map cover 1,1,2,2")
    assert "can't be done in secret" in cellars.run(f"{line} --secret").error


def test_a_map_added_later_is_not_shared_and_the_usual_one_is_the_partys(cellars):
    Path("lower.png").write_bytes(saved(stripes([(1, 2, 3), (4, 5, 6)])))
    give(cellars, "map share on", "map clear 4", "enter 1", "map add lower.png")
    give(cellars, "map place 4 0,0,50,100", "enter 4")
    assert seen(cellars) is None
    assert colours_in(picture_for(cellars, gm=True)) == {(1, 2, 3), (4, 5, 6)}
    give(cellars, "map share on --map 2")
    assert seen(cellars) == {(1, 2, 3)}
    give(cellars, "leave")
    assert seen(cellars) == {RED}


def test_areas_follow_their_rooms_through_new_keys_updates_joins_and_removal(cellars):
    give(cellars, "map share on", "room set 1 --key 9 --name Steps", "enter 9")
    Path("key.md").write_text(KEY.replace("Cold.", "Colder."))
    give(cellars, "adventure import key.md", "room set 1 --name New", "enter 1")
    give(cellars, "enter 9")
    assert seen(cellars) == {RED}
    give(cellars, "map reveal 2", "room join 9 2")
    assert seen(cellars) == {RED, GREEN}
    give(cellars, "room remove 9")
    assert seen(cellars) is None
    assert [it["key"] for it in give(cellars, "map list").result["maps"][0]["areas"]] == ["3", "4"]


def test_each_adventure_has_its_own_maps_which_go_with_it(cellars):
    give(cellars, "map share on", "enter 1", "adventure new Other")
    assert give(cellars, "map list").result["maps"] == [] and seen(cellars) is None
    theirs = View(cellars.campaign.now(), ONLOOKER).world.homebrew.maps
    assert [one.fog.party for one in theirs.values()] == [""]
    give(cellars, "adventure remove Cellars")
    assert not cellars.world.homebrew.maps
    give(cellars, "undo", "adventure use Cellars")
    assert seen(cellars) == {RED}


def test_the_players_world_and_story_have_nothing_of_the_rest(cellars):
    give(cellars, "map rename Lair-of-the-Twist", "map share on", "enter 1", "map reveal 2")
    give(cellars, "map cover 60,10,5,5")
    theirs = repr(View(cellars.campaign.now(), ONLOOKER).world)
    theirs += recap_markdown(cellars.campaign, ONLOOKER, full=True)
    assert "Stair" in theirs and "Vault" in theirs
    for secret in ("Twist", "stripes", "Well", "Den", "Cellars", "750000", "650000"):
        assert secret not in theirs


def test_the_recap_names_only_the_rooms_on_the_players_map(cellars):
    give(cellars, "map clear 3", "enter 1", "enter 3", "map reveal 2", "enter 4", "map hide 4")
    assert "Stair" not in recap_markdown(cellars.campaign, ONLOOKER)
    give(cellars, "map share on")
    theirs = recap_markdown(cellars.campaign, ONLOOKER)
    assert "Stair" in theirs and "Shown on the map:** Vault" in theirs
    assert "Well" not in theirs and "Den" not in theirs
    assert recap_markdown(cellars.campaign, GM_SEAT).count("Stair") == 1


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("map place 1 10,10,20", "isn't an area"),
        ("map place 1 -5,10,20,20", "isn't an area"),
        ("map place 1 nan,1,1,1", "isn't an area"),
        ("map place 1 90,10,20,20", "goes off the map"),
        ("map place 1 10,10,0,20", "no width"),
        ("map place 7 1,1,1,1", "no room '7'"),
        ("map place 1 1,1,1,1 --map 2", "no map 2"),
        ("map uncover 1", "no secret 1"),
        ("map accept", "no number"),
        ("map enter 1", "no chamber 1"),
        ("map add key.md", "PNG, JPEG or WebP"),
        ("map add stripes.png --page 2", "isn't a PDF"),
        ("map add nowhere.png", "no file"),
        ("adventure import stripes.png", "map add"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(cellars, line, why):
    before = cellars.campaign.now()
    assert why in cellars.run(line).error
    assert cellars.campaign.now() == before


@pytest.mark.parametrize("area", ["10%,20%,30%,40%", "10, 20, 30, 40", "10 20 30.0 40."])
def test_an_area_as_people_type_it(cellars, area):
    give(cellars, "map clear 1", f"map place 1 {area}")
    assert give(cellars, "map list").result["maps"][0]["areas"][-1]["area"] == [10, 20, 30, 40]


def test_a_map_needs_an_adventure(host):
    assert "belongs to an adventure" in host.run("map add stripes.png").error
    give(host, "adventure import key.md")
    assert "Cellars has no map" in host.run("map share on").error


def test_the_pictures_in_a_folder_are_offered(host):
    Path("notes").mkdir()
    for name in ("key.md", "stripes.png"):
        Path(name).rename(f"notes/{name}")
    told = give(host, "adventure import notes").log
    assert any("stripes.png" in line and "map add" in line for line in told)
    assert not any("Left out" in line for line in told)


@pytest.mark.parametrize("keepsake", ["room note 4 Jammed", "stash Pile --here"])
def test_a_room_with_a_note_or_a_stash_outlasts_a_file_that_drops_it(cellars, keepsake):
    give(cellars, "map share on", "enter 4", keepsake, "leave")
    Path("key.md").write_text(KEY.partition("## 4")[0])
    give(cellars, "adventure import key.md", "adventure show 4")
    assert seen(cellars) == {GOLD}


@pytest.mark.parametrize(
    "covers", [["24,40,20,20"], ["0,0,12,100", "12,0,2,100", "14,0,10,100"]], ids=["edge", "beside"]
)
def test_a_cover_takes_its_colour_only_from_what_the_players_see(host, covers):
    picture = stripes()
    if len(covers) > 1:
        picture.paste(BLUE, (0, 0, 96, 100))
    Path("trap.png").write_bytes(saved(picture))
    give(host, "adventure import key.md", "map add trap.png", *MARKS, "map share on", "enter 1")
    give(host, *(f"map cover {one}" for one in reversed(covers)))
    assert colours_in(picture_for(host)) == {RED, DARK}


def test_a_maps_address_cannot_confirm_a_guess_at_what_is_hidden(cellars):
    give(cellars, "map share on", "enter 1")
    theirs = map_for(cellars)
    code = "import pickle, sys; from onemore.rulesets.core.map_views import edition_of; "
    code += "print(edition_of(pickle.load(sys.stdin.buffer)))"
    guess = subprocess.check_output([sys.executable, "-c", code], input=pickle.dumps(theirs))
    assert guess.decode().strip() != edition_of(theirs) == edition_of(map_for(cellars))


def test_a_stored_map_has_no_fog(cellars):
    (id, map), *_ = all_maps(world := cellars.world).items()
    fogged = with_maps(world, {id: map._replace(fog=Fog((), ()))})
    with pytest.raises(Invalid, match=r"\.fog: "):
        valid_world({key: it for key, (_, it) in changes(None, fogged).items()}, "")


@pytest.mark.parametrize("join", ["room join 1 2", "room join 2 1"])
@pytest.mark.parametrize("other", ["note Nothing", "enter 2 --secret"])
def test_a_join_leaves_players_just_what_they_saw(cellars, join, other):
    give(cellars, "map share on", other, "enter 1")
    assert "mark that part again" in " ".join(give(cellars, join).log)
    assert seen(cellars) == {RED}


def test_the_recap_counts_no_room_entered_in_secret_and_the_gms_has_no_less(cellars):
    give(cellars, "map share on", "enter 1", "reveal", "enter 2 --secret", "map reveal 4")
    give(cellars, "room set 5", "enter 5 --secret", "room set 2 --name Workshop")
    theirs, gms = (recap_markdown(cellars.campaign, seat) for seat in (ONLOOKER, GM_SEAT))
    assert "**Went:** through 1 new room; Stair." in theirs
    assert "Stair; Workshop; room 5." in gms and "Shown on the map:** Den" in gms


def test_only_the_last_box_is_taken_back(cellars):
    give(cellars, "map place 1 80,0,5,5", "map clear 1 --last", "map share on", "enter 1")
    assert seen(cellars) == {RED}


def test_white_lines_on_nothing_are_not_lost(cellars):
    (image := Image.new("RGBA", (400, 100))).paste((255, 255, 255, 255), (0, 40, 400, 44))
    Path("ink.png").write_bytes(saved(image))
    give(cellars, "map remove 1", "map add ink.png")
    assert colours_in(picture_for(cellars, gm=True)) == {(0, 0, 0), (255, 255, 255)}


@pytest.mark.parametrize("odd", [{"picture": None}, {"plan": Plan((Chamber(1, 1),))}])
def test_a_stored_map_is_a_picture_or_a_plan(cellars, odd):
    (id, map), *_ = all_maps(world := cellars.world).items()
    world = with_maps(world, {id: map._replace(**odd)})
    with pytest.raises(Invalid, match="either a picture or a plan"):
        valid_world({key: it for key, (_, it) in changes(None, world).items()}, "")
