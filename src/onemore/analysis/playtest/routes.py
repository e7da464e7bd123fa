"""From the adventure in a world to a plan, with whatever in it can't be played."""

import re
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from onemore.analysis.playtest.assumptions import few, in_rooms
from onemore.analysis.playtest.left_out import left_out_of
from onemore.analysis.playtest.plans import (
    LeftOut,
    Plan,
    check_order,
    planned,
    set_up,
    without_monsters,
)
from onemore.analysis.playtest.policies import Players
from onemore.analysis.playtest.script import COMMAND, FOR_ONE, ROOM, Line, Script, order_of
from onemore.analysis.playtest.upkeep import eats_food, supplies
from onemore.engine import Game
from onemore.engine.words import split
from onemore.engine.world.adventures import room_key, rooms_of, title_of, wandering
from onemore.engine.world.homebrew import NO_ROOM, OURS, Room, RoomHazard, RoomId
from onemore.engine.world.state import World
from onemore.errors import Illegal, Malformed, Refused
from onemore.rulesets.core.beats import as_now
from onemore.rulesets.core.room_buttons import Button, buttons_in
from onemore.rulesets.core.room_hazards import save_against, stat_for
from onemore.rulesets.core.room_text import label
from onemore.rulesets.core.rooms import room_named
from onemore.rulesets.core.table_names import tables_of, typed_as
from onemore.rulesets.core.tables import table_named
from onemore.text import counted, printable, quoted

MAX_ROOMS = 1_000
"""On a route."""
MOST_WARNINGS = 3
_WANDERERS = re.compile("wander|encounter", re.IGNORECASE)
_OTHER_ROWS = "A row with no monster does nothing."


class Ahead(NamedTuple):
    """What a Forecast can play of a campaign's adventure."""

    title: str
    names: dict[str, str]
    """Of every room, by its key, going round from the one that the party is in."""
    here: str
    """The key of the room that the party is in, or ''."""
    unplayed: list[str]
    """That room's key, and those of the later ones that are new to them or still hold monsters."""


def still_ahead(world: World) -> Ahead:
    delve, rooms = world.situation.delve(), rooms_of(world)
    ids = [*rooms]
    at = ids.index(delve.room) if delve.room in ids else 0
    held = {one.room for one in world.monsters() if one.in_play} | {it[0] for it in delve.due}
    left = [id for id in ids[at:] if id == delve.room or id in held or id not in delve.entered]
    names = {rooms[id].key: label(rooms[id]) for id in ids[at:] + ids[:at]}
    here = room_key(world, delve.room) or ""
    return Ahead(title_of(world), names, here, [rooms[id].key for id in left])


def rooms_on(world: World, route: str) -> list[RoomId]:
    """The rooms that keys joined by commas name; with none, every room in the order written."""
    if not route:
        return [*rooms_of(world)]
    keys = [word.strip() for word in route.split(",")]
    if not all(keys) or len(keys) > MAX_ROOMS:
        raise Malformed(
            f"A route is up to {MAX_ROOMS:,} keys joined by commas, as 1,2,3a, not {quoted(route)}."
        )
    return [room_named(world, key) for key in keys]


def planned_rooms(
    world: World,
    route: Sequence[RoomId],
    policies: Sequence[str] = (),
    warnings: Sequence[str] = (),
) -> Plan:
    """The party is the world's, or else the sample. `warnings` are from reading the adventure."""
    if world.characters() and not world.party():
        raise Illegal("No character is in play in that campaign; add one, or leave --from out.")
    opening = (
        () if world.party() else ("sample",),
        ("leave",) if _leaves_foes(world, route[0]) else (),
        _wandering(world, route),
    )
    lines = [Line(0, " ".join(words), words) for words in opening if words]
    plan = planned(title_of(world), world, Script(tuple(lines)), policies)
    game = Game(plan.cast, Players(Random(0), {}), telling=False)
    rooms, left_out = {id: world.homebrew.rooms[id] for id in route}, list[LeftOut]()
    unplayed = {id: _unused(world, id) for id in rooms}
    hazards = [(rooms[id].key, it.hazard) for id in rooms for it in unplayed[id] if it.hazard]
    for number, id in enumerate(route, 1):
        left_out += left_out_of(world, id) if id in unplayed else ()
        room, buttons = rooms[id], unplayed.pop(id, [])
        beats = (*_beats(game, room, buttons, number, left_out), *_hazards(world, buttons, number))
        lines.append(Line(number, f"{room.key}. {label(room)}", (room.key,), ROOM, beats))
    notes = (
        *_course(world, route),
        _wanderers(plan.cast, lines),
        *_supplies(plan.cast),
        *_noted(left_out),
        *_hazards_noted(world, hazards),
        *_harmless(world, rooms.values(), lines),
        *(f"In reading the file: {one}" for one in warnings[:MOST_WARNINGS]),
    )
    if rest := len(warnings[MOST_WARNINGS:]):
        notes += (f"'adventure read' shows {counted(rest, 'more warning')}.",)
    return plan._replace(lines=tuple(lines), notes=notes, left_out=tuple(left_out))


def _unused(world: World, id: RoomId) -> list[Button]:
    return [one for one in buttons_in(world, id) if not one.used]


def _leaves_foes(world: World, first: RoomId) -> bool:
    """Whether the party sets out from a room with monsters in sight, who would follow it."""
    in_sight = (one for one in world.foes() if one.room and not one.hidden)
    return world.situation.room not in (NO_ROOM, first) and any(in_sight)


def _wandering(world: World, route: Iterable[RoomId]) -> tuple[str, ...]:
    """The command that starts the checks, unless the campaign or a room on the route gives it. One
    that the GM has given and then called off stays off."""

    def beats(among: Iterable[RoomId], used: bool = False) -> list[tuple[str, ...]]:
        found = (
            tuple(split(as_now(world, world.homebrew.rooms[id], one.typed)))
            for id in among
            for one in buttons_in(world, id)
            if one.used == used and one.typed.lower().startswith("wander ")
        )
        return [one for one in found if _can_start(world, one)]

    if wandering(world).wanderers or beats(route) or beats(rooms_of(world), used=True):
        return ()
    near = tables_of(world, OURS) | tables_of(world, world.situation.present)
    likely = [id for id, one in near.items() if _WANDERERS.search(one.name)]
    unasked = ("wander", typed_as(world)[likely[-1]]) if likely else ()
    return next(iter(beats(rooms_of(world))), unasked)


def _can_start(world: World, words: Sequence[str]) -> bool:
    try:
        return bool(order_of(*words).arguments(world)["table"])
    except Refused:
        return False


def _beats(
    game: Game, room: Room, buttons: Sequence[Button], number: int, left_out: list[LeftOut]
) -> Iterator[Line]:
    """Those that can be played. Each of the rest goes in `left_out`."""
    set_up(game, order_of("enter", "--", room.key), strict=False)
    for beat in (as_now(game.world, room, one.typed) for one in buttons if not one.hazard):
        lacking = ""
        try:
            order = order_of(*split(beat))
            lacking = order.command.on(game.world).missing_from(game.world)
            check_order(game.world, order)
        except Refused as error:
            what = f"{quoted(printable(beat))} is skipped: {error}"
            left_out.append(LeftOut(room.key, what, "rulings" if lacking else "room"))
            continue
        if order.command.name in ("add", "monster", "ruling", "stash"):
            set_up(game, order, strict=False)
        if "odds" not in order.values:
            yield Line(number, printable(beat), tuple(order.words))
    game.world = without_monsters(game.world)


def _hazards(world: World, buttons: Sequence[Button], number: int) -> Iterator[Line]:
    for hazard in (one.hazard for one in buttons if one.hazard):
        words = save_against(hazard, "all", stat_for(world, hazard))
        yield Line(number, " ".join(words), words, COMMAND if hazard.everyone else FOR_ONE)


def _hazards_noted(world: World, hazards: Sequence[tuple[str, RoomHazard]]) -> Iterator[str]:
    """Each comes after its room's key."""
    if hazards:
        yield (
            f"Every hazard goes off, in {in_rooms(key for key, _ in hazards)}: on one character "
            "picked at random, unless it is for everyone."
        )
    if keys := [key for key, it in hazards if not stat_for(world, it)]:
        yield f"A hazard that names no stat of these rules takes the usual Save: {in_rooms(keys)}."


def _noted(left_out: Sequence[LeftOut]) -> list[str]:
    keys = [one.key for one in left_out]
    return [f"Something in the text of {in_rooms(keys)} wasn't played."] if keys else []


def _course(world: World, route: Sequence[RoomId]) -> Iterator[str]:
    rooms, entered = rooms_of(world), world.situation.delve().entered
    way = f"goes through {in_rooms(rooms[id].key for id in route)}"
    way = "takes every room in the order written" if [*route] == [*rooms] else way
    yield (
        f"The party {way}. For each it explores a turn, enters, meets every beat, and fights "
        "whatever is there or has wandered in: nobody talks, sneaks, searches or picks things up."
    )
    if again := [id for at, id in enumerate(route) if id in entered or id in route[:at]]:
        yield (
            f"Having been entered before, {in_rooms(rooms[id].key for id in again)} will have only "
            "the monsters that are left there, and the beats and hazards that haven't been used."
        )


def _wanderers(cast: World, lines: Sequence[Line]) -> str:
    delve = wandering(cast)
    if delve.wanderers:
        table = table_named(cast, delve.wanderers).name
        return (
            f"{quoted(table)} is rolled on {delve.chance[0]} in {delve.chance[1]}, every "
            f"{counted(delve.every, 'turn')} but never in camp. {_OTHER_ROWS}"
        )
    for line in lines:
        if any(beat.words[0].lower() == "wander" for beat in line.body):
            return (
                f"Monsters wander as room {line.words[0]} says, but never into camp. {_OTHER_ROWS}"
            )
    return "No monsters wander: no table is named for them."


def _supplies(cast: World) -> Iterator[str]:
    has = supplies(cast)
    yield (
        "One light is kept burning while there is one; the dark is counted, but does no harm."
        if "light" in has
        else "Nobody carries a light that burns down, and the dark does no harm."
    )
    if "food" not in has and not eats_food(cast):
        yield "Food isn't counted, as the ruling on supplies is off."


def _costs_nothing(beat: Line) -> bool:
    if beat.words[0].lower() not in ("save", "check"):
        return False
    return not order_of(*beat.words).values.keys() & {"damage", "fail"}


def _harmless(world: World, rooms: Iterable[Room], lines: Sequence[Line]) -> Iterator[str]:
    if idle := [it.words[0] for it in lines for beat in it.body if _costs_nothing(beat)]:
        yield f"A Save or check is rolled in {in_rooms(idle)}, but failing it costs nothing."
    met = (world.homebrew.breeds[id] for one in rooms for id, _ in one.monsters)
    if described := [one.name for one in met if one.text]:
        yield f"Only numbers and features count, and not the descriptions, for {few(described)}."
