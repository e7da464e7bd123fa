"""A map as the picture that a seat gets. Call `picture_of` in a worker."""

from PIL import Image, ImageStat

from onemore.engine.world.maps import Fog, Map
from onemore.formats.maps.plans import DARK, drawn
from onemore.formats.pictures import as_bytes, opened


def picture_of(map: Map, stored: bytes) -> bytes:
    """A PNG or a JPEG. `stored` is the map's own picture, if it has one. The players' is a new one
    of the same size, into which only the pixels that their fog leaves clear are put."""
    if map.plan:
        return as_bytes(drawn(map.plan), "PNG")
    if not map.fog:
        return stored
    with opened(stored) as whole:
        return as_bytes(_fogged(whole, map, map.fog), whole.format or "PNG")


def _fogged(whole: Image.Image, map: Map, fog: Fog) -> Image.Image:
    clear = [one.scaled(*whole.size) for one in fog.clear]
    covers = [one.box.scaled(*whole.size) for one in map.secrets]
    seen = Image.new("L", whole.size)
    for value, boxes in ((255, clear), (0, covers)):
        for box in boxes:
            seen.paste(value, box)
    for box in covers:
        whole.paste(_ground(whole, seen, box), box)
    theirs = Image.new("RGB", whole.size, DARK)
    for box in clear:
        theirs.paste(whole.crop(box), box)
    return theirs


def _ground(
    image: Image.Image, seen: Image.Image, box: tuple[int, int, int, int]
) -> tuple[int, ...]:
    """The usual colour around the box, so that painting it out draws no eye. Only the pixels in
    the mask `seen` count, or it would tell of the others; with none, it is white."""
    left, top, right, bottom = box
    reach = max(4, right - left, bottom - top) // 2
    start = max(0, left - reach), max(0, top - reach)
    near = (*start, min(image.width, right + reach), min(image.height, bottom + reach))
    usual = ImageStat.Stat(image.crop(near), seen.crop(near)).median
    return tuple(min(255, int(one)) for one in usual)
