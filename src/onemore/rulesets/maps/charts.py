"""A map as the pages lay it out: the address of its picture, and what is drawn over that."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from onemore.engine.world.maps import WHOLE, Box, Map, around
from onemore.rulesets.core.map_views import edition_of

_UNITS = 1_000
"""Along the longer side of a chart."""
_FEWEST_CELLS, _LEAST_SHARE = 12, 0.15
"""What a player first sees at least: of a plan, and of a picture. One small room isn't blown up."""


def address(map: str = "", how: str = "", what: str = "") -> str:
    """Of the Map panel; see `panel`."""
    return f"map?{urlencode({'who': map, 'what': what, 'how': how})}"


class Shape(NamedTuple):
    """A box on the chart."""

    box: Box
    classes: str
    turns: str = ""
    """The address that a tap on it turns the panel to."""
    label: str = ""
    signs: Sequence[str] = ()
    """The classes of the dots beside its label."""


class Chart(NamedTuple):
    key: str
    """The page keeps its zoom for as long as this stays the same."""
    picture: str
    width: float
    height: float
    fit: str
    """The part that is first in view, as an SVG's `viewBox`."""
    drawn: bool
    """Whether it is of a plan, and not of a picture."""
    party: Box | None = None
    shapes: Sequence[Shape] = ()
    focus: Box | None = None
    """What is brought into view whenever it changes."""

    def place(self, box: Box) -> tuple[float, ...]:
        """Its X, Y, width and height."""
        parts = box.left, box.top, box.right - box.left, box.bottom - box.top
        sides = (self.width, self.height) * 2
        return tuple(round(it * side / WHOLE, 2) for it, side in zip(parts, sides, strict=True))

    def centre(self, box: Box) -> str:
        x, y, width, height = self.place(box)
        return f"{x + width / 2:.2f} {y + height / 2:.2f}"


def chart_of(map: Map, route: str, /, **query: str) -> Chart:
    """`route` and `query` say where the seat gets its picture."""
    size = map.plan.size if map.plan else map.picture[1:] if map.picture else (1, 1)
    unit = _UNITS / max(size)
    width, height = (round(side * unit, 2) for side in size)
    address = f"/page/maps/{route}?{urlencode(query | {'edition': edition_of(map)})}"
    chart = Chart(
        " ".join((route, *query.values())),
        address,
        width,
        height,
        f"0 0 {width} {height}",
        bool(map.plan),
    )
    if not map.fog:
        return chart
    x, y, wide, high = chart.place(around(map.fog.clear))
    least = _FEWEST_CELLS * unit if map.plan else _LEAST_SHARE * _UNITS
    margin = 2 * unit if map.plan else max(wide, high) / 10
    across, down = max(least, wide + margin), max(least, high + margin)
    fit = x + (wide - across) / 2, y + (high - down) / 2, across, down
    party = next((one.box for one in map.fog.rooms if one.room == map.fog.party), None)
    others = (one for one in map.fog.rooms if map.plan and one.box != party)
    return chart._replace(
        fit=" ".join(f"{one:.2f}" for one in fit),
        party=party,
        shapes=[Shape(one.box, "key", label=one.key) for one in others],
        focus=party,
    )
