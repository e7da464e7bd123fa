"""Adding a map's picture through a running program, for the checks of kills and of the disk."""

import shlex
import shutil
from typing import NamedTuple

from PIL import Image

from onemore.app import Host
from onemore.engine.world.maps import all_maps
from onemore.engine.world.state import World
from onemore.errors import Refused
from onemore.storage import Campaign, pictures
from soak.programs import Server


class Scan(NamedTuple):
    name: str
    data: bytes
    before: World
    after: World
    """The campaign's world without it, and with it."""


def campaign_with_a_scan(trial, path):
    Campaign.create(path, World("pulque")).close()
    with Host(path) as host:
        for line in ("sample", "adventure start", f"map add {_drawn(trial).name}"):
            assert host.run(line).ok


def _drawn(trial):
    """Noise, so that it takes two megabytes."""
    path = trial.folder / f"scan-{trial.random.getrandbits(32)}.png"
    Image.frombytes("RGB", (800, 800), trial.random.randbytes(800 * 800 * 3)).save(path)
    return path


def next_scan(trial, path):
    """A new picture, which has been tried on a copy of the campaign."""
    scan = _drawn(trial)
    with Host(shutil.copyfile(path, path.with_suffix(".trial"))) as host:
        before = host.world
        assert host.run(["map", "add", str(scan)]).ok
        return Scan(scan.name, scan.read_bytes(), before, host.world)


def add(program, scan):
    if isinstance(program, Server):
        address = f"/page/maps/add?key={scan.name}&name={scan.name}"
        return program.gm.ask("POST", address, scan.data).json()
    return program.give(shlex.join(["map", "add", scan.name]))


def check_pictures(trial, path, case):
    """Each map has its picture, and no other is stored."""
    with Campaign.open(path) as campaign:
        used = {one.picture for one in all_maps(campaign.world).values() if one.picture}
        try:
            for picture in used:
                pictures.bytes_of(campaign, picture)
        except Refused as error:
            trial.fault("a picture was lost", (error, case))
        (stored,) = campaign.db.execute("SELECT count(*) FROM pictures").fetchone()
    trial.expect(stored == len(used), "a picture was stored without its map", case)
