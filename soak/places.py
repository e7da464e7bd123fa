"""Maps, rooms and pages for a table, so that their commands, routes and panels really run."""

import shlex

from onemore.formats.pictures import picture_from
from tests.documents import pdfs
from tests.maps import samples

STRIPES = samples.saved(samples.stripes())
PORTRAIT = samples.saved(samples.stripes(samples.COLOURS[:2], (40, 60)))
SKETCH = samples.saved(samples.stripes(samples.COLOURS[2:], (40, 60)))
_ROOMS = {"1": (100, 400), "2": (250, 400), "3": (250, 550), "4": (400, 550)}
MAP_PAGE = "".join(
    f"{x - 30} {770 - y} 60 60 re S\n" + pdfs.text(x - 3, y + 3, key)
    for key, (x, y) in _ROOMS.items()
) + pdfs.lines(50, 100, "The trap in the vault is a falling block of", "stone, under the arch.")
"""What draws a PDF's page, with four numbered rooms and a paragraph."""
BOOK = pdfs.drawn(MAP_PAGE)
FILES = {
    "vault.json": samples.VAULT.encode(),
    "stripes.png": STRIPES,
    "book.pdf": BOOK,
    "portrait.png": PORTRAIT,
    "sketch.png": SKETCH,
}
FURNISHING = (
    *("adventure import vault.json", "map add stripes.png", *samples.MARKS, "map cover 5,5,5,5"),
    *("map share on", "map add book.pdf", "room set 1 --hazard 1d6", "enter 1"),
    *("room note 1 'Ask [[Nan]].'", "stash Chest --here --holding '9 gp, rope'"),
    "journal write Plot --text 'A [[Nan|spy]].' --picture sketch.png",
    "journal write Nan --kind person --text 'Sells eels.' --gm-text [[1]] --picture portrait.png",
    "journal reveal Nan",
)
"""Map 1 is drawn and 2 is a picture, and both are shared; 3 has numbers that aren't yet accepted.
Players can read Nan, and not Plot."""


def picture_address(data):
    """Of that file, once it is a page's picture."""
    return f"/page/journal/picture/{picture_from(data).picture.digest}"


def furnish(host, folder):
    (folder := folder / "places").mkdir(exist_ok=True)
    for name, data in FILES.items():
        (folder / name).write_bytes(data)
    for line in FURNISHING:
        words = [str(folder / word) if word in FILES else word for word in shlex.split(line)]
        assert (reply := host.run(words)).ok, (line, reply.error)
