"""The server, put together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from mimetypes import add_type
from pathlib import Path

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

from onemore.errors import Forbidden, Malformed, Refused
from onemore.storage.seats import Taken
from onemore.text import printable
from onemore.ui.web import (
    actions,
    api,
    campaigns,
    journal,
    live,
    maps,
    pages,
    panels,
    room,
    seat_actions,
    workshop,
)
from onemore.ui.web.callers import Redirected, any_caller, at_the_door, count_strangers
from onemore.ui.web.drawing import sorry, static_folders
from onemore.ui.web.guards import Guards, Rates
from onemore.ui.web.live_table import LiveTable
from onemore.ui.web.workshop.prep.readings import Readings

ROUTERS = [
    api.router,
    live.router,
    live.polling,
    pages.router,
    panels.router,
    actions.router,
    seat_actions.router,
    campaigns.router,
    room.router,
    maps.router,
    journal.router,
    workshop.router,
]
STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
"""Pinned, as a Windows registry may say otherwise, and a browser then refuses the file."""
_CODES = {401: "forbidden", 403: "forbidden", 404: "unknown", 413: "malformed"}


class _Static(StaticFiles):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        count_strangers(HTTPConnection(scope))
        await super().__call__(scope, receive, send)


def create_app(table: LiveTable) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        watching = asyncio.create_task(table.watch())
        yield
        watching.cancel()
        app.state.readings.close()

    # FastAPI's own pages of documentation load their scripts from the internet.
    app = FastAPI(
        title="onemore",
        version=version("onemore"),
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        openapi_url=None,
        dependencies=[Depends(at_the_door)],
        redirect_slashes=False,  # it can't know a proxy's scheme, so `Guards` drops them
    )
    app.state.table, app.state.rates, app.state.readings = table, Rates(), Readings()
    for router in ROUTERS:
        app.include_router(router, include_in_schema=router is api.router)

    @app.get("/openapi.json", include_in_schema=False)
    async def description(request: Request) -> Response:
        """It names the version, so a table that the internet can reach asks for a token."""
        if table.public_url:
            await any_caller(request)
        count_strangers(request)
        return JSONResponse(app.openapi())

    for suffix, media_type in STATIC_TYPES.items():
        add_type(media_type, suffix)
    static = _Static(directory=Path(__file__).with_name("static"))
    static.all_directories += static_folders()
    app.mount("/static", static)
    for kind in (Refused, Redirected, HTTPException, RequestValidationError, ClientDisconnect):
        app.add_exception_handler(kind, _refuse)
    app.add_middleware(GZipMiddleware, minimum_size=2_000, compresslevel=4)
    lan_urls = [url for url in (table.lan_url, *table.other_urls) if url]
    app.add_middleware(Guards, lan_urls=lan_urls, public_url=table.public_url)
    bearer = {"token": {"type": "http", "scheme": "bearer"}}
    app.openapi().setdefault("components", {})["securitySchemes"] = bearer
    return app


async def _refuse(request: HTTPConnection, error: Exception) -> Response:
    """In one line: as a page for a browser that is opening one, and otherwise as JSON."""
    status, code, why, headers = 422, Malformed.code, "The request was cut short.", None
    match error:
        case Redirected():
            return error.response
        case HTTPException():
            status, why, headers = error.status_code, error.detail, error.headers
            code = _CODES.get(status, Refused.code)
        case Refused():
            status = 409 if isinstance(error, Taken) else 403 if type(error) is Forbidden else 422
            code, why = error.code, str(error) if "/api/" in request.url.path else error.cause
        case RequestValidationError():
            first = error.errors()[0]
            why = f"{first['loc'][-1]}: {first['msg']}."
    why = printable(why)
    if "text/html" in request.headers.get("accept", "") and request.scope["path"][:5] != "/api/":
        return sorry(request, why, status)
    return JSONResponse({"ok": False, "code": code, "error": why}, status, headers)
