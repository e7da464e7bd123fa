"""Each fault that the soak has found, in its smallest case."""

import json

import pytest

from onemore.contracts.ruleset import RULESETS
from onemore.engine.world.state import World
from onemore.errors import Illegal
from onemore.rulesets.core.commands.kinds import named
from onemore.rulesets.core.sight import players_world
from onemore.storage import Campaign, seats
from tests.support import give, new_host


@pytest.fixture
def host(tmp_path):
    with new_host(tmp_path, "pulque") as host:
        give(host, "sample")
        yield host


def player_of(host, *names):
    with host.campaign.writing():
        seat, _ = seats.open_seat(host.campaign)
        for name in names:
            seats.hold(host.campaign, seat, named(host.world, name))
        return host.remote_for(seats.player(host.campaign, seat))


@pytest.mark.parametrize("line", ["note Ana cursed", "note hi", "roll d20", "table roll phobias"])
def test_a_seat_with_no_character_cannot_pass_for_the_gm(host, line):
    assert player_of(host).run(line).code == "forbidden"


def test_a_player_speaks_as_their_living_character_and_writes_on_either_sheet(host):
    player = player_of(host, "Ana", "Mo")
    give(host, "set Ana status=dead")
    assert give(player, "note Mo hungry").log == ["Mo's note on Mo: hungry"]
    assert give(player, "note Ana buried").log == ["Mo's note on Ana: buried"]
    assert give(player, "roll d20 --real").pending[0]["who"] == "Mo"
    assert player.run("note Bram smells").code == "forbidden"


def test_a_campaign_has_its_name_only_once_it_is_whole(tmp_path):
    path = tmp_path / "new.onemore"
    with Campaign.making(path) as campaign:
        campaign.begin(World("pulque"))
        assert not path.exists()  # so a kill here leaves nothing in the way of `new`
    with campaign:
        assert campaign.now() == World("pulque") and list(tmp_path.iterdir()) == [path]


def test_of_two_campaigns_made_at_once_the_first_stays(tmp_path):
    path = tmp_path / "new.onemore"
    with pytest.raises(Illegal, match="exists already"), Campaign.making(path) as slower:
        slower.begin(World("pulque"))
        Campaign.create(path, World("attrition")).close()
    with Campaign.open(path) as campaign:
        assert campaign.world.rules == "attrition" and list(tmp_path.iterdir()) == [path]


def test_players_see_who_is_up_when_a_secret_makes_a_roller_helpless(tmp_path):
    with new_host(tmp_path, "pulque") as host:
        give(host, "sample", "remove Bram,Citlali", "monster Orc --hd 1", "round --real")
        give(host, "answer Ana 20", "afflict Mo blackout --secret")
        fights = (
            RULESETS["fights"].at_a_glance(it) for it in (host.world, players_world(host.world))
        )
        assert [one["fight"]["up"] for one in fights] == [["Ana"]] * 2


def test_an_imported_timer_that_is_overdue_ends_next_round(tmp_path):
    with new_host(tmp_path, "pulque") as host:
        file = tmp_path / "ana.json"
        give(host, "sample", "time 9 turns", "effect Ana Dazed --for '1 turn'")
        give(host, ["export", str(file), "--of", "Ana"])
        edited = json.loads(file.read_text(encoding="utf-8"))
        edited["character"]["conditions"][0]["ends"] = 5
        file.write_text(json.dumps(edited), encoding="utf-8")
        give(host, ["import", str(file), "--as", "Bea"])
        assert [it.ends for it in host.world.party()[-1].conditions] == [host.world.clock + 1]
