"""What a recap says of the rooms. Their names are the GM's, so players get only how many."""

from collections.abc import Iterator

from onemore.contracts.recap import WENT, ForRecap, Happened, Item, Session
from onemore.rulesets.dungeon.events import RoomEntered
from onemore.text import counted


def known_entries(session: Session) -> list[Happened]:
    """The times that the reader knows the party to have gone into a room."""
    entered = session.all(RoomEntered)
    return [one for one in entered if "key" in one.fields or not one.fields.get("in_secret")]


def _items(session: Session) -> Iterator[Item]:
    entered = known_entries(session)
    if new := sum(bool(one.fields.get("first")) for one in entered):
        yield WENT, f"through {counted(new, 'new room')}"
    elif entered:
        yield WENT, "through rooms that they knew"
    rooms = session.world.homebrew.rooms
    told = (one.fields for one in entered if "key" in one.fields)
    now = [it._asdict() if (it := rooms.get(one.get("room", ""))) else one for one in told]
    named = (one.get("name") or f"room {one['key']}" for one in now)
    yield from ((WENT, name) for name in dict.fromkeys(named))


DECLARED = ForRecap(_items, obvious={RoomEntered: ("first", "in_secret")})
