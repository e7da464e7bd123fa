"""A GM's picture as the one that a campaign keeps: decoded, turned upright and encoded again, so
that nothing of the file is left but what it shows."""

import io
import math
import re
import struct
import warnings
from contextlib import suppress
from hashlib import sha256
from itertools import islice

from PIL import ExifTags, Image, ImageCms, PngImagePlugin

from onemore.engine.world.pictures import KEPT_PIXELS, MAX_SIDE, Encoded, Picture
from onemore.errors import Malformed
from onemore.formats.picture_limits import MAX_BYTES

MAX_PIXELS = 80_000_000
MOST_EXACT = 3_000_000
"""Bytes as a PNG. A picture that needs more is a photo or a scan, and is kept as a JPEG."""
MAX_LENGTH = 65_535
"""Pixels along either side of a file's picture."""
MAX_SCANS = 100
"""Of a JPEG. A real one has about ten, and each is a pass over the whole picture."""

_PALE = 200
_FORMATS = ("PNG", "JPEG", "WEBP")
_OPENINGS = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP", re.DOTALL)
_SCAN = re.compile(rb"\xff\xda\0(?:\x08\x01|\x0a\x02|\x0c\x03|\x0e\x04)")
_UNREAD = {
    rb"....ftyp(?:avi[fs]|mif1.{4,20}avif)": "an AVIF picture; save it as a PNG or JPEG",
    rb"....ftyp(?:he[iv]|m[is]f1)": "a HEIC photo; export it as a JPEG, or take a screenshot of it",
    rb"GIF8[79]a": "a GIF; save it as a PNG",
    rb"II[*+]\0|MM\0[*+]": "a TIFF; save it as a PNG or JPEG",
    rb".{0,1000}%PDF-": "a PDF; save the page as a PNG, or take a screenshot of it",
    rb".{0,1000}<svg": "an SVG drawing; export it as a PNG, or take a screenshot of it",
}
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
"""By EXIF's orientation. Pillow's own helper writes the metadata again, and fails on odd tags."""
_LIMITS = f"{MAX_PIXELS // 10**6} megapixels, or {MAX_LENGTH:,} pixels a side; scale it down"
# An editor's notes in a PNG can be longer than Pillow's 1 MB. Their total keeps its limit.
PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY


def picture_from(data: bytes) -> Encoded:
    """The picture in a PNG, JPEG or WebP file; of an animation, the first frame. Refused if it is
    none, is damaged, or is past a limit. Call it in a worker, under `DECODING`."""
    _check_file(data)
    try:
        with warnings.catch_warnings(action="ignore"):  # of odd metadata, and of its own limit
            image = _header(data)
            lossy, size = image.format in ("JPEG", "MPO"), _kept_size(image.size)
            image.draft(None, size)  # a JPEG can be decoded at half its size
            image.load()
            if image.mode == "P" and image.palette is None:
                raise ValueError("it has no palette")
            turn, profile = _turn(image), image.info.get("icc_profile")
            image = _flattened(image)
    except Image.DecompressionBombError:
        raise Malformed(f"The picture is far past the limit of {_LIMITS}.") from None
    except (OSError, SyntaxError, ValueError, EOFError, IndexError, struct.error):
        raise Malformed("The picture is damaged or cut short; save it again.") from None
    image = _in_srgb(_resized(image, size), profile)
    return encoded(image if turn is None else image.transpose(turn), lossy=lossy)


def _check_file(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise Malformed(
            f"The picture is past the limit of {MAX_BYTES // 10**6} MB; save it as a JPEG."
        )
    if not _OPENINGS.match(data):
        for opening, what in _UNREAD.items():
            if re.match(opening, data, re.DOTALL):
                raise Malformed(f"The file is {what}.")
        raise Malformed("The file isn't a PNG, JPEG or WebP picture; save it as one.")
    if data[0] == 0xFF and any(islice(_SCAN.finditer(data), MAX_SCANS, None)):
        raise Malformed(f"The JPEG is in more than {MAX_SCANS} scans; save it again.")


def _header(data: bytes) -> Image.Image:
    """The image, not yet decoded. Refused if it is too large to be."""
    image = Image.open(io.BytesIO(data), formats=_FORMATS)
    if image.width * image.height > MAX_PIXELS or max(image.size) > MAX_LENGTH:
        raise Malformed(
            f"The picture is {image.width:,} by {image.height:,}, past the limit of {_LIMITS}."
        )
    if image.format == "PNG":  # decoding doesn't look at its checksums
        Image.open(io.BytesIO(data), formats=_FORMATS).verify()
    return image


def _turn(image: Image.Image) -> Image.Transpose | None:
    """What sets it upright. Metadata that can't be read costs no picture."""
    with suppress(Exception):
        return _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    return None


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """In RGB, with the colours that its profile gave it, as that isn't kept."""
    if profile:
        with suppress(ImageCms.PyCMSError, OSError, TypeError):  # it is damaged, or doesn't fit
            srgb, own = ImageCms.createProfile("sRGB"), io.BytesIO(profile)
            return ImageCms.profileToProfile(image, own, srgb, outputMode="RGB") or image
    return image.convert("RGB")


def _kept_size(size: tuple[int, int]) -> tuple[int, int]:
    scale = min(1, kept_scale(*size))
    return max(1, int(size[0] * scale)), max(1, int(size[1] * scale))


def _resized(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    if image.size == size:
        return image
    return image.resize(size, Image.Resampling.LANCZOS, reducing_gap=2)


def kept_scale(width: float, height: float) -> float:
    """What a picture of that size is multiplied by, to be the largest that is kept."""
    return min(math.sqrt(KEPT_PIXELS / (width * height)), MAX_SIDE / max(width, height))


def encoded(image: Image.Image, *, lossy: bool = False) -> Encoded:
    """An RGB image as it is kept. With `lossy`, it was a JPEG already."""
    image = _resized(image, _kept_size(image.size))
    if lossy or len(data := as_bytes(image, "PNG")) > MOST_EXACT:
        data = as_bytes(image, "JPEG")
    return Encoded(Picture(sha256(data).hexdigest(), *image.size), data)


def as_bytes(image: Image.Image, format: str) -> bytes:
    """As a `PNG` or a `JPEG`, with no metadata."""
    image.info, file = {}, io.BytesIO()
    image.save(file, format, quality=88, subsampling=0, compress_level=4)
    return file.getvalue()


def opened(data: bytes) -> Image.Image:
    """The image of a picture that is kept, in RGB, though an imported one may not be."""
    image = Image.open(io.BytesIO(data), formats=_FORMATS)
    return image if image.mode == "RGB" else _flattened(image).convert("RGB")


def _flattened(image: Image.Image) -> Image.Image:
    """In grey, RGB or CMYK. What is under a transparent pixel was never meant to be seen."""
    if image.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip to white
        clear = image.info.pop("transparency", None)
        image = image.point(lambda value: value / 256).convert("L")
        image.info = {} if clear is None else {"transparency": clear // 256}
    mode = "L" if image.mode in ("1", "L", "LA") else "CMYK" if image.mode == "CMYK" else "RGB"
    if not image.has_transparency_data:
        return image if image.mode == mode else image.convert(mode)
    if image.mode != f"{mode}A":
        image = image.convert(f"{mode}A")
    shades = image.convert("L").histogram(image.getchannel("A"))
    pale = sum(shades[_PALE:]) > 20 * sum(shades[:_PALE])  # white lines would be lost on white
    flat = Image.new(mode, image.size, "black" if pale else "white")
    flat.paste(image, mask=image)
    return flat
