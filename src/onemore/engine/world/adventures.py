"""D9 and D10: where the party is, and whose monster or table a name means."""

from onemore.engine.world.homebrew import NO_ROOM, OURS, Room, RoomId
from onemore.engine.world.records import replace
from onemore.engine.world.shelves import texts_in
from onemore.engine.world.state import Delve, World
from onemore.text import folded


def oldest_first(world: World) -> list[str]:
    """The ids of the campaign's adventures."""
    adventures = world.homebrew.adventures
    return sorted(adventures, key=lambda id: adventures[id].place)


def nearest_first(world: World, written_in: str | None = None) -> list[str]:
    """Where a name is looked for: the adventure that it is written in, or else the present one;
    then `OURS`, the present adventure, and the others, newest first."""
    present = world.situation.present
    first = present if written_in is None else written_in
    return [*dict.fromkeys((first, OURS, present, *reversed(oldest_first(world))))]


def whose(world: World, typed: str) -> tuple[list[str], str]:
    """Where to look for what someone typed, and the name to look for.

    `TITLE/NAME` and `ours/NAME` look in one place. With any other start, the slash is the name's.
    """
    titles = {folded(one.title): id for id, one in world.homebrew.adventures.items()}
    for at in reversed([at for at, letter in enumerate(typed) if letter == "/"]):
        if (owner := (titles | {"ours": OURS}).get(folded(typed[:at]).strip())) is not None:
            return [owner], typed[at + 1 :].strip()
    return nearest_first(world), typed


def title_of(world: World, adventure: str | None = None) -> str:
    """That adventure's, or the present one's; '' if there is none."""
    found = world.homebrew.adventures.get(
        world.situation.present if adventure is None else adventure
    )
    return found.title if found else ""


def rooms_of(world: World, adventure: str | None = None) -> dict[RoomId, Room]:
    """That adventure's, or the present one's, in the order written."""
    rooms, wanted = (
        world.homebrew.rooms,
        world.situation.present if adventure is None else adventure,
    )
    its = ((id, rooms[id]) for id, owner in texts_in(rooms, "adventure").items() if owner == wanted)
    return dict(sorted(its, key=lambda pair: pair[1].place))


def room_key(world: World, id: RoomId) -> str | None:
    room = world.homebrew.rooms.get(id)
    return room.key if room else None


def wandering(world: World, adventure: str | None = None) -> Delve:
    """The memory whose wandering check holds in that adventure, or the present one: its own, or
    else the campaign's."""
    its = world.situation.delve(adventure)
    return its if its.wanderers else world.situation.delve(OURS)


def active_check(world: World, adventure: str | None = None) -> Delve:
    """As `wandering`, but with no table while the check waits for the party to come in (D11)."""
    outside = world.situation.delve(adventure).outside
    return Delve() if outside else wandering(world, adventure)


def set_out(world: World) -> World:
    """T6: the world with the party out of town, and away from any shop."""
    now = world.situation
    if now.abroad and not now.trading:
        return world
    return world._replace(situation=replace(now, abroad=True, trading=False))


def with_delve(world: World, delve: Delve) -> World:
    """The world with that as its adventure's memory."""
    delves = {one.adventure: one for one in (*world.situation.delves, delve)}
    kept = tuple(one for id, one in delves.items() if one != Delve(id))
    after = world._replace(situation=replace(world.situation, delves=kept))
    return after if after.situation.room == world.situation.room else with_stashes_placed(after)


def with_present(world: World, adventure: str) -> World:
    situation = replace(world.situation, present=adventure)
    return with_stashes_placed(world._replace(situation=situation))


def with_stashes_placed(world: World) -> World:
    """D12 and G13: with just those stashes hidden that are secret, or in another room than the
    party's. Whatever moves the party or a stash ends with this."""
    near = (NO_ROOM, world.situation.room)
    changed = {
        one.id: replace(one, hidden=not one.hidden)
        for one in world.stashes()
        if one.hidden != (one.secret or one.room not in near)
    }
    return world._replace(creatures={**world.creatures, **changed}) if changed else world
