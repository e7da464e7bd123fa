"""I5 and D12: making stashes, the floor of a room, and the stashes of rooms that have gone."""

from collections.abc import Iterator
from contextlib import suppress

from onemore.engine import Game
from onemore.engine.world.adventures import with_stashes_placed
from onemore.engine.world.creatures import STASH, Creature
from onemore.engine.world.homebrew import NO_ROOM, RoomId
from onemore.engine.world.records import replace
from onemore.engine.world.state import World
from onemore.errors import Illegal
from onemore.rulesets.core.newcomers import MAX_STASHES, claim_name
from onemore.rulesets.gear import events, packing
from onemore.rulesets.gear.state import Holder, Item, items_of
from onemore.text import look_alike

STASH_SLOTS = 20
FLOOR = "Floor"


def make(game: Game, name: str, slots: int, room: RoomId) -> Creature:
    """A new stash under a name that is free, in the party's room or in none. It is secret if the
    command is. Refused past the limit."""
    if len(game.world.stashes()) >= MAX_STASHES:
        raise Illegal(f"A campaign holds {MAX_STASHES} stashes at most; remove some first.")
    made = Creature(game.new_key(), name, STASH, pack=(None,) * slots, room=room)
    return game.put(replace(made, hidden=game.secret, secret=game.secret))


def _floors(world: World) -> list[Holder]:
    """Those of the party's room."""
    here, stashes = world.situation.room, map(Holder.of, world.stashes())
    return [one for one in stashes if here and one.floor and one.room == here]


def _floor_name(game: Game) -> str:
    """An open floor's number counts only what the players have seen, and so tells of no secret."""
    everyone = map(Holder.of, game.world.creatures.values())
    seen = (it for it in everyone if game.secret or not it.hidden or (it.floor and not it.secret))
    taken = [one.name for one in seen]
    names = (f"{FLOOR} {number}" for number in range(1, len(taken) + 2))
    return next(name for name in names if not any(look_alike(name, it) for it in taken))


def put_on_the_floor(game: Game, item: Item) -> Creature:
    """Gives the stash of the party's room that it is now in, which is made if need be."""
    for floor in _floors(game.world):
        if floor.secret == game.secret:
            with suppress(Illegal):  # it is full
                packing.put_in(game, floor.id, item)
                return floor
    claim_name(game, name := _floor_name(game), from_hidden=True)
    made = make(game, name, STASH_SLOTS, game.world.situation.room)
    game.change_as(Holder, made.id, floor=True)
    packing.put_in(game, made.id, item)
    return made


def lying_here(world: World) -> Iterator[tuple[str, int]]:
    """What the party can see in the stashes of its room: names, or '' for coins, with how many."""
    for one in map(Holder.of, world.stashes()):
        if one.room == world.situation.room and not one.secret:
            yield from ((item.name, 1) for item in items_of(one))
            yield from [("", one.coins)] * bool(one.coins)


def sweep(game: Game) -> None:
    """The party is going out of its room, whose floor is no stash unless something lies on it."""
    if bare := {one.id for one in _floors(game.world) if not (one.items or one.coins)}:
        left = {who: one for who, one in game.world.creatures.items() if who not in bare}
        game.world = game.world._replace(creatures=left)


def keep_orphans(game: Game, before: World) -> None:
    """A stash whose room has gone belongs to none. If the players couldn't see it, it is secret."""
    rooms = game.world.homebrew.rooms
    for was in before.stashes():
        now = game.world.creatures.get(was.id)
        if now and was.room and was.room not in rooms and now.room not in rooms:
            game.change_as(Holder, was.id, room=NO_ROOM, secret=was.hidden, floor=False)
            game.world = with_stashes_placed(game.world)
            game.emit(events.StashOrphaned(game[was.id]))
