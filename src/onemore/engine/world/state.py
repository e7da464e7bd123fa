"""The whole of a campaign at one moment."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal, NamedTuple, NewType

from onemore.engine.world.bounds import Among, Between, Length, Natural, Notation
from onemore.engine.world.codec import stored
from onemore.engine.world.creatures import GM, IN_PLAY, MAKING, STASH, Creature
from onemore.engine.world.homebrew import (
    NO_BREED,
    NO_ROOM,
    OURS,
    AdventureId,
    BreedId,
    Deed,
    Homebrew,
    RoomId,
)
from onemore.engine.world.records import Record, replace
from onemore.engine.world.rulings import Rulings

Frame = tuple[Callable[..., None], tuple[Any, ...]]
"""A step of a rule, with its arguments, still to be run."""

Reported = Any
"""A number, a text, a truth or None; or a tuple of numbers or of texts."""
Results = tuple[tuple[str, tuple[tuple[str, Reported], ...]], ...]
"""What a command has decided so far: keys and values, under a name or under ''."""
Acting = tuple[tuple[int, str], ...]
"""The rules that are giving commands of their own, outermost first, each with whose it is."""


@stored("waiting")
class Waiting(NamedTuple):
    """An open question, with the rest of its chain."""

    id: Annotated[int, Among(lambda world: range(1, world.asked + 1))]
    who: int
    ask: str
    agenda: Annotated[tuple[Frame, ...], Length(1)]
    """The next step is last: it is the one that asked."""
    command: int
    """Shared by the questions of one command, as its results and `spread` are."""
    kept: tuple[tuple[int | str, int | str], ...] = ()
    """The dice (by sides) and answers (by question) that the asking step has already had."""
    shown: tuple[tuple[int, int], ...] = ()
    """The sides and face of each die of the chain's latest throw."""
    results: Results = ()
    spread: tuple[tuple[int, str], ...] = ()
    for_gm: bool = False
    secret: bool = False
    """The whole command was given in secret."""
    acting: Acting = ()
    about_a_secret: bool = False
    """Its words would name a secret condition, so it is put to the GM alone."""


@stored("delve")
class Delve(NamedTuple):
    """D10: what one adventure remembers. That of `OURS` holds the campaign's wandering check."""

    adventure: AdventureId = OURS
    room: Annotated[RoomId, Among(lambda world: (NO_ROOM, *world.homebrew.rooms))] = NO_ROOM
    """The room that the party is in."""
    entered: tuple[RoomId, ...] = ()
    wanderers: str = ""
    """D2: the id of the table, if one is named."""
    chance: Annotated[tuple[int, int], Between(0, 10_000)] = (1, 6)
    every: Annotated[int, Between(1)] = 2
    explored: Natural = 0
    """Turns of exploring since the table was named."""
    outside: bool = False
    """D11: the party has left its room, so nothing wanders until it enters one."""
    due: tuple[tuple[RoomId, BreedId, Notation], ...] = ()
    """D9: monsters that a room has gained since it was entered, for when it next is."""
    shown: tuple[RoomId, ...] = ()
    """D13: rooms that the players have been shown on the map, entered or not."""
    covered: tuple[RoomId, ...] = ()
    """Entered rooms that the GM has hidden on the map, until they are entered again."""
    seems_in: RoomId | None = None
    """G13: where the players' map has the party, after it has entered a room in secret."""
    left: RoomId = NO_ROOM
    """D11: the room that the party last went out of, which may since have been removed."""
    deeds: tuple[Deed, ...] = ()
    """What has happened since the party came into its room."""
    facing: tuple[int, ...] = ()
    """D10: the monsters that were in sight when the GM turned to another adventure."""

    @property
    def seen(self) -> list[RoomId]:
        """D13: the rooms on the players' maps: those entered, in turn, then those only shown."""
        return [one for one in dict.fromkeys(self.entered + self.shown) if one not in self.covered]


@stored("fight")
class Fight(NamedTuple):
    """R1: the round that is being fought."""

    round: Annotated[int, Between(1)]
    ambush: bool = False
    first: tuple[int, ...] = ()
    """Those who have won the initiative."""
    acted: tuple[int, ...] = ()
    apart: tuple[int, ...] = ()
    """G2: the characters who were homicidal already, and are no part of it."""
    rolling: tuple[int, ...] | None = None
    """Those whose initiative die is awaited. Only the players' world says so here, as it lacks the
    chains and the secrets that would show it."""


Activity = Literal["exploring", "fighting", "town"]


@stored("situation")
class Situation(Record):
    """Where the party is, and what goes on around it. The rulesets' parts add to it."""

    present: AdventureId = OURS
    """D10: the id of the adventure that is being played, if there is one."""
    delves: tuple[Delve, ...] = ()
    abroad: bool = False
    """T6: whether the party has set out from town."""
    trading: bool = False
    """T6: whether the GM has opened the shop where they are now."""

    def delve(self, adventure: str | None = None) -> Delve:
        """What that adventure remembers, or the present one."""
        wanted = self.present if adventure is None else adventure
        for one in self.delves:
            if one.adventure == wanted:
                return one
        return Delve(wanted)

    @property
    def room(self) -> RoomId:
        """The room that the party is in, in the present adventure."""
        return self.delve().room

    @property
    def in_town(self) -> bool:
        return not (self.abroad or self.room)

    @property
    def shop_is_open(self) -> bool:
        return self.trading or self.in_town


class World(NamedTuple):
    rules: str
    rulings: Rulings = Rulings()
    clock: Natural = 0
    session: Annotated[int, Between(1)] = 1
    creatures: Mapping[int, Creature] = {}
    """In the order added. Never changed in place."""
    waiting: tuple[Waiting, ...] = ()
    homebrew: Homebrew = Homebrew()
    serial: Natural = 0
    """The latest id of a creature or key of a condition."""
    asked: Natural = 0
    """The latest id of a question."""
    situation: Situation = Situation()
    fight: Fight | None = None
    acting: Acting = ()
    """Empty between commands: a chain that has to wait takes it along. See `agenda.take_step`."""

    def as_players_know_it(self) -> "World":
        """D4: for looking up the names that a player gives. No adventure comes first for them, and
        a monster is only what it is called."""
        shown = {
            who: replace(one, breed=NO_BREED, kind="") if one.monster else one
            for who, one in self.creatures.items()
            if not one.hidden
        }
        return self._replace(creatures=shown, situation=replace(self.situation, present=OURS))

    @property
    def activity(self) -> Activity:
        return "fighting" if self.fight else "town" if self.situation.in_town else "exploring"

    def characters(self) -> list[Creature]:
        everyone = self.creatures.values()
        return [one for one in everyone if not one.monster and one.status not in (MAKING, STASH)]

    def stashes(self) -> list[Creature]:
        return [one for one in self.creatures.values() if one.status == STASH]

    def monsters(self) -> list[Creature]:
        return [one for one in self.creatures.values() if one.monster and one.status != MAKING]

    def is_near(self, creature: Creature) -> bool:
        """D9 and D12: false only of one who is hidden, in another room than the party's."""
        return not creature.hidden or creature.room in (NO_ROOM, self.situation.room)

    def foes(self) -> list[Creature]:
        """The monsters in play, less those hidden in other rooms."""
        return [one for one in self.monsters() if one.in_play and self.is_near(one)]

    def party(self) -> list[Creature]:
        """The characters in play."""
        everyone = self.creatures.values()
        return [one for one in everyone if not one.monster and one.status in IN_PLAY]

    def name(self, who: int) -> str:
        return "GM" if who == GM else self.creatures[who].name

    def now(self, creature: Creature) -> int:
        """G2: the time by their own clock, which stops while they are away."""
        return self.clock - creature.missed


SeenWorld = NewType("SeenWorld", World)
"""A world that holds only what one seat may see. `app.views` makes it, and whatever draws for a
seat takes it, so that mypy refuses the whole world there."""
