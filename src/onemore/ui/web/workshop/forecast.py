"""The Forecast's routes. A table has one Forecast at a time, and a new query ends the last."""

from functools import partial
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field

from onemore.analysis.playtest import ahead, routes
from onemore.analysis.playtest.aiming import Aim
from onemore.analysis.playtest.answering import Figures, Query
from onemore.analysis.playtest.forecast import Forecast, warm_up
from onemore.analysis.playtest.knobs import STORED, Turned, in_words, knob_with, still_turned
from onemore.analysis.playtest.overview import IN_A_ROOM, as_changed
from onemore.analysis.playtest.page import STYLE_SHEET
from onemore.analysis.playtest.plans import as_played, plays_as
from onemore.analysis.playtest.policies import DEFAULT, POLICIES
from onemore.analysis.playtest.running import ADVENTURE_RUNS, USUAL_RUNS
from onemore.analysis.playtest.turning import check_someone_plays, with_stored
from onemore.app.importing import record_prep
from onemore.engine.world.state import World
from onemore.errors import Illegal
from onemore.text import listed, pick
from onemore.ui.web.callers import Caller, TheGM, read_body
from onemore.ui.web.drawing import page
from onemore.ui.web.live_table import LiveTable
from onemore.ui.web.workshop.steering import steering
from onemore.ui.web.workshop.uploads import kept_once

router = APIRouter()

KEEPING = "forecast keep"
"""What the log calls it."""
MOST_TURNED = 50
NO_FIGURES = Figures()


class Asking(BaseModel):
    ahead: dict[str, int | str] = {}
    policy: str = DEFAULT
    rooms: str = ""
    """The keys of the adventure's rooms to play, joined by commas, in place of `ahead`."""


class Turning(BaseModel):
    """A knob, and a value for it, or steps from where it is. With no knob, all are turned back."""

    knob: str = ""
    to: str = Field("", max_length=200)
    by: int = Field(0, ge=-100, le=100)


class Aiming(BaseModel):
    knob: str
    room: str
    outcome: str = "any_dead"
    one_in: int = Field(10, ge=2, le=100)


class Keeping(BaseModel):
    key: str = Field(min_length=1, max_length=100)


class Asked(NamedTuple):
    asking: Asking
    world: World
    """As it is played."""
    script: str
    forecast: Forecast


_latest = WeakKeyDictionary[LiveTable, Asked]()


@router.get("/forecast")
def forecast_page(caller: TheGM, room: str = "") -> Response:
    world, latest = caller.world, _latest.get(caller.table)
    forecast = latest.forecast if latest else None
    running = forecast is not None and not forecast.finished
    if world.party() and not running:
        warm_up()
    stale = latest is not None and not plays_as(latest.world, world)
    last = caller.table.now().next_to["undo"]
    told = caller.table.now().shared(caller.seat).told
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
        stale=stale,
        moved=latest and latest.world.situation.room != world.situation.room,
        it=latest and steering(latest.world, world, latest.forecast.figures, room),
        kept=next((it for it in told if last and it.id == last.id and last.line == KEEPING), None),
    )


@router.get("/forecast/report.css")
async def style_sheet() -> Response:
    return FileResponse(STYLE_SHEET, media_type="text/css")


def _ask(
    caller: Caller,
    asking: Asking,
    turned: Turned,
    aim: Aim | None = None,
    meanwhile: Figures = NO_FIGURES,
) -> dict[str, bool]:
    """Of the campaign as it is now. It awaits nothing, so that two taps can't cross."""
    latest = _latest.get(caller.table)
    same = latest and plays_as(latest.world, caller.world)
    world = latest.world if latest and same else as_played(caller.world)
    if not world.party():
        raise Illegal("No character is in play; add one first.")
    if asking.rooms:
        script, route = "", routes.rooms_on(world, asking.rooms)
        plan = partial(routes.planned_rooms, world, route, [asking.policy])
        query = Query(plan, ADVENTURE_RUNS, turned, aim)
    else:
        script = ahead.script_ahead(world, asking.ahead)
        query = Query(partial(ahead.plan_ahead, world, script, asking.policy), USUAL_RUNS)
    if latest and same and asking.rooms and asking == latest.asking:
        meanwhile = latest.forecast.figures
    if meanwhile.turned != query.turned:
        meanwhile = meanwhile._replace(turned=query.turned, paired=None)
    forecast = Forecast(query, meanwhile._replace(aimed=None))
    _latest[caller.table] = Asked(asking, world, script, forecast)
    return {"ok": True}


def _to_steer(caller: Caller) -> Asked:
    """The latest Forecast of rooms. Refused if the campaign has moved on from it."""
    latest = _latest.get(caller.table)
    if not (latest and latest.asking.rooms):
        raise Illegal("There is no Forecast of rooms to change; see the chances first.")
    if not plays_as(latest.world, caller.world):
        raise Illegal("The campaign has moved on since this Forecast; see the chances again.")
    return latest


@router.post("/page/forecast")
async def start(request: Request, caller: TheGM) -> dict[str, bool]:
    """The changes that were being tried stay, as far as they still mean what they did."""
    asking = await read_body(request, Asking)
    await caller.table.refresh()
    asking.policy = pick(asking.policy, POLICIES, "policy")
    latest, turned = _latest.get(caller.table), dict[str, str]()
    if latest and asking.rooms:
        route = routes.rooms_on(caller.world, asking.rooms)
        turned = still_turned(latest.world, caller.world, route, latest.forecast.figures.turned)
    return _ask(caller, asking, turned)


@router.post("/page/forecast/turn")
async def turn(request: Request, caller: TheGM) -> dict[str, bool]:
    asked = await read_body(request, Turning)
    await caller.table.refresh()
    latest = _to_steer(caller)
    turned = {**latest.forecast.figures.turned} if asked.knob else {}
    if asked.knob:
        knob = knob_with(latest.world, asked.knob)
        was = turned.get(knob.id, knob.now)
        if (to := knob.nudged(was, asked.by) if asked.by else asked.to) == was and asked.by:
            raise Illegal(
                f"{knob.name}: that is as {'high' if asked.by > 0 else 'low'} as it goes."
            )
        turned[knob.id] = knob.read(to)
        turned = {id: it for id, it in turned.items() if (id, it) != (knob.id, knob.now)}
    if len(turned) > MOST_TURNED:
        raise Illegal(f"{MOST_TURNED} changes can be tried at once; keep some, or start again.")
    check_someone_plays(latest.world, turned)
    return _ask(caller, latest.asking, turned)


@router.post("/page/forecast/aim")
async def aim(request: Request, caller: TheGM) -> dict[str, bool]:
    asked = await read_body(request, Aiming)
    await caller.table.refresh()
    latest = _to_steer(caller)
    if knob_with(latest.world, asked.knob).sort not in STORED:
        raise Illegal("That is only on or off; choose a number to find.")
    outcome = pick(asked.outcome, IN_A_ROOM, "outcome")
    aim = Aim(asked.knob, asked.room, outcome, 1 / asked.one_in)
    return _ask(caller, latest.asking, latest.forecast.figures.turned, aim)


@router.post("/page/forecast/keep")
async def keep(request: Request, caller: TheGM) -> dict[str, Any]:
    """Stores the changes that are the adventure's own, as one entry, and forecasts it afresh."""
    asked, host = await read_body(request, Keeping), caller.host
    before = _latest.get(caller.table)

    def store() -> list[str]:
        world, latest = host.campaign.world, _to_steer(caller)
        if not plays_as(latest.world, world):
            raise Illegal("The campaign has just moved on; see the chances again.")
        knobs = ((knob_with(world, id), to) for id, to in latest.forecast.figures.turned.items())
        if not (stored := [(knob, to) for knob, to in knobs if knob.sort in STORED]):
            raise Illegal("There is no change to a monster or a hazard to keep.")
        told = [f"The GM keeps a change: {in_words(world, *one)}." for one in stored]
        changed = with_stored(world, {knob.id: to for knob, to in stored})
        gone = (one for one in world.foes() if not (one.hidden or one.id in changed.creatures))
        if world.waiting and any(gone):
            raise Illegal("That takes a monster off the table; first answer the open questions.")
        return record_prep(host, changed, told, KEEPING)

    reply = await kept_once(caller, asked.key, store)
    await caller.table.refresh()
    if before and before is _latest[caller.table] and not plays_as(before.world, caller.world):
        route = routes.rooms_on(before.world, before.asking.rooms)
        report, paired = (was := before.forecast.figures).report, was.paired
        turned = still_turned(before.world, caller.world, route, was.turned)
        kept = Figures(as_changed(report, paired) if report and paired and not turned else None)
        _ask(caller, before.asking, turned, meanwhile=kept._replace(left_out=was.left_out))
    return reply


@router.post("/page/forecast/cancel")
async def cancel(caller: TheGM) -> dict[str, bool]:
    if latest := _latest.get(caller.table):
        latest.forecast.cancel()
    return {"ok": True}
