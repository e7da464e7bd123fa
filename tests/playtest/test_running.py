import json
import multiprocessing
import os
import signal
import subprocess
import time
from contextlib import suppress
from functools import partial

import pytest

from onemore.analysis.playtest.ahead import knobs, plan_ahead, script_ahead
from onemore.analysis.playtest.answering import Query
from onemore.analysis.playtest.forecast import Forecast
from onemore.errors import Refused
from onemore.formats.terminal import console
from tests.playtest.parties import pulque
from tests.support import PROGRAM, ROOT, give, new_host

DELVE = ROOT / "examples" / "playtests" / "a-short-delve.txt"


@pytest.fixture(params=sorted({multiprocessing.get_start_method(), "spawn"}))
def each_start_method(request):
    usual = multiprocessing.get_start_method()
    multiprocessing.set_start_method(request.param, force=True)
    yield
    multiprocessing.set_start_method(usual, force=True)


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_the_seed_decides_whatever_the_jobs(play, each_start_method):
    def printed(seed, jobs):
        words = "--seed", seed, "--jobs", jobs, "--vs", "edge=flat"
        return json.dumps(play(DELVE.read_bytes(), *words, runs=30) | {"seed": 0})

    assert printed(5, 1) == printed(5, 3) != printed(6, 1)


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_script_rolls_on_a_table_in_any_process(play, each_start_method):
    found = play(pulque("Ana") + "table roll phobias", "--jobs", 2, "--open", "worst", runs=4)
    assert found["story"][-1]["command"] == "table roll phobias"


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_progress_is_shown_and_ctrl_c_reports(play, jobs):
    screen, terminal = os.openpty()
    call = [*PROGRAM, "playtest", DELVE, "--runs", "1000000", "--jobs", jobs, "--json"]
    with subprocess.Popen(call, stdout=subprocess.PIPE, stderr=terminal, process_group=0) as lab:
        os.close(terminal)
        try:
            assert "of 1,000,000 runs" in os.read(screen, 1000).decode(errors="replace")
            os.killpg(lab.pid, signal.SIGINT)
            found = json.loads(lab.communicate(timeout=60)[0])["result"]
        finally:
            with suppress(ProcessLookupError):
                os.killpg(lab.pid, signal.SIGKILL)
            os.close(screen)
    assert found["stopped"]
    assert found["outcomes"] == play(DELVE.read_bytes(), runs=found["runs"])["outcomes"]


def test_users_text_stays_text(ask, tmp_path):
    script = pulque("'<b>[red]小明'", "Bo") + "repeat {9}\nhorror all --cause '<script>'\ndone"
    page = tmp_path / "report.html"
    for more in (("--tune", "any_crack=50%"), ("--vs", "ties=pass"), ("--open", "worst")):
        reply = ask(script, "--html", page, "--overwrite", *more, runs=30)
        with (screen := console(width=100)).capture() as shown:
            screen.print(reply.display())
        assert "<b>[red]小明" in shown.get()
        html = page.read_text(encoding="utf-8")
        assert "&lt;b&gt;[red]小明" in html
        assert not any(word in html for word in ("<b>", "<script", "style=", "http", "src="))
    assert "exists already" in ask(script, "--html", page).error


@pytest.fixture
def host(tmp_path):
    with new_host(tmp_path, "pulque") as host:
        give(host, "sample", "stress Bram 2")
        yield host


def test_a_forecast_is_the_playtest_of_its_script(play, host):
    script = script_ahead(host.world, {"exposures": "2", "fights": 2})
    forecast = Forecast(Query(partial(plan_ahead, host.world, script, "careful"), runs=40))
    forecast.wait(60)
    same = play(script, "--from", host.path, "--policy", "careful", runs=40)
    assert (forecast.finished, forecast.done, forecast.error) == (True, 40, "")
    assert forecast.figures.report == same | {"title": "Forecast"}
    assert same["refused"] == []
    assert "Read the worst run" in forecast.figures.details


def test_a_forecast_shows_figures_as_it_goes_and_can_be_cancelled(host):
    plan = partial(plan_ahead, host.world, "horror all", "sensible")
    forecast = Forecast(Query(plan, runs=1_000_000))
    while not (forecast.figures.report or forecast.finished):
        time.sleep(0.01)
    assert "What was assumed" in forecast.figures.details and not forecast.finished
    forecast.cancel()
    forecast.wait(60)
    assert forecast.figures.report["stopped"] and forecast.figures.report["runs"] == forecast.done


def test_a_new_forecast_cancels_the_last_whatever_its_campaign(host):
    plan = partial(plan_ahead, host.world, "horror all", "sensible")
    first, second = Forecast(Query(plan, runs=1_000_000)), Forecast(Query(plan, runs=2))
    second.wait(60)
    assert first.cancelled and second.figures.report["runs"] == 2


def test_what_lies_ahead_is_spread_between_the_rests(host):
    script = script_ahead(host.world, {"horrors": 6, "fights": 3, "rests": 2})
    days = script.split("sleep")
    assert [(day.count("horror"), day.count("fight")) for day in days] == [(2, 1)] * 3


def test_a_forecast_refuses_bad_knobs(host):
    for ahead, error in (
        ({"fights": "lots"}, "Fights: "),
        ({"horrors": 0, "fights": 0}, "Nothing"),
    ):
        with pytest.raises(Refused, match=error):
            script_ahead(host.world, ahead)
    assert "horrors" not in knobs(host.world._replace(rules="attrition"))
