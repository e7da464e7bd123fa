"""A label in the GM's note keeps an unrevealed title from players, as it does on a page."""

import json

import pytest

from onemore.app.recap import recap_markdown
from tests.support import give

LINKED = "'[[Murderer|A crone]] by the [[Cellar]]'"


def everything(ana):
    told = [give(ana, line).json() for line in ("show", "log --last 200", "search crone")]
    return json.dumps(told) + recap_markdown(ana.campaign, ana.seat) + repr(ana.world)


@pytest.mark.parametrize("written", [[], ["journal write Murderer"]])
@pytest.mark.parametrize(
    "lines",
    [
        [f"note {LINKED}"],
        [f"note Ana {LINKED}"],
        [f"note Bo {LINKED} --secret", "reveal"],
        [["save", "Ana", "--dice", "1", "--fail", f"note me {LINKED}"]],
    ],
)
def test_players_get_the_label_and_the_gm_the_link(gm, ana, written, lines):
    give(gm, *written, *lines)
    assert "A crone by the [[Cellar]]" in (seen := everything(ana)) and "Murderer" not in seen
    assert not give(ana, "log --search Murderer").log
    assert "[[Murderer]]" in " ".join(give(gm, "log").log)


def test_a_link_on_a_sheet_leads_on_once_its_page_is_revealed(gm, ana):
    give(gm, "journal write Murderer", f"note Ana {LINKED}", "journal reveal Murderer")
    assert give(ana, "show Ana").result["notes"][0]["text"] == LINKED.strip("'")


def test_a_players_note_is_told_as_typed(gm, ana):
    assert give(ana, f"note {LINKED}").log == ["Ana's note: " + LINKED.strip("'")]
