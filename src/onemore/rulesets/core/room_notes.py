"""What a room remembers, and the GM's notes among that."""

from collections.abc import Sequence

from onemore.engine.world.homebrew import RoomId, RoomMemory
from onemore.engine.world.records import replace
from onemore.engine.world.state import World

_NOTHING = RoomMemory()


def memory_of(world: World, id: RoomId) -> RoomMemory:
    return world.homebrew.memories.get(id, _NOTHING)


def with_memory(world: World, id: RoomId, memory: RoomMemory) -> World:
    """The world with that as the room's memory. An empty one isn't stored."""
    if memory == memory_of(world, id):
        return world
    memories = {**world.homebrew.memories, id: memory}
    if memory == _NOTHING:
        del memories[id]
    return world._replace(homebrew=replace(world.homebrew, memories=memories))


def notes_in(world: World, room_id: RoomId) -> Sequence[str]:
    """The GM's notes on that room, oldest first. The players' world has none."""
    return memory_of(world, room_id).notes


def with_memories_joined(world: World, id: RoomId, other: RoomId) -> World:
    """The world with what the other room remembered added to that one's memory."""
    ours, theirs = memory_of(world, id), memory_of(world, other)
    visits = sorted(ours.visits + theirs.visits, key=lambda one: (-one.session, -one.clock))
    used = dict.fromkeys(ours.used + theirs.used)
    both = RoomMemory(ours.notes + theirs.notes, tuple(used), tuple(visits))
    return with_memory(with_memory(world, other, _NOTHING), id, both)


def has_keepsakes(world: World, id: RoomId) -> bool:
    """Whether the room has notes or a stash, for which it is worth keeping."""
    return bool(notes_in(world, id)) or any(one.room == id for one in world.stashes())
