"""What the pages are told: always something, and in the players' words."""

import re

from onemore.app.tools.definition import every_command
from onemore.engine.commands import Where
from tests.web.serving import serving

THE_PROGRAMS = re.compile(r"--[a-z]|'\d+'|'(more|dice|witnesses|roll|time|hurt|cancel)'|\b1 coins")


def test_every_command_that_only_looks_shows_something_in_the_box(tmp_path):
    looking = (one for one in every_command().values() if not one.writes)
    lines = [one.example for one in looking if one.where is Where.ANYWHERE]
    lines += ["pending", "log --search zzz", "bestiary list zzz", "show", "save Ana dex --odds"]
    with serving(tmp_path / "c.onemore", "attrition", "sample", "adventure start") as server:
        server.do("ruling stress=on")
        for line in [*lines, "save Ana dex --dice 19", "pending"]:
            answer = server.tap("commands", line=line, typed=True).json()
            shown = answer.get("error") or answer.get("text", "")
            assert bool(shown.strip()) == ("--dice" not in line), line
            assert not re.search(r" at 0x|<rich", shown), line


def test_a_tap_is_refused_in_the_players_words(tmp_path):
    with serving(tmp_path / "c.onemore", "attrition", "sample", "save Ana dex --dice 19") as server:
        ana = server.sit("Ana")
        for token, line in [
            (ana, "answer Ana --to 41 yes"),
            (None, "cancel Ana --to 41"),
            (ana, "answer Ana maybe"),
            (ana, "time 1 turn"),
            (ana, "hurt Bram 1"),
            (None, "share Ana --amount"),
            (None, "set Ana level=x"),
        ]:
            error = server.tap("commands", token, line=line).json()["error"]
            assert not THE_PROGRAMS.search(error), (line, error)


def test_one_of_a_thing_is_singular_on_the_panels(tmp_path):
    start = ("sample", "set Ana coins=1", "monster Rat --hd 1")
    with serving(tmp_path / "c.onemore", "attrition", *start) as server:
        for panel in ("town?who=Ana", "coins?who=Ana", "sheet?who=Rat", "loot?how=1+gp"):
            text = server.request("GET", f"/page/panel/{panel}").text
            assert re.findall(r"\b1 (coins?|Hit Dic?e)\b", text)[0] in ("coin", "Hit Die"), panel
