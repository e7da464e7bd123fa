"""The starter classes do what they say in a campaign as it starts, on either base."""

import pytest

from onemore.contracts.features import read_do, rules_of
from tests.support import give, new_host


@pytest.mark.parametrize("rules", ["attrition", "pulque"])
def test_no_starter_feature_or_spell_gives_a_command_that_the_base_lacks(tmp_path, rules):
    with new_host(tmp_path, rules) as host:
        give(host, "pack use starter")
        world, book = host.world, rules_of(host.world)
    lines = [line for one in book.features.values() for when in one.when for line in when.do]
    lines += [line for one in book.spells.values() for line in one.do]
    assert [it for it in lines if read_do(it).command.on(world).missing_from(world)] == []
