"""Leaving a room and coming back the next evening, by taps alone."""

import time

from playwright.sync_api import expect

from onemore.app import Host
from tests.browser.hands import fill, tap
from tests.browser.test_access import check
from tests.support import give
from tests.web.test_opening import CELLAR

STATS = "--stats con=10,dex=10,int=10,str=10,will=10 --hp 30"


def test_all_is_as_it_was_left(serve, visit, monkeypatch):
    server = serve("pulque", f"add Ana {STATS}", f"add Bo {STATS}", CELLAR, "enter 1")
    gm = visit(server.links["gm_url"], phone=True)
    room, used = gm.locator("#keyed-room"), gm.locator("#keyed-room .beat.used")
    tap(gm, "Add a note")
    fill(gm, A_new_note="The hammer is jammed.")
    tap(gm, "Write it down", "Room notes")
    gm.get_by_role("textbox", name="Note 1").fill("--The hammer's free.")
    check(gm)
    tap(gm, "Change note 1")
    gm.keyboard.press("Escape")
    expect(room.locator(".room-notes li")).to_have_text(["--The hammer's free."])

    tap(gm, "Put out Nook", "Dex Save", "Bo", "Dex")
    expect(used).to_have_count(2)
    tap(gm, "Used: Dex Save")
    expect(used).to_have_count(1)
    tap(gm, "More", "Loot")
    gm.get_by_label("What they find").fill("20 arrows")
    tap(gm, "Put it out")
    tap(gm, "Arrows", within="#stashes")
    fill(gm, How_many="5")
    check(gm)
    tap(gm, "Ana", "Appear", "Enter 2")
    assert [one["uses"] for one in server.sheet("Ana")["items"]] == [5]
    assert all(one["hidden"] for one in server.state()["monsters"])

    tap(gm, "More", "Loot")
    gm.get_by_label("What they find").fill("an idol")
    tap(gm, "Put it out", "Leave", "More", "To town")
    expect(gm.locator("#stashes summary")).to_have_text("2 stashes left in rooms")
    assert [one["room"] for one in server.state()["stashes"]] == ["1", "2"]

    server.kill()
    with monkeypatch.context() as patch, Host(server.path) as host:
        last_week = time.time() - 7 * 24 * 3600
        patch.setattr(time, "time", lambda: last_week)
        give(host, "roll d6")
    server.start()
    gm.reload()
    expect(gm.locator("#opening")).to_contain_text("In town, having left room 2. Vault")
    check(gm)
    tap(gm, "Begin session 2")
    expect(gm.locator("#opening")).to_contain_text("Session 2")
    tap(gm, "Go back in")
    expect(gm.locator("#opening")).to_be_empty()
    tap(gm, "Rooms", "1 Stair")
    expect(room.locator(".last-time")).to_contain_text("Left alive: Goblin ×2. Taken: Arrows.")
    expect(used).to_have_count(1)
    check(gm)
    tap(gm, "Nook", within="#stashes")
    check(gm)
    tap(gm, "Have it travel")
    assert server.sheet("Nook")["room"] is None
    tap(gm, "Nook", within="#stashes")
    gm.get_by_label("Leave it in").select_option("3")
    tap(gm, "Put it there", "Room notes", "Remove note 1")
    expect(room.locator(".room-notes")).to_have_count(0)
    assert server.sheet("Nook")["room"] == "3"
