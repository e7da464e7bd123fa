"""The monsters as the GM's screen lists them: a row for each kind."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from operator import itemgetter
from typing import NamedTuple

from onemore.contracts.pages import Context, Scene
from onemore.engine.world.homebrew import NO_ROOM, RoomId
from onemore.engine.world.state import World
from onemore.errors import Refused
from onemore.rulesets.core.commands.kinds import all_named, kin
from onemore.rulesets.core.hiding import kind_of
from onemore.rulesets.core.monster_stats import Attack, attack_in_words
from onemore.rulesets.core.rooms import hidden_in
from onemore.text import few

LONG_LIST = 2_000
Timers = tuple[tuple[str, str], ...]


class Member(NamedTuple):
    id: int
    name: str
    hp: int
    max_hp: int
    timers: Timers


class Row(NamedTuple):
    """A crowd: the monsters in play of one kind. A number that differs is each one's."""

    key: str
    kind: str
    hidden: bool
    elsewhere: str
    """The other room that they are hidden in, if they are."""
    members: tuple[Member, ...]
    names: str
    """For just them, in a command."""
    shaken: bool
    hd: str
    ac: str
    morale: str
    attacks: str
    blows: int
    texts: tuple[str, ...]
    timers: Timers


def naming(world: World, word: str, members: Sequence[Member]) -> str:
    """Their names for a command; or if those are long, that word, provided it means just them."""
    if len(names := ",".join(one.name for one in members)) > LONG_LIST:
        with suppress(Refused):
            if [one.id for one in all_named(world, word)] == [one.id for one in members]:
                return word
    return names


def _each(numbers: Iterable[object]) -> str:
    each = [*map(str, numbers)]
    return "/".join(each if len(set(each)) > 1 else each[:1])


def _attacks(monster: Context) -> tuple[tuple[str, int, str], ...]:
    return tuple([(it["name"], it["times"], it["damage"]) for it in monster["attacks"]])


def _in_words(attacks: Iterable[tuple[str, int, str]]) -> str:
    return ", ".join(attack_in_words(Attack(*it)) for it in attacks)


def _timers(members: Sequence[Member]) -> Timers:
    """Their conditions with the time left, and whose each is unless all of them have it."""
    bearers = dict[tuple[str, str], list[str]]()
    for one in members:
        for timer in one.timers:
            bearers.setdefault(timer, []).append(one.name)
    return tuple(
        (name if len(them) == len(members) else f"{few(them, 2)}: {name}", left)
        for (name, left), them in bearers.items()
    )


def _row(world: World, key: str, sheets: Sequence[Context]) -> Row:
    first = world.creatures[sheets[0]["id"]]
    members = tuple(map(Member._make, map(itemgetter(*Member._fields), sheets)))
    wavers = any(one["morale"] for one in sheets)
    return Row(
        key,
        kind_of(first),
        first.hidden,
        hidden_in(world, first),
        members,
        naming(world, kind_of(first), members),
        any(one["shaken"] for one in sheets),
        _each(one["hd"] for one in sheets),
        _each(one["ac"] for one in sheets),
        _each(one["morale"] or "none" for one in sheets) if wavers else "",
        " or ".join(map(_in_words, dict.fromkeys(map(_attacks, sheets)))),
        sum(it["times"] for one in sheets for it in one["attacks"]),
        tuple(dict.fromkeys(one["text"] for one in sheets if one["text"])),
        _timers(members),
    )


def _crowds(scene: Scene) -> list[Row]:
    world, crowds = scene.world, dict[tuple[str, bool, RoomId], list[Context]]()
    for one in scene.table["monsters"]:
        if (me := world.creatures[one["id"]]).in_play:
            room = NO_ROOM if world.is_near(me) else me.room
            crowds.setdefault((kin(me), me.hidden, room), []).append(one)
    return [_row(world, f"{its} {room}".strip(), them) for (its, _, room), them in crowds.items()]


def crowds_in(scene: Scene) -> list[Row]:
    """The hidden ones of a kind are apart from the rest, and room by room."""
    return scene.once(_crowds)
