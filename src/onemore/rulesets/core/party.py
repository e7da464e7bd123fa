"""G2, G3 and G7: who is in play, who is an ally, and who may act."""

from onemore.contracts.features import rules_of
from onemore.contracts.registry import moment, overriding
from onemore.contracts.ruleset import Ruleset
from onemore.engine import Game
from onemore.engine.agenda import held
from onemore.engine.causes import Cause, cause
from onemore.engine.secrets import openly
from onemore.engine.world.creatures import IN_PLAY, LOST, MAKING, Creature, Status
from onemore.engine.world.state import Waiting, World
from onemore.errors import Illegal
from onemore.rulesets.core import events
from onemore.rulesets.core.at_work import at_work, with_flag
from onemore.rulesets.core.left_over import left_over
from onemore.rulesets.core.visits import note_fate

FATE = "fate"
"""A11's question."""
AT_NO_CON = cause("awaiting-fate", "at 0 Con")


class OutOfPlay(Illegal):
    """A playtest skips such a command, where the table refuses it."""


def check_in_play(creature: Creature, *, foe: bool = False) -> Creature:
    if creature.status in IN_PLAY or (foe and creature.can_fight):
        return creature
    way_out = "back" if creature.status == "away" else "set NAME status=active"
    raise OutOfPlay(
        f"{creature.name} is {creature.status} and out of play.",
        f"the GM can change that with '{way_out}'",
    )


def awaits_fate(world: World, who: int) -> bool:
    return any(one.who == who and one.ask == FATE for one in world.waiting)


def unable(world: World, creature: Creature) -> Cause | None:
    """G7: why they can take no action, if they can't."""
    if creature.status == "injured":
        return events.INJURED
    if world.waiting and awaits_fate(world, creature.id):  # neither answer would let them
        return AT_NO_CON
    condition = with_flag(world, creature, "stops_actions")
    return events.UNDER.of(condition) if condition else None


def check_can_act(world: World, creature: Creature, force: bool) -> None:
    if not force and (why := unable(world, creature)):
        state = openly(why.words(world))
        raise Illegal(f"{creature.name} is {state} and can't act.", "the GM can add --force")


def begin_action(game: Game, creature: Creature, force: bool) -> None:
    """G7 and R3: refuses it if they can't act, and otherwise it takes their turn."""
    check_can_act(game.world, creature, force)
    take_turns(game, creature)


def take_turns(game: Game, *creatures: Creature) -> None:
    if game.world.fight:
        for ruleset in overriding(Ruleset.on_action):
            ruleset.on_action(game, creatures)


def has_allies(world: World, creature: Creature) -> bool:
    """Whether what the other characters do and suffer reaches them."""
    if creature.monster or creature.status not in IN_PLAY:
        return False
    mine = at_work(world, creature)
    return not mine or all(trait.has_allies for trait, _ in mine)


def others(world: World, who: int) -> list[Creature]:
    return [one for one in world.party() if one.id != who]


def allies(world: World, who: int) -> list[Creature]:
    return [one for one in others(world, who) if has_allies(world, one)]


def allies_of(world: World, me: Creature) -> list[Creature]:
    """Whom they count as allies: for a monster, the other monsters in play where it is."""
    if me.monster:
        its_room = (one for one in world.monsters() if one.in_play and one.room == me.room)
        return [one for one in (world.foes() if world.is_near(me) else its_room) if one.id != me.id]
    return others(world, me.id) if has_allies(world, me) else []


def set_status(game: Game, who: int, status: Status) -> None:
    before = game[who]
    if status == before.status:
        return
    injured = status == "away" and before.status == "injured"
    me = game.change(who, status=status, returns_as="injured" if injured else "active")
    if me.monster:
        note_fate(game, me)
    if status not in IN_PLAY:
        drop_questions(game, who)


def become(game: Game, event: events.StatusChanged) -> None:
    """Gives someone the status that the event says, and emits it."""
    was = game[event.who.id]
    set_status(game, was.id, event.status)
    game.emit(event)
    if was.in_play and event.status in LOST and rules_of(game.world).features:
        for one in game.world.creatures.values():
            if one.monster == was.monster and (one.monster or has_allies(game.world, one)):
                moment(game, one.id, "ally-lost", target=was.id)


def drop_questions(game: Game, who: int, number: int | None = None) -> None:
    """Drops one of their questions, and any newcomer that this leaves half made. With no number
    it is all of them, as they have left play, and what those held up for others goes to the GM."""
    world, waiting = game.world, list[Waiting]()
    for one in world.waiting:
        if one.who != who or number not in (None, one.id):
            waiting.append(one)
        elif number is None and (rest := left_over(one)):
            waiting.append(rest)
        elif one.agenda[0][0] is held:
            game.emit(events.RestDropped())
    creatures = world.creatures
    if who in creatures and creatures[who].status == MAKING:
        creatures = {key: one for key, one in creatures.items() if key != who}
    game.world = world._replace(waiting=tuple(waiting), creatures=creatures)
