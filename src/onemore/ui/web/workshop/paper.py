"""The Paper page, and the files that it hands out. A player's hold no secret."""

from collections.abc import Callable
from contextlib import ExitStack
from datetime import date
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import APIRouter, Query, Response

from onemore.app import Host, Reply
from onemore.app.character_files import character_json
from onemore.app.recap import recap_markdown
from onemore.app.tools import exports, packs
from onemore.engine.world.creatures import Creature
from onemore.engine.world.state import World
from onemore.errors import Forbidden, Illegal
from onemore.formats.paper import reference_pdf, sheet_pdf
from onemore.storage import Seat
from onemore.storage.seats import ONLOOKER
from onemore.text import folded, pick
from onemore.ui.web.callers import Anyone, Caller, TheGM
from onemore.ui.web.drawing import page
from onemore.ui.web.pages import rules_html
from onemore.ui.web.scenes import shown
from onemore.ui.web.workshop.downloads import download, download_from

router = APIRouter(prefix="/paper")

Words = Annotated[str, Query(max_length=200)]
Session = Annotated[int | None, Query(ge=-(10**9), le=10**9)]


def _theirs(world: World, seat: Seat) -> list[Creature]:
    return [
        one for one in world.characters() if seat.characters is None or one.id in seat.characters
    ]


def _named(world: World, seat: Seat, name: str) -> Creature:
    characters = {one.name: one for one in world.characters()}
    found = characters[pick(name, characters, "character")]
    if found not in _theirs(world, seat):
        raise Forbidden(f"{found.name} isn't yours; ask the GM for that sheet.")
    return found


def _reader(caller: Caller, secrets: bool) -> Seat:
    """Even the GM's paper is fit to hand over, unless the secrets are asked for."""
    if secrets and not caller.seat.is_gm:
        raise Forbidden("The secrets are for the GM alone.")
    return caller.seat if secrets else ONLOOKER


def _title(caller: Caller) -> str:
    return caller.table.now().name or caller.table.path.stem


def _made_from(path: Path, make: Callable[[Host], str]) -> str:
    """On a connection of its own, so no command waits while a long log is read. `make` pickles."""
    with Host(path) as host:
        return make(host)


def _recap(reader: Seat, session: int | None, full: bool, host: Host) -> str:
    return recap_markdown(host.campaign, reader, session, full=full)


def _write(tool: Callable[[Host, Path], Reply], campaign: Path, path: Path) -> None:
    with Host(campaign) as host:
        tool(host, path)


async def _written_by(caller: Caller, name: str, tool: Callable[[Host, Path], Reply]) -> Response:
    """The file that a tool writes, in a worker. With pictures, it is too large to pass whole."""
    with ExitStack() as unless_made:
        folder = TemporaryDirectory()
        path = Path(unless_made.enter_context(folder), "made")
        await caller.table.analyse(_write, tool, caller.host.path, path)
        unless_made.pop_all()
    return download_from(name, path, folder)


@router.get("")
def paper_page(caller: Anyone) -> Response:
    view = caller.table.now().view(ONLOOKER)
    world = view.world
    sheets = [shown(view, one) for one in _theirs(world, caller.seat)]
    has_typst = find_spec("typst") is not None
    return page(caller, "paper.html", sheets=sheets, session=world.session, has_typst=has_typst)


@router.get("/sheet.pdf")
async def sheet(
    caller: Anyone, name: Words = "", paper: Words = "a4", secrets: bool = False
) -> Response:
    """With no name it is blank, and `all` is the seat's characters who are in play."""
    view = caller.table.now().view(_reader(caller, secrets))
    world, title, whose = view.world, "Blank sheet", []
    if folded(name) == "all":
        title, whose = (
            "The party",
            [one for one in _theirs(world, caller.seat) if one in world.party()],
        )
        if not whose:
            raise Illegal("No character is in play; choose one by name, or a blank sheet.")
    elif name:
        whose = [_named(world, caller.seat, name)]
        title = whose[0].name
    pdf = await caller.table.analyse(sheet_pdf, world, [*map(view.sheet, whose)], paper)
    return download(f"{title}.pdf", pdf)


@router.get("/reference.pdf")
async def reference(caller: TheGM, paper: Words = "a4") -> Response:
    world = caller.world
    return download("Reference.pdf", await caller.table.analyse(reference_pdf, world, paper))


@router.get("/recap.md")
async def recap(
    caller: Anyone, session: Session = None, secrets: bool = False, full: bool = False
) -> Response:
    reader = _reader(caller, secrets)
    title = f"Session {session}" if session else "Recap"
    name = f"{title}{' in full' * full}{' with secrets' * secrets}.md"
    make = partial(_recap, reader, session, full)
    return download(name, await caller.table.analyse(_made_from, caller.host.path, make))


@router.get("/recap")
async def recap_page(
    caller: Anyone, session: Session = None, secrets: bool = False, full: bool = False
) -> Response:
    make = partial(_recap, _reader(caller, secrets), session, full)
    text = await caller.table.analyse(_made_from, caller.host.path, make)
    asked = {"secrets": secrets} | ({"session": session} if session else {})
    html = await caller.table.solve(lambda: rules_html(None, text))
    return page(caller, "recap.html", text=text, html=html, asked=asked, full=full)


@router.get("/character.json")
async def character(caller: TheGM, name: Words) -> Response:
    world = caller.world
    found = _named(world, caller.seat, name)
    return download(f"{found.name}.json", character_json(world, found))


@router.get("/campaign.json")
async def campaign(caller: TheGM) -> Response:
    name = f"{_title(caller)}.json"
    return await _written_by(caller, name, exports.export)


@router.get("/pack.toml")
async def pack(caller: TheGM) -> Response:
    name = f"{_title(caller)} pack.toml"
    return await _written_by(caller, name, packs.pack_make)


@router.get("/backup.onemore")
async def backup(caller: TheGM) -> Response:
    name = f"{_title(caller)} {date.today()}.onemore"
    return await _written_by(caller, name, exports.backup)
