"""Checking a campaign's file, rescuing a damaged one, and going back to a backup."""

import re
from pathlib import Path
from typing import Annotated

from onemore.app import Host, Reply, tool
from onemore.app.tools.definition import file
from onemore.engine.commands import Where
from onemore.errors import Illegal
from onemore.files import shown
from onemore.storage.shelf import path_beside
from onemore.text import printable

BACKUP = file("A number from 'backups list', or a file made by 'backup'")._replace(label="N|FILE")


@tool("doctor --rescue saved.onemore", where=Where.LAPTOP)
def doctor(
    host: Host,
    *,
    rescue: Annotated[Path | None, file("A new file, for all that can be saved")] = None,
) -> Reply:
    """Check the campaign against its own history. It is never changed."""
    from onemore.storage import rescue as rescuing
    from onemore.storage.salvage import salvage_from

    salvage = salvage_from(host.path)
    if rescue:
        lost = rescuing.rescue(salvage, host.path, rescue)
        told = [f"Lost: {one}" for one in lost] or ["Nothing was lost."]
        saved = f"The campaign is rescued into {shown(rescue)}; open it with -c."
        return Reply({"file": str(rescue), "lost": lost}, [saved, *told])
    if faults := rescuing.faults_in(salvage):
        raise Illegal(
            f"{shown(host.path)} is damaged. {' '.join(faults[:3])} "
            "'doctor --rescue NEW' saves what is left in a new file, or see 'backups list'."
        )
    entries = len(salvage.records.entries)
    told = [f"{shown(host.path)} is sound: its history, to entry {entries:,}, gives its state."]
    told += [printable(f"But {it} is gone; add it again.") for it in rescuing.gone_from(salvage)]
    return Reply({"entries": entries}, told)


@tool("backups list", where=Where.LAPTOP)
def backups_list(host: Host) -> Reply:
    """List the backups that made themselves, newest first, even if the campaign's file is lost."""
    from onemore.storage.backups import backups_of
    from onemore.storage.restoring import present

    now, found, told = present(host.path), [], []
    for one in backups_of(host.path):
        name, lost = printable(one.label.name), bool(now and now.id != one.label.id)
        facts = {"number": one.number, "made": int(one.made), "session": one.session, "name": name}
        found.append(facts | {"replaced": one.replaced, "lost": lost, "file": str(one.path)})
        whose = f", of {name or 'another campaign'}, which had this file's name" * lost
        why = ", as a restore found it" * one.replaced
        told.append(f"{one.number}: {one.when}, in session {one.session}{why}{whose}.")
    return Reply({"backups": found}, told or [f"{shown(host.path)} has no backups."])


@tool("backups restore 12", where=Where.LAPTOP)
def backups_restore(host: Host, backup: Annotated[Path, BACKUP]) -> Reply:
    """Go back to a backup, even while the table is live. What it replaces is kept."""
    from onemore.storage.restoring import numbered, restore

    if re.fullmatch("[0-9]{1,9}", str(backup)):
        backup = numbered(host.path, int(backup.name)).path
    path, kept = restore(host.path, backup, lambda: path_beside(host.path))
    told = [f"The campaign is restored, in {shown(path)}."]
    if path != host.path:
        told.append("Its old name is another campaign's now, so open it with -c.")
    if kept:
        told.append(f"What it replaced is kept, in {shown(kept)}.")
    return Reply({"file": str(path), "kept": kept and str(kept)}, told)
