"""A report, or one run's story, for a terminal."""

from collections.abc import Iterable, Iterator, Sequence

from rich.bar import Bar
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from onemore.analysis.playtest import overview, words
from onemore.analysis.playtest.intervals import Chance
from onemore.analysis.playtest.shapes import Report
from onemore.engine.odds.chances import percent

MOST_LEFT_OUT = 5
_LEVELS = "▁▂▃▄▅▆▇█"


def drawn(report: Report, log: Iterable[str], full: bool) -> RenderableType:
    """An adventure's report is one screen, unless it is to be `full`."""
    brief = bool(report["rooms"]) and not full
    rest = (
        [Text("\n--full adds what was assumed, and the rest.", "dim")] if brief else _rest(report)
    )
    return Group(*_first_screen(report, brief), *rest, *map(Text, log))


def _first_screen(report: Report, brief: bool) -> Iterator[RenderableType]:
    yield Text(report["title"], "bold")
    yield Text(words.terms(report), "dim")
    yield _title(overview.headline(report))
    if left_out := [f"Room {one['key']}: {one['what']}" for one in report["unplayed"]]:
        yield _title("What was left out?")
        rest = len(left_out) - MOST_LEFT_OUT
        yield _bullets([*left_out[:-rest], f"{rest} more."] if brief and rest > 1 else left_out)
    if "tune" in report:
        yield _title(words.tuned(report))
        yield _bars((str(one["value"]), one) for one in report["tune"]["curve"])
    yield _title("What are the chances?")
    yield _bars((label, report["outcomes"][key]) for key, label in words.outcomes(report).items())
    if report["rooms"]:
        yield from _grid(words.rooms(report), _danger(report))
    for grid in (*words.compared(report), words.refused(report)):
        yield from _grid(grid)


def _rest(report: Report) -> Iterator[RenderableType]:
    yield _title("What was assumed?")
    yield _bullets(report["assumptions"])
    yield from _grid(words.ranged(report))
    if report["rooms"]:
        yield _title("Where is the danger?")
        yield _bullets(words.findings(report))
    for grid in (words.characters(report), words.stress_from(report)):
        yield from _grid(grid)
    if not report["rooms"]:
        yield from _grid(words.first_trouble(report))
    if report["tracks"]:
        yield _title("How do they wear down?")
        yield _tracks(report)
        yield Text("The median along the way; at its end, 8 runs of 10 are in the band.", "dim")
    yield from _grid(words.harm(report))
    if spread := words.spread(report):
        yield Text(f"\n{spread}")
    if skipped := words.skipped(report):
        yield Text(f"\n{skipped}", "dim")
    for which, (heading, summary) in words.samples(report).items():
        yield Text.assemble((f"\n{heading}", "bold"), (f"  Read it with --open {which}.", "dim"))
        yield Text(summary)


def _bullets(sentences: Iterable[str]) -> Table:
    table = Table.grid(padding=(0, 1))
    table.add_column()
    table.add_column(overflow="fold")
    for sentence in sentences:
        table.add_row("•", Text(sentence))
    return table


def _danger(report: Report) -> list[Bar]:
    """Each room's deaths, against the deadliest room's."""
    deaths = [room["any_dead"]["p"] for room in report["rooms"]]
    return [Bar(max(deaths), 0, p, width=6, color="red") for p in deaths if max(deaths)]


def _title(text: str) -> Text:
    return Text(f"\n{text}", "bold")


def _bars(rows: Iterable[tuple[str, Chance]]) -> Table:
    table = Table.grid(padding=(0, 2))
    for justify in ("left", "right", "left", "left"):
        table.add_column(justify=justify)
    for label, one in rows:
        bar, sure = Bar(1, 0, one["p"], width=20, color="red"), Text(words.between(one), "dim")
        table.add_row(Text(label), Text(percent(one["p"]), "bold"), bar, sure)
    return table


def _grid(grid: words.Grid, bars: Sequence[Bar] = ()) -> Iterator[RenderableType]:
    if not grid.rows:
        return
    table = Table(box=None, pad_edge=False, header_style="dim")
    for at, head in enumerate(grid.head):
        table.add_column(head, justify="left" if at in grid.wordy else "right", overflow="fold")
    if bars:  # a chart reads best with one line for each row
        first = table.columns[0]
        first.no_wrap, first.overflow, first.max_width = True, "ellipsis", 18
    for at, row in enumerate(grid.rows):
        table.add_row(*map(Text, row), *bars[at : at + 1])
    yield _title(grid.title)
    yield table
    if grid.note:
        yield Text(grid.note, "dim")


def _tracks(report: Report) -> Table:
    table = Table.grid(padding=(0, 2))
    for track, everyone in report["tracks"].items():
        top = max(value or 1 for its in everyone.values() for value in its["high"])
        label = words.TRACKS[track]
        for name, its in everyone.items():
            line = "".join(" " if n is None else _LEVELS[n * 7 // top] for n in its["median"])
            low, median, high = its["low"][-1], its["median"][-1], its["high"][-1]
            end = "" if median is None else f"{median} ({low} to {high})"
            table.add_row(Text(label), Text(name), Text(line, "cyan"), Text(end))
            label = ""
    return table


def story(
    title: str, scenes: Iterable[tuple[str, list[str]]], log: Iterable[str]
) -> RenderableType:
    parts = [Text(title, "bold")]
    for heading, lines in scenes:
        parts += Text(heading, "cyan"), *(Text(f"  {line}") for line in lines)
    return Group(*parts, *map(Text, log))
