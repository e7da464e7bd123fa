"""What reading a map gives."""

from typing import NamedTuple

from onemore.engine.world.maps import Box, Label, Plan
from onemore.engine.world.pictures import Encoded


class FoundMap(NamedTuple):
    name: str
    picture: Encoded | None = None
    plan: Plan | None = None
    """It has either this or a picture."""
    areas: tuple[tuple[str, Box], ...] = ()
    """Each with the key of its room, where the file says for certain."""
    labels: tuple[Label, ...] = ()
