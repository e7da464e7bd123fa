"""How the dungeon hooks into the core rules."""

from collections.abc import Iterable
from typing import TypedDict

from onemore.contracts.ruleset import Everywhere, Key
from onemore.engine import Game
from onemore.engine.commands import Kind
from onemore.engine.world.adventures import room_key
from onemore.engine.world.creatures import Creature
from onemore.engine.world.ids import Thing
from onemore.engine.world.state import World
from onemore.rulesets.core.commands.kinds import MORALE, one_of
from onemore.rulesets.core.commands.overrides import KEYS
from onemore.rulesets.core.hiding import reveal
from onemore.rulesets.core.monster_stats import MAX_ATTACKS, HitDice, read_attack
from onemore.rulesets.dungeon import adventures as adventures  # for its commands
from onemore.rulesets.dungeon import commands, crowds, exploring, leaving, references, remembering
from onemore.rulesets.dungeon.state import Foe, attacks_made


class AttackView(TypedDict):
    name: str
    times: int
    damage: str


class FoeSheet(TypedDict):
    room: str | None
    """The key of the room that it belongs to."""
    morale: int | None
    shaken: bool
    text: str
    attacks: list[AttackView]


def _set_hit_dice(game: Game, me: Creature, dice: HitDice) -> None:
    game.change(me.id, level=dice.number, pool=min(me.pool, dice.number))


def _set_hidden(game: Game, me: Creature, word: str) -> None:
    if word in ("yes", "true"):
        game.change(me.id, hidden=True)
    else:
        reveal(game, me.id)


class Dungeon(Everywhere):
    name = "dungeon"
    monster_keys = {
        "hd": Key("HD", commands.HIT_DICE, _set_hit_dice, field="level", first=True),
        "weapon": KEYS["weapon"]._replace(
            set=lambda game, me, to: game.change_as(Foe, me.id, weapon=to, attacks=()), first=True
        ),
        "attack": Key(
            "attacks",
            Kind(
                "ATTACKS",
                read=lambda text: tuple(
                    tuple(read_attack(one)) for one in text.split(";", MAX_ATTACKS - 1)
                ),
            ),
            field="attacks",
        ),
        "morale": Key("morale", MORALE, optional=True),
        "text": Key("text", commands.ABOUT, optional=True),
        "hidden": Key("hidden", one_of("", "yes", "no", "true", "false"), _set_hidden),
    }

    def monster_sheet(self, world: World, monster: Creature) -> FoeSheet:
        me = Foe.of(monster)
        attacks: list[AttackView] = [
            {"name": name, "times": times, "damage": damage}
            for name, times, damage in attacks_made(me)
        ]
        return {
            "room": room_key(world, me.room),
            "morale": me.morale,
            "shaken": me.shaken,
            "text": me.text,
            "attacks": attacks,
        }

    def weapon(self, me: Creature) -> str | None:
        return attacks_made(me)[0].damage if me.monster else None

    def features(self, world: World, me: Creature) -> Iterable[str]:
        return Foe.of(me).kind_features

    def uses(self, world: World, thing: Thing) -> Iterable[str]:
        return references.uses(world, thing)

    def without(self, world: World, thing: Thing) -> World:
        return references.without(world, thing)

    def on_homebrew(self, game: Game, before: World) -> None:
        references.follow_kinds(game, before)
        references.place_new_kinds(game, before)
        remembering.forget_gone_rooms(game, before)
        leaving.turn_away(game, before.situation.present)

    def on_monster_hurt(self, game: Game, before: Creature) -> None:
        crowds.remind_of_morale(game, before)

    def on_noise(self, game: Game) -> None:
        game.then(exploring.check, game.world.situation.present)


RULESET = Dungeon()
