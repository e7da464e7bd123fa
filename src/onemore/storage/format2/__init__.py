"""Format 2 as it was released, and its conversion to format 3. Nothing here follows the rules.

Formats 1 and 2 held the links' and the seats' tokens, gave a campaign no id, kept one adventure,
and knew things by their names.
"""

import json
import sqlite3
from contextlib import suppress
from typing import Any

from onemore.storage import rows
from onemore.storage.rows import checksum
from onemore.storage.tokens import digest, is_digest

PICTURES = "CREATE TABLE pictures (digest TEXT PRIMARY KEY, data BLOB NOT NULL)"
"""The table that format 3 adds."""
_PULQUES = ("wounds", "armour", "hit_over")
"""Fields that an exported character had on either base."""


def id_from(at: object, story: object) -> str:
    """The id of a campaign that has none, by its first entry, which all its copies share."""
    return f"{checksum([at]):08x}{checksum([story]):08x}"


def id_in(db: sqlite3.Connection) -> str:
    return id_from(*db.execute("SELECT min(id), at, story FROM entries").fetchone()[1:])


def as_digest(token: Any) -> Any:
    """What a seat has in format 3, for what it has in any."""
    return digest(token) if isinstance(token, str) and not is_digest(token) else token


def _convert_seat(seat: Any) -> Any:
    """A seat of an export, not yet validated, with its token's digest in place of the token."""
    match seat:
        case {"token": token, **rest}:
            return rest | {"digest": as_digest(token)}
    return seat


def convert_export(document: dict[str, Any]) -> dict[str, Any]:
    """An export, not yet validated, in format 3."""
    from onemore.storage.format2 import replay  # only an old file needs it

    converted = dict(document)
    match document:
        case {"character": dict(character), "rules": str(rules)}:
            gone = _PULQUES * (rules != "pulque")
            flat = {f"creatures/1/{key}": it for key, it in character.items() if key not in gone}
            state, _ = replay.converted(flat | {"rules": rules}, ())
            converted["character"] = {
                key.split("/", 2)[2]: it
                for key, it in state.items()
                if key.startswith("creatures/1/")
            }
        case {"state": dict(state), "entries": list(entries)}:
            converted["state"], converted["entries"] = replay.converted(state, entries)
    with suppress(LookupError, TypeError):  # a character has neither; validation names a fault
        converted["seats"] = [_convert_seat(one) for one in document["seats"]]
        first = document["entries"][0]
        converted["id"] = id_from(first["at"], "\n".join(first["story"]))
    return converted


def disarm(db: sqlite3.Connection) -> None:
    """Leaves no token in the file, even in its unused space. Its format stays as it is."""
    seats = db.execute("SELECT * FROM seats").fetchall()
    named = db.execute("SELECT * FROM tokens").fetchall()
    safe_seats = [(id, as_digest(token)) for id, token in seats]
    safe_named = [row for row in named if row[0] not in ("gm", "join")]
    if (safe_seats, safe_named) == (seats, named):
        return
    db.execute("PRAGMA secure_delete = ON")
    for table, kept in (("seats", safe_seats), ("tokens", safe_named)):
        db.execute(f"DELETE FROM {table}")
        db.executemany(f"INSERT INTO {table} VALUES (?, ?)", kept)
    # This wipes the free pages. VACUUM would too, but moves those that `salvage` counts on.
    db.execute(
        "CREATE TABLE wiped AS SELECT zeroblob(freelist_count * page_size) "
        "FROM pragma_freelist_count, pragma_page_size"
    )
    db.execute("DROP TABLE wiped")


def _convert_history(db: sqlite3.Connection) -> None:
    """Raises ValueError for a damaged file, which new checksums would hide."""
    from onemore.storage.format2.replay import Replay  # only an old file needs it

    replay = Replay(lenient=False)
    for row in db.execute(f"{rows.SELECT} ORDER BY id").fetchall():
        if not rows.is_intact(row):
            raise ValueError("an entry is damaged")
        entry = dict(zip(rows.COLUMNS, row, strict=True))
        changes = rows.as_json(replay.changes(json.loads(entry["changes"]), entry["line"]))
        if changes != entry["changes"]:
            total = checksum([*(entry | {"changes": changes}).values()][:-2])
            update = "UPDATE entries SET changes = ?, checksum = ? WHERE id = ?"
            db.execute(update, (changes, total, entry["id"]))
    stored = db.execute("SELECT key, value FROM state").fetchall()
    if not rows.state_is_intact(db, stored):
        raise ValueError("the state is damaged")
    old = {key: json.loads(value) for key, value in stored}
    new = replay.arrive_at(old)
    rows.update_state(db, {key: new.get(key) for key in old | new if new.get(key) != old.get(key)})


def migrate(db: sqlite3.Connection) -> None:
    """Brings a file to format 3."""
    _convert_history(db)
    disarm(db)
    db.execute(PICTURES)
    db.execute("ALTER TABLE seats RENAME COLUMN token TO digest")
    db.execute("INSERT OR IGNORE INTO tokens VALUES ('id', ?)", (id_in(db),))
