"""The SQLite file: its tables, its format version, and its failures in plain words."""

import os
import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from onemore.contracts.base import base_options
from onemore.drafts import draft_aside, put_in_place
from onemore.errors import Illegal, Unknown
from onemore.files import shown
from onemore.storage import format1, format2
from onemore.storage.reveals import as_revealed

MAGIC = b"SQLite format 3\0"
"""How every SQLite file begins."""
APPLICATION_ID = int.from_bytes(b"1mor")
FORMAT = 3
BUSY_TIMEOUT = 30
"""Seconds to wait for another process's command to finish."""

MIGRATIONS: dict[int, Callable[[sqlite3.Connection], None]] = {
    1: format1.migrate,
    2: format2.migrate,
}
"""What takes a file of each older format to the next. docs/architecture.md says how."""

SCHEMA = (
    # The world as it stands, as the flat keys of `world.changes`.
    "CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
    """CREATE TABLE entries (
        id INTEGER PRIMARY KEY,
        at INTEGER NOT NULL,       -- Unix time
        session INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        kind TEXT NOT NULL,        -- new, command, reveal, undo or redo
        line TEXT NOT NULL,
        inputs TEXT NOT NULL,      -- JSON: each die by its sides, each answer by its question
        changes TEXT NOT NULL,     -- JSON: each key's delta
        story TEXT NOT NULL,
        public TEXT,               -- the story's lines as players read them; null if the same
        secret INTEGER NOT NULL,   -- whether players miss a whole line
        target INTEGER,            -- the entry that it undoes, redoes or reveals
        standing TEXT,             -- stands, undone or dropped; null if it can't be undone
        events TEXT NOT NULL DEFAULT '[]',  -- JSON: a list of objects
        checksum INTEGER
    )""",
    "CREATE INDEX entries_by_standing ON entries (standing, id)",
    "CREATE INDEX reveals ON entries (target) WHERE kind = 'reveal'",
    "CREATE INDEX secrets ON entries (id) WHERE secret",
    "CREATE TABLE requests (seat INTEGER, key TEXT, reply TEXT NOT NULL, PRIMARY KEY (seat, key))",
    # The campaign's `id` and `name`. Nothing in it is a secret.
    "CREATE TABLE tokens (name TEXT PRIMARY KEY, token TEXT NOT NULL)",
    "CREATE TABLE seats (id INTEGER PRIMARY KEY AUTOINCREMENT, digest TEXT NOT NULL UNIQUE)",
    "CREATE TABLE holdings (character INTEGER PRIMARY KEY, seat INTEGER NOT NULL)",
    # New tables go last: `salvage` counts on the older ones' starting on the same pages.
    "CREATE TABLE state_checksum (total INTEGER NOT NULL)",
    "INSERT INTO state_checksum VALUES (0)",
    "CREATE TABLE reply_parts (id INTEGER PRIMARY KEY, checksum INTEGER, json TEXT NOT NULL)",
    "CREATE INDEX reply_parts_by_checksum ON reply_parts (checksum)",
    format2.PICTURES,
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)

_DAMAGED = "{} is damaged; 'onemore doctor' can rescue what is left of it."
_CAUSES = {
    "SQLITE_BUSY": "Another program has held {} for too long; close it and try again.",
    "SQLITE_CANTOPEN": "{} can't be opened for writing; check the file's and folder's permissions.",
    "SQLITE_CORRUPT": _DAMAGED,
    "SQLITE_FULL": "The disk is full, so nothing was changed in {}; free some space and try again.",
    "SQLITE_IOERR": "The disk failed or is full, so nothing was changed in {}; check the disk.",
    "SQLITE_NOTADB": (
        "{} isn't a campaign; name another file with -c, or try 'onemore doctor' if it was one."
    ),
    "SQLITE_READONLY": (
        "{} can't be written to; make it and its folder writable, or copy it elsewhere."
    ),
}


class FileError(Illegal):
    """The file failed, not the command, so the same command may work when tried again."""


class Damaged(FileError):
    """What the file holds is at fault, and not the disk or another program."""


def damaged(path: Path) -> FileError:
    return Damaged(_DAMAGED.format(shown(path)))


def not_a_campaign(path: Path) -> FileError:
    return Damaged(_CAUSES["SQLITE_NOTADB"].format(shown(path)))


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns a failure of SQLite or of the disk into a `FileError` that names the cause."""
    try:
        yield
    except (sqlite3.Error, UnicodeDecodeError) as error:  # its message may quote a damaged schema
        code = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
        kind = (
            Damaged
            if code in ("SQLITE_CORRUPT", "SQLITE_NOTADB") or code not in _CAUSES
            else FileError
        )
        raise kind(_CAUSES.get(code, _DAMAGED).format(shown(path))) from error
    except OSError as error:
        raise FileError(f"Can't use {shown(path)}: {error.strerror}.") from error


class Stamp(NamedTuple):
    """Differs once a file has been written to or replaced, by SQLite or by anything else."""

    identity: tuple[int, int]
    size: int
    modified: int
    mode: int


def stamp(path: Path) -> Stamp:
    """The stamp of an open campaign's file. Raises a `FileError` if the file has gone."""
    try:
        found = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        raise FileError(
            f"{shown(path)} was moved or deleted while it was open; put it back, or restore a "
            "backup, and play goes on."
        ) from None
    return Stamp((found.st_dev, found.st_ino), found.st_size, found.st_mtime_ns, found.st_mode)


def _uri(path: Path) -> str:
    """SQLite refuses a host, so the server of a Windows share goes into the URI's path."""
    return re.sub("^file://(?!/)", "file:////", path.as_uri())


def connect(path: Path) -> sqlite3.Connection:
    """Opens a file that exists. It has a rollback journal, so it is one file between commands."""
    db = sqlite3.connect(
        f"{_uri(path.absolute())}?mode=rw",
        uri=True,
        timeout=BUSY_TIMEOUT,
        isolation_level=None,
        check_same_thread=False,
    )
    try:
        # EXTRA also syncs the journal's removal; only fullfsync reaches the disk on macOS.
        db.execute("PRAGMA synchronous = EXTRA")
        db.execute("PRAGMA fullfsync = ON")
        # Nothing reaches the file before COMMIT, so a change to it until then is someone else's.
        db.execute("PRAGMA cache_spill = OFF")
        # Builds of SQLite differ, and an old token or secret mustn't linger in a page's spare room.
        db.execute("PRAGMA secure_delete = ON")
        db.create_function("as_revealed", 3, as_revealed, deterministic=True)
    except BaseException:
        db.close()
        raise
    return db


def drop_journal(path: Path) -> None:
    """Removes a leftover journal, which SQLite would play back into a new file of that name."""
    path.with_name(f"{path.name}-journal").unlink(missing_ok=True)


@contextmanager
def new_file(path: Path, mode: int | None = None) -> Iterator[Path]:
    """Gives an empty draft, which becomes `path` on success. Refuses a path that is taken."""
    taken = Illegal(f"{shown(path)} exists already; name another file.")
    if os.path.lexists(path):
        raise taken
    path.parent.mkdir(parents=True, exist_ok=True)
    with draft_aside() as draft:
        yield draft
        if os.path.lexists(path):
            raise taken
        drop_journal(path)
        try:
            put_in_place(draft, path, overwrite=False, mode=mode)
        except FileExistsError:
            raise taken from None


def check_is_file(path: Path) -> None:
    if not path.exists():
        if any(backups_folder(path).glob("*.onemore")):
            raise Unknown(
                f"There is no campaign at {shown(path)}.", "'backups list' has its backups"
            )
        how = base_options("'new --rules {}'")
        raise Unknown(f"There is no campaign at {shown(path)}; start one with {how}.")
    if not path.is_file():
        raise FileError(f"{shown(path)} is a folder or a device; name a campaign's file with -c.")


def format_of(db: sqlite3.Connection, path: Path) -> int:
    """The file's format. Refuses a newer one, and a file that isn't a campaign."""
    if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise not_a_campaign(path)
    found: int = db.execute("PRAGMA user_version").fetchone()[0]
    if found > FORMAT:
        raise FileError(
            f"{shown(path)} is from a newer onemore (format {found}; this one reads {FORMAT}); "
            "update onemore to open it."
        )
    return found


def id_of(db: sqlite3.Connection) -> str:
    """The campaign's id, which its backups and its exports share, in whichever format it is."""
    found = db.execute("SELECT token FROM tokens WHERE name = 'id'").fetchone()
    return str(found[0]) if found else format2.id_in(db)


def set_id(db: sqlite3.Connection, id: str) -> None:
    db.execute("INSERT OR REPLACE INTO tokens VALUES ('id', ?)", (id,))


def backups_folder(path: Path) -> Path:
    return path.with_name(f"{path.name}.backups")


def backed_up_by(path: Path) -> Path | None:
    """The campaign's file, if this one is in its folder of backups."""
    return path.parent.with_suffix("") if path.parent.suffix == ".backups" else None
