"""Making the changes that knobs stand for: in a plan to try them, or in a campaign to keep them."""

from random import Random

from onemore.analysis.playtest.knobs import (
    STORED,
    Knob,
    Turned,
    in_words,
    knob_with,
    on_the_table,
    plus,
)
from onemore.analysis.playtest.plans import Plan, set_up
from onemore.analysis.playtest.policies import Players
from onemore.analysis.playtest.routes import planned_rooms
from onemore.analysis.playtest.script import REST, Line, order_of
from onemore.contracts.base import base_of
from onemore.engine import Game
from onemore.engine.world.creatures import Creature
from onemore.engine.world.homebrew import BreedId
from onemore.engine.world.records import replace
from onemore.engine.world.state import World
from onemore.errors import Illegal
from onemore.formats.adventures.editing import with_count, with_room
from onemore.formats.bestiaries.editing import with_kind
from onemore.rulesets.core.breeds import address
from onemore.rulesets.core.commands.kinds import kin
from onemore.rulesets.core.occupants import due_in, taken_off, with_due
from onemore.rulesets.core.rooms import room_named
from onemore.text import whole

HP_A_LEVEL = 4
"""For someone who has HP, and no class that says how many a level adds."""


def _recounted(world: World, knob: Knob, to: str) -> World:
    """In a room that has been entered, any more are due, and any fewer leave the table: those that
    are hidden first, and then the least hurt."""
    id, kind, room = knob.room, BreedId(knob.of), world.homebrew.rooms[knob.room]
    living, now, wanted = on_the_table(world, id)[kind], whole(knob.now), whole(to)
    if wanted is not None:
        living.sort(key=lambda one: (one.hidden, one.hp - one.max_hp, one.id))
        world = taken_off(world, living[wanted:])
    if kind not in world.homebrew.breeds:
        return world
    coming = listed = plus(to, -len(living))
    if id in world.situation.delve().entered:
        due = {**due_in(world, id), kind: coming}
        world = with_due(world, room.adventure, id, {it: n for it, n in due.items() if n != "0"})
        had = dict(room.monsters).get(kind, "0")
        listed = to if now is None or wanted is None else plus(had, wanted - now)
    return with_count(world, id, kind, coming if listed == "0" else listed)


def _with_hp(world: World, knob: Knob, hp: int) -> World:
    """Those on the table keep their wounds, but none dies of the change."""
    theirs = (one for one in world.monsters() if kin(one) == knob.of and one.in_play)
    changed = {
        one.id: replace(one, max_hp=hp, hp=max(1, hp - (one.max_hp - one.hp))) for one in theirs
    }
    if (kind := BreedId(knob.of)) in world.homebrew.breeds:
        book = with_kind(world, address(world, kind), hp=hp).world.homebrew
        world = world._replace(homebrew=book)
    return world._replace(creatures={**world.creatures, **changed})


def _with_damage(world: World, knob: Knob, damage: str) -> World:
    room = world.homebrew.rooms[knob.room]
    hazards = [
        one._replace(damage=damage) if str(at) == knob.of else one
        for at, one in enumerate(room.hazards)
    ]
    return with_room(world, room.key, hazards=hazards).world


def with_stored(world: World, turned: Turned) -> World:
    """The world with those changes that are the adventure's own."""
    knobs = [(knob_with(world, id), to) for id, to in turned.items()]
    for knob, to in knobs:
        if knob.sort == "hp":
            world = _with_hp(world, knob, int(to))
        elif knob.sort in STORED:
            world = (_recounted if knob.sort == "count" else _with_damage)(world, knob, to)
    return world


def _level_up(world: World, me: Creature) -> tuple[str, ...]:
    """T4 leaves a level's gains to the GM. Here it makes them hardier, if their class doesn't."""
    game = Game(world, Players(Random(0), {}), telling=False)
    set_up(game, order_of("level", "--", me.name), strict=True)
    base, gain = base_of(world), list[str]()
    if base.full_health(game[me.id]) == base.full_health(me):
        gain += [f"--hp={HP_A_LEVEL}"] if me.max_hp else []
        gain += ["--improve=con"] * (not me.max_hp and me.base_stat("con") < base.top_stat)
    return ("level", *gain, "--", me.name)


def check_someone_plays(world: World, turned: Turned) -> None:
    if sum(knob_with(world, id).sort == "absent" for id in turned) == len(world.party()):
        raise Illegal("That leaves nobody to play; have one of them come.")


def turned_plan(plan: Plan, turned: Turned) -> Plan:
    """An adventure's plan with those knobs turned, and a title that says so."""
    world, knobs = plan.world, [knob_with(plan.world, id) for id in turned]
    absent = [world.creatures[int(one.of)] for one in knobs if one.sort == "absent"]
    rising = (world.creatures[int(one.of)] for one in knobs if one.sort == "level")
    party = [_level_up(world, one) for one in rising]
    party += (("away", "--", one.name) for one in absent)
    route = [room_named(world, line.words[0]) for line in plan.rooms]
    new = planned_rooms(with_stored(world, turned), route)
    rests = {route.index(one.room) + 1 for one in knobs if one.sort == "rest" and one.room in route}
    rests.update(line.number for line in plan.rooms if REST in line.words[1:])
    lines = (
        *(Line(0, " ".join(words), words) for words in party),
        *(it._replace(words=(*it.words, REST)) if it.number in rests else it for it in new.lines),
    )
    title = "; ".join(in_words(world, one, turned[one.id]) for one in knobs)
    return plan._replace(title=title, world=new.world, lines=lines, left_out=new.left_out)
