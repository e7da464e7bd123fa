"""Tools are the commands that aren't moves in the game. Each is imported when first named."""

from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from onemore.engine.commands import COMMANDS, Command, Function, Kind
from onemore.engine.game import Game
from onemore.engine.orders import Order, parse, respelled, split
from onemore.engine.words import as_option, comment_of
from onemore.engine.world.creatures import GM
from onemore.errors import Malformed

MODULES = {
    "history": ("undo", "redo", "reveal", "log"),
    "show": ("show", "pending", "rulings"),
    "help": ("help", "rules"),
    "odds": ("odds",),
    "tables": ("table",),
    "packs": ("pack",),
    "prep": ("bestiary", "adventure"),
    "rooms": ("room", "bestiary", "adventure"),
    "maps": ("map",),
    "journal": ("journal", "search"),
    "playtests": ("playtest",),
    "paper": ("sheet", "reference"),
    "exports": ("recap", "export", "import", "backup"),
    "prices": ("prices",),
    "doctor": ("doctor", "backups"),
}
"""The modules of this package that define tools, with the first word of each."""


def tool(example: str, *, writes: bool = False, **about: Any) -> Callable[[Function], Function]:
    """Defines a tool: a function that is given a `Host` and gives a `Reply`.

    With `writes`, it runs inside the campaign's write transaction; otherwise inside none.
    """

    def define(function: Function) -> Function:
        Command(function, example, plays=False, writes=writes, **about)
        return function

    return define


def read_path(word: str) -> Path:
    if not word or "\0" in word:
        raise Malformed("That isn't the name of a file.")
    return Path(word).expanduser() if word.startswith(("~/", "~\\")) else Path(word)


def file(help: str) -> Kind:
    return Kind("FILE", help, read_path)


def every_command() -> dict[str, Command]:
    """All the commands by name, having imported every tool."""
    for module in MODULES:
        import_module(f"onemore.app.tools.{module}")
    return COMMANDS


class _Given(Order):
    """One that a person gives, and no feature or playtest: it may be a button of the room's."""

    def start(self, game: Game) -> None:
        if game.speaker == GM and game.events is not None and game.world.situation.room:
            from onemore.rulesets.core.room_buttons import mark_given

            mark_given(game, self)
        super().start(game)


def order_from(line: str | Sequence[str]) -> Order:
    """Reads a line or its words, importing the tool that it names. Refused if it is malformed."""
    words = list(split(line) if isinstance(line, str) else line)
    if {"--help", "-h"} & set(
        map(as_option, words[: words.index("--") if "--" in words else None])
    ):
        words = ["help", *(word for word in words[:2] if not as_option(word).startswith("-"))]
    first = respelled(words[0]) if words else ""
    modules = [name for name, firsts in MODULES.items() if first in firsts]
    for module in modules:
        import_module(f"onemore.app.tools.{module}")
    if not modules and first not in COMMANDS:
        every_command()  # so that the nearest can be suggested
    order = parse(words, comment_of(line) if isinstance(line, str) else "")
    return _Given(order.command, order.values, order.words)
