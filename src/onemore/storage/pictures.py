"""The campaign's pictures, each stored once, by its digest, and outside the history.

A row with no bytes stands for one that is known to be gone, so that its absence is no damage.
"""

import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from hashlib import sha256
from pathlib import Path

from onemore.engine.world.pictures import Encoded, Picture
from onemore.errors import Illegal, Unknown
from onemore.storage import file
from onemore.storage.campaign import Campaign

MAX_TOTAL = 200_000_000
"""Bytes of all a campaign's pictures, with those that are kept only for undo."""
GONE = b""
# As a picture's record has it, or as a delta of that one field does. In a text, quotes are escaped.
_NAMED = re.compile(r'"digest":\[?"([0-9a-f]{64})"(?:,"([0-9a-f]{64})"\])?')


def keep(campaign: Campaign, new: Encoded) -> Picture:
    """Stores the picture, inside `writing`, or mends it. Refused if the campaign has no room.

    Pictures that are out of use make way for it, starting with the one that was removed first.
    """
    db, digest = campaign.db, new.picture.digest
    if _stored(db, campaign.path, digest) != new.data:
        others = "SELECT digest, length(data) FROM pictures WHERE digest != ?"
        sizes = dict(db.execute(others, (digest,)))
        if (over := sum(sizes.values()) + len(new.data) - MAX_TOTAL) > 0:
            _make_room(campaign, sizes, over)
        store(db, [(digest, new.data)])
    campaign.just_kept.add(digest)
    return new.picture


def _make_room(campaign: Campaign, sizes: dict[str, int], needed: int) -> None:
    db = campaign.db
    spare = sizes.keys() - in_use(db) - campaign.just_kept
    if sum(sizes[one] for one in spare) < needed:
        raise Illegal(
            f"A campaign holds {MAX_TOTAL // 10**6} MB of pictures, and has no room for that one; "
            "remove a map, or a picture from the journal, and add it again."
        )
    places = {digest: place for place, digest in enumerate(wanted(db))}
    for digest in sorted(spare, key=lambda one: places.get(one, len(places)), reverse=True):
        if needed > 0:
            store(db, [(digest, GONE)])
            needed -= sizes[digest]


def store(db: sqlite3.Connection, pictures: Iterable[tuple[str, bytes]]) -> None:
    """Writes each digest's bytes, which may be `GONE`."""
    db.executemany("INSERT OR REPLACE INTO pictures (digest, data) VALUES (?, ?)", pictures)


def bytes_of(campaign: Campaign, picture: Picture) -> bytes:
    """Refused if it is damaged or gone."""
    with campaign.reading():
        data = _stored(campaign.db, campaign.path, picture.digest)
    if data == GONE:
        raise Unknown("That picture is no longer in the campaign; add it again.")
    if data is None or digest_of(data) != picture.digest:
        raise Unknown("That picture is damaged; add it again, or try 'onemore doctor'.")
    return data


def digest_of(data: bytes) -> str:
    return sha256(data).hexdigest()


def _stored(db: sqlite3.Connection, path: Path, digest: str) -> bytes | None:
    """Its bytes, unchecked; None if they can't be read."""
    for table in ("pictures", "pictures NOT INDEXED"):  # the index alone may be damaged
        with suppress(file.Damaged), file.explained(path):
            query = f"SELECT data FROM {table} WHERE digest = ? LIMIT 1"
            match db.execute(query, (digest,)).fetchall():
                case [(bytes(data),)]:
                    return data
    return None


def sound(db: sqlite3.Connection, path: Path, digest: str) -> bytes | None:
    """Its bytes, or `GONE`, in that open file; None if it is damaged or missing."""
    data = _stored(db, path, digest)
    return None if data and digest_of(data) != digest else data


def named_in(texts: Iterable[str]) -> list[str]:
    """The digests in some JSON, as `as_json` writes it, each once and in order."""
    found = (one for text in texts for pair in _NAMED.findall(text) for one in pair if one)
    return list(dict.fromkeys(found))


def in_use(db: sqlite3.Connection) -> list[str]:
    """The digests of the pictures in the world as it stands."""
    query = """SELECT value FROM state WHERE instr(value, '"digest":')"""
    return named_in(text for (text,) in db.execute(query))


def wanted(db: sqlite3.Connection) -> list[str]:
    """The digests of those in use, and then of those in the history, the latest removed first."""
    query = """SELECT changes FROM entries WHERE instr(changes, '"digest":') ORDER BY id DESC"""
    return list(dict.fromkeys((*in_use(db), *named_in(text for (text,) in db.execute(query)))))


def missing(db: sqlite3.Connection) -> list[str]:
    """The digests of those in use that have no bytes. It reads no picture."""
    there = {digest for (digest,) in db.execute("SELECT digest FROM pictures WHERE length(data)")}
    return [digest for digest in in_use(db) if digest not in there]


def read_from(path: Path, digests: Iterable[str]) -> Iterator[tuple[str, bytes]]:
    """Each with its bytes, read in a transaction of its own so that play goes on between them.

    See `mended` for one that is damaged.
    """
    with file.explained(path), closing(file.connect(path)) as db:
        yield from mended(path, ((digest, sound(db, path, digest)) for digest in digests))


def mended(path: Path, found: Iterable[tuple[str, bytes | None]]) -> Iterator[tuple[str, bytes]]:
    """That file's pictures, with each that is None taken from a backup, or else `GONE`."""
    room = MAX_TOTAL
    for digest, own in found:
        data = _from_a_backup(path, digest) if own is None else own
        data = data if len(data) <= room else GONE  # a backup may have one that made way
        room -= len(data)
        yield digest, data


def _from_a_backup(path: Path, digest: str) -> bytes:
    """Its bytes from any backup of that campaign, or from any fellow of that backup; or `GONE`."""
    campaign = file.backed_up_by(path) or path
    for other in (campaign, *file.backups_folder(campaign).glob("*.onemore")):
        with suppress(file.FileError), file.explained(other), closing(file.connect(other)) as db:
            if data := sound(db, other, digest):
                return data
    return GONE
