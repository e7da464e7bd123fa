"""Takes the manual's pictures of a real table, on loopback: `python -m manual.pictures`."""

import shutil
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from tests.browser.conftest import LAPTOP, NAMES, PHONE
from tests.browser.hands import tap
from tests.support import ROOT
from tests.web.serving import Server, serving

PARTY = ("Ana", "Bram", "Citlali", "Mo")
WALK = (
    *("sample", "adventure start", "map share on"),
    *("enter 1", "wander wandering-monsters", "enter 2", "enter 3", "time 1 turn", "enter 4"),
    *("use Bram Torches", "check Citlali int --dice 7", "save Mo con --dice 15,4 --answer yes"),
)
FIGHT = (
    *("appear 'vat worms'", "round", "attack Bram 'Vat Worm 1' --dice 14,2 --answer no"),
    *("attack Citlali 'Vat Worm 2' --dice 3 --answer no", "pass Mo", "save Ana dex --dice 17"),
)


def _keep(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    page.wait_for_timeout(3_000)  # for the advice, the map and the dice to settle
    picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
    picture = picture.quantize(method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    picture.save(ROOT / "docs" / "pictures" / f"{name}.png", optimize=True)


def _forecast(gm: Page, server: Server) -> None:
    def wait() -> None:
        gm.wait_for_selector(".headline")
        gm.get_by_role("button", name="See the chances").wait_for(timeout=300_000)

    server.do("ruling stress=on")
    gm.goto(f"{server.url}/forecast?room=12#now")
    wait()
    gm.get_by_role("textbox", name="The Sleeper: HP").fill("30")
    gm.keyboard.press("Tab")
    gm.wait_for_selector(".result b")
    wait()
    _keep(gm, "forecast")
    server.do("undo")
    gm.goto(f"{server.url}/gm")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder, "Thursdays.onemore"), "attrition", *WALK) as server,
        sync_playwright() as playwright,
    ):
        chromium = next(filter(None, map(shutil.which, NAMES)))
        browser = playwright.chromium.launch(executable_path=chromium)
        phones = {}
        for name in PARTY:
            phones[name] = browser.new_page(**PHONE, device_scale_factor=1.5)
            phones[name].goto(server.links["join_url"])
            tap(phones[name], name)
        gm = browser.new_page(**LAPTOP)
        gm.goto(server.links["gm_url"])
        gm.wait_for_selector(".danger:not(.stale)", timeout=120_000)
        _keep(gm, "gm")
        tap(phones["Mo"], "Map")
        _keep(phones["Mo"], "map")
        _forecast(gm, server)
        server.do(*FIGHT)
        _keep(phones["Ana"], "player")
        _keep(gm, "fight")


if __name__ == "__main__":
    main()
