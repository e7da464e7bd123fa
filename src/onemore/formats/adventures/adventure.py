"""What reading an adventure gives, and the same with names that a campaign can hold."""

from collections import Counter
from typing import Any, Literal, NamedTuple

from onemore.formats.bestiaries import Monster, stored_names
from onemore.formats.bestiaries.limits import MAX_OUTSIDE
from onemore.formats.bestiaries.names import letters
from onemore.formats.maps.found import FoundMap
from onemore.formats.tables import Reading, as_json
from onemore.text import folded, shortened


class Occupant(NamedTuple):
    name: str
    count: str  # type: ignore[assignment]
    """A number or dice."""
    block: int | None = None
    """Its place among the adventure's monsters; None for one that was known already."""


class Hazard(NamedTuple):
    """R5, as a room's prose tells it."""

    stat: str | None
    """None if the prose names none."""
    damage: str
    half: bool
    everyone: bool
    words: str
    """Its sentence, without marks, and on one line."""


class Doubt(NamedTuple):
    kind: Literal["guessed", "unplaced", "unknown"]
    """It is in the room on a guess; it is named, and isn't in the room; or it has a count, and
    nothing of its name has a stat block."""
    monster: Occupant
    words: str
    """Those that it came from, without marks."""

    def __str__(self) -> str:
        name, count = self.monster[:2]
        said = {
            "guessed": f"{count} × {name} is here on a guess",
            "unplaced": f"{name} is named, and wasn't put here",
            "unknown": f"{name} has no stat block, and wasn't put here",
        }
        return f"{said[self.kind]}: “{self.words}”"


class Room(NamedTuple):
    key: str
    name: str
    text: str
    """Markdown, as it was written."""
    monsters: tuple[Occupant, ...]
    beats: tuple[str, ...]
    hazards: tuple[Hazard, ...] = ()
    doubts: tuple[Doubt, ...] = ()

    def json(self) -> dict[str, Any]:
        return {
            **{"key": self.key, "name": self.name, "text": self.text, "beats": list(self.beats)},
            "monsters": [{"name": one.name, "count": one.count} for one in self.monsters],
            "hazards": [one._asdict() for one in self.hazards],
            "warnings": [str(one) for one in self.doubts],
        }


class Adventure(NamedTuple):
    title: str
    rooms: tuple[Room, ...]
    monsters: tuple[Monster, ...]
    tables: tuple[Reading, ...]
    warnings: tuple[str, ...]
    outside: str = ""
    """The Markdown that is in no room."""
    exported: bool = False
    """Whether onemore wrote it, with the GM's changes in it."""
    maps: tuple[FoundMap, ...] = ()
    """Those that its own files give the geometry of."""

    def json(self) -> dict[str, Any]:
        return {
            "title": self.title,
            "rooms": [room.json() for room in self.rooms],
            "monsters": [monster.json() for monster in self.monsters],
            "tables": [as_json(*reading) for reading in self.tables],
            "warnings": list(self.warnings),
        }


def within_limit(outside: str, warnings: list[str]) -> str:
    """As much of the text outside the rooms as is kept. A cut is warned of."""
    if len(outside) > MAX_OUTSIDE:
        warnings.append(f"Its text outside the rooms was cut to {MAX_OUTSIDE:,} characters.")
    return shortened(outside, MAX_OUTSIDE)


def as_stored(adventure: Adventure) -> Adventure:
    """With `stored_names` in its bestiary and its rooms, each monster once, and each key once."""
    names = stored_names(adventure.monsters)
    monsters: dict[str, Monster] = {}
    for name, monster in zip(names, adventure.monsters, strict=True):
        monsters.setdefault(name, monster._replace(name=name))
    places = {name: at for at, name in enumerate(monsters)}

    def renamed(one: Occupant) -> Occupant:
        if one.block is None:
            return one
        return Occupant(names[one.block], one.count, places[names[one.block]])

    rooms = [
        room._replace(monsters=tuple(map(renamed, room.monsters)))
        for room in with_distinct_keys(adventure).rooms
    ]
    return adventure._replace(rooms=tuple(rooms), monsters=tuple(monsters.values()))


def with_distinct_keys(adventure: Adventure) -> Adventure:
    keys = distinct_keys([room.key for room in adventure.rooms])
    rooms = (room._replace(key=key) for key, room in zip(keys, adventure.rooms, strict=True))
    return adventure._replace(rooms=tuple(rooms))


def distinct_keys(keys: list[str]) -> list[str]:
    """A key that comes again takes a letter: a second room 1 is 1b."""
    taken, repeats, distinct = set(map(folded, keys)), Counter[str](), []
    for printed in keys:
        key, plain = printed, folded(printed)
        while repeats[plain] and folded(key) in taken:
            key = printed + letters(repeats[plain])
            repeats[plain] += 1
        repeats[plain] = repeats[plain] or 1
        taken.add(folded(key))
        distinct.append(key)
    return distinct
