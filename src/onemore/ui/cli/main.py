"""`onemore [-c FILE] COMMAND ...`"""

import os
import sys
from pathlib import Path

from onemore.app.replies import Reply, refusal
from onemore.app.tools.definition import order_from
from onemore.engine.words import as_option
from onemore.errors import Malformed, Refused
from onemore.storage.shelf import Shelf, users_shelf
from onemore.ui.cli import serve, starting  # noqa: F401  (they define commands)
from onemore.ui.cli.output import Output
from onemore.ui.cli.shell_host import ShellHost
from onemore.ui.cli.streams import open_streams

DONE, REFUSED, MALFORMED, WAITING, INTERRUPTED = 0, 1, 2, 3, 130


def main() -> None:
    open_streams()
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        print("\nStopped. Everything that was answered is saved.", file=sys.stderr)
        status = INTERRUPTED
    except OSError as error:  # the output's disk is full
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        print(f"Stopped: {error.strerror}. Everything that was done is saved.", file=sys.stderr)
        status = REFUSED
    sys.exit(status)


def run(words: list[str]) -> int:
    """Carries out the program's arguments, and gives the exit status."""
    output = Output(as_json="--json" in map(as_option, words))
    try:
        path, shelf, words = _campaign_from(words)
        if words == ["--version"]:
            from importlib.metadata import version

            print(f"onemore {version('onemore')}")
            return DONE
        if not words or (words[0].startswith("--") and words[0] != "--help"):
            words = ["serve", *words]
        order = order_from(words)
    except Refused as error:
        return _status(output.show(refusal(error)))
    with ShellHost(path, shelf) as host:
        host.only_shown = not (output.as_json or order.command.function is starting.play)
        if order.command.function is starting.play and sys.stdin.isatty():
            host.back_up()
        reply = host.run(order)
        if not order.command.plays:
            return _status(output.show(reply)._replace(opened=()))
        if reply.opened and not output.as_json and sys.stdin.isatty() and sys.stdout.isatty():
            from onemore.ui.cli.prompt import Prompt

            return _status(Prompt(host, output).follow(reply, real="dice" in order.values))
        return _status(output.show(reply))


def _status(reply: Reply) -> int:
    if reply.ok:
        return WAITING if reply.opened else DONE
    return MALFORMED if reply.code == Malformed.code else REFUSED


def _campaign_from(words: list[str]) -> tuple[Path, Shelf | None, list[str]]:
    """The file, its shelf unless it was named, and the command's words, which `--json` may lead."""
    named, rest, given = os.environ.get("ONEMORE_CAMPAIGN", ""), list[str](), iter(words)
    for word in given:
        option, equals, value = as_option(word).partition("=")
        if word == "--":
            rest += [word, *given]
        elif option in ("-c", "--campaign"):
            if not (named := value if equals else next(given, "")):
                raise Malformed(f"{option} needs the campaign's file after it.")
        else:
            rest.append(word if any(one[:2] != "--" for one in rest) else as_option(word))
    if rest[:1] == ["--json"] and rest[1:]:
        rest = [*rest[1:], "--json"]
    if named:
        path = Path(os.path.expanduser(named))  # noqa: PTH111  (Path's raises for ~nobody)
        return path, None, rest
    shelf = users_shelf()
    return shelf.current(), shelf, rest
