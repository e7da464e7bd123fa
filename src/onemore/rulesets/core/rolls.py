"""What every d20 roll shares, on any base: its edge, its ties, and what follows it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Final

from onemore.contracts.base import base_of
from onemore.contracts.features import Edge, MomentName, Narrowing
from onemore.contracts.registry import moment, overriding
from onemore.contracts.rolls import FORCED, OF_A_SPELL, VERDICT_ONLY, Edges, Roll, Volley, as_tag
from onemore.contracts.ruleset import Ruleset
from onemore.engine import Game, step
from onemore.engine.causes import NAMED, Cause, named
from onemore.engine.questions import Pause
from onemore.engine.world.bounds import MAX_COUNT
from onemore.engine.world.creatures import IN_PLAY, Creature
from onemore.engine.world.records import with_fields
from onemore.engine.world.state import Frame, World
from onemore.rulesets.core import events
from onemore.rulesets.core.at_work import at_work, for_allies, on_roll, with_flag
from onemore.rulesets.core.numbers import Numbers
from onemore.rulesets.core.party import has_allies, others, unable
from onemore.rulesets.core.traits import Active, Trait, name_of, reads_faces

Reasons = list[tuple[int, Cause]]

FLAT_EDGE = 4
CAST: Final = "cast"
"""The kind of a roll of magic dice (T5), which has an edge as a d20 roll does, and no more."""
_MOMENTS: dict[bool, tuple[MomentName, MomentName]] = {
    True: ("success", "critical-success"),
    False: ("failure", "critical-failure"),
}
_EDGING, _PASSING = overriding(Ruleset.edges), overriding(Ruleset.passes_unrolled)


@step("roll.begin")
def begin(game: Game, roll: Roll) -> None:
    """Settles the roll's edge, which holds for every die bought for it."""
    world, me = game.world, game[roll.who]
    if not (me.status in IN_PLAY or (me.can_fight and roll.kind in ("attack", "dodge"))):
        return None
    if roll.kind == "check" and FORCED not in roll.tags and (why := unable(world, me)):
        return game.emit(events.NotRolled(me, "unable", why))  # G7
    mine, _, from_allies, _ = on_roll(world, me, roll.kind)
    if roll.tags and (why := named(_passes_unrolled(world, me, mine, roll))):
        game.emit(events.NotRolled(me, "passed", why))
        return decide(game, roll, passed=True)
    if roll.kind == "initiative" and lies_helpless(game, roll):
        return None
    reasons, numbers = _edges(world, me, mine, roll, from_allies)
    if reasons:
        roll = _settled(game, me, roll, reasons)
    if numbers or "social" in roll.tags:
        roll = roll._replace(worse=_worse_by(game, me, roll, numbers))
    for trait, it in mine:
        trait.on_roll(game, me, it)
    return base_of(world).throw(game, roll)


def lies_helpless(game: Game, roll: Roll) -> bool:
    """G7: fails that initiative with no die if they are helpless, and says whether it did."""
    if why := named(with_flag(game.world, me := game[roll.who], "helpless")):
        game.emit(events.NotRolled(me, "failed", why))
        decide(game, roll, passed=False)
    return bool(why)


def with_edge(game: Game, me: Creature, roll: Roll) -> Roll:
    """G8: the roll with its edge settled, and told if it has any."""
    reasons, _ = _edges(game.world, me, at_work(game.world, me), roll, True)
    return _settled(game, me, roll, reasons) if reasons else roll


def _settled(game: Game, me: Creature, roll: Roll, reasons: Reasons) -> Roll:
    roll = with_fields(roll, edge=sum({edge for edge, _ in reasons}), edges=())
    if game.events is not None:
        game.emit(events.EdgeSettled(me, roll.edge, tuple(why for _, why in reasons)))
    return roll


def _worse_by(game: Game, me: Creature, roll: Roll, numbers: Reasons) -> int:
    """F1 and S7: how much worse than its face each die counts, with each reason told."""
    for number, why in numbers:
        game.emit(events.Shifted(me, number, why))
    worse = social_penalty(game, me) if "social" in roll.tags else 0
    return max(-MAX_COUNT, min(MAX_COUNT, worse - sum(number for number, _ in numbers)))


def _passes_unrolled(world: World, me: Creature, mine: Sequence[Active], roll: Roll) -> str:
    for ruleset in _PASSING:
        if why := ruleset.passes_unrolled(world, me, roll):
            return why
    for trait, it in mine:
        if trait.passes(roll):
            return name_of(world, it)
    return ""


def _edges(
    world: World, me: Creature, mine: Sequence[Active], roll: Roll, anyone: bool
) -> tuple[Reasons, Reasons]:
    """Each edge, and each number on the roll. Unless `anyone` may give one, an ally's comes only
    from their `conditions`."""
    found: Reasons = [*roll.edges]
    numbers: Reasons = []
    for ruleset in _EDGING:
        found += ruleset.edges(world, me, roll)
    for trait, it in mine:
        if edge := trait.edge(world, me, it, roll):
            found.append((edge, NAMED.of(name_of(world, it))))
        for one in trait.edges:
            if by := is_among(world, roll, one.only, me.id) and _worth(world, me, trait, one, roll):
                (found if one.give else numbers).append((by, NAMED.of(name_of(world, it))))
    theirs = [
        (other, active)
        for other in world.creatures.values()
        if (anyone or other.conditions) and other.id != me.id and other.monster == me.monster
        for active in for_allies(world, other)
    ]
    for other, active in theirs if theirs and (me.monster or has_allies(world, me)) else ():
        for one, by, why in _allys_edges(world, other, active, roll):
            (found if one.give else numbers).append((by, why))
    return found, numbers


def _worth(world: World, bearer: Creature, trait: Trait, edge: Edge, roll: Roll) -> int:
    """Its edge or its number, or 0 while its condition doesn't hold (F9)."""
    if edge.give and not edge.condition:
        return edge.give
    numbers = Numbers(world, bearer, trait.id, roll.target)
    return numbers.amount(edge.give or edge.add, edge.condition)


def _allys_edges(
    world: World, ally: Creature, theirs: Active, roll: Roll
) -> Iterator[tuple[Edge, int, Cause]]:
    trait, it = theirs
    for one in trait.edges:
        if is_among(world, roll, one.only, ally.id):
            why = events.ALLYS_FEATURE if trait.feature else events.ALLYS_STATE
            if by := _worth(world, ally, trait, one, roll):
                yield one, by, why.of(name_of(world, it), who=ally.id)


def is_among(world: World, roll: Roll, only: Narrowing, bearer: int) -> bool:
    """Whether it is one of the rolls that the bearer's edge or moment is about."""
    stat = base_of(world).nearest_stat(only.stat) if only.stat == "will" else only.stat
    return (
        only.allies == (roll.who != bearer)
        and (not only.rolls or ("magic" if roll.kind == CAST else roll.kind) in only.rolls)
        and stat in ("", roll.stat)
        and (not only.tag or as_tag(only.tag) in roll.tags)
    )


def social_penalty(game: Game, me: Creature) -> int:
    total = 0
    for trait, it in at_work(game.world, me):
        if penalty := trait.social_penalty(me):
            game.emit(events.Penalised(me, it, penalty))
            total += penalty
    return total


def shift(world: World, roll: Roll) -> int:
    """How much better than its face each die counts."""
    return (roll.edge * FLAT_EDGE if world.rulings.edge == "flat" else 0) - roll.worse


def d20(
    game: Game, roll: Roll, high_is_good: bool, goal: Callable[[Game, Roll], str]
) -> tuple[int, ...]:
    """G8: the face that counts, then both if two were rolled. `goal` words what is needed."""
    purpose = _purpose(game.world, roll) if game.events is not None else ""
    if roll.volley:
        tell_of(game, roll.volley)
    try:
        face = game.die(roll.who, 20, purpose)
        if not roll.edge or game.world.rulings.edge == "flat":
            return (face,)
        other = game.die(roll.who, 20, f"{purpose}, the second of two")
    except Pause as pause:
        raise pause.with_details(_is_announced(game.world, roll), goal=goal(game, roll)) from None
    kept = max(face, other) if (roll.edge > 0) == high_is_good else min(face, other)
    return kept, face, other


def tell_of(game: Game, volley: Volley) -> None:
    """In the step that has the blow's die, so that the two are told together however long that is
    awaited; and once, however many dice the step throws."""
    creatures, told = game.world.creatures, game.events
    if {volley.by, volley.at} <= creatures.keys() and not (
        told and isinstance(told[-1], events.BlowStruck)
    ):
        game.emit(events.BlowStruck(creatures[volley.by], creatures[volley.at], volley.attack))


def _is_announced(world: World, roll: Roll) -> bool:
    """A round's number calls for its initiative, and the first blow at someone for the rest."""
    if roll.volley:
        return roll.volley.place == 1
    return not (roll.kind == "initiative" and world.fight)


def to_beat(world: World, face: int, way: str) -> str:
    """G9: as in 'under 14', or '14 or under' where a tie passes."""
    return f"{face} or {way}" if world.rulings.ties == "pass" else f"{way} {face}"


def _purpose(world: World, roll: Roll) -> str:
    against = f" against {roll.against.words(world)}" if roll.against else ""
    if roll.kind in ("save", "check"):
        kind = "Save" if roll.kind == "save" else "check"
        return f"the {roll.stat.title()} {kind}{against}"
    if volley := roll.volley:
        at = world.creatures.get(volley.at) if roll.kind == "attack" else None
        against += f" on {at}" * bool(at) + f", blow {volley.place} of {volley.of}" * (
            volley.of > 1
        )
    named = {"attack": f"the attack{against}", "dodge": f"the Dodge{against}"}
    return named.get(roll.kind, roll.kind)


def keeps_face(world: World, roll: Roll) -> bool:
    """F9: whether any feature could ask for it."""
    return reads_faces(world) and VERDICT_ONLY not in roll.tags


def showing(world: World, roll: Roll, face: int) -> Roll:
    """The roll, with the face that it has just kept."""
    return with_fields(roll, face=face) if keeps_face(world, roll) else roll


def beats(world: World, higher: int, lower: int) -> bool:
    """Whether `higher` wins against `lower`, a tie going as the ruling `ties` says (G9)."""
    return higher > lower or (higher == lower and world.rulings.ties == "pass")


def reported_as(world: World, roll: Roll) -> str:
    """The name that its result stands under."""
    return "" if roll.kind == "magic" else world.creatures[roll.who].name


def decide(game: Game, roll: Roll, passed: bool, critical: bool = False) -> None:
    if roll.reported:
        name = reported_as(game.world, roll)
        if base_of(game.world).criticals:
            game.report(name, passed=passed, critical=critical)
        else:
            game.report(name, passed=passed)
    game.follow(roll.passed if passed else roll.failed)


def finish(game: Game, roll: Roll, passed: bool, critical: bool = False) -> None:
    """Ends a roll that dice have decided."""
    _, noting, _, has_moments = on_roll(game.world, me := game[roll.who], roll.kind)
    if passed:
        for trait, it in noting:
            trait.note_success(game, me, it)
    moments_first = has_moments and passed and OF_A_SPELL in roll.tags  # F10
    if not moments_first:
        decide(game, roll, passed, critical)
    if has_moments:
        names, face = _MOMENTS[passed][: 1 + critical], (("face", roll.face),) * bool(roll.face)
        moment(game, roll.who, *names, target=roll.target, roll=roll, given=face)
    if moments_first:
        decide(game, roll, passed, critical)


def will_save(
    world: World,
    who: int,
    against: Cause | None,
    *,
    passed: Frame | None = None,
    failed: Frame | None = None,
    edges: Edges = (),
) -> Roll:
    return Roll(who, "save", base_of(world).will, passed, failed, against, edges=edges)


@step("action.failed")
def action_failed(game: Game, who: int) -> None:
    """Each ally reacts once for each kind of condition, however many of it they bear."""
    world, me = game.world, game[who]
    if has_allies(world, me):
        for ally in others(world, who):
            for trait in dict.fromkeys(trait for trait, _ in at_work(world, ally)):
                trait.on_allys_failure(game, ally, me)
