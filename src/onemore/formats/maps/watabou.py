"""The geometry in the JSON that Watabou's One Page Dungeon exports."""

from typing import Any

from onemore.engine.world.maps import (
    MAX_BOXES,
    MAX_CELLS,
    MAX_CHAMBER,
    MAX_CHAMBERS,
    Chamber,
    Door,
    DoorKind,
    Plan,
)
from onemore.errors import Malformed
from onemore.formats.documents.watabou import is_dungeon, keyed_notes
from onemore.formats.maps.found import FoundMap

_KINDS: dict[object, DoorKind] = {
    **{0: "open", 2: "arch", 4: "bars", 6: "secret"},
    **dict.fromkeys((3, 8, 9), "stairs"),
}
"""By a door's `type`. The rest are doors of one sort or another."""
_ENTRANCE = 3
_TOO_LARGE = (
    f"The dungeon is too large to draw: the limits are {MAX_CHAMBERS:,} chambers, each "
    f"{MAX_CHAMBER} cells across, and {MAX_CELLS} cells across the whole."
)


def map_in(dungeon: Any, name: str) -> FoundMap | None:
    """Its plan, with each note's chamber as that key's area. None if the JSON is something else;
    refused if it is broken or too large."""
    if not is_dungeon(dungeon):
        return None
    try:
        return _found(dungeon, name)
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
        raise Malformed("The dungeon's rects or doors are broken; export it again.") from None


def _cell(record: dict[str, Any]) -> tuple[int, int]:
    return int(record["x"]), int(record["y"])


def _found(dungeon: dict[str, Any], name: str) -> FoundMap:
    if max(len(dungeon["rects"]), len(dungeon.get("doors") or ())) > 2 * MAX_CHAMBERS:
        raise Malformed(_TOO_LARGE)
    doors = sorted(dungeon.get("doors") or (), key=lambda one: one.get("type") != _ENTRANCE)
    doorways = {_cell(one) for one in doors}
    rects = [
        Chamber(*_cell(one), int(one["w"]), int(one["h"]), bool(one.get("rotunda")))
        for one in dungeon["rects"]
    ]
    if min(min(one.width, one.height) for one in rects) < 1:
        raise ValueError("a rect is empty")
    rects = [one for one in rects if one.width * one.height > 1 or one[:2] not in doorways]
    dx, dy = (1 - min(axis) for axis in zip(*(one[:2] for one in rects), *doorways, strict=True))
    if not rects:
        raise ValueError("it has only doors")
    plan = Plan(
        tuple(one._replace(x=one.x + dx, y=one.y + dy) for one in rects),
        tuple(
            Door(x + dx, y + dy, bool(one.get("dir", {}).get("x")), _KINDS.get(one["type"], "door"))
            for one in doors
            for x, y in [_cell(one)]
        ),
    )
    width, height = plan.size
    widest = max(max(one.width, one.height) for one in rects)
    if len(rects) > MAX_CHAMBERS or max(width, height) > MAX_CELLS or widest > MAX_CHAMBER:
        raise Malformed(_TOO_LARGE)

    def points(key: str) -> tuple[tuple[int, int], ...]:
        moved = ((x + dx, y + dy) for x, y in map(_cell, (dungeon.get(key) or ())[:MAX_BOXES]))
        return tuple((x, y) for x, y in moved if 0 <= x < width and 0 <= y < height)

    boxes = plan.boxes(plan.chambers)
    areas = (
        (key, box)
        for key, note in keyed_notes(dungeon)[:MAX_BOXES]
        for one, box in zip(rects, boxes, strict=True)
        if "pos" in note
        and 0 <= note["pos"]["x"] - one.x < one.width
        and 0 <= note["pos"]["y"] - one.y < one.height
    )
    plan = plan._replace(columns=points("columns"), water=points("water"))
    return FoundMap(name, plan=plan, areas=(*dict.fromkeys(areas),)[:MAX_BOXES])
