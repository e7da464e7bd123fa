"""D9: which of a room's beats and hazards have been used.

One is used when the GM gives its command while the party is in the room, by any way at all.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from onemore.contracts.base import base_of
from onemore.engine import Game
from onemore.engine.orders import JSON, OF_EVERY_MOVE, Order, parse
from onemore.engine.world.homebrew import RoomHazard, RoomId
from onemore.engine.world.state import World
from onemore.errors import Refused
from onemore.rulesets.core.beats import as_now
from onemore.rulesets.core.room_hazards import hazard_as_typed, stat_for
from onemore.rulesets.core.room_notes import memory_of, with_memory
from onemore.text import folded

_ASIDE = {*(one.name for one in (*OF_EVERY_MOVE, JSON)), "here", "alone"}
"""The options that say how a beat is given, and not what it is."""


class Button(NamedTuple):
    mark: str
    """What the room's memory knows it by. It lasts while an update leaves the button as it is."""
    typed: str
    """A beat as it is written, or a hazard as it is typed."""
    used: bool
    hazard: RoomHazard | None = None


def buttons_in(world: World, id: RoomId) -> list[Button]:
    """That room's beats, and then its hazards."""
    room, used, alike = world.homebrew.rooms[id], memory_of(world, id).used, Counter[str]()
    found = [Button(line, line, line in used) for line in room.beats]
    for hazard in room.hazards:
        typed = hazard_as_typed(hazard)
        alike[typed] += 1
        mark = f"hazard {alike[typed]} {typed}"
        found.append(Button(mark, typed, mark in used, hazard))
    return found


def with_used(world: World, id: RoomId, button: Button, used: bool) -> World:
    """The world with that button so marked, and no mark for one that the room no longer has."""
    marks = {one.mark: one.used for one in buttons_in(world, id)} | {button.mark: used}
    kept = tuple(mark for mark, is_used in marks.items() if is_used)
    return with_memory(world, id, memory_of(world, id)._replace(used=kept))


def _meant(world: World, order: Order) -> dict[str, Any]:
    """Its arguments with their names looked up, so that two spellings of one move are equal."""
    return {
        key: folded(it) if isinstance(it, str) else it
        for key, it in order.arguments(world).items()
        if key not in _ASIDE
    }


def _springs(world: World, save: Mapping[str, Any], hazard: RoomHazard) -> bool:
    """Whether a Save, by whomever, has the hazard's damage, and its stat if it names one."""
    damages = {"".join(folded(it).split()) for it in (save.get("damage", ""), hazard.damage)}
    stat = stat_for(world, hazard)
    return len(damages) == 1 and stat in ("", save.get("stat") or base_of(world).default_save)


def _given(world: World, id: RoomId, order: Order) -> Iterator[Button]:
    """The buttons of that room that give that order."""
    room, name = world.homebrew.rooms[id], order.command.name
    for one in buttons_in(world, id):
        with suppress(Refused):
            if one.hazard:
                if name == "save" and _springs(world, _meant(world, order), one.hazard):
                    yield one
            elif parse(one.typed).command.name == name:
                beat = parse(as_now(world, room, one.typed)).on(world)
                if _meant(world, beat) == _meant(world, order.on(world)):
                    yield one


def mark_given(game: Game, order: Order) -> None:
    """Before a move of the GM's starts: marks the first unused button of the party's room that
    gives it. A Save that is one of the room's beats is none of its hazards."""
    world, id = game.world, game.world.situation.room
    given = [*_given(world, id, order)]
    given = [one for one in given if not one.hazard] or given
    if button := next((one for one in given if not one.used), None):
        game.world = with_used(world, id, button, True)
