"""The documents in a file, in a folder and the folders in it, or in several uploads."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePath
from typing import TypeVar, TypeVarTuple

from onemore.errors import Malformed, Refused
from onemore.files import file_bytes, shown
from onemore.formats.documents.blocks import FRONT_MATTER, Document, Folder
from onemore.formats.documents.limits import (
    MAX_BYTES,
    MAX_CHARACTERS,
    MAX_FILES,
    MAX_LINES,
    READING,
    at_most,
)
from onemore.formats.documents.opening import ENDINGS, PICTURES, opened, pasted
from onemore.processes import Progress, capped, report
from onemore.text import few, folded, listed, printable

_HIDDEN = re.compile(r"\.|~\$|__MACOSX|.+_files$")  # the last is what a saved page loads
_TEXT, _SHORT = (".md", ".txt", ".csv", ".json"), 100_000
T = TypeVar("T")
Ts = TypeVarTuple("Ts")
_EMBED = re.compile(r" *!\[\[(?:[^\[\]|]*/)?([^\[\]|#/0-9]+)\]\] *")
File = tuple[str, Callable[[], bytes]]


def at_path(path: Path) -> Folder:
    """The file or the folder. Nothing that a file links to is read."""
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir can raise)
        return Folder(path.stem, [opened(file_bytes(path, MAX_BYTES), path.name)])
    warnings: list[str] = []
    files = [
        (shown(Path(one.relative_to(path).as_posix())), partial(file_bytes, one, MAX_BYTES))
        for one in _files_in(path, warnings)
    ]
    return _folder(printable(path.resolve().name), files, warnings)


def in_a_worker(
    read: Callable[[Path, *Ts], T], path: Path, *args: *Ts, progress: Progress = str
) -> T:
    """`read(path, *args)` under the cap on time and memory. A short text needs no worker."""
    with suppress(OSError):
        if path.suffix.lower() in _TEXT and path.is_file() and path.stat().st_size < _SHORT:
            return read(path, *args)
    return capped(READING, progress, read, path, *args)


def uploaded(uploads: Sequence[tuple[str, bytes]]) -> Folder:
    """Files by their names, which may have folders in them. A paste has no name."""
    if len(uploads) == 1:
        return Folder(PurePath(uploads[0][0]).stem, [opened(uploads[0][1], uploads[0][0])])
    tops = {name.rpartition("/")[0].partition("/")[0] for name, _ in uploads}
    top = tops.pop() if len(tops) == 1 else ""
    files = [
        (printable(name.removeprefix(f"{top}/")), partial(bytes, data))
        for name, data in uploads
        if not any(map(_HIDDEN.match, name.split("/")))
    ]
    return _folder(printable(top), files, [])


def with_embeds(folder: Folder) -> Folder:
    """With each note that another shows inside itself, as `![[Pit]]` does, written out there. One
    with a number in its name is a room, and stays apart."""
    notes = {folded(PurePath(it.name).stem): it for it in folder.documents if it.form == "markdown"}
    embedded, documents, size = set[str](), list[Document](), 0
    for one in folder.documents:
        inside: dict[int, str] = {}
        for at, line in enumerate(one.lines if one.form == "markdown" else ()):
            found = _EMBED.fullmatch(line.raw)
            if found and (note := notes.get(folded(found[1]), one)) is not one:
                inside[at] = _as_embedded(note) or line.raw
                at_most(size := size + len(inside[at]), MAX_CHARACTERS, "characters", "The folder")
                embedded.add(note.name)
        raws = (inside.get(at, line.raw) for at, line in enumerate(one.lines))
        documents.append(pasted("\n".join(raws), one.name) if inside else one)
    apart = [it for it in documents if it.name not in embedded]
    return folder._replace(documents=apart or documents)


def _as_embedded(note: Document) -> str:
    """Without its front matter, and with its headings in bold, so that they end no room."""
    starts = (it.start for it in note.blocks if it.lines[0].fence != FRONT_MATTER)
    lines = note.lines[next(starts, len(note.lines)) :]
    return "\n".join(f"**{it.marked}**" if it.is_heading else it.raw for it in lines)


def _files_in(folder: Path, warnings: list[str]) -> Iterator[Path]:
    """Hidden files are skipped, and no link is followed."""
    waiting, seen, size = [folder], 0, 0
    while waiting:
        here = waiting.pop()
        try:
            with os.scandir(here) as scan:
                entries = [entry for entry in scan if not _HIDDEN.match(entry.name)]
            at_most(seen := seen + len(entries), MAX_FILES, "files", "The folder")
            for entry in entries:
                path = Path(entry.path)
                if entry.is_symlink() or path.resolve().parent != here.resolve():  # or a junction
                    warnings.append(f"{printable(entry.name)} is a link, and wasn't followed.")
                elif entry.is_dir():
                    waiting.append(path)
                else:
                    size += entry.stat().st_size * entry.name.lower().endswith(ENDINGS)
                    at_most(size, MAX_BYTES, "bytes to read", "The folder")
                    yield path
        except OSError as error:
            warnings.append(f"Can't read '{shown(here)}': {error.strerror}.")


def _in_order(file: File) -> list[object]:
    """A folder's own files before those of its folders, and 2 before 10."""
    steps = [re.split("([0-9]{1,9})", step) for step in file[0].casefold().split("/")]
    return [
        (step is not steps[-1], [int(one) if at % 2 else one for at, one in enumerate(step)])
        for step in steps
    ]


def _folder(name: str, files: Iterable[File], warnings: list[str]) -> Folder:
    """A file that can't be read is left out, with a warning. Refused if they all are."""
    documents, others, lines, files = list[Document](), [], 0, sorted(files, key=_in_order)
    for number, (file, content) in enumerate(files, 1):
        if not file.lower().endswith(ENDINGS):
            others.append(file)
            continue
        report(f"File {number:,} of {len(files):,}")
        try:
            documents.append(opened(content(), file))
        except Refused as refusal:
            warnings.append(f"{file} was left out. {refusal}")
        else:
            at_most(lines := lines + len(documents[-1].lines), 5 * MAX_LINES, "lines", "The folder")
    if not documents:
        why = warnings[0] if warnings else f"None ends in {listed(ENDINGS, 'or')}."
        raise Malformed(f"There is no file that can be read. {why}")
    if pictures := [one for one in others if one.lower().endswith(PICTURES)]:
        warnings.append(f"Pictures aren't read, but 'map add' takes a map: {few(pictures)}.")
    if others := [one for one in others if not one.lower().endswith(PICTURES)]:
        warnings.append(f"Left out, as onemore reads no such file: {few(others, 5)}.")
    return Folder(name, documents, tuple(sorted(warnings)))
