"""What the Map panel sends to add a map."""

from base64 import b64encode
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request

from onemore.app.tools.maps import MAX_PAGE, store_map
from onemore.formats.documents import MAX_BYTES
from onemore.formats.maps.storing import check_room_for_one
from onemore.ui.web.callers import TheGM
from onemore.ui.web.guards import body_limit
from onemore.ui.web.pictures import decoded
from onemore.ui.web.workshop.uploads import kept_once

router = APIRouter(prefix="/page/maps")


@router.post("/look")
@body_limit(MAX_BYTES)
async def look(request: Request, caller: TheGM) -> dict[str, Any]:
    """The pages of a PDF that look most like maps. Nothing is stored."""
    from onemore.formats.maps import pages  # pdfium is slow to import

    check_room_for_one(caller.world)
    count, found = await decoded(pages.offered, await request.body())
    likely = [one._asdict() | {"thumbnail": b64encode(one.thumbnail).decode()} for one in found]
    return {"pages": count, "likely": likely}


@router.post("/add")
@body_limit(MAX_BYTES)
async def add(
    request: Request,
    caller: TheGM,
    key: Annotated[str, Query(min_length=1, max_length=200)],
    name: Annotated[str, Query(max_length=1_000)] = "",
    page: Annotated[int, Query(ge=0, le=MAX_PAGE)] = 0,
) -> dict[str, Any]:
    """The body is the file. The answer's `map` is the new map's id."""
    from onemore.formats.maps import reading  # Pillow is slow to import

    check_room_for_one(caller.world)
    found, host, ids = (
        await decoded(reading.map_from, await request.body(), name, page),
        caller.host,
        [],
    )

    def store() -> list[str]:
        id, told = store_map(host, found)
        ids.append(id)
        return told

    return await kept_once(caller, key, store) | {"map": "".join(ids)}
