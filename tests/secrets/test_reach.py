"""D12: a feature reaches into a room's stash no further than its bearer could."""

import pytest

from tests.support import give


@pytest.mark.parametrize(
    "line", ["give Vault me Rope", "give me Vault Pot", "pay Vault 5 --to me", "share Vault"]
)
def test_a_feature_reaches_a_stash_only_in_the_partys_room(gm, ana, tmp_path, line):
    def held():
        return [give(gm, "show Vault").result[key] for key in ("items", "coins")]

    give(
        gm, "carry Ana Pot", "room set 77", "enter 77", "stash Vault --here --holding 'rope, 9 gp'"
    )
    pack = tmp_path / "pack.toml"
    pack.write_text(
        f"format = 1\n[features.fetch]\ntext = 'x'\nwhen = [{{on='use', do=['{line}']}}]"
    )
    give(gm, ["pack", "use", str(pack)], "afflict Ana fetch", "leave")
    before = held()
    assert "Vault" not in " ".join(give(ana, "ability Ana fetch").log)
    assert held() == before
    give(gm, "enter 77")
    give(ana, "ability Ana fetch")
    assert held() != before
