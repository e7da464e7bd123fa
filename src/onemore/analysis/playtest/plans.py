"""What is to be played, checked before any run starts."""

from collections.abc import Sequence
from random import Random
from typing import Literal, NamedTuple

from onemore.analysis.playtest.policies import DEFAULT, POLICIES, Players
from onemore.analysis.playtest.script import (
    COMMAND,
    FIGHT,
    ROOM,
    Line,
    Script,
    at_place,
    every_line,
    order_of,
)
from onemore.engine import Game, agenda
from onemore.engine.orders import Order
from onemore.engine.world.adventures import wandering
from onemore.engine.world.creatures import MAKING
from onemore.engine.world.homebrew import EMPTY, RoomMemory
from onemore.engine.world.journal import Journal
from onemore.engine.world.maps import Atlas
from onemore.engine.world.records import replace
from onemore.engine.world.state import World
from onemore.errors import Illegal, Malformed, Refused, Unknown
from onemore.rulesets.core.party import OutOfPlay
from onemore.text import folded, pick

SETTING_UP = (
    *("add", "sample", "monster", "rename", "remove", "set", "ruling"),
    *("away", "back", "veto", "unveto", "reword", "stash", "wander"),
    *("adventure use", "adventure rename", "adventure remove"),
)
"""The commands that decide what a later line's words can mean."""


class LeftOut(NamedTuple):
    """Something that a room holds, and that isn't played."""

    key: str
    what: str
    mend: Literal["room", "monster", "rulings"] = "room"
    """Which of those the GM would change to have it played."""


class Plan(NamedTuple):
    """All that a worker needs to play a playtest's runs: the world, the lines and the policies."""

    title: str
    world: World
    cast: World
    """The same with everyone in it whom the lines bring in, and nobody hurt."""
    lines: tuple[Line, ...]
    policies: dict[str, str]
    """Every character who can appear, in order, with the name of their policy."""
    policy: str = DEFAULT
    """For anyone else, and for what the party decides together."""
    tactic: str = ""
    """Everyone's, if it isn't left to their policies."""
    notes: tuple[str, ...] = ()
    """What was assumed in making it, as sentences."""
    left_out: tuple[LeftOut, ...] = ()

    @property
    def rooms(self) -> list[Line]:
        """An adventure's, in the order played."""
        return [line for line in self.lines if line.kind == ROOM]

    def played_as(self, policy: str) -> "Plan":
        policies = dict.fromkeys(self.policies, policy)
        return self._replace(title=policy, policies=policies, policy=policy)


def planned(title: str, world: World, script: Script, policies: Sequence[str] = ()) -> Plan:
    """Each of `policies` is `POLICY` for everyone, or `NAME=POLICY`. Refused if a line is wrong."""
    world = as_played(world)
    cast, names = _rehearsed(world._replace(waiting=()), script.lines)
    usual, own = DEFAULT, {}
    for name, _, word in (one.rpartition("=") for one in policies):
        policy = pick(word, POLICIES, "policy")
        if name:
            own[pick(name, names, "character")] = policy
        else:
            usual = policy
    return Plan(title, world, cast, script.lines, dict.fromkeys(names, usual) | own, usual)


def as_played(world: World) -> World:
    """The world less what no run needs: maps, the journal, the rooms' notes and past, and
    characters who are being made."""
    used = {id: RoomMemory(used=it.used) for id, it in world.homebrew.memories.items() if it.used}
    unmapped = replace(Atlas.of(world.homebrew), maps=EMPTY, memories=used)
    book = replace(Journal.of(unmapped), pages=EMPTY)
    unmade = (one for one in world.creatures.values() if one.status == MAKING and not one.monster)
    return _without(world._replace(homebrew=book), {one.id for one in unmade})


def plays_as(played: World, world: World) -> bool:
    """Whether a world from `as_played` still stands for that one. Ids that have since been given to
    other things make no difference."""
    return played == as_played(world)._replace(serial=played.serial)


def without_monsters(world: World) -> World:
    return _without(world, {who for who, one in world.creatures.items() if one.monster})


def _without(world: World, going: set[int]) -> World:
    return world._replace(
        creatures={who: one for who, one in world.creatures.items() if who not in going},
        waiting=tuple(one for one in world.waiting if one.who not in going),
    )


def _rehearsed(world: World, lines: Sequence[Line]) -> tuple[World, list[str]]:
    """Refuses a line that no dice could make right. Gives the cast, and the characters' names.

    Only the setting up is played, so nobody is hurt and every name that can exist does.
    """
    game = Game(world, Players(Random(0), {}), telling=False)
    names = {folded(one.name): one.name for one in world.party()}
    seen = set[int]()
    for line in every_line(one for one in lines if one.kind != ROOM):
        if line.kind not in (COMMAND, FIGHT):
            continue
        order = None if line.kind == FIGHT else order_of(*line.words)
        sets_up = order is not None and order.command.name in (
            *SETTING_UP,
            "enter",
            "leave",
            "learn",
        )
        if line.number not in seen:
            with at_place(f"Line {line.number}"):
                check_order(game.world, order)
        if order and sets_up:
            with at_place(f"Line {line.number}"):
                set_up(game, order, strict=line.number not in seen)
            names |= {folded(one.name): one.name for one in game.world.party()}
        seen.add(line.number)
    if not names:
        raise Illegal(
            "Nobody plays in this script; start it with 'add' or 'sample', or use --from."
        )
    return game.world, list(names.values())


def check_order(world: World, order: Order | None) -> None:
    """Refuses a command that the rules lack or whose words name nothing. None is a fight."""
    if order is None:
        if not (world.monsters() or wandering(world).wanderers or world.situation.delve().entered):
            raise Illegal("There is nothing to fight; put a 'monster' line before it.")
    elif why := order.command.on(world).missing_from(world):
        raise Illegal(why)
    else:
        try:
            order.arguments(world)
        except OutOfPlay:
            if not world.characters():
                raise


def set_up(game: Game, order: Order, strict: bool) -> None:
    """Plays it if it can be. With `strict`, refuses it unless other dice could have let it be."""
    before = game.world
    try:
        order.start(game)
        agenda.run(game)
    except Refused as error:
        game.abandon(before)
        rests_on_dice = order.command.name in ("monster", "set", "enter", "learn")
        if strict and (isinstance(error, Malformed | Unknown) or not rests_on_dice):
            raise
