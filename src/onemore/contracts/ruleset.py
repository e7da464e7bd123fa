"""What a ruleset is: what it has, and the hooks by which the core rules call on it."""

import sys
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from onemore.contracts.features import MomentName
from onemore.contracts.numbers import Given
from onemore.contracts.rolls import Roll
from onemore.contracts.slots import Store
from onemore.engine import Game
from onemore.engine.causes import Cause
from onemore.engine.commands import Kind
from onemore.engine.world.creatures import Condition, Creature, Held
from onemore.engine.world.ids import Thing
from onemore.engine.world.rulings import Setting
from onemore.engine.world.state import Delve, World
from onemore.engine.world.tables import RandomTable


class Key(NamedTuple):
    """Something on a sheet that the GM can override with `set`."""

    label: str
    """What the story calls it."""
    kind: Kind
    set: Callable[[Game, Creature, Any], object] | None = None
    """Gives them the value. With none, it goes straight into the field."""
    field: str = ""
    """Of `Creature`, if that isn't the key's own name."""
    first: bool = False
    """Set before the others, so that one command can raise a maximum and its value."""
    optional: bool = False
    """Whether `none` empties it."""


class Moment(NamedTuple):
    """F2: something that has happened to a creature, which its features may act on."""

    names: tuple[MomentName, ...]
    """One, or two for a critical roll, which is a plain success or failure too."""
    target: int = 0
    """The other party to it, if there is one."""
    roll: Roll | None = None
    only: str = ""
    """The one feature that it concerns, if it is that feature's gain, end or trigger."""
    clause: int | None = None
    """The place of the one `when` of that feature's to bring on, as the editor tries it out."""
    given: Given = ()


class Shipped(NamedTuple):
    """A random table that the rules roll."""

    stand_in: bool = True
    secret: bool = False
    fixed: bool = False
    """Its rows carry rules, so they come from `Ruleset.table`, and no import replaces them."""
    variants: bool = False
    """Whether a table whose word ends in this one's, as `moth-pacts` does, plays the same part."""


class Ruleset:
    """One folder of rules. Its class attributes declare what it has, and its methods are called
    by the core rules at the moments that they name. None of them rolls or asks; they queue steps.
    """

    name: ClassVar[str]
    settings: ClassVar[Mapping[str, Setting]] = {}
    """`settings_in` its part of `Rulings`."""
    tables: ClassVar[Mapping[str, Shipped]] = {}
    """Unless it is fixed, each is `content/ID.toml`."""
    keys: ClassVar[Mapping[str, Key]] = {}
    """What `set` takes for a character, besides the common keys."""
    monster_keys: ClassVar[Mapping[str, Key]] = {}
    options: ClassVar[Mapping[str, Kind]] = {}
    """What `add` takes, besides its own options. See `newcomer`."""
    condition_fields: ClassVar[tuple[str, ...]] = ()
    """The fields of a creature that `conditions` reads."""

    @property
    def content(self) -> Path:
        """The folder of its data. `rules.md`, if it is there, is its part of the rule book."""
        return Path(sys.modules[self.package].__path__[0], "content")

    @property
    def package(self) -> str:
        """The name by which its folder is imported."""
        return sys.modules[type(self).__module__].__package__ or ""

    def register(self) -> None:
        """Called once, for whatever more there is to make known."""

    def in_play(self, world: World) -> bool:
        return self.name in RULESETS[world.rules].plays_with(world)

    def plays_with(self, world: World) -> Collection[str]:
        """For a base: the names of the optional rulesets that are in play with it."""
        return ()

    def lacking(self, world: World, command: str) -> str:
        """Why that command of its own is refused while it isn't in play."""
        return f"'{command}' belongs to {self.name}, and this campaign plays {world.rules}."

    def sheet(self, world: World, me: Creature) -> Mapping[str, object]:
        """Its part of a character's sheet, as JSON."""
        return {}

    def at_a_glance(self, world: World) -> Mapping[str, object]:
        """Its part of what `show` gives of the whole table, as JSON."""
        return {}

    def stash_sheet(self, stash: Creature) -> Mapping[str, object]:
        """Its part of a stash's sheet, as JSON."""
        return {}

    def things(self, me: Creature) -> Iterable[str]:
        """The names of what they hold through it, whether or not in a slot."""
        return ()

    def check(self, world: World, me: Creature) -> Iterable[tuple[str, str]]:
        """For a creature from outside: each field that doesn't go with the rest, and why."""
        return ()

    def table(self, world: World, id: str) -> RandomTable | None:
        """A fixed table of its own."""
        return None

    def more_tables(self, world: World) -> Iterable[str]:
        """The words of the variants that it rolls, or would if the campaign had them."""
        return ()

    def uses(self, world: World, thing: Thing) -> Iterable[str]:
        """Each place of its own that refers to the thing, as `room 3 of The Mill`."""
        return ()

    def without(self, world: World, thing: Thing) -> World:
        """The world with nothing of its own that needs the thing, which is about to be removed."""
        return world

    def on_homebrew(self, game: Game, before: World) -> None:
        """The homebrew has changed since `before`: whatever of its own refers to it follows."""

    def newcomer(self, world: World, options: Mapping[str, Any], me: Creature) -> Mapping[str, Any]:
        """Fields for a character who is being made, given every option that `add` was given."""
        return {key: options[key] for key in self.options if key in options}

    def weapon(self, me: Creature) -> str | None:
        """The dice that stand in for their own."""
        return None

    def armour(self, me: Creature) -> int | None:
        """The number that stands in for that of their own armour."""
        return None

    def extra_armour(self, me: Creature) -> int:
        """F1: what comes off their Dodge, or adds to their AC, whatever they wear."""
        return 0

    def number(self, world: World, me: Creature, name: str) -> int:
        """F9: their number of that name, if it is one of its own."""
        return 0

    def extra_slots(self, me: Creature, store: Store) -> int:
        return 0

    def features(self, world: World, me: Creature) -> Iterable[str]:
        """F: the ids of the features that they have through something of its own."""
        return ()

    def conditions(self, me: Creature) -> tuple[Condition, ...]:
        """Those that it keeps apart from `Creature.conditions`, in its `condition_fields`."""
        return ()

    def edges(self, world: World, me: Creature, roll: Roll) -> Iterable[tuple[int, Cause]]:
        """Advantage (1) or disadvantage (-1) on that roll, each with its reason."""
        return ()

    def passes_unrolled(self, world: World, me: Creature, roll: Roll) -> str:
        """Why a roll with tags passes with no die, or ''."""
        return ""

    def feels_the_clock(self, world: World, me: Creature) -> bool:
        """Whether `on_clock` or `on_dawns` may have anything to do for them."""
        return False

    def on_clock(self, game: Game, who: int, rounds: int) -> None:
        """G5: after the consequences of their conditions."""

    def on_dawns(self, game: Game, who: int, dawns: int) -> None:
        """G5: last of all, for that many dawns reached."""

    def on_action(self, game: Game, actors: Sequence[Creature]) -> None:
        """R3: they have begun something that takes a turn."""

    def on_round(self, game: Game, first: bool) -> None:
        """R1: a round has begun, and no initiative has been rolled for it."""

    def on_hazard(self, game: Game, who: int, lines: tuple[str, ...]) -> None:
        """R5: they have failed against a hazard that has those commands."""

    def on_encounter_end(self, game: Game) -> None:
        """G6: before anything else comes of it."""

    def on_attack(self, game: Game, who: int) -> None:
        """Before any die of an attack with their usual weapon. It may refuse."""

    def on_relief(self, game: Game, who: int, points: int, why: Cause) -> None:
        """S10: something has brought relief."""

    def on_level(self, game: Game, who: int, hp_given: bool) -> None:
        """T4: they have gained a level."""

    def minds_moments(self, world: World, who: int) -> bool:
        """Whether `on_moment` may have anything to do for them."""
        return True

    def on_moment(self, game: Game, who: int, moment: Moment) -> None:
        """Called after the moment's own consequences have been queued."""

    def on_paid(self, game: Game, who: int, coins: int) -> None: ...

    def on_slot_emptied(self, game: Game, who: int, held: Held) -> None: ...

    def on_join(self, game: Game, who: int) -> None: ...

    def on_damage(self, game: Game, victim: Creature) -> None: ...

    def on_monster_hurt(self, game: Game, before: Creature) -> None:
        """After a monster has lost HP, and perhaps died."""

    def on_enter(self, game: Game, before: Delve) -> None:
        """D9: the party has come into a room. `before` is what its adventure remembered."""

    def on_revealed(self, game: Game, events: Sequence[Mapping[str, Any]]) -> None:
        """G13: the GM is revealing the entry that has those events, as they are stored."""

    def on_stash_shown(self, game: Game, who: int) -> None:
        """G13: that stash is a secret no longer. It may be removed."""

    def on_noise(self, game: Game) -> None:
        """The party has been heard."""

    def monster_sheet(self, world: World, monster: Creature) -> Mapping[str, object]:
        return {}

    def on_rest(self, game: Game, who: int, halved: bool) -> None: ...

    def on_resize(self, game: Game, who: int, store: Store, moved: Mapping[int, int]) -> None:
        """P2: each slot that was lost, with the one that its contents went to."""

    def on_supposed(self, game: Game, who: int) -> None:
        """Someone has been made up, with no dice, for a question about the odds."""

    def on_override(self, game: Game, who: int) -> None:
        """After `set`."""


class Everywhere(Ruleset):
    """A ruleset that every campaign plays."""

    def in_play(self, world: World) -> bool:
        return True


RULESETS: dict[str, Ruleset] = {}
