"""What the players' recap says of their map: the names of the rooms on it."""

from collections.abc import Iterator

from onemore.contracts.recap import WENT, ForRecap, Heading, Item, Session
from onemore.engine.world.maps import all_maps
from onemore.rulesets.dungeon.events import RoomEntered
from onemore.rulesets.maps.events import RoomShown

SHOWN = Heading(11, "Shown on the map")


def _items(session: Session) -> Iterator[Item]:
    fogs = (one.fog for one in all_maps(session.world).values())
    names = {it.room: it.name or f"room {it.key}" for fog in fogs if fog for it in fog.rooms}
    entered = dict.fromkeys(one.fields.get("room") for one in session.all(RoomEntered))
    shown = dict.fromkeys(one.fields.get("room") for one in session.all(RoomShown))
    yield from ((WENT, names[id]) for id in entered if id in names)
    yield from ((SHOWN, names[id]) for id in shown if id in names and id not in entered)


DECLARED = ForRecap(_items, obvious={RoomEntered: ("room",), RoomShown: ("room",)})
