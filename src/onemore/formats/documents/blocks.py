"""What every file becomes: lines, each with the part that it plays, grouped into blocks."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from onemore.formats.documents.inline import clean, plain
from onemore.formats.documents.limits import MAX_LINE

BOLD = 7
"""The level of a line that is all in bold: a heading below the sixth."""
FRONT_MATTER = "front matter"

_DECIMAL = re.compile(r"[0-9]{1,5}[.,][0-9]{1,20}(?:E\+?0?[0-4])?", re.IGNORECASE)


@dataclass
class Line:
    where: str
    """For a message: `Line 4`, `Page 2` or `Sheet 'Loot', row 3`."""
    raw: str = ""
    """As Markdown or text. A spreadsheet's row has none."""
    body: str = ""
    """`raw` without the marks of a quotation."""
    marked: str = ""
    """Its words, with their emphasis and links. Empty for a rule, a fence or front matter."""
    level: int = 0
    """Of a heading, or `BOLD`."""
    bullet: bool = False
    parts: tuple[str, ...] = ()
    """A row's cells, as written."""
    fence: str = ""
    """The language of the fenced block that it is in: `code` if unnamed, or `FRONT_MATTER`."""
    opens: bool = False
    """Whether it opens that block."""

    @cached_property
    def cells(self) -> tuple[str, ...]:
        """`parts` as a reader sees them."""
        words = map(plain, self.parts) if self.raw else self.parts
        return tuple(_as_typed(" ".join(clean(" ".join(one.split())).split())) for one in words)

    @cached_property
    def text(self) -> str:
        """What a reader sees, with a tab between cells."""
        if self.parts and not self.marked:
            return "\t".join(filter(None, self.cells))
        return self.marked if len(self.marked) > MAX_LINE else clean(plain(self.marked)).strip()

    @property
    def is_heading(self) -> bool:
        return 0 < self.level < BOLD


def _as_typed(cell: str) -> str:
    """The cell with a whole number that a spreadsheet saved as 13.0 or 1.3E+01 put back to 13."""
    if not _DECIMAL.fullmatch(cell) or re.fullmatch("[0-9]+,[0-9]{3}", cell):
        return cell
    number = float(cell.replace(",", "."))
    return str(int(number)) if number.is_integer() else cell


Kind = Literal["heading", "paragraph", "list", "table", "picture", "code", "id"]
"""An `id` is Obsidian's name for the block above it, such as `^loot`."""


class Block(NamedTuple):
    kind: Kind
    start: int
    """Where its lines begin among the document's."""
    lines: list[Line]

    @property
    def end(self) -> int:
        return self.start + len(self.lines)

    @property
    def quoted(self) -> bool:
        return self.lines[0].raw != self.lines[0].body

    @property
    def marked(self) -> str:
        """Its wrapped lines joined, with their emphasis."""
        return " ".join(filter(None, (line.marked for line in self.lines)))


class Document(NamedTuple):
    name: str
    """Of its file, with its place in a folder; '' for a paste."""
    form: Literal["markdown", "text", "sheet", "data"]
    """Text has no marks to go by. A PDF, a Word file and a web page have become Markdown."""
    lines: list[Line]
    blocks: list[Block]
    title: str = ""
    """The one that its front matter or its format gives."""
    warnings: tuple[str, ...] = ()
    data: tuple[Any, ...] = ()
    """The values in a JSON file."""
    separator: str = ""
    """What stood between a sheet's cells."""
    hidden: tuple[str, ...] = ()
    """The sheets that were passed over."""
    fault: str = ""
    """Why some of a sheet's rows may have been cut wrongly."""


class Converted(NamedTuple):
    """What a format that isn't text gives."""

    markdown: str
    title: str = ""
    warnings: tuple[str, ...] = ()
    pages: tuple[int, ...] = ()
    """For each page in turn, how many lines of the Markdown come before it."""


class Folder(NamedTuple):
    """One file or several."""

    name: str
    documents: list[Document]
    warnings: tuple[str, ...] = ()
    """Each names a file that was left out."""
