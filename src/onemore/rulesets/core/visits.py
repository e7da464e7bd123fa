"""What happens while the party is in a room, and the account of it on coming back.

It is kept only where a story is told, so that odds and playtests do no work for it.
"""

from collections import Counter
from collections.abc import Callable, Iterable

from onemore.engine import Game
from onemore.engine.durations import time_of_day
from onemore.engine.world.adventures import with_delve
from onemore.engine.world.creatures import FLED, Creature
from onemore.engine.world.homebrew import Deed, DeedKind, RoomId, Visit
from onemore.engine.world.state import World
from onemore.rulesets.core.hiding import kind_of
from onemore.rulesets.core.room_notes import memory_of, with_memory
from onemore.text import counted, few

MOST_DEEDS = 300
"""Of one stay. The earliest give way."""
MOST_VISITS = 3
EARLIER = "Before that"
_TITLES: dict[DeedKind, str] = {
    "slain": "Slain",
    "fled": "Fled",
    "alive": "Left alive",
    "taken": "Taken",
    "left": "Left here",
}
_FATES: dict[str, DeedKind] = {"dead": "slain", FLED: "fled"}


def _is_kept(game: Game) -> bool:
    return game.events is not None and bool(game.world.situation.room)


def _keep(game: Game, deeds: Iterable[Deed]) -> None:
    delve = game.world.situation.delve()
    game.world = with_delve(game.world, delve._replace(deeds=tuple(deeds)[-MOST_DEEDS:]))


def note_fate(game: Game, monster: Creature, left_alive: bool = False) -> None:
    """Notes how a monster now is, in place of anything earlier in this stay."""
    if _is_kept(game) and game.world.is_near(monster):
        fate = "alive" if left_alive else _FATES.get(monster.status)
        deeds = [one for one in game.world.situation.delve().deeds if one.who != monster.id]
        _keep(game, deeds + ([Deed(fate, kind_of(monster), 1, monster.id)] if fate else []))


def note_moved(game: Game, giver: Creature, to: Creature, name: str, many: int = 1) -> None:
    """Notes things, or with no name coins, that go into or out of a stash of the party's room.
    What is put down and picked up again comes to nothing."""
    here = game.world.situation.room
    out = (giver.room == here) - (to.room == here)
    if not (out and _is_kept(game)):
        return
    deeds = game.world.situation.delve().deeds
    same = [one for one in deeds if not one.who and one.name == name]
    taken = out * many + sum(one.many if one.kind == "taken" else -one.many for one in same)
    net = [Deed("taken" if taken > 0 else "left", name, abs(taken))] if taken else []
    _keep(game, [one for one in deeds if one not in same] + net)


def _summed(deeds: Iterable[Deed]) -> tuple[Deed, ...]:
    totals = Counter[tuple[DeedKind, str]]()
    for one in deeds:
        totals[one.kind, one.name] += one.many
    return tuple(Deed(kind, name, many) for (kind, name), many in totals.items())


def _done(deeds: Iterable[Deed]) -> tuple[Deed, ...]:
    return tuple(one for one in deeds if one.kind != "left")


def end_visit(game: Game, lying: Callable[[World], Iterable[tuple[str, int]]]) -> None:
    """The party is about to go out of any room that it is in. `lying` gives the things that it
    leaves there, named as for `note_moved`, which only the latest stay keeps. Earlier stays are
    kept only if something else happened in them, so that passing through hides nothing."""
    if not _is_kept(game):
        return
    world, delve = game.world, game.world.situation.delve()
    memory = memory_of(world, delve.room)
    left = (Deed("left", name, many) for name, many in lying(world))
    visit = Visit(world.session, world.clock, _summed((*_done(delve.deeds), *left))[:MOST_DEEDS])
    earlier = (one._replace(deeds=_done(one.deeds)) for one in memory.visits)
    visits = (visit, *(one for one in earlier if one.deeds))[:MOST_VISITS]
    game.world = with_memory(world, delve.room, memory._replace(visits=visits))
    _keep(game, ())


def _named(name: str, many: int) -> str:
    return name + f" ×{many}" * (many > 1) if name else counted(many, "coin")


def _told(visit: Visit) -> str:
    parts = (
        f"{title}: {few(names)}."
        for kind, title in _TITLES.items()
        if (names := [_named(one.name, one.many) for one in visit.deeds if one.kind == kind])
    )
    return " ".join((f"Session {visit.session}, {time_of_day(visit.clock)}.", *parts))


def still_in(world: World, id: RoomId) -> list[str]:
    """That room's living monsters by kind, and its stashes, in a few words each."""
    living = [one for one in world.monsters() if one.room == id and one.in_play]
    hurt = Counter(kind_of(one) for one in living if one.hp < one.max_hp)
    monsters = [
        _named(kind, many) + f" ({f'{hurt[kind]} ' * (many > 1)}wounded)" * bool(hurt[kind])
        for kind, many in Counter(map(kind_of, living)).items()
    ]
    return monsters + [one.name for one in world.stashes() if one.room == id]


def account(world: World, id: RoomId) -> list[tuple[str, str]]:
    """For the GM, each with a heading: the party's last stays in that room, the latest first, and
    unless they are there now, what is still in it."""
    visits = enumerate(memory_of(world, id).visits)
    lines = [(EARLIER if at else "Last time", _told(one)) for at, one in visits]
    there = [] if id == world.situation.room else still_in(world, id)
    return lines + [("Still there", f"{few(there)}.")] * bool(there)
