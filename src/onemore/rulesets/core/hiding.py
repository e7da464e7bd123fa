"""D4 and G13: monsters and stashes coming into sight, with numbers that give nothing away."""

import re
from collections.abc import Collection, Iterable
from itertools import islice

from onemore.contracts.registry import overriding
from onemore.contracts.ruleset import Ruleset
from onemore.engine import Game
from onemore.engine.secrets import Secret, secret_conditions
from onemore.engine.world.creatures import Creature
from onemore.engine.world.records import replace
from onemore.engine.world.state import World
from onemore.rulesets.core import events
from onemore.text import name_key


def unnumbered(name: str) -> str:
    return re.sub(" [0-9]+$", "", name)


def kind_of(monster: Creature) -> str:
    """What a monster's kind was called when it came; for a player, its name without its number."""
    return monster.kind or unnumbered(monster.name)


def numbered(among: Iterable[Creature], name: str, count: int) -> list[str]:
    """That many names, with the lowest numbers that none of those creatures has."""
    taken = {name_key(one.name) for one in among}
    names = (f"{name} {number}" for number in range(1, count + len(taken) + 1))
    return [*islice((one for one in names if name_key(one) not in taken), count)]


def in_sight(world: World) -> list[Creature]:
    return [one for one in world.creatures.values() if not one.hidden]


def show_conditions(game: Game, keys: Collection[int]) -> None:
    """Makes the secret conditions with those keys open."""
    for me in game.world.creatures.values():
        for field in secret_conditions(me):
            theirs = getattr(me, field)
            shown = (it._replace(secret=False) if it.key in keys else it for it in theirs)
            game.change_named(me.id, {field: tuple(shown)})


def called(creature: Creature) -> str:
    """Their name, for an event that is about someone else; a `Secret` while they are hidden."""
    return Secret(creature.name, creature.id) if creature.hidden else creature.name


def give_away(game: Game, *creatures: int | None) -> None:
    """They have attacked, or been attacked or hurt, and so appear, unless that was in secret."""
    if not game.secret:
        reveal(game, *creatures)


def reveal(game: Game, *creatures: int | None, quietly: bool = False) -> None:
    """Those of them who are hidden appear, in that order. D12: a stash in another room only stops
    being a secret. With `quietly`, the players aren't told of the monsters."""
    before = game.world.creatures
    hidden = [who for who in creatures if who and who in before and before[who].hidden]
    if not hidden:
        return
    for who in dict.fromkeys(who for who in hidden if not before[who].monster):
        if game.world.is_near(before[who]):
            game.emit(events.Revealed((game.change(who, hidden=False, secret=False),)))
        elif before[who].secret:
            game.emit(events.NoLongerSecret(game.change(who, secret=False)))
        for ruleset in overriding(Ruleset.on_stash_shown) if before[who].secret else ():
            ruleset.on_stash_shown(game, who)
    if not (hidden := [who for who in hidden if before[who].monster]):
        return
    before = game.world.creatures
    for who in (coming := dict.fromkeys(hidden)):
        me = game[who]
        if (kind := unnumbered(me.name)) != me.name:
            [name] = numbered(in_sight(game.world), kind, 1)
            for other in game.world.creatures.values():
                if name_key(other.name) == name_key(name):
                    game.change(other.id, name=me.name)
            game.change(who, name=name)
        notes = tuple(note._replace(secret=True) for note in me.notes)
        game.change(who, hidden=False, secret=False, notes=notes)
    names = ((one.name, game[who].name) for who, one in before.items())
    renumbered = tuple((old, new) for old, new in names if old != new)
    monsters = tuple(replace(game[who], hidden=quietly) for who in coming)
    game.emit(events.Revealed(monsters, renumbered))
