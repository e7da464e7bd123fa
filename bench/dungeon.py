"""A campaign that stores 1,000 monsters and 300 rooms, against a bare one."""

import compileall
import subprocess
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import onemore
from bench.start import PROGRAM
from bench.timing import medians
from onemore.formats.bestiaries.names import letters
from tests.web.serving import Server, make_campaign, serving

TARGET = "at most 1.3"
MONSTERS, ROOMS = 1_000, 300
PROSE = "Water drips from the roof, and the floor is slick with what it has brought down. " * 8


def _adventure() -> str:
    room = "## {0}. Cell\n{2}\n\nTwo imps {1} sulk: `stress all 1`.\n\n"
    monster = "### Imp {0}\nAC 12, HD 1, Att 2 claws 1d4, ML 7\n\n{1}\n\n"
    rooms = (room.format(number + 1, letters(number), PROSE) for number in range(ROOMS))
    monsters = (monster.format(letters(number), PROSE) for number in range(MONSTERS))
    return "".join((*rooms, "## Bestiary\n\n", *monsters))


def from_the_shell(path: Path) -> None:
    words = [PROGRAM, "-c", str(path), "save", "Ana", "dex"]
    subprocess.run(words, check=True, capture_output=True)


def over_http(server: Server) -> None:
    server.do("save Ana dex", "undo")


def _first_page(server: Server, path: str, token: str) -> None:
    """After a change, so that nothing is served from the last time."""
    server.do("roll d6")
    server.request("GET", path, token).raise_for_status()


def ratio(rounds: int, actions) -> float:
    bare, stocked = medians(rounds, *actions)
    return stocked / bare


def measure() -> list[tuple[str, float, str]]:
    compileall.compile_dir(Path(onemore.__file__).parent, quiet=1)
    with TemporaryDirectory() as folder:
        (file := Path(folder, "cells.md")).write_text(_adventure(), encoding="utf-8")
        stocking = ["adventure", "import", str(file)]
        paths = [
            make_campaign(Path(folder, "bare"), "pulque", "sample"),
            make_campaign(Path(folder, "stocked"), "pulque", "sample", stocking),
        ]
        assert len(onemore.run(paths[1], "bestiary list")["result"]["monsters"]) == MONSTERS
        with serving(paths[0]) as bare, serving(paths[1]) as stocked:
            servers = bare, stocked
            # Few, so that the import is among the latest entries of the log all the while.
            fresh = ratio(11, [partial(over_http, one) for one in servers])
            figures = {
                "one command over HTTP, just after the import": fresh,
                "and later": ratio(51, [partial(over_http, one) for one in servers]),
                "the GM's first page": ratio(
                    51, [partial(_first_page, one, "/gm", one.gm) for one in servers]
                ),
                "a player's first page": ratio(
                    51, [partial(_first_page, one, "/play", one.sit("Ana")) for one in servers]
                ),
            }
        shell = ratio(15, [partial(from_the_shell, path) for path in paths])
    return [
        (what, figure, TARGET)
        for what, figure in {"one command from the shell": shell, **figures}.items()
    ]
