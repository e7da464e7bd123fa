"""How town hooks into the core rules."""

from collections.abc import Iterator, Mapping
from typing import Any, NotRequired, TypedDict

from onemore.contracts.ruleset import Everywhere, Key
from onemore.engine import Game
from onemore.engine.world.creatures import Creature
from onemore.engine.world.state import World
from onemore.errors import Illegal
from onemore.rulesets.core.commands.kinds import CHARACTER, character_named, number
from onemore.rulesets.core.commands.overrides import at_most
from onemore.rulesets.core.rest import share
from onemore.rulesets.gear.state import MAX_COINS
from onemore.rulesets.town import commands, events, hirelings, levels  # noqa: F401  (moves)
from onemore.rulesets.town.state import Adventurer


class TownSheet(TypedDict):
    xp: int
    magic_dice: int
    max_magic_dice: int
    employer: NotRequired[str]
    wage: NotRequired[int]
    owed: NotRequired[int]


def _set_employer(game: Game, me: Creature, employer: int) -> None:
    if employer == me.id:
        raise Illegal(f"{me.name} can't be their own hireling.")
    game.change(me.id, employer=employer)


def _set_dice(game: Game, me: Creature, dice: int) -> None:
    most = Adventurer.of(me).max_magic_dice
    game.change_as(
        Adventurer, me.id, magic_dice=at_most(me, "magic dice", dice, most, "full magic dice")
    )


def _set_pool(game: Game, me: Creature, most: int) -> None:
    game.change_as(
        Adventurer, me.id, max_magic_dice=most, magic_dice=min(most, Adventurer.of(me).magic_dice)
    )


class Town(Everywhere):
    name = "town"
    options = {
        "employer": CHARACTER._replace(
            help="Makes them that character's hireling",
            find=lambda world, word: character_named(world, word).id,
        ),
        "wage": number("A hireling's coins a day", 0, MAX_COINS),
        "magic_dice": number("The size of their pool, for spells", 0),
    }
    keys = {
        "xp": Key("experience", number("", 0, levels.MAX_XP)),
        "employer": Key("employer", options["employer"], _set_employer, optional=True),
        "wage": Key("wage", options["wage"]),
        "owed": Key("owed", options["wage"]),
        "magic_dice": Key("magic dice", options["magic_dice"], _set_dice),
        "max_magic_dice": Key("full magic dice", options["magic_dice"], _set_pool, first=True),
    }

    def newcomer(self, world: World, options: Mapping[str, Any], me: Creature) -> Mapping[str, Any]:
        if "wage" in options and "employer" not in options:
            raise Illegal("Only a hireling has a wage; name their employer too.")
        pool = {"max_magic_dice": options.get("magic_dice", 0)}
        return {**super().newcomer(world, options, me), **pool}

    def check(self, world: World, me: Creature) -> Iterator[tuple[str, str]]:
        me = Adventurer.of(me)
        if me.magic_dice > me.max_magic_dice:
            yield "magic_dice", "This can't be above max_magic_dice."

    def sheet(self, world: World, me: Creature) -> TownSheet:
        me = Adventurer.of(me)
        sheet: TownSheet = {
            "xp": me.xp,
            "magic_dice": me.magic_dice,
            "max_magic_dice": me.max_magic_dice,
        }
        if employer := world.creatures.get(me.employer):
            sheet.update({"employer": employer.name, "wage": me.wage, "owed": me.owed})
        return sheet

    def feels_the_clock(self, world: World, me: Creature) -> bool:
        return not me.monster and bool(hirelings.hirelings_of(world, me))

    def on_join(self, game: Game, who: int) -> None:
        me = Adventurer.of(game[who])
        if employer := game.world.creatures.get(me.employer):
            game.emit(events.Hired(me, employer, me.wage))

    def on_dawns(self, game: Game, who: int, dawns: int) -> None:
        hirelings.pay_wages(game, who, dawns)

    def on_paid(self, game: Game, who: int, coins: int) -> None:
        hirelings.owe(game, who, -coins)

    def on_rest(self, game: Game, who: int, halved: bool) -> None:
        me = Adventurer.of(game[who])
        if back := share(me.max_magic_dice - me.magic_dice, halved):
            game.change_as(Adventurer, who, magic_dice=me.magic_dice + back)
            game.emit(events.PoolRefilled(me, me.magic_dice, me.magic_dice + back))


RULESET = Town()
