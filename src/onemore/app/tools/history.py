"""The log, and taking things back."""

from typing import Annotated

from onemore.app import Host, Reply, revealing, tool
from onemore.engine.commands import Who
from onemore.rulesets.core.commands.kinds import number, text
from onemore.storage import history

ENTRY = number("An entry's number, as 'log' shows it", 1, 10**15)._replace(label="ENTRY")


def _step(host: Host, verb: str) -> Reply:
    story = history.undo_or_redo(host.campaign, host.seat, verb)
    return Reply(log=host.view.lines(story))


@tool("undo", who=Who.ANYONE, writes=True)
def undo(host: Host) -> Reply:
    """Take back the latest command or answer, whole. A player can only take back their own."""
    return _step(host, "undo")


@tool("redo", who=Who.ANYONE, writes=True)
def redo(host: Host) -> Reply:
    """Put back what was undone, with the same dice."""
    return _step(host, "redo")


@tool("reveal", rule="G13 D9", writes=True)
def reveal(host: Host, entry: Annotated[int | None, ENTRY] = None) -> Reply:
    """Show the players a secret entry of the log, and what it made: the latest, unless one is
    named. Of a room they get only its name and its opening quotation."""
    return Reply(log=revealing.reveal(host.campaign, history.to_reveal(host.campaign, entry)))


@tool("log --search Ana", who=Who.ANYONE)
def log(
    host: Host,
    *,
    last: Annotated[int, number("How many entries; 30 if not given", 1, 1000)] = 30,
    before: Annotated[int | None, ENTRY._replace(help="Only those before that entry")] = None,
    search: Annotated[str, text("TEXT", "Only those that hold these words")] = "",
) -> Reply:
    """Read what happened, each number with its reason."""
    campaign = host.campaign
    with campaign.reading():
        found = history.page(campaign, host.seat, last, before, search)
        entries = host.view.entries(found)

    def display() -> object:
        from onemore.formats.terminal.log import log_table

        return log_table(entries)

    lines = [line for entry in entries for line in entry["log"]]
    return Reply({"entries": entries}, lines, display)
