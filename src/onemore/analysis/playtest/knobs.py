"""What a GM can turn in a Forecast: a room's numbers, a rest before it, and who is in the party."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from statistics import mean
from typing import Literal, NamedTuple

from onemore.engine import dice
from onemore.engine.amounts import Dice, read_count
from onemore.engine.world.adventures import rooms_of
from onemore.engine.world.creatures import Creature
from onemore.engine.world.homebrew import NO_ROOM, Breed, BreedId, RoomId
from onemore.engine.world.state import World
from onemore.errors import Malformed, Refused, Unknown
from onemore.formats.bestiaries.limits import MAX_COUNT
from onemore.rulesets.core.commands.kinds import MAX_HP, kin, read_amount
from onemore.rulesets.core.hiding import kind_of
from onemore.rulesets.core.occupants import due_in, together
from onemore.rulesets.core.room_buttons import buttons_in
from onemore.text import between, whole

Sort = Literal["count", "hp", "damage", "rest", "absent", "level"]
STORED: tuple[Sort, ...] = ("count", "hp", "damage")
"""Those that are the adventure's own. The rest are the players' choice, and only on or off."""
ON = "yes"
Turned = Mapping[str, str]
"""By a knob's id, what it is turned to."""


class Knob(NamedTuple):
    sort: Sort
    room: RoomId
    of: str
    """A monster's `kin`, a hazard's place among the room's, or a character's id."""
    name: str
    """That monster's, hazard's or character's."""
    now: str = ""
    most: int = MAX_COUNT
    """Less for monsters that are of no kind, as no more of them can be made."""
    rolled: bool = False
    """Whether `now` is only the middle of HP that are rolled."""

    @property
    def id(self) -> str:
        """HP is a kind's, and so one knob in every room that has it."""
        return "/".join((self.sort, NO_ROOM if self.sort == "hp" else self.room, self.of))

    def read(self, typed: str) -> str:
        """What was typed for it, as it is kept. Refused if it can't be turned to that."""
        try:
            if self.sort == "count":
                many = read_count(typed.strip(), 0, self.most)
                if isinstance(many, Dice) and not 0 < _highest(typed) <= MAX_COUNT <= self.most:
                    raise Malformed(f"Give from 0 to {self.most}; those dice won't do here.")
                return many.notation if isinstance(many, Dice) else str(many)
            if self.sort == "hp":
                return str(between(1, MAX_HP)(typed))
            return read_amount(typed) if self.sort == "damage" else ON * bool(typed)
        except Refused as error:
            raise Malformed(f"{self.name}: {error}") from None

    def nudged(self, value: str, by: int) -> str:
        """That value of its, so many steps up or down, or as far as it goes. A step of damage is
        a die."""
        if (number := whole(value)) is not None:
            least, most = (int(self.sort == "hp"), self.most if self.sort == "count" else MAX_HP)
            return str(max(least, min(most, number + by)))
        if self.sort == "damage" and (found := re.fullmatch(r"([0-9]*)(d.*)", value, re.I)):
            return f"{max(1, min(self.most, int(found[1] or 1) + by))}{found[2]}"
        return plus(value, max(1 - (top := _highest(value)), min(by, self.most - top)))


def plus(count: str, more: int) -> str:
    """A number or dice, with that added."""
    if (number := whole(count)) is not None:
        return str(max(0, number + more))
    found = re.fullmatch(r"(.*?)([-+][0-9]+)?", count.replace(" ", ""))
    assert found
    more += int(found[2] or 0)
    return found[1] + f"{more:+}" * bool(more)


def _highest(notation: str) -> int:
    with suppress(Refused):
        return max(dice.totals(dice.parse(notation)))
    return 1


def usual_hp(kind: Breed) -> int:
    """What is printed, or else the middle of what is rolled."""
    if kind.hp:
        return kind.hp
    with suppress(Refused):
        totals = dice.totals(dice.parse(kind.hp_dice or f"{kind.hd}d8"))
        return max(1, (min(totals) + max(totals) + 1) // 2)
    return round(4.5 * kind.hd)


def on_the_table(world: World, id: RoomId) -> dict[str, list[Creature]]:
    """By `kin`, the monsters in play that the party would face in that room."""
    found = defaultdict[str, list[Creature]](list)
    here = world.foes() if id == world.situation.room else ()
    for one in here or (it for it in world.monsters() if it.room == id and it.in_play):
        found[kin(one)].append(one)
    return found


def _monsters(world: World, id: RoomId) -> Iterator[Knob]:
    living, due, breeds = on_the_table(world, id), due_in(world, id), world.homebrew.breeds
    near = on_the_table(world, world.situation.room) if world.situation.room else {}
    for its in dict.fromkeys((*due, *living)):
        kind, theirs = breeds.get(BreedId(its)), living.get(its, [])
        name = kind.name if kind else kind_of(theirs[0])
        count = together(due.get(BreedId(its), ""), str(len(theirs)) * bool(theirs))
        yield Knob("count", id, its, name, count, MAX_COUNT if kind else len(theirs))
        measured = near.get(its) or (theirs if not kind else [])
        hp = usual_hp(kind) if kind and not measured else mean(one.max_hp for one in measured)
        yield Knob("hp", id, its, name, str(round(hp)), rolled=bool(kind and not kind.hp))


def knobs_of_room(world: World, id: RoomId) -> list[Knob]:
    """For its monsters, for its hazards that haven't gone off, and for a rest."""
    hazards = [one for one in buttons_in(world, id) if one.hazard]
    traps = (
        Knob("damage", id, str(at), f"Hazard {at + 1}" if hazards[1:] else "The hazard", it.damage)
        for at, one in enumerate(hazards)
        if (it := one.hazard) and not one.used
    )
    return [*_monsters(world, id), *traps, Knob("rest", id, "", "A night's rest before it")]


def knobs_of_party(world: World) -> list[Knob]:
    sorts: tuple[Sort, ...] = ("absent", "level")
    return [Knob(sort, NO_ROOM, str(one.id), one.name) for one in world.party() for sort in sorts]


def knob_with(world: World, id: str) -> Knob:
    """Refused if the campaign no longer has it."""
    sort, _, rest = id.partition("/")
    rooms, (room, _, of) = rooms_of(world), rest.partition("/")
    if sort == "hp":
        held = (its for its, one in rooms.items() if of in dict(one.monsters))
        among = [*held, *(one.room for one in world.monsters() if kin(one) == of)]
        among.append(world.situation.room)
    else:
        among = [RoomId(room)]
    knobs = (it for its in among if its in rooms for it in knobs_of_room(world, its))
    for one in knobs_of_party(world) if sort in ("absent", "level") else knobs:
        if one.id == id:
            return one
    raise Unknown("That is no longer there to change; see the chances again.")


def still_turned(was: World, now: World, route: Sequence[RoomId], turned: Turned) -> dict[str, str]:
    """Those whose knobs stand where they did, and are of the party or of a room on that route."""
    found: dict[str, str] = {}
    for id, to in turned.items():
        with suppress(Unknown):
            knob = knob_with(now, id)
            on_route = knob.sort == "hp" or knob.room in (NO_ROOM, *route)
            found |= {id: to} if on_route and knob.now == knob_with(was, id).now else {}
    absent = [id for id in found if knob_with(now, id).sort == "absent"]
    return {} if len(absent) == len(now.party()) else found


def in_words(world: World, knob: Knob, to: str) -> str:
    """As in '3 × Ghoul in room 5, not 4'."""
    where = f"room {world.homebrew.rooms[knob.room].key}" if knob.room else ""
    return {
        "count": f"{to} × {knob.name} in {where}, not {knob.now}",
        "hp": f"{to} HP for {knob.name}, not {'rolled, about ' * knob.rolled}{knob.now}",
        "damage": f"{to} damage from {knob.name.lower()} in {where}, not {knob.now}",
        "rest": f"a night's rest before {where}",
        "absent": f"{knob.name} absent",
        "level": f"{knob.name} a level up",
    }[knob.sort]
