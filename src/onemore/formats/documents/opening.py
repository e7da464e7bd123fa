"""From a file's bytes or a paste to a document: work out the format, and call its reader."""

import io
import re
import zipfile
from bisect import bisect_right
from pathlib import PurePath

from onemore.errors import Malformed
from onemore.files import decode
from onemore.formats.documents import data as json_data
from onemore.formats.documents import delimited
from onemore.formats.documents.blocks import Converted, Document
from onemore.formats.documents.limits import MAX_BYTES, MAX_CHARACTERS, MAX_UNZIPPED, at_most
from onemore.formats.documents.markdown import blocks_of, front_title, has_marks, lines_of
from onemore.text import quoted

MARKDOWN, PAGES = (".md", ".markdown"), (".html", ".htm", ".xhtml", ".mhtml", ".mht")
ENDINGS = (
    *(*MARKDOWN, ".txt", ".pdf", ".docx", *PAGES),
    *(*json_data.ENDINGS, *delimited.ENDINGS, ".xlsx", ".ods"),
)
PICTURES = (".png", ".jpg", ".jpeg", ".webp")
ZIP, PDF = b"PK\x03\x04", re.compile(rb"\s{0,1000}%PDF-")
_PICTURE = (
    "is a picture. If it is a map, add it as a PNG, JPEG or WebP, in the Map panel or with "
    "'map add'. For its text, put it through a program that recognises text (OCR), or type its key"
)
_UNREAD = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|....ftyp(?:hei|avi|mif)": _PICTURE,
    rb"\xd0\xcf\x11\xe0": "is in an old Office format or has a password; "
    "save it as .docx, .xlsx or CSV, with no password",
    rb"\{\\rtf": "is an RTF document; save it as .docx",
}
_ARCHIVE = re.compile(rb"(?:[\w-]+: .*\n(?:[ \t].*\n)*){0,20}?Content-Type: multipart/related")
_PAGE = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*|<!--[^>]{0,2000}-->\s*){0,9}<(?:!doctype|html|head|body|meta|table)\b",
    re.IGNORECASE,
)


def opened(data: bytes, name: str) -> Document:
    """The document in a file. Refused, with what to do, if it is of no format that is read."""
    at_most(len(data), MAX_BYTES, "bytes")
    if data.startswith(ZIP):
        return _zipped(data, name)
    if PDF.match(data):
        from onemore.formats.documents import pdf

        return _converted(pdf.converted(data), name)
    for start, why in _UNREAD.items():
        if re.match(start, data, re.DOTALL):
            raise Malformed(f"The file {why}.")
    if (ending := PurePath(name).suffix.lower()) in (".xlsx", ".ods", ".docx", ".pdf"):
        what = {".docx": "Word document", ".pdf": "PDF"}.get(ending, "workbook")
        raise Malformed(f"The file isn't a {what}; if it is text, rename it to end in .txt.")
    if _ARCHIVE.match(data[:5000]):
        from onemore.formats.documents import web

        return _converted(web.converted(decode(web.page_in(data)).text), name)
    if ending not in PAGES:
        at_most(len(data), 2 * MAX_CHARACTERS, "bytes of text")
    text, guess = decode(data)
    document = pasted(text, name)
    return document._replace(warnings=(*[guess] * bool(guess), *document.warnings))


def pasted(text: str, name: str = "") -> Document:
    """The document in some text. With no file's name, the content decides the format."""
    ending = PurePath(name).suffix.lower()
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise Malformed("There is nothing to read: the text is empty.")
    if ending not in MARKDOWN and (_PAGE.match(text) or (ending in PAGES and "</" in text)):
        from onemore.formats.documents import web

        return _converted(web.converted(text), name)
    at_most(len(text), MAX_CHARACTERS, "characters", "The text")
    if ending in json_data.ENDINGS or json_data.START.match(text):
        from onemore.formats.documents import watabou

        values = tuple(json_data.values_in(text))
        dungeon = watabou.converted(values[0])
        document = _converted(dungeon, name) if dungeon else Document(name, "data", [], [])
        return document._replace(data=values)
    raws, sheet = text.split("\n"), ending in delimited.ENDINGS
    lines = [] if sheet else lines_of(text)
    marked = not sheet and has_marks(lines)
    separator = "" if marked else delimited.separator_of(raws, sheet)
    if separator and not (ending in MARKDOWN and separator in "\t|"):
        return delimited.document_of(raws, separator, name)
    form = "markdown" if marked or ending in MARKDOWN else "text"
    return Document(name, form, lines, blocks_of(lines), front_title(lines))  # type: ignore[arg-type]


def parts_of(data: bytes) -> list[zipfile.ZipInfo]:
    """What a zipped file holds. Refused if it is damaged, or too large once unzipped."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
    except (zipfile.BadZipFile, ValueError, OSError, NotImplementedError):
        raise Malformed("The file is damaged; open it and save it again.") from None
    at_most(sum(part.file_size for part in parts), MAX_UNZIPPED, "bytes when unzipped")
    return parts


def _zipped(data: bytes, name: str) -> Document:
    names = {part.filename for part in parts_of(data)}
    if any(re.fullmatch(r"word/document[0-9]*\.xml", one) for one in names):
        from onemore.formats.documents import word

        return _converted(word.converted(data), name)
    if re.search(rb"opendocument\.text|epub\+zip", data[:100]):
        raise Malformed("The file is a LibreOffice text or an e-book; save it as .docx or PDF.")
    if not {"xl/workbook.xml", "content.xml"} & names:
        raise Malformed("The file is an archive; unzip it, and give the files that it holds.")
    from onemore.formats.documents import workbook

    return workbook.document_of(data, name)


def _converted(converted: Converted, name: str) -> Document:
    """The lines of the Markdown mean nothing to a reader, so a place is a page or some words."""
    at_most(len(converted.markdown), MAX_CHARACTERS, "characters")
    lines = lines_of(converted.markdown)
    for at, line in enumerate(lines):
        page = bisect_right(converted.pages, at)
        line.where = f"Page {page}" if page else f"The line {quoted(line.raw.strip('#|*> '))}"
    return Document(name, "markdown", lines, blocks_of(lines), converted.title, converted.warnings)
