"""How a command is defined: as a typed function, whose parameters are its words and options.

Each parameter after the first is `Annotated` with a `Kind`. Those after `*` are options.
"""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeVar

from onemore.engine.world.creatures import Creature
from onemore.engine.world.state import World
from onemore.errors import Malformed

Function = TypeVar("Function", bound=Callable[..., Any])


class Kind(NamedTuple):
    label: str
    """How the usage line shows it; empty for a flag."""
    help: str = ""
    read: Callable[[str], Any] = str
    """Needs no campaign, so a script can be checked before it runs."""
    find: Callable[[World, Any], Any] | None = None
    """Turns what was read into something of this campaign."""
    completes: Callable[[World, Creature | None], Iterable[str]] | None = None
    """What to complete it with, given whoever the line names first."""
    takes: Literal["one", "rest", "many"] = "one"
    """`rest` is the remaining words as one text; `many` is a tuple, each read on its own."""
    gm_only: Callable[[World, Any], bool] | None = None
    """Which of its values a player may not give."""
    picture: bool = False
    """Whether it names a picture's file, which the host reads and gives to a move `Encoded`."""


def any_value(world: World, value: object) -> bool:
    """For `gm_only`."""
    return True


def flag(help: str, *, gm_only: bool = False) -> Kind:
    return Kind("", help, gm_only=any_value if gm_only else None)


class Param(NamedTuple):
    name: str
    kind: Kind
    option: str = ""
    required: bool = False

    @property
    def usage(self) -> str:
        words = f"{self.option} {self.kind.label}".strip()
        return (words if self.required else f"[{words}]") + "..." * (self.kind.takes == "many")


class Who(Enum):
    """Who may give a command, besides the GM."""

    GM = "the GM"
    OWNER = "a player, for their own character"
    NEWCOMER = "a player with no character in play"
    ANYONE = "any player"


class Where(Enum):
    ANYWHERE = "anywhere"
    LAPTOP = "in the shell or at the prompt"
    SHELL = "in the shell"


class Command:
    def __init__(
        self,
        function: Callable[..., Any],
        example: str,
        *,
        rule: str = "",
        who: Who = Who.GM,
        needs: str = "",
        usage: str = "",
        where: Where = Where.ANYWHERE,
        allows: Callable[[World, dict[str, Any], frozenset[int]], bool] | None = None,
        in_features: bool = True,
        private: bool = False,
        plays: bool = True,
        writes: bool = True,
    ) -> None:
        self.function, self.example, self.rule, self.who = function, example, rule, who
        self.name = function.__name__.rstrip("_").replace("_", " ")
        self.needs = needs
        """The name of a ruleset, if only the campaigns that play it have the command."""
        self.where = where
        self.allows = allows
        """Given its arguments and a player's characters: whether it is theirs to give after all."""
        self.in_features = in_features and plays
        """F2: a feature gives no move that moves the clock, answers, or changes the rules."""
        self.private = private
        """Whether players are never told its words, with or without `--secret`."""
        self.plays = plays
        """Whether it is a move in the game, given a `Game`, rather than a tool, given a `Host`."""
        self.writes = writes
        self._usage = usage
        self.more_options: dict[str, Kind] = {}
        """Options that rulesets add, for a function that takes `**options`."""
        self._option_kinds: dict[str, dict[str, Kind]] = {}
        self.namesakes: list[Command] = getattr(COMMANDS.get(self.name), "namesakes", [])
        """Every command of this name, itself too: several, if several bases have one."""
        if not all(needs and one.needs not in ("", needs) for one in self.namesakes):
            raise ValueError(f"the command {self.name} is defined twice")
        self.namesakes.append(self)
        COMMANDS.setdefault(self.name, self)

    def add_option(self, name: str, kind: Kind, base: str = "") -> None:
        """Adds an option, for a function that takes `**options`. Each base may have its own."""
        kinds = self._option_kinds.setdefault(name, {})
        if kinds and not (
            base and "" not in kinds and bool(kind.label) == bool(self.more_options[name].label)
        ):
            raise ValueError(f"{self.name} has the option {name} already")
        kinds[base] = kind
        self.more_options[name] = _by_base(name, kinds) if len(kinds) > 1 else kind

    def on(self, world: World) -> "Command":
        """The command of this name that the campaign has; if it has none, this one."""
        return next((one for one in self.namesakes if not one.missing_from(world)), self)

    @property
    def help(self) -> str:
        return " ".join((self.function.__doc__ or "").split())

    @property
    def heading(self) -> str:
        """Where `help` lists it: the `HEADING` of its module, if that has one."""
        return str(self.function.__globals__.get("HEADING", ""))

    @cached_property
    def params(self) -> tuple[Param, ...]:
        # Read from the code object, as importing `inspect` would slow every start.
        function, code = self.function, self.function.__code__
        words = code.co_varnames[1 : code.co_argcount]
        options = code.co_varnames[code.co_argcount :][: code.co_kwonlyargcount]
        needed = len(words) - len(function.__defaults__ or ())
        kind = {name: function.__annotations__[name].__metadata__[-1] for name in words + options}
        optional = function.__kwdefaults__ or {}
        return (
            *(Param(name, kind[name], "", at < needed) for at, name in enumerate(words)),
            *(Param(name, kind[name], _option(name), name not in optional) for name in options),
            *(Param(name, kind, _option(name)) for name, kind in self.more_options.items()),
        )

    @property
    def usage(self) -> str:
        return self._usage or " ".join((self.name, *(param.usage for param in self.params)))

    def missing_from(self, world: World) -> str:
        """G1: why this campaign doesn't have the command, or ''."""
        return LACKING[self.needs](world, self.name) if self.needs else ""


def _by_base(name: str, kinds: Mapping[str, Kind]) -> Kind:
    """An option that several bases have, which is read once the campaign is known."""

    def find(world: World, word: Any) -> Any:
        if not (kind := kinds.get(world.rules)):
            return word
        try:
            value = kind.read(word) if kind.label else word
        except Malformed as error:
            raise Malformed(f"{_option(name)}: {error}").on_a_page(error.cause) from None
        return kind.find(world, value) if kind.find else value

    label = "|".join(dict.fromkeys(one.label for one in kinds.values()))
    return Kind(label, "; ".join(one.help for one in kinds.values()), find=find)


def _option(name: str) -> str:
    return "--" + name.rstrip("_").replace("_", "-")


COMMANDS: dict[str, Command] = {}
LACKING: dict[str, Callable[[World, str], str]] = {}
"""For each ruleset: why a campaign lacks a command of it, or ''."""


def command(example: str, **about: Any) -> Callable[[Function], Function]:
    """A move in the game. The function checks it and queues steps; it neither rolls nor asks."""

    def define(function: Function) -> Function:
        Command(function, example, **about)
        return function

    return define
