"""Copying a campaign's file while it is in play, and reading one without changing it."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from onemore.drafts import draft_in, mode_of, name_draft
from onemore.engine.world.state import World
from onemore.files import shown
from onemore.storage import file, migrating, pictures, requests, rows
from onemore.storage.campaign import world_in
from onemore.storage.tokens import new_id

SPARE = 20_000_000
"""Bytes that a copy leaves free, besides the campaign's own size again, for play to go on in."""
PAGES_AT_ONCE = 512
"""A command waits for no more than this much of a copy by pages."""
NAME = "name"
"""The row of the table of tokens that holds the campaign's name."""


class Label(NamedTuple):
    id: str
    name: str
    """Empty if it has none."""
    rules: str
    session: int
    played: int
    """The Unix time of its latest entry."""
    latest: tuple[object, ...]
    """That entry, which differs once anything has happened."""


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection to the file in whichever format it is, without migrating it."""
    with file.explained(path), closing(file.connect(path)) as db:
        file.format_of(db, path)
        yield db


def label_of(path: Path) -> Label:
    """What the shelf shows of a file. Raises a `FileError` unless it is a readable campaign."""
    with _opened(path) as db:
        found = db.execute(
            "SELECT (SELECT token FROM tokens WHERE name = ?), "
            "(SELECT trim(value, '\"') FROM state WHERE key = 'rules'), session, at, id, story "
            "FROM entries ORDER BY id DESC LIMIT 1",
            (NAME,),
        ).fetchone()
        id = file.id_of(db)
    match found:
        case (str() | None as name, str(rules), int(session), int(at), *_) if 0 <= at < 2**35:
            return Label(id, name or "", rules, session, at, found[3:])
    raise file.damaged(path)


def set_name(db: sqlite3.Connection, name: str) -> None:
    db.execute("INSERT OR REPLACE INTO tokens VALUES (?, ?)", (NAME, name))


def rename(path: Path, name: str) -> None:
    with _opened(path) as db:
        set_name(db, name)


def world_of(path: Path) -> World:
    """The campaign's world. An older file is migrated only in memory."""
    with file.explained(path):
        file.check_is_file(path)
    with _current(path) as db:
        return world_in(db, path)


@contextmanager
def _current(path: Path) -> Iterator[sqlite3.Connection]:
    """One moment of the file in this format, only to read."""
    with _opened(path) as db, closing(sqlite3.connect(":memory:")) as copy:
        db.execute("BEGIN")
        if file.format_of(db, path) == file.FORMAT:
            yield db
        else:
            db.backup(copy)
            migrating.upgrade(copy, path)
            yield copy


def _has_pictures(db: sqlite3.Connection) -> bool:
    """Whether a file of this format has any, or had them until that table was damaged."""
    try:
        return bool(db.execute("SELECT 1 FROM pictures NOT INDEXED LIMIT 1").fetchall())
    except sqlite3.DatabaseError:
        return True


def _tables(db: sqlite3.Connection) -> list[str]:
    """The names of all but the pictures', quoted, in the order made."""
    query = "SELECT quote(name) FROM sqlite_master WHERE type = 'table' AND name != 'pictures'"
    return [name for (name,) in db.execute(query)]


def _check(db: sqlite3.Connection, path: Path) -> None:
    """Raises `Damaged` unless SQLite's pages and every checksum are right, pictures apart."""
    parts = ["sqlite_master", *_tables(db)] if _has_pictures(db) else ["1"]  # 1 is the whole file
    if not (
        all(db.execute(f"PRAGMA integrity_check({it})").fetchall() == [("ok",)] for it in parts)
        and rows.state_is_intact(db, db.execute("SELECT key, value FROM state"))
        and all(map(rows.is_intact, db.execute(rows.SELECT)))
        and requests.are_intact(db)
    ):
        raise file.damaged(path)


def is_sound(path: Path) -> bool:
    """Whether it is a campaign that passes every check that a copy has to. It reads no picture."""
    with suppress(file.FileError), _current(path) as db:
        _check(db, path)
        return True
    return False


@contextmanager
def checked_copy(source: Path, draft: Path) -> Iterator[sqlite3.Connection]:
    """Fills a draft with the campaign, in this format, and gives it open.

    Refuses a damaged one, unless only pictures are: see `pictures.read_from`.
    """
    with closing(sqlite3.connect(draft, isolation_level=None)) as copy:
        with _opened(source) as db:
            copy.executescript("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")
            if file.format_of(db, source) == file.FORMAT and _has_pictures(db):
                _copy_tables(db, copy, draft)
                _check(copy, source)
                pictures.store(copy, pictures.read_from(source, pictures.wanted(copy)))
            else:
                db.backup(copy, pages=PAGES_AT_ONCE, sleep=0.05)
                migrating.upgrade(copy, source)
                _check(copy, source)
        yield copy


def _copy_tables(db: sqlite3.Connection, copy: sqlite3.Connection, draft: Path) -> None:
    """One moment of all but the pictures. A copy by pages starts again after each command, so with
    those in it, it might never end."""
    copy.executescript(";".join(file.SCHEMA))
    tables = _tables(copy)
    db.execute("ATTACH ? AS copy", (str(draft.absolute()),))
    db.executescript("PRAGMA copy.journal_mode = MEMORY; PRAGMA copy.synchronous = OFF; BEGIN")
    for table in tables:
        db.execute(f"DELETE FROM copy.{table}")
        db.execute(f"INSERT INTO copy.{table} SELECT * FROM main.{table}")
    db.execute("COMMIT")


@contextmanager
def _copying(source: Path, path: Path) -> Iterator[sqlite3.Connection]:
    """Gives the copy, which takes its path only once it is whole, checked and on the disk."""
    with file.explained(path), draft_in(path.parent) as draft:
        if shutil.disk_usage(path.parent).free < 2 * source.stat().st_size + SPARE:
            raise file.FileError(f"The disk is too full to copy {shown(source)}; free some space.")
        with checked_copy(source, draft) as copy:
            yield copy
        if not path.exists():
            file.drop_journal(path)
        name_draft(draft, path, mode=mode_of(source))


def copy_whole(source: Path, path: Path) -> None:
    """Copies a campaign with its id and its seats, so that it can take the original's place."""
    with _copying(source, path):
        pass


def copy_as(source: Path, path: Path, name: str) -> None:
    """Makes another campaign of it, under that name and without its seats."""
    with _copying(source, path) as copy:
        copy.executescript(
            "DELETE FROM tokens; DELETE FROM seats; DELETE FROM holdings; DELETE FROM requests"
        )
        file.set_id(copy, new_id())
        set_name(copy, name)
