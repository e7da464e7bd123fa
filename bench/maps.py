"""A campaign with ten maps against one with none, and play while a player's map is being made."""

import compileall
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Event

from PIL import Image

import onemore
from bench.dungeon import from_the_shell, over_http, ratio
from bench.timing import medians
from tests.web.serving import Server, make_campaign, serving

TARGET = "at most 1.3"
MAPS, ROOMS = 10, 20
"""Rooms on each."""


def _scan(path: Path, seed: int) -> str:
    """Twelve megapixels of blotches, which make a JPEG of a few megabytes."""
    small = Image.frombytes("RGB", (500, 375), Random(seed).randbytes(500 * 375 * 3))
    small.resize((4_000, 3_000), Image.Resampling.BICUBIC).save(path)
    return str(path)


def _mapping(folder: Path) -> list[str | list[str]]:
    lines: list[str | list[str]] = []
    for map in range(MAPS):
        lines.append(["map", "add", _scan(folder / f"{map}.jpg", map)])
        lines += (
            f"map place {map * ROOMS + at + 1} {at % 5 * 20},{at // 5 * 25},18,22"
            for at in range(ROOMS)
        )
    return [*lines, "map share on"]


def _while_drawing(server: Server) -> float:
    """A command while players' maps are made without a pause, over one while none is."""
    token, stop, widths = server.sit("Ana"), Event(), count(1)

    def draw() -> None:
        client = Server(None)
        client.url = server.url
        while not stop.is_set():
            line = f"map place {MAPS * ROOMS} 0,0,{next(widths) / 10},1"
            client.post(line, server.gm).raise_for_status()
            client.request("GET", "/api/map", token).raise_for_status()

    with ThreadPoolExecutor(1) as pool:
        drawing = pool.submit(draw)
        (busy,) = medians(301, partial(server.do, "save Ana dex", "roll d6"))
        stop.set()
        drawing.result()
    (idle,) = medians(301, partial(server.do, "save Ana dex", "roll d6"))
    return busy / idle


def measure() -> list[tuple[str, float, str]]:
    compileall.compile_dir(Path(onemore.__file__).parent, quiet=1)
    with TemporaryDirectory() as name:
        folder, keys = Path(name), range(1, MAPS * ROOMS + 1)
        (key := folder / "key.md").write_text("".join(f"## {at}. Cell\nDust.\n" for at in keys))
        start = ["sample", ["adventure", "import", str(key)], *(f"enter {at}" for at in keys)]
        paths = [
            make_campaign(folder / "bare", "pulque", *start),
            make_campaign(folder / "mapped", "pulque", *start, *_mapping(folder)),
        ]
        shell = ratio(15, [partial(from_the_shell, path) for path in paths])
        with serving(paths[0]) as bare, serving(paths[1]) as mapped:
            served = ratio(101, [partial(over_http, one) for one in (bare, mapped)])
            drawing = _while_drawing(mapped)
    return [
        ("ten maps over none: one command from the shell", shell, TARGET),
        ("one command over HTTP", served, TARGET),
        ("a command while a player's map is made, over one while none is", drawing, "reported"),
    ]
