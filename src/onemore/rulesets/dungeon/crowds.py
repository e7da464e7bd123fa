"""D6 and D7: a crowd's attacks, and its morale."""

from onemore.contracts.rolls import ASSAULT, Blow, Volley
from onemore.engine import Game, step
from onemore.engine.agenda import in_order
from onemore.engine.world.bounds import Count, Natural
from onemore.engine.world.creatures import FLED, GM, Creature
from onemore.engine.world.homebrew import NO_ROOM, RoomId
from onemore.engine.world.state import World
from onemore.rulesets.core import combat
from onemore.rulesets.core.commands.kinds import kin
from onemore.rulesets.core.hiding import give_away, kind_of
from onemore.rulesets.core.monster_stats import UNNAMED
from onemore.rulesets.core.party import FATE, awaits_fate, become, unable
from onemore.rulesets.dungeon import events
from onemore.rulesets.dungeon.state import Foe, attacks_made

MORALE_DICE = "2d6"


def has_fallen(world: World, who: int) -> bool:
    target = world.creatures.get(who)
    return not target or target.status != "active" or awaits_fate(world, who)


@step("assault.next")
def assault(game: Game, monsters: tuple[int, ...], targets: tuple[int, ...]) -> None:
    """The first monster takes the first target still standing, who then goes to the back.

    Each blow is a chain of its own, and waits for all of the one before but its victim's fate.
    """
    in_order(game, but=FATE)
    world = game.world
    at = next((at for at, who in enumerate(targets) if not has_fallen(world, who)), None)
    if at is None or not monsters:
        return
    me = world.creatures.get(monsters[0])
    if me and me.in_play and not unable(world, me):
        more = _still_to_come(world, monsters[1:], targets) if game.events is not None else 0
        game.fork(strike_next, me.id, targets[at], 0, more)
        targets = targets[at + 1 :] + targets[: at + 1]
    game.fork(assault, monsters[1:], targets)


def _still_to_come(world: World, monsters: tuple[int, ...], targets: tuple[int, ...]) -> int:
    """The blows of those monsters that will come round to the present target, if nobody falls."""
    standing = sum(not has_fallen(world, who) for who in targets)
    theirs = (world.creatures.get(who) for who in monsters[standing - 1 :: standing])
    return sum(it.times for one in theirs if one and one.in_play for it in attacks_made(one))


@step("assault.blow")
def strike_next(game: Game, who: int, target: int, made: Count, more: Natural = 0) -> None:
    """The monster's next blow after that many, unless it has no more or its target is down.
    `more` are the blows of later monsters at that target."""
    me = game[who]
    blows = [attack for attack in attacks_made(me) for _ in range(attack.times)]
    if made < len(blows) and me.in_play and not has_fallen(game.world, target):
        give_away(game, who, target)
        volley, (name, _, damage) = None, blows[made]
        if game.events is not None:
            place, left = game.count(f"#blows {target}", 1), len(blows) - made - 1 + more
            volley = Volley(who, target, name * (name != UNNAMED), place, place + left)
        game.then(combat.attack, Blow(who, target, damage, tags=(ASSAULT,), volley=volley), target)
        game.fork(strike_next, who, target, made + 1, more)


@step("morale.roll")
def roll_morale(game: Game, monsters: tuple[int, ...]) -> None:
    total, working = game.roll(GM, MORALE_DICE, f"morale ({MORALE_DICE})", for_gm=True)
    present = (game.world.creatures.get(who) for who in monsters)
    crowd = [
        Foe.of(game.change_as(Foe, one.id, shaken=False)) for one in present if one and one.in_play
    ]
    fleeing = [one for one in crowd if one.morale is not None and one.morale < total]
    game.emit(
        events.MoraleRolled(working, total, tuple(one for one in crowd if one not in fleeing))
    )
    game.report(total=total, fled=tuple(one.name for one in fleeing))
    for one in fleeing:
        become(game, events.Fled(one, FLED))


def pass_over_morale(game: Game) -> None:
    """Morale that was due, and that the GM didn't roll, is due no longer."""
    for one in game.world.creatures.values():
        if Foe.of(one).shaken:
            game.change_as(Foe, one.id, shaken=False)


def _crowd(world: World, kind: str, room: RoomId) -> list[Foe]:
    """Those of one `kin` who stand with a monster of that room, and their fallen. D9: none that is
    hidden in another room counts, nor one that fell in a room that none of the rest is from."""
    everyone = [Foe.of(one) for one in world.monsters() if kin(one) == kind]
    rooms = {room, NO_ROOM, *(one.room for one in everyone if one.in_play and not one.hidden)}
    return [one for one in everyone if one.room in rooms or (one.in_play and world.is_near(one))]


def start_afresh(game: Game, kind: str, room: RoomId) -> None:
    """Before more of a `kin` come: if none is left in play, the newcomers have lost nobody."""
    crowd = _crowd(game.world, kind, room)
    if not any(one.in_play for one in crowd):
        for one in crowd:
            game.change_as(Foe, one.id, earlier=True)


def _shock(before: Creature, now: Creature, crowd: list[Foe]) -> events.Shock | None:
    lost = sum(not one.in_play for one in crowd)
    if len(crowd) == 1:
        return "half-hp" if now.hp * 2 <= now.max_hp < before.hp * 2 else None
    if now.in_play:
        return None
    if (lost - 1) * 2 < len(crowd) <= lost * 2:
        return "half-lost"
    return "first-lost" if lost == 1 else None


def remind_of_morale(game: Game, before: Creature) -> None:
    """When a kind loses its first and when it has lost half; a lone monster, at half its HP."""
    if Foe.of(now := game[before.id]).morale is None:
        return
    crowd = [
        one for one in _crowd(game.world, kin(now), now.room) if one.in_play or not one.earlier
    ]
    standing = [one for one in crowd if one.in_play]
    if standing and (why := _shock(before, now, crowd)):
        for one in [one for one in standing if not one.hidden] or standing:
            game.change_as(Foe, one.id, shaken=True)
        game.emit(events.MoraleDue(kind_of(now), why))
