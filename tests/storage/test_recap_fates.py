"""Whom a recap counts as lost, or as scarred."""

import pytest

from onemore.app.recap import recap_markdown
from tests.support import give, new_host


def recap(tmp_path, *lines):
    with new_host(tmp_path, "pulque") as host:
        give(host, "sample", *lines)
        return recap_markdown(host.campaign, host.seat)


@pytest.mark.parametrize(
    ("lines", "lost"),
    [
        (["set Ana status=dead"], True),
        (["save Ana con --dice 1 --fail 'set me status=dead'"], True),
        (["hurt Ana 99", "set Ana xp=3"], True),
        (["hurt Ana 99", "set Ana status=active wounds=0"], False),
    ],
)
def test_the_gms_word_on_life_and_death_counts(tmp_path, lines, lost):
    assert ("Ana, who is dead" in recap(tmp_path, *lines)) == lost


def test_a_mutation_that_someone_is_born_with_is_no_scar(tmp_path):
    born = "add Tez --stats con=9,dex=9,int=9,str=9,will=9 --ancestry tiefling"
    assert "Scarred" not in recap(tmp_path, born)
