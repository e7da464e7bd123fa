from contextlib import ExitStack

import pytest

from onemore.app import Host
from tests.support import give, new_host


@pytest.fixture
def ask(tmp_path):
    """Gives the reply to `playtest` on that script, with no campaign."""

    def ask(script, *words, runs=200):
        path = tmp_path / "script.txt"
        path.write_bytes(script if isinstance(script, bytes) else script.encode())
        jobs = () if "--jobs" in words else ("--jobs", "1")
        with Host(tmp_path / "none.onemore") as host:
            return host.run(["playtest", str(path), "--runs", str(runs), *jobs, *map(str, words)])

    return ask


@pytest.fixture
def play(ask):
    def play(*args, **options):
        reply = ask(*args, **options)
        assert reply.ok, reply.error
        return reply.result

    return play


@pytest.fixture
def table(tmp_path):
    """Gives the host of a new campaign with the sample party, that adventure and those lines."""
    with ExitStack() as hosts:

        def table(text, *lines, rules="pulque"):
            (folder := tmp_path / str(len([*tmp_path.iterdir()]))).mkdir()
            (file := folder / "keep.md").write_text(text or "", encoding="utf-8")
            start = ["adventure", "import", str(file)] if text else "adventure start"
            give(host := hosts.enter_context(new_host(folder, rules)), "sample", start, *lines)
            return host

        yield table
