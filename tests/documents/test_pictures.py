"""What is kept of a picture: what it shows, upright, and nothing else."""

import io
import struct
import zlib
from hashlib import sha256
from random import Random

import pytest
from PIL import Image, ImageChops, ImageCms, ImageOps, ImageStat, PngImagePlugin

from onemore.engine.world.pictures import KEPT_PIXELS, MAX_SIDE
from onemore.errors import Malformed
from onemore.formats import pictures
from onemore.formats.pictures import opened, picture_from

FORMATS = ("PNG", "JPEG", "WEBP")
SECRET = b"the ferryman is the god"
RED, BLUE, WHITE = (220, 20, 20), (20, 20, 220), (255, 255, 255)


def saved(image, format="PNG", **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def flag():
    """It looks different each way up, and in a mirror."""
    image = Image.new("RGB", (96, 64), WHITE)
    image.paste(RED, (0, 0, 48, 32))
    image.paste(BLUE, (48, 0, 96, 32))
    return image


def kept(data):
    picture, data = picture_from(data)
    image = Image.open(io.BytesIO(data))
    assert picture == (sha256(data).hexdigest(), *image.size) and image.mode == "RGB"
    return image


def alike(one, other, within=6):
    assert one.size == other.size
    return max(ImageStat.Stat(ImageChops.difference(one, other.convert("RGB"))).mean) < within


def refusal(data):
    with pytest.raises(Malformed) as refused:
        picture_from(data)
    return str(refused.value)


def chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def png(width, height, rows=b"", depth=8, colour=2, more=b""):
    head = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, depth, colour, 0, 0, 0))
    body = chunk(b"IDAT", zlib.compress(rows))
    return b"\x89PNG\r\n\x1a\n" + head + more + body + chunk(b"IEND", b"")


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("orientation", range(10))
def test_a_photo_is_set_upright(format, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    data = saved(flag(), format, exif=exif)
    image = kept(data)
    assert image.size == ((64, 96) if 5 <= orientation <= 8 else (96, 64))
    assert alike(image, ImageOps.exif_transpose(Image.open(io.BytesIO(data))))


@pytest.mark.parametrize("format", FORMATS)
def test_nothing_of_the_file_is_left_but_what_it_shows(format):
    exif, notes = Image.Exif(), PngImagePlugin.PngInfo()
    exif[0x010E] = SECRET.decode()
    notes.add_text("Comment", SECRET)
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    more = {"exif": exif, "xmp": SECRET, "comment": SECRET, "pnginfo": notes}
    data = saved(flag(), format, icc_profile=profile, **more) + SECRET
    assert data.count(SECRET) >= 3 and SECRET not in picture_from(data).data
    assert all(key.startswith("jfif") for key in kept(data).info)
    assert picture_from(data) == picture_from(saved(flag(), format))


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("exif", [b"Exif\0\0junk", b"Exif\0\0II*\0\xff\xff\xff\x7f", b"Exif\0\0MM"])
def test_metadata_that_cant_be_read_costs_no_picture(format, exif):
    assert alike(kept(saved(flag(), format, exif=exif, icc_profile=b"junk")), flag())


def test_an_editors_long_notes_cost_no_picture():
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Raw profile", "0" * 3_000_000, zip=True)
    assert alike(kept(saved(flag(), pnginfo=notes)), flag())


@pytest.mark.parametrize(
    ("format", "mode", "options"),
    [
        *(("PNG", mode, {}) for mode in ("1", "L", "LA", "P", "RGBA")),
        *(("JPEG", mode, {}) for mode in ("L", "CMYK")),
        ("JPEG", "RGB", {"progressive": True}),
        ("WEBP", "RGBA", {"lossless": True}),
    ],
)
def test_every_kind_of_pixel(format, mode, options):
    image = flag().convert(mode)
    assert alike(kept(saved(image, format, **options)), image)


@pytest.mark.parametrize("format", ["PNG", "WEBP", "MPO"])
def test_of_several_frames_only_the_first(format):
    more = [Image.new("RGB", (96, 64))]
    image = kept(saved(flag(), format, save_all=True, append_images=more))
    assert alike(image, flag()) and getattr(image, "n_frames", 1) == 1


@pytest.mark.parametrize(
    ("depth", "colour", "row", "more", "shown"),
    [
        (8, 6, [*RED, 0, *BLUE, 255], b"", BLUE),
        (8, 4, [9, 0, 70, 255], b"", (70,) * 3),
        (8, 2, [*RED, *BLUE], chunk(b"tRNS", struct.pack(">3H", *RED)), BLUE),
        (8, 0, [9, 70], chunk(b"tRNS", b"\0\x09"), (70,) * 3),
        (8, 3, [0, 1], chunk(b"PLTE", bytes(RED + BLUE)) + chunk(b"tRNS", b"\0"), BLUE),
        (16, 0, [9, 9, 70, 70], chunk(b"tRNS", b"\x09\x09"), (70,) * 3),
        (16, 0, [255, 255, 70, 70], b"", (70,) * 3),
        (16, 4, [9, 9, 0, 0, 70, 70, 255, 255], b"", (70,) * 3),
        (16, 6, [9] * 6 + [0, 0] + [70] * 6 + [255, 255], b"", (70,) * 3),
    ],
)
def test_what_is_transparent_is_white_at_any_depth(depth, colour, row, more, shown):
    image = kept(png(2, 1, bytes([0, *row]), depth, colour, more))
    assert [image.getpixel((x, 0)) for x in (0, 1)] == [WHITE, shown]


@pytest.mark.parametrize("format", FORMATS)
def test_colours_are_those_that_its_profile_gave(format):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"____").replace(b"bXYZ", b"rXYZ").replace(b"____", b"bXYZ")
    image = kept(saved(flag(), format, icc_profile=swapped))
    assert alike(image, ImageOps.mirror(flag()))


@pytest.mark.parametrize("format", ["PNG", "JPEG"])
def test_a_large_scan_is_scaled_down_and_set_upright(format):
    exif = Image.Exif()
    exif[0x0112] = 6
    image = kept(saved(flag().convert("L").resize((8400, 5600), 0), format, exif=exif))
    assert 0.99 * KEPT_PIXELS < image.width * image.height <= KEPT_PIXELS
    assert alike(image.resize((64, 96), 0), flag().convert("L").rotate(-90, expand=True))


def test_a_long_strip_keeps_a_pixel_of_height():
    assert kept(saved(Image.new("L", (40_000, 2)))).size == (MAX_SIDE, 1)


def test_a_drawing_stays_exact_and_a_photo_is_a_jpeg(monkeypatch):
    monkeypatch.setattr(pictures, "MOST_EXACT", 5_000)
    noise = Image.frombytes("RGB", (64, 64), Random(1).randbytes(64 * 64 * 3))
    assert kept(saved(flag())).tobytes() == flag().tobytes()
    assert kept(saved(noise)).format == "JPEG"


@pytest.mark.parametrize("size", [(9000, 9000), (12_000, 12_000), (10**5, 10**5), (1, 70_000_000)])
def test_too_many_pixels_are_refused_before_any_is_decoded(size):
    assert "80 megapixels" in refusal(png(*size))  # it has no pixels, so it would be "damaged"


def test_too_many_bytes_or_scans_are_refused(monkeypatch):
    data = saved(flag(), "JPEG", progressive=True)
    last = data[data.rindex(b"\xff\xda") : -2]
    assert "100 scans" in refusal(data[:-2] + last * 100 + data[-2:])
    monkeypatch.setattr(pictures, "MAX_BYTES", len(data) - 1)
    assert " MB" in refusal(data)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC photo; export it as a JPEG"),
        (b"\0\0\0\x18ftypmif1\0\0\0\0mif1heic", "HEIC"),
        (b"\0\0\0\x18ftypavif\0\0\0\0mif1avif", "AVIF"),
        (saved(flag(), "GIF"), "GIF; save it as a PNG"),
        (saved(flag(), "TIFF"), "TIFF; save it"),
        (saved(flag(), "PDF"), "PDF; save the page"),
        (b'<?xml version="1.0"?>\n<svg xmlns="x"/>', "SVG drawing; export it"),
        (saved(flag(), "BMP"), "isn't a PNG, JPEG or WebP"),
        (b"", "isn't a PNG, JPEG or WebP"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_another_format_is_refused_with_what_to_do(data, words):
    assert words in refusal(data)


@pytest.mark.parametrize("format", FORMATS)
def test_a_file_that_is_cut_short_is_refused(format):
    data = saved(flag(), format)
    for size in range(16, len(data) - 16, 7):
        assert "cut short" in refusal(data[:size])


@pytest.mark.parametrize("format", [*FORMATS, "MPO"])
def test_a_mangled_file_gives_a_picture_or_a_refusal(format):
    exif, random, refused = Image.Exif(), Random(1), 0
    exif[0x0112] = 6
    frames = {"save_all": True, "append_images": [flag().rotate(180)]} if format != "JPEG" else {}
    whole = saved(flag(), format, exif=exif, **frames)
    for _ in range(200):
        data = bytearray(whole)
        for _ in range(random.choice((1, 3, 10))):
            data[random.randrange(len(data))] = random.randrange(256)
        try:
            kept(bytes(data))
        except Malformed:
            refused += 1
    assert refused


def test_a_flipped_bit_among_a_pngs_pixels_is_noticed():
    data = saved(flag(), compress_level=0)
    assert "damaged" in refusal(data[:-4200] + b"\x07" + data[-4199:])
    assert "damaged" in refusal(data[:-13] + bytes([data[-13] ^ 1]) + data[-12:])


def test_an_imported_picture_opens_in_rgb():
    assert opened(saved(Image.new("LA", (2, 2)))).getpixel((0, 0)) == WHITE


def test_a_png_of_a_palette_that_it_lacks_is_damaged():
    Image.new("P", (4, 4)).save(file := io.BytesIO(), "PNG")
    png = file.getvalue()
    without = png[: png.index(b"PLTE") - 4] + png[png.index(b"IDAT") - 4 :]
    with pytest.raises(Malformed, match="damaged"):
        picture_from(without)
