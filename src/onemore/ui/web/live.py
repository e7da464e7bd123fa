"""How changes reach a page: by the WebSocket or, failing that, by polling.

Each listener has its own task and backlog, so a stalled one delays nobody.
"""

import asyncio
import json
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress

from fastapi import APIRouter, HTTPException, Request, Response, WebSocket, WebSocketDisconnect
from fastapi.responses import JSONResponse

from onemore.contracts.pages import Context
from onemore.ui.web import parts
from onemore.ui.web.advice import NO_ADVICE, Advice, advice_at
from onemore.ui.web.callers import Anyone, Caller
from onemore.ui.web.danger import Scouted, danger_at
from onemore.ui.web.live_table import LiveTable
from onemore.ui.web.snapshots import NO_CAMPAIGN, Snapshot

router = APIRouter()
polling = APIRouter(prefix="/page")
"""It serves the pages alone, and may change."""

BACKLOG = 256
"""Changes kept for a listener that is behind. Each message is whole, so older ones can go."""
MAX_LISTENERS = 100
HEARTBEAT = 1.5
"""Seconds between messages to a listener that asks for a `beat`, so that it can tell silence."""
ADVICE_WAIT = 0.05
"""Seconds that a page is held back for its advice, which otherwise follows when it is ready."""
UNSEATED = 4401


class Listener:
    def __init__(self, socket: WebSocket, caller: Caller) -> None:
        self.socket, self.caller, self.table = socket, caller, caller.table
        self.snapshots = deque([caller.table.snapshot], BACKLOG)
        self.news = asyncio.Event()
        self.told: tuple[int, str] | None = None
        self.sent: dict[str, parts.Part] = {}
        self.awaited: object = None

    def __call__(self) -> None:
        self.snapshots.append(self.table.snapshot)
        self.news.set()

    @property
    def seated(self) -> bool:
        token = self.caller.token
        return token in self.table.tokens and not self.table.shuts_out(token)

    async def tell(self, send: Callable[[], Awaitable[None]]) -> None:
        beat = HEARTBEAT if "beat" in self.socket.query_params else None
        with suppress(WebSocketDisconnect, RuntimeError):  # it has gone, or is closing
            while self.seated:
                self.news.clear()
                await send()
                with suppress(TimeoutError):
                    async with asyncio.timeout(beat):
                        await self.news.wait()
            await self.socket.close(UNSEATED, "This seat has been freed.")

    async def send_states(self) -> None:
        seat = self.caller.seat
        while self.snapshots and self.seated:
            snapshot = self.snapshots.popleft()
            if snapshot is None:
                await self.socket.send_text(NO_CAMPAIGN)
                continue
            state = snapshot.state(seat, snapshot.pending(seat))
            if self.told != (snapshot.head, state):  # else another sat down
                self.told = snapshot.head, state
                await self.socket.send_text(state)

    async def send_parts(self) -> None:
        """Only the parts of the page that have changed, so a heartbeat has none."""
        changed, snapshot = bool(self.snapshots), self.table.snapshot
        self.snapshots.clear()
        advice, solving = await _advice(self.table, snapshot)
        if solving:
            solving.add_done_callback(lambda _: self.news.set())
        danger, scouting = _danger(self.caller, snapshot)
        if scouting and scouting is not self.awaited:
            self.awaited = scouting
            scouting.add_done_callback(lambda _: self.news.set())
        now = _parts(self.caller, snapshot, advice, danger)
        fresh = {id: parts.drawn(part) for id, part in now.items() if self.sent.get(id) != part}
        self.sent = now
        await self.socket.send_text(json.dumps({"changed": changed, "parts": fresh}))


async def _advice(
    table: LiveTable, snapshot: Snapshot | None
) -> tuple[Advice, asyncio.Future[Advice] | None]:
    """The advice if it is soon ready, or else what to wait on for it."""
    if not (snapshot and (solving := advice_at(table, snapshot))):
        return NO_ADVICE, None
    if not solving.done():
        await asyncio.wait([solving], timeout=ADVICE_WAIT)
    return (solving.result(), None) if solving.done() else (NO_ADVICE, solving)


def _danger(caller: Caller, snapshot: Snapshot | None) -> Scouted:
    """It is the GM's alone, and so is the news that it is ready."""
    return danger_at(caller.table, snapshot) if snapshot and caller.seat.is_gm else (None, None)


def _parts(
    caller: Caller, snapshot: Snapshot | None, advice: Advice, danger: Context | None
) -> dict[str, parts.Part]:
    now = parts.of(snapshot, caller.seat, advice, danger)
    if trouble := caller.table.trouble:
        now["welcome"] = parts.Part("welcome.html", "trouble", (trouble,))
    return now


@polling.get("/poll")
async def poll(request: Request, caller: Anyone) -> Response:
    """Every part of the page, or 204 if nothing has changed since the `Edition` that is sent."""
    snapshot, edition = caller.table.snapshot, caller.table.edition
    advice, solving = await _advice(caller.table, snapshot)
    danger, scouting = _danger(caller, snapshot)
    seen = request.headers.get("edition", "")
    now = f"{edition} {'bare' if solving else 'advised'}{' scouting' * bool(scouting)}"
    if seen == now:
        return Response(status_code=204)
    drawn = {id: parts.drawn(part) for id, part in _parts(caller, snapshot, advice, danger).items()}
    message = {"changed": not seen.startswith(f"{edition} "), "parts": drawn}
    return JSONResponse(message, headers={"Edition": now})


@router.websocket("/api/live")
async def live(socket: WebSocket, caller: Anyone) -> None:
    listeners = caller.table.listeners
    same = (
        one for one in listeners if isinstance(one, Listener) and one.caller.token == caller.token
    )
    if len(list(same)) >= MAX_LISTENERS:
        raise HTTPException(429, f"A seat can have {MAX_LISTENERS} pages open; close some.")
    await socket.accept()
    listener = Listener(socket, caller)
    listeners.add(listener)
    send = listener.send_parts if "page" in socket.query_params else listener.send_states
    try:
        async with asyncio.TaskGroup() as tasks:
            telling = tasks.create_task(listener.tell(send))
            while (await socket.receive())["type"] != "websocket.disconnect":
                pass
            telling.cancel()
    finally:
        listeners.discard(listener)
