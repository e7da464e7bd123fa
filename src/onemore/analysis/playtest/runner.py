"""Giving commands in a run, as the GM would at the table."""

from collections.abc import Callable
from random import Random
from typing import Any

from onemore.analysis.playtest import declared
from onemore.analysis.playtest.counting import CountingGame
from onemore.analysis.playtest.plans import Plan
from onemore.analysis.playtest.policies import Players
from onemore.analysis.playtest.script import order_of
from onemore.contracts.playtest import Blame
from onemore.engine import Game, Question, agenda
from onemore.engine.game import Source
from onemore.engine.live import Inputs, Live
from onemore.engine.orders import Order
from onemore.engine.questions import Pause
from onemore.engine.world.creatures import Creature
from onemore.engine.world.state import Waiting, World
from onemore.errors import Refused
from onemore.rulesets.core.party import OutOfPlay

_NO_STEP = (Order.start, ())


class Runner:
    """Has the game of the latest run, and notes the lines that couldn't be played in it."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.random = plan, Random()
        self.players = Players(self.random, plan.policies, plan.policy)
        self.game = CountingGame(plan.world, self.players)
        self.declared = declared.in_play(plan.cast)
        self.unplayed: list[tuple[int, str]] = []
        """Each line that was refused, with why, or skipped, with ''."""

    def give(self, order: Order) -> None:
        """Gives it for those who are in play. A refusal changes nothing, and is noted."""
        if error := self._refusal(order):
            left = for_those_in_play(order, self.game.world)
            if left and left is not order:
                self.give(left)
            else:
                self.leave_unplayed(str(error) if left and not isinstance(error, OutOfPlay) else "")

    def attempt(self, *words: str) -> bool:
        """Gives a command of the players' own choosing, and says whether the rules allowed it."""
        return self._refusal(order_of(*words)) is None

    def _refusal(self, order: Order) -> Refused | None:
        game = self.game
        before, logged = game.world, len(game.incidents)
        try:
            self.carry_out(order)
        except Refused as error:
            self._take_back(before, logged)
            return error
        return None

    def _take_back(self, before: World, logged: int) -> None:
        self.game.abandon(before)
        self.game.blame = Blame()
        del self.game.incidents[logged:]

    def carry_out(self, order: Order) -> None:
        game = self.game
        game.results = game.spread = ()
        game.doing = _NO_STEP
        if "dice" in order.values or "answer" in order.values:
            inputs = Inputs(order.values.get("dice", ()), order.values.get("answer", ()))
            _Scripted(game, inputs, self.random).play_out(order.start)
        else:
            order.start(game)
            agenda.run(game)

    def answer_what_is_open(self) -> None:
        while self.game.world.waiting:
            self.go_on_from(self.game.world.waiting[0])

    def go_on_from(self, waiting: Waiting) -> None:
        """Plays out a question that the campaign has open, with the dice that it has had."""
        game, before, logged = self.game, self.game.world, len(self.game.incidents)
        live = _Scripted(game, Inputs(dice=()), self.random)
        try:
            live.play_out(lambda _: live.take_up(waiting))
        except Refused:  # as if the GM had cancelled it
            others = tuple(one for one in before.waiting if one.id != waiting.id)
            self._take_back(before._replace(waiting=others), logged)
        game.secret = False

    def leave_unplayed(self, why: str) -> None:
        self.unplayed.append((self.game.line, why))

    def remark(self, text: str) -> None:
        """Says what the party chose to do, if the run is being told."""


def for_those_in_play(order: Order, world: World) -> Order | None:
    """The same order less anyone out of play, or None if it is for nobody else."""
    try:
        arguments = order.arguments(world)
    except Refused as error:
        return None if isinstance(error, OutOfPlay) else order
    for param in order.command.params:
        found = arguments.get(param.name)
        if isinstance(found, Creature) and not found.in_play:
            return None
        if isinstance(found, list) and not all(one.in_play for one in found):
            was, names = order.values[param.name], ",".join(o.name for o in found if o.in_play)
            if not (names or param.option):
                return None
            values = {**order.values, param.name: names}
            if not names:
                del values[param.name]
            words = [names if word == was else word for word in order.words]
            return Order(order.command, values, words)
    return order


class _Scripted(Live):
    """The dice and answers that were given come first; where the table would wait, it goes on."""

    def __init__(self, game: Game, inputs: Inputs, random: Random) -> None:
        super().__init__(game.world, inputs, random)
        self.game = game
        self._usual: Source = game.source

    def play_out(self, start: Callable[[Game], None]) -> None:
        self.game.source = self
        try:
            self.play(start)
        finally:
            self.game.source = self._usual

    def die(self, game: Game, who: int, sides: int, purpose: str, for_gm: bool) -> int:
        try:
            return super().die(game, who, sides, purpose, for_gm)
        except Pause:
            return self._usual.die(game, who, sides, purpose, for_gm)

    def answer(
        self,
        game: Game,
        who: int,
        question: Question,
        options: tuple[str, ...],
        details: dict[str, Any],
    ) -> str:
        try:
            return super().answer(game, who, question, options, details)
        except Pause:
            return self._usual.answer(game, who, question, options, details)
