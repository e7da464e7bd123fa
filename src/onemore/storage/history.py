"""The log: reading it, and undo, redo and reveal, each of which is an entry too."""

import json
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import Any, NamedTuple

from onemore.engine.story import Line
from onemore.engine.world.changes import NEVER_REWOUND
from onemore.engine.world.codec import decode
from onemore.engine.world.creatures import Note
from onemore.errors import Forbidden, Illegal, Unknown
from onemore.storage import file, rows
from onemore.storage.campaign import Campaign
from onemore.storage.deltas import added_items, patched
from onemore.storage.rows import Json
from onemore.storage.seats import Seat
from onemore.text import folded, searched

_REVEALS = (
    "FROM entries r INDEXED BY reveals "
    "WHERE r.kind = 'reveal' AND r.target = e.id AND r.standing = 'stands'"
)
_REVEALED = f"EXISTS (SELECT 1 {_REVEALS})"
_CHANGES = "CASE WHEN id NOT IN ({}) THEN changes END"
_ID, _CHANGES_AT = map(rows.COLUMNS.index, ("id", "changes"))
_LARGE = 20_000
"""Characters of changes, as in an import, from which an entry's checksum is checked only once."""
_SELECT = (
    f"SELECT {', '.join(rows.COLUMNS).replace('changes', _CHANGES)}, "
    "CASE WHEN public IS NULL OR (kind = 'reveal' AND standing = 'stands') THEN story "
    f"WHEN {_REVEALED} "
    f"THEN as_revealed(story, public, (SELECT group_concat(r.story, char(10)) {_REVEALS})) "
    "ELSE public END AS seen FROM entries e"
)


class Entry(NamedTuple):
    id: int
    at: int
    session: int
    seat: int
    kind: str
    line: str
    standing: str | None
    story: list[Line]
    events: Sequence[Json] = ()
    """As they were given to `Campaign.record`, secrets and all."""

    @property
    def undone(self) -> bool:
        return self.standing in ("undone", "dropped")

    @property
    def answers(self) -> bool:
        """Whether its command goes on from an open question."""
        return self.line.lower().startswith("answer ")


def _entries(campaign: Campaign, where: str, *values: Any) -> Iterator[Entry]:
    select = _SELECT.format(",".join(map(str, campaign.checked)))
    for row in campaign.db.execute(f"{select} WHERE {where}", values):
        id, changes = row[_ID], row[_CHANGES_AT]
        if not (entry := _entry(row, id in campaign.checked)):
            raise file.damaged(campaign.path)
        if changes and len(changes) >= _LARGE:
            campaign.checked.add(id)
        yield entry


@lru_cache(64)  # the live table reads the same latest entries after every command
def _entry(selected: tuple[Any, ...], checked: bool) -> Entry | None:
    """From a row of `_SELECT`; None if it is damaged."""
    *row, seen = selected
    if not (checked or rows.is_intact(row)):
        return None
    found = dict(zip(rows.COLUMNS, row, strict=True))
    pairs = zip_longest(found["story"].split("\n"), seen.split("\n"), fillvalue="")
    found["story"] = [Line(*pair) for pair in pairs if pair[0]]
    found["events"] = json.loads(found["events"])
    return Entry._make(found[field] for field in Entry._fields)


def _changes_of(campaign: Campaign, entry: Entry) -> Json:
    query = "SELECT changes FROM entries WHERE id = ?"
    return dict(json.loads(campaign.db.execute(query, (entry.id,)).fetchone()[0]))


def _first(campaign: Campaign, where: str, *values: Any) -> Entry | None:
    return next(iter(list(_entries(campaign, f"{where} LIMIT 1", *values))), None)


def page(
    campaign: Campaign, seat: Seat, last: int, before: int | None = None, *phrases: str
) -> list[Entry]:
    """The latest entries that tell that seat anything and hold every phrase, oldest first."""
    column = "story" if seat.is_gm else "seen"
    where = f"id < ? AND {column} != ''"
    if wanted := [searched(folded(one)) for one in phrases if one]:

        def holds(story: str) -> bool:
            story = searched(story)
            return all(one in story for one in wanted)

        campaign.db.create_function("holds", 1, holds)
        where += f" AND holds({column})"
    where += " ORDER BY id DESC LIMIT ?"
    return list(_entries(campaign, where, before or campaign.head + 1, last))[::-1]


def of_session(campaign: Campaign, session: int) -> Iterator[Entry]:
    return _entries(campaign, "session = ? ORDER BY id", session)


def next_to(campaign: Campaign, verb: str) -> Entry | None:
    """The entry that `verb`, undo or redo, would act on; None if there is none."""
    if verb == "undo":
        return _first(campaign, "standing = 'stands' ORDER BY id DESC")
    return _first(campaign, "standing = 'undone' ORDER BY id")


def undo_or_redo(campaign: Campaign, seat: Seat, verb: str) -> list[Line]:
    """Applies an entry's stored changes backwards or forwards, and gives the story."""
    entry, undoing = next_to(campaign, verb), verb == "undo"
    if entry is None:
        raise Illegal(f"There is nothing to {verb}.")
    if not seat.is_gm and entry.seat != seat.id:
        raise Forbidden(f"The command to {verb} isn't yours; ask the GM.")
    try:
        values = {
            key: patched(campaign.stored(key), change, backwards=undoing)
            for key, change in _changes_of(campaign, entry).items()
            if key not in NEVER_REWOUND
        }
    except ValueError:
        raise file.damaged(campaign.path) from None
    standing = "undone" if undoing else "stands"
    campaign.db.execute("UPDATE entries SET standing = ? WHERE id = ?", (standing, entry.id))
    word = "Undone" if undoing else "Redone"
    text = entry.story[0].text if entry.story else "a move that had told nothing yet."
    shown = () if entry.kind == "reveal" else entry.story
    public = next((one.public for one in shown if one.public), "")
    if entry.seat and not entry.story:  # a player's own, which told nothing
        public = text
    story = [Line(f"{word}: {text}", public and f"{word}: {public}")]
    campaign.record(values, story, line=verb, seat=seat.id, kind=verb, target=entry.id)
    return story


def to_reveal(campaign: Campaign, number: int | None) -> Entry:
    """That entry, or the latest secret one. Refused unless players miss some of it."""
    if number is None:
        latest = "SELECT id FROM entries e INDEXED BY secrets WHERE secret AND standing = 'stands'"
        latest += f" AND kind = 'command' AND NOT {_REVEALED} ORDER BY id DESC LIMIT 1"
        entry = _first(campaign, f"id = ({latest})")
        if entry is None:
            raise Illegal("The log has no secret left to reveal.")
    elif (entry := _first(campaign, "id = ?", number)) is None:
        raise Unknown(f"The log has no entry {number}; 'log' shows their numbers.")
    if all(one.public == one.text for one in entry.story):
        raise Illegal(f"The players can already read all of entry {entry.id}.")
    return entry


def made_by(campaign: Campaign, entry: Entry) -> tuple[set[int], list[tuple[int, Note]]]:
    """The ids and keys that a standing command gave out, and each note that it put on a sheet, with
    whose sheet that is. An answer in secret counts with all that led up to it."""
    keys, notes = set[int](), list[tuple[int, Note]]()
    step = entry if entry.kind == "command" and not entry.undone else None
    while step:
        changes = _changes_of(campaign, step)
        before, after = changes.get("serial", (0, 0))
        keys.update(range((before or 0) + 1, (after or 0) + 1))
        notes += [
            (int(key.split("/")[1]), decode(note))
            for key, change in changes.items()
            if key.startswith("creatures/") and key.endswith("/notes")
            for note in added_items(change)
        ]
        step = _asker(campaign, step, changes) if step.answers else None
    return keys, notes


def _asker(campaign: Campaign, answer: Entry, changes: Json) -> Entry | None:
    """The entry that opened the secret question which that one closed."""
    for key, change in changes.items():
        match change:
            case [{"$": "waiting", "secret": True}, None]:
                opened = "id < ? AND standing = 'stands' AND instr(changes, ?) ORDER BY id DESC"
                return _first(campaign, opened, answer.id, f'"{key}":[null,')
    return None
