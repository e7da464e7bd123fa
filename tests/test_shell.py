"""The program itself: exit statuses, files, pipes and other processes."""

import json
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import onemore
from tests.support import PROGRAM, give, new_host, shell

STATS = "cha=13,con=10,dex=14,int=11,str=12,wis=8"


@pytest.fixture
def campaign(tmp_path):
    with new_host(tmp_path) as host:
        give(host, f"add Ana --stats {STATS}")
    return host.path


def one_line(done):
    assert done.stdout == "" and done.stderr.count("\n") == 1, done
    return done.stderr


def test_exit_statuses_and_a_question_that_outlives_the_process(campaign):
    def status(line):
        return shell(campaign, *line.split()).returncode

    lines = ["save Bo", "save Ana --spend x", "frobnicate", "save Ana dex --dice 15", "roll d6"]
    assert list(map(status, lines)) == [1, 2, 2, 3, 0]
    answered = shell(campaign, "--json", "answer", "ana", "YES", "--dice", "2")
    assert json.loads(answered.stdout)["result"] == {"Ana": {"passed": True}}


def test_a_script_goes_on_after_a_refusal_unless_strict(campaign):
    script = "\ufeff# a comment\r\n\r\nsave Bo\r\n  roll 3\r\n" + "x" * 30_000 + "\nroll 4"
    lenient = shell(campaign, "play", "--json", script=script)
    replies = [json.loads(line) for line in lenient.stdout.splitlines()]
    assert [one.get("code") for one in replies] == ["unknown", None, "malformed", None]
    strict = shell(campaign, "play", "--strict", script=script)
    assert (lenient.returncode, strict.returncode) == (1, 1)
    assert one_line(strict).startswith("Line 3: There is nobody called 'Bo'")


def test_the_file_comes_from_the_environment_and_new_spares_it(campaign):
    before = campaign.read_bytes()
    done = subprocess.run(
        [*PROGRAM, "new", "--rules", "pulque"],
        env={"ONEMORE_CAMPAIGN": str(campaign)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1 and "exists already" in one_line(done)
    assert campaign.read_bytes() == before


def newer(path):
    with sqlite3.connect(path) as db:
        db.execute("PRAGMA user_version = 99")
    db.close()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("Dear diary,\n" * 50), "isn't a campaign"),
        (lambda path: path.write_bytes(b""), "isn't a campaign"),
        (lambda path: path.write_bytes(path.read_bytes()[:6000]), "damaged"),
        (newer, "newer onemore"),
    ],
)
def test_a_file_that_cannot_be_played_is_named_and_untouched(campaign, spoil, cause):
    spoil(campaign)
    before = campaign.read_bytes()
    assert cause in one_line(shell(campaign, "roll", "d6"))
    assert campaign.read_bytes() == before


def test_a_missing_file_is_not_made(tmp_path):
    assert "no campaign" in one_line(shell(tmp_path / "none.onemore", "show"))
    assert "folder" in one_line(shell(tmp_path, "show"))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("pragma", "cause"), [("max_page_count = 1", "disk is full"), ("query_only = ON", "writable")]
)
def test_a_failed_write_changes_nothing_and_play_goes_on(tmp_path, pragma, cause):
    with new_host(tmp_path) as host:
        give(host, "sample")
        before = host.world
        host.campaign.db.execute(f"PRAGMA {pragma}")
        assert cause in host.run(f"note Ana {'long ' * 390}", key="retry").error
        assert host.world == before
        host.campaign.db.executescript("PRAGMA max_page_count = 9999; PRAGMA query_only = OFF")
        assert host.run("note Ana short", key="retry").ok


def test_two_processes_lose_nothing(campaign):
    shell(campaign, "monster", "Ox", "--hd", "1", "--hp", "500")
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda _: shell(campaign, "play", script="hurt Ox 1\n" * 60), "ab"))
    assert [one.returncode for one in runs] == [0, 0]
    assert onemore.run(campaign, "show Ox")["result"]["hp"] == 380


@pytest.mark.parametrize("name", ["O'Brien", "Łukasz", "小明", "[red]x", ":smile:", "{name}"])
def test_names_stay_text(campaign, name):
    script = f'add "{name}" --stats {STATS}\nsave "{name}" --dice 15\nshow\nshow "{name}"\nlog\n'
    done = shell(campaign, "play", script=script, env={"FORCE_COLOR": "1", "LC_ALL": "C"})
    assert done.returncode == 0 and done.stdout.count(name) >= 7


@pytest.mark.parametrize("line", ["add \x1b[2Jx", "save \x1b[2J", "\x1b[2J", "roll '\x9b1d6'"])
def test_control_characters_never_reach_the_terminal(campaign, line):
    error = one_line(shell(campaign, "play", script=line))
    assert "\x1b" not in error and "\x9b" not in error


def test_what_is_shown_fits_80_columns_with_no_colour(tmp_path):
    for base, settings in (("attrition", ["--set", "stress=on"]), ("pulque", [])):
        path = tmp_path / base
        shell(path, "new", "--rules", base, *settings)
        script = f"sample\nrename Mo {'M' * 60}\ncarry Ana {'x' * 200}\nshow\nshow Ana\nhelp\n"
        done = shell(path, "play", script=f"{script}help add\nrules S\nrulings\nlog\n")
        shown = done.stdout.partition("session 1")[2]
        assert done.returncode == 0 and "\x1b" not in shown
        assert max(map(len, shown.splitlines())) <= 80


def test_one_command_imports_nothing_heavy(campaign):
    call = [sys.executable, "-X", "importtime", *PROGRAM[1:], "-c", campaign, "roll", "d6"]
    imported = subprocess.run(call, capture_output=True, text=True).stderr
    assert "onemore.app" in imported
    heavy = (
        "fastapi",
        "pydantic",
        "typst",
        "icepool",
        "prompt_toolkit",
        "odds",
        "jinja2",
    )
    assert [name for name in heavy if name in imported] == []


def test_the_server_starts_without_pillow():
    call = [sys.executable, "-c", "import sys, onemore.ui.web.app; print(*sys.modules)"]
    imported = subprocess.run(call, capture_output=True, text=True).stdout.split()
    assert "onemore.ui.web.drawing" in imported and "PIL" not in imported


def test_the_python_api(tmp_path):
    path = tmp_path / "api.onemore"
    assert onemore.run(path, "new --rules pulque")["ok"]
    assert onemore.run(path, "roll 2d6 --dice 3,4")["result"] == {"total": 7}
    assert onemore.run(path, "magic Ana --difficulty 3")["code"] == "illegal"
