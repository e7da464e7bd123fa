"""Eight clients and a shell at one table, with retries and dropped connections."""

import json
import re
import shlex
import socket
import sqlite3
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from random import Random

from onemore.app import views
from onemore.engine.world.state import World
from onemore.storage import GM_SEAT, Campaign
from soak.clients import PATIENCE, Client
from soak.judging import check_whole
from soak.programs import Program, Script, Server
from tests.random_play import goods

FIGURES = (
    "{commands:,} commands from {clients} clients and a shell, each acting once, through "
    "{retries:,} retries, {dropped:,} dropped connections and {races} races to answer; "
    "{moved:,} moves of coins and items lose none; "
    "{pages} pages, {reconnected} times reconnected, end on the same state"
)
PLAYERS = ("Ana", "Bram", "Citlali", "Mo", "Łukasz", "小明")
HP = 100_000
WAYS = ("plainly",) * 15 + ("again", "again", "unheard", "cut short", "twice at once")
LAST_WORDS = "That is all for tonight."


def check(trial):
    path = trial.folder / "crowd.onemore"
    Campaign.create(path, World("attrition")).close()
    with Server(trial, path) as server, Script(trial, path) as shell, ExitStack() as stack:
        for line in ("sample", *(f"add {name}" for name in PLAYERS[4:])):
            server.give(line)
        server.give(f"monster Ox --hd 1 --hp {HP}")
        members = [Member(trial, server.seat(name), name, stack) for name in PLAYERS]
        members += [Member(trial, server.client(server.gm.token), "", stack) for _ in range(2)]
        share = -(-trial.size(10_000, 360) // (len(members) + 1))
        with ThreadPoolExecutor(len(members) + 1) as pool:
            jobs = [pool.submit(one.play, f"t{n}x", share) for n, one in enumerate(members)]
            jobs.append(pool.submit(_from_the_shell, trial, path, shell, share))
        given = [line for job in jobs for line in job.result()]
        for number, giver in enumerate((server, shell)):  # however the threads happened to fall
            given.append((f"t8x{number}0000", f'hurt Ox "1 # t8x{number}0000"'))
            giver.give(given[-1][1])
        trial.figures.update(sum((one.figures for one in members), Counter()))
        trial.figures.update(commands=len(given), clients=len(members))
        _check_once(trial, path, given)
        _scramble(trial, path, server, members[: len(PLAYERS)])
        shell.give(f"note {LAST_WORDS}")
        _check_pages(trial, path, members)


def _scramble(trial, path, server, players):
    """The players all grab at a stash at once, put things back and undo."""
    for line in ("stash Mule", "loot Mule 3 idols, a crown, 20 gp"):
        server.give(line)
    with Campaign.open(path) as campaign:
        before = goods(campaign.world)
    with ThreadPoolExecutor(len(players)) as pool:
        grabs = pool.map(lambda one: one.client.give(f"give Mule {one.name} crown"), players)
        statuses = sorted(reply.status for reply in grabs)
        lost = [422] * (len(players) - 1)
        trial.expect(statuses == [200, *lost], "the last thing didn't go to one", statuses)
        moved = pool.map(lambda one: one.scramble(trial.size(200, 15)), players)
        trial.figures["moved"] = sum(moved)
    with Campaign.open(path) as campaign:
        after = goods(campaign.world)
    trial.expect(after == before, "coins or items were made or lost", (before, after))


def _gms_line(random, tag):
    return random.choice((f'hurt Ox "1 # {tag}"', f"note {tag}", f'roll "1d10000 # {tag}"'))


def _from_the_shell(trial, path, shell, share):
    """Mostly a script, and now and then a process of its own."""
    random, given = Random(share), []
    for number in range(share):
        line = _gms_line(random, tag := f"t9x{number}")
        if number % 50 == 1:
            with Program(trial, path, *shlex.split(line), "--json") as once:
                reply = json.loads(once.read_to(b"\n"))
        else:
            reply = shell.give(line)
        trial.expect(reply["ok"], "a sound command was refused", (line, reply))
        given.append((tag, line))
    return given


class Page:
    """What a browser has been told: the whole state, or each part of its page."""

    def __init__(self, client, in_parts, stack):
        self.client, self.in_parts, self.stack = client, in_parts, stack
        self.connect()

    def connect(self):
        path = "/api/live" + "?page" * self.in_parts
        self.socket, self.shown = self.stack.enter_context(self.client.listen(path)), {}
        self.hear(PATIENCE)

    def hear(self, patience):
        message = json.loads(self.socket.recv(patience))
        self.shown = self.shown | message["parts"] if self.in_parts else message

    def catch_up(self):
        with suppress(TimeoutError):
            while True:
                self.hear(0)


class Member:
    def __init__(self, trial, client, name, stack):
        self.trial, self.client, self.name = trial, client, name
        self.other = Client(client.port, client.token)
        self.random, self.figures = Random(trial.random.random()), Counter()
        self.pages = [Page(client, in_parts, stack) for in_parts in (False, True)]

    def play(self, prefix, share):
        random, given = self.random, []
        while len(given) < share:
            tag = f"{prefix}{len(given)}"
            own = (f"note {self.name} {tag}", f'roll "1d10000 # {tag}"')
            line = random.choice(own) if self.name else _gms_line(random, tag)
            asks = self.name and line == own[1] and random.random() < 0.1
            reply = self._give(line + " --real" * bool(asks), tag)
            given.append((tag, line))
            if asks:
                self._race(reply, tag)
            for page in self.pages:
                page.catch_up()
                if random.random() < 0.01:
                    page.socket.socket.shutdown(socket.SHUT_RDWR)
                    page.connect()
                    self.figures["reconnected"] += 1
        return given

    def scramble(self, count):
        """Gives how many of its commands weren't refused."""
        me, done = self.name, 0
        lines = (f"give Mule {me} idol", f"give {me} Mule idol", "undo", "redo")
        lines += (f"pay Mule 3 --to {me}", f"pay {me} 2 --to Mule")
        for number in range(count):
            done += self._give(self.random.choice(lines), f"grab{number}", sound=False)["ok"]
            for page in self.pages:
                page.catch_up()
        return done

    def _give(self, line, key, sound=True):
        way, body, replies = self.random.choice(WAYS), {"line": line, "key": key}, []
        if way == "cut short":
            self.other.send("POST", "/api/commands", b'{"line"', {"Content-Length": "99"})
        elif way != "plainly":
            self.other.send("POST", "/api/commands", body)
        if way in ("cut short", "unheard"):
            self.other.connection.close()
            self.figures["dropped"] += 1
        if way == "again":
            replies.append(self.other.receive().json())
        replies.append(self.client.give(line, key).json())
        if way == "twice at once":
            replies.append(self.other.receive().json())
        self.other.connection.close()
        self.figures["retries"] += way != "plainly"
        ok = replies[0]["ok"]
        self.trial.expect(ok or not sound, "a sound command was refused", (line, replies))
        if sound or all(one["ok"] for one in replies):  # a refused one may be tried afresh
            self.trial.expect(replies[0] == replies[-1], "a retry didn't act once", (line, replies))
        return replies[0]

    def _race(self, reply, tag):
        """Two phones at one seat answer one question, each with a key of its own."""
        (asked,) = (one["id"] for one in reply["pending"] if one["who"] == self.name)
        line = f"answer {self.name} 7 --to {asked}"
        self.other.send("POST", "/api/commands", {"line": line, "key": f"{tag}a"})
        statuses = sorted((self.client.give(line, f"{tag}b").status, self.other.receive().status))
        self.other.connection.close()
        self.figures["races"] += 1
        self.trial.expect(statuses == [200, 422], "an answer didn't act once", (line, statuses))


def _check_once(trial, path, given):
    with closing(sqlite3.connect(path, timeout=PATIENCE)) as db:
        lines = "\n".join(line for (line,) in db.execute("SELECT line FROM entries"))
    logged = Counter(re.findall(r"t\dx\d+", lines))
    odd = [(line, logged[tag]) for tag, line in given if logged[tag] != 1]
    trial.expect(not odd, "a command didn't act once", odd[:5])
    with Campaign.open(path) as campaign:
        world = campaign.world
    hurts = sum(line.startswith("hurt") for _, line in given)
    hp = world.monsters()[0].hp
    trial.expect(hp == HP - hurts, "a change was lost or doubled", f"{hurts} hurts took {HP - hp}")
    check_whole(trial, path, [world], "after the crowd")


def _check_pages(trial, path, members):
    """The last command came from the shell, and nothing but the socket tells a page of it."""
    for page in (page for member in members for page in member.pages):
        latest = time.monotonic() + (10 if trial.broken else PATIENCE)
        while LAST_WORDS not in str(page.shown) and time.monotonic() < latest:
            with suppress(TimeoutError):
                page.hear(1)
        trial.expect(LAST_WORDS in str(page.shown), "a page was left behind")
        with ExitStack() as stack:
            fresh = Page(page.client, page.in_parts, stack).shown
        trial.expect(page.shown == fresh, "a page differs from a fresh one")
        trial.figures["pages"] += 1
    with Campaign.open(path) as campaign:
        kept = json.loads(json.dumps(views.View(campaign.world, GM_SEAT).table))
    for member in members:
        shown = member.pages[0].shown
        alike = kept.keys() - {"monsters"} if member.name else kept.keys()
        trial.expect(all(shown[key] == kept[key] for key in alike), "a page differs from the file")
