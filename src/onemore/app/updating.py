"""Bringing a file in again: what it may replace without asking, as that is nobody's own work."""

from hashlib import sha256
from pathlib import Path

from onemore.engine.world.homebrew import OF_ROWS
from onemore.engine.world.sources import as_brought
from onemore.engine.world.state import World
from onemore.formats.replacing import Consent, Loss
from onemore.text import printable


def file_at(path: Path) -> str:
    """What a `Source` keeps of a file, so that it is known the next time: a digest of its path, as
    the campaign may be handed on, and then a slash and its name."""
    return f"{sha256(bytes(path.resolve())).hexdigest()[:16]}/{printable(path.name)}"


def untouched(world: World, file: str) -> Consent:
    """Lets a thing go if it, and all that goes with it, is just as that file brought it."""

    def consent(loss: Loss) -> bool:
        id = loss.table if loss.shelf in (*OF_ROWS, "tables") else loss.id
        with_it = (shelf for shelf in OF_ROWS if loss.table in getattr(world.homebrew, shelf))
        return as_brought(world, loss.shelf, id, file) and all(
            as_brought(world, shelf, loss.table, file) for shelf in with_it
        )

    return consent
