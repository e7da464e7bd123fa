"""The JSON that Watabou's One Page Dungeon exports."""

from typing import Any

from onemore.formats.documents.blocks import Converted
from onemore.formats.documents.inline import escaped


def is_dungeon(value: Any) -> bool:
    return isinstance(value, dict) and "rects" in value


def keyed_notes(dungeon: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
    """Its notes in order, each with its key. With none, its first chamber is room 1."""
    notes = dungeon.get("notes")
    rooms = [one for one in notes if isinstance(one, dict)] if isinstance(notes, list) else []
    match dungeon["rects"]:
        case [{"x": x, "y": y}, *_] if not rooms:
            rooms = [{"text": "The way in.", "pos": {"x": x, "y": y}}]
    rooms.sort(key=lambda note: _words(note, "ref").zfill(9))
    return [(_words(note, "ref") or str(number), note) for number, note in enumerate(rooms, 1)]


def converted(dungeon: Any) -> Converted | None:
    """Its story, and a room for each note; None if the JSON is something else."""
    if not is_dungeon(dungeon):
        return None
    title = _words(dungeon, "title")
    parts = [f"# {escaped(title) or 'Dungeon'}", escaped(_words(dungeon, "story"))]
    for key, note in keyed_notes(dungeon):
        parts += [f"## {escaped(key)}.", escaped(_words(note, "text"))]
    return Converted("\n\n".join(parts), title)


def _words(record: dict[str, Any], key: str) -> str:
    value = record.get(key)
    return " ".join(str(value).split()) if isinstance(value, str | int) else ""
