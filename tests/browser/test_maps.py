"""Maps from the pages: adding one, running the dungeon from it, and a player's fingers."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import tap, touch
from tests.browser.test_access import check
from tests.documents.pdfs import drawn, lines
from tests.maps.samples import KEY, VAULT, saved, stripes
from tests.maps.test_pdf_pages import MAP_PAGE


def maps(server):
    return server.do("map list")["result"]["maps"]


def press(page, selector):
    page.wait_for_selector("body:not(.busy)")
    box = page.locator(selector).bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def choose(page, selector, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    page.locator(selector).first.set_input_files(file)


def test_a_pdf_that_is_kept_offers_its_map_and_its_numbers(serve, visit):
    server = serve("pulque", "sample")
    gm = visit(server.links["gm_url"])
    gm.goto(f"{server.url}/prep")
    rooms = ("1. Stair: dust lies on every step here.", "2. Vault: it is cold and dark in here.")
    key = "".join(lines(50, 100 + 40 * at, one) for at, one in enumerate(rooms))
    choose(gm, "#source [type=file]", "book.pdf", drawn(key, MAP_PAGE))
    tap(gm, "Keep it", "The map in book.pdf")
    expect(gm.locator("#map-pages")).to_contain_text("Which page")
    check(gm)
    tap(gm, "Page 2", "Use the dashed box")
    expect(gm.locator("#panel")).to_contain_text("Drag a box over room 2")
    check(gm)
    tap(gm, "Use the dashed box", "See it as players will", "Share it")
    expect(gm.locator("#panel")).to_contain_text("Shared with the players")
    (it,) = maps(server)
    assert it["shared"] and [one["key"] for one in it["areas"]] == ["1", "2"]


def test_the_pictures_of_a_folder_are_offered_and_a_bad_file_says_why(serve, visit, tmp_path):
    (folder := tmp_path / "vault").mkdir()
    (folder / "key.md").write_text(KEY)
    (folder / "level one.png").write_bytes(saved(stripes()))
    server = serve("pulque")
    gm = visit(server.links["gm_url"])
    gm.goto(f"{server.url}/prep")
    gm.locator("[webkitdirectory]").set_input_files(folder)
    tap(gm, "Keep it", "level one.png")
    expect(gm.locator("#panel")).to_contain_text("Drag a box over room 1")
    tap(gm, "Yours")
    gm.get_by_text("This map").click()
    tap(gm, "Add another")
    choose(gm, "[data-map-file]", "notes.png", b"not a picture")
    expect(gm.locator("#panel .notice")).to_contain_text("PNG, JPEG or WebP")
    assert [one["name"] for one in maps(server)] == ["level one"]


@pytest.fixture
def vault(serve, tmp_path):
    (path := tmp_path / "vault.json").write_text(VAULT)
    return serve("pulque", "sample", f"adventure import {path}", "depart")


@pytest.mark.parametrize(("phone", "theme"), [(True, "dark"), (False, "light")])
def test_the_gm_runs_a_drawn_dungeon_by_tapping_it(vault, visit, phone, theme):
    gm = visit(vault.links["gm_url"], phone=phone, color_scheme=theme, reduced_motion="reduce")
    tap(gm, "Map", "Share with the players")
    press(gm, ".chart rect.chamber >> nth=0")
    tap(gm, "Enter it")
    expect(gm.locator(".beside h3").first).to_contain_text("Chamber")
    press(gm, ".chart .label:has-text('1')")
    expect(gm.locator(".beside h3").first).to_contain_text("Thing 1")
    check(gm)
    tap(gm, "Enter")
    expect(gm.locator(".keyed")).to_contain_text("Thing 1")
    tap(gm, "A secret door", "Show the players")
    expect(gm.locator(".beside h3").first).to_contain_text("shown")
    assert maps(vault)[0]["secrets"][0]["shown"]
    tap(gm, "Players")
    check(gm)


def test_a_player_pinches_and_pans_and_the_view_outlasts_news(vault, visit):
    vault.do("map share on", "enter 1")
    ana = visit(vault.links["join_url"], phone=True, reduced_motion="reduce")
    tap(ana, "Ana", "Map")
    check(ana)

    def picture():
        return ana.locator(".chart image").bounding_box()

    first = picture()
    touch(ana, [(160, 400), (200, 400)], [(140, 400), (220, 400)], [(120, 400), (240, 400)])
    zoomed = picture()
    assert zoomed["width"] == pytest.approx(first["width"] * 3, rel=0.02)
    touch(ana, [(100, 400)], [(130, 400)], [(160, 400)])
    assert picture()["x"] == pytest.approx(zoomed["x"] + 60, abs=1)
    moved = picture()
    vault.do("room set 1 --name Shrine")
    expect(ana.locator("#panel")).to_contain_text("You are in Shrine")
    assert picture() == pytest.approx(moved)
    tap(ana, "All")
    assert picture() == pytest.approx(first)
    vault.do("map share off")
    expect(ana.locator("#panel")).to_contain_text("no map to see")


def test_drags_that_outrun_the_server_each_go_to_the_next_room(serve, visit, tmp_path):
    (key := tmp_path / "key.md").write_text(KEY)
    (picture := tmp_path / "map.png").write_bytes(saved(stripes(size=(400, 300))))
    server = serve("pulque", "sample", f"adventure import {key}", f"map add {picture}", "enter 1")
    gm, held = visit(server.links["gm_url"], phone=True, reduced_motion="reduce"), []
    tap(gm, "Map", "Mark the rooms")
    gm.route("**/page/commands*", lambda route: held.append(route))
    box = gm.locator(".chart image").bounding_box()
    for at in range(3):
        x = box["x"] + box["width"] * at / 4
        touch(gm, [(x + 5, box["y"] + 20)], [(x + 60, box["y"] + 90)])
    gm.unroute("**/page/commands*")
    expect(gm.locator("#panel")).to_contain_text("Drag a box over room 4")
    assert [one["key"] for one in maps(server)[0]["areas"]] == ["1", "2", "3"] and held
    tap(gm, "Another box for 3")
    touch(gm, [(x + 5, box["y"] + 120)], [(x + 60, box["y"] + 190)])
    expect(gm.locator("#panel")).to_contain_text("Drag a box over room 4")
    assert [one["key"] for one in maps(server)[0]["areas"]] == ["1", "2", "3", "3"]


def test_a_doorway_leads_into_the_passage_and_an_unmarked_room_asks_for_a_box(vault, visit):
    vault.do("map share on")
    gm = visit(vault.links["gm_url"], reduced_motion="reduce")
    tap(gm, "Map")
    press(gm, ".chart .doorway >> nth=4")
    tap(gm, "Enter it")
    expect(gm.locator(".beside h3").first).to_contain_text("Passage")
    vault.do("room set 9", "enter 9")
    tap(gm, "Close", "Put it on the map")
    expect(gm.locator("#panel")).to_contain_text("Drag a box over room 9")
