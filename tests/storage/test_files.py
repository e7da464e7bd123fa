import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from onemore.storage import GM_SEAT
from onemore.storage.file import _uri
from tests.storage.games import contents, opened
from tests.support import PROGRAM, give

WRITERS = ["recap x.md", "export x.json", "backup x.onemore", "sheet x.pdf"]


@pytest.mark.parametrize("line", WRITERS)
def test_nothing_is_overwritten_unasked(host, line):
    path = Path(line.split()[1])
    path.write_text("mine")
    assert "--overwrite" in host.run(line).error
    assert path.read_text() == "mine"
    give(host, f"{line} --overwrite")
    assert path.read_bytes() != b"mine"


@pytest.mark.parametrize("line", WRITERS)
def test_the_campaign_is_never_overwritten(host, line):
    Path(line.split()[1]).hardlink_to(host.path)
    before = host.path.read_bytes()
    assert "can't be written over" in host.run(f"{line} --overwrite").error
    assert host.path.read_bytes() == before


@pytest.mark.parametrize("line", [*WRITERS, "reference x.pdf", "import x.json", "doctor"])
def test_no_file_is_touched_from_the_web(host, line):
    assert "not here" in host.remote_for(GM_SEAT).run(line).error


def test_a_failed_write_leaves_the_old_file(host, monkeypatch):
    def fail_halfway(*_):
        yield "half"
        raise OSError(28, "No space left on device")

    Path("x.json").write_text("mine")
    monkeypatch.setattr("onemore.storage.exporting.export_parts", fail_halfway)
    assert "No space left" in host.run("export x.json --overwrite").error
    assert {path.name for path in Path().iterdir()} == {"x.json", host.path.name}
    assert Path("x.json").read_text() == "mine"


def test_a_file_that_windows_holds_open_is_kept(host, monkeypatch):
    def deny(draft, path):
        raise PermissionError(13, "Access is denied")

    Path("x.json").write_text("mine")
    monkeypatch.setattr(Path, "replace", deny)
    assert "close whatever has it open" in host.run("export x.json --overwrite").error
    assert {path.name for path in Path().iterdir()} == {"x.json", host.path.name}
    assert Path("x.json").read_text() == "mine"


def test_a_name_is_not_taken_for_a_file(played):
    assert "end it in .json" in played.run("export Ana").error


def test_a_backup_is_the_whole_campaign(played):
    give(played, "backup copy.onemore")
    assert contents("copy.onemore") == contents(played.path)


def test_a_backup_is_not_spoilt_by_the_journal_of_the_file_it_replaces(played):
    with closing(sqlite3.connect("old", isolation_level=None)) as old:
        old.executescript(
            "CREATE TABLE t (x); INSERT INTO t VALUES (zeroblob(500000)); PRAGMA cache_size = 1; "
            "BEGIN; UPDATE t SET x = randomblob(500000)"
        )
        for end in ("", "-journal"):  # as a kill leaves them
            shutil.copy(f"old{end}", f"copy.onemore{end}")
    give(played, "backup copy.onemore --overwrite")
    assert contents("copy.onemore") == contents(played.path)


def test_a_windows_share_is_no_host_to_sqlite(monkeypatch):
    monkeypatch.setattr(Path, "as_uri", lambda _: "file://server/games/ours.onemore")
    assert _uri(Path()) == "file:////server/games/ours.onemore"


def test_a_backup_is_sound_while_another_process_writes(played):
    Path("script").write_text("hurt Ana 1\nheal Ana 1\n" * 100)
    call, sizes = [*PROGRAM, "-c", str(played.path), "play", "--json"], set()
    with (
        Path("script").open() as script,
        subprocess.Popen(call, stdin=script, stdout=subprocess.PIPE) as writer,
    ):
        for number, _ in enumerate(writer.stdout):
            if number % 20 == 0:
                give(played, "backup copy.onemore --overwrite")
                with opened(Path("copy.onemore")) as copy:
                    sizes.add(give(copy, "doctor").result["entries"])
    assert writer.returncode == 0
    assert sizes and max(sizes) <= give(played, "doctor").result["entries"]
