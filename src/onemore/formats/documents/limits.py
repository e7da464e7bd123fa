"""How much of a document is read. docs/reading.md states these."""

from onemore.errors import Malformed
from onemore.processes import Cap

MAX_BYTES = 200_000_000  # of a file, or of all the files in a folder
MAX_PAGES = 1_000
MAX_UNZIPPED = 400_000_000
MAX_FILES = 10_000
MAX_CHARACTERS = 15_000_000  # room for Foundry's export of a table, which has each row twice
MAX_LINES = 100_000
MAX_LINE = 30_000  # a longer one keeps its marks, and isn't searched
MAX_MARKS = 200_000
MAX_PARAGRAPHS = 40_000  # in a Word file, where each cell of a table is one
MAX_TAGS = 300_000
MAX_CELLS = 250_000
MAX_SHEETS = 500
MAX_UNPACKED = 20_000_000  # bytes in a workbook
READING = Cap(120, "split the file up, or save it again", 1_500_000_000)


class OverLimit(Malformed):
    """Refuses the whole file, where any other fault leaves out only its part."""


def at_most(count: int, limit: int, what: str, where: str = "The file") -> None:
    """Raises `OverLimit` if the count is past the limit."""
    if count > limit:
        raise OverLimit(f"{where} has more than {limit:,} {what}, which is the limit; split it up.")
