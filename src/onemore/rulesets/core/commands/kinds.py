"""The kinds of word that many commands take: names, stats, numbers, dice and text."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Annotated

from onemore.contracts.base import base_of
from onemore.contracts.registry import plays
from onemore.engine import dice
from onemore.engine.amounts import read_count
from onemore.engine.commands import Kind, flag
from onemore.engine.world.adventures import whose
from onemore.engine.world.creatures import IN_PLAY, MAKING, STASH, Creature, short_stat
from onemore.engine.world.state import World
from onemore.errors import Illegal, Malformed, Unknown
from onemore.rulesets.core.hiding import kind_of, unnumbered
from onemore.rulesets.core.party import OutOfPlay
from onemore.text import between, checked, folded, hint, name_key, quoted, whole

MAX_NAME = 60
MAX_THING = 200
MAX_NOTE = 2_000
MAX_POINTS = 100
MAX_HP = 100_000
MAX_FAVOUR = 10_000


def number(help: str, low: int = 1, high: int = MAX_POINTS) -> Kind:
    return Kind("N", help, between(low, high))


def count(help: str, low: int = 1, high: int = MAX_POINTS) -> Kind:
    """A number, or dice for one; it is read as an `Amount`."""
    return Kind("N", help, lambda word: read_count(word, low, high))


def text(label: str, help: str, limit: int = MAX_THING) -> Kind:
    """As one of a command's last words, it needs no quotes."""
    return Kind(label, help, lambda word: checked(word, "That text", limit), takes="rest")


def one_of(help: str, *choices: str) -> Kind:
    def read(word: str) -> str:
        if folded(word) not in choices:
            raise Malformed(f"{quoted(word)} isn't one of {', '.join(choices)}.")
        return folded(word)

    return Kind("|".join(choices), help, read, completes=lambda *_: choices)


def read_dice(word: str) -> str:
    dice.parse(word)
    return checked(word, "The dice", len(word))


def read_amount(word: str) -> str:
    """Dice without their comment, so that they can stand inside a sentence."""
    if (whole(word) or 0) < 0:
        raise Malformed(f"An amount can't be below 0, as {quoted(word)} is.")
    return read_dice(word).partition("#")[0].strip()


def read_new_name(word: str) -> str:
    name = checked(word, "A name", MAX_NAME)
    if folded(name) in ("all", "none", "gm") or "," in name or "+" in name or name[:2] == "--":
        raise Malformed(
            f"{quoted(name)} can't be a name: none is all, none or GM, holds a comma or a plus, or "
            "starts with --."
        )
    return name


def anyone_named(world: World, word: str) -> Creature:
    """The creature of that name, even a newcomer who is still being made."""
    wanted = folded(word)
    for creature in world.creatures.values():
        if folded(creature.name) == wanted:
            return creature
    for creature in world.creatures.values():  # second, as an older campaign may hold both
        if name_key(creature.name) == name_key(word):
            return creature
    for stash in world.stashes():  # D12: `floor` is the one in sight, whatever its number
        if not stash.hidden and folded(unnumbered(stash.name)) == wanted == "floor":
            return stash
    near = hint(word, (one.name for one in world.creatures.values() if one.status != MAKING))
    raise Unknown(f"There is nobody called {quoted(word)}.{near or ' Try show, or add.'}")


def named(world: World, word: str) -> Creature:
    """A character or a monster."""
    for creature in world.creatures.values():  # the commonest case, without the calls below
        if creature.name == word and creature.status in IN_PLAY:
            return creature
    if (found := named_or_stash(world, word)).status == STASH:
        raise Illegal(f"{found.name} is a stash, which only holds things.")
    return found


def named_or_stash(world: World, word: str) -> Creature:
    creature = anyone_named(world, word)
    if creature.status == MAKING:
        raise Illegal(f"{creature.name} is still being made; answer or cancel that question first.")
    return creature


def character_named(world: World, word: str) -> Creature:
    return _character(named(world, word))


def _character(creature: Creature) -> Creature:
    if creature.monster:
        raise Illegal(f"{creature.name} is a monster, and that is for characters.")
    return creature


def kin(monster: Creature) -> str:
    """The same for all the monsters of one kind, whatever they or it are now called."""
    return monster.breed or f" {folded(kind_of(monster))}"  # no id starts with a space


def _of_kind(world: World, typed: str) -> list[Creature]:
    """The monsters whose kind that names, as it is or was called; or else those called so."""
    from onemore.rulesets.core.mentions import Names  # its patterns are slow to compile

    owners, word = whose(world, typed)
    breeds, monsters = world.homebrew.breeds, world.monsters()
    if word != typed:
        monsters = [it for it in monsters if it.breed in breeds]
        monsters = [it for it in monsters if breeds[it.breed].adventure in owners]
    kinds = [(kind_of(one), kin(one)) for one in monsters]
    kinds += [(breeds[one.breed].name, one.breed) for one in monsters if one.breed in breeds]
    if name := Names(dict(kinds)).named(word):
        meant = {its for kind, its in kinds if folded(kind) == folded(name)}
        return [one for one in monsters if kin(one) in meant]
    name = Names({unnumbered(one.name): 0 for one in monsters}).named(word) or ""
    return [one for one in monsters if folded(unnumbered(one.name)) == folded(name)]


def crowd_named(world: World, word: str, *, hidden_too: bool = False) -> list[Creature]:
    """The monsters in play of a kind, singular or plural, or all `monsters`. Hidden ones are taken
    only when none is showing, and (D9) never from another room. Refused if that leaves none; empty
    if there is no such kind."""
    found = world.monsters() if folded(word) == "monsters" else _of_kind(world, word)
    if not found and folded(word) != "monsters":
        return []
    if not (found := [one for one in found if one.in_play]):
        raise OutOfPlay(f"{quoted(word)} names no monster that is in play.")
    if not (found := [*filter(world.is_near, found)]):
        raise OutOfPlay(
            f"{quoted(word)} names only monsters that are hidden in other rooms.",
            "enter their room, or give their own names",
        )
    return found if hidden_too else [one for one in found if not one.hidden] or found


def all_named(
    world: World,
    word: str,
    one_named: Callable[[World, str], Creature] = named,
    *,
    hidden_too: bool = False,
) -> list[Creature]:
    """Each name between commas is someone's own, or else a crowd's. D9: `goblin` is this room's
    goblins sooner than the Goblin that is hidden in another, which only its exact name means."""
    if folded(word) == "all":
        if party := world.party():
            return party
        raise OutOfPlay("No character is in play; add one first.")
    found: list[Creature] = []
    for part in word.split(","):
        try:
            one = one_named(world, part)
        except Unknown:
            if not (crowd := crowd_named(world, part.strip(), hidden_too=hidden_too)):
                raise
            found += crowd
            continue
        crowd = []
        if one.hidden and not world.is_near(one) and one.name != part.strip():
            with suppress(OutOfPlay):
                crowd = crowd_named(world, part.strip(), hidden_too=hidden_too)
        found += crowd or [one]
    return list({one.id: one for one in found}.values()) if len(found) > 1 else found


def characters_named(world: World, word: str) -> list[Creature]:
    return list(map(_character, all_named(world, word)))


def own_stat(world: World, word: str) -> str:
    """One of the base's stats, short or in full."""
    if word in (stats := base_of(world).stats):
        return word
    wanted = folded(word)
    if (stat := short_stat("will" if wanted == "willpower" else wanted)) in stats:
        return stat
    raise Unknown(f"There is no stat {quoted(word)} on {world.rules}; choose {', '.join(stats)}.")


def stat_named(world: World, word: str) -> str:
    """X: wherever Stress is in play, a Save may name Will."""
    if folded(word) in ("will", "willpower") and plays(world, "stress"):
        return base_of(world).will
    return own_stat(world, word)


def _everyone(world: World, _: Creature | None) -> Iterable[str]:
    return [one.name for one in (*world.characters(), *world.monsters())]


def _characters(world: World, _: Creature | None) -> Iterable[str]:
    return [one.name for one in world.characters()]


def crowds(world: World) -> Iterable[str]:
    near = filter(world.is_near, world.monsters())
    kinds = dict.fromkeys(kind_of(one) for one in near if kind_of(one) != one.name)
    return (*kinds, "monsters") if world.monsters() else ()


NAME = Kind("NAME", "A character or a monster", find=named, completes=_everyone)
ANYTHING = Kind(
    "NAME",
    "A character, a monster or a stash",
    find=named_or_stash,
    completes=lambda world, _: (*_everyone(world, None), *(one.name for one in world.stashes())),
)
CHARACTER = Kind("NAME", "A character", find=character_named, completes=_characters)
NAMES = Kind(
    "NAMES",
    "One name, several joined by commas, all, or a kind of monster",
    find=all_named,
    completes=lambda world, _: ("all", *_everyone(world, None), *crowds(world)),
)
CHARACTERS = NAMES._replace(
    find=characters_named, completes=lambda world, _: ("all", *_characters(world, None))
)
STAT = Kind("STAT", "A stat", find=stat_named, completes=lambda world, _: base_of(world).stats)

MORALE = number("Morale", 2, 12)

Name = Annotated[Creature, NAME]
Character = Annotated[Creature, CHARACTER]
Names = Annotated[list[Creature], NAMES]
Characters = Annotated[list[Creature], CHARACTERS]
Stat = Annotated[str, STAT]
Slot = Annotated[int | None, number("A slot, from 1")]
Force = Annotated[bool, flag("Even if they can't act", gm_only=True)]
