"""What a person does at a page, by the words that they see."""

import re

from playwright.sync_api import expect

expect.set_options(timeout=20_000)


def tap(page, *labels, within="body"):
    """Each button or choice in turn, by the start of its name. An open panel has them all."""
    for label in labels:
        # A fresh question takes no tap, and Playwright scrolls the page when it tries again.
        page.wait_for_selector("body:not(.busy, :has(#questions.fresh))")
        place = page.locator("#panel" if page.locator("#panel[open]").count() else within)
        name = re.compile(rf"^\s*{re.escape(label)}(?!\w)".replace("/", r"\/"))
        found = place.get_by_role("button", name=name)
        for role in ("checkbox", "radio"):
            found = found.or_(place.get_by_role(role, name=name))
        found.first.click()
    page.wait_for_selector("body:not(.busy)")


def go(page, *links):
    """Through the menu, to each link in turn."""
    if page.get_by_role("button", name="Menu").is_visible():
        tap(page, "Menu")
    for name in links:
        with page.expect_navigation():
            page.locator("#menu, .section").get_by_role("link", name=name).click()


def answer(page, *labels):
    """Each question in turn, waiting for the page to move on from it."""
    for label in labels:
        key = page.locator(".question.front").get_attribute("data-key")
        asked = f'.question[data-key="{key}"]'
        tap(page, str(label), within=asked)
        expect(page.locator(asked)).to_have_count(0)


def fill(page, **fields):
    for label, text in fields.items():
        page.locator("#panel").get_by_label(label.replace("_", " "), exact=True).fill(text)


def command(page, line):
    page.get_by_label("Command").fill(line)
    page.keyboard.press("Enter")


def told(page, text):
    expect(page.locator("#story")).to_contain_text(text)


def touch(page, *steps):
    """Puts fingers down at the first step's points, moves them through the rest, and lifts them."""
    session = page.context.new_cdp_session(page)
    for kind, points in zip(["touchStart", *["touchMove"] * len(steps)], steps, strict=False):
        fingers = [{"x": x, "y": y, "id": at} for at, (x, y) in enumerate(points)]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    session.detach()
