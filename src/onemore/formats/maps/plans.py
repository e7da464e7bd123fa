"""A plan drawn in onemore's look: paper floors and inked walls, in dotted rock."""

import math

from PIL import Image, ImageDraw

from onemore.engine.world.maps import Chamber, Door, Plan
from onemore.formats.pictures import kept_scale

DARK = (0x15, 0x12, 0x0F)
_COLOURS = (
    DARK,
    (0x6B, 0x5E, 0x49),
    (0, 0, 0),
    (0xF3, 0xEB, 0xD8),
    (0xBD, 0x28, 0x14),
    (0x8F, 0xC4, 0xC0),
)
_ROCK, _INK, _FLOOR, _HOT, _WATER = range(1, 6)
_CELL = 64
"""Pixels across, unless the plan is very large."""
_WALL, _HALO = 0.13, 0.7
"""In cells."""


class _Pen:
    """Draws in cells."""

    def __init__(self, image: Image.Image, cell: int) -> None:
        self.draw, self.cell = ImageDraw.Draw(image), cell

    def _pixels(self, left: float, top: float, right: float, bottom: float) -> list[int]:
        x, y, x_end, y_end = (round(one * self.cell) for one in (left, top, right, bottom))
        return [x, y, max(x, x_end - 1), max(y, y_end - 1)]

    def block(self, colour: int, left: float, top: float, right: float, bottom: float) -> None:
        self.draw.rectangle(self._pixels(left, top, right, bottom), colour)

    def disc(self, colour: int, x: float, y: float, radius: float) -> None:
        self.draw.ellipse(self._pixels(x - radius, y - radius, x + radius, y + radius), colour)

    def chamber(self, colour: int, it: Chamber, more: float = 0) -> None:
        if it.round and it.width == it.height:  # wide enough to meet the corners of its doorways
            radius = math.hypot(it.width, 1) / 2
            self.disc(colour, it.x + it.width / 2, it.y + it.height / 2, radius + more)
        else:
            right, bottom = it.x + it.width + more, it.y + it.height + more
            self.block(colour, it.x - more, it.y - more, right, bottom)

    def in_door(
        self, colour: int, it: Door, along: float, start: float, end: float, thick: float
    ) -> None:
        """A bar from `start` to `end` across the doorway, and `along` the way through it."""
        near, far = along - thick / 2, along + thick / 2
        left, top, right, bottom = (near, start, far, end) if it.across else (start, near, end, far)
        self.block(colour, it.x + left, it.y + top, it.x + right, it.y + bottom)


def drawn(plan: Plan) -> Image.Image:
    width, height = plan.size
    cell = max(1, min(_CELL, int(kept_scale(width, height)) // 4 * 4))
    image = Image.new("P", (width * cell, height * cell))
    image.putpalette([part for colour in _COLOURS for part in colour])
    _rock(image, plan, cell)
    pen = _Pen(image, cell)
    for one in plan.chambers:
        pen.chamber(_INK, one, _WALL)
    for door in plan.doors:
        pen.in_door(_INK, door, 0.5, -_WALL, 1 + _WALL, 1)
    for one in plan.chambers:
        pen.chamber(_FLOOR, one)
    for door in plan.doors:
        pen.in_door(_FLOOR, door, 0.5, 0, 1, 1)
    _water(image, plan, cell)
    for x, y in plan.columns:
        pen.disc(_INK, x, y, 0.17)
    for door in plan.doors:
        _door(pen, door)
    return image


def _rock(image: Image.Image, plan: Plan, cell: int) -> None:
    halo, dots, step = Image.new("1", image.size), Image.new("P", (image.width, cell)), cell / 4
    for one in (*plan.chambers, *(Chamber(it.x, it.y) for it in plan.doors)):
        _Pen(halo, cell).chamber(1, one, _HALO)
    pen = _Pen(dots, 1)
    for row in range(4):
        for column in range(-1, 4 * plan.size[0]):
            pen.disc(_ROCK, (column + 0.25 + row % 2 / 2) * step, (row + 0.5) * step, step / 5)
    for top in range(0, image.height, cell):
        image.paste(dots, (0, top), halo.crop((0, top, image.width, top + cell)))


def _water(image: Image.Image, plan: Plan, cell: int) -> None:
    """On the floor alone, as a round room's corners are rock."""
    for x, y in plan.water:
        box = x * cell, y * cell, (x + 1) * cell, (y + 1) * cell
        image.paste(image.crop(box).point(lambda at: _WATER if at == _FLOOR else at), box)


def _door(pen: _Pen, door: Door) -> None:
    if door.kind == "stairs":
        for along in (0.14, 0.38, 0.62, 0.86):
            pen.in_door(_INK, door, along, 0, 1, 0.07)
    elif door.kind == "bars":
        for start in (0.12, 0.42, 0.72):
            pen.in_door(_INK, door, 0.5, start, start + 0.16, 0.16)
    elif door.kind == "secret":
        for start in (0, 0.4, 0.8):
            pen.in_door(_HOT, door, 0.5, start, start + 0.2, 0.36)
    elif door.kind != "open":
        pen.in_door(_INK, door, 0.5, 0, 0.2, 0.36)
        pen.in_door(_INK, door, 0.5, 0.8, 1, 0.36)
    if door.kind == "door":
        pen.in_door(_INK, door, 0.5, 0.2, 0.8, 0.3)
        pen.in_door(_HOT, door, 0.5, 0.22, 0.78, 0.18)
