"""Bringing characters and monsters into a campaign."""

from typing import Any

from onemore.contracts.base import Scores, base_of
from onemore.contracts.registry import playing
from onemore.contracts.ruleset import Ruleset
from onemore.engine import Game, step
from onemore.engine.world.creatures import MAKING, NO_STATS, STASH, Creature, with_stat
from onemore.engine.world.state import World
from onemore.errors import Illegal, Malformed
from onemore.rulesets.core import events, slots
from onemore.rulesets.core.hiding import in_sight, numbered, unnumbered
from onemore.text import folded, look_alike, name_key, visible

MAX_CHARACTERS = 100
MAX_MONSTERS = 300
MAX_STASHES = 200


def check_name_free(world: World, name: str, who: int = 0) -> None:
    """A name that `who` has already need only differ, so that older campaigns still open."""
    new = who not in world.creatures or world.creatures[who].name != name
    if new and (not visible(name) or name_key(name) in ("all", "none", "gm")):
        raise Malformed("A name can't be invisible, or look like all, none or GM; choose another.")
    for other in world.creatures.values():
        same = look_alike(other.name, name) if new else folded(other.name) == folded(name)
        if same and other.id != who:
            raise Illegal(f"There is already someone called {other.name}; choose another name.")


def claim_name(game: Game, name: str, who: int = 0, *, from_hidden: bool = False) -> None:
    """Refuses a name that is taken. D4: whoever is hidden gives theirs up, unseen, to a player, or
    with `from_hidden` to anyone."""
    seen = {one.id: one for one in in_sight(game.world)}
    check_name_free(game.world._replace(creatures=seen) if from_hidden else game.known, name, who)
    for one in game.world.creatures.values():
        if one.hidden and one.id != who and look_alike(one.name, name):
            [new] = numbered(game.world.creatures.values(), unnumbered(one.name), 1)
            game.emit(events.GaveWay(one, new))
            game.change(one.id, name=new)


def enrol(
    game: Game, name: str, monster: bool = False, *, from_hidden: bool = False, **fields: Any
) -> Creature:
    """They have a name, to answer questions by, and are out of sight until they are made.
    `from_hidden` is `claim_name`'s."""
    claim_name(game, name, from_hidden=from_hidden)
    limit, kind = (MAX_MONSTERS, "monsters") if monster else (MAX_CHARACTERS, "characters")
    if (
        sum(one.monster == monster and one.status != STASH for one in game.world.creatures.values())
        >= limit
    ):
        raise Illegal(f"A campaign holds {limit} {kind} at most; remove some first.")
    return game.put(Creature(game.new_key(), name, MAKING, monster, **fields))


@step("newcomer.join")
def join(game: Game, who: int, values: Scores) -> None:
    """`values` are the stats, in the base's order."""
    base, stats = base_of(game.world), NO_STATS
    for stat, value in zip(base.stats, values, strict=True):
        stats = with_stat(stats, stat, value)
    character = game.change(who, status="active", stats=stats, base_stats=stats)
    slots.resize(game, who)
    game.emit(events.Joined(character, tuple(zip(base.stats, values, strict=True))))
    for ruleset in playing(game.world, Ruleset.on_join):
        ruleset.on_join(game, who)
