"""Monsters and crowds, rolling on tables, and exploring."""

from typing import Annotated, Any

from onemore.engine import Game, later
from onemore.engine.amounts import Amount, Dice, read_chance
from onemore.engine.commands import Kind, Who, command, flag
from onemore.engine.world.adventures import wandering, whose, with_delve
from onemore.engine.world.creatures import GM, Creature
from onemore.engine.world.homebrew import NO_BREED, Breed, BreedId, RoomId
from onemore.engine.world.state import World
from onemore.errors import Illegal, Malformed
from onemore.rulesets.core import tables
from onemore.rulesets.core.amounts import rolling
from onemore.rulesets.core.breeds import breed_id, names_of
from onemore.rulesets.core.commands.kinds import (
    MAX_NAME,
    MAX_NOTE,
    MORALE,
    NAMES,
    all_named,
    count,
    crowds,
    named_or_stash,
    number,
    read_new_name,
    text,
)
from onemore.rulesets.core.commands.people import FIELDS
from onemore.rulesets.core.commands.rolling import or_everyone
from onemore.rulesets.core.commands.rows import TABLE, SeenTable
from onemore.rulesets.core.hiding import give_away, reveal, unnumbered
from onemore.rulesets.core.monster_stats import (
    MAX_ATTACKS,
    Attack,
    HitDice,
    read_attack,
    read_hit_dice,
)
from onemore.rulesets.core.party import OutOfPlay, check_can_act, check_in_play, take_turns
from onemore.rulesets.core.rooms import MAX_TITLE, ROOM, place_of
from onemore.rulesets.core.table_names import find_table
from onemore.rulesets.dungeon import crowds as crowd_rules
from onemore.rulesets.dungeon import events, exploring, leaving, monsters, rows
from onemore.text import checked, folded, hint, quoted

HEADING = "The dungeon"
MAX_TURNS = 144

HIT_DICE = Kind("HD", "Hit Dice, as 2, 4+1, 1-1 or 1/2", read_hit_dice)
ATTACK = Kind("ATTACK", 'As "2 claws 1d4"; once for each attack', read_attack, takes="many")
ABOUT = text("TEXT", "A description, for the GM", MAX_NOTE)


def _monsters(world: World, word: str) -> list[Creature]:
    found = all_named(world, word)
    if character := next((one for one in found if not one.monster), None):
        raise Illegal(f"{character.name} is a character, and that is for monsters.")
    return found


MONSTERS = Kind(
    "MONSTERS",
    "Names, a kind such as goblins, or monsters",
    find=_monsters,
    completes=lambda world, _: (*crowds(world), *(one.name for one in world.monsters())),
)
Monsters = Annotated[list[Creature], MONSTERS]


def _read_kind(word: str) -> str:
    """A new name, which may come after a title and a slash."""
    whose, slash, name = checked(word, "A name", MAX_TITLE + 1 + MAX_NAME).rpartition("/")
    return f"{whose}/{read_new_name(name)}" if slash and name else read_new_name(word)


def _kind_named(world: World, typed: str, hd: HitDice | None, alone: bool) -> tuple[BreedId, Breed]:
    """A kind in the bestiary, or else with `hd` one made up on the spot. Without, its name may be
    plural, and one alone may be given a number, as in `Goblin 2`."""
    breeds, name = world.homebrew.breeds, whose(world, typed)[1]
    if id := breed_id(world, typed):
        return id, breeds[id]
    if hd:
        return NO_BREED, Breed(read_new_name(name), hd.number)
    if id := breed_id(world, unnumbered(typed)):
        return id, breeds[id]._replace(name=read_new_name(name)) if alone else breeds[id]
    if id := breed_id(world, typed, plural=True):
        return id, breeds[id]
    near = hint(name, names_of(world, whose(world, typed)[0]).values())
    raise Malformed(
        f"{quoted(typed)} isn't in the bestiary.{near} " * bool(near or name != typed)
        + "A monster needs its Hit Dice.",
        "give --hd N, as in: monster Orc --hd 2",
    )


@command("monster Orc --hd 2 --count 3", rule="G10 A14 D4 D5 D6 D7")
def monster(
    game: Game,
    name: Annotated[
        str,
        Kind(
            "NAME",
            "Its name, or one in the bestiary; TITLE/NAME or ours/NAME says whose",
            _read_kind,
            completes=lambda world, _: dict.fromkeys(names_of(world).values()),
        ),
    ],
    *,
    hd: Annotated[HitDice | None, HIT_DICE] = None,
    hp: Annotated[int | None, FIELDS["hp"]] = None,
    ac: Annotated[int | None, FIELDS["ac"]] = None,
    bonus: Annotated[int | None, FIELDS["bonus"]] = None,
    weapon: Annotated[str | None, FIELDS["weapon"]] = None,
    attack: Annotated[tuple[Attack, ...], ATTACK] = (),
    save: Annotated[int | None, FIELDS["save"]] = None,
    morale: Annotated[int | None, MORALE] = None,
    text: Annotated[str | None, ABOUT] = None,
    humanoid: Annotated[bool | None, flag("It may spend its Hit Dice")] = None,
    count: Annotated[Amount, count("How many, or dice; named Orc 1, Orc 2…")] = 1,
    hidden: Annotated[bool, flag("The players see no trace of it until it appears")] = False,
) -> None:
    """Put monsters on the table. --hd is needed, unless the bestiary has them."""
    id, breed = _kind_named(game.world, name, hd, count == 1)
    if len(attack) > MAX_ATTACKS:
        raise Malformed(f"A monster has {MAX_ATTACKS} kinds of attack at most.")
    given: dict[str, Any] = {"hp": hp, "ac": ac, "bonus": bonus, "save": save, "morale": morale}
    given |= {"text": text, "humanoid": humanoid}
    given |= {"hd": hd.number, "hp_dice": hd.hp_dice} if hd else {}
    if weapon or attack:
        given |= {"weapon": weapon or attack[0].damage, "attacks": tuple(map(tuple, attack))}
    breed = breed._replace(**{key: value for key, value in given.items() if value is not None})
    whence = monsters.Whence(id, game.world.situation.room)
    if isinstance(count, Dice):
        game.then(monsters.bring, breed, count.notation, hidden, False, whence)
    else:
        monsters.summon(game, breed, whence, count, hidden)


@command("appear goblins", rule="D4")
def appear(
    game: Game,
    names: Annotated[
        list[Creature],
        MONSTERS._replace(
            find=lambda world, word: all_named(world, word, named_or_stash, hidden_too=True),
            takes="rest",
        ),
    ],
) -> None:
    """Show hidden monsters, or a secret stash, to the players."""
    if not any(one.hidden for one in names):
        raise Illegal("The players can see them already.")
    if not any(one.hidden and (one.monster or one.secret) for one in names):
        stash = next(one for one in names if one.hidden)
        raise Illegal(
            f"{stash.name} is in {place_of(game.world, stash)}, and shows once the party is there.",
            "'bring' has it travel with them",
        )
    reveal(game, *(one.id for one in names))


@command("assault goblins", rule="D6")
def assault(
    game: Game,
    monsters: Monsters,
    targets: Annotated[
        list[Creature] | None, NAMES._replace(label="TARGETS", help="Whom; the party if not given")
    ] = None,
) -> None:
    """Each monster makes all its attacks, taking the targets in turn."""
    attackers = tuple(check_in_play(one).id for one in monsters)
    if len(monsters) == 1:
        check_can_act(game.world, monsters[0], force=False)
    victims = tuple(one.id for one in or_everyone(game.world, targets) if one.id not in attackers)
    if all(crowd_rules.has_fallen(game.world, who) for who in victims):
        raise OutOfPlay("No target is left standing.")
    game.report(hits=0, damage=0)
    give_away(game, *attackers)
    take_turns(game, *(game[who] for who in attackers))
    game.then(crowd_rules.assault, attackers, victims)


@command("morale goblins", rule="D7")
def morale(
    game: Game, monsters: Annotated[list[Creature], MONSTERS._replace(takes="rest")]
) -> None:
    """Roll 2d6 once for them all. Each whose morale is lower flees."""
    game.then(crowd_rules.roll_morale, tuple(check_in_play(one).id for one in monsters))


@command("table roll phobias", rule="D3", who=Who.ANYONE)
def table_roll(
    game: Game, table: SeenTable, *, count: Annotated[int | None, number("How many times")] = None
) -> None:
    """Roll on a table, and then the dice and links in the row. Malpractice is rolled in secret."""
    then = rows.report_rolled, (table if game.speaker == GM else "", count is not None)
    for _ in range(count or 1):
        game.then(tables.look_up, game.speaker, table, then)


def _wanderers(world: World, word: str) -> str:
    """The id of the table; '' for `off`."""
    if folded(word) == "off":
        return ""
    if tables.carries_rules(world, id := find_table(world, word)):
        raise Illegal(f"The rows of {quoted(word)} are rules, so no monsters wander from it.")
    return id


@command(
    "wander wanderers --chance 1-in-6 --every 2",
    rule="D2",
    usage="wander TABLE|off [--chance N-in-M] [--every N]",
)
def wander(
    game: Game,
    table: Annotated[str, TABLE._replace(help="A table, or off", find=_wanderers, takes="rest")],
    *,
    chance: Annotated[tuple[int, int], Kind("N-in-M", "1-in-6 if not given", read_chance)] = (
        1,
        6,
    ),
    every: Annotated[int, number("Turns between checks; 2 if not given")] = 2,
) -> None:
    """Name the table of wandering monsters that exploring checks for."""
    delve = game.world.situation.delve() if table else wandering(game.world)
    named = delve._replace(wanderers=table, chance=chance, every=every, explored=0, outside=False)
    game.world = with_delve(game.world, named)
    holds = wandering(game.world)  # the campaign's, once an adventure's is off
    name = holds.wanderers and tables.table_named(game.world, holds.wanderers).name
    game.emit(events.WanderersNamed(name, holds.chance, holds.every))


@command("explore 3", rule="D2 D1", in_features=False)
def explore(
    game: Game, turns: Annotated[Amount, count("The most turns; 1 if not given", 1, MAX_TURNS)] = 1
) -> None:
    """Move on a turn at a time, until something comes, a light goes out or someone is asked."""
    game.follow(rolling(GM, turns, events.TURNS, "turns", later(exploring.explore, 1, 0)))


@command("enter 3a", rule="D9")
def enter(
    game: Game,
    key: Annotated[RoomId, ROOM],
    *,
    alone: Annotated[bool, flag("The monsters in sight stay behind, and any fight ends")] = False,
) -> None:
    """Go into a room. The first time, its monsters are put on the table, hidden."""
    if alone and key != game.world.situation.room:
        leaving.break_off(game)
    exploring.enter(game, key)


@command("leave", rule="D11", in_features=False)
def leave(game: Game) -> None:
    """Go out of the room. The encounter ends, and any monsters still in play are hidden."""
    if not game.world.situation.room:
        raise Illegal("The party is in no room.")
    leaving.leave(game)
