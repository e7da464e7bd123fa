"""A GM's picture as the one that a campaign keeps: decoded, turned upright and encoded again, so
that nothing of the file is left but what it shows."""

import io
import math
import warnings
from hashlib import sha256

from PIL import Image, ImageOps, UnidentifiedImageError

from onemore.engine.world.pictures import MAX_SIDE, Encoded, Picture
from onemore.errors import Malformed
from onemore.processes import Cap

ENDINGS = (".png", ".jpg", ".jpeg", ".webp")
MAX_BYTES = 100_000_000
MAX_PIXELS = 80_000_000
KEPT_PIXELS = 12_000_000
"""A larger picture is scaled down to this, which any phone can show."""
MOST_EXACT = 3_000_000
"""Bytes as a PNG. A picture that needs more is a photo or a scan, and is kept as a JPEG."""
DECODING = Cap(60, "scale the picture down", 1_500_000_000)
_FORMATS = ("PNG", "JPEG", "WEBP")
_SCALE_DOWN = f"which is more than the limit of {MAX_PIXELS // 10**6} megapixels; scale it down"


def picture_from(data: bytes) -> Encoded:
    """The picture in a PNG, JPEG or WebP file. Refused if it is none, is damaged, or is past a
    limit. Call it in a worker, under `DECODING`."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of odd metadata, and of its own limit
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if image.width * image.height > MAX_PIXELS:
                raise Malformed(
                    f"The picture is {image.width:,} by {image.height:,}, {_SCALE_DOWN}."
                )
            lossy = image.format in ("JPEG", "MPO")
            return encoded(_on_white(ImageOps.exif_transpose(image)), lossy=lossy)
    except UnidentifiedImageError:
        raise Malformed("The file isn't a PNG, JPEG or WebP picture; save it as one.") from None
    except Image.DecompressionBombError:
        raise Malformed(f"The picture has a vast number of pixels, {_SCALE_DOWN}.") from None
    except (OSError, SyntaxError, ValueError):
        raise Malformed("The picture is damaged or cut short; save it again.") from None


def kept_scale(width: float, height: float) -> float:
    """What a picture of that size is multiplied by, to be the largest that is kept."""
    return min(math.sqrt(KEPT_PIXELS / (width * height)), MAX_SIDE / max(width, height))


def encoded(image: Image.Image, *, lossy: bool = False) -> Encoded:
    """An RGB image as it is kept. With `lossy`, it was a JPEG already."""
    if (scale := kept_scale(*image.size)) < 1:
        width, height = (max(1, int(side * scale)) for side in image.size)
        image = image.resize((width, height), Image.Resampling.LANCZOS, reducing_gap=2)
    if lossy or len(data := as_bytes(image, "PNG")) > MOST_EXACT:
        data = as_bytes(image, "JPEG")
    return Encoded(Picture(sha256(data).hexdigest(), *image.size), data)


def as_bytes(image: Image.Image, format: str) -> bytes:
    """As a `PNG` or a `JPEG`, with no metadata."""
    image.info, file = {}, io.BytesIO()
    image.save(file, format, quality=88, subsampling=0, compress_level=4)
    return file.getvalue()


def opened(data: bytes) -> Image.Image:
    """The image of a picture that is kept."""
    return Image.open(io.BytesIO(data), formats=_FORMATS)


def _on_white(image: Image.Image) -> Image.Image:
    """In RGB. What is under a transparent pixel was never meant to be seen."""
    if image.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip to white
        image = image.point(lambda value: value / 256).convert("L")
    if not image.has_transparency_data:
        return image.convert("RGB")
    flat, image = Image.new("RGB", image.size, "white"), image.convert("RGBA")
    flat.paste(image, mask=image)
    return flat
