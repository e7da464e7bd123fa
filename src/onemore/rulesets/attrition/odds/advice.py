"""`more` and `spend`: what another die is worth, and what it costs."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from onemore.contracts.odds import Advice, Asked, shortcuts
from onemore.contracts.rolls import VERDICT_ONLY, Roll
from onemore.engine.odds.chances import Chances, Fact, decimal, exact, percent
from onemore.engine.odds.solver import Solver
from onemore.engine.odds.steps import ByStep, Step
from onemore.engine.odds.trial import Budget, Move, TooLarge, Trial
from onemore.engine.world.creatures import NO_STATS, Creature, with_stat
from onemore.engine.world.records import with_fields
from onemore.engine.world.state import Frame, World
from onemore.rulesets.attrition import d20s, totals
from onemore.rulesets.attrition.events import SPOILED
from onemore.rulesets.attrition.odds.shortcuts import verdicts
from onemore.rulesets.attrition.totals import Tally
from onemore.rulesets.core.odds.advice import Scene, simplified
from onemore.rulesets.core.reactions import REACTIONS
from onemore.text import counted

ADVISERS = ByStep[Asked, Advice | None]()
BUDGET = 30_000
WELCOME = [name for _, name in REACTIONS[:2]]
TARGET = -1
_WORDS = {
    "attack": ("hit", "to fumble", "It misses"),
    "magic": ("work", "spoiled by a 1", "It fails"),
}
_SAVE_WORDS = ("pass", "spoiled by a 20", "It fails")


class Purchase(NamedTuple):
    """The choice of buying dice for a roll."""

    scene: Scene
    step: Step
    roll: Roll | Tally
    options: tuple[str, ...]

    def solver(self) -> Solver:
        world, who, stat = self.scene.world, self.roll.who, self.roll.stat

        def measure(after: World) -> Iterator[Fact]:
            yield "", "spent", world.creatures[who].stat(stat) - after.creatures[who].stat(stat)

        def aim(chances: Chances) -> tuple[Fraction, Fraction]:
            return chances.of("passed"), -chances.mean("spent")

        until, budget = ("passed", "damage", "reaction"), Budget(BUDGET)
        return Solver(world, shortcuts(world), measure=measure, aim=aim, until=until, budget=budget)

    def buying(self, dice: int | None) -> Frame:
        """The step, with that many bought; or with None, asking."""
        return self.step, (self.roll._replace(spend=dice),)

    def dice(self) -> dict[str, int]:
        """How many each option buys."""
        return {one: int(one) if one.isdigit() else int(one == "yes") for one in self.options}

    def cost(self, dice: int) -> str:
        """In words, from what the step takes for that many."""
        world, who, stat = self.scene.world, self.roll.who, self.roll.stat
        me = world.creatures[who]
        if not dice:
            return f"keeps {stat.title()} {me.stat(stat)}"
        move = Trial(world, Budget(1)).run(world, self.buying(dice))
        assert isinstance(move, Move)
        paid = move.world.creatures[who]
        before, after = d20s.armour_class(me), d20s.armour_class(paid)
        if before != after:
            return f"AC {before} → {after or 'none'}"
        return f"{stat.title()} {me.stat(stat)} → {paid.stat(stat)}"


def _buyer(world: World, who: int, stat: str) -> Creature:
    """Only the stat that pays is read while dice are bought."""
    me = world.creatures[who]
    return simplified(world, me, stats=with_stat(NO_STATS, stat, me.stat(stat)))


@ADVISERS.of(d20s.ask_another)
@ADVISERS.of(d20s.buy_together)
def _for_d20s(asked: Asked, roll: Roll) -> Advice:
    world, (step, _) = asked.world, asked.frame
    blind, ac = False, None
    if target := world.creatures.get(roll.target):
        blind = asked.for_player and target.monster
        ac = 0 if blind else d20s.armour_class(target) or 0
    roll = roll._replace(passed=None, failed=None, against=None, reported=True, target=TARGET)
    roll = roll._replace(face=0, tags=(*roll.tags, VERDICT_ONLY))
    scene = Scene(world, _buyer(world, roll.who, roll.stat))
    return _of_d20s(Purchase(scene, step, roll, asked.options), ac, blind)


@ADVISERS.of(totals.ask_another)
@ADVISERS.of(totals.buy_together)
def _for_totals(asked: Asked, tally: Tally) -> Advice | None:
    scene, (step, _) = Scene(asked.world, _buyer(asked.world, tally.who, tally.stat)), asked.frame
    if tally.blow:
        tally = with_fields(tally, blow=with_fields(tally.blow, target=None))
    return _of_totals(Purchase(scene, step, tally, asked.options))


@lru_cache(maxsize=2048)
def _of_d20s(purchase: Purchase, ac: int | None, blind: bool) -> Advice:
    """Against a target with that AC, if any. `blind` is whether the true one is not to be known."""
    if ac is not None:
        scene, target = purchase.scene, Creature(TARGET, "", monster=True, ac=ac)
        purchase = purchase._replace(scene=Scene(scene.world, *scene.present, target))
    roll, solver, together = purchase.roll, purchase.solver(), purchase.step is d20s.buy_together
    assert isinstance(roll, Roll)
    verb, spoils, fails = _WORDS.get(roll.kind, _SAVE_WORDS)
    texts, figures = {}, {}
    for option, dice in purchase.dice().items():
        parts, figure = [fails], {"passed": Fraction(0), "spoiled": Fraction(0)}
        if thrown := dice + together:
            figure = {} if blind else {"passed": solver.solve(purchase.buying(dice)).of("passed")}
            figure["spoiled"] = _spoiled(solver, roll, thrown)
            words = {"passed": f"to {verb}", "spoiled": spoils}
            shown = (key for key in figure if figure[key] or key == "passed")
            parts = [f"{percent(figure[key])} {words[key]}" for key in shown]
        texts[option], figures[option] = "; ".join((*parts, purchase.cost(dice))), figure
    if blind:
        text = "The chance to hit rests on an AC that only the GM knows."
    elif together:
        peak = max(figures, key=lambda option: figures[option]["passed"])
        text = f"The chance peaks at {counted(int(peak), 'point')}."
    else:
        on = solver.given("yes", purchase.buying(None))
        text = (
            f"Buying on for as long as it takes: {percent(on.of('passed'))} to {verb}, for "
            f"{decimal(on.mean('spent'))} {roll.stat.title()} on average."
        )
    return {"text": text, "options": texts, "figures": exact(figures)}


def _spoiled(solver: Solver, roll: Roll, thrown: int) -> Fraction:
    solver.trial.world = solver.world
    weights = verdicts(solver.trial, roll, thrown)
    spoiled = (weight for among, weight in weights.items() if SPOILED in dict(among))
    return Fraction(sum(spoiled), sum(weights.values()))


@lru_cache(maxsize=2048)
def _of_totals(purchase: Purchase) -> Advice | None:
    """An option that is too large to work out has no text."""
    assert isinstance(purchase.roll, Tally)
    solver, is_damage = purchase.solver(), purchase.roll.blow is not None
    texts, figures, last = {}, {}, None
    for option, dice in sorted(purchase.dice().items(), key=lambda pair: pair[1]):
        try:
            chances = solver.solve(purchase.buying(dice))
        except TooLarge:
            break
        if is_damage:
            mean = chances.mean("damage")
            figures[option] = {"mean": mean, "gain": mean - (mean if last is None else last)}
            said, last = _damage(purchase, chances, last), mean
        else:
            welcome = sum(chances.of("reaction", one) for one in WELCOME)
            figures[option] = {"friendly": Fraction(welcome)}
            said = f"{percent(figures[option]['friendly'])} friendly or better"
            if len(reactions := chances.spread("reaction")) == 1:
                said = f"They are {min(reactions)}"
        texts[option] = f"{said}; {purchase.cost(dice)}"
    text = "Equal rolls add up; the best sum counts." if is_damage else "The best roll counts."
    return {"text": text, "options": texts, "figures": exact(figures)} if texts else None


def _damage(purchase: Purchase, chances: Chances, with_one_less: Fraction | None) -> str:
    mean, spread = chances.mean("damage"), chances.spread("damage")
    if with_one_less is None:
        return f"Deals {mean}" if len(spread) == 1 else f"{decimal(mean)} on average"
    gain = decimal(mean - with_one_less, signed=True)
    if purchase.step is totals.buy_together:
        return f"{decimal(mean)} on average ({gain})"
    better = sum(chance for damage, chance in spread.items() if damage > with_one_less)
    return f"{percent(Fraction(better))} to deal more; {gain} on average"
