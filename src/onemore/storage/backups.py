"""The backups that make themselves, in a folder beside the campaign."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import accumulate
from pathlib import Path
from threading import RLock, Thread
from typing import NamedTuple

from onemore.drafts import mode_of
from onemore.errors import Refused
from onemore.storage import file
from onemore.storage.copies import Label, copy_whole, is_sound, label_of
from onemore.storage.migrating import disarm_copies

KEPT = 20
DAYS = 14
"""Besides the latest `KEPT`, so many days of play keep their last one, as do months and years."""
ROOM, FEWEST = 500_000_000, 3
"""The latest, the days' and the months' each stop at so many bytes, once there are so many."""
_NAME = re.compile(r"([0-9]{1,9})-session-([0-9]{1,9})(-replaced)?\.onemore")

FAILURES: dict[Path, str] = {}
"""By campaign: why the latest backup that this process tried wasn't made."""
one_at_a_time = RLock()


class Backup(NamedTuple):
    number: int
    session: int
    made: float
    path: Path
    label: Label
    replaced: bool
    """Whether it is the campaign as a restore found it. Such a one is never dropped."""
    size: int

    @property
    def when(self) -> str:
        return date_of(self.made)


def date_of(at: float) -> str:
    return time.strftime("%d %b %Y, %H:%M", time.localtime(at)).lstrip("0")


@lru_cache(8192)  # the shelf's page lists every campaign's
def _label(path: Path, _: file.Stamp) -> Label:
    return label_of(path)


def backups_of(campaign: Path) -> list[Backup]:
    """The backups of each campaign that has had that file's name, but for any that can't be read.

    They come newest first: by number, as a laptop's clock may go back.
    """
    found = []
    for path in file.backups_folder(campaign).glob("*.onemore"):
        with suppress(OSError, Refused):  # or it has just made way for a newer one
            if named := _NAME.fullmatch(path.name):
                stamp, (number, session, replaced) = file.stamp(path), named.groups()
                made, label = stamp.modified / 1e9, _label(path, stamp)
                facts = int(number), int(session), made, path, label, bool(replaced), stamp.size
                found.append(Backup(*facts))
    return sorted(found, reverse=True)


def next_path(campaign: Path, ending: str) -> Path:
    """A name for the next backup, in a folder that is made if need be."""
    folder, mode = file.backups_folder(campaign), mode_of(campaign)
    folder.mkdir(mode | (mode & 0o444) >> 2, exist_ok=True)  # whoever may read it may enter
    numbers = (re.match("[0-9]{1,9}(?=-)", path.name) for path in folder.iterdir())
    last = max((int(one[0]) for one in numbers if one), default=0)
    return folder / f"{last + 1}-{ending}.onemore"


def back_up(campaign: Path) -> None:
    """Makes a backup unless nothing has happened since the last, then thins the older ones."""

    def own() -> list[Backup]:
        return [one for one in backups_of(campaign) if one.label.id == label.id]

    label = label_of(campaign)
    disarm_copies(campaign)
    if (older := own()) and older[0].label == label and is_sound(older[0].path):
        return
    with file.explained(file.backups_folder(campaign)):
        copy_whole(campaign, path := next_path(campaign, f"session-{label.session}"))
        if (session := label_of(path).session) != label.session:  # it began just then
            path.rename(path.with_stem(f"{path.stem.rpartition('-')[0]}-{session}"))
        for one in list(_needless([one for one in own() if not one.replaced])):
            one.path.unlink(missing_ok=True)


def _needless(backups: list[Backup]) -> Iterator[Backup]:
    """Each of the older ones whose day, or else month, or else year, has a later sound one."""
    # The latest entry dates a backup even when its folder has been copied.
    dated = [(time.localtime(min(one.made, one.label.played))[:3], one) for one in backups]

    def recent(span: int, most: int) -> list[tuple[int, ...]]:
        """The latest days or months whose last backups there is room for."""
        last_of: dict[tuple[int, ...], Backup] = {}
        for day, one in dated:
            last_of.setdefault(day[:span], one)
        return list(last_of)[: _afforded([*last_of.values()], most)]

    days, months, sound = recent(3, DAYS), recent(2, len(backups)), cache(is_sound)
    for place, (day, one) in list(enumerate(dated))[_afforded(backups, KEPT) :]:
        span = 3 if day in days else 2 if day[:2] in months else 1
        if any(other[:span] == day[:span] and sound(later.path) for other, later in dated[:place]):
            yield one


def _afforded(backups: list[Backup], most: int) -> int:
    """How many of the first there is room for."""
    fit = sum(total <= ROOM for total in accumulate(one.size for one in backups))
    return min(most, max(FEWEST, fit))


def back_up_soon(campaign: Path, warn: Callable[[str], None] | None = None) -> Thread:
    """Runs `back_up` on a thread, awaited at exit. A failure goes to `FAILURES` and `warn`."""

    def attempt() -> None:
        with one_at_a_time:
            try:
                back_up(campaign)
                FAILURES.pop(campaign, None)
            except Refused as error:
                FAILURES[campaign] = str(error)
                if warn:
                    warn(f"No backup was made. {error}")

    thread = Thread(target=attempt, name="backup", daemon=False)
    thread.start()
    return thread
