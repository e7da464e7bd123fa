"""Starting worker processes."""

import multiprocessing
import os
import signal
import sys
from multiprocessing.context import BaseContext, SpawnContext, SpawnProcess
from threading import Event, Lock, Thread
from types import ModuleType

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
