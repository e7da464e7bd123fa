"""A PDF's text layer as the Markdown that a person would type from its pages."""

import re
from bisect import bisect_left
from collections import Counter
from contextlib import closing
from typing import Any

import pypdfium2

from onemore.errors import Malformed
from onemore.formats.documents.blocks import Converted
from onemore.formats.documents.limits import MAX_CHARACTERS, MAX_PAGES, at_most
from onemore.formats.documents.pdf.margins import without_margins
from onemore.formats.documents.pdf.order import columns_of
from onemore.formats.documents.pdf.paragraphs import Paragraph, is_labelled, paragraphs_of
from onemore.formats.documents.pdf.pieces import SYMBOL, UNKNOWN, Piece, pieces_of
from onemore.formats.documents.pdf.rows import BULLET, rows_of
from onemore.formats.documents.pdf.writing import Writer
from onemore.processes import report

_OCR = "put it through a program that recognises text (OCR), or type its key"
_REFUSALS = {
    "picture": f"The PDF is a scan or a picture, with no text to read; {_OCR}.",
    "gibberish": f"The PDF's fonts don't name their letters, so it reads as gibberish; {_OCR}.",
    "damaged": "The PDF is damaged; download it again, or open it and print it to a new PDF.",
}
_LOCKED = "The PDF is locked; open it with its password, and save or print a copy that has none."
_WARNINGS = {
    "picture": "{}: only a picture, with no text to read. Type any rooms or monsters there.",
    "gibberish": "{}: left out, as the fonts there don't name their letters.",
    "damaged": "{}: damaged, and left out.",
    "sideways": "{}: some text is set sideways or at a slant, and was left out.",
}
_NO_TITLE = re.compile(
    r"\.[a-z]\w{1,4}$|[_\\]|^\W*\d*\W*$|^(?:microsoft|untitled|(?:document|layout|title)\W*\d*$)",
    re.IGNORECASE,
)


def document_in(data: bytes) -> Any:
    """pdfium's document, to be closed. Refused, with what to do, if it is locked or damaged."""
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        locked = re.search("password|security", str(error), re.IGNORECASE)
        raise Malformed(_LOCKED if locked else _REFUSALS["damaged"]) from None


def converted(data: bytes) -> Converted:
    """Refused, with what to do, if it is locked, damaged, too long, or has no text to read."""
    with closing(document_in(data)) as document:
        at_most(len(document), MAX_PAGES, "pages")
        pages, faults = _read(document)
        try:
            title = " ".join(document.get_metadata_value("Title").split())
        except UnicodeError:
            title = ""
    pages = without_margins(pages)
    lengths = [sum(len(piece.text) for piece in page) for page in pages]
    body = _body_size(pages)
    bodies = [max(body, _body_size([it]) * (n > 800)) for it, n in zip(pages, lengths, strict=True)]
    faults["picture"] = [number for number in faults["picture"] if lengths[number - 1] < 100]
    unread = {number for fault in _REFUSALS for number in faults[fault]}
    paragraphs = paragraphs_of([columns_of(rows_of(page), body) for page in pages])
    if all(it.page + 1 in unread for it in paragraphs):
        raise Malformed(_REFUSALS[max(_REFUSALS, key=lambda fault: len(faults[fault]))])
    writer = Writer(paragraphs, bodies)
    if len(title) > 120 or _NO_TITLE.search(title):
        first = [it for it in paragraphs if it.page == 0 and writer.is_heading(it)]
        title = writer.plain(max(first, key=lambda it: it.size)) if first else ""
    lines, origins = _written(paragraphs, writer)
    warnings = [_WARNINGS[fault].format(_named(some)) for fault, some in faults.items() if some]
    starts = tuple(bisect_left(origins, page) for page in range(len(pages)))
    return Converted("\n".join(lines) + "\n", title, tuple(warnings), starts)


def _read(document: Any) -> tuple[list[list[Piece]], dict[str, list[int]]]:
    """Each page's pieces, and the numbers of the pages that have each fault."""
    pages: list[list[Piece]] = []
    faults: dict[str, list[int]] = {fault: [] for fault in _WARNINGS}
    length = 0
    for number in range(1, len(document) + 1):
        report(f"Page {number} of {len(document)}")
        try:
            with closing(document[number - 1]) as page:
                pieces, sideways = pieces_of(page)
                text = " ".join(piece.text for piece in pieces)
                fault = "picture" if len(text) < 400 and _is_picture(page) else ""
        except pypdfium2.PdfiumError:
            pieces, sideways, text, fault = [], 0, "", "damaged"
        if _is_gibberish(text):
            pieces, fault = [], "gibberish"
        if fault or sideways > 150:
            faults[fault or "sideways"].append(number)
        at_most(length := length + len(text), MAX_CHARACTERS, "characters")
        pages.append(pieces)
    return pages, faults


def _is_picture(page: Any) -> bool:
    images = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE], max_depth=3)
    boxes = (image.get_bounds() for image in images)
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return bool(area > page.get_width() * page.get_height() / 2)


def _is_gibberish(text: str) -> bool:
    """Whether its characters have no names, or the wrong ones, so that its words lack vowels."""
    if len(text) < 60:
        return False
    signs = text.count(UNKNOWN) + len(re.findall(r"[!#$%&*<>@\\^`{}~]", text))
    if signs + text.count(SYMBOL) * (not re.search(r"\w", text)) > len(text) * 0.3:
        return True
    letters = "".join(re.findall(r"[^\W\d_]{4,}", text)).lower()
    return len(letters) > 150 and len(re.findall("[aeiouy]|[^a-z]", letters)) < len(letters) * 0.22


def _body_size(pages: list[list[Piece]]) -> float:
    """The largest that much is set in: a licence in small print may outweigh a short dungeon."""
    sizes: Counter[float] = Counter()
    for page in pages:
        for piece in page:
            sizes[piece.size] += len(piece.text) * min(piece.text.count(" ") + 1, 6)
    most = max(sizes.values(), default=0)
    return max((size for size, count in sizes.items() if count > most / 3), default=10)


def _written(paragraphs: list[Paragraph], writer: Writer) -> tuple[list[str], list[int]]:
    """The lines, and the page of each. Those of a list or a stat block have no blank between."""
    lines: list[str] = []
    origins: list[int] = []
    last = ""
    for it in paragraphs:
        if not (new := writer.lines(it)):
            continue
        text = it.text
        field = it.table or (is_labelled(it.rows[0]) and (len(text) < 80 or text[-1] != "."))
        kind = "item" if BULLET.match(text) else "field" if field else ""
        kind = "" if new[0][0] in "#|" else kind
        if lines and not (kind and kind == last and (it.close or kind == "item")):
            new.insert(0, "")
        lines += new
        origins += [it.page] * len(new)
        last = kind
    return lines, origins


def _named(numbers: list[int]) -> str:
    """`Page 2`, or `Pages 2, 5-7`."""
    all_ = set(numbers)
    firsts = (number for number in numbers if number - 1 not in all_)
    lasts = (number for number in numbers if number + 1 not in all_)
    runs = [str(a) if a == b else f"{a}-{b}" for a, b in zip(firsts, lasts, strict=True)]
    return f"Page{'s' * (len(numbers) > 1)} {', '.join(runs)}"
