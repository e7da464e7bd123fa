"""F2: giving the commands of a feature, a spell or a hazard.

While one acts, `World.acting` holds it and its bearer. Whatever follows is part of its chain.
"""

import math
from collections.abc import Mapping
from itertools import chain
from typing import Any

from onemore.contracts.base import base_of
from onemore.contracts.features import SPELL, read_do
from onemore.contracts.numbers import Given, filled, numbers_in, total_of
from onemore.engine import Game, dice, step
from onemore.engine.agenda import CommandSkipped
from onemore.engine.commands import Kind
from onemore.engine.dice.notation import MAX_NUMBER, has_dice
from onemore.engine.dice.rolling import span
from onemore.engine.orders import Order
from onemore.engine.world.creatures import GM, STASH, Condition, Creature
from onemore.engine.world.ids import Thing
from onemore.engine.world.state import Acting, World
from onemore.errors import Illegal, Refused, Unknown
from onemore.rulesets.core.conditions import acts_in_secret
from onemore.rulesets.core.harm import BLOW
from onemore.rulesets.core.left_over import CLOSING
from onemore.rulesets.core.numbers import Numbers
from onemore.rulesets.core.party import allies_of
from onemore.rulesets.core.traits import traits_of
from onemore.rulesets.features import events, links
from onemore.rulesets.features.words import naming_creatures
from onemore.text import folded, quoted

MAX_CHAIN = 200
"""The commands that features may give, in all, for one thing that happened."""
HAZARD = "#hazard"
"""In place of a feature's id, while a hazard's commands are given."""
_REASONS = ("cause", "by")
"""G13: the options whose words would tell the players why, which a secret's commands go without."""


def _counter(acting: Acting) -> str:
    """The `count` of a chain's commands. Each has its own, as another may go on while it waits."""
    return "#commands {} {}".format(*acting[0]) if acting else "#commands"


def is_cut_short(game: Game) -> bool:
    return game.count(_counter(game.world.acting)) >= MAX_CHAIN


def enter(game: Game, who: int, id: str) -> Acting:
    """Has it act from now on, and gives what `finish` takes."""
    before = game.world.acting
    game.world = game.world._replace(acting=(*before, (who, id)))
    return before


def give_for_hazard(game: Game, who: int, lines: tuple[str, ...]) -> None:
    """R5: queues its commands, as a feature's are."""
    before = enter(game, who, HAZARD)
    game.then(give, who, HAZARD, lines, 0)
    game.then(finish, before)


@step("feature.finish")
def finish(game: Game, acting: Acting, goes_on: bool = False) -> None:
    """`acting` is as it was before. A cast `goes_on` to its next target with the same count."""
    name, game.world = _counter(game.world.acting), game.world._replace(acting=acting)
    if not (acting or goes_on):
        game.forget(name)


CLOSING.add(finish)


@step("feature.give")
def give(
    game: Game, who: int, id: str, lines: tuple[str, ...], target: int, given: Given = ()
) -> None:
    """Each command is resolved whole before the next is looked at."""
    for line in lines:
        game.then(give_one, who, id, line, target, 0, given)


@step("feature.give-one")
def give_one(
    game: Game, who: int, id: str, line: str, target: int, ally: int, given: Given = ()
) -> None:
    """A command that takes one name is given for `allies` one `ally` at a time."""
    world, me, told, speaker = game.world, game[who], len(game.events or ()), game.speaker
    trait = traits_of(world).get(id)
    if is_cut_short(game) or (trait and trait.removed):
        return
    try:
        written = order = read_do(line).on(world)
        if numbers_in(line):
            order = read_do(filled(line, Numbers(world, me, id, target, given).of)).on(world)
            _check_amounts(order)
        allies = [game[ally]] if ally else allies_of(world, me)
        if allies[1:] and _one_at_a_time(order):
            for one in allies:
                game.then(give_one, who, id, line, target, one.id, given)
            return
        other = [world.creatures[target]] if target in world.creatures else []
        names = {"me": [me], "allies": allies, "target": other}
        game.speaker = GM
        if acts_in_secret(game):
            plain = {name: it for name, it in order.values.items() if name not in _REASONS}
            order = Order(order.command, plain, order.words)
        order = _resolved(world, id, order, written, names)
        if order.command.name == "prevent":
            order.plain[BLOW] = dict(given).get(BLOW)
        order.start(game)
    except Refused as refusal:
        game.abandon(world)
        del (game.events or [])[told:]
        if trait:
            game.emit(events.Skipped(me, Condition(id, 0), line, str(refusal)))
        else:
            game.emit(CommandSkipped(f"'{line}': " * (id != HAZARD) + str(refusal)))
    finally:
        game.speaker = speaker
    if game.count(_counter(world.acting), 1) == MAX_CHAIN:
        game.emit(events.CutShort(me, MAX_CHAIN))


def _check_amounts(order: Order) -> None:
    """F9: refuses one that its numbers have made impossible, or far too large."""
    amounts = (it.name for it in order.command.params if it.kind.label in ("AMOUNT", "DICE", "N"))
    for text in (it for it in map(order.values.get, amounts) if isinstance(it, str)):
        rolled = has_dice(expression := dice.parse(text))
        most = span(expression)[1] if rolled else total_of(text, int)
        if MAX_NUMBER < abs(most) < math.inf:
            raise Illegal(
                f"{quoted(text)} can come to more than {MAX_NUMBER:,}, which is the limit."
            )


def _check_reach(world: World, named: object) -> None:
    """D12: refuses a stash in another room, given what one of a command's words names. The GM, as
    whom it is given, could reach any."""
    for one in named if isinstance(named, list) else [named]:
        if isinstance(one, Creature) and one.status == STASH and not world.is_near(one):
            raise Illegal(f"{one.name} is in another room.")


def _noted(order: Order) -> list[str]:
    """Whom a note is about, if it has a word for that."""
    words = order.values["words"] if order.command.name == "note" else ()
    return [*words[:1]] if words[1:] else []


def _one_at_a_time(order: Order) -> bool:
    single = (
        order.values[it.name] for it in naming_creatures(order) if not it.kind.label.endswith("S")
    )
    return "allies" in map(folded, (*single, *_noted(order)))


class _Resolved(Order):
    """An order with some of its arguments found already."""

    def __init__(self, order: Order, values: Mapping[str, Any], found: Mapping[str, Any]) -> None:
        rest = {name: value for name, value in values.items() if name not in found}
        super().__init__(order.command, rest, order.words)
        self.plain |= found


def _resolved(
    world: World, id: str, order: Order, written: Order, names: Mapping[str, list[Creature]]
) -> Order:
    """That feature's order, with `me`, `allies` and `target` found, each other thing as it is
    linked, and Will as the base has it. `written` is the same without its numbers put in."""

    def meant(word: str) -> list[Creature] | None:
        if (them := names.get(folded(word.strip()))) == []:
            raise Unknown(f"There is nobody for {quoted(word)} to mean.")
        return them

    def find(kind: Kind, word: str) -> list[Any]:
        assert kind.find
        if (them := meant(word)) is None:
            return [kind.find(world, word)]
        # With nobody else there, a name can't mean another, and the kind's checks still hold.
        return [kind.find(world._replace(creatures={it.id: it}), it.name) for it in them]

    writer = Thing("spells", id.removeprefix(SPELL)) if SPELL in id else Thing("features", id)
    values, found = links.meant(world, writer, order, written)
    names = {**links.people_meant(world, writer, written), **names}
    for param in naming_creatures(order):
        several = param.kind.label.endswith("S")
        words = values[param.name].split(",") if several else [values[param.name]]
        if any(map(meant, words)):
            each = [one for word in words for one in find(param.kind, word)]
            found[param.name] = (
                [*{it.id: it for it in chain(*each)}.values()] if several else each[0]
            )
            _check_reach(world, found[param.name])
        elif param.kind.find:
            _check_reach(world, param.kind.find(world, values[param.name]))
    if folded(values.get("stat", "")) == "will":
        values["stat"] = base_of(world).nearest_stat("will")
    for them in filter(None, map(meant, _noted(order))):
        values["words"] = (them[0].name, " ".join(values["words"][1:]))
    return _Resolved(order, values, found)
