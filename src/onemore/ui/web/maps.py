"""A map's picture for whoever may see it."""

import asyncio
from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Query, Request, Response

from onemore.engine.world.maps import Map, all_maps, usual_map
from onemore.rulesets.core.map_views import edition_of, previewed
from onemore.storage import GM_SEAT, pictures
from onemore.storage.seats import ONLOOKER
from onemore.ui.web.callers import TheGM, admit_to_the_room, table_of
from onemore.ui.web.live_table import LiveTable
from onemore.ui.web.pictures import picture_response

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
    from onemore.formats.maps import drawing  # Pillow is slow to import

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
