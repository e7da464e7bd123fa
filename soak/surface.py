"""Every route and command that the product has, asked of the product itself."""

from contextlib import closing
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from fastapi.routing import iter_route_contexts
from starlette.routing import Mount

import onemore.ui.web
from onemore.app import Host
from onemore.ui.cli import serve, starting  # noqa: F401  (they define commands)
from onemore.ui.web.app import create_app
from onemore.ui.web.links import room_token
from onemore.ui.web.live_table import LiveTable
from soak import places

STATIC = Path(onemore.ui.web.__file__).with_name("static")
WHATS = {"stat": "dex", "slot": "mind-1", "rule": "A2", "condition": "condition-1", "reword": "2"}
WHATS |= {"look": "1", "room-note": "1", "link": "Nan", "write": "Nan", "journal": "eels"}
"""What a panel needs, besides whom it is about."""

PORTRAIT = places.picture_address(places.PORTRAIT).rpartition("/")[2]


class Route(NamedTuple):
    method: str
    path: str
    queries: tuple[str, ...] = ()


def routes(folder):
    with closing(LiveTable(Host(folder / "routes.onemore"), "")) as table:
        contexts = list(iter_route_contexts(create_app(table).routes))
    found = {}
    for one in contexts:
        route = one.original_route
        path = one.path or route.path
        methods = getattr(route, "methods", ["GET" if isinstance(route, Mount) else "SOCKET"])
        params = route.dependant.query_params if hasattr(route, "dependant") else ()
        for method in sorted({*methods} - {"HEAD"}):
            found[f"{method} {path}"] = Route(method, path, tuple(it.alias for it in params))
    return found


def address(route, links, **values):
    """The route's path, with sound values in it."""
    token = links["gm_token" if route.path.startswith("/gm") else "join_token"]
    token = room_token(links["gm_token"], token) if route.path.startswith("/room") else token
    path = route.path.format_map({"token": token, "name": "dice", "digest": PORTRAIT} | values)
    return f"/static/{min(STATIC.glob('*.css')).name}" if path == "/static" else path


def panel(name, who):
    return f"/page/panel/{name}?{urlencode({'who': who, 'what': WHATS.get(name, '')})}"
