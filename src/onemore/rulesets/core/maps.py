"""D13: finding a map by its number, reading a box as it is typed, and what is where on a map."""

import re
from collections.abc import Iterator, Sequence

from onemore.engine.commands import Kind
from onemore.engine.world.adventures import rooms_of, title_of
from onemore.engine.world.homebrew import RoomId
from onemore.engine.world.maps import MAX_MAPS, WHOLE, Area, Box, Map, maps_of
from onemore.engine.world.state import World
from onemore.errors import Malformed, Unknown
from onemore.text import between, counted, folded, quoted

MAX_MAP_NAME = 100
_PERCENT = r"([0-9]{1,3}(?:\.[0-9]*)?|\.[0-9]+) ?%?"
_BOX = re.compile(r"(?: ?, ?| )".join([_PERCENT] * 4))
_ROUNDING = WHOLE // 1_000
"""How far past the edge a box may go, as thirds that are typed as 33.4 do."""


def check_adventure(world: World) -> None:
    if not world.situation.present:
        raise Unknown(
            "A map belongs to an adventure, and the campaign has none yet.",
            "'adventure import' or 'adventure new' brings one",
        )


def map_ids(world: World) -> list[str]:
    """The present adventure's, in the order of their numbers. Refused if it has none."""
    check_adventure(world)
    if not (ids := [*maps_of(world)]):
        raise Unknown(f"{title_of(world)} has no map.", "'map add' brings one")
    return ids


def map_numbered(world: World, number: int) -> str:
    if number > len(ids := map_ids(world)):
        raise Unknown(
            f"There is no map {number}: {title_of(world)} has {counted(len(ids), 'map')}."
        )
    return ids[number - 1]


def read_box(word: str) -> Box:
    """`X,Y,W,H`, in percent of the map from its top left."""
    if not (found := _BOX.fullmatch(" ".join(word.split()))):
        raise Malformed(f"{quoted(word)} isn't an area; give X,Y,W,H in percent, as 10,20,15,7.5.")
    x, y, width, height = (round(float(one) * WHOLE / 100) for one in found.groups())
    if max(x + width, y + height) > WHOLE + _ROUNDING:
        raise Malformed(f"{quoted(word)} goes off the map: X + W and Y + H can be 100 at most.")
    if not (box := Box(x, y, min(WHOLE, x + width), min(WHOLE, y + height))).size:
        raise Malformed(f"{quoted(word)} has no width or no height.")
    return box


def in_percent(box: Box) -> list[float]:
    """X, Y, W and H, as `read_box` takes them."""
    parts = box.left, box.top, box.right - box.left, box.bottom - box.top
    return [round(one * 100 / WHOLE, 4) for one in parts]


def rooms_in_chambers(map: Map, areas: Sequence[Area]) -> list[set[RoomId]]:
    """For each chamber of its plan, the rooms that have its centre in one of those areas."""
    centres = (one.centre for one in (map.plan.boxes(map.plan.chambers) if map.plan else ()))
    return [{one.room for one in areas if one.box.holds(centre)} for centre in centres]


def _numbers_in(key: str) -> Iterator[str]:
    """What a map may print for that key: `16-17` is there as 16 and as 17."""
    yield from folded(key).split(",")
    if ends := re.fullmatch("([0-9]{1,3})-([0-9]{1,3})", key):
        yield from map(str, range(int(ends[1]), int(ends[2]) + 1))


def offers_on(world: World, map: Map) -> list[Area]:
    """The areas that its printed numbers suggest, for the rooms that have none on it. A map of one
    level may print 3 for the room that is keyed 2.3 or B3, so a number stands for the first room
    that has it and is on no other map."""
    if not map.labels:
        return []
    others = (one for one in maps_of(world).values() if one.place != map.place)
    elsewhere = {it.room for one in others for it in one.areas}
    rooms = sorted(rooms_of(world).items(), key=lambda pair: pair[0] in elsewhere)
    meant: dict[str, RoomId] = {}
    for id, room in rooms:
        bare = re.findall("^(?:[0-9]+[.]|[a-z]+-?)([0-9]+[a-z]?)$", folded(room.key))
        for number in (*_numbers_in(room.key), *bare):
            meant.setdefault(number, id)
    marked = {one.room for one in map.areas}
    found = ((meant.get(folded(one.text)), one.box) for one in map.labels)
    return [Area(id, box) for id, box in found if id and id not in marked]


MAP = Kind("N", "Which map, as 'map list' numbers them", between(1, MAX_MAPS), map_numbered)
BOX = Kind("X,Y,W,H", "In percent of the map, from its top left", read_box, takes="rest")
