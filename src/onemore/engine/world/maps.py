"""D13: an adventure's maps. Each is a picture or a plan, with the areas of its rooms."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, NamedTuple, Self

from onemore.engine.world.bounds import Among, Between, Length, Natural
from onemore.engine.world.codec import stored
from onemore.engine.world.homebrew import EMPTY, NO_ROOM, AdventureId, Homebrew, RoomId
from onemore.engine.world.pictures import Picture
from onemore.engine.world.records import replace
from onemore.engine.world.shelves import texts_in
from onemore.engine.world.state import World

WHOLE = 1_000_000
"""A map's width, and its height, in the units of a `Box`."""
MAX_MAPS = 50
"""Of one adventure."""
MAX_BOXES = 2_000
"""Of one map's areas, of its secrets, and of its room numbers."""
MAX_CELLS = 400
"""Along either side of a plan."""
MAX_CHAMBERS = 1_000
MAX_CHAMBER = 100
"""Cells along either side of one."""

_Part = Annotated[int, Between(0, WHOLE)]
_Cell = Annotated[int, Between(0, MAX_CELLS)]
_Span = Annotated[int, Between(1, MAX_CHAMBER)]
Point = tuple[int, int]


@stored("box")
class Box(NamedTuple):
    """A rectangle on a map, from its top left."""

    left: _Part
    top: _Part
    right: _Part
    bottom: _Part

    @property
    def centre(self) -> Point:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    @property
    def size(self) -> int:
        return max(0, self.right - self.left) * max(0, self.bottom - self.top)

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] < self.right and self.top <= point[1] < self.bottom

    def overlap(self, other: Self) -> "Box":
        """Its `size` is 0 if they are apart."""
        starts, ends = map(max, self[:2], other[:2]), map(min, self[2:], other[2:])
        return Box(*starts, *ends)

    def scaled(self, width: int, height: int) -> tuple[int, int, int, int]:
        """The pixels of a picture of that size whose centres are in it."""
        left, top, right, bottom = (
            -((WHOLE - 2 * part * side) // (2 * WHOLE))
            for part, side in zip(self, (width, height) * 2, strict=True)
        )
        return left, top, max(left, right), max(top, bottom)


def around(boxes: Iterable[Box]) -> Box:
    """The smallest box that holds them all. There must be one."""
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


@stored("chamber")
class Chamber(NamedTuple):
    """A room or a passage of a plan, in cells."""

    x: _Cell
    y: _Cell
    width: _Span = 1
    height: _Span = 1
    round: bool = False

    @property
    def is_passage(self) -> bool:
        return min(self.width, self.height) == 1


DoorKind = Literal["open", "arch", "stairs", "door", "bars", "secret"]


@stored("door")
class Door(NamedTuple):
    """One cell between two chambers, or a way out."""

    x: _Cell
    y: _Cell
    across: bool
    """Whether one goes through it from side to side, and not up or down."""
    kind: DoorKind = "open"

    @property
    def sides(self) -> tuple[Point, Point]:
        """The cells that it joins."""
        dx, dy = self.across, not self.across
        return (self.x - dx, self.y - dy), (self.x + dx, self.y + dy)


@stored("plan")
class Plan(NamedTuple):
    """A dungeon's geometry, from which onemore draws its map. Cell 0, 0 is in its margin."""

    chambers: Annotated[tuple[Chamber, ...], Length(1, MAX_CHAMBERS)]
    doors: Annotated[tuple[Door, ...], Length(0, 2 * MAX_CHAMBERS)] = ()
    """The first is the entrance."""
    columns: tuple[tuple[_Cell, _Cell], ...] = ()
    """Each stands on a corner between cells."""
    water: tuple[tuple[_Cell, _Cell], ...] = ()

    @property
    def size(self) -> Point:
        """In cells, with its margin."""
        ends = [(it.x + it.width, it.y + it.height) for it in self.chambers]
        rights, bottoms = zip(*ends, *((it.x + 1, it.y + 1) for it in self.doors), strict=True)
        return max(rights) + 1, max(bottoms) + 1

    def boxes(self, things: Iterable[Chamber | Door]) -> list[Box]:
        """Where those are on its map."""
        width, height = self.size
        spans = (it if isinstance(it, Chamber) else Chamber(it.x, it.y) for it in things)
        return [
            Box(
                *(it.x * WHOLE // width, it.y * WHOLE // height),
                *((it.x + it.width) * WHOLE // width, (it.y + it.height) * WHOLE // height),
            )
            for it in spans
        ]


@stored("area")
class Area(NamedTuple):
    room: RoomId
    """It may be one that has since been removed, and then the area counts for nothing."""
    box: Box


@stored("map-secret")
class MapSecret(NamedTuple):
    """A secret door, or a trap that is drawn on the map: players get a blank in its place."""

    box: Box
    shown: bool = False


@stored("map-label")
class Label(NamedTuple):
    """A number that a PDF's page has as text, with a guess at the area of its room."""

    text: str
    box: Box


@stored("seen-room")
class SeenRoom(NamedTuple):
    room: RoomId
    key: str
    name: str
    box: Box
    """The first of its areas."""


@stored("fog")
class Fog(NamedTuple):
    """What makes a map the players' own. Only their world has one."""

    clear: tuple[Box, ...]
    """All that they see."""
    rooms: tuple[SeenRoom, ...]
    party: RoomId = NO_ROOM
    usual: bool = False
    """Whether it is the map that `usual_map` gives the GM."""


@stored("map")
class Map(NamedTuple):
    adventure: AdventureId
    name: str
    place: Natural
    """In the order added."""
    picture: Picture | None = None
    plan: Plan | None = None
    """It has either this or a picture."""
    areas: Annotated[tuple[Area, ...], Length(0, MAX_BOXES)] = ()
    secrets: Annotated[tuple[MapSecret, ...], Length(0, MAX_BOXES)] = ()
    labels: Annotated[tuple[Label, ...], Length(0, MAX_BOXES)] = ()
    shared: bool = False
    fog: Annotated[Fog | None, Among(())] = None
    """Never stored."""


class Atlas(Homebrew):
    maps: Mapping[str, Map] = EMPTY


def all_maps(world: World) -> Mapping[str, Map]:
    return Atlas.of(world.homebrew).maps


def maps_of(world: World, adventure: str | None = None) -> dict[str, Map]:
    """That adventure's, or the present one's, in the order added. For players it is all theirs."""
    maps, wanted = all_maps(world), world.situation.present if adventure is None else adventure
    its = ((id, maps[id]) for id, owner in texts_in(maps, "adventure").items() if owner == wanted)
    return dict(sorted(its, key=lambda pair: pair[1].place))


def with_maps(world: World, changed: Mapping[str, Map | None]) -> World:
    """The world with those maps, by id, and without any that is None."""
    maps = {id: one for id, one in {**all_maps(world), **changed}.items() if one}
    return world._replace(homebrew=replace(Atlas.of(world.homebrew), maps=maps))


def areas_on(world: World, map: Map) -> list[Area]:
    """Those whose rooms are still there."""
    return [one for one in map.areas if one.room in world.homebrew.rooms]


def usual_map(world: World, room: RoomId | None = None) -> str:
    """The id of the map that the party is on, or else of the present adventure's first; or ''.
    Of several that it is on, one that is shared comes first. `room` stands in for the party's."""
    maps, room = maps_of(world), world.situation.room if room is None else room
    if any(one.fog for one in maps.values()):
        return next((id for id, one in maps.items() if one.fog and one.fog.usual), "")
    on = [id for id, one in maps.items() if any(it.room == room for it in one.areas)]
    return next(iter([id for id in on if maps[id].shared] or on or maps), "")
