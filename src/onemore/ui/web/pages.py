"""The pages, and the two links that lead to them."""

from collections.abc import Sequence
from hmac import compare_digest
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from markdown_it.token import Token
from markupsafe import Markup, escape

from onemore.app.searching import words_of
from onemore.engine.world.rulings import chosen, settings_on
from onemore.engine.world.state import SeenWorld
from onemore.errors import Unknown
from onemore.formats import rulebook
from onemore.rulesets.core import markdown
from onemore.storage import history
from onemore.ui.web import campaigns, parts
from onemore.ui.web.advice import NO_ADVICE
from onemore.ui.web.callers import (
    ROLES,
    Anyone,
    Caller,
    TheGM,
    caller_as,
    caller_with,
    cookie,
    leave_cookie,
    table_of,
)
from onemore.ui.web.danger import known_danger
from onemore.ui.web.drawing import page
from onemore.ui.web.linking import known_in

router = APIRouter()

PAGE = 50
Words = Annotated[str, Query(max_length=200)]
_markdown = markdown.parser()


def _code(_: object, tokens: Sequence[Token], at: int, __: object, rulings: dict[str, str]) -> str:
    """Inline code. A setting, written `name=a|b`, is followed by the choice in force."""
    code = tokens[at].content
    chosen = "|" in code and rulings.get(code.partition("=")[0])
    in_force = f" <mark>in force: {escape(chosen)}</mark>" if chosen else ""
    return f"<code>{escape(code)}</code>{in_force}"


_markdown.add_render_rule("code_inline", _code)


def rules_html(world: SeenWorld | None, text: str) -> Markup:
    """Markdown from the rule book, with the campaign's rulings. HTML in the text is escaped."""
    choices = chosen(world.rulings, world.rules) if world else {}
    rulings = {name: choices[name] for name in settings_on(world.rules)} if world else {}
    return Markup(_markdown.render(text, rulings))


def table_shown(caller: Caller, id: str) -> dict[str, Any]:
    """The result of `table show`. It reads the file, so keep it off the event loop."""
    shown = caller.host.run(["table", "show", "--", id])
    if not shown.ok:
        raise Unknown(shown.error)
    return dict(shown.result)


async def _live_page(caller: Caller) -> HTMLResponse:
    await caller.table.refresh()
    snapshot = caller.table.snapshot
    danger = known_danger(caller.table, snapshot) if snapshot and caller.seat.is_gm else None
    now = parts.of(snapshot, caller.seat, NO_ADVICE, danger)
    drawn = {id: parts.drawn(part) for id, part in now.items()}
    name = "gm" if caller.seat.is_gm else "play"
    return page(
        caller, f"{name}.html", parts=drawn, board=parts.board(caller.seat.is_gm), path=f"/{name}"
    )


@router.get("/")
async def home(caller: Anyone) -> Response:
    return RedirectResponse("/gm" if caller.seat.is_gm else "/play")


@router.get("/gm")
async def gm(caller: TheGM) -> Response:
    return await _live_page(caller)


@router.get("/play")
async def play(request: Request) -> Response:
    return await _live_page(caller_as(request, ROLES[1:]))


@router.get("/gm/{token}")
@router.get("/join/{token}")
async def link(request: Request, token: str) -> Response:
    """Swaps the token for a cookie. The page then takes it out of the address bar."""
    table, role = table_of(request), request.url.path.split("/")[1]
    caller = caller_with(
        request, token if compare_digest(table.links[role].encode(), token.encode()) else ""
    )
    if role == "join" and (seat := cookie(request, "seat")):
        caller = caller_with(request, seat)
    response = await campaigns.first_page(caller) or await _live_page(caller)
    leave_cookie(response, table, role, token)
    return response


@router.get("/log")
def log(
    caller: Anyone, search: Words = "", before: Annotated[int, Query(ge=0, le=10**15)] = 0
) -> Response:
    campaign = caller.host.campaign
    with campaign.reading():
        found = history.page(campaign, caller.seat, PAGE + 1, before, *words_of(search))
        view = caller.host.view
        entries, known = view.told(found[-PAGE:]), known_in(view.world, view.gm)
    older = found[1].id if len(found) > PAGE else 0
    return page(
        caller, "log.html", entries=entries, search=search, before=before, older=older, known=known
    )


@router.get("/rules")
def rules(caller: Anyone, topic: Words = "") -> Response:
    snapshot, topic = caller.table.snapshot, topic.strip()
    world = snapshot.view(caller.seat).world if snapshot else None
    text, missing = "", ""
    try:
        text = (
            rulebook.look_up(world, topic, [])
            if topic
            else rulebook.whole(world).partition("\n")[2]
        )
    except Unknown:
        missing = topic
    sections = dict.fromkeys(rule.section for rule in rulebook.numbered_rules())
    context = {
        "text": rules_html(world, text),
        "topic": topic,
        "missing": missing,
        "sections": sections,
    }
    return page(caller, "rules.html", **context)


@router.get("/rulings")
def rulings(caller: TheGM) -> Response:
    world = caller.host.world
    settings = settings_on(world.rules)
    return page(
        caller, "rulings.html", settings=settings, chosen=chosen(world.rulings, world.rules)
    )


@router.get("/rows")
def rows(caller: TheGM, table: Words = "insanities") -> Response:
    shown = table_shown(caller, table)
    tables = caller.host.run("table list").result["tables"]
    return page(caller, "rows.html", table=shown, tables=tables)
