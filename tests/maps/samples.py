"""Pictures and dungeons for the tests of maps."""

import io
import json

from PIL import Image

from onemore.app.views import View
from onemore.engine.world.maps import all_maps, usual_map
from onemore.formats.maps.drawing import picture_of
from onemore.storage import GM_SEAT, pictures
from onemore.storage.seats import ONLOOKER

RED, GREEN, BLUE, GOLD = COLOURS = (200, 0, 0), (0, 200, 0), (0, 0, 200), (220, 180, 0)
DARK = (0x15, 0x12, 0x0F)
KEY = (
    "# Cellars\n\n## 1. Stair\nDust.\n\n## 2. Vault\nCold.\n\n## 3. Well\nWet.\n\n## 4. Den\nWarm."
)
MARKS = [f"map place {key} {25 * (key - 1)},0,25,100" for key in (1, 2, 3, 4)]
"""Each room is one of the `stripes`."""


def saved(image, format="PNG", **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def stripes(colours=COLOURS, size=(400, 100)):
    image = Image.new("RGB", size)
    for at, colour in enumerate(colours):
        image.paste(colour, (at * size[0] // len(colours), 0, *size))
    return image


def colours_in(data):
    return {colour for _, colour in Image.open(io.BytesIO(data)).convert("RGB").getcolors(10**7)}


def map_for(host, gm=False):
    world = View(host.campaign.now(), GM_SEAT if gm else ONLOOKER).world
    return all_maps(world).get(usual_map(world))


def picture_for(host, gm=False):
    """The bytes that `/api/map` would give; None for 404."""
    if not (map := map_for(host, gm)):
        return None
    return picture_of(map, pictures.bytes_of(host.campaign, map.picture) if map.picture else b"")


def watabou(*rects, doors=(), notes=(), **more):
    """Each rect is `(x, y, w, h)`, each door `(x, y, across, type)`, each note `(ref, rect)`."""
    cells = [*rects, *((x, y, 1, 1) for x, y, *_ in doors)]
    return json.dumps(
        {
            "title": "Salt Vault",
            "story": "Long shut.",
            "rects": [dict(zip("xywh", one, strict=True)) for one in cells],
            "doors": [
                {"x": x, "y": y, "dir": {"x": across, "y": 1 - across}, "type": kind}
                for x, y, across, kind in doors
            ],
            "notes": [
                {"ref": ref, "text": f"Thing {ref}.", "pos": {"x": x + w / 2, "y": y + h / 2}}
                for ref, (x, y, w, h) in notes
            ],
        }
        | more
    )


# The entrance is in the west. The hall and the passage have no note.
#
#                    2
#                    |
#   > porch + hall + 1 - passage + 3
#                    S
#                    4
PORCH, HALL, ONE, PASSAGE = (-4, 0, 3, 3), (0, 0, 5, 3), (6, 0, 3, 3), (10, 1, 4, 1)
TWO, THREE, FOUR = (6, -5, 3, 4), (15, -1, 4, 5), (6, 4, 3, 6)
DOORS = [(-1, 1, 1, 1), (5, 1, 1, 1), (-5, 1, 1, 3), (7, -1, 0, 0), (9, 1, 1, 0), (14, 1, 1, 1)]
SECRET = (7, 3, 0, 6)
NOTES = [("1", ONE), ("2", TWO), ("3", THREE), ("4", FOUR)]
VAULT = watabou(PORCH, HALL, ONE, PASSAGE, TWO, THREE, FOUR, doors=[*DOORS, SECRET], notes=NOTES)
