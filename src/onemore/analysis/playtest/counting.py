"""A game that keeps the incidents among its events, each with the condition that is to blame."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from onemore.analysis.playtest import declared
from onemore.contracts.playtest import DAMAGE, FINAL, STRESS, Blame, Incident
from onemore.engine import Event
from onemore.engine.causes import Cause
from onemore.engine.events import EVENTS
from onemore.engine.game import Args, Game, Source
from onemore.engine.world.creatures import Creature
from onemore.engine.world.state import Frame, World
from onemore.rulesets.core.events import MonsterAppeared


class Logged(NamedTuple):
    """An incident, with where in the run it came."""

    kind: str
    name: str
    condition: str
    amount: int
    cause: Cause | None
    blame: Blame
    line: int
    stage: int


def standing(world: World, monsters: bool = False) -> list[Creature]:
    """The characters, or the monsters near them, who are neither injured nor out of play."""
    everyone = world.creatures.values()
    return [
        one
        for one in everyone
        if one.monster == monsters
        and one.status == "active"
        and (not one.hidden or world.is_near(one))
    ]


@cache
def _readers() -> dict[type, Callable[[World, Any], Incident | None]]:
    """For each kind of event that may be an incident."""
    readers = declared.merged(lambda one: one.incidents)
    parents = ((kind, one) for kind in EVENTS.values() for one in reversed(kind.__mro__))
    return {kind: readers[parent] for kind, parent in parents if parent in readers}


class CountingGame(Game):
    __slots__ = ("_blames", "_readers", "blame", "incidents", "line", "met", "stage")

    def __init__(self, world: World, source: Source) -> None:
        super().__init__(world, source, telling=False)
        self.incidents: list[Logged] = []
        self.met = frozenset[str]()
        """The ids of the kinds of monster that have been put on the table."""
        self.blame = Blame()
        self.line = self.stage = 0
        self._blames, self._readers = declared.merged(lambda one: one.blames), _readers()

    def then(self, function: Callable[[Game, *Args], None], *args: *Args) -> None:
        step: Frame = function, args
        self.queue.append(step)
        if function in self._blames and (blame := self._blames[function](self, step)):
            # Each step is resolved whole, so all that it sets off comes between these two.
            now = Blame(blame.condition, self.blame.hops + blame.hops)
            self.queue.insert(0 if blame.earlier_too else -1, (_set_blame, (now,)))
            self.queue.append((_set_blame, (self.blame,)))

    def emit(self, event: Event) -> None:
        if self.events is not None:
            super().emit(event)
        if read := self._readers.get(type(event)):
            if (incident := read(self.world, event)) and not incident.who.monster:
                self._count(incident)
        elif type(event) is MonsterAppeared and event.who.breed not in self.met:
            self.met |= {event.who.breed}

    def _count(self, incident: Incident) -> None:
        kind, who = incident.kind, incident.who
        if kind in (DAMAGE, STRESS):
            self.log(*incident)
        elif setback := declared.setbacks().get(kind):
            self.log(*incident)
            if setback.gravity == FINAL and who.in_play and not self.world.party():
                self.log(declared.PARTY_LOST, who)
            if not standing(self.world):
                self.log(declared.PARTY_DOWN, who)

    def log(
        self,
        kind: str,
        who: Creature | None = None,
        condition: str = "",
        amount: int = 1,
        cause: Cause | None = None,
    ) -> None:
        name = who.name if who else ""
        self.incidents.append(
            Logged(kind, name, condition, amount, cause, self.blame, self.line, self.stage)
        )


def _set_blame(game: CountingGame, blame: Blame) -> None:
    game.blame = blame
