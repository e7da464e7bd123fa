"""Putting a backup in its campaign's place, and keeping what was there."""

import shutil
import sqlite3
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from onemore.drafts import draft_in, mode_of, name_draft
from onemore.errors import Illegal, Unknown
from onemore.files import shown
from onemore.storage import backups, copies, file, links
from onemore.storage.campaign import Campaign
from onemore.storage.migrating import disarm_copies


class Restored(NamedTuple):
    path: Path
    """The campaign's file."""
    kept: Path | None = None
    """Where the file that it replaced is now."""


def numbered(campaign: Path, number: int) -> backups.Backup:
    for one in backups.backups_of(campaign):
        if one.number == number:
            return one
    raise Unknown(f"There is no backup {number} to restore; it may have made way for a newer one.")


def present(campaign: Path) -> copies.Label | None:
    """The label of whatever has that name; None if it is missing or too damaged to have one."""
    with suppress(file.Damaged):
        if campaign.exists():
            file.check_is_file(campaign)
            return copies.label_of(campaign)
    return None


def restore(campaign: Path, backup: Path, free_path: Callable[[], Path]) -> Restored:
    """Makes the backup the campaign, with the links and seats that it has now.

    If another campaign has taken the file's name, this one comes back at `free_path()`. Refused,
    with nothing changed, if the backup is damaged or was never this file's.
    """
    with backups.one_at_a_time, file.explained(campaign):
        file.check_is_file(backup)
        if campaign.exists() and campaign.samefile(backup):
            raise Illegal("That is the campaign itself; name a backup of it.")
        id, now = copies.label_of(backup).id, present(campaign)
        if now and now.id != id:
            restored = _bring_back(campaign, backup, id, free_path)
        elif campaign.exists():
            restored = Restored(campaign, _replace(campaign, backup, now))
        else:
            campaign.parent.mkdir(parents=True, exist_ok=True)
            copies.copy_whole(backup, campaign)
            restored = Restored(campaign)
        disarm_copies(restored.path)
        with Campaign.open(restored.path) as opened, opened.writing():
            links.note_seats(opened.db, restored.path)
    return restored


def _bring_back(old: Path, backup: Path, id: str, free_path: Callable[[], Path]) -> Restored:
    """Gives a lost campaign a new file, and its backups and its players' link with it."""
    if not (own := [one.path for one in backups.backups_of(old) if one.label.id == id]):
        raise Illegal(f"{shown(backup)} is of another campaign; open it with -c.")
    copies.copy_whole(backup, path := free_path())
    links.move_door(id, old, path)
    folder = backups.next_path(path, "").parent
    for one in own:
        one.rename(folder / one.name)
    return Restored(path)


def _replace(campaign: Path, backup: Path, now: copies.Label | None) -> Path:
    """Writes through SQLite, so that a crash's journal or a live server can't mix with it."""
    with (
        draft_in(campaign.parent) as draft,
        copies.checked_copy(backup, draft) as good,
        campaign.open("r+b") as raw,  # closed last, as that drops the connection's lock
        ExitStack() as stack,
    ):
        if now and now.name:
            copies.set_name(good, now.name)
        try:
            with file.explained(campaign):
                db = stack.enter_context(closing(file.connect(campaign)))
                _lock(db, campaign)
        except file.Damaged:  # so nobody else can be writing to it either
            stack.close()
            kept = _keep(raw, campaign)
            file.drop_journal(campaign)
            raw.truncate(0)
            db = stack.enter_context(closing(file.connect(campaign)))
        else:
            kept = _keep(raw, campaign)
        good.backup(db)
    return kept


def _lock(db: sqlite3.Connection, campaign: Path) -> None:
    """Notes the file's seats, and shuts every other connection out until this one closes."""
    db.execute("BEGIN EXCLUSIVE")
    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    with suppress(file.Damaged), file.explained(campaign):
        if file.format_of(db, campaign) == file.FORMAT:
            links.note_seats(db, campaign)
    db.rollback()


def _keep(raw: BinaryIO, campaign: Path) -> Path:
    """Copies the file as it is to the folder of backups. Gives its name there."""
    kept = backups.next_path(campaign, "damaged")
    with draft_in(kept.parent) as draft:
        with draft.open("wb") as copy:
            raw.seek(0)
            shutil.copyfileobj(raw, copy)
        if copies.is_sound(draft):
            kept = backups.next_path(campaign, f"session-{copies.label_of(draft).session}-replaced")
        name_draft(draft, kept, mode=mode_of(campaign))
    return kept
