"""The journal's own page, and its pictures."""

from contextlib import suppress

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import JSONResponse
from pydantic import Field, ValidationError

from onemore.app.tools.definition import order_from
from onemore.engine.words import split
from onemore.engine.world.journal import pages_of
from onemore.engine.world.pictures import Picture
from onemore.errors import Malformed
from onemore.formats.picture_limits import MAX_BYTES
from onemore.rulesets.core.journal import listed_pages
from onemore.storage.seats import ONLOOKER
from onemore.text import printable
from onemore.ui.web import api
from onemore.ui.web.callers import Anyone, Caller, TheGM, admit_to_the_room, any_caller, table_of
from onemore.ui.web.drawing import page
from onemore.ui.web.guards import MAX_BODY, body_limit
from onemore.ui.web.pictures import decoded, picture_response, stored_bytes

router = APIRouter()


class Written(api.Command):
    name: str = Field("", max_length=1_000)
    """Of the picture's file."""


@router.get("/journal")
def journal(caller: Anyone) -> Response:
    return page(caller, "journal.html", groups=listed_pages(caller.world))


@router.post("/page/journal/picture")
@body_limit(MAX_BYTES + MAX_BODY)
async def write_with_picture(request: Request, caller: TheGM) -> Response:
    """The body is a line of JSON with a `journal write` as its `line`, and then the file's bytes.
    They are one command, which is answered as any other."""
    from onemore.formats.pictures import picture_from  # Pillow is slow to import

    head, _, data = (await request.body()).partition(b"\n")
    try:
        sent = Written.model_validate_json(head)
    except ValidationError:
        raise Malformed("Send a line of JSON with line and key, and then the picture.") from None
    if (words := split(sent.line))[:2] != ["journal", "write"]:
        raise Malformed("Only 'journal write' takes a picture here.")
    order = order_from([*words[:2], f"--picture={printable(sent.name)}", *words[2:]])
    order = order.with_value(order.unread[0], await decoded(picture_from, data))
    reply = await caller.table.write(lambda: caller.host.run(order, sent.key or ""))
    reply = reply._replace(error=reply.cause or reply.error)
    return JSONResponse(reply.json() | {"opened": reply.opened}, api.status_of(reply))


def _seen_by(caller: Caller, digest: str) -> Picture | None:
    pictures = (one.face.picture for one in pages_of(caller.world).values())
    return next((one for one in pictures if one and one.digest == digest), None)


@router.get("/page/journal/picture/{digest}")
async def picture(request: Request, digest: str) -> Response:
    """For the room's screen too. One that the caller may not see is as one that never was."""
    admit_to_the_room(request)
    caller = Caller(request, table_of(request), "", ONLOOKER)
    if not (found := _seen_by(caller, digest)):
        with suppress(HTTPException):  # the room's screen has no seat
            found = _seen_by(await any_caller(request), digest)
    if not found:
        raise HTTPException(404, "The journal has no such picture.")
    return picture_response(await stored_bytes(caller, found))
