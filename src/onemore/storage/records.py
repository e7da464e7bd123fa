"""A campaign's file but for its pictures, as JSON: what is exported, checked and rescued."""

import json
import sqlite3
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from onemore.storage import pictures, rows
from onemore.storage.campaign import Campaign
from onemore.storage.file import damaged
from onemore.storage.reveals import as_revealed
from onemore.storage.rows import Json


class Records(NamedTuple):
    state: Json
    entries: list[Json]
    seats: list[Json]


def seats_from(db: sqlite3.Connection) -> list[Json]:
    held = db.execute("SELECT character, seat FROM holdings ORDER BY character").fetchall()
    return [
        {"id": id, "digest": digest, "characters": [who for who, seat in held if seat == id]}
        for id, digest in db.execute("SELECT * FROM seats ORDER BY id")
    ]


def fill(campaign: Campaign, records: Records) -> None:
    """Stores records that `audit` has passed, inside `Campaign.making`."""
    db, (state, entries, seats) = campaign.db, records
    rows.update_state(db, state)
    for entry in entries:
        rows.insert_entry(db, entry)
    # A new seat never takes a freed one's number, and with it the right to undo its commands.
    last = max((one["seat"] for one in entries), default=0)
    db.execute("INSERT INTO sqlite_sequence VALUES ('seats', ?)", (last,))
    db.executemany("INSERT INTO seats VALUES (:id, :digest)", seats)
    held = ((who, seat["id"]) for seat in seats for who in seat["characters"])
    db.executemany("INSERT INTO holdings VALUES (?, ?)", held)


def read(campaign: Campaign) -> Records:
    """The campaign's records, from one transaction. Raises a `FileError` on a wrong checksum."""
    with campaign.reading():
        db = campaign.db
        state = db.execute("SELECT key, value FROM state ORDER BY key").fetchall()
        log, seats = db.execute(f"{rows.SELECT} ORDER BY id").fetchall(), seats_from(db)
        if not (rows.state_is_intact(db, state) and all(map(rows.is_intact, log))):
            raise damaged(campaign.path)
    entries = list(map(rows.entry_from, log))
    return Records({key: json.loads(value) for key, value in state}, entries, seats)


def pictures_in(state: Json, entries: list[Json]) -> list[str]:
    """The digests of the pictures in use, and then of those in the history, the latest first."""
    history = (one["changes"] for one in reversed(entries))
    return pictures.named_in(map(rows.as_json, chain([state], history)))


def as_story(entries: list[Json]) -> Iterator[Json]:
    """The entries without their changes, so that they can be read but not undone."""
    reveals: dict[int, list[str]] = {}
    for one in entries:
        if one["kind"] == "reveal" and one["standing"] == "stands":
            reveals.setdefault(one["target"], []).extend(one["story"])
    for one in entries:
        undone, shown = one["standing"] in ("undone", "dropped"), {}
        if one["id"] in reveals and one["public"] is not None:
            texts = ("\n".join(it) for it in (one["story"], one["public"], reveals[one["id"]]))
            public = as_revealed(*texts).split("\n")
            shown = {
                "public": None if public == one["story"] else public,
                "secret": not all(public),
            }
        yield one | shown | {"changes": {}, "standing": "dropped" if undone else None}
