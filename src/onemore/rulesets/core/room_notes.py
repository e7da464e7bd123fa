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
