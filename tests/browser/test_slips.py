"""What the pages say and show when something is off: a proxy in the way, a step taken back."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import command, tap

IN_THE_WAY = {
    "a page": {"status": 502, "content_type": "text/html", "body": "<h1>Bad Gateway</h1>"},
    "its own JSON": {"status": 502, "json": {"error": {"code": 1033}}},
}


@pytest.mark.parametrize("answer", IN_THE_WAY)
def test_a_proxys_answer_is_told_in_our_words(serve, visit, answer):
    gm = visit(serve("attrition", "sample").links["gm_url"])
    gm.route("**/page/panel/*", lambda route: route.fulfill(**IN_THE_WAY[answer]))
    tap(gm, "Dice")
    expect(gm.locator("body > .notice")).to_contain_text("The table can't be reached just now")
    expect(gm.locator("#panel")).to_be_hidden()


def test_a_command_is_tried_again_past_a_proxys_answer(serve, visit):
    server = serve("attrition", "sample")
    gm = visit(server.links["gm_url"])
    gm.route("**/page/commands*", lambda it: it.fulfill(**IN_THE_WAY["its own JSON"]), times=2)
    command(gm, "note the door creaks")
    expect(gm.locator("#story")).to_contain_text("the door creaks")
