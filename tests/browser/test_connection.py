"""Pages stay live without a socket, across a restart, and through nginx with TLS."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import tap, told
from tests.network.proxy import free_port, nginx
from tests.programs import require
from tests.web.serving import make_campaign, serving_here

NO_SOCKET = {
    "never opens": "window.WebSocket = class { close() {} }",
    "fails": "window.WebSocket = class { constructor() { setTimeout(() => this.onclose?.({})) } "
    "close() {} }",
}


@pytest.mark.parametrize("how", NO_SOCKET)
def test_a_page_with_no_socket_is_live_and_outlasts_a_restart(serve, visit, how):
    server = serve("attrition", "sample")
    ana = visit("about:blank", phone=True)
    ana.add_init_script(NO_SOCKET[how])
    ana.goto(server.links["join_url"])
    tap(ana, "Ana")
    server.do("save Ana dex --dice 19")
    expect(ana.locator("#questions .advice")).to_be_visible()
    server.kill()
    expect(ana.locator("#offline")).to_contain_text("Offline")
    server.start().do("note the torch gutters")
    told(ana, "the torch gutters")
    expect(ana.locator("#offline")).to_be_empty()


def test_a_player_on_a_new_address_asks_for_their_character_back(serve, visit):
    server = serve("attrition", "sample")
    gm, old = visit(server.links["gm_url"]), visit(server.links["join_url"], phone=True)
    tap(old, "Ana")
    new = visit(server.links["join_url"].replace("127.0.0.1", "localhost"), phone=True)
    tap(new, "I am Ana")
    expect(new.locator("main")).to_contain_text("You have asked to play Ana")
    tap(gm, "Give Ana back")
    expect(new.locator("#sheets")).to_contain_text("Ana")
    expect(old.locator("main")).to_contain_text("Taken: Ana.")


def test_the_gm_changes_the_base_and_renews_their_own_link(serve, visit):
    server = serve()
    gm, other = visit(server.links["gm_url"]), visit(server.links["gm_url"])
    tap(gm, "With the sample party", "With our adventure", "Pulque", "Change to attrition")
    expect(gm.locator("main")).to_contain_text("This campaign is on attrition.")
    tap(gm, "Invite the players")
    gm.get_by_text("The GM's link", exact=True).click()
    with gm.expect_navigation():
        gm.get_by_role("button", name="Renew the GM's link").click()
    expect(other.locator("main")).to_contain_text("You have no seat")
    expect(gm.locator("main")).to_contain_text("Gather a party")


def test_a_player_plays_through_nginx_with_tls(tmp_path, visit):
    require("Play through a proxy", ("nginx",), ("openssl",))
    port = free_port()
    path = make_campaign(tmp_path / "c.onemore", "attrition", "sample")
    with (
        serving_here(path, public_url=f"https://127.0.0.1:{port}") as server,
        nginx(tmp_path, port, server.port),
    ):
        ana = visit(server.table.join_url, phone=True, ignore_https_errors=True)
        tap(ana, "Ana")
        expect(ana.locator("#sheets")).to_contain_text("Ana")
        ana.route("**/page/poll*", lambda route: route.abort())
        with ana.expect_websocket() as opening:
            ana.reload()
        assert opening.value.url.startswith(f"wss://127.0.0.1:{port}/")
        # With nothing to tell, the server still speaks, so the proxy never finds the socket idle.
        opening.value.wait_for_event("framereceived", lambda frame: '"parts": {}' in frame)
        tap(ana, "Wis", "Save")
        told(ana, "Ana saves on Wis")
        assert [one["secure"] for one in ana.context.cookies()] == [True, True]
        ana.close()
