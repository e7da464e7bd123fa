"""A Forecast: a query that is answered in a process of its own, which stays for the next."""

import os
import time
from contextlib import suppress
from multiprocessing.connection import Connection
from threading import Lock, Thread

from onemore.analysis.playtest import page
from onemore.analysis.playtest.answering import Answerer, Figures, Query
from onemore.analysis.playtest.running import RunOptions
from onemore.errors import Refused
from onemore.processes import SPAWNING, serve_parent

IDLE = 1_800
"""Seconds without a query, after which the process ends and its kept runs go."""
LOOK_EVERY = 0.05
"""Seconds between looks at whether a Forecast has been cancelled."""


class _Process:
    """It starts at once, and waits to be asked."""

    def __init__(self) -> None:
        self.pipe, theirs = SPAWNING.Pipe()
        self.last_used = time.monotonic()
        self.process = SPAWNING.Process(target=_work, args=(theirs,), daemon=True)
        with theirs:
            self.process.start()

    @property
    def is_waiting(self) -> bool:
        return self.process.is_alive() and time.monotonic() - self.last_used < IDLE - 10


_process: list[_Process] = []
_newest: list["Forecast"] = []
_turn = Lock()
"""Held by whoever is using the process."""


def _ready() -> _Process:
    if not (_process and _process[0].is_waiting):
        _process[:] = [_Process()]
    return _process[0]


def warm_up() -> None:
    """Has the process ready for the next Forecast, as starting one takes most of a second."""
    if _turn.acquire(blocking=False):
        try:
            with suppress(OSError):
                _ready()
        finally:
            _turn.release()


class Forecast:
    """A playtest in the background, which cancels any earlier one. Any thread may
    read its attributes, and nothing blocks. Its `figures` sharpen until it is `finished`."""

    def __init__(self, query: Query, meanwhile: Figures | None = None) -> None:
        """`meanwhile` stands until there are figures."""
        self.query, self.figures = query, meanwhile or Figures()
        self.done, self.error, self.cancelled = 0, "", False
        for earlier in _newest:
            earlier.cancel()
        _newest[:] = [self]
        self._listener = Thread(target=self._listen, daemon=True)
        self._listener.start()

    @property
    def finished(self) -> bool:
        return not self._listener.is_alive()

    def cancel(self) -> None:
        """It finishes in a moment, with the figures of the runs so far."""
        self.cancelled |= not self.finished

    def wait(self, seconds: float | None = None) -> None:
        self._listener.join(seconds)

    def _listen(self) -> None:
        with _turn:
            try:
                if not self.cancelled:
                    self._follow(_ready())
            except (EOFError, OSError):
                _process.clear()
                self.error = "The Forecast's process stopped; try again."

    def _follow(self, player: _Process) -> None:
        pipe, told, news = player.pipe, False, None
        pipe.send(self.query)
        while not isinstance(news, str):
            news = pipe.recv() if pipe.poll(LOOK_EVERY) else None
            if isinstance(news, Figures):
                self.figures = news
            elif isinstance(news, int):
                self.done = news
            if self.cancelled and not told:
                told = True
                pipe.send(None)
        self.error, player.last_used = news, time.monotonic()


def _work(pipe: Connection) -> None:
    """For each query, sends the runs done and the figures as it goes, and last an error or ''.
    None is sent to cancel, and may come too late."""
    serve_parent()
    if hasattr(os, "nice"):
        os.nice(10)  # the table comes first
    page.templates().get_template("report.html")
    answerer, options = Answerer(), RunOptions(progress=pipe.send, cancelled=pipe.poll)
    with suppress(EOFError, OSError):  # the server has gone
        while pipe.poll(IDLE):
            if query := pipe.recv():
                try:
                    for figures in answerer.answer(query, options):
                        pipe.send(figures)
                    pipe.send("")
                except Refused as error:
                    pipe.send(error.cause)
