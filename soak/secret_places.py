"""The part of the `secrets` evening that is played in rooms, on maps and in the journal."""

from typing import NamedTuple

from soak import places
from tests.maps import samples
from tests.maps.samples import BLUE, GREEN, RED

PLANTS = {
    "a map's name": "(Zq|Xj)(cellars|attic|chart)",
    "the name of a room that wasn't entered": "(Zq|Xj)(den|crypt)",
    "the text of a room on the map": "(Zq|Xj)rubble",
    "a dungeon's title": "(Zq|Xj)salt",
    "a note on a room": "(Zq|Xj)jammed",
    "a stash in another room": "(Zq|Xj)coffer",
    "what is in a stash in another room": "(Zq|Xj)crown",
    "an unrevealed page's title": "(Zq|Xj)plot",
    "an unrevealed page's text": "(Zq|Xj)scheme",
    "a page's text for the GM": "(Zq|Xj)spy",
    "a page's title before it was revealed": "(Zq|Xj)draft",
    "a secret change to a page": "(Zq|Xj)lie",
}
COLOURS = {
    "the pixels of an unseen room": ((1, 101, 201), (2, 102, 202)),
    "the pixels outside any room": ((11, 111, 211), (12, 112, 212)),
    "the pixels under a cover": ((21, 121, 221), (22, 122, 222)),
    "the pixels of an unseen room inside a seen one": ((31, 131, 231), (32, 132, 232)),
    "an unshared map": ((41, 141, 241), (42, 142, 242)),
    "the picture of an unrevealed page": ((51, 151, 251), (52, 152, 252)),
    "a picture that a page got in secret": ((61, 161, 61), (62, 162, 62)),
}
"""Each has a colour at either table."""
OPEN_COLOURS = {RED, GREEN, BLUE}
"""Those of rooms 1, 2 and 3 of the cellars."""
KEY = """# Cellars

## 1. Stair
> It is steep.

Under the {word}rubble is a letter from [[{word}plot]]. `journal reveal {word}plot`

## 2. Hall
Eels, and {word}rubble.

## 3. Well
Wet.

## 4. {word}den
Eels.

## 5. {word}crypt
In the midst of the hall.
"""


def files(twin, word):
    """By name, which less the word is what `EVENING` calls each."""
    unseen, outside, covered, inside, attic, sketch, likeness = (
        pair[twin] for pair in COLOURS.values()
    )
    cellars = samples.stripes((RED, GREEN, BLUE, unseen, outside), (500, 100))
    cellars.paste(covered, (25, 20, 50, 40))
    cellars.paste(inside, (125, 40, 175, 60))

    def plain(colour):
        return samples.saved(samples.stripes([colour], (60 + twin, 40)))

    return {
        "key.md": KEY.format(word=word).encode(),
        "dungeon.json": _dungeon(twin, word).encode(),
        f"{word}cellars.png": samples.saved(cellars),
        f"{word}attic.png": plain(attic),
        "sketch.png": plain(sketch),
        "likeness.png": plain(likeness),
        "portrait.png": places.PORTRAIT,
    }


def _dungeon(twin, word):
    """Alike in room 1, the way to it and room 3. One has more rooms, and reaches further up and to
    the left; its secret door is in another place, and its unseen floor has other things on it."""
    seen = samples.PORCH, samples.HALL, samples.ONE, samples.PASSAGE, samples.THREE
    two, four = ((samples.TWO, samples.FOUR), ((2, -9, 9, 8), (8, 4, 5, 5)))[twin]
    far = [(-30, -20, 4, 4), (15, 5, 4, 4)] * twin
    secret = [[samples.SECRET], [(8, 3, 0, 6), (16, 4, 0, 6)]][twin]
    rooms = [samples.ONE, two, samples.THREE, four, *far]
    spots = [{"x": 7, "y": 1}, {"x": 7 + twin, "y": -3}, {"x": 8, "y": 6 + twin}]
    return samples.watabou(
        *(*far, *seen, two, four),
        doors=[*secret, *samples.DOORS],
        notes=[(str(key), room) for key, room in enumerate(rooms, 1)],
        **{"title": f"{word}salt", "columns": spots, "water": spots},
    )


class Look(NamedTuple):
    """A pause in `EVENING`, to fetch `PATHS` and give `LINES`."""

    when: str
    colours: set
    """Those of `OPEN_COLOURS` that the players' map must then have."""


EVENING = (
    *("adventure import {dungeon}", "map share on", "map rename {word}chart", "enter 1"),
    *("room note 1 {word}jammed", "map reveal 3", "map hide 3", "enter 3", "enter 4 --secret"),
    Look("in the dungeon", set()),
    *("leave", "adventure import {key}", "map add {cellars}"),
    *(f"map place {key} {20 * key - 20},0,20,100" for key in (1, 2, 3)),
    *("map place 4 60,0,{hd},100", "map place 5 25,40,10,20", "map cover 5,20,5,20"),
    *(
        "map cover 70,{hd},5,5",
        "map cover 58,80,20,10",
        "map share on",
        "map add {attic}",
        "map place 1 0,0,100,100",
    ),
    *("enter 1", "reveal", "room note 1 '{word}jammed eels'", "room note 4 {word}jammed"),
    *("stash Chest --here --holding 'rope, 9 gp'", "carry Ana Darts --uses 9 --bulk 0"),
    *("Ana: give Ana Chest Darts --uses 4", "Ana: drop Ana Darts", "enter 2"),
    *("stash {word}coffer --secret", "room put 1 {word}coffer", "room put 4 {word}coffer"),
    *("loot Chest {word}crown", "earn Chest {hd}", "rename Chest {word}coffer2"),
    "journal write {word}plot --kind person --text '{word}scheme eels' --picture {sketch}",
    "journal write {word}draft --kind person --gm-text '{word}spy eels' --picture {portrait}",
    "journal write {word}draft --title Nan --text 'Sells eels to [[{word}plot|a man]].'",
    *("journal reveal Nan", "journal write Nan --gm-text '{word}spy [[{word}plot]]'"),
    "journal write Nan --text '{word}lie eels' --picture {likeness} --secret",
    *("journal write Ghost --text {word}scheme", "Ana: journal write Ghost --text 'See [[Nan]].'"),
    *("journal write players/Ghost --gm-text {word}spy", "journal reveal {word}plot --secret"),
    Look("in the hall", {RED, GREEN}),
    *("Ana: journal remove Ghost", "map reveal 3", "map hide 1", "enter {unseen} --secret"),
    Look("after a secret move", {GREEN, BLUE}),
    "leave",
)
PATHS = (
    *("/", "/play", "/journal", "/log", "/paper/recap", "/paper/recap.md", "/page/panel/journal"),
    *(f"/page/maps/players?map={number}" for number in range(1, 5)),
    *(f"/page/panel/map?who={number}" for number in range(4)),
    *(f"/page/panel/map?how={how}&what=secret+1" for how in ("all", "mark")),
    *(f"/page/panel/journal?what={word}" for word in ("eels", "Zq", "Xj", "den", "jammed")),
    *(f"/page/panel/link?what={title}" for title in ("Nan", "Ghost", "1", "4", "Nan&how=large")),
    *(f"/page/panel/write?what={title}" for title in ("Nan", "Ghost", "players/Ghost")),
    *(f"/page/panel/link?who=rooms&what={id}" for id in range(1, 12, 3)),
    places.picture_address(places.PORTRAIT),
)
LINES = (
    *("journal list", "journal show Nan", "journal show Ghost", "journal show plot", "map list"),
    *("journal show players/Ghost", "journal show draft", "journal remove plot", "show Chest"),
    *("search eels", "search Zq", "search Xj", "search spy", "search crown", "search den"),
    *("show coffer", "show Floor", "give Floor Ana Darts --odds", "log --search eels"),
)
FOR_THE_GM = ("log --last 1000", "search eels", "search rubble", "search crypt", "journal list")
