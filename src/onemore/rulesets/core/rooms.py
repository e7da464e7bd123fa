"""D9 and D10: finding an adventure by its title, and a room by its key."""

import re
from itertools import chain, count
from typing import Annotated, TypedDict

from onemore.engine.commands import Kind
from onemore.engine.world.adventures import oldest_first, rooms_of, title_of
from onemore.engine.world.creatures import Creature
from onemore.engine.world.homebrew import Room, RoomId
from onemore.engine.world.state import World
from onemore.errors import Malformed, Unknown
from onemore.text import checked, folded, hint, name_key, quoted

MAX_TITLE = 200
MAX_KEY = 30
_BRING_ONE = "'adventure import' or 'adventure start' brings one"


class Listed(TypedDict):
    title: str
    rooms: int
    present: bool


def read_title(word: str) -> str:
    if name_key(title := checked(word, "A title", MAX_TITLE)) == "ours":
        raise Malformed("No adventure can be called ours, which means the campaign's own things.")
    return title


def adventure_titled(world: World, title: str) -> str | None:
    """The id of the adventure with that title, if there is one."""
    adventures = world.homebrew.adventures.items()
    return next((id for id, one in adventures if name_key(one.title) == name_key(title)), None)


def free_title(world: World, title: str, adventure: str | None = None) -> str:
    """The title, numbered if any adventure but that one has it."""
    numbered = (f"{title[: MAX_TITLE - 4].rstrip()} {number}" for number in count(2))
    titles = (one for one in chain([title], numbered) if name_key(one) != "ours")
    return next(one for one in titles if adventure_titled(world, one) in (None, adventure))


def titles(world: World) -> list[str]:
    return [title_of(world, id) for id in oldest_first(world)]


def adventure_named(world: World, title: str) -> str:
    """The id of the adventure that a typed title names. Refused if there is none."""
    if id := adventure_titled(world, title):
        return id
    if not world.homebrew.adventures:
        raise Unknown("The campaign has no adventure.", _BRING_ONE)
    raise Unknown(f"There is no adventure {quoted(title)}.{hint(title, titles(world))}")


def listing(world: World) -> list[Listed]:
    """The campaign's adventures as JSON, oldest first."""
    present = world.situation.present
    return [
        {"title": title_of(world, id), "rooms": len(rooms_of(world, id)), "present": id == present}
        for id in oldest_first(world)
    ]


def room_keyed(world: World, wanted: str) -> RoomId | None:
    """The present adventure's by its key, one in its range or list, or its name; all folded."""
    rooms = rooms_of(world).items()
    for id, room in rooms:
        if folded(room.key) == wanted:
            return id
    for id, room in rooms:
        ends = re.fullmatch("([0-9]+)-([0-9]+)", room.key)
        within = ends and wanted.isdecimal() and int(ends[1]) <= int(wanted) <= int(ends[2])
        if within or wanted in folded(room.key).split(",") or folded(room.name) == wanted:
            return id
    return None


def _bare_key(typed: str) -> str:
    return re.sub("(?i)^room ", "", " ".join(typed.split())).rstrip(".:").replace("–", "-")


def read_key(word: str) -> str:
    """A new room's key, which is one word."""
    key = _bare_key(checked(word, "A key", MAX_KEY))
    if not re.fullmatch(r"[^\W_][\w./-]*", key) or folded(key) == "none":
        raise Malformed(f"{quoted(word)} can't be a key; give one such as 7, 3a, B2 or 1.4.")
    return key


def room_typed(world: World, key: str) -> RoomId | None:
    """The room that a typed word names, if there is one."""
    return room_keyed(world, wanted) if (wanted := folded(_bare_key(key))) else None


def room_named(world: World, key: str) -> RoomId:
    """The room that a typed word names. Refused if there is none."""
    if id := room_typed(world, key):
        return id
    if rooms := rooms_of(world).values():
        raise Unknown(f"There is no room {quoted(key)}.{hint(key, (one.key for one in rooms))}")
    if title := title_of(world):
        raise Unknown(f"{title} has no rooms.", "'adventure use' chooses another adventure")
    raise Unknown("The campaign has no rooms.", _BRING_ONE)


def outside_of(world: World) -> Room:
    """The present adventure's text that is in no room, as a room with no key."""
    adventure = world.homebrew.adventures.get(world.situation.present)
    return Room("", title_of(world), 0, adventure.lines if adventure else ())


def held_in(world: World, room: Room) -> list[tuple[str, str]]:
    """The name of each kind of monster that it holds, and how many."""
    return [(world.homebrew.breeds[id].name, count) for id, count in room.monsters]


def called(room: Room) -> str:
    """Its key, and any name."""
    return f"{room.key}. {room.name}" if room.name else room.key


def in_words(world: World, room: Room) -> str:
    return f"room {room.key} of {title_of(world, room.adventure)}"


def hidden_in(world: World, monster: Creature) -> str:
    """In words, the other room than the party's that a monster is hidden in; or ''."""
    if world.is_near(monster):
        return ""
    return place_of(world, monster)


def place_of(world: World, one: Creature) -> str:
    """In words, the room that a monster or a stash belongs to; or ''."""
    if not (room := world.homebrew.rooms.get(one.room)):
        return "a room that is gone" * bool(one.room)
    present = room.adventure == world.situation.present
    return f"room {room.key}" if present else in_words(world, room)


def whereabouts(world: World) -> str:
    """Where the party is, and if that is no room, the one that it left. Of the players' world it
    says only whether that is in town."""
    delve, rooms = world.situation.delve(), world.homebrew.rooms
    title = title_of(world)
    if delve.room:
        return f"in room {called(rooms[delve.room])}, of {title}"
    place = "in town" if world.situation.in_town else "out of town"
    left = rooms.get(delve.left)
    return f"{place}, having left room {called(left)}, of {title}" if left else place


ROOM = Kind(
    "KEY",
    "A room's key",
    find=room_named,
    completes=lambda world, _: [room.key for room in rooms_of(world).values()],
    takes="rest",
)
ADVENTURE = Kind(
    "TITLE",
    "An adventure's title",
    find=adventure_named,
    completes=lambda world, _: titles(world),
    takes="rest",
)
OneRoom = Annotated[RoomId, ROOM._replace(takes="one")]
