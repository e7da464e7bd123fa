"""Reading a command line into an order, which can be checked for a seat and started."""

import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from functools import cache
from typing import Any, Self

from onemore.engine import Game
from onemore.engine.agenda import UPKEEP
from onemore.engine.commands import COMMANDS, Command, Kind, Param, Who, flag
from onemore.engine.dice import DOUBLE_ZERO
from onemore.engine.near_secrets import refuse_near_secret
from onemore.engine.words import MAX_LINE as MAX_LINE
from onemore.engine.words import as_option, check_length, comment_of
from onemore.engine.words import split as split
from onemore.engine.world.creatures import LOST
from onemore.engine.world.state import SeenWorld, World
from onemore.errors import Forbidden, Illegal, Malformed
from onemore.text import hint, quoted, whole

SPELLINGS = {"favor": "favour", "armor": "armour", "fulfill": "fulfil"}
THE_GMS = "That is for the GM to decide."


def read_faces(word: str) -> tuple[int | None, ...]:
    parts = re.split(r"\s*,\s*|\s+", word.strip()) if word.strip() else []
    for part in parts:
        if part != "?" and whole(part) is None:
            raise Malformed(f"{quoted(part)} isn't a face; give numbers or ?, as in 15,7,?.")
    return tuple(DOUBLE_ZERO if part == "00" else whole(part) for part in parts)


def _read_answers(word: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in word.split(","))


JSON = Param("json", flag("Print one line of JSON"), "--json")
OF_EVERY_MOVE = (
    Param(
        "dice", Kind("FACES", "Real faces, as 15,7,?; the program rolls a ?", read_faces), "--dice"
    ),
    Param("answer", Kind("ANSWERS", "Answers in order, as yes,no", _read_answers), "--answer"),
    Param(
        "real",
        flag("Wait for each die, so that its player rolls it; give it to an answer too"),
        "--real",
    ),
    Param(
        "secret",
        flag("Keep it, and what it makes, from the players until 'reveal'", gm_only=True),
        "--secret",
    ),
    Param("odds", flag("Show its chances, and change nothing"), "--odds"),
)


@cache
def options_of(command: Command) -> dict[str, Param]:
    common = (*OF_EVERY_MOVE, JSON) if command.plays else (JSON,)
    own = {param.option: param for param in command.params if param.option}
    return own | {param.option: param for param in common if param.option not in own}


class Order:
    """A command with its words read, but not yet looked up in any campaign."""

    def __init__(self, command: Command, values: Mapping[str, Any], words: Sequence[str]) -> None:
        self.command, self.values, self.words = command, values, words
        given = [param for param in command.params if param.name in values]
        self.plain = {param.name: values[param.name] for param in given}
        self._lookups = [(param.name, param.kind.find) for param in given if param.kind.find]
        self.unread = [
            one for one in given if one.kind.picture and isinstance(values[one.name], str)
        ]
        """Those that name a file which hasn't been read. See `with_value`."""

    @property
    def line(self) -> str:
        return shlex.join(word.rstrip("\n").replace("\n", "\\n") for word in self.words)

    def with_value(self, param: Param, value: object) -> Self:
        """The order with that in place of what its word gave, as a picture for its file's name."""
        new, given = copy(self), {param.name: value}
        new.values, new.plain = {**self.values, **given}, self.plain | given
        new.unread = [one for one in self.unread if one != param]
        return new

    @property
    def writes(self) -> bool:
        return self.command.writes and "odds" not in self.values

    @property
    def looks_up(self) -> bool:
        """Whether any of its words need a campaign. If none does, `plain` is its arguments."""
        return bool(self._lookups)

    def arguments(self, world: World) -> dict[str, Any]:
        found = self.plain.copy()
        for name, find in self._lookups:
            found[name] = find(world, found[name])
        return found

    def on(self, world: World) -> "Order":
        """As that campaign reads it, where several bases have a command of its name."""
        theirs = self.command.on(world)
        return self if theirs is self.command else _order(theirs, self.words)

    def start(self, game: Game) -> None:
        """Checks a move against the game's world, and queues its steps."""
        command = self.command
        if command.needs and (why := command.missing_from(game.world)):
            if (theirs := self.on(game.world)) is self:
                raise Illegal(why)
            theirs.start(game)
            return
        if self.unread:
            raise Illegal(f"{self.unread[0].option} reads a file, which can't be done here.")
        before = game.world
        command.function(game, **(self.arguments(game.known) if self._lookups else self.plain))
        if game.world is not before:
            for upkeep in UPKEEP:
                upkeep(game, before)

    def check_theirs(self, world: SeenWorld, own: frozenset[int]) -> None:
        """Refuses what isn't to be given by the player of those characters."""
        if (theirs_here := self.on(world)) is not self:
            theirs_here.check_theirs(world, own)
            return
        command = self.command
        if command.who is Who.GM:
            raise Forbidden(f"Only the GM can give '{command.name}'.").on_a_page(THE_GMS)
        for param in (*command.params, *options_of(command).values()):
            gm_only = param.kind.gm_only
            if gm_only and param.name in self.values and gm_only(world, self.values[param.name]):
                what = param.option or quoted(str(self.values[param.name]))
                refusal = Forbidden(f"Only the GM can give '{command.name}' with {what}.")
                raise refusal.on_a_page(THE_GMS)
        if command.allows and command.allows(world, self.arguments(world), own):
            return
        theirs = (world.creatures[who] for who in own)
        statuses = {one.status for one in theirs if one.employer not in own}
        if command.who is Who.NEWCOMER and statuses.difference(LOST):
            raise Forbidden("You have a character already; ask the GM to add another.")
        if command.who is Who.ANYONE and command.plays and not own:  # it would pass for the GM's
            refusal = Forbidden(f"Take a character before you give '{command.name}'.")
            raise refusal.on_a_page("Take a character first.")
        if command.who is Who.OWNER:
            self._check_subjects(world, own)

    def _check_subjects(self, world: World, own: frozenset[int]) -> None:
        first = self.command.params[0]
        if not first.kind.find or first.name not in self.values:
            raise Forbidden(f"Name your own character after '{self.command.name}'.")
        found = first.kind.find(world, self.values[first.name])
        for subject in found if isinstance(found, list) else [found]:
            if subject.id not in own:
                raise Forbidden(f"{subject.name} isn't your character.")


def respelled(word: str) -> str:
    return re.sub("[a-z]+", lambda found: SPELLINGS.get(found[0], found[0]), word.lower())


def command_named(words: Sequence[str]) -> Command:
    """The command that the first word, or the first two, name."""
    if not words:
        raise Malformed("There is no command here; 'help' lists them.")
    first = respelled(words[0])
    found = COMMANDS.get(" ".join(words[:2]).lower()) or COMMANDS.get(first)
    if found and " " not in first:
        return found
    if seconds := [name.split()[1] for name in COMMANDS if name.startswith(f"{first} ")]:
        given = words[1] if words[1:] else ""
        raise Malformed(
            f"There is no command {quoted(f'{first} {given}'.strip())}.{hint(given, seconds)}"
        )
    near = hint(first, {name.split()[0] for name in COMMANDS})
    raise Malformed(f"There is no command {quoted(words[0])}.{near or ' Try help.'}")


def parse(line: str | Sequence[str], comment: str = "") -> Order:
    """The order that a script's line gives; or its words, with the comment that followed them."""
    words, comment = (split(line), comment_of(line)) if isinstance(line, str) else (line, comment)
    check_length(sum(map(len, words)), " ".join(words[:3]))
    commands, refusals = command_named(words).namesakes, []
    for command in commands:
        try:
            return _order(command, words, comment)
        except Malformed as refusal:
            if len(commands) == 1:
                raise
            refusals.append(f"On {command.needs}: {refusal}")
    raise Malformed(" ".join(refusals))


def _order(command: Command, words: Sequence[str], comment: str = "") -> Order:
    values: dict[str, Any] = {}
    rest = words[len(command.name.split()) :]
    plain = _read_options(command, iter(rest), values)
    if "secret" not in values and "--secret" in options_of(command) and not command.private:
        nested = values.get("fail", ())  # a command of its own, which has been read as one
        texts = (it for it in _texts(command, rest) if "\n" not in it)  # a form's list has dashes
        refuse_near_secret([it for it in texts if it.strip() not in nested], comment)
    for param in command.params:
        if not param.option and plain:
            values[param.name], plain = _read_words(param.kind, plain)
        elif param.required and param.name not in values:
            raise Malformed(
                f"'{command.name}' needs {param.usage}, as in: {command.example}"
            ).on_a_page(_missing(param))
    if plain:
        raise Malformed(
            f"'{command.name}' has no use for {quoted(plain[0])}; put a name with spaces in "
            f"quotes. For example: {command.example}"
        ).on_a_page(f"There is no place here for {quoted(plain[0])}.")
    return Order(command, values, words)


def _missing(param: Param) -> str:
    return f"Give the {param.name.strip('_').replace('_', ' ')} first."


def _read_words(kind: Kind, words: list[str]) -> tuple[Any, list[str]]:
    if kind.takes == "one":
        return kind.read(words[0]), words[1:]
    return kind.read(" ".join(words)) if kind.takes == "rest" else tuple(map(kind.read, words)), []


def _option_named(command: Command, word: str) -> Param | None:
    return options_of(command).get(respelled(word.partition("=")[0]).replace("_", "-"))


def _is_option(command: Command, word: str) -> bool:
    """After a phone's dash only a real option is one, as prose may begin a word that way."""
    if word.startswith("--"):
        return True
    return as_option(word) != word and _option_named(command, as_option(word)) is not None


def _texts(command: Command, words: Sequence[str]) -> list[str]:
    """The words without the names of options. After `--`, a lone word is meant as it stands."""
    end = words.index("--") if "--" in words else len(words)
    before = [one.partition("=")[2] if _is_option(command, one) else one for one in words[:end]]
    after = words[end + 1 :]
    if len(after) == 1 and after[0].isalpha():
        return [*before, "--", *after]  # `-- secret`, with a slip of the space bar
    return [*filter(None, before), *(one for one in after if " " in one)]


def _read_options(command: Command, words: Iterator[str], values: dict[str, Any]) -> list[str]:
    """Puts the options into `values`, and gives the other words."""
    plain: list[str] = []
    for word in words:
        if word == "--":
            plain += words
        elif _is_option(command, word):
            name, equals, value = as_option(word).partition("=")
            if (param := _option_named(command, name)) is None:
                near = hint(name, options_of(command))
                raise Malformed(f"'{command.name}' has no option {quoted(name)}.{near}")
            _read_option(param, value if equals else None, words, values)
        elif word.startswith("-") and (param := _option_named(command, f"-{word}")):
            raise Malformed(f"{quoted(word)} needs two hyphens to be an option: {param.option}.")
        else:
            plain.append(word)
    return plain


def _read_option(
    param: Param, value: str | None, words: Iterator[str], values: dict[str, Any]
) -> None:
    kind = param.kind
    if param.name in values and kind.takes != "many":
        raise Malformed(f"{param.option} is given twice; give it once.")
    if not kind.label:
        if value is not None:
            raise Malformed(f"{param.option} takes no value; give it alone.")
        values[param.name] = True
        return
    if value is None and ((value := next(words, None)) is None or value.startswith("--")):
        raise Malformed(f"{param.option} needs {kind.label} after it.").on_a_page(_missing(param))
    try:
        read = kind.read(value)
    except Malformed as error:
        raise Malformed(f"{param.option}: {error}").on_a_page(error.cause) from None
    values[param.name] = (*values.get(param.name, ()), read) if kind.takes == "many" else read
