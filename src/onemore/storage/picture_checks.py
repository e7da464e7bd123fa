"""Checking the pictures of an export, which may have come from anyone."""

import io
import re
import warnings
from binascii import a2b_base64
from collections.abc import Iterator

from onemore.engine.world.codec import name_of, objects_in
from onemore.engine.world.pictures import KEPT_PIXELS, MAX_SIDE, Picture
from onemore.storage import pictures
from onemore.storage.deltas import patched
from onemore.storage.rows import Json
from onemore.storage.schema import Invalid


def checked_pictures(given: Json, entries: list[Json]) -> Iterator[tuple[str, bytes]]:
    """The bytes of each picture that the entries name, which `audit` has passed; `GONE` for one
    that isn't given. Raises `Invalid` for any that isn't what its digest and its records say."""
    for digest, text in given.items():
        if not isinstance(text, str):
            raise Invalid(f"pictures.{digest}", "Expected text, in base64.")
    total = sum(len(text) * 3 // 4 - text[-2:].count("=") for text in given.values())
    if total > pictures.MAX_TOTAL:
        most = pictures.MAX_TOTAL // 10**6
        raise Invalid("pictures", f"A campaign holds {most} MB of pictures at most.")
    stated = _stated_sizes(entries)
    for digest in given.keys() - stated.keys():
        raise Invalid(f"pictures.{digest}", "Nothing in the campaign has this picture.")
    for digest, size in stated.items():
        yield digest, _decoded(digest, given[digest], size) if digest in given else pictures.GONE


def _stated_sizes(entries: list[Json]) -> dict[str, tuple[int, int]]:
    """By digest, for each picture that the world has held at any time."""
    state: Json = {}
    sizes: dict[str, tuple[int, int]] = {}
    for place, entry in enumerate(entries):
        for key, change in entry["changes"].items():
            state[key], at = patched(state.get(key), change), f"entries[{place}].changes.{key}"
            for one in objects_in(state[key]):
                if one.get("$") != name_of(Picture):
                    continue
                size = one["width"], one["height"]
                if not re.fullmatch("[0-9a-f]{64}", one["digest"]):
                    raise Invalid(at, "A picture's digest is 64 hexadecimal digits.")
                if size[0] * size[1] > KEPT_PIXELS:
                    most = f"{KEPT_PIXELS // 10**6} megapixels, and {MAX_SIDE:,} pixels a side"
                    raise Invalid(at, f"A campaign's picture has at most {most}.")
                if sizes.setdefault(one["digest"], size) != size:
                    raise Invalid(at, "That picture had another size before.")
    return sizes


def _decoded(digest: str, text: str, size: tuple[int, int]) -> bytes:
    from PIL import Image  # slow to import, and most exports have no picture

    at = f"pictures.{digest}"
    try:
        data = a2b_base64(text, strict_mode=True)
    except ValueError:
        raise Invalid(at, "Expected text, in base64.") from None
    if pictures.digest_of(data) != digest:
        raise Invalid(at, "This picture is damaged; take its line out to import the rest.")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG"))
            if (found := image.size) == size:
                image.draft(None, (1, 1))  # a JPEG is then read through at an eighth of its size
                image.load()
    except Exception:  # Pillow's readers raise many kinds
        raise Invalid(at, "This isn't a whole PNG or JPEG picture.") from None
    if found != size:
        raise Invalid(
            at, f"This is {found[0]:,} by {found[1]:,}, and not {size[0]:,} by {size[1]:,}."
        )
    return data
