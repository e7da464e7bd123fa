"""The shelf of campaigns, and the screen for the room."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.hands import tap
from tests.browser.test_access import check
from tests.web.serving import at_home, serving
from tests.web.test_room import room_token

TELEVISION = {"viewport": {"width": 1920, "height": 1080}}


@pytest.fixture
def server(tmp_path):
    with serving(None, env=at_home(tmp_path)) as server:
        yield server


def begin(gm, name, *taps):
    gm.get_by_label("Its name").fill(name)
    tap(gm, *taps)
    expect(gm.get_by_role("button", name="Call a Save")).to_be_visible()


@pytest.mark.parametrize(("phone", "theme"), [(True, "dark"), (False, "light")])
def test_two_campaigns_with_no_terminal(server, visit, phone, theme):
    gm = visit(server.links["gm_url"], phone=phone, color_scheme=theme)
    begin(gm, "Tuesdays", "Pulque")
    ana = visit(server.links["join_url"], phone=True)
    tap(ana, "Ana")
    gm.goto(server.links["gm_url"])
    expect(gm).to_have_url(f"{server.url}/campaigns")
    begin(gm, "Fridays", "Attrition")
    expect(ana.locator("main")).to_contain_text("Your seat is kept")

    gm.goto(f"{server.url}/campaigns")
    gm.get_by_label("A .onemore file").set_input_files(
        Path(__file__).parents[1] / "formats" / "1" / "pulque.json"
    )
    expect(gm.locator(".campaign")).to_have_count(3)
    tuesdays = gm.locator('[data-key="campaign.onemore"]')
    tuesdays.locator("summary").click()
    tuesdays.get_by_label("A new name").fill("Wednesdays")
    tap(gm, "Rename", "Restore as a copy", within='[data-key="campaign.onemore"]')
    expect(gm.get_by_role("heading", name="Wednesdays (as of")).to_be_visible()
    check(gm)
    tap(gm, "Put away")
    gm.get_by_text("Put away (1)").click()
    tap(gm, "Continue", within='[data-key="campaign.onemore"]')
    expect(gm).to_have_url(f"{server.url}/gm")
    ana.reload()
    tap(ana, "Dex", "Check")
    expect(gm.locator("#story")).to_contain_text("Ana checks")


def test_the_room_keeps_up_and_fits_a_television(serve, visit):
    server = serve("attrition", "sample")
    room = visit(f"{server.url}/room/{room_token(server)}", **TELEVISION)
    expect(room).to_have_url(f"{server.url}/room")
    server.do(*(f"add Late{n} --stats str=9,dex=9,con=9,int=9,wis=9,cha=9" for n in range(8)))
    server.do("save Ana dex --spend 0 --dice 3", "save Mo --real")
    expect(room.locator(".waiting")).to_have_text("Waiting for Mo")
    expect(room.get_by_role("img", name="3 on a d20")).to_be_visible()
    assert room.evaluate("document.documentElement.scrollHeight") <= 1080
    check(room)
    server.tap("renew")
    expect(room.get_by_role("status")).to_contain_text("no longer works")


def test_a_player_reads_and_copies_the_recap(serve, visit):
    server = serve("pulque", "sample", "note 'The ferryman lied'", "note Pitfall --secret")
    permissions = ["clipboard-read", "clipboard-write"]
    ana = visit(server.links["join_url"], phone=True, permissions=permissions)
    ana.goto(f"{server.url}/paper")
    ana.get_by_role("button", name="Read it").click()
    expect(ana.locator("main")).to_contain_text("Notes: The ferryman lied.")
    check(ana)
    tap(ana, "Copy it")
    copied = ana.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("# Session 1") and "\n- **Notes:** The ferryman lied." in copied
    ana.get_by_role("link", name="The full story").click()
    expect(ana.locator("main")).to_contain_text("Ana joins the party")
    expect(ana.locator("main")).not_to_contain_text("Pitfall")


@pytest.mark.parametrize("phone", [True, False])
def test_a_campaign_starts_with_a_pack_and_goes_back_to_a_backup(server, visit, phone, tmp_path):
    gm = visit(server.links["gm_url"], phone=phone)
    (pack := tmp_path / "ours.toml").write_text("format = 1\n[monsters.Grue]\nhd = 3\n")
    gm.get_by_label("A pack of house rules").set_input_files(pack)
    begin(gm, "Tuesdays", "Pulque")
    ana = visit(server.links["join_url"], phone=True)
    tap(ana, "Ana")
    server.do("monster Grue", "note a regrettable evening")
    expect(ana.locator("#story")).to_contain_text("regrettable")
    gm.goto(f"{server.url}/campaigns")
    gm.locator(".campaign summary").click()
    gm.get_by_role("button", name=re.compile("^Restore ?:")).click()
    expect(gm.get_by_text("as a restore found it")).to_be_visible()
    check(gm)
    expect(ana.locator("#story")).not_to_contain_text("regrettable")
    expect(ana.locator("#sheets")).to_contain_text("Ana")
