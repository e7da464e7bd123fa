"""What a recap says of the map: the names of the rooms that players have seen on it."""

from collections.abc import Iterator

from onemore.contracts.recap import WENT, ForRecap, Heading, Item, Session
from onemore.engine.world.maps import all_maps
from onemore.rulesets.dungeon.events import RoomEntered
from onemore.rulesets.dungeon.recap import known_entries
from onemore.rulesets.maps.events import RoomShown

SHOWN = Heading(11, "Shown on the map")


def _items(session: Session) -> Iterator[Item]:
    """The dungeon's own recap has the rooms whose entering the reader was told of."""
    fogs = (one.fog for one in all_maps(session.world).values())
    rooms = {it.room: (it.key, it.name) for fog in fogs if fog for it in fog.rooms}
    entered = [one.fields for one in known_entries(session)]
    told = {one.get("room") for one in entered if "key" in one}
    went = [one.get("room") for one in entered]
    last = {one.fields["room"]: one.fields.get("on", True) for one in session.all(RoomShown)}
    shown = [id for id, on in last.items() if on and id not in went]
    own = session.world.homebrew.rooms
    rooms |= {id: (own[id].key, own[id].name) for id in shown if id in own}
    for heading, ids in ((WENT, went), (SHOWN, shown)):
        known = (rooms[id] for id in ids if id in rooms and id not in told)
        names = dict.fromkeys(name or f"room {key}" for key, name in known)
        yield from ((heading, name) for name in names)


DECLARED = ForRecap(_items, obvious={RoomEntered: ("room",), RoomShown: ("room",)})
