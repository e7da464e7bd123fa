"""Play at the table: given dice and answers are used, and a chain that lacks one waits."""

from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Any, NamedTuple

from onemore.engine import agenda
from onemore.engine.dice import die_name, face_meant, faces
from onemore.engine.events import Event, InRound
from onemore.engine.game import Game
from onemore.engine.questions import CONTINUE, DICE, QUESTIONS, Ask, Pause, Question
from onemore.engine.secrets import Secret, openly
from onemore.engine.story import Line, hidden, tell
from onemore.engine.world.creatures import GM, Creature
from onemore.engine.world.state import Frame, Results, Waiting, World
from onemore.errors import Forbidden, Illegal, Refused
from onemore.text import folded, listed, quoted

MAX_WAITING = 500
_ROLLED_FOR = "#rolled-for {}"
"""A `Game.count`: on a page, one tap on Roll does for the rest of their dice in that command."""

Given = tuple[int | str, int | str]


class Inputs(NamedTuple):
    """What came with a command."""

    dice: tuple[int | None, ...] | None = None
    """Real faces, with None for one that the program rolls. If None, it rolls them all."""
    answers: tuple[str, ...] = ()
    secret: bool = False
    player_of: frozenset[int] | None = None
    """The characters whose dice and answers the giver may supply; None for the GM."""
    waits_for: frozenset[int] = frozenset()
    """Other players' characters, whose dice are left for them to roll."""
    waits_for_gm: bool | None = None
    """Whether a player's command leaves the GM's dice for the GM. If None, as `dice` says."""


class Outcome(NamedTuple):
    world: World
    results: Results
    lines: list[Line]
    given: list[Given]
    """Every new die (by sides) and answer (by question), in order."""
    opened: list[int]
    """The questions that it left open."""
    events: list[dict[str, Any]]


class DieAwaited(Event, kind="die.awaited"):
    who: Creature | None
    purpose: str
    for_gm: bool

    def words(self, world: World) -> str:
        private = self.for_gm or bool(self.who and self.who.monster)
        return hidden(f"{self.who or 'The GM'} is to roll for {openly(self.purpose)}.", private)

    @classmethod
    def in_round(cls, fields: Mapping[str, Any]) -> InRound:
        return "awaited"


class InputIgnored(Event, kind="input.ignored"):
    refusal: str
    private: bool
    """Whether the refusal may tell of someone who is hidden."""

    def words(self, world: World) -> str:
        why = hidden(f": {self.refusal.removesuffix('.')}", self.private)
        return f"Part of that command is ignored{why}{'.' * self.refusal.endswith('.')}"


class _LiveGame(Game):
    """Notes whether a rule has looked at a monster, or at anyone hidden: those are the GM's."""

    met_monster = met_hidden = False

    def __getitem__(self, who: int) -> Creature:
        creature = super().__getitem__(who)
        self.met_monster |= creature.monster
        self.met_hidden |= creature.hidden
        return creature


class Live:
    """The source of dice and answers for one command, or for one answer to it."""

    def __init__(self, world: World, inputs: Inputs, random: Random) -> None:
        self.game: Game = _LiveGame(world, self)
        self._waits_for, self._rolled, self._awaited = inputs.waits_for, False, False
        self._chain_start: int | None = 0
        """How much had been told when this chain began; None once an answer goes on with it."""
        self._ignored: list[str] = []
        if own := inputs.player_of:  # a player keeps their dead, but speaks as the living
            living = sorted(world.party(), key=lambda one: one.employer in own)
            self.game.speaker = next((one.id for one in living if one.id in own), min(own))
        self._first_question = self._command = world.asked + 1
        self.inputs, self._random, self.game.secret = inputs, random, inputs.secret
        self._dice, self._answers = list(inputs.dice or ()), list(inputs.answers)
        self._given: list[Given] = []
        self._kept: list[Given] = []
        self._used: list[Given] = []
        self._shown: tuple[tuple[int, int], ...] = ()
        self._rest: tuple[Frame, ...] = ()

    def play(self, start: Callable[[Game], None]) -> Outcome:
        """`start` checks the command and queues its steps; it neither rolls nor asks."""
        game = self.game
        start(game)
        agenda.run(game, self, self._rest)
        if self._dice and self._ignored:  # the step that they were for has been refused
            self._refuse(Illegal(self._ignored[0], "answer with no dice to go on"))
        if self._dice:
            left = listed("?" if face is None else face for face in self._dice[:10])
            self._refuse(Illegal(f"Nothing called for the dice {left}; leave them out."))
        if self._answers:
            left = listed(map(quoted, self._answers[:10]))
            self._refuse(Illegal(f"Nothing asked for the answer {left}; leave it out."))
        for why in self._ignored:
            game.emit(InputIgnored(why, isinstance(game, _LiveGame) and game.met_hidden))
        shared: dict[str, Any] = {"results": game.results, "spread": game.spread}
        waiting = tuple(
            one._replace(**shared) if one.command == self._command else one
            for one in game.world.waiting
        )
        opened = [one.id for one in waiting if one.id >= self._first_question]
        if opened and len(waiting) > MAX_WAITING:
            raise Illegal(f"{MAX_WAITING} questions can be open at most; answer or cancel some.")
        story = tell(game.events or (), game.world, game.secret)
        world = game.world._replace(waiting=waiting)
        return Outcome(world, game.results, story.lines, self._given, opened, story.events)

    def take_faces(self, faces: tuple[int | None, ...]) -> None:
        """As if they had come first in `--dice`."""
        self._dice[:0] = faces
        self.inputs = self.inputs._replace(dice=tuple(self._dice))

    def resume(self, waiting: Waiting, value: str | None) -> None:
        """Goes on from an open question, against the world as it is now."""
        game = self.game
        name, question = game.world.name(waiting.who), QUESTIONS[waiting.ask]
        self._check_theirs(waiting.who, waiting.for_gm or waiting.secret, "question")
        ask = asking(game.world, waiting)
        if value is None and self._answers and question is not DICE:
            value = self._answers.pop(0)
        if ask is None:
            if value is not None and folded(value) not in (*question.harmless, CONTINUE):
                raise Illegal(
                    f"{quoted(value)} is no longer possible for {name}: say "
                    f"{overtaken_answer(question)}."
                ).on_a_page("Things have moved on, and that answer is no longer possible.")
        elif value is not None:
            self._answers.insert(0, value)
        elif question is not DICE:
            raise Illegal(
                f"{name}'s '{question.id}' needs an answer: {listed(ask.options, 'or')}."
            ).on_a_page("Choose an answer first.")
        self.take_up(waiting)
        if question is DICE:  # whoever answers has chosen to roll for them
            self._waits_for, self._awaited = self._waits_for - {waiting.who}, True
            if self.inputs.dice is None and self.inputs.waits_for_gm is not None:
                game.count(_ROLLED_FOR.format(waiting.who), 1)

    def take_up(self, waiting: Waiting) -> None:
        """Closes that question, so that `play` goes on from the step that asked it."""
        game = self.game
        others = tuple(one for one in game.world.waiting if one.id != waiting.id)
        game.world = game.world._replace(waiting=others, acting=waiting.acting)
        game.results, game.spread = waiting.results, waiting.spread
        self._command, game.secret = waiting.command, game.secret or waiting.secret
        self._kept, self._shown, self._rest = list(waiting.kept), waiting.shown, waiting.agenda
        self._chain_start = None

    def die(self, game: Game, who: int, sides: int, purpose: str, for_gm: bool) -> int:
        if (kept := self._take_kept(sides)) is not None:
            return int(kept)
        details = {"die": die_name(sides), "sides": sides, "purpose": purpose}
        me = game.world.creatures.get(who)
        unseen = isinstance(purpose, Secret) or (me is not None and me.hidden)
        if unseen and self.inputs.player_of is not None:  # waiting for it would be a trace of it
            self._rolled = True
            self._note((sides, drawn := self._random.choice(faces(sides))))
            return drawn
        for_gm = for_gm or isinstance(purpose, Secret)
        wait = Pause(Ask(who, DICE, (), details, for_gm))
        if game.waits and not self._dice and self._is_waited_for(who, for_gm):
            raise wait
        if (face := self._dice.pop(0) if self._dice else None) is None:
            face, self._rolled = self._random.choice(faces(sides)), True
        else:
            try:
                self._check_theirs(who, for_gm, "die")
                face = _checked_face(face_meant(face, sides), sides, purpose)
            except Refused as error:
                self._refuse(error)
                raise wait from None
        self._note((sides, face))
        return face

    def _is_waited_for(self, who: int, for_gm: bool) -> bool:
        """Whether a die with no face given is left for someone, rather than rolled here."""
        inputs, own = self.inputs, self.inputs.player_of
        if who in self._waits_for and not (for_gm or self.game.secret):
            return not self.game.count(_ROLLED_FOR.format(who))
        if own is not None and inputs.waits_for_gm is not None and (for_gm or who not in own):
            return inputs.waits_for_gm
        return inputs.dice is not None

    def answer(
        self,
        game: Game,
        who: int,
        question: Question,
        options: tuple[str, ...],
        details: dict[str, Any],
    ) -> str:
        if (kept := self._take_kept(question.id)) in options:
            return str(kept)
        for_gm = question.for_gm or _names_a_secret(details)
        if self._answers:
            try:
                self._check_theirs(who, for_gm, "question")
                answer = question.match(self._answers.pop(0), options, game.world.name(who))
            except Refused as error:
                self._refuse(error)
            else:
                self._note((question.id, answer))
                return answer
        raise Pause(Ask(who, question, options, details, for_gm))

    def _refuse(self, error: Refused) -> None:
        """Raises the error, or else plays on without the rest of the dice and answers given.

        A player's command stands once the program has rolled, or a die has met a monster's
        numbers: a refusal would be a free roll, or a look at those numbers that left no trace.
        """
        met_monster = isinstance(self.game, _LiveGame) and self.game.met_monster
        if self.inputs.player_of is None or not (self._rolled or (met_monster and self._given)):
            error.by_the_rules = False
            raise error
        self._ignored.append(str(error))
        self._dice, self._answers = [], []

    def refused(self, error: Refused) -> None:
        """Dice that were waited for stand, or their question might have no answer at all."""
        if self._awaited and error.by_the_rules:
            self._ignored.append(str(error))
        else:
            self._refuse(error)
        self._kept, self._used = [], []

    def stepped(self) -> None:
        thrown = ((sides, int(face)) for sides, face in self._used if isinstance(sides, int))
        self._shown = tuple(thrown) or self._shown
        self._kept, self._used = [], []

    def chain_ended(self) -> None:
        self._shown, self._chain_start = (), len(self.game.events or ())

    def paused(self, game: Game, ask: Ask, agenda: list[Frame]) -> None:
        world = game.world
        if ask.who != GM and ask.who not in world.creatures:  # nobody is left to ask
            self._kept, self._used = [], []
            game.world = world._replace(acting=())
            return
        if ask.question is DICE and ask.announced and self._chain_start == len(game.events or ()):
            game.emit(DieAwaited(world.creatures.get(ask.who), ask.details["purpose"], ask.for_gm))
        waiting = Waiting(
            world.asked + 1,
            ask.who,
            ask.question.id,
            tuple(agenda),
            self._command,
            kept=(*self._used, *self._kept),
            shown=self._shown,
            for_gm=ask.for_gm,
            secret=game.secret,
            acting=world.acting,
            about_a_secret=_names_a_secret(ask.details),
        )
        game.world = world._replace(waiting=(*world.waiting, waiting), asked=waiting.id, acting=())
        self._kept, self._used = [], []

    def _note(self, given: Given) -> None:
        self._used.append(given)
        self._given.append(given)

    def _take_kept(self, wanted: int | str) -> int | str | None:
        for place, (kind, value) in enumerate(self._kept):
            if kind == wanted:
                self._used.append(self._kept.pop(place))
                return value
        return None

    def _check_theirs(self, who: int, for_gm: bool, what: str) -> None:
        own = self.inputs.player_of
        if own is not None and (for_gm or who not in own):
            raise Forbidden(f"That {what} isn't yours: leave it to its player or the GM.")

    def peek(self, frame: Frame, kept: Iterable[Given]) -> Ask | None:
        """What that step would ask for now."""
        self._kept = list(kept)
        try:
            return agenda.take_step(self.game, frame)
        except Refused:
            return None


def _names_a_secret(details: Mapping[str, Any]) -> bool:
    return any(isinstance(one, Secret) for one in details.values())


def _checked_face(face: int, sides: int, purpose: str) -> int:
    possible = faces(sides)
    if face not in possible:
        raise Illegal(
            f"A {die_name(sides)} has no face {face}: the die for {openly(purpose)} shows "
            f"{possible[0]} to {possible[-1]}."
        )
    return face


_NO_DICE = Random(0)  # never drawn from: peeking stops at the first new die


def asking(world: World, waiting: Waiting) -> Ask | None:
    """An open question with its options as they are now; None if events have overtaken it."""
    live = Live(world._replace(acting=waiting.acting), Inputs(dice=()), _NO_DICE)
    live.game.spread = waiting.spread
    ask = live.peek(waiting.agenda[-1], waiting.kept)
    return ask if ask and ask.question.id == waiting.ask else None


def overtaken_answer(question: Question) -> str:
    return (*question.harmless, CONTINUE)[0]


def is_private(world: World, waiting: Waiting) -> bool:
    """Whether players don't know of that question: it is of a secret command or condition, about a
    monster, or for a die that only the GM may see."""
    monster = waiting.who != GM and world.creatures[waiting.who].monster
    secret_die = waiting.for_gm and waiting.ask == DICE.id
    return waiting.secret or waiting.about_a_secret or monster or secret_die
