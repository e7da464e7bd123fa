"""Bringing a file of an older format up to this one."""

import os
import sqlite3
from contextlib import closing, suppress
from glob import escape
from itertools import count
from pathlib import Path

from onemore.drafts import draft_in, mode_of, name_draft
from onemore.files import shown
from onemore.storage import file, format2
from onemore.text import printable


def migrate(db: sqlite3.Connection, path: Path) -> None:
    """Brings a campaign's own file up to this format, all or nothing, having copied it."""
    if file.format_of(db, path) == file.FORMAT:
        return
    from onemore.storage import links  # its checker is slow to import

    db.execute("BEGIN IMMEDIATE")
    try:
        # Another process may have got there first.
        if (found := file.format_of(db, path)) < file.FORMAT:
            copy = _keep_copy(path, found)
            try:
                upgrade(db, path)
                links.note_seats(db, path)
            except Exception:
                copy.unlink()
                raise
        db.execute("COMMIT")
    finally:
        db.rollback()
    disarm_copies(path)


def upgrade(db: sqlite3.Connection, path: Path) -> None:
    """Runs the migrations that are due on `db`, which holds the file `path` or a copy of it."""
    if (found := file.format_of(db, path)) == file.FORMAT:
        return
    if found not in file.MIGRATIONS:
        raise file.damaged(path)
    try:
        for number in range(found, file.FORMAT):
            file.MIGRATIONS[number](db)
        db.execute(f"PRAGMA user_version = {file.FORMAT}")
    except sqlite3.Error:
        raise
    except (ValueError, TypeError, AttributeError) as error:  # a row that can't be read
        raise file.damaged(path) from error
    except Exception as error:
        raise file.FileError(
            f"{shown(path)} couldn't be brought from format {found} to {file.FORMAT} "
            f"({printable(str(error))}), and is as it was; the onemore that made it still opens it."
        ) from error


def _keep_copy(path: Path, found: int) -> Path:
    """Copies the file to a free name beside it, through a second connection. Gives that name."""
    names = (f"{path.name}.format-{found}{f'-{n}' * (n > 1)}.backup" for n in count(1))
    copy = next(one for one in map(path.with_name, names) if not one.exists())
    with draft_in(path.parent) as draft:
        with closing(file.connect(path)) as source, closing(file.connect(draft)) as target:
            source.backup(target)
            format2.disarm(target)
        name_draft(draft, copy, mode=mode_of(path))
    return copy


def disarm_copies(path: Path) -> None:
    """Takes the tokens out of the campaign's backups of older formats, and gives them its mode."""
    beside = path.parent.glob(f"{escape(path.name)}.format-*.backup")
    for copy in (*beside, *file.backups_folder(path).glob("*.onemore")):
        with suppress(file.FileError), file.explained(copy):  # a damaged one can't be written to
            before = copy.stat()
            with closing(file.connect(copy)) as db:
                if file.format_of(db, copy) < 3:
                    db.execute("BEGIN IMMEDIATE")
                    format2.disarm(db)
                    db.execute("COMMIT")
                    os.utime(copy, ns=(before.st_atime_ns, before.st_mtime_ns))
        with suppress(OSError):
            copy.chmod(copy.stat().st_mode & mode_of(path))
