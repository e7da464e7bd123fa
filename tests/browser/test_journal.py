"""Writing, handing out and finding pages, by taps."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import fill, go, tap
from tests.browser.test_access import check
from tests.web.test_journal import png

TEXT = "She's by the [[Weir]], at C:\\new.\n\n- eels\n- secrets"


@pytest.mark.parametrize(("phone", "theme"), [(True, "dark"), (False, "light")])
def test_a_page_is_written_handed_out_and_read(serve, visit, phone, theme):
    look = {"phone": phone, "color_scheme": theme, "reduced_motion": "reduce"}
    server = serve("pulque", "sample")
    gm, ana = (visit(server.links[link], **look) for link in ("gm_url", "join_url"))
    fetched = []
    ana.on("request", lambda request: "/picture/" in request.url and fetched.append(request))
    tap(ana, "Ana")
    go(gm, "Campaign", "Journal")
    tap(gm, "Write a page")
    fill(gm, Title="Old Nan")
    gm.get_by_label("For the players").fill(TEXT)
    gm.get_by_label("For the GM alone").fill("A spy.")
    gm.get_by_label("About").select_option("person")
    picture = {"name": "nan.png", "mimeType": "image/png", "buffer": png(size=(900, 600))}
    gm.locator("[data-picture]").set_input_files(picture)
    gm.mouse.click(2, 2)  # beside the panel
    check(gm)
    tap(gm, "Keep it")
    expect(gm.get_by_role("heading", name="People")).to_be_visible()
    page = server.do("journal show Old Nan")["result"]
    assert (page["text"], page["gm_text"], page["picture"]) == (TEXT, "A spy.", True)
    check(gm)
    tap(gm, "Reveal Old Nan")

    expect(ana.locator(".slip:not(.fresh)")).to_be_visible()
    check(ana)
    assert not fetched
    tap(ana, "Handout Old Nan")
    expect(ana.locator("#panel li")).to_have_text(["eels", "secrets"])
    expect(ana.locator("#panel img")).to_have_js_property("naturalWidth", 900)
    check(ana)
    small = ana.locator("#panel img").bounding_box()["width"]
    tap(ana, "The picture on Old Nan")
    assert ana.locator("#panel img").bounding_box()["width"] > 2 * small
    check(ana)
    tap(ana, "Close")
    ana.reload()
    tap(ana, "Old Nan", within="#story")
    expect(ana.locator(".slip")).to_be_hidden()

    tap(gm, "Old Nan")
    check(gm)
    tap(gm, "Weir", "Write the page", "Keep it", "Old Nan", "Edit")
    gm.get_by_label("For the GM alone").fill("")
    tap(gm, "Take the picture off", "Keep it")
    page = server.do("journal show Old Nan")["result"]
    assert (page["text"], page["gm_text"], page["picture"]) == (TEXT, "", False)
    tap(gm, "Old Nan", "Take it back")
    expect(ana.locator("#panel")).to_contain_text("no such page")


def test_a_player_writes_and_the_gm_finds_it(serve, visit):
    server = serve("pulque", "sample", "adventure start")
    gm = visit(server.links["gm_url"], reduced_motion="reduce")
    ana = visit(server.links["join_url"], phone=True, reduced_motion="reduce")
    tap(ana, "Ana", "More", "Journal", "Write a page")
    fill(ana, Title="--Our mule")
    ana.get_by_label("Text").fill("Bites.")
    tap(ana, "Keep it")
    expect(ana.locator("#latest")).to_contain_text("Ana writes the page --Our mule")
    tap(gm, "Search")
    gm.keyboard.type("mule")
    expect(gm.locator("#panel h3")).to_have_text(["The journal", "Rooms", "The story"])
    check(gm)
    tap(gm, "1. Maguey Terrace")
    expect(gm.locator("#panel")).to_contain_text("The mule carries")


def test_a_handout_covers_no_question_and_takes_no_tap_that_was_on_its_way(serve, visit):
    server = serve("pulque", "sample", "journal write Nan", "journal write Key")
    ana = visit(server.links["join_url"], phone=True)
    tap(ana, "Ana")
    server.do("save Ana dex --real")
    question = ana.locator(".question.front")
    expect(question).to_be_visible()
    before = question.bounding_box()
    ana.evaluate(
        """new MutationObserver(() => {
          const slip = document.querySelector(".slip:not([hidden])");
          const at = slip?.getBoundingClientRect();
          if (at) window.taken ??= slip.contains(document.elementFromPoint(at.x + 20, at.y + 20));
        }).observe(document.getElementById("handouts"), { childList: true })"""
    )
    server.do("journal reveal Nan", "journal reveal Key")
    expect(slip := ana.locator(".slip:visible:not(.fresh)")).to_contain_text("Key")
    assert ana.evaluate("window.taken") is False
    assert question.bounding_box() == before
    assert slip.bounding_box()["y"] + slip.bounding_box()["height"] < before["y"]
    tap(ana, "Put away Key")
    expect(slip).to_contain_text("Nan")
    ana.goto(server.url + "/log")
    expect(slip).to_contain_text("Nan")


def test_a_change_that_is_held_back_stays_so_when_its_page_is_edited(serve, visit):
    writes = ("journal write Smith --text kindly", "journal reveal Smith")
    server = serve("pulque", "sample", *writes, "journal write Smith --text vampire --secret")
    gm, ana = visit(server.links["gm_url"]), server.sit("Ana")
    gm.goto(f"{server.url}/journal")
    tap(gm, "Smith", "Edit")
    gm.get_by_label("For the players").fill("vampire.")
    tap(gm, "Keep it")
    assert server.do("journal show Smith")["result"]["text"] == "vampire."
    assert server.post("journal show Smith", ana).json()["result"]["text"] == "kindly"
