"""Running the dungeon by taps alone. Each label given to `tap` is one tap."""

import re

from playwright.sync_api import expect

from tests.browser.hands import fill, go, tap, told
from tests.browser.test_access import check


def monsters(server):
    return {one["name"]: one for one in server.state()["monsters"]}


def test_our_adventure_in_few_taps(serve, visit):
    server = serve("pulque", "sample", "set Ana max_hp=99 hp=99")
    gm, ana = (visit(server.links[link], phone=True) for link in ("gm_url", "join_url"))
    tap(ana, "Ana")
    tap(gm, "Start our adventure")

    tap(gm, "Rooms", "1 Maguey")
    expect(gm.locator(".keyed blockquote")).to_contain_text("Rows of maguey")
    expect(gm.locator(".keyed blockquote")).to_be_in_viewport(ratio=1)
    tap(gm, "Start checks", "Light Ana's Lantern")
    expect(ana.locator("#sheets .chip")).to_contain_text(["Light 4 hours"])

    tap(gm, "Explore a turn")
    expect(gm.locator("#scene")).to_contain_text("1 turn after dawn")
    expect(gm.locator(".delving li")).to_contain_text(["turns", "next turn"])

    tap(gm, "Enter 2")
    expect(gm.locator(".fighter")).to_have_count(1)
    server.do("note hush")
    told(ana, "hush")
    assert not any(word in ana.content() for word in ("Robber", "Porch", "knucklebones"))

    tap(gm, "All attack", "The whole party")
    told(gm, "Ana is to roll for the Dodge against Jar Robber 1")
    tap(gm, "Roll for Ana")
    told(gm, "Jar Robber 3, cudgel")
    expect(ana.locator("#others")).to_contain_text("Jar Robber 3")

    server.do("hurt 'Jar Robber 1' 9")
    tap(gm, "Roll morale")
    told(gm, "Morale, on 2d6")
    expect(gm.get_by_role("button", name="Roll morale")).to_have_count(0)

    tap(gm, "More", "+ Monster", "Vat Worm")
    assert monsters(server)["Vat Worm"]["hp"] == 3
    tap(gm, "More", "+ Monster")
    fill(gm, Name="wor")
    expect(gm.locator("#panel .breed")).to_have_count(1)
    tap(gm, "Hidden", "Vat Worm")
    assert monsters(server)["Vat Worm 1"]["hidden"]
    assert gm.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_paste_is_corrected_kept_and_found(serve, visit):
    server = serve("pulque", "sample")
    gm = visit(server.links["gm_url"], phone=True)
    go(gm, "Prep")
    gm.get_by_label("Paste or type").fill("Newt\nAC 7, HD 1+1, ML 6\n\nHeron\nAC 12, HD 2")
    tap(gm, "Read it")
    tap(gm, "Newt")
    gm.get_by_label("AC", exact=True).first.fill("15")
    tap(gm, "Keep it")
    expect(gm.locator("#bestiary li:not(.adding, .none)")).to_have_count(2)
    gm.get_by_label("Search by name").fill("ew")
    expect(gm.locator("#bestiary li:not(.adding, .none)")).to_have_count(1)
    tap(gm, "Put out Newt")
    assert monsters(server)["Newt"]["ac"] == 15


def test_no_axe_violation_small_target_or_overflow(serve, visit):
    fight = (
        "adventure start",
        "enter 4",
        "enter 2",
        "hurt 'Jar Robber 1' 9",
        "enter 12",
        "use Ana Lantern",
    )
    server = serve("pulque", "sample", *fight)
    gm = visit(server.links["gm_url"], phone=True, color_scheme="dark", reduced_motion="reduce")
    gm.get_by_text("hidden in other rooms").click()
    check(gm)
    for labels in (
        ["Rooms", "Read the"],
        ["More", "Wandering"],
        ["+ Monster"],
        ["Vat Worm"],
        ["All attack"],
    ):
        for label in labels:
            tap(gm, label)
            check(gm)
        tap(gm, "Close")
    gm.goto(f"{server.url}/prep")
    gm.get_by_label("Paste or type").fill("## 1. Weir\n2 newts (AC 7, HD 1, ML 6)")
    tap(gm, "Read it")
    gm.locator("#understood .breeds .line").first.click()
    gm.wait_for_selector("body:not(.busy) form[data-of]")
    check(gm)


def test_revealing_a_room_leaves_no_trace_of_its_hidden_monsters(serve, visit):
    server = serve("pulque", "sample", "adventure start", "enter 2")
    gm, ana = visit(server.links["gm_url"]), visit(server.links["join_url"], phone=True)
    bram = server.sit("Bram")

    def players_get(word):
        pages = (server.request("GET", path, bram).text for path in ("/log", "/paper/recap.md"))
        found = server.post(f"log --search {word}", bram).json()["log"]
        return bool(found) or any(word in text for text in (*pages, ana.content()))

    tap(ana, "Ana")
    tap(gm, "Reveal")
    told(ana, "Plaster tusks arch over the door")
    assert players_get("Porch") and not players_get("Robber")
    expect(gm.locator("[data-line='reveal 4']")).to_have_count(0)
    tap(gm, "Appear")
    assert "GM's alone" in server.post("reveal 4").json()["error"]
    assert players_get("Porch")


def test_the_party_stays_in_sight_beside_a_room_on_a_laptop(serve, visit):
    server = serve("pulque", "sample", "adventure start", "enter 4")
    gm = visit(server.links["gm_url"])
    for one in (gm.locator(".keyed blockquote"), *gm.locator("#party .card").all()):
        expect(one).to_be_in_viewport(ratio=1)
    gm.locator(".chip.way").last.scroll_into_view_if_needed()
    expect(gm.locator("#party .card").first).to_be_in_viewport(ratio=1)
    expect(gm.locator(".beat").first).to_have_text(
        "Dex Save for everyone, or Prone for 1 round (with disadvantage)"
    )


def test_days_in_town_leave_the_monsters_behind(serve, visit):
    server = serve("pulque", "sample", "monster Orc --hd 2")
    gm, ana = visit(server.links["gm_url"]), visit(server.links["join_url"], phone=True)
    tap(ana, "Ana")
    expect(ana.locator(".quarry")).to_contain_text("Orc")
    tap(gm, "Downtime", "Pass the days")
    expect(ana.locator(".board")).not_to_contain_text("Orc")
    tap(gm, "More", "New session", "Appear")
    expect(gm.locator("#scene")).to_contain_text("session 2")
    expect(ana.locator(".quarry")).to_contain_text("Orc")


MILL = """# Mill
## 1. Weir
2 newts (AC 7, HD 1, ML 6). A ladder leads to (**4**).
## 2. Yard
## 3-4. Loft
An owl (AC 7, HD 1, ML 6).
## 5. Roof
"""


def test_an_uploaded_adventure_is_walked_by_its_ways(serve, visit):
    server = serve("pulque", "sample")
    gm = visit(server.links["gm_url"])
    go(gm, "Prep")
    file = {"name": "mill.md", "mimeType": "text/markdown", "buffer": MILL.encode()}
    gm.get_by_label("Choose files").set_input_files(file)
    tap(gm, "Keep it")
    gm.get_by_role("link", name="Run it").click()
    tap(gm, "Rooms", "1 Weir", "Enter 3-4")
    in_sight = gm.locator("#monsters > .fighters > li")
    expect(in_sight).to_have_text([re.compile("owl", re.I)])
    expect(gm.locator("#monsters")).to_contain_text("2 hidden in other rooms")
    tap(gm, "Appear")
    assert [one["hidden"] for one in server.state()["monsters"]] == [True, True, False]
    tap(gm, "Ana", "Attack", within="#party")
    expect(gm.locator("#panel form > .targets")).to_have_text(re.compile(r"^\s*owl 50%\s*$", re.I))
    tap(gm, "Close", "Enter 5", "Rooms", "1 Weir")
    expect(gm.locator("#monsters summary")).to_contain_text("1 hidden in other rooms")
    gm.locator("#monsters summary").click()
    tap(gm, "Bring here")
    expect(in_sight).to_have_count(2)
