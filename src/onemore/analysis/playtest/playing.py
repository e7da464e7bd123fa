"""Playing a plan once, on the rules' own code."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from onemore.analysis.playtest.counting import Logged, standing
from onemore.analysis.playtest.delving import Delve, Going
from onemore.analysis.playtest.fights import fight
from onemore.analysis.playtest.plans import SETTING_UP, Plan
from onemore.analysis.playtest.runner import Runner, for_those_in_play
from onemore.analysis.playtest.script import (
    BLOCK,
    COMMAND,
    FIGHT,
    FOR_ONE,
    MAX_REPEAT,
    ROOM,
    Line,
    at_place,
    order_of,
)
from onemore.analysis.playtest.tactics import at_random
from onemore.analysis.playtest.upkeep import supplies, tend
from onemore.engine.orders import Order
from onemore.engine.world.adventures import rooms_of
from onemore.engine.world.creatures import GM
from onemore.engine.world.state import World
from onemore.text import folded

MOST_STAGES = 40
_FOR_FOES = ("attack", "strike", "hurt")
"""The table lets these reach a homicidal character, who is out of play all the same."""

_Ready = list[tuple[int, Callable[[], None]]]
"""Each line's number, and what plays it."""


class Halt(NamedTuple):
    """A run at the end of a stage: all that is needed to go on from there."""

    world: World
    incidents: int
    unplayed: int
    """How many of each it had had."""
    chose: bool
    going: Going
    met: frozenset[str]
    """The ids of the kinds of monster that it has put on the table."""
    same_book: bool
    """Whether its homebrew is still the plan's, which few commands change."""


class Run(NamedTuple):
    """One playing of a plan, or the first stages of one. Nothing in it is changed afterwards."""

    incidents: list[Logged]
    unplayed: list[tuple[int, str]]
    halts: list[Halt]

    @property
    def chose(self) -> bool:
        """See `Players.chose`."""
        return self.halts[-1].chose


def stages_of(plan: Plan) -> list[tuple[Line, ...]]:
    """The setting up, and then each room, or a script in even parts. The party is measured
    after each."""
    lines = plan.lines
    start = next((at for at, line in enumerate(lines) if not _sets_up(line)), len(lines))
    parts = len(lines) - start if plan.rooms else min(MOST_STAGES, len(lines) - start)
    ends = [start + (len(lines) - start) * (part + 1) // parts for part in range(parts)]
    return [lines[a:b] for a, b in zip((0, start, *ends), (start, *ends), strict=False)]


def _sets_up(line: Line) -> bool:
    if not line.number:  # it comes before an adventure's rooms
        return True
    return line.kind == COMMAND and order_of(*line.words).command.name in SETTING_UP


def _dice_of(plan: Plan) -> list[str]:
    """For each room on the route, what its dice are seeded with. Each has dice of its own, so a
    change to one room leaves the luck of the others as it was."""
    places = {room.key: room.place for room in rooms_of(plan.world).values()}
    visits, found = dict[str, int](), []
    for key in (line.words[0] for line in plan.rooms):
        visits[key] = visits.get(key, 0) + 1
        found.append(f"{places[key]} {visits[key]}")
    return found


class Playthrough(Runner):
    """Plays one plan, run after run."""

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        self._supplies, self.dice = supplies(plan.cast), _dice_of(plan)
        self._stages = list(map(self._ready, stages_of(plan)))
        if plan.world.waiting and not plan.rooms:  # or they count as the first room's
            self._stages[0].insert(0, (0, self.answer_what_is_open))
        self._set_up = plan.world
        """After the opening lines that roll no die, which are the same in every run. The first run
        finds them, and they are then taken out of the first stage."""
        self._met, self._first = frozenset[str](), True

    def play(self, seed: int, number: int, so_far: Run | None = None) -> Run:
        """That run of that seed. `so_far` has its first stages, if those are known already."""
        game, book = self.game, self.plan.world.homebrew
        if so_far:
            halts, at = [*so_far.halts], so_far.halts[-1]
            game.world, game.met, self.players.chose, going = at.world, at.met, at.chose, at.going
            game.incidents = so_far.incidents[: at.incidents]
            self.unplayed = so_far.unplayed[: at.unplayed]
        else:
            self.random.seed(f"{seed} {number}")
            halts, going = [], Going(self.players.usual.nights)
            game.world, game.met, self.players.chose = self._set_up, self._met, False
            game.incidents, self.unplayed = [], []
        self._delve = delve = Delve(self, self._supplies, going)
        for game.stage in range(len(halts), len(self._stages)):
            if game.stage and self.dice:
                self.random.seed(f"{seed} {number} {self.dice[game.stage - 1]}")
            if self._first and not game.stage:
                self._find_set_up()
            else:
                self._play(self._stages[game.stage])
            counts = len(game.incidents), len(self.unplayed)
            same_book = game.world.homebrew is book
            halts.append(
                Halt(game.world, *counts, self.players.chose, delve.going, game.met, same_book)
            )
        return Run(game.incidents, self.unplayed, halts)

    def _find_set_up(self) -> None:
        """Plays the first stage, and keeps what its lines did before any was left to chance."""
        game, unrolled, self._first = self.game, self.random.getstate(), False
        for at, line in enumerate(lines := self._stages[0], 1):
            self._play([line])
            eventful = game.incidents or self.unplayed or self.players.chose
            if self.random.getstate() == unrolled and not eventful:
                self._set_up, self._met, self._stages[0] = game.world, game.met, lines[at:]

    def _play(self, lines: _Ready) -> None:
        for self.game.line, play in lines:
            play()

    def _ready(self, lines: tuple[Line, ...]) -> _Ready:
        return [(line.number, self._player_of(line)) for line in lines]

    def _player_of(self, line: Line) -> Callable[[], None]:
        if line.kind == FIGHT:
            return partial(self._fight, line)
        if line.kind == BLOCK:
            return partial(self._repeat, line.words[0], self._ready(line.body))
        if line.kind == ROOM:
            beats = partial(self._play, self._ready(line.body))
            return lambda: self._delve.room(line, beats)
        if line.kind == FOR_ONE:
            return partial(self._for_one, line.words)
        order = order_of(*line.words)
        if order.command.name == "monster":
            return partial(self._summon, order)
        return partial(self._spare if order.command.name in _FOR_FOES else self.give, order)

    def _repeat(self, dice: str, body: _Ready) -> None:
        for _ in range(min(MAX_REPEAT, self.game.roll(GM, dice, "how many times").total)):
            self._play(body)

    def _for_one(self, words: tuple[str, ...]) -> None:
        if party := standing(self.game.world):
            self.give(order_of(words[0], at_random(self.game, party).name, *words[2:]))

    def _spare(self, order: Order) -> None:
        if left := for_those_in_play(order, self.game.world):
            self.give(left)
        else:
            self.leave_unplayed("")

    def _summon(self, order: Order) -> None:
        """The last of that name make way, if they are gone or have nobody left to fight."""
        world, kin = self.game.world, re.escape(folded(order.values["name"]))
        for one in world.monsters():
            done = not (one.in_play and standing(world))
            if done and re.fullmatch(rf"{kin}( [0-9]+)?", folded(one.name)):
                self.give(order_of("remove", one.name))
        self.give(order)

    def _fight(self, line: Line) -> None:
        world = self.game.world
        if not (standing(world) and standing(world, monsters=True)):
            self.leave_unplayed("")
            return
        with at_place(f"Line {line.number}"):
            if fight(self, may_flee=bool(line.words)):
                for one in standing(self.game.world, monsters=True):
                    self.give(order_of("remove", one.name))
        tend(self)
