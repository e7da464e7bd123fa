"""Writing a file whole or not at all, by way of a draft."""

import errno
import os
import re
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from onemore.errors import Illegal
from onemore.files import shown

_DRAFT = r"\.onemore-(?:([0-9]{1,9})-)?[0-9a-f]{12}\.draft(?:-journal)?"
ABANDONED_AFTER = 24 * 3600
"""Seconds after which a draft is nobody's, even if the number of its process is in use."""


def _is_abandoned(draft: Path, maker: int) -> bool:
    """Whether the process that made the draft has ended, or the draft is too old."""
    if maker and os.name == "posix":  # on Windows, this would end the process
        try:
            os.kill(maker, 0)
        except ProcessLookupError:
            return True
    return time.time() - draft.stat().st_mtime > ABANDONED_AFTER


def _clear_abandoned_drafts(folder: Path) -> None:
    for draft in folder.glob(".onemore-*.draft*"):
        if found := re.fullmatch(_DRAFT, draft.name):
            with suppress(OSError):  # it is another user's, or has just gone
                if _is_abandoned(draft, int(found[1] or 0)):
                    draft.unlink()


@contextmanager
def _draft_name(folder: Path) -> Iterator[Path]:
    """A free name, which is cleared afterwards; or after a kill, by the next write there."""
    _clear_abandoned_drafts(folder)
    draft = folder / f".onemore-{os.getpid()}-{os.urandom(6).hex()}.draft"
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """An empty, private file in that folder, removed afterwards."""
    with _draft_name(folder) as draft:
        draft.touch(0o600, exist_ok=False)
        yield draft


def draft_aside() -> AbstractContextManager[Path]:
    """A draft in the system's temporary folder."""
    from tempfile import gettempdir

    return draft_in(Path(gettempdir()))


def mode_of(path: Path) -> int:
    """The mode for a copy of that file: its own, except that the owner can always write to it."""
    return path.stat().st_mode & 0o666 | 0o600


def private_like(path: Path | None) -> int | None:
    """The mode for something new that is made from that file: private if it is, or else usual."""
    with suppress(OSError):
        if path and mode_of(path) == 0o600:
            return 0o600
    return None


def _set_mode(path: Path, mode: int | None) -> None:
    if mode is not None:
        with suppress(OSError):  # a memory stick has no modes
            path.chmod(mode)


def _copy(source: Path, target: BinaryIO) -> None:
    from shutil import copyfileobj

    with source.open("rb") as whole:
        copyfileobj(whole, target)
    target.flush()
    os.fsync(target.fileno())  # or a power cut could leave the name on nothing


def _copy_nameless(source: Path, path: Path, mode: int | None) -> bool:
    """Copies to a file that Linux names only once it is whole. False where that can't be done."""
    if not hasattr(os, "O_TMPFILE"):
        return False
    with (
        suppress(OSError),
        os.fdopen(os.open(path.parent, os.O_TMPFILE | os.O_WRONLY, mode or 0o666), "wb") as new,
    ):
        _copy(source, new)
        # Python follows the link only when it is given a descriptor, which this path leaves unused.
        os.link(f"/proc/self/fd/{new.fileno()}", path, src_dir_fd=new.fileno())
        return True
    return False


def put_in_place(source: Path, path: Path, *, overwrite: bool, mode: int | None = None) -> None:
    """Copies a file so that it appears whole. Raises FileExistsError, unless it may overwrite."""
    _clear_abandoned_drafts(path.parent)
    if not os.path.lexists(path) and _copy_nameless(source, path, mode):
        _set_mode(path, mode)  # the umask may have taken from it
        return
    with _draft_name(path.parent) as draft:
        if not _copy_nameless(source, draft, mode):
            draft.touch(mode or 0o666, exist_ok=False)
            with draft.open("wb") as new:
                _copy(source, new)
        name_draft(draft, path, overwrite=overwrite, mode=mode)


def name_draft(draft: Path, path: Path, *, mode: int | None, overwrite: bool = False) -> None:
    """Makes a draft the file, on the same disk. Raises FileExistsError, unless it may overwrite."""
    with draft.open("r+b") as written:
        os.fsync(written.fileno())
    _set_mode(draft, mode)
    if not overwrite:
        with suppress(OSError):  # the name is taken, or this is a memory stick, with no links
            path.hardlink_to(draft)  # unlike a rename, it never replaces a file
            return
        if os.path.lexists(path):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
    try:
        draft.replace(path)
    except PermissionError:  # Windows replaces no file that is open
        raise Illegal(
            f"'{shown(path)}' can't be replaced; close whatever has it open, or name another file."
        ) from None


@contextmanager
def drafted(path: Path, *, overwrite: bool, spare: Path, copy: bool = False) -> Iterator[Path]:
    """A draft that becomes the file once whole. `spare`, the campaign, is never written over.

    A `copy` of the campaign has its mode.
    """
    name = f"'{shown(path)}'"
    try:
        if path.exists():
            if not path.is_file() or (spare.exists() and path.samefile(spare)):
                raise Illegal(f"{name} can't be written over; name another file.")
            if not overwrite:
                raise Illegal(f"{name} exists already; name another file, or add --overwrite.")
        with draft_aside() as draft:
            yield draft
            put_in_place(draft, path, overwrite=overwrite, mode=mode_of(spare) if copy else None)
    except OSError as error:
        raise Illegal(f"Can't write {name}: {error.strerror}.") from None
