"""SVG charts. They use attributes and classes only, so a strict CSP lets them through."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from markupsafe import Markup

Values = Sequence[float | None]


class Series(NamedTuple):
    middle: Values
    low: Values = ()
    high: Values = ()
    label: str = ""


class Axes(NamedTuple):
    xs: Sequence[float]
    ticks: Sequence[tuple[float, str]]
    top: float = 1
    unit: str = ".0%"
    """The format of the values."""
    width: int = 260
    height: int = 140
    right: int = 10
    """The margin."""

    def x(self, value: float) -> float:
        share = (value - self.xs[0]) / (self.xs[-1] - self.xs[0] or 1)
        return round(42 + share * (self.width - 42 - self.right), 1)

    def y(self, value: float) -> float:
        return round(10 + (1 - value / self.top) * (self.height - 34), 1)

    def points(self, values: Values) -> list[str]:
        pairs = zip(self.xs, values, strict=False)
        return [f"{self.x(x)},{self.y(y)}" for x, y in pairs if y is not None]


def even(top: float) -> int:
    """So that the middle line of a chart falls on a whole number."""
    return max(2, 2 * ceil(top / 2))


def _tag(name: str, inside: str = "", /, **attributes: object) -> Markup:
    pairs = (
        Markup(' {}="{}"').format(key.rstrip("_").replace("_", "-"), value)
        for key, value in attributes.items()
    )
    return Markup("<{0}{1}>{2}</{0}>").format(name, Markup().join(pairs), inside)


def _rule(x1: float, y1: float, x2: float, y2: float, **more: object) -> Markup:
    return _tag("path", d=f"M{x1} {y1}L{x2} {y2}", stroke="currentColor", **more)


def _frame(axes: Axes) -> list[Markup]:
    left, right, parts = axes.x(axes.xs[0]), axes.width - axes.right, []
    for share in (0, 0.5, 1):
        value = share * axes.top
        y, label = axes.y(value), format(value, axes.unit)
        parts.append(_rule(left, y, right, y, stroke_opacity=0.2 if share else 1))
        parts.append(_tag("text", label, x=left - 6, y=y + 4, text_anchor="end"))
    for value, label in axes.ticks:
        x, y = axes.x(value), axes.y(0)
        anchor = "end" if x > axes.width - 20 else "middle"
        parts += _rule(x, y, x, y + 4), _tag("text", label, x=x, y=y + 18, text_anchor=anchor)
    return parts


def lines(
    title: str, axes: Axes, every: Sequence[Series], cross: tuple[float, float] | None = None
) -> Markup:
    """Each series as a line over its band. `cross` is a point to mark with dashes."""
    parts = _frame(axes)
    for series in every:
        if band := " ".join(axes.points(series.high) + axes.points(series.low)[::-1]):
            parts.append(_tag("polygon", points=band, class_="spot", fill_opacity=0.25))
        line = " ".join(axes.points(series.middle))
        pen = {"stroke": "currentColor", "stroke_width": 2.5, "stroke_linejoin": "round"}
        parts.append(_tag("polyline", points=line, fill="none", **pen))
        if series.label:  # beside its climb, as lines that have levelled off run together
            heights = [value or 0 for value in series.middle]
            at = min(range(len(heights)), key=lambda at: abs(heights[at] - 0.7 * heights[-1]))
            x, y = axes.x(axes.xs[at]) + 8, axes.y(heights[at]) + 14
            parts.append(_tag("text", series.label, x=x, y=y, font_weight="bold"))
    if cross:
        x, y = axes.x(cross[0]), axes.y(cross[1])
        parts.append(_rule(axes.x(axes.xs[0]), y, axes.width - axes.right, y, stroke_dasharray=4))
        parts.append(_rule(x, axes.y(0), x, axes.y(1), stroke_dasharray=4))
    return _svg(title, axes.width, axes.height, parts)


def bar(title: str, p: float, low: float, high: float) -> Markup:
    """A chance, over a rule that runs to certainty, with its interval beneath."""
    parts = [
        _tag("rect", width="100%", height=8, fill_opacity=0.1),
        _tag("rect", width=f"{p:.2%}", height=8, class_="spot"),
        _tag("rect", x=f"{low:.2%}", y=9, width=f"{high - low:.2%}", height=3),
    ]
    about = {"role": "img", "aria_label": title, "fill": "currentColor"}
    return _tag("svg", Markup().join(parts), class_="bar", width="100%", height=12, **about)


def _svg(title: str, width: int, height: int, parts: list[Markup]) -> Markup:
    about = {"role": "img", "aria_label": title, "fill": "currentColor", "font_size": 12}
    box = f"0 0 {width} {height}"
    return _tag("svg", Markup().join(parts), class_="plot", viewBox=box, **about)
