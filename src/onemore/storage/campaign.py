"""An open campaign: its world kept in step with the file, and each change stored whole."""

import json
import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from pathlib import Path
from threading import RLock
from typing import Any, Self

from onemore import rulesets  # noqa: F401  (open questions name its steps)
from onemore.engine.live import Given
from onemore.engine.story import Line
from onemore.engine.world.changes import applied, changes, loaded
from onemore.engine.world.state import World
from onemore.files import shown
from onemore.storage import file, migrating, rows
from onemore.storage.deltas import delta
from onemore.storage.rows import Json
from onemore.storage.tokens import new_id

UNDOABLE = ("command", "reveal")


def world_in(db: sqlite3.Connection, path: Path) -> World:
    """The world that the file's state makes. Raises `Damaged` if its checksum is wrong."""
    state = db.execute("SELECT key, value FROM state").fetchall()
    if not rows.state_is_intact(db, state):
        raise file.damaged(path)
    return loaded(state)


class Campaign:
    """Safe to share between threads. `world` and `db` are current inside `reading` or `writing`.

    Each transaction works on whatever file is at `path` then. While there is none, or it isn't a
    sound campaign, each raises a `FileError` that says so.
    """

    world: World
    db: sqlite3.Connection

    def __init__(self, path: Path) -> None:
        self.path = path
        self.head = -1
        """The latest entry that `world` takes in."""
        self.version = 0
        """Goes up whenever the file has changed, here or elsewhere, even if `head` is the same."""
        self.checked: set[int] = set()
        """The large entries that have been found intact since the file last changed elsewhere."""
        self.just_kept: set[str] = set()
        """The digests of this transaction's new pictures, which the world may not have yet."""
        self._stamp: file.Stamp | None = None
        self._lock = RLock()

    @classmethod
    def open(cls, path: Path) -> Self:
        """Opens the file, migrating an older one. Refuses one that is missing, damaged or newer."""
        with file.explained(path):
            file.check_is_file(path)
            campaign = cls(path)
            campaign.db = campaign._connect()
            try:
                campaign.now()
            except BaseException:
                campaign.close()
                raise
        return campaign

    def _connect(self) -> sqlite3.Connection:
        stamp = file.stamp(self.path)
        db = file.connect(self.path)
        try:
            migrating.migrate(db, self.path)
        except BaseException:
            db.close()
            raise
        self._stamp, self.head, self.checked = stamp, -1, set()
        return db

    @classmethod
    @contextmanager
    def making(cls, path: Path, mode: int | None = None) -> Iterator[Self]:
        """A new, empty file to fill in one transaction. It takes its name only once it is whole."""
        with file.explained(path):
            with file.new_file(path, mode) as draft, closing(file.connect(draft)) as db:
                db.execute("BEGIN IMMEDIATE")
                for statement in file.SCHEMA:
                    db.execute(statement)
                file.set_id(db, new_id())
                campaign = cls(path)
                campaign.db = db
                yield campaign
                db.execute("COMMIT")
            campaign.db = campaign._connect()
            # Any write has SQLite sync the folder, and so the new name.
            with campaign.writing():
                campaign.db.execute(f"PRAGMA user_version = {file.FORMAT}")

    @classmethod
    def create(cls, path: Path, world: World) -> Self:
        with cls.making(path) as campaign:
            campaign.begin(world)
        return campaign

    def begin(self, world: World) -> None:
        """Stores the first entry, which holds that whole world. Call it inside `making`."""
        story = f"A campaign begins, on {world.rules}."
        self.record(world, [Line(story, story)], line="new", kind="new")

    def close(self) -> None:
        with self._lock:
            self.db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def now(self) -> World:
        """The world as the file has it at this moment."""
        with self.reading():
            return self.world

    def reading(self) -> AbstractContextManager[None]:
        """A transaction in which `world` and `db` are current."""
        return self._transaction(writes=False)

    def writing(self) -> AbstractContextManager[None]:
        """A transaction that may `record`. Other processes wait, so no change is lost.

        One inside another is taken back alone if it fails.
        """
        return self._transaction(writes=True)

    @contextmanager
    def _transaction(self, writes: bool) -> Iterator[None]:
        with self._lock, file.explained(self.path):
            if self.db.in_transaction:
                with self._savepoint() if writes else nullcontext():
                    yield
                return
            self.just_kept.clear()
            if (before := file.stamp(self.path)) != self._stamp:
                # SQLite would go on with the old file, or mix its cached pages into the new one.
                stale, self.db = self.db, self._connect()
                stale.close()
            head = None
            try:
                self.db.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
                locked = file.stamp(self.path) if writes else before
                if locked != before:  # a restore may have left as many entries
                    self.head, self.checked = -1, set()
                self._catch_up()
                head = self.head
                yield
                if writes:
                    self._commit(locked._replace(identity=before.identity))
                else:
                    self.db.execute("COMMIT")
            except BaseException:
                if self.head != head:
                    self.head = -1  # the world may hold what the file doesn't
                self.db.rollback()
                raise

    @contextmanager
    def _savepoint(self) -> Iterator[None]:
        before = self.world, self.head
        self.db.execute("SAVEPOINT inner")
        try:
            yield
        except BaseException:
            if self.db.in_transaction:  # a failed write may have ended the whole of it
                self.db.execute("ROLLBACK TO inner")
                self.db.execute("RELEASE inner")
                self.world, self.head = before
            raise
        self.db.execute("RELEASE inner")

    def _commit(self, expected: file.Stamp) -> None:
        if file.stamp(self.path) != expected:
            raise file.FileError(
                f"{shown(self.path)} was replaced just then, so nothing was changed; try again."
            )
        self.db.execute("COMMIT")
        self.version += 1
        with suppress(file.FileError, OSError):  # it is stored, whatever has happened since
            self._stamp = file.stamp(self.path)._replace(identity=expected.identity)

    def _catch_up(self) -> None:
        db = self.db
        file.format_of(db, self.path)  # a newer onemore may have migrated it since
        head = db.execute("SELECT max(id) FROM entries").fetchone()[0]
        if head != self.head:
            if not head:
                raise file.damaged(self.path)
            self.world = world_in(db, self.path)
            self.head = head
            self.version += 1

    def stored(self, key: str) -> Any:
        """The JSON value of one key of the state, or None."""
        found = self.db.execute("SELECT value FROM state WHERE key = ?", (key,)).fetchone()
        return json.loads(found[0]) if found else None

    def record(
        self,
        world: World | Json,
        story: Sequence[Line],
        *,
        line: str,
        seat: int = 0,
        given: Sequence[Given] = (),
        events: Sequence[Mapping[str, Any]] = (),
        kind: str = "command",
        target: int | None = None,
    ) -> int:
        """Stores the new world and how it came about, inside `writing`. Gives the entry's id.

        In place of a world it takes the new JSON values of the keys that change. `events` are
        JSON objects, which `history.Entry.events` gives back.
        """
        if isinstance(world, dict):
            values, world = world, applied(self.world, world)
        else:
            changed = changes(None if kind == "new" else self.world, world)
            values = {key: after for key, (_, after) in changed.items()}
        db = self.db
        for gone in [key for key in values if key.endswith("/id") and values[key] is None]:
            # A field that was stored at what is now its default goes with the creature too.
            query = "SELECT key, NULL FROM state WHERE key GLOB ? AND key GLOB 'creatures/*'"
            values = dict(db.execute(query, (f"{gone[:-2]}*",))) | values
        deltas = {key: delta(self.stored(key), value) for key, value in values.items()}
        rows.update_state(db, values)
        if kind in UNDOABLE:
            db.execute("UPDATE entries SET standing = 'dropped' WHERE standing = 'undone'")
        text, public = [one.text for one in story], [one.public for one in story]
        id: int = db.execute("SELECT coalesce(max(id), 0) + 1 FROM entries").fetchone()[0]
        entry = {
            "id": id,
            "at": int(time.time()),
            "session": world.session,
            "seat": seat,
            "kind": kind,
            "line": line,
            "inputs": given,
            "changes": deltas,
            "story": text,
            "public": None if public == text else public if any(public) else [],
            "secret": not all(public),
            "target": target,
            "events": events,
            "standing": "stands" if kind in UNDOABLE else None,
        }
        rows.insert_entry(db, entry)
        self.world, self.head = world, id
        return id
