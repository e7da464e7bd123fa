"""Every page and kind of question, on a phone and a laptop, in both themes."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.hands import tap

SMALL = """() => [...document.querySelectorAll("button, a, input, select, textarea, summary")]
  .filter((it) => it.checkVisibility() && !it.matches(".skip"))
  .filter((it) => it.offsetWidth < 44 || it.offsetHeight < 44).map((it) => it.outerHTML)"""
TINY = """() => [...document.querySelectorAll("body *")]
  .filter((it) => it.checkVisibility() && !it.closest("svg") && it.textContent.trim())
  .filter((it) => parseFloat(getComputedStyle(it).fontSize) < 11).map((it) => it.outerHTML)"""
SCENE = (
    *(
        "sample",
        "ruling stress=on",
        "monster Orc --hd 2",
        "afflict Mo paranoia",
        "roll d6 --secret",
    ),
    *("afflict Mo abusive", "stress Mo", "corrupt Mo --slot 1", "hurt Mo 1", "hurt Ana 1", "undo"),
    *("trigger Mo paranoia --dice 20", "save Mo dex --dice 19", "save Mo --real", "corrupt Mo"),
    "invoke Mo fire --offer 1 --dice 5,2,4,3",
)
PAGES = {
    "/gm": "Call a Save",
    "/journal": "Write a page",
    "/campaigns": "Continue",
    "/room": "Waiting for Mo",
    "/rules": "Hidden monsters",
    "/paper/recap": "Joined",
    "/odds": "to pass",
    "/tables": "Scrapings",
    "/prep": "The bestiary",
    "/prep/adventure?room=2": "Split at the cursor",
    "/homebrew": "Write a rule",
    "/homebrew?section=features": "Who bears it",
    "/forecast": "See the chances",
    "/paper": "Get the sheet",
}
"""With some words of each."""


def check(page):
    found = Axe().run(page).response["violations"]
    assert [(one["id"], one["nodes"][0]["html"]) for one in found] == []
    assert page.evaluate(SMALL) == []
    assert page.evaluate(TINY) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


@pytest.mark.parametrize(("phone", "theme"), [(True, "dark"), (False, "light")])
def test_no_axe_violation_small_target_or_overflow(serve, visit, phone, theme):
    look = {"phone": phone, "color_scheme": theme, "reduced_motion": "reduce"}
    server = serve()
    gm, mo = (visit(server.links[link], **look) for link in ("gm_url", "join_url"))
    check(gm)
    tap(gm, "With the sample party", "With our adventure", "Attrition")
    server.do(*SCENE)
    expect(mo.get_by_role("button", name="Mo Level")).to_be_visible()
    check(mo)
    tap(mo, "Mo Level", "I roll my own dice")
    for waiting in mo.locator(".question summary").all()[1:]:
        check(mo)
        waiting.click()
    for page in (mo, gm):
        check(page)
    server.do(*["cancel Mo"] * 5)
    for page, labels in [(mo, ("Dex", "Attack", "Invoke")), (gm, ("Call a Save", "More", "Mo"))]:
        for label in labels:
            tap(page, label)
            check(page)
            tap(page, "Close")
    tap(gm, "More", "Seats")
    check(gm)
    for path in ("/log", "/rules?topic=S", "/rulings", "/rows", "/nowhere"):
        gm.goto(server.url + path)
        check(gm)


def test_the_theme_is_remembered_and_a_save_needs_no_pointer(serve, visit):
    server = serve("pulque", "sample")
    ana = visit(server.links["join_url"], color_scheme="light")
    tap(ana, "Ana", "Lights")
    ana.reload()
    expect(ana.locator("html")).to_have_css("color-scheme", "dark")
    ana.get_by_role("button", name="Dex").press("Enter")
    ana.get_by_role("button", name="Save").press("Enter")
    expect(ana.locator("#latest")).to_contain_text("Ana saves over Dex 6")
    expect(ana.get_by_role("button", name="Dex")).to_be_focused()


@pytest.mark.parametrize(("phone", "theme"), [(True, "light"), (False, "dark")])
def test_every_page_in_the_other_theme(serve, visit, phone, theme):
    server = serve("pulque", "sample", "adventure start", "enter 12", "save Mo dex --real")
    gm = visit(server.links["gm_url"], phone=phone, reduced_motion="reduce")
    gm.context.add_cookies([{"name": "theme", "value": theme, "url": server.url}])
    for path, words in PAGES.items():
        gm.goto(server.url + path)
        expect(gm.locator("main")).to_contain_text(words)
        check(gm)


def test_a_long_panel_with_no_button_scrolls_by_the_keyboard(serve, visit):
    server = serve("attrition", "sample")
    mo = visit(server.links["join_url"], phone=True, reduced_motion="reduce")
    tap(mo, "Mo Level")
    mo.get_by_role("button", name="Ana", exact=True).click()
    expect(mo.locator("#panel-title")).to_have_text("Ana")
    check(mo)
