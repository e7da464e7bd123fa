"""Playing one command twice, with its dice all at once and one at a time, to compare the two.

Each roller has a series of faces for each die, and of answers for each question, so that it makes
no difference to them who is asked first.
"""

from collections import Counter
from random import Random

from onemore.engine.dice import faces
from onemore.engine.game import as_result
from onemore.engine.live import Inputs, Live, asking
from onemore.engine.orders import parse
from onemore.engine.questions import CONTINUE, DICE
from onemore.errors import Refused

IN_ORDER = ("assault", "downtime")
"""Nobody goes on while one of these waits for a die."""
CLOCK_GOES_ON = ("sleep", "time", "explore")
"""The clock doesn't wait for a die in these, and exploring stops for one."""
SEEN_BY_OTHERS = ("status", "conditions", "insanities", "standing", "hidden")


class Series:
    def __init__(self, seed):
        self.seed, self.drawn = seed, Counter()

    def next(self, who, kind, choices):
        self.drawn[who, kind] += 1
        return Random(f"{self.seed} {who} {kind} {self.drawn[who, kind]}").choice(choices)


class Watched(Live):
    """Answers every question. Unless `waits`, it has every die too."""

    def __init__(self, world, series, waits, dice=()):
        super().__init__(world, Inputs(dice), None)
        self.series, self.waits = series, waits
        self.chains = []
        """For each chain after the first, whom it changed or had roll."""
        self.shared = self.went_on = self.clock_went_on = False
        self._before, self._paused = None, False

    def die(self, game, who, sides, purpose, for_gm):
        if self.chains:
            self.chains[-1].add(who)
        given = self._dice or any(kind == sides for kind, _ in self._kept)
        if not (given or (self.waits and game.waits)):
            self._dice.append(self.series.next(who, sides, faces(sides)))
        return super().die(game, who, sides, purpose, for_gm)

    def answer(self, game, who, question, options, details):
        if not (self._answers or any(kind == question.id for kind, _ in self._kept)):
            self._answers.append(self.series.next(who, question.id, options))
        return super().answer(game, who, question, options, details)

    def chain_ended(self):
        super().chain_ended()
        self.chains.append(set())
        self._before = self.game.world

    def paused(self, game, ask, agenda):
        super().paused(game, ask, agenda)
        self.went_on, self._paused = self.went_on or self._paused, True

    def stepped(self):
        super().stepped()
        if not self.chains:
            return
        before, world = self._before, self.game.world
        self._before = world
        self.went_on |= self._paused
        self.clock_went_on |= self._paused and world.clock != before.clock
        if world.clock == before.clock:
            self._note_changes(before, world)

    def _note_changes(self, before, world):
        self.shared |= (world.serial, world.situation) != (before.serial, before.situation)
        for who in {*before.creatures, *world.creatures}:
            was, now = before.creatures.get(who), world.creatures.get(who)
            if was is not now:
                self.chains[-1].add(who)
                self.shared |= any(
                    getattr(was, it, None) != getattr(now, it, None) for it in SEEN_BY_OTHERS
                )


def _one_at_a_time(world, order, seed):
    """The last outcome, every event, and what was seen of the chains that went on."""
    series = Series(seed)
    outcome = (first := Watched(world, series, waits=True)).play(order.start)
    events = [*outcome.events]
    while outcome.world.waiting:
        world = outcome.world
        waiting = world.waiting[0]
        ask = asking(world, waiting)
        rolled = ask and ask.question is DICE  # the GM's `go-on` is the only other
        sides = rolled and ask.details["sides"]
        dice = (series.next(ask.who, sides, faces(sides)),) if rolled else ()
        answer = CONTINUE if ask and not rolled else None
        live = Watched(world, series, waits=True, dice=dice)
        outcome = live.play(lambda _, live=live, it=waiting, said=answer: live.resume(it, said))
        events += outcome.events
        first.went_on |= live.went_on
        first.clock_went_on |= live.clock_went_on
    return outcome, events, first


def _kinds(events):
    return Counter(one["event"] for one in events if one["event"] != "die.awaited")


def check_same_either_way(world, words, seed):
    """Fails if the two differ. Says how many dice were compared: none if they needn't agree.

    They needn't where another's chain went on while one waited, and either can see the other.
    """
    order, world = parse(words), world._replace(waiting=())
    name = order.command.name
    try:
        whole = (watched := Watched(world, Series(seed), waits=False)).play(order.start)
    except Refused:
        return 0
    dice = sum(isinstance(kind, int) for kind, _ in whole.given)
    if not 0 < dice <= 300:
        return 0
    parts, events, first = _one_at_a_time(world, order, seed)
    if first.went_on and name not in IN_ORDER:
        chains = watched.chains + first.chains
        apart = not (watched.shared or first.shared) and all(len(one) < 2 for one in chains)
        if name in CLOCK_GOES_ON and (first.clock_went_on or name == "explore"):
            return 0
        if name == "add":  # a newcomer's `gain` moments don't wait for their inborn mutation
            return 0
        edges = (it for one in world.homebrew.features.values() for it in one.edges)
        apart &= not any(it.only.allies and it.condition for it in edges)  # allies see its numbers
        if not (apart or len(set().union(*chains)) < 2):
            return 0
    assert parts.world._replace(asked=0) == whole.world._replace(asked=0), words
    assert as_result(parts.results) == as_result(whole.results), words
    assert _kinds(events) == _kinds(whole.events), words
    return dice
