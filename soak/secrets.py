"""Two tables play one evening, alike but for their secrets. The players must get the same bytes.

That catches a secret which only sways a number, as in odds and advice. Each is also planted in
words or a colour of its own, which the GM must get and no player may.
"""

import io
import json
import re
from contextlib import ExitStack, suppress
from itertools import product
from pathlib import Path
from urllib.parse import quote

from PIL import Image

import onemore
from onemore.app.tools.definition import order_from
from onemore.engine.orders import options_of
from onemore.engine.world.maps import all_maps
from onemore.storage import Campaign
from onemore.ui.web.links import room_token
from onemore.ui.web.panels import PANELS
from soak import expected, places, secret_places, surface
from soak.clients import PATIENCE
from soak.programs import Server

FIGURES = (
    "{plants} kinds of secret in none of {things:,} things that players got ({bytes:,} bytes), "
    "and {compared:,} of those the same at two tables whose secrets differ"
)
TWINS = (
    {
        "word": "Zq",
        "hp": 73_599,
        "hd": 7,
        "ac": 12,
        "bonus": 1,
        "save": 11,
        "face": 2,
        "stat": "dex",
        "room": 1,
        "unseen": 4,
    },
    {
        "word": "Xj",
        "hp": 84_699,
        "hd": 9,
        "ac": 16,
        "bonus": 2,
        "save": 14,
        "face": 3,
        "stat": "int",
        "room": 2,
        "unseen": 5,
    },
)
PLANTS = {
    "a secret roll": "(Zq|Xj)roll",
    "a secret question": "(Zq|Xj)ask",
    "a secret note": "(Zq|Xj)note",
    "an undone secret": "(Zq|Xj)undone",
    "a hidden monster": "(Zq|Xj)lurker",
    "a secret effect": "(Zq|Xj)charm",
    "a secret feature": "(Zq|Xj)curse",
    "a secret stash": "(Zq|Xj)vault",
    "what is in a secret stash": "(Zq|Xj)jewel",
    "a secret monster": "(Zq|Xj)wight",
    "a note on a monster that was hidden": "(Zq|Xj)limp",
    "the number of hidden monsters": "Rat [3-9]",
    "an item with no price": "(Zq|Xj)blade",
    "an item's text for the GM": "(Zq|Xj)hex",
    "a spell that nobody knows": "(Zq|Xj)doom",
    "a secret feature's question": "(Zq|Xj)ward",
    "a hidden monster's feature": "(Zq|Xj)drain",
    "a revealed room's notes": "(Zq|Xj)pit",
    "an edit to a room or a monster": "(Zq|Xj)edit",
    "the GM's secret die": "for wandering monsters",
    "an adventure's title": "(Zq|Xj)deep",
    "a room's name": "Maguey Terrace|Porch of Tusks",
    "a room's text": "Rows of maguey|Plaster tusks",
    "a monster of the bestiary": "Jar Robber|Vat Worm|Plaster Piglet",
    "a wandering check": "d6: something comes",
    "malpractice": "(Zq|Xj)botch",
    "the Hallucinations reminder": "misdescribe things to",
    "a monster's numbers": r"(?<![\w/.])(735|846)\d\d(?![\w/])",
}
BEFORE_ANYONE_COMES = (
    *("ruling stress=on witnesses=all", "sample", "set Ana god=maiz favour=9"),
    *("note {word}undone --secret", "reveal", "undo"),
)
PACK = """format = 1
[features.curse]
name = "{word}curse"
text = "{word}curse"
edge = [{{ give = "dis", rolls = ["check"] }}]
when = [{{ on = "failure", chance = "{face}-in-{face}", do = ["heal me 1"] }}]
[features.drain]
text = "{word}drain"
[monsters.Ghast]
hd = {hd}
features = ["drain"]
[items.{word}blade]
weapon = "1d{hd}"
[items.Idol]
value = 1
gm_text = "{word}hex"
[spells.doom]
name = "{word}doom"
[spells.rot]
if = "[target.level] + [target.con] <= [sum] * 4"
do = ["hurt target [sum]"]
[features.ward]
name = "{word}ward"
text = "{word}ward"
uses = {face}
when = [{{ on = "harm", ask = true, do = ["prevent 0", "count me ward {face}"] }}]
"""
CELLAR = "# Cellar\n\n## 1. Cellar\n\n> It is damp.\n\nThere is a {word}pit under the mat.\n"
EVENING = (
    *(
        "adventure import {cellar}",
        "enter 1",
        "reveal",
        "pack use {pack}",
        "monster Ghast --hidden",
    ),
    *("bestiary set {word}edit --hd {hd}", "room set 1 --hazard 'dex {hp}' --monsters {word}edit"),
    *("room set 2 --text 'Dry. A {word}edit.'", "room split 2 {word}edit", "room join 2 2b"),
    *("room remove 2", "bestiary remove {word}edit"),
    *("effect Mo {word}charm --edge dis --secret", "save Mo --dice 19,19"),
    *("afflict Mo curse --secret", "check Mo str --dice 19,19", "lift Mo {word}charm"),
    *("loot Mo Idol", "amend Ana Rope --gm-text {word}hex", "afflict Citlali ward --secret"),
    *(
        "hurt Citlali 1",
        "answer Citlali yes",
        "learn Ana Rot",
        "set Ana max_magic_dice=2 magic_dice=2",
    ),
    *("stash {word}vault --secret", "loot {word}vault {word}jewel, {hp} gp"),
    *("pay {word}vault 5 --to Ana", "monster {word}wight --hd {hd} --secret"),
    *("monster Imp --hd 1 --hp 3 --hidden", "note Imp {word}limp", "appear Imp"),
    *("monster Rat --hd 1 --count {face} --hidden", "monster Rat --hd 1 --count 2"),
    "monster Ogre --hd {hd} --hp {hp} --ac {ac} --bonus {bonus} --save {save} --weapon 1d{hd}",
    "monster Hag --hd {hd} --hp {hp} --ac {ac} --save {save} --humanoid",
    "monster {word}lurker --hd 1 --hp {hp} --hidden",
    *("note Ana {word}note --secret", "note Ogre {word}note --secret", "note {word}note --secret"),
    *("note Ana {word}undone --secret", "undo", "redo", "undo"),
    'roll "1d{ac} # {word}roll" --secret --dice {face}',
    "save Bram {stat} --secret --dice {face}",
    'roll "1d{ac} # {word}ask" --secret --real',
    "save Ana {stat} --secret --real",
    *("reword malpractice {face} {word}botch", "table roll malpractice --dice {face}"),
    *("veto malpractice {hd}", "restore Mo Bram wounds --dice 1,2,3,3,{face}"),
    *("afflict Bram hallucinations", "time session", "effect Ogre Dazed --edge dis"),
    *("adventure rename cellar {word}deep", "adventure start", "adventure use {word}deep"),
    *("adventure remove {word}deep", "enter {room}", "effect Bram Damp"),
    *("wander wandering-monsters --chance {face}-in-6", "explore 2 --dice 1,{room}"),
    *("table rename wandering-monsters {word}walk", "reword {word}walk 6 {word}row"),
    "explore 2 --real",
    "monster {word}lurker --hd 1 --count {face} --morale {face} --hidden",
    *("effect '{word}lurker 1' Dazed --for '1 round'", "save '{word}lurker 2' --real"),
    *("time 1 round", "morale '{word}lurker 1' --dice 6,6", "remove --gone"),
    *("hurt Ogre 5", "heal Ogre 2", "set Ogre pool=0 ac={ac}", "lift Ogre dazed"),
    *("save Ogre --dice 19", "save Hag --real", "strike Ogre Bram --dice 1"),
    "attack Ana Ogre --dice 3",
    "attack Ana Hag --dice 19,2",
    "attack Ogre Ana --dice 5",
    "restore Mo Ana wounds --answer stop --dice 1,2,3,3",
    *("monster {word}lurker --hd 1 --count {face} --hidden", "round --ambushed"),
    *("pass '{word}lurker 3'", "check Bram {stat} --secret --dice {face}", "pass monsters"),
)
MISTAKES = (
    *("cast Ana Rot --at Ogre --odds", "cast Ana doom", "ability Ana ward", "show Citlali"),
    *("rules drain", "rules curse", "rules curs", "buy Ana blade", "give vault Ana jewel"),
    *("check Mo str --odds", "show Mo", "show wight", "answer GM", "show 'Rat'"),
    *("show robbers", "show 'Jar Rober 1'", "attack Ana piglets", "save monsters", "show lurker"),
    *("log --search lurker", "log --search robber", "attack Ana 'Vat Wrm 1' --odds"),
    *(
        "answer Ana 1 --to 2",
        "answer Ana 1 --to 99",
        "answer Hag 1",
        "show Ogr",
        "set Ogre hp=99999",
    ),
    *("log --search Zq", "log --search Xj", "log --search 735", "log --last 1000", "show Hag"),
    *(
        "rules malpractice",
        "rules hallucinations",
        "attack Ana Hag --spend 9 --odds",
        "undo",
        "redo",
    ),
    *(
        "restore Ana Ogre wounds --odds",
        "strike Ana Hag --power 2 --odds",
        "table show Malpractise",
        "table roll wandering-monsters",
    ),
)
TRIES = 5


def check(trial):
    routes = [one for one in surface.routes(trial.folder).values() if one.method == "GET"]
    for rules in ("attrition", "pulque"):
        with ExitStack() as stack:
            tables = [Twin(trial, rules, secrets, stack) for secrets in TWINS]
            if rules == "attrition" or not trial.quick:  # no base has rules of its own for it
                _explore(trial, tables)
            for line in EVENING:
                for table in tables:
                    table.give(line)
                _compare(trial, tables, f"the state after {line}", _getting("/api/state"))
            for what, get in _all_a_player_can_get(routes, trial.quick):
                _compare(trial, tables, f"{what} on {rules}", get)
            for table in tables:
                table.hear_everything()
            _check_planted(trial, tables)


def _explore(trial, tables):
    """What is on a map depends on where the party is, so it is compared at each step."""
    for line in secret_places.EVENING:
        if isinstance(line, secret_places.Look):
            _look(trial, tables, line)
            continue
        for table in tables:
            table.give(line)
        for path, seat in (("/api/state", "player"), ("/api/map", "player"), ("/room", "screen")):
            _compare(trial, tables, f"{path} after {line}", _getting(path, seat))
    _check_told(trial, tables[0], secret_places.FOR_THE_GM, secret_places.PLANTS)
    colours = set().union(*map(_colours_in, tables[0].gms_pictures()))
    for kind, pair in secret_places.COLOURS.items():
        trial.expect(pair[0] in colours, f"the GM never got {kind}")


def _look(trial, tables, look):
    """Players have what they should, the same at both tables, and the GM has what differs."""
    for path in secret_places.PATHS:
        for seat in ("player", "screen")[: 2 if "/picture/" in path or "/maps/" in path else 1]:
            _compare(trial, tables, f"{path} {look.when}", _getting(path, seat))
    for line in secret_places.LINES:
        _compare(trial, tables, f"{line} {look.when}", _giving(line, "/api/commands"))
    for table in tables:
        table.try_secret_pictures()
    theirs = tables[0].player.ask("GET", "/api/map")
    trial.expect(theirs.status == 200, "the players have no map", look.when)
    seen = _colours_in(theirs.body) & secret_places.OPEN_COLOURS
    trial.expect(seen == look.colours, "the players' map has other rooms", (look.when, seen))
    first, second = (table.server.gm.ask("GET", "/api/map").body for table in tables)
    trial.expect(first != second, "the GM's maps are alike", look.when)


def _colours_in(picture):
    with Image.open(io.BytesIO(picture)) as image:
        return {colour for _, colour in image.convert("RGB").getcolors(2**24)}


def _getting(path, seat="player"):
    def get(table):
        whole = path(table.server.links) if callable(path) else path
        answer = getattr(table, seat).ask("GET", whole)
        return b"%d %b" % (answer.status, answer.body)

    return get


def _giving(line, way):
    return lambda table: table.player.give(line, path=way).body


def _all_a_player_can_get(routes, quick):
    for route in routes:
        if route.path.startswith("/gm/"):  # the GM's link, which no player has
            continue
        asked = [f"?{key}={quote(word)}" for key in route.queries for word in WORDS]
        for query in ("", *asked):
            for seat in ("player", "joiner")[: 1 if query else 2]:

                def path(links, route=route, query=query):
                    return surface.address(route, links) + query

                yield f"{route.path}{query}", _getting(path, seat)
    for query in (*expected.QUERIES, "/paper/sheet.pdf?name=all"):
        yield query, _getting(query)
    for name in PANELS:
        for who in ("Ana", "Ogre", "Bram"):
            yield f"the panel {name} on {who}", _getting(surface.panel(name, who))
    yield "a spell's odds", _getting("/page/panel/cast?who=Ana&what=Rot&how=Ogre")
    for line in (*_harmless(), *MISTAKES):
        for way in ("/api/commands", "/page/commands")[: 1 if quick else 2]:
            yield line, _giving(line, way)
    for line in (*RECAPS, "sheet s.pdf --of all --overwrite"):
        yield line, lambda table, line=line: table.paper(line)


RECAPS = ("recap", "recap --session 1", "recap --full", "recap --session 1 --full")
WORDS = ("Ana", "Ogre", "malpractice", "1", "gm")


def _harmless():
    """Each command that only looks, or is refused, and the odds of each move."""
    for line, allowed in expected.LINES.items():
        order = order_from(line)
        if "--odds" in options_of(order.command):
            yield f"{line} --odds"
        if "owner" not in allowed or not order.writes:
            yield line


def _compare(trial, tables, what, get):
    """A page may come before its advice is ready, so it takes a lasting difference."""
    for _ in range(TRIES):
        first, second = (table.received(what, get(table)) for table in tables)
        if first == second:
            trial.figures["compared"] += 1
            return
    at = next((at for at, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), 0)
    near = [one[max(0, at - 150) : at + 80] for one in (first, second)]
    trial.fault(f"a secret sways {what}", near)


def _check_planted(trial, tables):
    """Or else the evening has stopped planting them, and their absence proves nothing."""
    asked = ("log --last 1000", "pending", "prices", "rules drain", "rules doom", "show Ana")
    _check_told(trial, tables[0], asked, PLANTS)
    trial.figures["plants"] = len(PLANTS | secret_places.PLANTS | secret_places.COLOURS)
    line = "sheet s.pdf --of Ana --overwrite"
    plain, whole = (tables[0].paper(line + more) for more in ("", " --gm"))
    trial.expect(plain != whole, "the GM's sheet has no secret note")


def _check_told(trial, table, asked, plants):
    told = "".join(table.server.gm.give(line).body.decode() for line in asked)
    for kind, pattern in plants.items():
        trial.expect(re.search(pattern, told), f"the GM never got {kind}")


class Twin:
    def __init__(self, trial, rules, secrets, stack):
        self.trial, self.rules, self.secrets = trial, rules, secrets
        self.path = trial.folder / f"{rules}-{secrets['word']}.onemore"
        onemore.run(self.path, f"new --rules {rules}")
        self.files = {
            "pack": self.path.with_suffix(".toml"),
            "cellar": self.path.with_suffix(".md"),
        }
        for file, text in zip(self.files.values(), (PACK, CELLAR), strict=True):
            file.write_text(text.format_map(secrets), encoding="utf-8")
        (folder := self.path.with_suffix("")).mkdir()
        for name, data in secret_places.files(TWINS.index(secrets), secrets["word"]).items():
            self.files[name.partition(".")[0].removeprefix(secrets["word"])] = folder / name
            (folder / name).write_bytes(data)
        self.server = stack.enter_context(Server(trial, self.path))
        for line in BEFORE_ANYONE_COMES:
            self.give(line)
        self.player, self.joiner = self.server.seat("Ana"), self.server.joiner()
        links, self.screen = self.server.links, self.server.client("")
        opened = self.screen.ask(
            "GET", f"/room/{room_token(links['gm_token'], links['join_token'])}"
        )
        self.screen.headers = {"Cookie": dict(opened.headers)["set-cookie"].partition(";")[0]}
        self.sockets = [
            stack.enter_context(client.listen(f"/api/live{query}"))
            for client in (self.player, self.joiner, self.server.seat("Mo"))
            for query in ("", "?page")
        ]

    def give(self, line):
        """It is the GM's, unless it starts with `Ana:`."""
        if line.startswith("Ana: "):
            reply = self.received(line, self.player.give(line.removeprefix("Ana: ")).body)
            assert json.loads(reply)["ok"], (self.rules, line, reply)
            return
        whole = line.format(**self.secrets, **{k: f"'{it}'" for k, it in self.files.items()})
        from_a_file = any(f"{{{name}}}" in line for name in self.files)
        reply = onemore.run(self.path, whole) if from_a_file else self.server.give(whole)
        assert reply["ok"], (self.rules, line, reply)

    def received(self, what, data):
        """Gives it back without what is this table's own, such as its port."""
        self.trial.figures.update(things=1, bytes=len(data))
        if data.startswith(b"200 \x89PNG"):
            colours = _colours_in(data.removeprefix(b"200 "))
            for kind, pair in secret_places.COLOURS.items():
                self.trial.expect(colours.isdisjoint(pair), f"a player got {kind}", f"in {what}")
            return data
        self.trial.expect(self.server.gm.token.encode() not in data, "a player got the GM's link")
        data = re.sub(rb"Played .*?\. ", b"", data)  # the two may be either side of midnight
        data = re.sub(rb'data-campaign="\w*"', b"", data)
        data = re.sub(rb"edition=\w{16}", b"", data)  # each server salts its own
        for own in (self.server.links["url"], self.joiner.token, self.player.token):
            data = data.replace(own.encode(), b"")
        for kind, pattern in (PLANTS | secret_places.PLANTS).items():
            # A PDF is packed, so only its twin can tell.
            if b"%PDF" not in data[:10] and (found := re.search(pattern.encode(), data)):
                near = data[max(0, found.start() - 100) : found.end() + 50]
                self.trial.fault(f"a player got {kind}", f"in {what}: {near}")
        return data

    def _secret_pictures(self):
        names = ("sketch", "likeness", "cellars", "attic")
        return [places.picture_address(self.files[name].read_bytes()) for name in names]

    def _maps(self):
        with Campaign.open(self.path) as campaign:
            return [*all_maps(campaign.world)]

    def try_secret_pictures(self):
        """Even by their true addresses, they are as pictures that never were."""
        paths = [f"/page/maps/gm?map={id}" for id in self._maps()] + self._secret_pictures()
        never = {"maps": "/page/maps/gm?map=0", "journal": f"/page/journal/picture/{'0' * 64}"}
        for client, path in product((self.player, self.screen), paths):
            got, none = (client.ask("GET", one) for one in (path, never[path.split("/")[2]]))
            self.received(path, b"%d %b" % (got.status, got.body))
            self.trial.expect(got[::2] == none[::2], "a secret picture has an address", path)

    def gms_pictures(self):
        paths = [f"/page/maps/gm?map={id}" for id in self._maps()] + self._secret_pictures()
        answers = (self.server.gm.ask("GET", path) for path in paths)
        return [one.body for one in answers if one.status == 200]

    def paper(self, line):
        """What the GM prints for the players."""
        reply = onemore.run(self.path, line)
        assert reply["ok"], (line, reply)
        if "text" in reply["result"]:
            return reply["result"]["text"].encode()
        return Path(reply["result"]["file"]).read_bytes()

    def hear_everything(self):
        self.give("note Ana goodnight")
        for socket in self.sockets[:2]:
            while b"goodnight" not in self.received("the WebSocket", socket.recv(PATIENCE, False)):
                pass
        for socket in self.sockets:
            with suppress(TimeoutError):
                while True:
                    self.received("the WebSocket", socket.recv(0.05, False))
