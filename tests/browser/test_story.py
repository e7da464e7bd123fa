"""What the story at the side of the table folds away, and what it leads to."""

from playwright.sync_api import expect

from tests.browser.hands import tap
from tests.browser.test_access import check


def test_a_rooms_notes_are_folded_in_the_story(serve, visit):
    gm = visit(serve("pulque", "sample").links["gm_url"], reduced_motion="reduce")
    tap(gm, "Start our adventure", "Rooms", "1 Maguey")
    story = gm.locator("#story")
    expect(story.get_by_text("The party enters 1")).to_be_visible()
    expect(story.get_by_text("The mule carries")).to_be_hidden()
    expect(gm.locator("#latest p")).to_have_text(["secret The party enters 1. Maguey Terrace."])
    tap(gm, "Reveal", within="#story")
    expect(story.get_by_text("Revealed: Rows of maguey")).to_be_visible()
    expect(story.get_by_text("Rows of maguey").locator("visible=true")).to_have_count(1)
    expect(story.get_by_text("The mule carries")).to_be_hidden()
    story.get_by_text("The rest", exact=True).first.click()
    expect(story.get_by_text("The mule carries")).to_be_visible()


def test_a_player_hears_of_loot_and_has_the_recap_one_tap_away(serve, visit):
    server = serve("pulque", "sample", "stash Chest")
    ana = visit(server.links["join_url"], phone=True, reduced_motion="reduce")
    tap(ana, "Ana")
    server.do("loot Chest a jade idol", "carry Bram Feather")
    expect(ana.locator("#story")).to_contain_text("Feather")
    expect(ana.locator("#latest")).to_contain_text("Chest gains Jade idol")
    server.do("time session")
    recap = ana.get_by_role("link", name="Recap of session 1")
    expect(recap).to_be_visible()
    check(ana)
    recap.click()
    expect(ana.locator(".prose")).to_contain_text("Found: Jade idol")


def test_the_gms_menu_keeps_to_one_line(serve, visit):
    gm = visit(serve("pulque", "sample").links["gm_url"])
    for width in (960, 1024, 1088, 1152, 1184, 1280):
        gm.set_viewport_size({"width": width, "height": 700})
        assert gm.locator(".masthead").bounding_box()["height"] < 70, width
