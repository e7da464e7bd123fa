"""A PDF's page as a map: drawn without its paragraphs, with the room numbers in its text."""

import ctypes
import math
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium
from PIL import Image, ImageChops, ImageStat

from onemore.engine.world.maps import MAX_BOXES, WHOLE, Box, Label
from onemore.errors import Malformed
from onemore.formats.documents.pdf import document_in
from onemore.formats.maps.found import FoundMap
from onemore.formats.pictures import as_bytes, encoded, kept_scale
from onemore.text import counted

MOST_OFFERED = 12
_MOST_LOOKED_AT = 40
_SCALE = 4
"""Pixels to a point, which is 288 to the inch."""
_THUMBNAIL = 400
_KEY = re.compile(
    r"(?i:room |area )?[(#]?([A-Z]?[0-9]{1,3}(?:[.-][0-9]{1,2})?[a-z]?|[A-Z]$)(?:[.):]( .*)?)?"
)
"""As `3`, `(B2)`, `Room 1-4` or `3. Crypt`."""
_WORD = re.compile(r"[^\W\d_]{2,}")


class Offered(NamedTuple):
    page: int
    numbers: int
    """How many room numbers stand alone on it."""
    thumbnail: bytes


@dataclass(eq=False)
class _Run:
    """Characters that follow one another on a line, in points from the page's bottom left."""

    text: str
    left: float
    bottom: float
    right: float
    top: float
    size: float
    things: dict[bytes, Any]
    """The objects that draw it."""

    def gap(self, other: "_Run") -> float:
        across = max(self.left - other.right, other.left - self.right)
        return max(across, self.bottom - other.top, other.bottom - self.top)


@contextmanager
def _page(document: Any, number: int) -> Iterator[Any]:
    try:
        with closing(document[number - 1]) as page:
            yield page
    except pypdfium2.PdfiumError:
        raise Malformed(f"Page {number} of the PDF is damaged.") from None


def map_on(data: bytes, name: str, number: int = 0) -> FoundMap:
    """That page, or with none the one that looks most like a map."""
    with closing(document_in(data)) as document:
        if number > len(document):
            raise Malformed(
                f"There is no page {number}: the PDF has {counted(len(document), 'page')}."
            )
        number = number or _likeliest(document)[0][0]
        with _page(document, number) as page:
            runs = _runs(page)
            prose = _prose(runs)
            if _drawing(page):
                _blank(prose)  # it is the GM's key, and a room's box may well take some in
            image = _rendered(page, min(_SCALE, kept_scale(*page.get_size()) * 0.999))
            labels = _labels(page, runs, prose)
        name += f", page {number}" * (len(document) > 1)
    return FoundMap(name, encoded(image), labels=labels)


def offered(data: bytes) -> tuple[int, list[Offered]]:
    """How many pages it has, and those that look most like maps."""
    found = []
    with closing(document_in(data)) as document:
        for number, count in _likeliest(document)[:MOST_OFFERED]:
            with _page(document, number) as page:
                small = _rendered(page, _THUMBNAIL / max(page.get_size()))
            found.append(Offered(number, count, as_bytes(small, "JPEG")))
        return len(document), found


def _likeliest(document: Any) -> list[tuple[int, int]]:
    """Pages, each with its count of room numbers. A map has much drawing for its text."""
    shares, counts = dict[int, float](), dict[int, int]()
    for number in range(1, len(document) + 1):
        with suppress(Malformed), _page(document, number) as page:
            shares[number] = (0.01 + _drawing(page)) / (1_000 + page.get_textpage().count_chars())
    for number in sorted(shares, key=shares.__getitem__, reverse=True)[:_MOST_LOOKED_AT]:
        with _page(document, number) as page:
            runs = _runs(page)
            counts[number] = len({one.text for one in _labels(page, runs, _prose(runs))})
    if len(document) > 2 and not counts.get(1, 1):  # a cover
        shares[1] = 0
    if not counts:
        raise Malformed("The PDF has no page that can be drawn.")
    return sorted(counts.items(), key=lambda it: -shares[it[0]] * (1 + it[1]) ** 2)


def _drawing(page: Any) -> float:
    """From 0 to 1: how much of it is pictures, or how many lines it has."""
    kinds, amount = (pdfium.FPDF_PAGEOBJ_IMAGE, pdfium.FPDF_PAGEOBJ_PATH), 0.0
    for one in page.get_objects(kinds, max_depth=3):
        left, bottom, right, top = one.get_bounds()
        share = (right - left) * (top - bottom) / math.prod(page.get_size())
        if (amount := amount + (share if one.type == kinds[0] else 0.005)) >= 1:
            return 1
    return amount


def _rendered(page: Any, scale: float) -> Image.Image:
    image: Image.Image = page.render(scale, may_draw_forms=False, draw_annots=False).to_pil()
    return image.convert("RGB")


def _runs(page: Any) -> list[_Run]:
    text, runs, last, space = page.get_textpage(), list[_Run](), None, ""
    for at in range(text.count_chars()):
        letter = chr(min(pdfium.FPDFText_GetUnicode(text.raw, at), 0x10FFFF))
        if letter.isspace() or not (thing := pdfium.FPDFText_GetTextObject(text.raw, at)):
            space = " "
            continue
        left, bottom, right, top = text.get_charbox(at, loose=True)
        size = max(right - left, top - bottom, 1)
        this = _Run(letter, left, bottom, right, top, size, {bytes(thing): thing})
        if last and this.gap(last) < size * 0.6:
            run = runs[-1]
            run.text += space + letter
            run.left, run.bottom = min(run.left, left), min(run.bottom, bottom)
            run.right, run.top = max(run.right, right), max(run.top, top)
            run.things |= this.things
        else:
            runs.append(_Run(**vars(this)))
        last, space = this, ""
    return runs


def _prose(runs: list[_Run]) -> list[_Run]:
    """Lines that are set close together and are long or several, with any heading, key
    or last word that is among them."""
    prose, rest = list[_Run](), set(runs)
    for first in (one for one in runs if one in rest and _WORD.search(one.text)):
        rest.remove(first)
        for line in (block := [first]):  # it grows as it is gone through
            block += (near := [one for one in rest if _goes_with(one, line)])
            rest.difference_update(near)
        words = [len(_WORD.findall(one.text)) for one in block]
        prose += block if max(words) >= 4 or sum(map(bool, words)) >= 3 else ()
    return prose


def _goes_with(one: _Run, line: _Run) -> bool:
    """A number of another size is the map's, however near the text comes."""
    if one.gap(line) >= max(one.size, line.size):
        return False
    return 0.8 < one.size / line.size < 1.25 or not _KEY.fullmatch(one.text)


def _blank(runs: list[_Run]) -> None:
    for thing in (thing for one in runs for thing in one.things.values()):
        pdfium.FPDFTextObj_SetTextRenderMode(thing, pdfium.FPDF_TEXTRENDERMODE_INVISIBLE)


def _labels(page: Any, runs: list[_Run], prose: list[_Run]) -> tuple[Label, ...]:
    """Each number with a square around it that reaches halfway to the next, cut down to what is
    drawn there. One with nothing drawn around it, as a page's own number, is left out."""
    alone = set(runs).difference(prose)
    numbers = [one for one in runs if one in alone and _KEY.fullmatch(one.text)][: MAX_BOXES // 4]
    if not numbers:
        return ()
    _blank(runs)
    image = _rendered(page, 1_000 / max(page.get_size())).convert("L")
    paper = Image.new("L", image.size, ImageStat.Stat(image).median[0])
    ink = ImageChops.difference(image, paper).point(lambda value: 255 * (value > 24))
    centres = [_place(page, one, image.size) for one in numbers]
    keys = [(_KEY.fullmatch(one.text) or "  ")[1] for one in numbers]
    # A letter may be a secret door's or a pit's sign, in the middle of a numbered room.
    rooms = [at for at, key in zip(centres, keys, strict=True) if not key.isalpha()] or centres
    labels = []
    for key, (x, y) in zip(keys, centres, strict=True):
        apart = (max(abs(x - there), abs(y - down)) for there, down in rooms)
        reach = max(8, min([120, *filter(None, apart)]) // 2)
        left, top = max(0, x - reach), max(0, y - reach)
        square = left, top, min(ink.width, x + reach), min(ink.height, y + reach)
        if square[2] > left and square[3] > top and (drawn := ink.crop(square).getbbox()):
            edges = zip(drawn, (left, top) * 2, ink.size * 2, strict=True)
            box = Box(*((edge + start) * WHOLE // side for edge, start, side in edges))
            if box.holds((x * WHOLE // ink.width, y * WHOLE // ink.height)):
                labels.append(Label(key, box))
    return tuple(labels)


def _place(page: Any, run: _Run, size: tuple[int, int]) -> tuple[int, int]:
    """The pixel at its centre, however the page is turned or cropped."""
    x, y = ctypes.c_int(), ctypes.c_int()
    centre = (run.left + run.right) / 2, (run.bottom + run.top) / 2
    pdfium.FPDF_PageToDevice(page.raw, 0, 0, *size, 0, *centre, x, y)
    return x.value, y.value
