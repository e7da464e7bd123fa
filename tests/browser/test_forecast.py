"""The Forecast of a campaign's adventure."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.hands import tap
from tests.browser.test_access import check
from tests.browser.test_workshop import gm_at

LONG = 120_000


def test_the_adventure_is_forecast_from_the_present_room(serve, visit):
    server = serve("pulque", "sample", "adventure start", "enter 10")
    before, page = server.state(), gm_at(server, visit, "/forecast")
    expect(page.get_by_role("spinbutton", name="Horrors")).to_be_hidden()
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(3)
    tap(page, "11. Scaffold")
    tap(page, "See the chances")
    outcome = page.locator("#outcome")
    expect(outcome).to_contain_text("1,000 runs", timeout=LONG)
    expect(outcome).to_contain_text("Read the worst run", timeout=LONG)
    rooms = outcome.locator(".rooms tbody th")
    expect(rooms).to_have_text([re.compile("^10. "), re.compile("^12. ")])
    expect(outcome).not_to_contain_text(re.compile(r"\bline \d"))
    expect(page.get_by_text("What was assumed?")).to_be_hidden()
    assert server.state() == before
    page.get_by_text("What is played, and how").click()
    tap(page, "Dangers that I choose")
    expect(page.get_by_role("spinbutton", name="Horrors")).to_be_visible()


@pytest.mark.parametrize(("phone", "theme"), [(True, "dark"), (False, "light")])
def test_from_the_rooms_danger_to_a_change_that_is_kept(serve, visit, phone, theme):
    trap = "room set 12 --text 'A pit trap.' --monsters '1 The Sleeper'"
    server = serve("pulque", "sample", "adventure start", trap, "enter 11")
    page = visit(server.links["gm_url"], phone=phone, color_scheme=theme)
    page.get_by_role("link", name=re.compile(r"Danger.*\d runs")).click(timeout=LONG)
    expect(page.locator(".headline")).to_contain_text("left out of room 12", timeout=LONG)
    page.locator(".on-the-map .label", has_text="12").click()
    page.get_by_role("group", name="The Sleeper: HP").get_by_label("Less").click(click_count=3)
    expect(page.get_by_role("textbox", name="The Sleeper: HP")).to_have_value("19")
    expect(page.locator(".result")).to_contain_text(re.compile(r"% → .*% ?, \w+ \("), timeout=LONG)
    page.get_by_text("The party", exact=True).click()
    check(page)
    page.get_by_text("The party", exact=True).click()
    if not phone:
        expect(page.get_by_role("button", name="Keep this")).to_be_in_viewport()
    tap(page, "Keep this")
    expect(page.locator(".kept")).to_contain_text("19 HP for The Sleeper, not 22")
    tap(page, "Undo")
    expect(page.locator(".kept")).to_be_hidden()
    server.tap("forecast/cancel")
    page.get_by_role("link", name="In part: mend room 12").click()
    expect(page.locator("main")).to_contain_text("A pit trap.")


def test_make_it_about_one_in_ten(serve, visit):
    ana = "add Ana --stats cha=10,con=10,dex=1,int=10,str=10,wis=10"
    server = serve("attrition", ana, "room set 1 --hazard 'dex 1d4'")
    page = gm_at(server, visit, "/forecast")
    tap(page, "Careless", "See the chances", "Make it about")
    expect(page.get_by_role("textbox", name="damage")).to_have_value("3d4", timeout=LONG)
    tap(page, "Start again")
    expect(page.get_by_role("textbox", name="damage")).to_have_value("1d4")
