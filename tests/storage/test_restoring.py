"""`backups list` and `backups restore`, whatever has become of the campaign's file."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from threading import Thread

import pytest

from onemore.app import Host
from onemore.storage.backups import back_up, backups_of
from tests.storage.games import opened
from tests.support import ROOT, give, shell

CRASH = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.executescript("PRAGMA cache_size = 1; BEGIN; DELETE FROM state; DELETE FROM entries;"
    "CREATE TABLE filler AS SELECT zeroblob(900000)")
os._exit(9)
"""


@pytest.fixture
def path(host):
    """Backup 1 has Ana's note 'before', and the campaign 'after' too."""
    give(host, "sample", "note Ana before")
    back_up(host.path)
    give(host, "note Ana after")
    return host.path


def run(path, *words):
    with Host(path) as host:
        return give(host, words)


def notes(path):
    run(path, "doctor")
    return [one["text"] for one in run(path, "show", "Ana").result["notes"]]


def crash(path):
    subprocess.run([sys.executable, "-c", CRASH, path])
    assert Path(f"{path}-journal").stat().st_size


def test_a_restore_keeps_what_it_replaces_and_can_be_taken_back(host, path, monkeypatch):
    kept = run(path, "backups", "restore", "1").result["kept"]
    assert notes(path) == ["before"] and notes(Path(kept)) == ["before", "after"]
    monkeypatch.setattr("onemore.storage.backups.KEPT", 1)
    for _ in range(3):
        give(host, "note Ana since")
        back_up(path)
    listed = run(path, "backups", "list").result["backups"]
    assert [(one["number"], one["replaced"]) for one in listed] == [(5, False), (2, True)]
    run(path, "backups", "restore", "2")
    assert notes(path) == ["before", "after"]


def test_a_crashs_journal_goes_into_the_kept_file_and_not_the_restored_one(path):
    crash(path)
    kept = run(path, "backups", "restore", "1").result["kept"]
    assert notes(path) == ["before"] and notes(Path(kept)) == ["before", "after"]


@pytest.mark.parametrize("journal", [False, True])
def test_a_missing_file_is_restored(path, journal):
    path.chmod(0o600)
    back_up(path)
    if journal:
        crash(path)
    path.unlink()
    assert "backups list" in shell(path, "show").stderr
    assert run(path, "backups", "restore", "2").result["kept"] is None
    assert notes(path) == ["before", "after"] and path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    "hurt",
    [
        lambda data: data.replace(b"after", b"aftex"),
        lambda data: bytes(4096) + data[4096:],
        lambda data: data[:200] + b"\xff" * 3896 + data[4096:],
        lambda data: data[:10_000],
        lambda data: b"x" * 5000,
    ],
)
def test_a_damaged_file_is_restored_and_kept_for_the_doctor(host, path, hurt):
    path.write_bytes(damaged := hurt(path.read_bytes()))
    kept = run(path, "backups", "restore", "1").result["kept"]
    assert Path(kept).read_bytes() == damaged and notes(path) == ["before"]
    assert [one.number for one in backups_of(path)] == [1]
    give(host, "note Ana on", "doctor")


def test_what_cant_be_restored_changes_nothing(path):
    (backup,) = backups_of(path)
    shutil.copy(backup.path, "sound")
    backup.path.write_bytes(backup.path.read_bytes().replace(b"before", b"befora"))
    shell(Path("other"), "new", "--rules", "pulque")
    before = path.read_bytes()
    for which, why in {
        "1": "is damaged",
        "7": "no backup 7",
        "other": "another campaign",
        "nowhere": "no campaign at",
        str(path): "itself",
    }.items():
        assert why in shell(path, "backups", "restore", which).stderr
    assert path.read_bytes() == before and [*backup.path.parent.iterdir()] == [backup.path]
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    assert "newer onemore" in shell(path, "backups", "restore", "sound").stderr


def test_no_answered_command_is_lost_to_a_restore_that_runs_beside_it(path):
    def write():
        with opened(path) as host:
            for number in range(30):
                give(host, f"note Ana n{number}")

    (writer := Thread(target=write)).start()
    files = [Path(run(path, "backups", "restore", "1").result["kept"]) for _ in range(4)]
    writer.join()
    found = {note for file in (path, *files) for note in notes(file)}
    assert found == {"before", "after", *(f"n{number}" for number in range(30))}


def test_a_released_backup_is_restored_into_its_upgraded_campaign(tmp_path):
    (tmp_path / "c.backups").mkdir()
    for name in ("c", "c.backups/1-session-1.onemore"):
        shutil.copyfile(ROOT / "tests/formats/1/pulque.onemore", tmp_path / name)
    before = notes(path := tmp_path / "c")
    run(path, "note", "Ana", "since")
    run(path, "backups", "restore", "1")
    assert notes(path) == before


def test_a_lost_campaign_comes_back_beside_the_one_that_took_its_name(path):
    path.unlink()
    shell(path, "new", "--rules", "attrition")
    assert [one["lost"] for one in run(path, "backups", "list").result["backups"]] == [True]
    back = Path(run(path, "backups", "restore", "1").result["file"])
    assert notes(back) == ["before"] and run(path, "show").result["rules"] == "attrition"
    assert (len(backups_of(back)), backups_of(path)) == (1, [])


def test_a_backup_is_restored_on_a_new_laptop(path, tmp_path):
    run(path, "backup", "taken")
    run(far := tmp_path / "no" / "folder" / "c.onemore", "backups", "restore", "taken")
    assert notes(far) == ["before", "after"]
