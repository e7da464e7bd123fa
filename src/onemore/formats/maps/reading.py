"""From a file's bytes to a map. Call these in a worker, under `picture_limits.DECODING`."""

from pathlib import Path, PurePath

from onemore.errors import Malformed
from onemore.files import decode, file_bytes
from onemore.formats import picture_limits, pictures
from onemore.formats.documents import MAX_BYTES, at_most
from onemore.formats.documents.data import START, values_in
from onemore.formats.documents.limits import MAX_CHARACTERS
from onemore.formats.documents.opening import PDF
from onemore.formats.maps import watabou
from onemore.formats.maps.found import FoundMap
from onemore.rulesets.core.maps import MAX_MAP_NAME
from onemore.text import printable, shortened


def read_path(path: Path, page: int = 0) -> FoundMap:
    return map_from(file_bytes(path, MAX_BYTES), path.name, page)


def map_from(data: bytes, filename: str, page: int = 0) -> FoundMap:
    """A picture, Watabou's export, or that page of a PDF; with no page, its likeliest."""
    name = shortened(" ".join(printable(PurePath(filename).stem).split()), MAX_MAP_NAME - 12)
    name = name or "Map"
    if PDF.match(data):
        from onemore.formats.maps.pages import map_on

        return map_on(data, name, page)
    if page > 1:
        raise Malformed(f"The file isn't a PDF, so it has no page {page}.")
    if filename.lower().endswith(".json") or START.match(data[:100].decode("latin-1")):
        at_most(len(data), MAX_CHARACTERS, "bytes of text")
        if not (found := watabou.map_in(next(values_in(decode(data).text), None), name)):
            raise Malformed("The JSON isn't a dungeon from Watabou's One Page Dungeon.")
        return found
    at_most(len(data), picture_limits.MAX_BYTES, "bytes")
    return FoundMap(name, pictures.picture_from(data))
