"""Killing the prompt, a script and the server, at random moments."""

import sqlite3
import time
from contextlib import closing
from random import Random
from threading import Event, Thread, Timer

import onemore
from onemore.app import Host
from onemore.engine.world.state import World
from onemore.storage import Campaign
from soak import scans
from soak.clients import Gone
from soak.judging import check_whole, known_command
from soak.programs import Program, Prompt, Script, Server
from tests.random_play import random_world

FIGURES = (
    "{kills} kills ({Prompt} of the prompt, {Script} of a script, {Server} of the server), "
    "{mid_write} in the middle of a write and {unanswered} between a write and its answer; "
    "{answered:,} answered commands kept; {of_new} kills of 'new'; "
    "{pictures} while a picture was stored, {half_stored} of them half-way"
)
VICTIMS = (Server, Prompt, Server, Script)
KILLS_A_CAMPAIGN = 10


def check(trial):
    for number in range(trial.size(200, 12)):
        if number % KILLS_A_CAMPAIGN == 0:
            path, world = trial.folder / f"{number}.onemore", random_world(trial.random)
            Campaign.create(path, world).close()
        world = _kill_one(trial, VICTIMS[number % len(VICTIMS)], path, world, f"kill {number}")
        if world is None:
            return
    for number in range(trial.size(20, 2)):
        _kill_new(trial, trial.folder / f"new-{number}" / "new.onemore")
    scans.campaign_with_a_scan(trial, path := trial.folder / "maps.onemore")
    for number in range(trial.size(30, 2)):
        _kill_with_a_picture(trial, (Script, Server)[number % 2], path)


def _kill_with_a_picture(trial, victim, path):
    """Once it has begun to write, the map is there with its picture, or neither is."""
    scan, journal = scans.next_scan(trial, path), path.with_name(f"{path.name}-journal")
    delay, over, worlds = trial.random.random() * 0.03, Event(), [scan.after, scan.before]

    def kill():
        while not (journal.exists() or over.wait(0.0005)):
            pass
        time.sleep(delay)
        program.kill()

    with victim(trial, path) as program:
        program.give("show")
        (killer := Thread(target=kill)).start()
        try:
            reply = scans.add(program, scan)
            trial.expect(reply["ok"], "a sound command was refused", reply)
            worlds = [scan.after]
        except Gone:
            pass
        finally:
            over.set()
            killer.join()
    trial.figures.update({"pictures": 1, "half_stored": journal.exists()})
    check_whole(trial, path, worlds, case := f"the {victim.__name__}, killed adding a picture")
    scans.check_pictures(trial, path, case)


def _entries(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("SELECT count(*) FROM entries").fetchone()[0]


def _commands(random, world, asking):
    while True:
        line, after = known_command(random, world)
        if asking or after.asked == world.asked:
            yield line, (world := after)


def _kill_one(trial, victim, path, world, case):
    random, figures = Random(trial.random.random()), trial.figures
    # The prompt would stop to ask a question, so it is given none to ask.
    commands = _commands(random, world, asking=victim is not Prompt)
    coming = [next(commands) for _ in range(60)]
    answered, before, sent = 0, _entries(path), None
    fuse, share = random.choice((0, *range(2, 12))), random.random()
    with victim(trial, path) as program:
        timer, took = None, 0.3
        try:
            for line, after in coming:
                if answered == fuse:  # from here, at any moment of the next two commands or so
                    timer = Timer(share * 2 * took, program.kill)
                    timer.start()
                began, sent = time.monotonic(), (line, f"{case}/{answered}", after)
                reply = program.give(*sent[:2])
                trial.expect(reply["ok"], "a sound command was refused", (line, reply, case))
                took, world, answered, sent = time.monotonic() - began, after, answered + 1, None
        except Gone:
            trial.expect(timer, "it ended before it was killed", (victim.__name__, sent, case))
        finally:
            if timer:
                timer.join()
    figures.update({"kills": 1, victim.__name__: 1, "answered": answered})
    figures["mid_write"] += path.with_name(f"{path.name}-journal").exists()
    case = f"{case}, of the {victim.__name__}, after {answered} answers, during {sent and sent[0]}"
    with Campaign.open(path):  # the product, and not the judge, rolls back what was half written
        kept = _entries(path) - before
    trial.expect(kept >= answered, "an answered command was lost", case)
    trial.expect(kept <= answered + bool(sent), "a command acted twice", case)
    if sent and kept > answered:
        figures["unanswered"] += 1
        world = sent[2]
    if check_whole(trial, path, [world], case) != world:
        return None
    if sent and victim is Server and (kept > answered or share < 0.2):
        with Server(trial, path) as program:
            program.give(*sent[:2])
        once = _entries(path) == before + answered + 1
        trial.expect(once, "a retry after a restart didn't act exactly once", case)
        return check_whole(trial, path, [sent[2]], case)
    return world


def _kill_new(trial, path):
    """Once it has begun to write, there is a campaign or else `new` can be given again."""
    path.parent.mkdir()
    words = ("new", "--rules", "pulque", "--json")
    with Program(trial, path, *words):
        latest = time.monotonic() + 60
        while not any(path.parent.iterdir()) and time.monotonic() < latest:
            time.sleep(0.0005)
        time.sleep(trial.random.random() * 0.008)
    trial.figures["of_new"] += 1
    with Host(path) as host:
        if not host.run("show").ok:
            again = onemore.run(path, "new --rules pulque")
            if not trial.expect(again["ok"], "a killed 'new' leaves a file in the way", again):
                return
    check_whole(trial, path, [World("pulque")], "a killed 'new'")
