"""The routes that other programs may rely on."""

from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from onemore.app import Reply
from onemore.app.advice import advised
from onemore.app.views import View
from onemore.errors import Forbidden
from onemore.rulesets.core.commands.kinds import character_named
from onemore.storage import Campaign, seats
from onemore.storage.file import FileError
from onemore.ui.web import maps
from onemore.ui.web.callers import Anyone, Caller, read_body
from onemore.ui.web.snapshots import NO_CAMPAIGN

router = APIRouter(prefix="/api")


class Command(BaseModel):
    line: str = Field(description="A command, as typed at the prompt", examples=["save Ana dex"])
    key: str | None = Field(None, max_length=200, description="Makes a retry safe")


class Taking(BaseModel):
    character: str = Field(max_length=200)


def _described(body: type[BaseModel] | None, answers: dict[int, str]) -> dict[str, Any]:
    answers |= {401: "The token is missing or wrong", 429: "Too many requests"}
    extra: dict[str, Any] = {"security": [{"token": []}]}
    if body:
        answers[413] = "The body is too large"
        content = {"application/json": {"schema": body.model_json_schema()}}
        extra["requestBody"] = {"required": True, "content": content}
    responses = {status: {"description": text} for status, text in sorted(answers.items())}
    return {"responses": responses, "openapi_extra": extra}


async def give(caller: Caller, command: Command, *, real: bool | None = None) -> Reply:
    if caller.seat.id == seats.ONLOOKER.id:
        raise Forbidden("The join link only takes a seat; take a character first.")
    return await caller.table.run(caller.seat, command.line, command.key or "", real=real)


def status_of(reply: Reply) -> int:
    return 200 if reply.ok else 403 if reply.code == Forbidden.code else 422


@router.post("/commands", **_described(Command, {403: "Not this seat's to give", 422: "Refused"}))
async def commands(request: Request, caller: Anyone) -> JSONResponse:
    """Run a game command. A `key` seen before gets its first answer, and does nothing."""
    reply = await give(caller, await read_body(request, Command))
    return JSONResponse(reply.json(), status_of(reply))


@router.get("/state", **_described(None, {}))
async def state(caller: Anyone) -> Response:
    """What `show` gives, with the recent `log`, the `pending` questions, and which characters are
    `yours`, as far as this seat may see them. The WebSocket `/api/live` sends the same, without
    advice, on connecting and after every change."""
    await caller.table.refresh()
    if caller.table.trouble:
        raise FileError(caller.table.trouble)
    if (snapshot := caller.table.snapshot) is None:
        return Response(NO_CAMPAIGN, media_type="application/json")
    view = snapshot.view(caller.seat)
    pending = asked = view.questions
    if asked and view.world.rulings.advice == "on":
        pending = await caller.table.adviser.call(advised, view.world, asked, view.gm)
    return Response(snapshot.state(view.seat, pending), media_type="application/json")


@router.get("/map", response_class=Response, **_described(None, {404: "There is nothing to see"}))
async def map(caller: Anyone) -> Response:
    """The map that the party is on, or else the present adventure's first, as a PNG or a JPEG of
    what this seat may see."""
    return await maps.usual_picture(caller.table, caller.seat.is_gm)


def _take(campaign: Campaign, name: str) -> str:
    """Gives the token of a new seat, which holds that character."""
    id, token = seats.open_seat(campaign)
    seats.hold(campaign, id, character_named(View(campaign.world, seats.ONLOOKER).world, name))
    return token


@router.post(
    "/seats", **_described(Taking, {403: "Not the join token", 409: "Taken", 422: "Refused"})
)
async def take_seat(request: Request, caller: Anyone) -> dict[str, str]:
    """With the join token, take a free character. The answer holds the new seat's `token`."""
    if caller.seat.id > 0:
        raise Forbidden("A seat is taken with the join token; ask the GM for the link.")
    name = (await read_body(request, Taking)).character
    await caller.table.refresh()
    return {"token": await caller.table.change(lambda campaign: _take(campaign, name))}
