"""A report as HTML: parts for another page to hold, or one file that needs nothing else."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from onemore.analysis.playtest import charts, overview, words
from onemore.analysis.playtest.charts import Axes, Series
from onemore.analysis.playtest.retelling import Stories
from onemore.analysis.playtest.shapes import Paired, Report
from onemore.engine.odds.chances import percent
from onemore.engine.world.homebrew import EMPTY

_FOLDER = Path(__file__).parent / "templates"
STYLE_SHEET = _FOLDER / "report.css"
WIDE = 520


@cache
def templates() -> Environment:
    found = Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    found.globals |= {"words": words, "overview": overview, "bar": charts.bar}
    return found


def _macros() -> Any:
    return templates().get_template("report.html").module


def details(report: Report, stories: Stories | None = None) -> Markup:
    """All of a report but its first screen, as HTML with headings from h2 down."""
    curve = _curve(report) if "tune" in report else ""
    drawn = stories or {}, list(_tracks(report)), _trouble(report), curve
    return Markup(_macros().details(report, *drawn))


def lead(report: Report, paired: Paired | None = None, *, seeded: bool = False) -> Markup:
    """The headline and the chances, beside any that a change gives."""
    return Markup(_macros().lead(report, paired, seeded))


def room_chart(
    chart: overview.RoomChart, picked: str | None = None, mends: Mapping[str, str] = EMPTY
) -> Markup:
    """With `picked`, it is for the Forecast page, where a tap picks a room. `mends` then has the
    address at which to mend each that was played in part."""
    return Markup(_macros().room_chart(chart, picked, mends))


def whole_page(report: Report, stories: Stories) -> str:
    style = Markup(STYLE_SHEET.read_text(encoding="utf-8"))
    parts = {"lead": lead(report, seeded=True), "details": details(report, stories)}
    parts["rooms"] = room_chart(overview.room_chart(report)) if report["rooms"] else Markup()
    return templates().get_template("page.html").render(report=report, style=style, **parts)


def _along(report: Report, ticks: int) -> Axes:
    stages = report["stages"]
    last = len(stages) - 1

    def label(at: int) -> str:
        if at and report["rooms"]:
            return f"room {report['rooms'][at - 1]['key']}"
        line, time = stages[at]["line"], stages[at]["time"]
        return {0: "start", last: "end"}.get(at) or f"line {line}{f' ×{time}' * (time > 1)}"

    places = sorted({round(last * n / (ticks - 1)) for n in range(ticks)})
    return Axes(range(last + 1), [(at, label(at)) for at in places])


def _tracks(report: Report) -> Iterator[tuple[str, dict[str, Markup]]]:
    for track, everyone in report["tracks"].items():
        top = charts.even(max(value or 0 for its in everyone.values() for value in its["high"]))
        axes, label = _along(report, 3)._replace(top=top, unit="g"), words.TRACKS[track]
        drawn = {
            name: charts.lines(
                f"{name}'s {label}: a median of {its['median'][-1]} at the end",
                axes,
                [Series(its["median"], its["low"], its["high"])],
            )
            for name, its in everyone.items()
        }
        yield label, drawn


def _trouble(report: Report) -> Markup:
    by_now = [stage["trouble"] for stage in report["stages"]]
    top = next(top for top in (0.02, 0.1, 0.2, 0.4, 1) if top >= by_now[-1])
    axes = _along(report, 5)._replace(top=top, width=WIDE, height=200)
    title = f"The chance that something has gone wrong rises to {percent(by_now[-1])}"
    return charts.lines(title, axes, [Series(by_now, [0] * len(by_now), by_now)])


def _curve(report: Report) -> Markup:
    tune = report["tune"]
    values = [one["value"] for one in tune["curve"]]
    p, low, high = zip(*((one["p"], one["low"], one["high"]) for one in tune["curve"]), strict=True)
    span = values[-1] - values[0]
    ends = [one for one in (values[0], values[-1]) if abs(one - tune["value"]) > span / 12]
    ticks = [(value, str(value)) for value in (*ends, tune["value"])]
    axes, cross = Axes(values, ticks, width=WIDE, height=220), (tune["value"], tune["target"])
    return charts.lines(words.tuned(report), axes, [Series(p, low, high)], cross)
