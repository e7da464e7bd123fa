"""For random play: maps to start with, words for the moves on them and in the journal, and what
players may have of rooms, maps and pages."""

from functools import cache

from onemore.engine.world.adventures import rooms_of
from onemore.engine.world.creatures import GM
from onemore.engine.world.homebrew import NO_ROOM
from onemore.engine.world.journal import addresses, pages_of
from onemore.engine.world.maps import WHOLE, Box, Label, all_maps, areas_on, maps_of
from onemore.formats.maps.reading import map_from
from onemore.formats.maps.storing import with_map
from onemore.rulesets.core.sight import players_world
from onemore.text import name_key
from tests.maps import samples

TITLES = ("Old Nan", "old nan", "The Well", "Łukasz", "Key")
TEXTS = ("Sells eels.", "Ask [[Old Nan]].", "See [[Key|it]],\\nand [[1]].", "# <b>*x*", "")
QUARTERS = [Box(WHOLE * at // 4, 0, WHOLE * (at + 1) // 4, WHOLE) for at in range(4)]


@cache
def picture_map():
    """Rooms 2 to 5 are its stripes."""
    found = map_from(samples.saved(samples.stripes()), "stripes.png")
    return found._replace(areas=tuple(zip("2345", QUARTERS, strict=True)))


def with_a_plan(world):
    """Rooms 1 to 4 are marked on it, and `map accept` marks two more."""
    labels = tuple(map(Label, "56", QUARTERS))
    return with_map(world, map_from(samples.VAULT.encode(), "v.json")._replace(labels=labels))[0]


def place_value(random, world, command, param):
    """None unless it is a value that only these moves take."""
    choice, label = random.choice, param.kind.label
    if command.name.startswith("journal"):
        had = [*addresses(pages_of(world)).values()]
        words = {"TITLE": (*TITLES, *had * 3), "NEW": TITLES, "TEXT": TEXTS}.get(label)
        return words and choice(words)
    if label.startswith("X,Y,W,H"):
        x, y = random.randint(0, 90), random.randint(0, 90)
        box = f"{x},{y},{random.randint(1, 100 - x)},{random.randint(1, 100 - y)}"
        return choice("12") if "N" in label and random.random() < 0.3 else box
    if param.name == "map":
        return str(random.randint(1, len(maps_of(world)) or 1))
    if param.name == "key" and (rooms := [*rooms_of(world).values()]):
        return choice(rooms[: choice((6, 6, len(rooms)))]).key
    return None


def check_places(world):
    if not (world.homebrew.adventures or pages_of(world)):
        return
    theirs, here = players_world(world), world.situation.room
    for one in world.stashes():
        near = one.room in (NO_ROOM, here) and not one.secret
        assert (one.id in theirs.creatures) == near, "a stash is seen only in its room"
        assert one.room in (NO_ROOM, *world.homebrew.rooms), "a stash's room has gone"
    assert {*world.homebrew.memories} <= {*world.homebrew.rooms}
    assert not theirs.homebrew.rooms and not theirs.homebrew.memories
    _check_maps(world, all_maps(theirs).values())
    _check_pages(pages_of(world).values(), pages_of(theirs).values())


def _check_maps(world, theirs):
    delves = world.situation.delves
    seen = {id for it in delves for id in (*it.entered, *it.shown) if id not in it.covered}
    shared = [one for one in all_maps(world).values() if one.shared]
    shared = [one._replace(areas=areas_on(world, one)) for one in shared]
    assert len(theirs) <= len(shared), "players have an unshared map"
    for map in theirs:
        assert not (map.name or map.areas or map.labels or map.adventure)
        assert {it.room for it in map.fog.rooms} <= seen, "players have an unseen room"
        assert any(_is_part_of(map, whole, seen) for whole in shared), "players have too much"


def _is_part_of(map, whole, seen):
    boxes = [it.box for it in whole.areas if it.room in seen]
    covers = [it.box for it in whole.secrets if not it.shown]
    if map.picture:
        inside = all(any(box.overlap(it) == it for box in boxes) for it in map.fog.clear)
        over = {box for box in covers if any(box.overlap(it).size for it in map.fog.clear)}
        return map.picture == whole.picture and inside and over == {it.box for it in map.secrets}
    if not (plan := whole.plan):
        return False

    def outside(things, barred, unless=()):
        centres = (it.centre for it in plan.boxes(things))
        return {
            thing
            for thing, at in zip(things, centres, strict=True)
            if any(box.holds(at) for box in unless) or not any(box.holds(at) for box in barred)
        }

    keyed = [it.box for it in whole.areas]
    allowed = outside(plan.chambers, keyed, unless=boxes) | outside(plan.doors, covers)
    first, things = map.plan.chambers[0], (*map.plan.chambers, *map.plan.doors)
    return any(  # theirs has been moved
        {it._replace(x=it.x + at.x - first.x, y=it.y + at.y - first.y) for it in things} <= allowed
        for at in plan.chambers
    )


def _check_pages(whole, theirs):
    assert sorted(one.title for one in theirs) == sorted(one.title for one in whole if one.revealed)
    assert not any(one.gm_lines or one.as_seen or one.drafted_as for one in theirs)
    assert all(one.revealed for one in whole if one.author != GM)
    gms = [name_key(one.title) for one in whole if one.author == GM]
    assert len(set(gms)) == len(gms), "two of the GM's pages have one title"


def check_secret_entry(before, after):
    """G13: `enter --secret` lifts no fog and moves no mark."""
    was, now = (dict(all_maps(players_world(it))) for it in (before, after))
    assert was == now, "a secret move shows on the map"
