"""Characters and monsters coming and going."""

import re
from typing import Annotated, Any

from onemore.contracts.base import base_of
from onemore.contracts.features import rules_of
from onemore.contracts.registry import playing
from onemore.engine import Game, step
from onemore.engine.commands import Kind, Who, command, flag
from onemore.engine.live import Live
from onemore.engine.orders import Order, parse
from onemore.engine.world.creatures import FLED, GM, Creature, Note
from onemore.engine.world.journal import pages_of
from onemore.engine.world.rulings import split_pair
from onemore.engine.world.state import World
from onemore.errors import Forbidden, Illegal, Malformed, Refused
from onemore.rulesets.core import content, events, newcomers
from onemore.rulesets.core.commands.kinds import (
    ANYTHING,
    MAX_HP,
    MAX_NAME,
    MAX_NOTE,
    NAME,
    NAMES,
    Character,
    all_named,
    anyone_named,
    named,
    number,
    own_stat,
    read_amount,
    read_new_name,
    text,
)
from onemore.rulesets.core.commands.rolling import things
from onemore.rulesets.core.conditions import acts_in_secret
from onemore.rulesets.core.links import Veil
from onemore.rulesets.core.party import become, check_in_play, drop_questions
from onemore.text import between, checked, listed, name_key

HEADING = "People"

NOTES_ON_A_SHEET = 50
"""Older ones stay in the log."""


def find_stats(world: World, word: str) -> tuple[int, ...]:
    """All the base's stats, in its order."""
    base = base_of(world)
    pairs = [
        split_pair(part) for part in re.split(r"[,\s]+", re.sub(r"\s*=\s*", "=", word).strip())
    ]
    given = {own_stat(world, stat): between(1, base.top_stat)(value) for stat, value in pairs}
    if len(given) != len(pairs) or len(given) != len(base.stats):
        raise Malformed(
            f"Give each of {listed(base.stats)} once, or none to roll.", "leave --stats out"
        )
    return tuple(given[stat] for stat in base.stats)


FIELDS = {
    "level": number("Level", 0),
    "class": text("TEXT", "Class", MAX_NAME)._replace(
        completes=lambda world, _: [one.name for one in rules_of(world).classes.values()]
    ),
    "ancestry": text("TEXT", "Ancestry; ashanti and tiefling have rules", MAX_NAME)._replace(
        completes=lambda world, _: [one.name for one in rules_of(world).ancestries.values()]
    ),
    "weapon": Kind("DICE", "Damage; 1d6 if not given", read_amount),
    "ac": number("AC", 0),
    "bonus": number("Attack bonus", -100),
    "hp": number("HP", 1, MAX_HP),
    "save": number("The Save number that stands for every stat", 0, 30),
}
"""The options of `add` and `monster`, which `set` takes too."""
NewName = Annotated[str, Kind("NAME", "A name that nobody has", read_new_name)]


def _hiring(world: World, given: dict[str, Any], own: frozenset[int]) -> bool:
    if "employer" in given and given["employer"] not in own:
        raise Forbidden("You can take on a hireling only for a character of your own.")
    return "employer" in given


@command("add Ana --class Thief", rule="A1 P1 K5", who=Who.NEWCOMER, allows=_hiring)
def add(
    game: Game,
    name: NewName,
    *,
    stats: Annotated[
        tuple[int, ...],
        Kind("str=10,dex=12,...", "All the stats, or they are rolled", find=find_stats),
    ] = (),
    level: Annotated[int, FIELDS["level"]] = 1,
    class_: Annotated[str, FIELDS["class"]] = "",
    ancestry: Annotated[str, FIELDS["ancestry"]] = "",
    weapon: Annotated[str, FIELDS["weapon"]] = "1d6",
    **options: Any,
) -> None:
    """Make a character."""
    world, rulesets = game.world, playing(game.world)
    fields: dict[str, Any] = {
        "level": level,
        "character_class": class_,
        "ancestry": ancestry,
        "weapon": weapon,
    }
    known = {key for one in rulesets for key in one.options}
    if foreign := [f"--{key.replace('_', '-')}" for key in options if key not in known]:
        raise Illegal(f"A character on {world.rules} has no {listed(foreign, 'or')}.")
    who = newcomers.enrol(game, name, **fields).id
    for one in rulesets:
        game.change_named(who, one.newcomer(world, options, game[who]))
    if stats:
        game.then(newcomers.join, who, stats)
    else:
        base_of(world).roll_stats(game, who)


@command("sample", in_features=False)
def sample(game: Game) -> None:
    """Add a ready-made party of four."""
    for one in content.load(base_of(game.world).content / "party.toml")["party"]:
        order = parse(f"add {one['add']}")
        if own := rules_of(game.world).classes.get(one.get("or_class")):
            order = Order(order.command, {**order.values, "class_": own.name}, order.words)
        order.start(game)
        game.then(fit_out, tuple(one.get("then", ())))


@step("sample.fit-out")
def fit_out(game: Game, lines: tuple[str, ...]) -> None:
    """Gives commands that neither roll nor ask, and tells none of them. Whatever a group's own
    rules leave no room for is left out, and so is what their class has given them already."""
    told, game.events = game.events, None
    try:
        for order in map(parse, lines):
            before = game.world
            try:
                given = order.arguments(before)
                if order.values.get("item") not in [*things(before, given.get("holder"))]:
                    order.command.function(game, **given)
            except Refused:
                game.world = before
    finally:
        game.events = told


@command("rename Ana Anabel", who=Who.OWNER)
def rename(
    game: Game,
    name: Annotated[Creature, ANYTHING],
    new: Annotated[str, Kind("NEW", "The new name", read_new_name)],
) -> None:
    """Change a name."""
    newcomers.claim_name(game, new, name.id)
    game.change(name.id, name=new)
    game.emit(events.Renamed(name, new))


def _anyone(world: World, word: str) -> list[Creature]:
    return all_named(world, word, anyone_named, hidden_too=True)


@command('remove "Orc 1"')
def remove(
    game: Game,
    names: Annotated[list[Creature] | None, NAMES._replace(find=_anyone)] = None,
    *,
    gone: Annotated[bool, flag("Every monster that is dead or has fled")] = False,
) -> None:
    """Take someone, a crowd or a stash out of the campaign."""
    if not (names or gone):
        raise Malformed("'remove' needs NAMES or --gone, as in: remove Ana")
    cleared = [one for one in game.world.monsters() if gone and one.status in ("dead", FLED)]
    if not (going := {one.id: one for one in (*(names or ()), *cleared)}):
        raise Illegal("No monster on the table is dead or has fled.")
    for who in going:
        drop_questions(game, who)
    left = {who: one for who, one in game.world.creatures.items() if who not in going}
    game.world = game.world._replace(creatures=left)
    for one in left.values():
        if one.employer in going:
            game.change(one.id, employer=0)
    for hidden in (False, True):
        if removed := tuple(one for one in going.values() if one.hidden == hidden):
            game.emit(events.Removed(removed))


@command("away Ana", rule="G2")
def away(game: Game, name: Character) -> None:
    """Take an absent player's character out of play, with their timers stopped."""
    become(game, events.StatusChanged(check_in_play(name), "away"))


@command("back Ana", rule="G2")
def back(game: Game, name: Character) -> None:
    """Bring back a character who was away."""
    if name.status != "away":
        raise Illegal(f"{name.name} is {name.status}, not away.")
    become(game, events.Returned(name, name.returns_as))


def _latest(notes: tuple[Note, ...], secret: bool) -> tuple[Note, ...]:
    """Without the oldest of that kind, if there are too many. The two kinds are counted apart, or
    an open note that went missing would tell of a secret one."""
    alike = [at for at, one in enumerate(notes) if one.secret == secret]
    old = alike[:-NOTES_ON_A_SHEET]
    return tuple(one for at, one in enumerate(notes) if at not in old)


@command('note Ana "owes the ferryman"', who=Who.ANYONE, usage="note [NAME] TEXT [--secret]")
def note(
    game: Game,
    words: Annotated[tuple[str, ...], NAME._replace(label="TEXT", find=None, takes="many")],
) -> None:
    """Write in the log, and on someone's sheet if they are named first."""
    names = [name_key(one.name) for one in game.known.creatures.values()]
    about = None
    if len(words) == 2 or (len(words) > 2 and name_key(words[0]) in names):
        about, words = named(game.known, words[0]), words[1:]
    written = checked(" ".join(words), "A note", MAX_NOTE)
    author, private = None if game.speaker == GM else game[game.speaker], acts_in_secret(game)
    veil = Veil(pages_of(game.world))  # over a secret note too, as it may be revealed
    game.emit(events.Noted(author, about, written if author else veil.over(written), private))
    if not author and (links := veil.lost_in(written)):
        game.emit(events.NoteLinked(tuple(links)))
    if about:
        own = game.source.inputs.player_of if isinstance(game.source, Live) else None
        own = None if game.world.acting else own
        if own is not None and about.id not in own:
            raise Forbidden(f"{about.name} isn't your character.")
        kept = Note(written, secret=game.secret or private or about.hidden)
        game.change(about.id, notes=_latest((*about.notes, kept), kept.secret))
