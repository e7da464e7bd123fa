"""Which files take a campaign's pictures away, and who may have them."""

from base64 import b64encode
from random import Random

import pytest
from PIL import Image

from onemore.formats.pictures import encoded
from tests.storage.games import contents
from tests.support import give, new_host
from tests.web.serving import at_home, serving

SCAN = encoded(Image.frombytes("RGB", (640, 640), Random(1).randbytes(640 * 640 * 3)))
SIGNS = (SCAN.picture.digest.encode(), b64encode(SCAN.data)[600:660], SCAN.data[600:660], b"Hush")


def test_the_gms_downloads_come_back_with_their_pictures_and_players_get_none(tmp_path):
    with serving(None, env=at_home(tmp_path)) as server:
        assert server.tap("begin", rules="pulque", sample=True, adventure=True).json()["ok"]
        assert server.request(
            "POST", "/page/maps/add?key=1&name=Hush.png", content=SCAN.data
        ).json()["ok"]
        ana = server.sit("Ana")
        for name in ("campaign.json", "backup.onemore"):
            assert server.request("GET", f"/paper/{name}", ana).status_code == 403
            made = server.request("GET", f"/paper/{name}").content
            assert server.request("POST", "/page/campaigns/import", content=made).json()["ok"]
        for name in ("recap.md?full=1", "sheet.pdf?name=Ana"):
            theirs = server.request("GET", f"/paper/{name}", ana)
            assert theirs.status_code == 200 and not any(it in theirs.content for it in SIGNS)
    shelf = [one for one in tmp_path.rglob("*.onemore") if one.parent.suffix != ".backups"]
    stored = [contents(one, ["pictures"])["pictures"] for one in shelf]
    assert stored == [[(SCAN.picture.digest, SCAN.data)]] * 3


@pytest.mark.parametrize(
    ("line", "made"),
    [
        ("pack make out.toml", "out.toml"),
        ("export out.json --of Ana", "out.json"),
        ("playtest s.txt --from test.onemore --open 1 --save out", "out"),
        ("playtest s.txt --open 1 --save out", "out"),
    ],
)
def test_what_isnt_the_campaign_has_no_map_and_no_journal(tmp_path, monkeypatch, line, made):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "Hush.png").write_bytes(SCAN.data)
    (tmp_path / "s.txt").write_text("add Zed\nroll d6")
    with new_host(tmp_path, "pulque") as host:
        give(host, "sample", "adventure start", "map add Hush.png", "veto insanities sadism")
        give(host, "journal write Hush --text Hush --picture Hush.png", line)
    assert not any(sign in (tmp_path / made).read_bytes() for sign in SIGNS)
