"""A phone-size window in each of three browser engines, behind one small interface.

    with open_window("webkit") as window:
        window.visit(server.links["join_url"])
        window.tap("Ana")
        window.screenshot("ana.png")

Playwright drives only its own builds of WebKit and Firefox, so the system's are driven directly:
WebKitGTK by WebDriver, and Firefox by WebDriver BiDi.
"""

import json
import os
import re
import signal
import socket
import subprocess
import tempfile
import time
from base64 import b64decode
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

import httpx
from websockets.sync.client import connect

from tests.browser.hands import touch
from tests.programs import find

PHONE = (360, 740)
PATIENCE = 60
SIGHT = Path(__file__).with_name("sight.js").read_text(encoding="utf-8")


class Window:
    """An engine gives `visit`, `_evaluate`, `_act` and `_picture`; the rest is built on those."""

    programs = ()
    """What must be on PATH; of each tuple of names, any one."""

    def run(self, expression):
        """The value of a JavaScript expression, which may use what sight.js defines."""
        source = f"(() => {{ {SIGHT}; return JSON.stringify(({expression}) ?? null) }})()"
        return json.loads(self._evaluate(source))

    def until(self, expression):
        """Waits for the expression to be truthy, across reloads too, and gives its value."""
        return _eventually(lambda: self.run(expression), f"{self.name}: {expression}")

    def see(self, text, within="body"):
        """Waits until the text is on the screen, uncovered, once scrolled to."""
        self.until(f"seen({json.dumps(text)}, {json.dumps(within)})")

    def tap(self, *labels, within="body"):
        """Presses each button, link or choice in turn, found by the start of its words."""
        for label in labels:
            x, y = self.until(f"control({json.dumps(str(label))}, {json.dumps(within)})")
            steps = [{"type": "pointerMove", "x": x, "y": y}]
            steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
            self._act([{"type": "pointer", "id": "finger", "actions": steps}])

    def drag(self, start, end):
        """From one point of the window to another, with a finger if it has one."""
        start, end = ({"type": "pointerMove", "x": int(x), "y": int(y)} for x, y in (start, end))
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._act([{"type": "pointer", "id": "finger", "actions": [start, down, end, up]}])

    def type(self, text):
        steps = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self._act([{"type": "key", "id": "keyboard", "actions": steps}])

    def reload(self):
        self.run("(window.stale = true, setTimeout(() => location.reload()))")
        self.until("!window.stale && document.readyState === 'complete'")

    def screenshot(self, path):
        Path(path).write_bytes(self._picture())


class Chromium(Window):
    name = "chromium"
    programs = (("chromium", "chromium-browser", "google-chrome", "google-chrome-stable"),)

    def __init__(self, stack, size, browser=None):
        """A thread can start Playwright only once, so pass its `browser` if there is one."""
        if not browser:
            from playwright.sync_api import sync_playwright

            chromium = stack.enter_context(sync_playwright()).chromium
            browser = chromium.launch(executable_path=find(self.programs[0]))
        viewport = {"width": size[0], "height": size[1]}
        context = browser.new_context(viewport=viewport, is_mobile=True, has_touch=True)
        self.page = stack.enter_context(context).new_page()
        self.visit, self._picture = self.page.goto, self.page.screenshot
        self._evaluate, self.type = self.page.evaluate, self.page.keyboard.type

    def drag(self, start, end):
        touch(self.page, [start], [end])

    def _act(self, actions):
        move = actions[0]["actions"][0]
        self.page.touchscreen.tap(move["x"], move["y"])


class WebKit(Window):
    name = "webkit"
    programs = (("WebKitWebDriver",), ("xvfb-run",), ("xauth",))

    def __init__(self, stack, size):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1600x1200x24"]
        home = _home(stack)
        # The browser's toolbar would otherwise keep the window wider than a phone.
        (style := home / ".config/gtk-3.0/gtk.css").parent.mkdir(parents=True)
        style.write_text("* { min-width: 0; padding: 0; margin: 0 }")
        _start(stack, home, *screen, "WebKitWebDriver", "--host=127.0.0.1", f"--port={port}")
        self.http = stack.enter_context(httpx.Client(trust_env=False, timeout=PATIENCE))
        self.url = f"http://127.0.0.1:{port}"
        _eventually(lambda: self._call("GET", "status"), "WebKitWebDriver listens")
        self.url += "/session/" + self._call("POST", "session", capabilities={})["sessionId"]
        self._call("POST", "window/rect", width=size[0], height=size[1])
        self.until(f"innerWidth === {size[0]}")
        toolbar = size[1] - self.run("innerHeight")
        self._call("POST", "window/rect", width=size[0], height=size[1] + toolbar)

    def _call(self, method, path, **body):
        body = body if method == "POST" else None
        response = self.http.request(method, f"{self.url}/{path}", json=body)
        if response.is_error:
            raise RuntimeError(response.text)
        return response.json()["value"]

    def visit(self, url):
        self._call("POST", "url", url=url)

    def _evaluate(self, source):
        return self._call("POST", "execute/sync", script=f"return {source}", args=[])

    def _act(self, actions):
        self._call("POST", "actions", actions=actions)

    def _picture(self):
        return b64decode(self._call("GET", "screenshot"))


class Firefox(Window):
    name = "firefox"
    programs = (("firefox-esr", "firefox"),)

    def __init__(self, stack, size):
        words = [find(self.programs[0]), "--headless", "--no-remote", "--remote-debugging-port=0"]
        home = _home(stack)
        log = _start(stack, home, *words, "--profile", home)
        address = _eventually(
            lambda: re.search(r"(ws://\S+)\s", log.read_text()), "Firefox listens"
        )
        self.socket = stack.enter_context(
            connect(f"{address[1]}/session", proxy=None, max_size=None, open_timeout=PATIENCE)
        )
        self.ids = count()
        self._call("session.new", capabilities={})
        self.tab = self._call("browsingContext.create", type="tab")
        viewport = {"width": size[0], "height": size[1]}
        self._call("browsingContext.setViewport", viewport=viewport, **self.tab)

    def _call(self, method, **params):
        sent = next(self.ids)
        self.socket.send(json.dumps({"id": sent, "method": method, "params": params}))
        while (answer := json.loads(self.socket.recv(PATIENCE))).get("id") != sent:
            pass
        if "error" in answer or "exceptionDetails" in answer["result"]:
            raise RuntimeError(answer)
        return answer["result"]

    def visit(self, url):
        self._call("browsingContext.navigate", url=url, wait="complete", **self.tab)

    def _evaluate(self, source):
        answer = self._call(
            "script.evaluate", expression=source, target=self.tab, awaitPromise=False
        )
        return answer["result"]["value"]

    def _act(self, actions):
        self._call("input.performActions", actions=actions, **self.tab)

    def _picture(self):
        return b64decode(self._call("browsingContext.captureScreenshot", **self.tab)["data"])


ENGINES = {engine.name: engine for engine in (Chromium, WebKit, Firefox)}


@contextmanager
def open_window(engine, size=PHONE, **options):
    """A browser with no cookies, which is closed with all its processes on leaving."""
    with ExitStack() as stack:
        yield ENGINES[engine](stack, size, **options)


def _home(stack):
    return Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))


def _start(stack, home, *command):
    """Runs the command until the stack closes. Gives the path of its output."""
    log = home / "output"
    process = subprocess.Popen(
        command,
        env={"PATH": os.environ["PATH"], "HOME": home, "TMPDIR": home, "LANG": "C.UTF-8"},
        stdout=stack.enter_context(log.open("w")),
        stderr=subprocess.STDOUT,
        start_new_session=True,
    )
    stack.callback(_stop, process)
    return log


def _stop(process):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGTERM)
    process.wait()


def _eventually(attempt, awaited):
    give_up, last = time.monotonic() + PATIENCE, None
    while time.monotonic() < give_up:
        try:
            if value := attempt():
                return value
        except Exception as error:  # a page that is loading, or a driver that is starting
            last = error
        time.sleep(0.05)
    raise AssertionError(f"Waited in vain for {awaited}") from last
