"""From a file, a folder or a paste to an adventure."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path, PurePath

from onemore.engine.world.maps import MAX_MAPS
from onemore.errors import Malformed
from onemore.formats.adventures import outline
from onemore.formats.adventures.adventure import Adventure, Room, distinct_keys, within_limit
from onemore.formats.adventures.cast import Cast, without_asides
from onemore.formats.adventures.exported import is_exported, read_exported
from onemore.formats.adventures.outline import Span
from onemore.formats.adventures.rooms import room_in, room_of, text_of
from onemore.formats.adventures.tables import (
    Place,
    rows_of,
    table_places,
    tables_in,
    unknown_wanderers,
)
from onemore.formats.bestiaries.finding import Found, monsters_in
from onemore.formats.bestiaries.limits import MAX_ROOMS
from onemore.formats.bestiaries.reading import LOOKED_FOR, first_of
from onemore.formats.documents import Document, Folder, Line, at_most, at_path, pasted, uploaded
from onemore.formats.documents.blocks import FRONT_MATTER
from onemore.formats.documents.folders import with_embeds
from onemore.formats.documents.inline import clean
from onemore.formats.maps import watabou
from onemore.formats.maps.found import FoundMap
from onemore.rulesets.core.maps import MAX_MAP_NAME
from onemore.text import few, printable, shortened

_ROOMS = "headings or paragraphs that start with a key, like '1. Yard' or 'Room 2: Loft'"
_OF_THINGS = re.compile(
    r"[\W\d_]*(?:monsters|bestiary|creatures|npcs|items|spells|tables|templates)", re.I
)
"""A folder whose notes are no rooms, however they are numbered."""
_BY_HEADINGS = " If its headings are its rooms, say so: with --headings, or on the Prep page."


def read_path(path: Path, known: Iterable[str] = (), headings: bool = False) -> Adventure:
    """The adventure in a file or a folder."""
    return adventure_of(at_path(path), known, headings=headings)


def read_bytes(data: bytes, filename: str, known: Iterable[str] = ()) -> Adventure:
    """The adventure in an upload."""
    return adventure_of(uploaded([(filename, data)]), known)


def read_text(text: str, filename: str = "", known: Iterable[str] = ()) -> Adventure:
    """The adventure in a paste."""
    return adventure_of(Folder(PurePath(filename).stem, [pasted(text, filename)]), known)


def room_from(text: str, known: Iterable[str] = ()) -> Room:
    """A room with no key or name, from the text that a GM has typed for it."""
    return room_in("", "", text, Cast([], known), [])


@dataclass
class _Part:
    """What one document holds."""

    document: Document
    found: list[Found]
    spans: list[Span]
    places: list[Place]
    rolled: set[int]
    """The lines of its tables. What they may bring isn't in their room."""


def adventure_of(folder: Folder, known: Iterable[str] = (), *, headings: bool = False) -> Adventure:
    """The adventure in some documents. Refused if it has no rooms, monsters or tables.

    Rooms may name the `known` monsters too. With `headings`, rooms need no keys.
    """
    warnings, several = [*folder.warnings], len(folder.documents) > 1
    if not several and is_exported(folder.documents[0]):
        return read_exported(folder.documents[0], known)
    folder = with_embeds(folder)
    each = zip(folder.documents, monsters_in(folder, warnings, brief=True), strict=True)
    parts = [_part(*both, several, headings, warnings) for both in each]
    monsters = [one.monster for part in parts for one in part.found]
    spans = [one for part in parts for one in part.spans]
    at_most(len(spans), MAX_ROOMS, "rooms")
    befores = accumulate((len(part.found) for part in parts), initial=0)
    owns = [own for pair in zip(parts, befores, strict=False) for own in _own_blocks(*pair)]
    cast = Cast(monsters, known, {at for own in owns for at, _ in own})
    held = ((part, span) for part in parts for span in part.spans)
    keyed = [*zip(held, outline.map_keys(spans, warnings), strict=True)]
    rooms = [
        _room(part, span, key, own, cast, warnings)
        for ((part, span), key), own in zip(keyed, owns, strict=True)
    ]
    maps = [*filter(None, (_map(part, keyed, warnings) for part in parts))]
    rooms = without_asides(rooms)
    listed = several or any(one.key.kind != "heading" for one in spans)
    if listed and len({it.key for it in rooms if it.key.isdecimal()}) == len(rooms):
        rooms.sort(
            key=lambda room: int(room.key)
        )  # a page's boxes and a folder's notes have no order
    tables = tables_in([(part.document, part.places) for part in parts], warnings)
    warnings += unknown_wanderers(tables, cast)
    advice = "" if headings else _BY_HEADINGS
    if not (rooms or monsters or tables):
        raise Malformed(
            f"No room, monster or table was found. For rooms onemore looked for {_ROOMS}; for "
            f"monsters, {LOOKED_FOR}; and for tables, numbered rows.{advice}"
        )
    if not rooms:
        warnings.insert(0, f"No rooms were found; onemore looked for {_ROOMS}.{advice}")
    warnings += _of_keys([room.key for room in rooms])
    if idle := [it.document.name for it in parts if not (it.spans or it.found or it.places)]:
        warnings.append(f"No room, monster or table was found in {few(idle, 5)}.")
    title = _title(parts, folder.name)
    outside = "\n\n".join(filter(None, map(_outside, parts))).removeprefix(f"# {title}\n").strip()
    outside = within_limit(outside, warnings)
    read = Adventure(title, (*rooms,), (*monsters,), (*tables,), first_of(warnings), outside)
    return read._replace(maps=(*maps,)[:MAX_MAPS])


def _map(
    part: _Part, keyed: list[tuple[tuple[_Part, Span], str]], warnings: list[str]
) -> FoundMap | None:
    """The document's own, if it is Watabou's, with the keys that its rooms have been given."""
    document = part.document
    name = shortened(document.title or "Map", MAX_MAP_NAME)
    try:
        found = watabou.map_in(document.data[0], printable(name)) if document.data else None
    except Malformed as why:
        warnings.append(f"No map was drawn. {why}")
        return None
    if not found:
        return None
    keys = {span.key.key: key for (its, span), key in keyed if its is part}
    return found._replace(areas=tuple((keys[key], box) for key, box in found.areas if key in keys))


def _part(
    document: Document, found: list[Found], several: bool, headings: bool, warnings: list[str]
) -> _Part:
    own, lines = list[str](), document.lines
    names = {one.title.at: one.title.name for one in reversed(found) if lines}
    # A block that starts inside a line may be an aside in a table's row.
    blocks = [(one.block, bool(one.block.before.strip())) for one in found]
    taken = {at for block, aside in blocks for at in range(block.start + aside, block.end)}
    if headings:
        heads = {it[0].start for it in table_places(document.blocks, taken, set()) if it[1:]}
        spans = outline.by_headings(document, names.keys() | heads, several)
    else:
        spans = outline.spans_in(document, names, own)
        is_monster = not spans and any(lines[at].is_heading and at < 20 for at in names)
        spans = [] if is_monster else outline.as_a_note(document, spans, several) or spans
    if several and _OF_THINGS.fullmatch(PurePath(document.name).parent.name):
        spans = []
    warnings += [f"{document.name}: {one}" for one in own] if several else own
    keyed = {one.key.at: one for one in spans}
    places = [*table_places(document.blocks, taken, set(keyed))]
    found = [_named(one, keyed.get(one.title.at)) for one in found]
    return _Part(document, found, spans, places, {at for one in places for at in rows_of(one)})


def _named(found: Found, room: Span | None) -> Found:
    """A stat block that has only a room's heading above it takes that room's name."""
    monster, title, block = found
    if room is None or title.at >= block.start or not room.key.name:
        return found
    guess = "It has no name of its own, so it took its room's."
    monster = monster._replace(name=room.key.name, warnings=(*monster.warnings, guess))
    return Found(monster, title._replace(count=""), block)


def _own_blocks(part: _Part, before: int) -> Iterator[list[tuple[int, Found]]]:
    """Each room's stat blocks with their places, given how many are in earlier documents."""
    starts = [one.block.start for one in part.found]
    for key, end, *_ in part.spans:
        within = range(bisect_left(starts, key.at), bisect_left(starts, end))
        yield [(before + at, part.found[at]) for at in within if starts[at] not in part.rolled]


def _room(
    part: _Part, span: Span, key: str, own: list[tuple[int, Found]], cast: Cast, warnings: list[str]
) -> Room:
    lines, below = part.document.lines, range(span.key.at + 1, span.end)
    blocks = (one.block for _, one in own if not one.block.before.strip())
    skipped = {at for block in blocks for at in range(block.start, block.end)}
    prose = [Line("", marked=span.key.name, level=1), Line("", marked=span.key.rest)]
    prose += [Line("") if at in part.rolled or at in skipped else lines[at] for at in below]
    room = Room(key, span.key.name, text_of(span.key, lines[below.start : below.stop]), (), ())
    return room_of(room, prose, own, cast, warnings)


def _of_keys(keys: list[str]) -> list[str]:
    """Warnings of keys that come again, and of gaps, which may be rooms that were missed."""
    pairs = zip(keys, distinct_keys(keys), strict=True)
    said = [
        f"The key {old} comes again; that room is entered as {new}."
        for old, new in pairs
        if old != new
    ]
    ends = [[*map(int, re.findall("[0-9]+", it))] for it in keys if re.fullmatch("[0-9][^.]*", it)]
    held = {number for one in ends for number in range(one[0], one[-1] + 1)}
    missing = [number for number in range(1, max(held, default=0)) if number not in held]
    if missing and "1-1" not in keys and len(missing) * 2 <= len(held):
        said.append(
            f"No room has the key {few(missing)}; look at the room before, which may hold it."
        )
    return said


def _outside(part: _Part) -> str:
    """The Markdown that is in no room, such as the hook and the ending."""
    inside = {at for one in part.spans for at in range(one.key.at, one.end)}
    lines = [one for at, one in enumerate(part.document.lines) if at not in inside]
    front = sum(one.fence == FRONT_MATTER for one in lines)
    kept = (one.raw.rstrip() or one.text * bool(part.spans) for one in lines[front + bool(front) :])
    return "\n".join(kept).strip()


def _title(parts: list[_Part], name: str) -> str:
    """Its front matter's, or a heading of the top level before any room, or its file's name."""
    document, spans = parts[0].document, parts[0].spans
    lines = [one for one in document.lines[: spans[0].key.at if spans else None] if one.text]
    tops = [one.text for one in lines if one.level == 1] + [it.text for it in lines[:1] if it.level]
    own = "" if parts[1:] and spans and not lines else document.title or next(iter(tops), "")
    title = (name or own) if parts[1:] else (own or name)
    return " ".join(clean(title).split())[:200] or "Adventure"
