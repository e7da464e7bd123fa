"""How large a table may be. docs/reading.md states these."""

from collections.abc import Iterable

from onemore.engine.world.tables import Row
from onemore.formats.documents import at_most

MAX_WORDING = 5_000_000  # bytes in the rows of one table
MAX_ROWS = 10_000
MAX_TEXT = 5_000
MAX_MARKUP = 6 * MAX_TEXT  # room for an export to escape every character


def check_size(rows: Iterable[Row], where: str) -> None:
    """Raises `OverLimit` if the rows have more text than one table may."""
    at_most(sum(len(row.text.encode()) for row in rows), MAX_WORDING, "bytes of text", where)
