"""Every command, route and panel, from every kind of seat, against `soak.expected`."""

import sqlite3

from websockets.exceptions import InvalidStatus

from onemore.app import Host
from onemore.app.tools.definition import every_command, order_from
from onemore.engine.orders import options_of
from onemore.engine.world.maps import usual_map
from onemore.storage.links import links_file
from onemore.storage.tokens import digest
from onemore.ui.web.links import room_token
from onemore.ui.web.panels import PANELS
from soak import expected, places, surface
from soak.expected import GM, STRANGERS
from soak.programs import Server

FIGURES = (
    "{commands} commands, {routes} routes and {panels} panels from {seats} kinds of seat: "
    "{asked:,} requests, {turned_away:,} turned away with nothing changed"
)
SETTING_UP = (
    *("sample", "add Dee", "set Dee status=dead", "set Ana god=maiz favour=9"),
    *("monster Ogre --hd 4 --hp 500", "afflict Ana addiction", "save Ana dex --real --secret"),
    *("save Ana con --real", "roll d20 --real", "save Ogre --real"),
    "carry Ana Darts --uses 9 --bulk 0",
)
DEE = {
    "attrition": "cha=9,con=9,dex=9,int=9,str=9,wis=9",
    "pulque": "con=9,dex=9,int=9,str=9,will=9",
}


def check(trial):
    routes, lines = surface.routes(trial.folder), _lines()
    given = {order_from(line).command.name for line in lines}
    for what, found, stated in (
        ("commands", every_command(), given),
        ("routes", routes, expected.ROUTES),
        ("panels", PANELS, expected.PANELS),
    ):
        trial.figures[what] = len(found)
        odd = sorted({*found} ^ {*stated})
        trial.expect(not odd, f"soak/expected.py doesn't have the same {what}", odd)
    passes = [("attrition", "/api/commands"), ("pulque", "/page/commands")]
    passes += [("pulque", "/api/commands"), ("attrition", "/page/commands")] * (not trial.quick)
    for number, (rules, way) in enumerate(passes):
        path = trial.folder / f"{number}.onemore"
        with Server(trial, path) as server:
            table = Seated(trial, server, path, rules, by_cookie=way.startswith("/page"))
            files = {*trial.folder.iterdir(), path.with_name(f"{path.name}.backups")}
            for line, allowed in list(lines.items())[
                slice(number, None, 2) if trial.quick else slice(None)
            ]:
                table.try_line(line, allowed, way)
            trial.expect({*trial.folder.iterdir()} <= files, "a command over HTTP wrote a file")
            for name in expected.PANELS.keys() & PANELS:
                address, sound = surface.panel(name, "Ana"), name in expected.SOUND_PANELS
                table.try_route(expected.PANELS[name], "GET", address, sound=sound)
            unrevealed = places.picture_address(places.SKETCH)
            table.try_route(GM, "GET", unrevealed, sound=True, refusal=404)
            for query, allowed in expected.QUERIES.items():
                table.try_route(allowed, "GET", query)
            for name in (name for name in expected.ROUTES if name in routes):
                route, body = routes[name], expected.BODIES.get(name)
                barred = expected.NOT_BY_COOKIE if table.by_cookie else expected.ONLY_BY_COOKIE
                allowed = expected.ROUTES[name] - barred.get(name, set())
                address = surface.address(route, server.links) + table.queries.get(name, "")
                table.try_route(allowed, route.method, address, body, name in expected.SOUND_ROUTES)


def _lines():
    lines = dict(expected.LINES)
    for line, allowed in expected.LINES.items():
        options = options_of(order_from(line).command)
        if allowed > GM:
            lines |= {f"{line} {one}": GM for one in expected.GM_OPTIONS if one in options}
        # Neither a note nor a page has odds to hide.
        if "--odds" in options and not line.startswith(("note", "journal")):
            lines[f"{line} --odds"] = allowed
    return lines


class Seated:
    """A server with every kind of seat at it."""

    def __init__(self, trial, server, path, rules, by_cookie):
        self.trial, self.server, self.by_cookie = trial, server, by_cookie
        self.rules, gm = rules, server.gm
        gm.ask("POST", "/page/begin", {"rules": rules})
        with Host(path) as host:
            places.furnish(host, trial.folder)
            self.queries = {
                "GET /page/maps/gm": f"?map={usual_map(host.world)}&view=all",
                "GET /page/maps/players": "?map=2",
                "POST /page/maps/add": "?key=m&name=m.png",
            }
        for line in ("ruling stress=on advice=on", *SETTING_UP):
            line += f" --stats {DEE[rules]}" * (line == "add Dee")
            assert (reply := gm.give(line).json())["ok"], (line, reply)
        self.db, self.links = sqlite3.connect(path, timeout=60), links_file(path)
        held = {"owner": "Ana", "other": "Bram", "bereaved": "Dee", "freed": "Citlali"}
        self.clients = {seat: server.seat(name) for seat, name in held.items()}
        assert self.clients["owner"].give("journal write Diary").json()["ok"]
        gm.ask("POST", "/page/free", {"seat": len(held)})
        joined = server.joiner().ask("GET", f"/join/{server.links['join_token']}")
        joining = dict(joined.headers)["set-cookie"].partition(";")[0]
        sat = server.client("").ask("POST", "/page/sit", {"character": ""}, {"Cookie": joining})
        name, _, token = dict(sat.headers)["set-cookie"].partition(";")[0].partition("=")
        self.clients |= {"seatless": server.client(token), "join": server.joiner()}
        self.clients |= {"wrong": server.client(gm.token[:-1]), "none": server.client("")}
        self.clients["room"] = server.client(room_token(gm.token, server.links["join_token"]))
        self.clients["gm"] = server.client(gm.token)
        for seat, client in self.clients.items():
            role = seat if seat in ("gm", "join", "room") else "seat"
            cookie = f"{name.removesuffix('seat')}{role}={client.token}"
            client.headers = {"Cookie": cookie} if by_cookie else client.headers
        trial.figures["seats"] = len(self.clients)

    def _stored(self):
        asked = ("max(id) FROM entries", "* FROM seats", "* FROM holdings", "* FROM tokens")
        rows = [self.db.execute(f"SELECT {what}").fetchall() for what in asked]
        return [*rows, self.links.read_text()]

    def _judge(self, seat, allowed, ask, case, refusals, sound):
        before, case = self._stored(), f"{case}, from the seat '{seat}' on {self.rules}"
        status, trial = ask(self.clients[seat]), self.trial
        changed = self._stored() != before
        trial.figures["asked"] += 1
        if seat in allowed:
            # Strangers share one allowance a minute, which this check's own requests can use up.
            limited = status == 429 and seat in STRANGERS and allowed >= STRANGERS
            let_in = limited or status not in (401, 403, 404, 405, 429)
            trial.expect(let_in, "a seat was turned away", f"{case}: {status}")
            trial.expect(status < 500, "the server failed", case)
            trial.expect(
                status == 200 or limited or not sound, "it didn't run", f"{case}: {status}"
            )
        else:
            trial.figures["turned_away"] += 1
            token = self.clients[seat].token  # a route may have taken it away
            known = token in before[-1] or digest(token) in str(before[1])
            # The room's screen may ask for a picture, so it is told that there is none.
            known = (known and seat not in STRANGERS) or (seat == "room" and status == 404)
            refusals = refusals if known else (401, 429)
            trial.expect(status in refusals, "a seat was let in", f"{case}: {status}")
            trial.expect(not changed, "a seat changed what isn't theirs", case)
        return changed

    def try_line(self, line, allowed, way):
        # The GM is told that a command isn't for here.
        refusals = (403, 422) if not allowed or line.startswith(expected.UNHEARD_OF) else (403,)
        for seat in self.clients:
            if self.trial.quick and seat in STRANGERS:  # the routes turn them away
                continue
            for first in {"undo": ["note mine"], "redo": ["note mine", "undo"]}.get(line, ()):
                self.clients["owner"].give(first)

            def give(client):
                return client.give(line, path=way).status

            changed = self._judge(seat, allowed, give, line, refusals, line in expected.SOUND_LINES)
            if changed and line not in ("undo", "redo"):
                self.server.gm.give("undo")

    def try_route(self, allowed, method, path, body=None, sound=False, refusal=403):
        def ask(client):
            if method != "SOCKET":
                return client.ask(method, path, body).status
            try:
                with client.listen(path):
                    return 101
            except InvalidStatus as refusal:
                return refusal.response.status_code

        for seat in sorted(self.clients, key=lambda seat: seat in allowed):
            # Where the GM's cookie isn't read, the GM is a stranger.
            refusals = (401, 403, 429) if seat == "gm" else (refusal,)
            self._judge(seat, allowed, ask, f"{method} {path}", refusals, sound)
