"""The dungeon on the GM's screen: exploring, the room, the crowds and the bestiary."""

import re
import shlex
from collections import ChainMap
from functools import partial

from onemore.contracts.pages import Context, ForPages, LivePart, Opened, Panel, Part, Scene
from onemore.contracts.registry import declarations
from onemore.engine.durations import TURN
from onemore.engine.orders import Order, parse
from onemore.engine.world.adventures import (
    active_check,
    nearest_first,
    oldest_first,
    rooms_of,
    title_of,
    wandering,
)
from onemore.engine.world.creatures import IN_PLAY
from onemore.engine.world.homebrew import NO_ROOM, Room, RoomHazard, RoomId
from onemore.engine.world.state import World
from onemore.errors import Refused, Unknown
from onemore.rulesets.core import breeds, room_text
from onemore.rulesets.core.beats import as_now
from onemore.rulesets.core.commands.kinds import MAX_NOTE
from onemore.rulesets.core.doubts import monster_of
from onemore.rulesets.core.effects import Light
from onemore.rulesets.core.occupants import counts_in_words, due_in
from onemore.rulesets.core.room_buttons import buttons_in
from onemore.rulesets.core.room_hazards import hazard_as_typed, read_hazard, save_against, stat_for
from onemore.rulesets.core.room_notes import notes_in
from onemore.rulesets.core.rooms import outside_of, room_keyed, room_named
from onemore.rulesets.core.table_names import label, tables_of, typed_as
from onemore.rulesets.core.visits import EARLIER, account
from onemore.rulesets.dungeon.beat_words import Beat, in_words
from onemore.rulesets.dungeon.crowd_rows import crowds_in
from onemore.rulesets.dungeon.crowds import has_fallen
from onemore.rulesets.dungeon.leaving import facing
from onemore.rulesets.gear.state import items_of
from onemore.text import folded

MOST_FOUND = 6
"""Monsters of the bestiary in the panel at once."""
MOST_WAYS = 8
MOST_DOUBTS = 3
_LEVEL = r"(?:.*[^0-9])?[0-9]+[.](?=[0-9])|[A-Za-z]+[-.]?(?=[0-9])"
"""What the keys of one level start with: `2.` of `2.3`, or `B` of `B3`."""
_KEY = r"[A-Za-z]?[0-9]{1,4}(?:\.[0-9]{1,2})?[a-z]?"
_NAMES_A_ROOM = rf"\(({_KEY})\)|(?:\b(?:[Rr]oom|[Aa]rea) |(?<![\w#&])#)({_KEY})\b"


def _exploring(scene: Scene) -> Part | None:
    world, check = scene.world, active_check(scene.world)
    if world.activity != "exploring":
        return None
    timed = [
        (one, it, it.ends and it.ends - world.now(one))
        for one in world.party()
        for it in one.conditions
    ]
    lights = [
        {"who": one.name, "name": it.text or it.id, "turns": left and -(-left // TURN)}
        for one, it, left in timed
        if it.id == Light.id
    ]
    unlit = ((one.name, it.name) for one in world.party() for it in items_of(one) if it.light)
    brief = (left for _, it, left in timed if it.id != Light.id and left and left < TURN)
    underground = bool(world.situation.room or check.wanderers)
    waning = underground and all(one["turns"] == 1 for one in lights)
    context = {
        "lights": lights,
        "unlit": next(unlit, None) if waning else None,
        "check_in": check.wanderers and check.every - check.explored % check.every,
        "chance": check.chance,
        "underground": underground,
        "wait": max(brief, default=0),
        "foes": any(not one.hidden for one in world.foes()),
        "shop": world.situation.trading,
    }
    return Part("dungeon/screen.html", "exploring", (scene.when, context))


def beat_of(world: World, room: Room, written: str) -> Beat:
    line = as_now(world, room, written)
    try:
        order = parse(line)
    except Refused as error:
        return Beat(line, line, error.cause)
    wordings = ChainMap(*(dict(one.beats) for one in declarations(ForPages)))
    if option := _implied(world, room, order):
        line = shlex.join((order.words[0], option, *order.words[1:]))
    return Beat(line, in_words(order, wordings), order.command.on(world).missing_from(world))


def _implied(world: World, room: Room, order: Order) -> str:
    """The option that a beat's button adds, so that loot and monsters stay in the party's room."""
    name, here = order.command.name, world.homebrew.rooms.get(world.situation.room)
    if name == "stash" and room == here and "here" not in order.values:
        return "--here"
    return "--alone" * (name == "enter" and bool(facing(world)) and "alone" not in order.values)


def way_in(world: World, key: str) -> str:
    """The command by which a page enters that room. It leaves the monsters in sight behind."""
    return shlex.join(("enter", *["--alone"] * bool(facing(world)), "--", key))


def _ways(world: World, here: RoomId) -> list[RoomId]:
    """The other rooms that its text names by their keys, as `(4)`, `#4` or `room 4`, on its own
    level if that has one. If none of those is new to the party, then also the next as written."""
    room, found = world.homebrew.rooms[here], list[RoomId]()
    text, level = " ".join(room.lines).replace("*", ""), re.match(_LEVEL, room.key)
    for keys in dict.fromkeys(re.findall(_NAMES_A_ROOM, text)):
        key = folded("".join(keys))
        near = room_keyed(world, folded(level[0]) + key) if level else None
        if (id := near or room_keyed(world, key)) and id not in (here, *found):
            found.append(id)
        if len(found) == MOST_WAYS:
            break
    if set(found) <= set(world.situation.delve().entered):
        rooms = rooms_of(world).items()
        found += [id for id, one in rooms if one.place == room.place + 1 and id not in found]
    return found


def _hazard(world: World, hazard: RoomHazard) -> tuple[str, str, str, str]:
    """The fields of its `HazardButton`."""
    stat = stat_for(world, hazard)
    line = shlex.join(save_against(hazard, "all", stat)) if stat and hazard.everyone else ""
    words = f"{stat.title()} Save{' for everyone' * hazard.everyone}, or {hazard.damage} damage"
    words = words.strip() + " (half on a pass)" * hazard.half
    return hazard.words, words, line, hazard_as_typed(hazard)


def _called(opened: Opened) -> Context:
    """`how` is a hazard to fill the panel in with, as it is typed."""
    hazard = read_hazard(opened.how) if opened.how else None
    return {"hazard": hazard and hazard._replace(stat=stat_for(opened.world, hazard))}


def _shown(world: World, id: RoomId) -> Context:
    """That room, or with none the rest of the adventure."""
    from onemore.rulesets.dungeon.room_html import HazardButton, note_html, room_html

    room = world.homebrew.rooms[id] if id else outside_of(world)
    unmarks = (
        shlex.join(("room", "mark", "--", room.key, str(at), "unused")) * one.used
        for at, one in enumerate(buttons_in(world, id) if id else (), 1)
    )
    beats = tuple(beat_of(world, room, it)._replace(unmark=next(unmarks, "")) for it in room.beats)
    hazards = tuple(HazardButton(*_hazard(world, it), next(unmarks, "")) for it in room.hazards)
    due = due_in(world, id) if id and id == world.situation.room else {}
    return {
        **{"key": room.key, "name": room.name, **room_html(room, beats, hazards)._asdict()},
        "lacking": next((one.lacking for one in beats if one.lacking), ""),
        "doubts": [(one, monster_of(world, one)) for one in room.doubts[:MOST_DOUBTS]],
        "more_doubts": len(room.doubts[MOST_DOUBTS:]),
        "due": counts_in_words(world, due.items()),
        "jotted": [*map(note_html, notes_in(world, id))],
        "account": account(world, id) if id else [],
    }


def _room(scene: Scene) -> Part | None:
    world, delve, rooms = scene.world, scene.world.situation.delve(), scene.world.homebrew.rooms
    if not delve.room:
        return None
    if world.fight:
        return Part("dungeon/screen.html", "folded_room", (_shown(world, delve.room),))
    near = _ways(world, delve.room)
    ways = [(*_way(world, rooms[id]), id in delve.entered) for id in near]
    return Part("dungeon/screen.html", "room", (_shown(world, delve.room), ways, scene.danger))


def _way(world: World, room: Room) -> tuple[str, str, str]:
    return room.key, room_text.label(room), way_in(world, room.key)


def _left_off(scene: Scene) -> Part | None:
    """In town or outside: the room that the party last went out of."""
    world, delve = scene.world, scene.world.situation.delve()
    if delve.room or world.fight or not (room := world.homebrew.rooms.get(delve.left)):
        return None
    lines = [one for one in account(world, delve.left) if one[0] != EARLIER]
    return Part("dungeon/screen.html", "left_off", (title_of(world), *_way(world, room), lines))


def _monsters(scene: Scene) -> Part | None:
    """In a fight, those in sight are in its order."""
    fighting = bool(scene.world.fight)
    gone = [one for one in scene.table["monsters"] if one["status"] not in IN_PLAY]
    crowds = [one for one in crowds_in(scene) if one.hidden or not fighting]
    if not (crowds or gone):
        return None
    return Part("dungeon/screen.html", "monsters", (crowds, gone, fighting))


def _crowd(opened: Opened) -> Context:
    """`who` is a kind, `what` is `hidden` for those of it that are, and `how` is a crowd's key."""
    standing = [one.name for one in opened.world.party() if not has_fallen(opened.world, one.id)]
    for one in crowds_in(opened.scene):
        meant = one.key == opened.how if opened.how else one.kind == opened.who
        if meant and one.hidden == (opened.what == "hidden"):
            return {"crowd": one, "standing": standing}
    raise Unknown("None of those monsters is in play now.")


def _rooms(opened: Opened) -> Context:
    world, delve = opened.world, opened.world.situation.delve()
    others = [title_of(world, id) for id in oldest_first(world) if id != delve.adventure]
    context = {"title": title_of(world), "others": others[::-1], "rooms": rooms_of(world)}
    more = {"delve": delve, "outside": outside_of(world).lines, "label": room_text.label}
    return {**context, **more, "way_in": partial(way_in, world)}


def _look(opened: Opened) -> Context:
    """`what` is a room's key; with none, it is the rest of the adventure."""
    world, key = opened.world, opened.what
    room = _shown(world, room_named(world, key) if key else NO_ROOM)
    return {"room": room, "way_in": way_in(world, room["key"])}


def _room_note(opened: Opened) -> Context:
    """`what` is a room's key."""
    world, id = opened.world, room_named(opened.world, opened.what)
    return {"room": world.homebrew.rooms[id], "notes": notes_in(world, id), "longest": MAX_NOTE}


def _wandering(opened: Opened) -> Context:
    """The tables to choose from, nearest first, each with what to type and what to show."""
    world, delve, words = opened.world, wandering(opened.world), typed_as(opened.world)
    nearest = (id for owner in nearest_first(world) for id in tables_of(world, owner))
    ids = dict.fromkeys(filter(None, (delve.wanderers, *nearest)))
    names = {words[id]: label(world, id) for id in ids}
    likely = (word for word in names if "wander" in word or "encounter" in word)
    return {
        "delve": delve,
        "names": names,
        "chosen": words.get(delve.wanderers) or next(likely, ""),
    }


def _bestiary(opened: Opened) -> Context:
    """`what` is the name, as far as it is typed."""
    ids = breeds.matching(opened.world, opened.what)
    found = breeds.shown(opened.world, ids[:MOST_FOUND])
    stocked = bool(opened.world.homebrew.breeds)
    return {"found": found, "more": len(ids) - len(found), "stocked": stocked}


DECLARED = ForPages(
    panels={
        "monster": Panel("gm", context=_bestiary),
        "assault": Panel("gm", context=_crowd),
        "crowd": Panel("gm", context=_crowd),
        "rooms": Panel("gm", context=_rooms),
        "look": Panel("gm", context=_look),
        "room-note": Panel("gm", context=_room_note),
        "wander": Panel("gm", context=_wandering),
    },
    adds={"call": _called},
    screen=[
        LivePart("scene", _exploring),
        LivePart("keyed-room", _room, before="party"),
        LivePart("left-off", _left_off, before="party"),
        LivePart("monsters", _monsters),
    ],
    beats={
        "monster": ("Put out {name} ×{count}", "Put out {name}"),
        "wander": ("Start checks for {table:name}",),
        "table roll": ("Roll on {table:name}",),
        "enter": ("Enter {key}",),
        "leave": ("Leave the room",),
        "adventure use": ("Go on to {title}",),
    },
)
