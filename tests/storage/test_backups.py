import os
import shutil
import time
from pathlib import Path

import pytest

from onemore.app import Host
from onemore.storage import Campaign, backups
from onemore.storage.backups import back_up, backups_of
from onemore.storage.file import FileError
from tests.support import ROOT, give, new_host, shell


def test_a_new_game_session_is_backed_up_from_the_shell(host):
    shell(host.path, "note", "first")
    assert backups_of(host.path) == []
    assert shell(host.path, "time", "session").stderr == ""
    (backup,) = backups_of(host.path)
    with Campaign.open(backup.path) as copy:
        assert (backup.session, copy.now()) == (2, host.world)


def test_the_latest_are_kept_and_starting_again_pushes_none_out(host, monkeypatch):
    monkeypatch.setattr(backups, "KEPT", 3)
    for _ in range(11):
        give(host, "time 1 turn")
        back_up(host.path)
        back_up(host.path)
    assert [one.number for one in backups_of(host.path)] == [11, 10, 9]


def test_a_full_disk_or_a_damaged_file_costs_no_backup(host, monkeypatch):
    monkeypatch.setattr(backups, "KEPT", 1)
    back_up(host.path)
    (kept,) = backups_of(host.path)
    give(host, "note more")
    with monkeypatch.context() as full, pytest.raises(FileError, match="too full"):
        usage = shutil.disk_usage(host.path)._replace(free=host.path.stat().st_size * 3)
        full.setattr(shutil, "disk_usage", lambda _: usage)
        back_up(host.path)
    query = (
        "SELECT rootpage - 1, page_size FROM sqlite_master, pragma_page_size WHERE name = 'seats'"
    )
    page, size = host.campaign.db.execute(query).fetchone()
    with host.path.open("r+b") as file:
        file.seek(page * size)
        file.write(b"\xff" * size)
    with pytest.raises(FileError, match="damaged"):
        back_up(host.path)
    assert list(kept.path.parent.iterdir()) == [kept.path]


def test_play_goes_on_when_no_backup_can_be_made(host):
    host.path.with_name(f"{host.path.name}.backups").write_text("in the way")
    done = shell(host.path, "time", "session")
    assert (done.returncode, host.world.session) == (0, 2)
    assert done.stderr.startswith("No backup was made. ") and done.stderr.count("\n") == 1


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE entries SET story = 'Note: forged' WHERE id = 3",
        "UPDATE state SET value = '7' WHERE key = 'clock'",
        "UPDATE reply_parts SET json = '[]'",
    ],
)
def test_a_wrong_checksum_anywhere_makes_no_backup(host, statement):
    give(host, "sample", "note first", *["time 1 turn"] * 30)
    host.run("save Ana dex --real", key="asked")
    back_up(host.path)
    give(host, "note more")
    assert host.campaign.db.execute(statement).rowcount
    with pytest.raises(FileError, match="damaged"):
        back_up(host.path)
    assert len(backups_of(host.path)) == 1
    for words in (["backup", "copy"], ["doctor"]):
        assert "damaged" in shell(host.path, *words).stderr


def test_a_backup_that_has_rotted_is_made_again(host):
    give(host, "note first", "time 1 turn")
    back_up(host.path)
    (first,) = backups_of(host.path)
    first.path.write_bytes(first.path.read_bytes().replace(b"first", b"worst"))
    back_up(host.path)
    assert len(backups_of(host.path)) == 2


def play_on(host, monkeypatch, at, times):
    with monkeypatch.context() as then:
        then.setattr(time, "time", lambda: at)
        for _ in range(times):
            give(host, "note played")
            back_up(host.path)
            os.utime(backups_of(host.path)[0].path, (at, at))


def test_a_busy_night_pushes_out_no_earlier_day_or_month(host, monkeypatch):
    monkeypatch.setattr(backups, "KEPT", 2)
    monkeypatch.setattr(backups, "DAYS", 3, raising=False)
    for month, day in ((1, 5), (1, 20), (2, 3), (3, 1), (3, 8), (3, 15)):
        play_on(host, monkeypatch, time.mktime((2024, month, day, 12, 0, 0, 0, 0, -1)), 2)
        for one in backups_of(host.path):
            one.path.touch()  # as when the folder is copied to another laptop
    play_on(host, monkeypatch, time.mktime((2024, 3, 15, 20, 0, 0, 0, 0, -1)), 8)
    assert [one.number for one in backups_of(host.path)] == [20, 19, 10, 8, 6, 4]


def test_months_that_there_is_no_room_for_leave_one_backup_a_year(host, monkeypatch):
    monkeypatch.setattr(backups, "ROOM", 0)
    for year, month in ((year, month) for year in (2022, 2023, 2024) for month in (2, 5, 8, 11)):
        play_on(host, monkeypatch, time.mktime((year, month, 9, 12, 0, 0, 0, 0, -1)), 1)
    play_on(host, monkeypatch, time.mktime((2024, 11, 9, 20, 0, 0, 0, 0, -1)), 3)
    assert [one.number for one in backups_of(host.path)] == [15, 14, 13, 11, 10, 8, 4]


def test_a_damaged_backup_doesnt_stand_for_its_day(host, monkeypatch):
    monkeypatch.setattr(backups, "KEPT", 2)
    play_on(host, monkeypatch, time.time() - 5 * 86400, 2)
    last = backups_of(host.path)[0].path
    last.write_bytes(last.read_bytes().replace(b"played", b"playex"))
    play_on(host, monkeypatch, time.time(), 3)
    assert backups_of(host.path)[-1].number == 1


def test_another_campaign_of_that_name_rotates_only_its_own(host, tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "KEPT", 2)
    back_up(host.path)
    host.path.unlink()
    with new_host(tmp_path, "pulque") as other:
        back_up(other.path)
        play_on(other, monkeypatch, time.time(), 4)
    assert [one.number for one in backups_of(host.path)] == [6, 5, 1]


@pytest.mark.skipif(os.name != "posix", reason="needs modes")
@pytest.mark.parametrize("mode", [0o600, 0o660])
def test_every_copy_has_the_campaigns_mode(tmp_path, mode):
    path = Path(shutil.copyfile(ROOT / "tests/formats/2/pulque.onemore", tmp_path / "c"))
    path.chmod(mode)
    for line in ("time session", "backup b", "export e.json", "doctor --rescue r"):
        assert shell(path, *line.split(), cwd=tmp_path).returncode in (0, 3)
    files = [one for one in tmp_path.rglob("*") if one.is_file() and one.suffix != ".links"]
    assert [one.stat().st_mode & 0o777 for one in files] == [mode] * 6


@pytest.mark.parametrize("full", [True, False])
def test_the_disk_that_is_measured_is_the_backups_own(host, tmp_path, monkeypatch, full):
    usage = shutil.disk_usage(tmp_path)

    def measured(folder):
        return usage._replace(free=0) if Path(folder).is_relative_to(tmp_path) == full else usage

    monkeypatch.setattr(shutil, "disk_usage", measured)
    if full:
        with pytest.raises(FileError, match="too full"):
            back_up(host.path)
    else:
        back_up(host.path)
    assert len(backups_of(host.path)) == (not full)


@pytest.mark.parametrize("number", [1, 2])
def test_what_only_reads_an_old_file_leaves_it_as_it_was(tmp_path, monkeypatch, number):
    monkeypatch.chdir(tmp_path)
    old = Path(shutil.copyfile(ROOT / f"tests/formats/{number}/pulque.onemore", "old"))
    Path("s.txt").write_text("save Ana dex")
    before, playtest = old.read_bytes(), "playtest s.txt --runs 2 --jobs 1"
    with Host(old) as host:
        give(host, f"{playtest} --from old", f"{playtest} --from old --vs from=old", "doctor")
        give(host, "backups list")
    assert old.read_bytes() == before and sorted(os.listdir()) == ["old", "s.txt"]  # noqa: PTH208


@pytest.mark.skipif(os.name != "posix", reason="needs modes")
def test_a_campaign_made_from_a_private_one_is_private(host):
    host.path.chmod(0o600)
    Path("s.txt").write_text("roll d6")
    give(host, "sample", "export e.json")
    give(host, "playtest s.txt --from test.onemore --open 1 --save run")
    shell(Path("imported"), "import", "e.json")
    assert [Path(name).stat().st_mode & 0o777 for name in ("run", "imported")] == [0o600] * 2


def test_a_backup_is_named_for_the_session_that_it_caught(host, monkeypatch):
    monkeypatch.setattr(backups, "disarm_copies", lambda _: give(host, "time session"))
    back_up(host.path)
    assert [(one.session, one.label.session) for one in backups_of(host.path)] == [(2, 2)]
