"""The replies to requests that came with a key, kept so that a retry acts only once."""

import json
import sqlite3
from typing import Any

from onemore.storage import file
from onemore.storage.campaign import Campaign
from onemore.storage.rows import Json, as_json, checksum


def reply_to(campaign: Campaign, seat: int, key: str) -> Json | None:
    """What a request with that key was answered, if one came before."""
    query = "SELECT reply FROM requests WHERE seat = ? AND key = ?"
    if not (found := campaign.db.execute(query, (seat, key)).fetchone()):
        return None
    try:
        reply: Json = json.loads(found[0])
        if isinstance(reply.get("pending"), int):
            reply["pending"] = [_part(campaign, id) for id in _part(campaign, reply["pending"])]
    except (ValueError, TypeError, AttributeError) as error:
        raise file.damaged(campaign.path) from error
    return reply


def remember(campaign: Campaign, seat: int, key: str, reply: Json) -> None:
    """Keeps a reply for `reply_to`. An open question is stored once, however many list it."""
    if pending := reply.get("pending"):
        reply = reply | {
            "pending": _part_id(campaign, [_part_id(campaign, one) for one in pending])
        }
    query = "INSERT OR IGNORE INTO requests VALUES (?, ?, ?)"
    campaign.db.execute(query, (seat, key, as_json(reply)))


def are_intact(db: sqlite3.Connection) -> bool:
    """Whether the stored parts of replies are as they were written."""
    parts = db.execute("SELECT checksum, json FROM reply_parts")
    return all(checksum([text]) == total for total, text in parts)


def _part_id(campaign: Campaign, value: Any) -> int:
    """The id under which that JSON value is stored, storing it if it is new."""
    text = as_json(value)
    row = checksum([text]), text
    query = "SELECT id FROM reply_parts WHERE checksum = ? AND json = ?"
    if found := campaign.db.execute(query, row).fetchone():
        return int(found[0])
    return campaign.db.execute("INSERT INTO reply_parts VALUES (NULL, ?, ?)", row).lastrowid or 0


def _part(campaign: Campaign, id: int) -> Any:
    query = "SELECT json FROM reply_parts WHERE id = ?"
    return json.loads(campaign.db.execute(query, (id,)).fetchone()[0])
