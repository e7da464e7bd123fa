"""From a file or a paste to an adventure."""

from collections.abc import Callable, Iterable
from pathlib import Path, PurePath

from onemore.errors import Malformed
from onemore.files import file_bytes
from onemore.formats.adventures.adventure import Adventure, distinct_keys
from onemore.formats.adventures.beats import is_move
from onemore.formats.adventures.keys import Heading, keyed_headings, keys_in_bold
from onemore.formats.adventures.listed import listed_rooms
from onemore.formats.adventures.rooms import Cast, rooms_of, text_outside
from onemore.formats.adventures.tables import is_row, table_places, tables_in
from onemore.formats.bestiaries.finding import Found, monsters_in
from onemore.formats.bestiaries.limits import MAX_BYTES, MAX_OUTSIDE, MAX_ROOMS
from onemore.formats.bestiaries.lines import Line, clean, front_title, lines_of
from onemore.formats.bestiaries.reading import LOOKED_FOR, few, text_of
from onemore.formats.tables.limits import at_most

_ROOMS = "headings that start with a key, like '## 1. Yard' or '## Room 2: Loft'"

IsBeat = Callable[[str], bool]


def read_file(path: Path, known: Iterable[str] = (), is_beat: IsBeat = is_move) -> Adventure:
    """The adventure in a file. Nothing that it links to is read."""
    return read_bytes(file_bytes(path, MAX_BYTES), path.name, known, is_beat)


def read_bytes(
    data: bytes, filename: str, known: Iterable[str] = (), is_beat: IsBeat = is_move
) -> Adventure:
    """The adventure in an upload."""
    text, warning = text_of(data)
    adventure = read_text(text, filename, known, is_beat)
    return adventure._replace(warnings=(*[warning] * bool(warning), *adventure.warnings))


def read_text(
    text: str, filename: str = "", known: Iterable[str] = (), is_beat: IsBeat = is_move
) -> Adventure:
    """The adventure in a paste. Refused if it has no rooms, monsters or tables.

    Rooms may name the `known` monsters too. `is_beat` says which inline code is a move.
    """
    lines = lines_of(text)
    warnings: list[str] = []
    found = monsters_in(lines, "", warnings, brief=True)
    own_lines = (one.block for one in found if not one.block.before.strip())  # not a row's aside
    taken = {at for block in own_lines for at in range(block.start, block.end)}
    places = table_places(lines, taken)
    rolled = {at for place in places for at in place if is_row(lines[at])}
    headings = _headings(lines, found, rolled, warnings)
    at_most(len(headings), MAX_ROOMS, "rooms")
    keyed = {heading.at: heading for heading in headings}
    found = [_named(one, keyed.get(one.title.at)) for one in found]
    cast = Cast(found, known, rolled)
    rooms = rooms_of(lines, headings, cast, is_beat, warnings)
    tables = tables_in(lines, places, warnings)
    if not (rooms or found or tables):
        raise Malformed(
            f"No room, monster or table was found. For rooms onemore looked for {_ROOMS}; for "
            f"monsters, {LOOKED_FOR}; and for tables, numbered rows."
        )
    if not rooms:
        warnings.insert(0, f"No rooms were found; onemore looked for {_ROOMS}.")
    for room, key in zip(rooms, distinct_keys([room.key for room in rooms]), strict=True):
        if key != room.key:
            warnings.append(f"The key {room.key} comes again; that room is entered as {key}.")
    name = _title(lines, set(keyed)) or clean(PurePath(filename).stem) or "Adventure"
    monsters = tuple(one.monster for one in found)
    outside = text_outside(lines, headings, cast).removeprefix(f"# {name}\n").strip()
    if len(outside) > MAX_OUTSIDE:
        warnings.insert(0, f"Its text outside the rooms was cut to {MAX_OUTSIDE:,} characters.")
        outside = f"{outside[:MAX_OUTSIDE]}…"
    return Adventure(name[:200], tuple(rooms), monsters, tuple(tables), few(warnings), outside)


def _headings(
    lines: list[Line], found: list[Found], rolled: set[int], warnings: list[str]
) -> list[Heading]:
    """Where the rooms start: at keyed headings or, with a warning, at the next best thing."""
    names = {one.title.at for one in found}
    if headings := keyed_headings(lines, names):
        return headings
    if headings := keys_in_bold(lines, names):
        warnings.append("No heading has a key, so the keys in bold were taken as rooms.")
    elif headings := listed_rooms(lines, rolled):
        warnings.append("No heading has a key, so numbered paragraphs were taken as rooms.")
    return headings


def _named(found: Found, room: Heading | None) -> Found:
    """A stat block that has only a room's heading above it takes that room's name."""
    monster, title, block = found
    if room is None or title.at >= block.start:
        return found
    guess = "It has no name of its own, so it took its room's."
    monster = monster._replace(name=room.name, warnings=(*monster.warnings, guess))
    return Found(monster, title._replace(count=""), block)


def _title(lines: list[Line], rooms: set[int]) -> str:
    """The one in the front matter, or else a heading of the top level before any room."""
    tops = (line.text for line in lines[: min(rooms, default=len(lines))] if line.level == 1)
    return front_title(lines) or " ".join(next(tops, "").split())
