"""A map's picture for whoever may see it, and what the Map panel sends to add one."""

import asyncio
from base64 import b64encode
from typing import Annotated, Any, Literal

from fastapi import APIRouter, HTTPException, Query, Request, Response

from onemore.app.tools.maps import MAX_PAGE, store_map
from onemore.engine.world.maps import Map, all_maps, usual_map
from onemore.formats.documents import MAX_BYTES
from onemore.formats.maps import drawing, pages, reading
from onemore.formats.maps.storing import check_room_for_one
from onemore.rulesets.core.map_views import edition_of, previewed
from onemore.storage import GM_SEAT, pictures
from onemore.storage.seats import ONLOOKER
from onemore.ui.web.callers import TheGM, admit_to_the_room, table_of
from onemore.ui.web.guards import body_limit
from onemore.ui.web.live_table import LiveTable
from onemore.ui.web.pictures import decoded, picture_response
from onemore.ui.web.workshop.uploads import kept_once

router = APIRouter(prefix="/page/maps")

MOST_KEPT = 8
"""Pictures that have been drawn. Every phone asks for the same one at once."""
Words = Annotated[str, Query(max_length=1_000)]


async def picture(table: LiveTable, map: Map | None) -> Response:
    """Give it only a map of the caller's own world. With none, the answer is 404."""
    if not map:
        raise HTTPException(404, "There is no map to see.")
    kept, edition = table.drawn_maps, edition_of(map)
    making = kept.pop(edition) if edition in kept else asyncio.ensure_future(_drawn(table, map))
    kept[edition] = making
    while len(kept) > MOST_KEPT:
        del kept[next(iter(kept))]
    try:
        return picture_response(await asyncio.shield(making))
    except Exception:
        kept.pop(edition, None)
        raise


async def _drawn(table: LiveTable, map: Map) -> bytes:
    campaign, stored = table.host_for(ONLOOKER).campaign, b""
    if map.picture:
        stored = await asyncio.to_thread(pictures.bytes_of, campaign, map.picture)
    if map.plan or map.fog:
        return await table.painter.call(drawing.picture_of, map, stored)
    return stored


async def usual_picture(table: LiveTable, gm: bool) -> Response:
    await table.refresh()
    world = table.snapshot and table.snapshot.view(GM_SEAT if gm else ONLOOKER).world
    return await picture(table, all_maps(world).get(usual_map(world)) if world else None)


@router.get("/players")
async def players(request: Request, map: Words = "") -> Response:
    """One of the players' own maps, for any seat and for the room's screen."""
    admit_to_the_room(request)
    table = table_of(request)
    return await picture(table, all_maps(table.now().public).get(map))


@router.get("/gm")
async def gm(caller: TheGM, map: Words = "", view: Literal["", "now", "all"] = "") -> Response:
    """The whole map; or with a `view`, as `previewed` gives it."""
    world = caller.world
    whole = all_maps(world).get(map)
    return await picture(caller.table, previewed(world, map, view) if whole and view else whole)


@router.post("/look")
@body_limit(MAX_BYTES)
async def look(request: Request, caller: TheGM) -> dict[str, Any]:
    """The pages of a PDF that look most like maps. Nothing is stored."""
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
    name: Words = "",
    page: Annotated[int, Query(ge=0, le=MAX_PAGE)] = 0,
) -> dict[str, Any]:
    """The body is the file. The answer's `map` is the new map's id."""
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
