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
        return as_bytes(_fogged(whole.convert("RGB"), map, map.fog), whole.format or "PNG")


def _fogged(whole: Image.Image, map: Map, fog: Fog) -> Image.Image:
    theirs = Image.new("RGB", whole.size, DARK)
    for box in (one.box.scaled(*whole.size) for one in map.secrets):
        whole.paste(_ground(whole, box), box)
    for box in (one.scaled(*whole.size) for one in fog.clear):
        theirs.paste(whole.crop(box), box)
    return theirs


def _ground(image: Image.Image, box: tuple[int, int, int, int]) -> tuple[int, ...]:
    """The usual colour around the box, so that painting it out draws no eye."""
    left, top, right, bottom = box
    reach = max(4, right - left, bottom - top) // 2
    start = max(0, left - reach), max(0, top - reach)
    near = image.crop((*start, min(image.width, right + reach), min(image.height, bottom + reach)))
    outside = Image.new("L", near.size, 255)
    outside.paste(0, (left - start[0], top - start[1], right - start[0], bottom - start[1]))
    return tuple(min(255, int(one)) for one in ImageStat.Stat(near, outside).median)
