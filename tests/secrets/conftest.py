from pathlib import Path

import pytest

from onemore.storage import seats
from tests.support import give, new_host

HERE = Path(__file__).parent


@pytest.fixture
def gm(tmp_path):
    with new_host(tmp_path, "pulque") as host:
        stats = "--stats con=10,dex=10,int=10,str=10,will=10 --hp 30"
        give(host, f"add Ana {stats}", f"add Bo {stats}", f"pack use '{HERE / 'house.toml'}'")
        give(host, f"adventure import '{HERE / 'crypt.md'}'")
        yield host


@pytest.fixture
def ana(gm):
    """The host of Ana's player."""
    with gm.campaign.writing():
        id, _ = seats.open_seat(gm.campaign)
        seats.hold(gm.campaign, id, gm.campaign.world.creatures[1])
        return gm.remote_for(seats.player(gm.campaign, id))
