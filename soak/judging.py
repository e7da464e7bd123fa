"""Whether a campaign's file is whole, and commands whose outcome is known beforehand."""

import io
import shlex
import sqlite3
from contextlib import closing

from rich.console import Console

from onemore.app import Host
from onemore.engine.world.changes import changes
from onemore.engine.world.maps import all_maps
from onemore.errors import Refused
from onemore.storage import Campaign, pictures
from tests.random_places import picture_map
from tests.random_play import play, random_words, random_world


def check_whole(trial, path, worlds, case):
    """It opens as one of those worlds, and SQLite and `doctor` find it sound. Gives the world."""
    with Host(path) as host:
        shown = host.run("show")
        if not trial.expect(shown.ok, "the file doesn't open", (shown.error, case)):
            return None
        world = host.world
    with closing(sqlite3.connect(path)) as db:
        found = db.execute("PRAGMA integrity_check").fetchall()
    trial.expect(found == [("ok",)], "SQLite finds the file damaged", (found, case))
    with Host(path) as host:
        seen = host.run("doctor")
    trial.expect(seen.ok, "doctor finds the file damaged", (seen.error, case))
    differences = str(changes(worlds[0], world))[:1000]
    trial.expect(world in worlds, "the campaign isn't as it was answered", (case, differences))
    return world


def drawn(reply):
    Console(file=io.StringIO(), markup=False, emoji=False).print(reply.display())


def host_at(path, world, random):
    """On a new file that isn't synced, as nothing is killed. Any picture is `picture_map`'s."""
    host = Host(path, seed=random.getrandbits(32))
    with Campaign.making(path) as campaign:
        if any(one.picture for one in all_maps(world).values()):
            pictures.keep(campaign, picture_map().picture)
        campaign.begin(world)
    host.campaign, host.at_table = campaign, True
    host.campaign.db.execute("PRAGMA synchronous = OFF")
    return host


def played_campaign(path, random, length):
    host = host_at(path, random_world(random), random)
    host.advising = False
    for _ in range(length):
        host.run(random_words(random, host.world))
    return host


def known_command(random, world):
    """A random command with every face given, and the world that it leads to."""
    while True:
        words = random_words(random, world)
        try:
            outcome = play(world, words, random)
            faces = ",".join(str(face) for sides, face in outcome.given if isinstance(sides, int))
            words += ["--dice", faces] * bool(faces)
            if "?" not in "".join(words) and play(world, words, random).world == outcome.world:
                return shlex.join(words), outcome.world
        except Refused:
            continue
