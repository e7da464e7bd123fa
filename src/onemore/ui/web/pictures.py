"""Taking a picture from a page, and sending one. Pixels are handled only in worker processes."""

import asyncio
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from fastapi import Response

from onemore.engine.world.pictures import Picture
from onemore.formats.picture_limits import DECODING
from onemore.processes import capped
from onemore.storage import pictures
from onemore.ui.web.callers import Caller

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


async def decoded(function: Callable[[*Ts], T], *args: *Ts) -> T:
    """`function(*args)`, which opens an upload, in a worker under the cap on decoding."""
    return await asyncio.to_thread(lambda: capped(DECODING, str, function, *args))


async def stored_bytes(caller: Caller, picture: Picture) -> bytes:
    """Give it only a picture that is in the caller's own world."""
    return await asyncio.to_thread(lambda: pictures.bytes_of(caller.host.campaign, picture))


def picture_response(data: bytes) -> Response:
    return Response(data, media_type="image/png" if data[1:4] == b"PNG" else "image/jpeg")
