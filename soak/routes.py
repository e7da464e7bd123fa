"""Fuzzing every HTTP route, from the GM, a player and the join link: no request may fail it."""

import gzip
import json
import re
import shlex
import socket
from contextlib import suppress
from urllib.parse import quote, urlencode

from websockets.exceptions import WebSocketException

from onemore.app.tools.definition import every_command
from onemore.engine.world.maps import all_maps
from onemore.storage.links import gm_token, links_file
from onemore.ui.web.panels import PANELS
from soak import expected, places, surface
from soak.clients import LOOPBACK, PATIENCE, Client
from soak.judging import check_whole, played_campaign
from soak.mangling import mangled, mangled_bytes, mangled_json, oddity, saved
from soak.programs import Server
from tests.random_play import random_words
from tests.web.serving import at_home, dropped, serving

FIGURES = (
    "{requests:,} odd requests to {routes} routes, {refused:,} refused; the server took at most "
    "{most_mb} MB"
)
A_CAMPAIGN = 1500
EXPORTS = ("backup.onemore", "campaign.json")
HEADERS = ("Accept", "Accept-Encoding", "Authorization", "Content-Type", "Cookie", "Host")
HEADERS += ("If-None-Match", "If-Modified-Since", "Origin", "Range")
WORDS = ("dex", "mind-1", "pack-2", "A2", "1", "3", "insanities", "phobias", "save Ana ", "scream")
PANEL_WORDS = {
    "map": ("", "", "now", "all", "mark", "cover", "add", "done", "secret 1", "chamber 1"),
    **dict.fromkeys(("link", "write", "journal"), ("Nan", "Plot", "1", "eels", "new", "large", "")),
}
EDITS = ("save", "accept", "remove", "split", "join", "yes", "no", "means")
SOUND = {
    "token": ("latest",),
    "section": ("features", "classes", "ancestries", "items", "monsters"),
    "view": ("", "now", "all"),
    "page": ("0", "1", "2"),
    "id": ("", "jumpy", "rope"),
    "question": ("save", "attack", "damage", "invoke"),
    "ruling": ("ties", "dice", "edge"),
    "paper": ("a4", "letter"),
    "format": ("csv", "markdown", "foundry"),
    "file": ("", "t.csv", "t.md", "t.xlsx"),
    **dict.fromkeys(("which", "secrets", "full", "session", "before", "stat", "ac"), ("0", "1")),
}


def check(trial):
    routes = surface.routes(trial.folder)
    trial.figures["routes"] = len(routes)
    total = trial.size(12_000, 600)
    each = min(A_CAMPAIGN, total // 2)
    for number in range(total // each):
        path = trial.folder / f"{number}.onemore"
        with played_campaign(path, trial.random, 60) as host:
            host.at_table = False  # so that it reads files
            places.furnish(host, trial.folder)
            with Server(trial, path) as server:
                _fuzz(trial, server, host, routes, each)
                check_whole(trial, path, [host.world], "after odd requests")
        trial.check_memory("the server", server.usage)
    _fuzz_the_shelf(trial, [name for name in routes if re.search("/campaigns/|/begin", name)])


def _fuzz_the_shelf(trial, names):
    """With no -c. Whatever is asked, no campaign goes, and each that comes can be continued."""
    random, home, had = trial.random, trial.folder / "home", set()
    with serving(None, env=at_home(home)) as server:
        gm = Client(server.port, server.gm)
        gm.ask("POST", "/page/begin", expected.BODIES["POST /page/begin"])
        files = [server.request("GET", f"/paper/{one}").content for one in EXPORTS]
        for _ in range(trial.size(300, 30)):
            name, found = random.choice(names), {*home.glob("*/*.onemore")}
            trial.expect(had <= found, "a campaign has gone from the shelf", had - found)
            had, sound = found, expected.BODIES[name]
            if isinstance(sound, bytes):
                body = random.choice(files)
                body = random.choice((body, mangled_bytes(random, body)))
            else:
                body = sound | {"id": _word(random, sorted(one.name for one in found))}
                body |= {"name": _word(random, ["Tuesdays"]), "in_place": random.random() < 0.5}
            path = f"{name.removeprefix('POST ')}?file={_quoted(_word(random, EXPORTS))[:900]}"
            trial.figures["requests"] += 1
            _judge(trial, gm.ask("POST", path, body), "POST", ("POST", path, str(body)[:300]))
        for path in sorted(had):
            answer = gm.ask("POST", "/page/campaigns/continue", {"id": path.name})
            trial.expect(answer.status == 200, "a campaign can't be continued", answer.body)
        trial.expect(gm.ask("GET", "/campaigns").status == 200, "the shelf can't be shown")


def _fuzz(trial, server, host, routes, count):
    random = trial.random
    # Renewing the link or freeing the seat would leave the rest with a stranger's 401.
    last = [f"POST /page/{one}" for one in ("renew", "renew-gm", "free", "free-all", "joining")]
    names = [name for name in routes if name not in last]
    names += ["GET /page/panel/{name}", "POST /api/commands", "POST /page/commands"] * 5
    players = [server.seat(one.name) for one in host.world.characters()[:1]]
    clients = (server.gm, server.gm, server.joiner(), *players, *players)
    for number in range(count):
        name = random.choice(names if number < count - 20 else last)
        route, client = routes[name], random.choice(clients)
        path = _path(random, route, server.links, host.world)
        body = _body(random, name, host.world) if route.method not in ("GET", "SOCKET") else None
        headers = {random.choice(HEADERS): _header(random)} if random.random() < 0.15 else {}
        case = (route.method, path[:300], body and body[:500], str(headers)[:200])
        trial.figures["requests"] += 1
        if route.method == "SOCKET":
            with suppress(WebSocketException, OSError), client.listen(path[:1000]) as live:
                live.send(random.choice((_header(random), random.randbytes(2000))))
        elif random.random() < 0.03:
            _send_raw(random, client, route.method, path, body)
        else:
            method = route.method if random.random() < 0.97 else random.choice(("HEAD", "PUT"))
            _judge(trial, client.ask(method, path, body, headers), method, case)
            if name == "POST /page/forecast":  # or it would play on in a process of its own
                server.gm.ask("POST", "/page/forecast/cancel")
    gm = server.client(gm_token(links_file(host.path)))  # it may have been renewed
    trial.expect(gm.ask("GET", "/api/state").status == 200, "the server is no longer well")


def _judge(trial, answer, method, case):
    trial.expect(answer.status < 500, f"the server failed on {case[1].split('?')[0][:30]}", case)
    if 400 <= answer.status < 500 and method != "HEAD":
        trial.figures["refused"] += 1
        trial.expect(answer.body or answer.status == 416, "a refusal says nothing", case)
        if dict(answer.headers).get("content-type") == "application/json":
            body = answer.body if answer.body[:1] == b"{" else gzip.decompress(answer.body)
            why = json.loads(body).get("error", "")
            trial.expect(0 < len(why) <= 1000 and "\n" not in why, "a refusal isn't one line", case)


def _word(random, sound):
    word = random.choice(sound)
    return random.choice((word, word, word, mangled(random, word)[:3000], oddity(random)))


def _path(random, route, links, world):
    people = [one.name for one in world.creatures.values()] or ["Ana"]
    keys = [str(it.key) for one in world.creatures.values() for it in one.conditions]
    values = {"name": (panel := random.choice((*PANELS, *[*PANEL_WORDS] * 4)))}
    if random.random() < 0.1:
        values = dict.fromkeys(re.findall(r"{(\w+)", route.path), _quoted(oddity(random)))
    path = surface.address(route, links, **values)
    if random.random() < 0.05:
        path += _quoted(oddity(random))
    sound = SOUND | {"who": people, "name": people, "what": (*WORDS, *keys)}
    sound["map"] = (*all_maps(world), "1", "2")
    if route.path.startswith("/page/panel") and panel in PANEL_WORDS:
        book, words = world.homebrew, PANEL_WORDS[panel]
        sound["who"] = sound["map"] if panel == "map" else ("", "", "rooms", "breeds")
        ids = [f"room {id}" for id in book.rooms] if panel == "map" else [*book.rooms, *book.breeds]
        sound |= {"what": (*words, *ids[-4:]), "how": words}
    asked = ("question", "ruling", "stat", "ac") if route.path == "/odds" else route.queries
    query = {key: _word(random, sound.get(key, WORDS)) for key in asked if random.random() < 0.85}
    if random.random() < 0.1:
        query |= {random.choice(("as", "page")): _word(random, ["player"])}
    return f"{path}?{urlencode(query, errors='surrogatepass')}"


def _quoted(word):
    return quote(word, errors="surrogatepass")


def _header(random):
    sound = ("text/html", "gzip", "Bearer x", "bytes=0-9", "theme=dark", "localhost:1", "null")
    return re.sub("[^ -~]", "\xe9", _word(random, sound)).strip()


def _body(random, name, world):
    body = expected.BODIES.get(name, {})
    if name == "POST /page/prep/read" and random.random() < 0.8:
        texts = (expected.NOTES, saved(random, mangled(random, expected.NOTES.decode())))
        names = (_word(random, SOUND["file"]) for _ in range(random.choice((1, 1, 3))))
        return dropped(*((one, random.choice(texts)) for one in names))
    if name in expected.SOUND_ROUTES:
        head, _, _ = body.partition(b"\n") if "journal" in name else (b"", b"", b"")
        head = head and random.choice((head, mangled_json(random, head.decode()).encode())) + b"\n"
        file = random.choice([*places.FILES.values()])
        return head + random.choice((file, mangled_bytes(random, file)))
    if isinstance(body, bytes):
        return saved(random, mangled(random, body.decode()))
    if "reading" in body and random.random() < 0.4:  # the same, of what is stored
        book = world.homebrew
        handles = [*(f"room {id}" for id in book.rooms), *(f"monster {id}" for id in book.breeds)]
        handle = random.choice([*handles, "new room", "new monster"])
        edit = body.get("edit", {}) | {"of": handle, "do": random.choice(EDITS)}
        body = body | {"reading": "", "adventure": random.choice(["", *book.adventures])}
        body |= {"open": handle, "edit": edit, "key": str(random.random())}
    if "line" in body:
        line = shlex.join(random_words(random, world))
        if random.random() < 0.3:
            line = random.choice(sorted(one.example for one in every_command().values()))
        body = body | {
            "line": _word(random, [line]),
            "key": random.choice((None, None, oddity(random))),
        }
    text = json.dumps(body)
    how = random.random()
    if how < 0.5:
        return text.encode()
    if how < 0.9:
        return (mangled_json if how < 0.75 else mangled)(random, text).encode(errors="replace")
    return mangled_bytes(random, text.encode())


def _send_raw(random, client, method, path, body):
    """What isn't quite HTTP. Any answer will do, and a traceback is seen as the server ends."""
    lines = [f"{method} {path} HTTP/1.1", f"Host: {LOOPBACK}", f"Content-Length: {len(body or '')}"]
    lines += [f"{key}: {value}" for key, value in client.headers.items()]
    request = mangled(random, "\r\n".join((*lines, "", ""))).encode(errors="replace")
    with socket.create_connection((LOOPBACK, client.port), PATIENCE) as raw, suppress(OSError):
        raw.sendall(request + (body or b""))
        raw.shutdown(socket.SHUT_WR)
        while raw.recv(65536):
            pass
