"""Reading an export, which may have come from anyone, and making a campaign of one."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from onemore.contracts.base import BASES
from onemore.engine.world.bounds import Among, Between, Length, Natural
from onemore.engine.world.state import World
from onemore.errors import Malformed
from onemore.files import file_bytes, shown
from onemore.storage import file, format1, format2, pictures, records
from onemore.storage.audit import audit
from onemore.storage.campaign import Campaign
from onemore.storage.exporting import CAMPAIGN_OPENING, FORMAT
from onemore.storage.picture_checks import checked_pictures
from onemore.storage.records import Records
from onemore.storage.rows import Json
from onemore.storage.schema import Invalid, Validator

MAX_BYTES = 200_000_000 + pictures.MAX_TOTAL * 3 // 2
"""Of any file but a campaign as `export` wrote it, which may be as long as it is. It has room for
a long history, and for the most pictures in base64."""

CONVERSIONS = {1: format1.convert_export, 2: format2.convert_export}
"""What takes an export of each older format to the next."""

_WAY_OUT = "name a file made by 'export'"
_PICTURE_LINE = re.compile(rb'"([0-9a-f]{64})":"([A-Za-z0-9+/=]+)"(,?\s*)')
_OBJECT = dict[str, object]
_KEYS: dict[str, Json] = {
    "character": {
        "rules": Annotated[str, Among(BASES)],
        "clock": Natural,
        "character": _OBJECT,
        "gods": dict[str, _OBJECT],
        "names": dict[str, dict[str, tuple[str, str]]],
    },
    "campaign": {
        "id": Annotated[str, Length(1, 100)],
        "state": _OBJECT,
        "entries": list[object],
        "seats": list[object],
        "pictures": _OBJECT,
    },
}


def read_export(path: Path) -> Json:
    """An export's JSON in the current format, with only its top keys validated so far."""
    name = shown(path)
    try:
        document = _read_ours(path) or json.loads(file_bytes(path, MAX_BYTES))
        if not isinstance(document, dict) or document.get("onemore") not in tuple(_KEYS):
            raise Malformed(
                f"{name} isn't an export of onemore's.", "for a table, use 'table import'"
            )
        if (found := document.get("format")) in tuple(CONVERSIONS):
            for number in range(int(found), FORMAT):
                document = CONVERSIONS[number](document)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Malformed(f"{name} isn't JSON, at {place}.", _WAY_OUT) from None
    except (ValueError, RecursionError):
        raise Malformed(f"{name} isn't JSON in UTF-8.", _WAY_OUT) from None
    if type(document.get("format")) is int and document["format"] > FORMAT:
        raise Invalid("format", f"This onemore reads exports up to format {FORMAT}; update it.")
    head = {"onemore": str, "format": Annotated[int, Between(1, FORMAT)]}
    Validator(head | _KEYS[document["onemore"]], optional=("id", "names", "pictures"))(document, "")
    return dict(document)


def _read_ours(path: Path) -> Json | None:
    """The JSON of a file that begins as a campaign that `export` wrote; None for any other.

    Its pictures' lines go round the parser, which would hold each several times over.
    """
    lines, apart = [CAMPAIGN_OPENING.encode()], {}
    with suppress(OSError):
        if not path.is_file():
            return None
        with path.open("rb") as export:
            if export.read(len(lines[0])) != lines[0]:
                return None
            for line in export:
                if found := _PICTURE_LINE.fullmatch(line):
                    apart[found[1].decode()] = found[2].decode()
                lines.append(b'"%s":""%s' % found.group(1, 3) if found else line)
        document: Json = json.loads(b"".join(lines))
        if isinstance(given := document.get("pictures"), dict):
            document["pictures"] = {key: apart.get(key, text) for key, text in given.items()}
        return document
    return None


def import_campaign(document: Json, path: Path, mode: int | None = None) -> World:
    """Validates what `read_export` gave, and stores it in a new file. Gives its world."""
    found = Records(**{key: document[key] for key in Records._fields})
    world = audit(found)
    try:
        with Campaign.making(path, mode) as campaign:
            records.fill(campaign, found)
            given = document.get("pictures", {})
            pictures.store(campaign.db, checked_pictures(given, found.entries))
            if "id" in document:
                file.set_id(campaign.db, document["id"])
    except UnicodeEncodeError:
        raise Invalid("entries", "An event holds half of a character.") from None
    campaign.close()
    return world
