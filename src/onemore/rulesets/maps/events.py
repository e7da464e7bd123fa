"""What the GM does with a map, and how it is told. Players read only that one is shared."""

from typing import Literal

from onemore.engine import Event, hidden
from onemore.engine.world.state import World
from onemore.text import counted, few


class _OfTheGMs(Event):
    revealed = "never"


class AreasPlaced(_OfTheGMs, kind="map.placed"):
    map: str
    keys: tuple[str, ...]

    def words(self, world: World) -> str:
        rooms = f"room{'s' * bool(self.keys[1:])} {few(self.keys)}"
        return hidden(f"The GM marks {rooms} on {self.map}.")


class AreasCleared(_OfTheGMs, kind="map.cleared"):
    map: str
    key: str
    count: int

    def words(self, world: World) -> str:
        return hidden(f"Room {self.key} loses {counted(self.count, 'box', 'boxes')} on {self.map}.")


class MapsShared(_OfTheGMs, kind="map.shared"):
    maps: tuple[str, ...]
    on: bool

    def words(self, world: World) -> str:
        what = "shares the map" if self.on else "puts the map away"
        return f"The GM {what}{hidden(f' ({few(self.maps)})')}."


class RoomShown(_OfTheGMs, kind="map.room-shown"):
    room: str
    key: str
    on: bool
    why_not: Literal["", "unmarked", "unshared"]
    """What keeps it from the players all the same."""

    def words(self, world: World) -> str:
        but = {
            "": "",
            "unmarked": " It has no area on a map yet.",
            "unshared": " Its map isn't shared yet.",
        }
        how = "shown on" if self.on else "hidden from"
        return hidden(f"Room {self.key} is {how} the players' map.{but[self.why_not]}")


class SecretChanged(_OfTheGMs, kind="map.secret"):
    map: str
    number: int
    now: Literal["covered", "shown", "removed"]
    told = hidden("Secret {number} of {map} is {now}.")


class MapRenamed(_OfTheGMs, kind="map.renamed"):
    old: str
    new: str
    told = hidden("The map {old} is now called {new}.")


class MapRemoved(_OfTheGMs, kind="map.removed"):
    map: str
    told = hidden("The map {map} is removed.")
