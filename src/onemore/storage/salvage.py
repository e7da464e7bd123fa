"""Reading every row that is left in a file that may be damaged, from a copy of it.

Pages are handled directly in just the two cases where SQLite alone reads nothing: a lost first
page, and a lost inner page of the log or of the pictures.
"""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from onemore.storage import file, format1, format2, pictures, requests
from onemore.storage.format2 import replay
from onemore.storage.records import Records, pictures_in, seats_from
from onemore.storage.rows import SELECT, Json, entry_from, is_intact, state_is_intact
from onemore.text import printable

# From https://sqlite.org/fileformat.html
_PAGE_SIZE, _PAGE_COUNT, _FORMAT, _FORMAT_TO_ID = (
    slice(16, 18),
    slice(28, 32),
    slice(60, 64),
    slice(60, 72),
)
_TABLE_LEAF = 13

_UNREADABLE = (sqlite3.Error, ValueError, TypeError, AttributeError, RecursionError)


class Salvage(NamedTuple):
    records: Records
    about: dict[str, str]
    """The campaign's id and its name, as far as they are left."""
    last: int | None
    """The number of the latest entry that there was, if that can be told."""
    faults: list[str]
    cut_short: set[str]
    """The tables that may have had more rows than were read."""
    checksum_holds: bool
    pictures: dict[str, bytes | None]
    """By digest, each that the records name: its bytes, or `GONE`; None if it is damaged."""


def salvage_from(path: Path) -> Salvage:
    """All that can be read of the file. Refuses one that is missing, newer or no campaign."""
    with file.explained(path), TemporaryDirectory() as folder:
        file.check_is_file(path)
        copy = Path(folder, "copy")
        faults = [] if _copied(path, copy) else [_copy_with_new_first_page(path, copy)]
        with closing(_connect(copy)) as db:
            found = file.format_of(db, path)
        return _read(copy, faults, found)


def _connect(copy: Path) -> sqlite3.Connection:
    db = file.connect(copy)
    db.execute("PRAGMA cell_size_check = ON")
    return db


def _copied(path: Path, copy: Path) -> bool:
    """Copies it under SQLite's lock. False if SQLite can't open it."""
    try:
        with closing(file.connect(path)) as db, closing(sqlite3.connect(copy)) as target:
            db.execute("BEGIN")
            db.execute("SELECT count(*) FROM sqlite_master")
            db.backup(target)
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
            raise
        return False
    return path.stat().st_size > 0


def _copy_with_new_first_page(path: Path, copy: Path) -> str:
    """Copies the file with a fresh header and schema, and says what was wrong with it."""
    data = path.read_bytes()
    copy.unlink(missing_ok=True)
    with closing(sqlite3.connect(copy)) as empty:
        empty.executescript(";".join(("PRAGMA synchronous = OFF", *file.SCHEMA)))
    fresh = bytearray(copy.read_bytes())
    size = int.from_bytes(fresh[_PAGE_SIZE])
    if data.startswith(file.MAGIC) and len(data) >= _FORMAT_TO_ID.stop:
        fresh[_FORMAT_TO_ID] = data[_FORMAT_TO_ID]  # for `format_of` to judge
        fault = "The file is cut short, or its first page is damaged."
    elif b"\0" in data and b'"creatures/' in data:
        fault = "The file's first page is gone."
        fresh[_FORMAT] = (1).to_bytes(4)  # read as the oldest format, any can be read
    else:
        raise file.not_a_campaign(path)
    fresh[_PAGE_COUNT] = bytes(4)  # SQLite then goes by the file's size
    copy.write_bytes((fresh[:size] + data[size:]).ljust(len(fresh), b"\0"))
    return fault


def _read(copy: Path, faults: list[str], its_format: int) -> Salvage:
    """Reads the copy. Rows of an older format are converted here, as it can't be migrated."""
    old = its_format < 2
    convert = format1.with_named_arguments if old else lambda data: data
    cut_short: set[str] = set()

    def rows(table: str, query: str) -> list[Any]:
        found = []
        try:
            for row in db.execute(query):
                found.append(row)
        except _UNREADABLE:
            cut_short.add(table)
        return found

    with closing(_connect(copy)) as db:
        if rows("pages", "PRAGMA integrity_check(1)") != [("ok",)]:
            faults.append("SQLite finds damaged pages.")
        select = SELECT
        if old and not rows("entries", "SELECT 1 FROM pragma_table_info('entries') WHERE cid > 12"):
            select = SELECT.replace("events", "'[]'").replace("checksum", "NULL")
        log = {row[0]: row for row in rows("entries", f"{select} ORDER BY id")}
        [(last,)] = rows("entries", "SELECT max(id) FROM entries") or [(None,)]
        # From both ends, to get round a bad page.
        stored = dict(rows("state", "SELECT key, value FROM state ORDER BY key"))
        stored |= dict(rows("state", "SELECT key, value FROM state ORDER BY key DESC"))
        checksum_holds = old
        with suppress(*_UNREADABLE):
            checksum_holds = old or state_is_intact(db, stored.items())
        about = dict(rows("name", "SELECT * FROM tokens WHERE name IN ('id', 'name', 'closed')"))
        if not old:
            try:
                replies_hold = requests.are_intact(db)
            except _UNREADABLE:
                replies_hold = False
            faults += ["The replies kept for retries are damaged."] * (not replies_hold)
        try:
            seats = [one | {"digest": format2.as_digest(one["digest"])} for one in seats_from(db)]
        except _UNREADABLE:
            seats = []
            cut_short.add("seats")
    faults += [f"Not all of the {table} can be read." for table in sorted(cut_short)]
    if "entries" in cut_short:
        select += " WHERE id = ? AND story IS NOT NULL"
        log = {row[0]: row for row in _unreachable(copy, "entries", select)} | log
    state: Json = {}
    entries = []
    for key, value in stored.items():
        try:
            state[printable(key)] = convert(json.loads(value))
        except _UNREADABLE:
            faults.append(f"The state's row {key!r:.80} can't be read.")
            cut_short.add("state")
    for id in sorted(log):
        try:
            if not (is_intact(log[id]) or (old and log[id][-1] is None)):
                raise ValueError
            entries.append(convert(entry_from(log[id])))
        except _UNREADABLE:
            faults.append(f"Entry {id} can't be read.")
    if its_format < 3 and "id" not in about:  # with no first page, any is taken for format 1
        state, entries = replay.converted(state, entries)
    if entries:
        about.setdefault("id", format2.id_from(entries[0]["at"], "\n".join(entries[0]["story"])))
    records = Records(state, entries, seats)
    found = _pictures(copy, pictures_in(state, entries), faults)
    return Salvage(records, about, last, faults, cut_short, checksum_holds, found)


def _pictures(copy: Path, digests: list[str], faults: list[str]) -> dict[str, bytes | None]:
    """Those that can't be looked up are sought by their bytes, and `faults` is told of that."""
    with closing(_connect(copy)) as db:
        found = {digest: pictures.sound(db, copy, digest) for digest in digests}
    if None in found.values():
        select = "SELECT data FROM pictures WHERE rowid = ? AND typeof(data) = 'blob'"
        for (data,) in _unreachable(copy, "pictures", select):
            if found.get(digest := pictures.digest_of(data), data) is None:
                found[digest] = data
                faults.append("A picture is whole, but can't be looked up.")
    return found


def _unreachable(copy: Path, table: str, select: str) -> Iterator[Any]:
    """Rows below a lost inner page: each leaf in turn is made the table's root, and `select` is
    given the id of each of its rows."""
    with closing(_connect(copy)) as db:
        root = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,)).fetchone()
        [size] = db.execute("PRAGMA page_size").fetchone()
    data = copy.read_bytes()
    for start in range(size, len(data) if root else 0, size):
        if data[start] == _TABLE_LEAF:
            with copy.open("r+b") as pages:
                pages.seek((root[0] - 1) * size)
                pages.write(data[start : start + size])
            with suppress(*_UNREADABLE), closing(_connect(copy)) as db:
                for (id,) in db.execute(f"SELECT rowid FROM {table} NOT INDEXED").fetchall():
                    with suppress(*_UNREADABLE):  # its end may have been on a lost page
                        yield from db.execute(select, (id,)).fetchall()
