"""How the world refers to a picture. The pixels are kept apart from it, and from its history."""

from typing import Annotated, NamedTuple

from onemore.engine.world.bounds import Between, Length
from onemore.engine.world.codec import stored

MAX_SIDE = 8_192
"""Pixels along either side of a picture, as it is kept."""
KEPT_PIXELS = 12_000_000
"""A larger picture is scaled down to this, which any phone can show."""
Side = Annotated[int, Between(1, MAX_SIDE)]


@stored("picture")
class Picture(NamedTuple):
    digest: Annotated[str, Length(64, 64)]
    """The SHA-256 of its bytes, in hexadecimal."""
    width: Side
    height: Side


class Encoded(NamedTuple):
    """A picture with its bytes, which are a PNG or a JPEG."""

    picture: Picture
    data: bytes
