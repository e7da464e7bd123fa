"""A room's beats in the words that its buttons show."""

from collections.abc import Mapping
from string import Formatter
from typing import NamedTuple

from onemore.contracts.features import read_do
from onemore.engine.orders import Order, options_of
from onemore.engine.words import as_option
from onemore.engine.world.creatures import STATS
from onemore.rulesets.core.traits import titled

_FLAGS = {
    "adv": "with advantage",
    "dis": "with disadvantage",
    "real": "on their own dice",
    "secret": "in secret",
    "no_actions": "no actions",
    "half": "half on a pass",
    "ambushed": "an ambush",
}


class Beat(NamedTuple):
    line: str
    words: str
    lacking: str
    """Why the campaign's rules have no such move, or ''."""
    unmark: str = ""
    """If it has been used, the command that takes that back."""


class _Counting(Formatter):
    """`{amount:coin}` is such as `1 coin` or `2d6 coins`, and `{id:name}` is an id as a name."""

    def format_field(self, value: str, noun: str) -> str:
        if noun == "name":
            return titled(value)
        return f"{value} {noun}{'s' * (value != '1')}" if noun else value


def _as_typed(order: Order) -> dict[str, str]:
    """The words given for each parameter; '' for a flag."""
    command, typed, plain = order.command, dict[str, str](), list[str]()
    words = iter(order.words[len(command.name.split()) :])
    for word in words:
        option, equals, value = as_option(word).partition("=")
        if word == "--":
            plain += words
        elif param := options_of(command).get(option.lower()):
            value = next(words) if param.kind.label and not equals else value
            typed[param.name] = ", ".join(filter(None, (typed.get(param.name), value)))
        else:
            plain.append(word)
    names = [param.name for param in command.params if not param.option][: len(plain)]
    last = len(names) - 1
    given = zip(names, (*plain[:last], " ".join(plain[last:])), strict=False)
    return dict(given) | typed


def in_words(order: Order, wordings: Mapping[str, tuple[str, ...]]) -> str:
    """By the first of the command's `wordings` that has all its fields, or else by its name.
    Whatever that leaves unsaid follows it, so a button never does more than it says."""
    typed, name = _as_typed(order), order.command.name
    if typed.get("names", "").lower() == "all":
        typed["names"] = "everyone"
    for key in ("name", "names"):  # a hazard's command, whose button has said who it is for
        if typed.get(key, "").lower() == "me":
            del typed[key]
    if edge := typed.pop("edge", "").lower():
        typed[edge] = ""
    if typed.get("stat", "").lower() in STATS:
        typed["stat"] = typed["stat"].title()
    if "fail" in typed:
        typed["fail"] = "; ".join(in_words(read_do(it), wordings) for it in order.values["fail"])
    for wording in (*wordings.get(name, ()), name):
        fields = {field for _, field, _, _ in Formatter().parse(wording) if field}
        if fields <= typed.keys():
            break
    options = {param.name for param in options_of(order.command).values()}
    unsaid = (
        _FLAGS.get(key) or f"{key.strip('_').replace('_', ' ') * (key in options)} {it}".strip()
        for key, it in typed.items()
        if key not in fields
    )
    words = _Counting().vformat(wording, (), typed)
    rest = ", ".join(unsaid)
    return words[0].upper() + words[1:] + f" ({rest})" * bool(rest)
