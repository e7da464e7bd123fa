"""Worker processes: starting them, and calling a function in one under a cap."""

import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from multiprocessing.context import BaseContext, SpawnContext, SpawnProcess
from threading import Event, Lock, Thread, active_count
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, TypeVarTuple

from onemore.errors import Illegal

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

EMBEDDED = Event()
"""Set once someone's own program has called `onemore.run`. No worker may then import that."""
_starting = Lock()


class _Spawned(SpawnProcess):
    def start(self) -> None:
        # A spawned process first runs whatever is `__main__` at this moment.
        with _starting:
            main = sys.modules["__main__"]
            sys.modules["__main__"] = ModuleType("__main__") if EMBEDDED.is_set() else main
            try:
                super().start()
            finally:
                sys.modules["__main__"] = main


class _Spawning(SpawnContext):
    Process = _Spawned


SPAWNING = _Spawning()
"""For a server, which has threads and so mustn't fork."""


def quickest_context() -> BaseContext:
    """Forks where that is the usual way, and otherwise spawns."""
    usual = multiprocessing.get_start_method(True) or multiprocessing.get_all_start_methods()[0]
    return multiprocessing.get_context("fork") if usual == "fork" else SPAWNING


def serve_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and doesn't outlive it."""

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=follow, daemon=True).start()


class Cap(NamedTuple):
    """What one call may take before its process is stopped, and what to say then."""

    seconds: float
    advice: str
    memory: int | None = None


Progress = Callable[[str], object]
_listeners: list[Progress] = []


def report(progress: str) -> None:
    """Tells whoever waits on this worker how far it has come. Outside a worker, it does nothing."""
    for listener in _listeners:
        listener(progress)


class Worker:
    """A process that keeps its caches from call to call. All that goes in and out must pickle."""

    def __init__(self, niceness: int = 0, context: Any = SPAWNING) -> None:
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(target=_work, args=(theirs, niceness), daemon=True)
        self._inherited: int | None = None
        """A fork starts with its parent's memory, which isn't held against it."""
        with theirs:
            self.process.start()

    def call(
        self, function: Callable[..., T], args: tuple[Any, ...], cap: Cap, progress: Progress = str
    ) -> T:
        """`function(*args)`. Refused if it passes the cap, or the process dies."""
        if cap.memory and self._inherited is None:
            self._inherited = self._memory()
        self.submit(function, *args)
        return self.result(cap, progress)  # type: ignore[no-any-return]

    def submit(self, function: Callable[..., object], *args: object) -> None:
        """Starts a call. Only a small one may follow while an earlier `result` is still to be had,
        or each end would wait for the other to read."""
        with suppress(ConnectionError):  # `result` finds that it has died
            self._pipe.send((function, args))

    def result(self, cap: Cap, progress: Progress = str) -> Any:
        """The result of the earliest call that was submitted and is still out."""
        deadline = time.monotonic() + cap.seconds
        try:
            while time.monotonic() < deadline:
                if cap.memory and self._memory() - (self._inherited or 0) > cap.memory:
                    raise self._stopped(
                        f"That takes over {cap.memory // 10**6:,} MB; {cap.advice}."
                    )
                if not self._pipe.poll(min(0.1, cap.seconds)):
                    continue
                kind, value = self._pipe.recv()
                if kind == "error":
                    raise value
                if kind == "result":
                    return value
                progress(value)
        except (EOFError, ConnectionError):
            raise self._stopped(f"The worker stopped; try again, or {cap.advice}.") from None
        raise self._stopped(f"That takes over {cap.seconds} seconds; {cap.advice}.")

    def close(self) -> None:
        self.process.kill()
        self.process.join()
        self._pipe.close()

    def _memory(self) -> int:
        import psutil

        with suppress(psutil.Error):
            return int(psutil.Process(self.process.pid).memory_info().rss)
        return 0

    def _stopped(self, why: str) -> Illegal:
        self.close()
        return Illegal(why)


def capped(cap: Cap, progress: Progress, function: Callable[[*Ts], T], *args: *Ts) -> T:
    """`function(*args)` in a worker of its own, which then gives its memory back."""
    with closing(Worker(5, quickest_context() if active_count() == 1 else SPAWNING)) as worker:
        return worker.call(function, args, cap, progress)


def _work(pipe: "Connection", niceness: int) -> None:
    import traceback

    serve_parent()
    if hasattr(os, "nice"):
        os.nice(niceness)
    _listeners[:] = [lambda progress: pipe.send(("progress", progress))]
    with suppress(EOFError, OSError):  # the parent has gone
        while True:
            function, args = pipe.recv()
            try:
                pipe.send(("result", function(*args)))
            except Exception as error:
                error.add_note(traceback.format_exc())
                pipe.send(("error", error))
