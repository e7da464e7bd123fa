"""The Campaigns page: the shelf, and each campaign's backups. Its routes may change."""

import asyncio
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel

from onemore.app import campaigns
from onemore.errors import Illegal, Malformed, Refused, Unknown
from onemore.files import shown
from onemore.rulesets.common.ruleset import BASES
from onemore.storage import backups, copies, importing
from onemore.storage.file import explained
from onemore.storage.shelf import Shelf, name_shown, path_beside
from onemore.text import checked, pick, printable, visible
from onemore.ui.web.actions import DONE, Base
from onemore.ui.web.callers import Caller, TheGM, read_body
from onemore.ui.web.drawing import page
from onemore.ui.web.guards import body_limit
from onemore.ui.web.live_table import LiveTable

router = APIRouter()

MAX_NAME = 80
TO_THE_TABLE = DONE | {"go": "/gm"}


class Beginning(Base):
    name: str = ""
    sample: bool = False
    adventure: bool = False


class Which(BaseModel):
    id: str


class Naming(Which):
    name: str


class PuttingAway(Which):
    away: bool


class Restoring(Which):
    backup: int


class Listed(NamedTuple):
    id: str
    name: str
    label: copies.Label | None
    trouble: str
    """Why it has no label."""
    backups: list[backups.Backup]
    not_backed_up: str


def _listed(path: Path, shelf: Shelf | None) -> Listed:
    label, trouble, kept = None, "", backups.backups_of(path)
    try:
        label = copies.label_of(path)
    except Refused as error:
        trouble = str(error).replace(shown(path), "Its file")
    name = name_shown(label.name if label else _name_in(kept), path, shelf)
    failure = backups.FAILURES.get(path, "").replace(shown(path), "it")
    return Listed(printable(path.name), printable(name[:MAX_NAME]), label, trouble, kept, failure)


def _name_in(kept: list[backups.Backup]) -> str:
    try:
        return copies.label_of(kept[0].path).name if kept else ""
    except Refused:
        return ""


def _paths(table: LiveTable) -> list[Path]:
    """With no shelf, there is only the file that the server was given."""
    return table.shelf.campaigns() if table.shelf else [table.path]


def _path(table: LiveTable, id: str) -> Path:
    for path in _paths(table):
        if printable(path.name) == id:
            return path
    raise Unknown("That campaign isn't on the shelf; reload the page.")


def _shelf(table: LiveTable) -> Shelf:
    if table.shelf is None:
        raise Illegal("This table was started with one file; start it with no -c for the shelf.")
    return table.shelf


def _name(typed: str) -> str:
    if not visible(name := checked(typed, "A campaign's name", MAX_NAME)):
        raise Malformed("A campaign's name needs a letter or a sign that can be seen.")
    return name


def _untaken(table: LiveTable, name: str, ending: str = "") -> str:
    """For a name that the GM didn't type: numbered, if another campaign has it."""
    taken = {_listed(path, table.shelf).name for path in _paths(table) if path.exists()}
    start = f"{name[: MAX_NAME - len(ending) - 4]}{ending}"
    names = (start, *(f"{start} {number}" for number in range(2, len(taken) + 2)))
    return next(one for one in names if one not in taken)


def _when(at: float) -> str:
    return time.strftime("%d %b %Y, %H:%M", time.localtime(at)).lstrip("0")


async def first_page(caller: Caller) -> Response | None:
    """What the GM's link opens once the shelf has a campaign on it."""
    shelf = caller.table.shelf
    if shelf is None or not caller.seat.is_gm:
        return None
    found = await asyncio.to_thread(shelf.campaigns)
    return await asyncio.to_thread(campaigns_page, caller) if found else None


@router.get("/campaigns")
def campaigns_page(caller: TheGM) -> Response:
    table, shelf = caller.table, caller.table.shelf
    found = [_listed(path, shelf) for path in _paths(table) if path.exists()]
    current, away = printable(table.path.name), shelf.away() if shelf else []
    found.sort(key=lambda one: (one.id != current, -one.label.played if one.label else 0))
    hidden = [one for one in found if one.id in away and one.id != current]
    return page(
        caller,
        "campaigns.html",
        path="/campaigns",
        shelved=shelf is not None,
        folder=shown(table.path.parent.absolute()),
        current=current,
        campaigns=[one for one in found if one not in hidden],
        away=hidden,
        kept=backups.KEPT,
        when=_when,
    )


async def _bring_to_the_table(caller: Caller, path: Path) -> None:
    if path != caller.table.path:
        caller.request.app.state.table = await caller.table.hand_over_to(path)


@router.post("/page/begin")
async def begin(request: Request, caller: TheGM) -> dict[str, Any]:
    """The table's own file, while there is none; after that, another on the shelf."""
    asked, table = await read_body(request, Beginning), caller.table
    rules = pick(asked.rules, BASES, "base")
    lines = campaigns.SAMPLE * asked.sample + campaigns.ADVENTURE * asked.adventure
    typed = asked.name.strip() and _name(asked.name)

    def start() -> Path:
        if table.path.exists() and not table.shelf:
            raise Illegal("The campaign has begun already.")
        awaited = table.snapshot is None and not table.path.exists()
        path = table.path if awaited else _shelf(table).free_path()
        unnamed = _untaken(table, "My campaign") if table.shelf else ""
        campaigns.start(path, typed or unnamed, rules, lines)
        return path

    await _bring_to_the_table(caller, await table.write(start))
    return TO_THE_TABLE


@router.post("/page/campaigns/continue")
async def continue_(request: Request, caller: TheGM) -> dict[str, Any]:
    id = (await read_body(request, Which)).id
    await _bring_to_the_table(caller, await asyncio.to_thread(_path, caller.table, id))
    return TO_THE_TABLE


@router.post("/page/campaigns/rename")
async def rename(request: Request, caller: TheGM) -> dict[str, bool]:
    asked, table = await read_body(request, Naming), caller.table
    await table.write(lambda: copies.rename(_path(table, asked.id), _name(asked.name)))
    return DONE


@router.post("/page/campaigns/put-away")
async def put_away(request: Request, caller: TheGM) -> dict[str, bool]:
    asked, table = await read_body(request, PuttingAway), caller.table

    def note() -> None:
        if (path := _path(table, asked.id)) == table.path and asked.away:
            raise Illegal("That campaign is at the table; start or continue another first.")
        _shelf(table).put_away(path, asked.away)

    await table.write(note)
    return DONE


def _copy(table: LiveTable, of: Path, source: Path, ending: str) -> dict[str, Any]:
    """`source` is the campaign `of` itself, or a backup of it."""
    path = table.shelf.free_path() if table.shelf else path_beside(of)
    copies.copy_as(source, path, name := _untaken(table, _listed(of, table.shelf).name, ending))
    place = "on the shelf" if table.shelf else f"in {shown(path)}; open it with -c"
    return DONE | {"told": f"{name} is {place}."}


@router.post("/page/campaigns/copy")
async def copy(request: Request, caller: TheGM) -> dict[str, Any]:
    id, table = (await read_body(request, Which)).id, caller.table
    path = await asyncio.to_thread(_path, table, id)
    return await table.solve(lambda: _copy(table, path, path, " (copy)"))


@router.post("/page/campaigns/restore")
async def restore(request: Request, caller: TheGM) -> dict[str, Any]:
    asked, table = await read_body(request, Restoring), caller.table

    def work() -> dict[str, Any]:
        path = _path(table, asked.id)
        for one in backups.backups_of(path):
            if one.number == asked.backup:
                return _copy(table, path, one.path, f" (as of {_when(one.made)})")
        raise Unknown("That backup has made way for a newer one; reload the page.")

    return await table.solve(work)


@router.post("/page/campaigns/import")
@body_limit(importing.MAX_BYTES)
async def import_(
    request: Request, caller: TheGM, file: Annotated[str, Query(max_length=300)] = ""
) -> dict[str, Any]:
    """The body is a campaign's file or its export, and `file` is what that was called."""
    table = caller.table
    path = await asyncio.to_thread(_shelf(table).free_path)
    stem = " ".join(printable(file.rpartition(".")[0] or file).split())
    name = await asyncio.to_thread(_untaken, table, stem if visible(stem) else "Imported")
    with explained(path.parent), TemporaryDirectory() as folder:
        with (upload := Path(folder, "upload")).open("wb") as received:
            async for chunk in request.stream():
                await asyncio.to_thread(received.write, chunk)
        await table.analyse(campaigns.import_upload, upload, path, name)
    listed = await asyncio.to_thread(_listed, path, table.shelf)
    return DONE | {"told": f"{listed.name} is on the shelf."}
