"""What every request meets first: checks of Host and Origin, limits, and the safety headers."""

import re
import socket
import time
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, TypeVar
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from onemore.errors import Malformed
from onemore.text import quoted

Route = TypeVar("Route", bound=Callable[..., Any])

MAX_BODY = 64 * 1024
SEAT_RATE = 12_000
STRANGER_RATE = 600
"""Requests a minute: from one seat, and from one address with no valid token."""

_ORIGIN = re.compile(r"(https?)://([a-z0-9](?:[a-z0-9._-]*[a-z0-9])?)(?::(?P<port>[0-9]{1,5}))?/?")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self' "
    "{socket}; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"referrer-policy", b"no-referrer"),
    (b"x-content-type-options", b"nosniff"),
    (b"x-frame-options", b"DENY"),
    (b"cross-origin-resource-policy", b"same-origin"),
]


def body_limit(size: int) -> Callable[[Route], Route]:
    """Lets one route take a larger body. It goes under the route's own decorator."""

    def mark(route: Route) -> Route:
        vars(route)["body_limit"] = size
        return route

    return mark


class Rates:
    def __init__(self) -> None:
        self._since, self._counts = time.monotonic(), Counter[int | str]()

    def count(self, who: int | str, limit: int) -> None:
        if (gone := time.monotonic() - self._since) >= 60:
            self._since, self._counts, gone = time.monotonic(), Counter(), 0
        self._counts[who] += 1
        if self._counts[who] > limit:
            why = f"That is more than {limit:,} requests in a minute; wait, and try again."
            raise HTTPException(429, why, {"Retry-After": str(int(61 - gone))})


def origin_of(url: str) -> str:
    """A URL that someone typed, as a browser writes it in `Origin`."""
    found = _ORIGIN.fullmatch(url.strip().lower())
    if not found or int(found["port"] or 0) > 65535:
        raise Malformed(
            f"{quoted(url)} isn't an address for the table. Give http:// or https:// and a host, "
            "with no path, as in https://table.example.org."
        )
    scheme, name, port = found.groups()
    usual = port is None or int(port) == {"http": 80, "https": 443}[scheme]
    return f"{scheme}://{name}" if usual else f"{scheme}://{name}:{int(port)}"


class Guards:
    def __init__(self, app: ASGIApp, lan_urls: Sequence[str], public_url: str) -> None:
        """The URLs are the table's origins on the network, and in front of a proxy, if any."""
        self.app, self.public_url = app, public_url
        self.public_name = urlsplit(public_url).hostname
        name = socket.gethostname().lower().removesuffix(".local")
        self.names = {"localhost", "127.0.0.1", *((name, f"{name}.local") if lan_urls else ())}
        self.names |= {urlsplit(url).hostname or "localhost" for url in lan_urls}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if why := self._objection(host, headers.get("origin"), scope["server"][0]):
            refusal = JSONResponse({"ok": False, "code": "forbidden", "error": why}, 403)
            return await refusal(scope, receive, send)
        scope["path"] = scope["path"].rstrip("/") or "/"
        if scope["type"] == "websocket":
            return await self.app(scope, receive, send)
        size, declared = 0, int(headers.get("content-length", 0))

        async def limited() -> Message:
            nonlocal size
            _check_size(scope, declared)
            message = await receive()
            size += len(message.get("body", b""))
            _check_size(scope, size)
            return message

        async def guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                keep = b"no-cache" if scope["path"].startswith("/static/") else b"no-store"
                sockets = f"ws://{host} {self.public_url.replace('http', 'ws', 1)}".strip()
                policy = (b"content-security-policy", _POLICY.format(socket=sockets).encode())
                more = [*_HEADERS, policy, (b"cache-control", keep)]
                message["headers"] = [*message["headers"], *more]
            await send(message)

        return await self.app(scope, limited, guarded)

    def _objection(self, host: str, origin: str | None, address: str) -> str:
        """Another site can point its own name at this machine, or post from its own pages."""
        name, _, port = host.partition(":")
        if name not in (*self.names, address, self.public_name) or port.strip("0123456789"):
            return "This table isn't known by that name; use the link that onemore printed."
        # A proxy may pass on the public name, or put this machine's in its place.
        direct = [f"http://{host}"] if name in (*self.names, address) else []
        if origin is not None and origin.lower() not in filter(None, (*direct, self.public_url)):
            return "That request came from another site's page, so it is refused."
        return ""


def _check_size(scope: Scope, size: int) -> None:
    limit = getattr(scope.get("endpoint"), "body_limit", MAX_BODY)
    if size > limit:
        raise HTTPException(413, f"That is more than {limit // 1024:,} KB; send less.")
