"""A worker process never runs the script that called onemore."""

import json
import subprocess
import sys

import httpx
import pytest

import onemore
from tests.web.serving import make_campaign

SCRIPT = """
import multiprocessing, sys, onemore
multiprocessing.set_start_method(sys.argv[1], force=True)
onemore.run("c.onemore", "note paid")
print(onemore.run("c.onemore", sys.argv[2])["ok"])
"""


@pytest.fixture
def calling(tmp_path):
    path = make_campaign(tmp_path / "c.onemore", "pulque", "sample")
    (tmp_path / "caller.py").write_text(SCRIPT)
    (tmp_path / "s.txt").write_text("sample\nsave Ana dex\n")
    yield lambda *words: subprocess.Popen(
        [sys.executable, "caller.py", *words], cwd=tmp_path, stdout=subprocess.PIPE, text=True
    )
    assert str(onemore.run(path, "log")["result"]).count("Note: paid") == 1


@pytest.mark.parametrize("method", ["spawn", *["forkserver"] * (sys.platform == "linux")])
def test_a_playtests(calling, method):
    with calling(method, "playtest s.txt --rules pulque --runs 4 --jobs 2") as script:
        assert script.stdout.read() == "True\n"


def test_the_live_tables(calling):
    with calling("spawn", "serve --json --port 0") as script:
        try:
            links = json.loads(script.stdout.readline())
            answer = httpx.post(
                f"{links['url']}/api/commands",
                json={"line": "odds dice 2d6"},
                headers={"Authorization": f"Bearer {links['gm_token']}"},
                timeout=20,
                trust_env=False,
            )
        finally:
            script.kill()
    assert answer.json()["result"]["mean"] == "7"
