"""What can happen under the common rules, and how each thing is told."""

from collections.abc import Mapping
from typing import Any, ClassVar, Literal

from onemore.contracts.rolls import RollKind
from onemore.engine import Event, change, hidden
from onemore.engine.causes import Cause, cause, phrased
from onemore.engine.durations import in_words, time_of_day
from onemore.engine.events import InRound
from onemore.engine.secrets import Secret, openly, secret_conditions
from onemore.engine.story import BAD, BAD_FACE, GOOD, GOOD_FACE, because, styled
from onemore.engine.world.creatures import Condition, Creature, Status, StoreName
from onemore.engine.world.state import World
from onemore.rulesets.core.at_work import conditions_of
from onemore.rulesets.core.traits import (
    EFFECT,
    effect_text,
    name_of,
    titled,
    trait_of,
    traits_of,
    wording,
)
from onemore.text import listed

CIRCUMSTANCE = cause("circumstance", "circumstance")
REST = cause("rest", "rest")
TIME = cause("time", "the time")
INJURED = cause("injured", "injured")
UNDER = cause("under", "under {name}")
HELPLESS = cause("helpless", "is helpless under {name}")
HAZARD = cause("hazard", "the hazard")
HALVED = cause("hazard-halved", "the hazard, halved")
HALF = cause("half", "what gets through, which is half")
ALLYS_FEATURE = cause("allys-feature", "{who}'s {name}")
ALLYS_STATE = cause("allys-state", "{who} is {name}")


def source(world: World, working: str, why: Cause | None) -> str:
    """Where an amount came from, as in ' on 1d6 (4) from Lunch'. A plain number has no working."""
    dice = f" on {working}" if working and not working.isdigit() else ""
    dice = hidden(dice, "d" not in working.lower())  # a sum may be of a monster's numbers
    return dice + because(" from ", phrased(why, world))


def against(world: World, cause: Cause | None) -> str:
    return because(" against ", phrased(cause, world))


class About(Event):
    """An event with someone whom it is about."""

    who: Creature


def borne_in_secret(world: World, me: Creature, id: str) -> Condition | None:
    """Their condition with that id, if they have it only as a secret."""
    if not secret_conditions(me):  # or each of many features would go through them all
        return None
    theirs = [it for _, it in conditions_of(world, me) if it.id == id]
    return theirs[0] if theirs and all(it.secret for it in theirs) else None


class OfCondition(About):
    """Its `told` may use the condition's `name` and `text`, as the campaign words them."""

    it: Condition
    """With no key, it stands for the one with its id that they bear."""

    def secret_condition(self, world: World) -> Condition | None:
        if self.it.secret or self.it.key:
            return self.it if self.it.secret else None
        return borne_in_secret(world, self.who, self.it.id)

    def words(self, world: World) -> str:
        trait, it = trait_of(world, self.it), self.it
        text = effect_text(it) if trait is EFFECT else wording(world, trait)[1]
        return self.filled(name=openly(name_of(world, it)), text=text).rstrip()


# Rolls


class Judged(About):
    """Dice that pass or fail. A base says what was attempted, and words its verdicts."""

    roll: RollKind
    faces: tuple[tuple[int, ...], ...]
    """For each die, the face that counts, and then both faces if it was rolled with an edge."""
    bonus: int
    passed: bool

    def dice(self) -> str:
        style, bonus = GOOD_FACE if self.passed else BAD_FACE, f"{self.bonus:+}" * bool(self.bonus)
        return ", ".join(
            styled(style, kept) + (f" (of {listed(both)})" if both else "") + bonus
            for kept, *both in self.faces
        )

    def verdict(self, words: str) -> str:
        return styled(GOOD if self.passed else BAD, words)

    def follows(self, before: Event) -> bool:
        crowd = isinstance(before, Judged) and before.who.monster and self.who.monster
        order = isinstance(before, Judged) and before.roll == self.roll == "initiative"
        return order or (crowd and self.roll in ("save", "check"))

    @classmethod
    def in_round(cls, fields: Mapping[str, Any]) -> InRound:
        return "initiative" if fields.get("roll") == "initiative" else ""


class EdgeSettled(About, kind="roll.edge"):
    edge: int
    reasons: tuple[Cause, ...]

    @classmethod
    def in_round(cls, fields: Mapping[str, Any]) -> InRound:
        return "edge"

    def words(self, world: World) -> str:
        edge = ("no edge, as these cancel", "advantage", "disadvantage")[self.edge]
        each = {openly(why): why for why in (one.words(world) for one in self.reasons)}.values()
        known = [one for one in each if not isinstance(one, Secret)]
        secrets = [one.words for one in each if isinstance(one, Secret)]
        more = hidden(f"{', with' if known else ':'} {listed(secrets)}") if secrets else ""
        return f"{self.who} has {edge}{f': {listed(known)}' if known else ''}{more}."


class NotRolled(About, kind="roll.skipped"):
    outcome: Literal["passed", "failed", "unable"]
    why: Cause

    @classmethod
    def in_round(cls, fields: Mapping[str, Any]) -> InRound:
        return "initiative" if fields.get("outcome") == "failed" else ""

    def words(self, world: World) -> str:
        why = self.why.words(world)
        if self.outcome == "passed":
            return f"{self.who} passes with no roll{because(': ', why)}."
        if self.outcome == "failed":
            return f"{self.who} is helpless{because(' under ', why)}, and loses the initiative."
        if isinstance(why, Secret):
            return f"{self.who} doesn't roll{because(', being ', why)}."
        return f"{self.who} is {why} by now, and doesn't roll."


class Penalised(OfCondition, kind="roll.penalty"):
    penalty: int
    told = "{who}'s roll counts {penalty} worse: {name}."


class Shifted(About, kind="roll.shifted"):
    amount: int
    why: Cause

    @classmethod
    def in_round(cls, fields: Mapping[str, Any]) -> InRound:
        return "edge"

    def words(self, world: World) -> str:
        by = f"{abs(self.amount)} {'better' if self.amount > 0 else 'worse'}"
        why = because(": ", self.why.words(world))
        return hidden(f"{self.who}'s roll counts {by}{why}.", self.who.monster)


class FreeDiceRolled(Event, kind="roll.free"):
    who: Creature | None
    working: str
    total: int
    comment: str

    def words(self, world: World) -> str:
        purpose = self.comment and f", for {self.comment}"
        return f"{self.who or 'The GM'} rolls {self.working}: {self.total}{purpose}."


class AmountRolled(Event, kind="roll.amount"):
    who: Creature | None
    working: str
    total: int
    what: Cause

    def words(self, world: World) -> str:
        what = self.what.words(world)
        told = f"{self.who or 'The GM'} rolls {self.working} for {what}: {self.total}."
        return hidden(told, bool(self.who and self.who.monster))


class ReactionRolled(About, kind="reaction.rolled"):
    working: str
    told = "{who} rolls for a reaction: {working}."


class Reacted(About, kind="reaction.settled"):
    total: int
    reaction: str
    told, joins = "At {total}, they are {reaction}.", True


class QuestionDropped(Event, kind="question.dropped"):
    who: Creature
    ask: str
    private: bool

    def words(self, world: World) -> str:
        return hidden(f"A question for {self.who} is dropped.", self.private)


class RestDropped(Event, kind="question.rest-dropped"):
    """The chains that waited behind a dropped question went with it."""

    told = hidden("The rest of the assault or downtime that was waiting is dropped.")


class WentOn(Event, kind="question.went-on"):
    told = hidden("What was waiting goes on.")


# Fighting


class Attacked(About, kind="attack.made"):
    target: Creature
    unopposed: Cause | None = None
    """Why it hits with no roll."""

    def words(self, world: World) -> str:
        why = f"{because(', who ', self.unopposed.words(world))}: it hits" if self.unopposed else ""
        return f"{self.who} attacks {self.target}{why}."

    def short(self, world: World) -> str:
        return "it hits." * bool(self.unopposed)


class BlowStruck(About, kind="assault.blow"):
    """All of an assault's blows at one target are told on one line."""

    target: Creature
    attack: str
    """Its name, if it has one."""

    def heading(self, world: World) -> str:
        return f"{self.target} is attacked."

    def short(self, world: World) -> str:
        return f"{self.who}{self.attack and f', {self.attack}'}:"


class DamageRolled(About, kind="damage.rolled"):
    working: str

    def words(self, world: World) -> str:
        return f"{self.who} rolls damage{hidden(f': {self.working}', self.who.monster)}."

    def short(self, world: World) -> str:
        return hidden(f"{self.working}:", self.who.monster)


class DamageAdded(OfCondition, kind="damage.added"):
    amount: int
    told, joins = "{name} {does}.", True

    @property
    def does(self) -> str:
        return f"adds {self.amount}" if self.amount > 0 else f"takes off {-self.amount}"


class DamageDealt(About, kind="damage.dealt"):
    amount: int
    told, joins = "That deals {amount}.", True


class DamageTaken(About, kind="damage.taken"):
    amount: int
    why: Cause | None
    working: str
    private: bool = False
    """Whether its dice are a monster's or a secret's, and so the GM's to read."""

    def words(self, world: World) -> str:
        how = hidden(source(world, self.working, None), self.private) + source(world, "", self.why)
        return f"{self.who} takes {self.amount or 'no'} damage{how}."

    def short(self, world: World) -> str | None:
        return None if source(world, self.working, self.why) else f"{self.amount or 'No'} damage."


class HealthLost(About, kind="health.lost"):
    stat: str | None
    """The id of the stat that stands for health, if it isn't HP."""
    before: int
    after: int
    joins = True

    def words(self, world: World) -> str:
        what = self.stat.title() if self.stat else "HP"
        return hidden(f"{what} {change(self.before, self.after)}.", self.who.monster)

    def short(self, world: World) -> str:
        return self.words(world)


class Healed(About, kind="health.regained"):
    before: int
    after: int
    why: Cause | None
    working: str
    routine = True

    def words(self, world: World) -> str:
        how = source(world, self.working, self.why)
        numbers = f" {self.after - self.before}{how}: HP {change(self.before, self.after)}"
        return f"{self.who} heals{hidden(numbers, self.who.monster)}."


class DeathPutOff(About, kind="death.put-off"):
    condition: str

    def words(self, world: World) -> str:
        return f"{self.who} fights on until the encounter ends{because(': ', self.condition)}."


class StatusChanged(About, kind="status.changed"):
    """`who` is as they were before. A subclass gives the reason."""

    status: Status
    told = "{who} is {status}."


class Returned(StatusChanged, kind="status.back"):
    told = "{who} is back."


# Conditions and time


class ConditionBegan(OfCondition, kind="condition.began"):
    rounds: int | None
    told = "{who} is under {name}{length}. {text}"

    @property
    def length(self) -> str:
        return f" for {in_words(self.rounds)}" if self.rounds else ""


class FeatureBegan(ConditionBegan, kind="feature.began"):
    told = "{who} is under {name}{length}: {text}"


class AlreadyHad(OfCondition, kind="condition.had"):
    told = "{who} already has {name}."


class HeldOff(OfCondition, kind="insanity.held-off"):
    told = "{who}'s {name} is held off, and does nothing."


Ending = Literal["time", "encounter", "save", "lifted", "cured", "shaken-off"]


class ConditionEnded(OfCondition, kind="condition.ended"):
    how: Ending
    told = "{who}'s {name} {ends}."
    ENDS: ClassVar[dict[Ending, str]] = {
        "time": "runs out",
        "encounter": "ends with the encounter",
        "save": "ends with that Save",
        "shaken-off": "is shaken off",
    }

    @property
    def ends(self) -> str:
        return self.ENDS.get(self.how, f"is {self.how}")


class FearResisted(OfCondition, kind="fear.resisted"):
    label: str
    told = "{label} takes no hold on {who}: {name}."


class FearLengthened(OfCondition, kind="fear.lengthened"):
    told = "Fear lasts longer for {who}: {name}."


class ClockMoved(Event, kind="clock.moved"):
    rounds: int
    clock: int
    routine = True

    def words(self, world: World) -> str:
        return f"The clock moves {in_words(self.rounds)}, to {time_of_day(self.clock)}."


class EncounterEnded(Event, kind="encounter.ended"):
    told = "The encounter ends."


class SessionBegan(Event, kind="session.began"):
    session: int
    told = "Session {session} begins."


class Resumed(Event, kind="session.resumed"):
    session: int
    is_play = True
    revealed = "never"
    told = hidden("Play goes on, in session {session}.")


class Rested(About, kind="rest.began"):
    safe: bool
    extended: bool
    sedated: bool
    routine = True

    def words(self, world: World) -> str:
        how = "at length, in town" if self.extended else "in a real bed" if self.safe else "rough"
        return f"{self.who} rests {how}{', sedated' * self.sedated}."


# Coming and going, and the GM's hand


class StatsRolled(About, kind="stats.rolled"):
    workings: tuple[str, ...]

    def words(self, world: World) -> str:
        return f"{self.who} rolls {listed(self.workings)}."


class Joined(About, kind="character.joined"):
    stats: tuple[tuple[str, int], ...]

    def words(self, world: World) -> str:
        stats = listed(f"{stat.title()} {value}" for stat, value in self.stats)
        return f"{self.who} joins the party, with {stats}."


class Imported(About, kind="character.imported"):
    told = "{who} joins the party, from another campaign."


class RulesLacking(Event, kind="character.rules-lacking"):
    """The ids of an imported character's features that the campaign hasn't."""

    features: tuple[str, ...]
    origins: tuple[str, ...] = ()
    """And their class, ancestry or spells, in words."""

    def words(self, world: World) -> str:
        rules = [f"rules {listed(map(titled, self.features))}"] if self.features else []
        return hidden(f"This campaign lacks their {', and their '.join((*self.origins, *rules))}.")


class GodImported(Event, kind="character.god-imported"):
    god: str
    told = "The god {god} comes into the campaign."


class MonsterAppeared(About, kind="monster.appeared"):
    hp: int
    working: str
    revealed = "never"

    def words(self, world: World) -> str:
        numbers = (
            f", with {self.who.level} HD and {self.hp} HP{self.working and f' on {self.working}'}"
        )
        appears = "is there, unseen" if self.who.hidden else "appears"
        return f"{self.who} {appears}{hidden(numbers)}."

    def follows(self, before: Event) -> bool:
        return isinstance(before, MonsterAppeared)


class Revealed(Event, kind="monster.revealed"):
    monsters: tuple[Creature, ...]
    renumbered: tuple[tuple[str, str], ...] = ()
    """D4: each name that changed, among them and those still hidden, with the new one."""
    revealed = "never"
    MOST_TOLD = 4

    def words(self, world: World) -> str:
        names = ", ".join(change(old, new) for old, new in self.renumbered)
        appear = f"{listed(self.monsters)} appear{'s' * (not self.monsters[1:])}."
        if len(self.renumbered) > self.MOST_TOLD:
            return appear + hidden(f" {len(self.renumbered)} are numbered afresh.")
        return appear + hidden(names and f" Numbered afresh: {names}.")


class NoLongerSecret(About, kind="stash.no-secret"):
    revealed = "never"
    told = hidden("{who} is no secret now, and shows once the party is in its room.")


class Renamed(About, kind="creature.renamed"):
    new: str
    told = "{who} is now called {new}."


class GaveWay(Renamed, kind="creature.gave-way"):
    """D4: someone in sight has taken the name of one who is hidden."""

    revealed = "never"

    def follows(self, before: Event) -> bool:
        return isinstance(before, GaveWay)


class Removed(Event, kind="creature.removed"):
    gone: tuple[Creature, ...]

    def words(self, world: World) -> str:
        return f"{listed(self.gone)} {'are' if self.gone[1:] else 'is'} removed."


class Noted(Event, kind="note.written"):
    author: Creature | None
    who: Creature | None
    text: str
    private: bool = False

    def words(self, world: World) -> str:
        whose = f"{self.author}'s note" if self.author else "Note"
        return hidden(f"{whose}{f' on {self.who}' if self.who else ''}: {self.text}", self.private)


class NoteLinked(Event, kind="note.linked"):
    links: tuple[tuple[str, str], ...]
    """The label and the title of each link that the note was told without."""
    revealed = "never"

    def words(self, world: World) -> str:
        return hidden(
            f"In that note, {listed(f'{it} is [[{title}]]' for it, title in self.links)}."
        )


class SlotChanged(About, kind="slot.changed"):
    verb: Literal["learns", "forgets", "carries", "holds", "drops"]
    thing: str
    store: StoreName
    slots: tuple[int, ...]

    def words(self, world: World) -> str:
        way = "from" if self.verb in ("forgets", "drops") else "in"
        plural = "s" * bool(self.slots[1:])
        where = f", {way} {self.store} slot{plural} {listed(self.slots)}" if self.slots else ""
        return f"{self.who} {self.verb} {self.thing}{where}."


Changes = tuple[tuple[str, object, object], ...]
"""What changed, with its value before and after."""


def changes_in_words(changes: Changes) -> str:
    return ", ".join(f"{what} {change(before, after)}" for what, before, after in changes)


class Overridden(About, kind="sheet.overridden"):
    changes: Changes

    def words(self, world: World) -> str:
        changes = hidden(f": {changes_in_words(self.changes)}", self.who.monster)
        return f"The GM changes {self.who}{changes}."


class Ruled(Event, kind="rulings.changed"):
    changes: Changes

    def words(self, world: World) -> str:
        return f"The GM rules: {changes_in_words(self.changes) or 'as before'}."


# Tables


class RowRolled(Event, kind="table.rolled"):
    """With no `text`, the row can't stand and the table is rolled again."""

    table: str
    total: int
    text: str
    private: bool = False
    stand_in: bool = False
    held: bool = False
    """Whether the table bars the rows that they have already."""
    whose: Creature | None = None
    """Its words name nobody, but the pages tell it with what else befell them."""

    def words(self, world: World) -> str:
        barred = "already held" if self.held else "not on the table"
        row = self.text.removesuffix(".") or f"vetoed or {barred}, so again"
        stand_in = " (a stand-in table)" * self.stand_in
        return hidden(f"{self.table}{stand_in}, rolled {self.total}: {row}.", self.private)


class RowLookedUp(Event, kind="table.looked-up"):
    """The text of a row that is a rule, such as a Crack."""

    text: str
    told = "{text}"


class NoRowLeft(Event, kind="table.exhausted"):
    table: str
    who: Creature | None = None
    helpful: bool = False
    private: bool = False

    def words(self, world: World) -> str:
        row, whom = "helpful row" if self.helpful else "row", f" for {self.who}" * bool(self.who)
        return hidden(f"{self.table} has no {row} left to roll{whom}.", self.private)


class RowChanged(Event, kind="table.row-changed"):
    table: str
    row: str
    how: str
    private: bool
    text: str = ""
    HOW: ClassVar[dict[str, str]] = {
        "vetoed": "is vetoed.",
        "allowed": "may come up again.",
        "reworded": "is reworded: ",
        "restored": "has its own words again.",
    }

    def words(self, world: World) -> str:
        own, trait = world.homebrew.tables.get(self.table), traits_of(world).get(self.row)
        row = (trait.name or titled(trait.id)) if trait and trait.table else self.row
        where = f"Row {row} of {own.name if own else titled(self.table)}"
        if own and own.adventure:
            where += f" ({world.homebrew.adventures[own.adventure].title})"
        return hidden(f"{where} {self.HOW[self.how]}{self.text}", self.private)


class Prepared(Event, kind="prepared"):
    """One line on what the GM has imported or edited, which players are never shown."""

    text: str
    revealed = "never"
    told = hidden("{text}")
