"""The Forecast page. A table has one Forecast at a time, which plays in a process of its own."""

from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse
from markupsafe import Markup
from pydantic import BaseModel

from onemore.analysis.playtest import ahead, routes
from onemore.analysis.playtest.forecast import Forecast, warm_up
from onemore.analysis.playtest.page import STYLE_SHEET
from onemore.analysis.playtest.policies import DEFAULT, POLICIES
from onemore.analysis.playtest.running import ADVENTURE_RUNS, USUAL_RUNS
from onemore.engine.world.state import World
from onemore.errors import Illegal
from onemore.text import listed, pick
from onemore.ui.web.callers import TheGM, read_body
from onemore.ui.web.drawing import page
from onemore.ui.web.live_table import LiveTable

router = APIRouter()


class Asking(BaseModel):
    ahead: dict[str, int | str] = {}
    policy: str = DEFAULT
    rooms: str = ""
    """The keys of the adventure's rooms to play, joined by commas, in place of `ahead`."""


class Asked(NamedTuple):
    asking: Asking
    world: World
    script: str
    forecast: Forecast


_latest = WeakKeyDictionary[LiveTable, Asked]()


@router.get("/forecast")
def forecast_page(caller: TheGM) -> Response:
    world, latest = caller.host.world, _latest.get(caller.table)
    forecast = latest.forecast if latest else None
    running = forecast is not None and not forecast.finished
    if world.party() and not running:
        warm_up()
    return page(
        caller,
        "forecast.html",
        party=[one.name for one in world.party()],
        listed=listed,
        knobs=ahead.knobs(world),
        adventure=routes.still_ahead(world),
        script=latest.script if latest else "",
        policies=POLICIES,
        asking=latest.asking if latest else Asking(),
        forecast=forecast,
        running=running,
        report=Markup(forecast.html if forecast else ""),
        stale=latest and latest.world != world,
    )


@router.get("/forecast/report.css")
async def style_sheet() -> Response:
    return FileResponse(STYLE_SHEET, media_type="text/css")


@router.post("/page/forecast")
async def start(request: Request, caller: TheGM) -> dict[str, bool]:
    asking = await read_body(request, Asking)
    await caller.table.refresh()
    # Nothing is awaited from here on, so two taps can't both find the table free.
    table, world = caller.table, caller.world
    if table in _latest and not _latest[table].forecast.finished:
        raise Illegal("A Forecast is being played already; wait for it, or cancel it.")
    asking.policy = pick(asking.policy, POLICIES, "policy")
    if not world.party():
        raise Illegal("No character is in play; add one first.")
    if asking.rooms:
        script, runs = "", ADVENTURE_RUNS
        routes.rooms_on(world, asking.rooms)  # refuses an unknown key at once
        plan = partial(routes.planned_rooms, world, asking.rooms, [asking.policy])
    else:
        script, runs = ahead.script_ahead(world, asking.ahead), USUAL_RUNS
        plan = partial(ahead.plan_ahead, world, script, asking.policy)
    _latest[table] = Asked(asking, world, script, Forecast(plan, runs))
    return {"ok": True}


@router.post("/page/forecast/cancel")
async def cancel(caller: TheGM) -> dict[str, bool]:
    if latest := _latest.get(caller.table):
        latest.forecast.cancel()
    return {"ok": True}
