"""Odds, Forecast, Tables and Paper, as people use them."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.hands import answer, go, tap, told
from tests.browser.test_access import check
from tests.support import python_path

SWAMP = "Gifts of the <b>Swamp</b>\n1-2 Antlers\n3-4 Łukasz's second shadow\n6 Gills\n"
TWO = "# Omens\n\n1. Crows\n2. Ash\n\n# Weather\n\n1. Rain\n2. Fog\n3. Hail\n"


def gm_at(server, visit, path, **look):
    page = visit(server.links["gm_url"], **look)
    page.goto(server.url + path)
    return page


def seated(server, visit, name, **look):
    page = visit(server.links["join_url"], phone=True, **look)
    tap(page, name)
    expect(page.get_by_role("heading", name=name)).to_be_visible()
    return page


def saved(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.suggested_filename, download.value.path().read_bytes()


def column(page, n):
    return page.locator(f"#numbers table:first-child tbody tr > :nth-child({n})")


def test_the_one_more_button_has_the_chance_and_a_hopeless_ally_changes_it(serve, visit):
    server = serve("attrition", "ruling stress=on", "sample")
    ana = seated(server, visit, "Ana")
    button = ana.get_by_role("button", name="One more")
    server.do("save Ana dex --dice 16")
    expect(button).to_contain_text("60% to pass")  # under Dex 13: 12 faces of 20
    answer(ana, "No more")
    server.do("afflict Bram hopeless", "save Ana dex --dice 16,3")
    expect(button).to_contain_text("36% to pass")  # the worse of two such dice


def test_a_player_moves_the_odds(serve, visit):
    server = serve("attrition", "sample")
    page = seated(server, visit, "Ana")
    go(page, "Rules", "Odds")
    figures, dots = page.locator(".sides strong"), page.locator(".curve circle")
    assert column(page, 2).all_inner_texts()[:5] == ["65%", "83%", "89%", "91%", "92%"]
    assert column(page, 3).all_inner_texts()[:5] == ["65%", "78%", "79%", "77%", "74%"]
    expect(dots.first).to_have_attribute("cy", "35.0%")
    page.get_by_label("Points to spend", exact=True).fill("4")
    expect(figures).to_have_text(["92%", "74%"])
    page.get_by_label("Points to spend", exact=True).fill("0")
    page.get_by_label("Stat").fill("11")
    expect(figures).to_have_text(["50%", "50%"])
    expect(dots.first).to_have_attribute("cy", "50.0%")
    tap(page, "Ties")
    expect(figures).to_have_text(["50%", "55%"])
    page.wait_for_url(re.compile("ruling=ties"))
    page.reload()
    expect(figures).to_have_text(["50%", "55%"])
    page.get_by_role("link", name="Invoke").click()
    page.get_by_label("Favour", exact=True).fill("0")
    expect(figures).to_have_text(["16%", "16%"])  # 206 of the 1,296 throws of 4d6 reach 18


def test_a_forecast_is_made_and_changes_nothing(serve, visit):
    server = serve("pulque", "sample")
    before, page = server.state(), gm_at(server, visit, "/forecast")
    page.get_by_role("spinbutton", name="Horrors").fill("2")
    page.get_by_role("group", name="Horrors").get_by_role("button", name="More").click()
    page.get_by_role("group", name="Fights").get_by_role("button", name="Fewer").click()
    tap(page, "Advised")
    page.get_by_role("button", name="See the chances").dblclick()
    outcome = page.locator("#outcome")
    expect(outcome).to_contain_text("2,000 runs", timeout=120_000)
    expect(outcome).to_contain_text(re.compile(r"\d%\s*Someone Cracks"))
    expect(outcome).to_contain_text(re.compile("advised", re.IGNORECASE))
    script = page.locator(".script li").all_text_contents()
    assert (script.count("horror all"), script.count("fight")) == (3, 0)
    assert server.state() == before
    server.do("hurt Ana 1")
    expect(page.locator("#going")).to_contain_text("out of date")
    page.reload()
    page.get_by_text("What is played, and how").click()
    expect(page.get_by_role("spinbutton", name="Horrors")).to_have_value("3")


def test_a_forecast_shows_its_progress_outlasts_a_reload_and_is_cancelled(serve, visit):
    server = serve("pulque", "sample")
    page = gm_at(server, visit, "/forecast", phone=True)
    for label, value in {"Horrors": "60", "Fights": "20", "Foes in each fight": "1"}.items():
        page.get_by_role("spinbutton", name=label).fill(value)
    tap(page, "See the chances")
    expect(page.locator("#going")).to_contain_text(re.compile(r"[1-9]\d* of 2,000"), timeout=60_000)
    page.reload()
    tap(page, "Cancel")
    expect(page.locator("#going")).to_contain_text("cancelled", timeout=60_000)
    expect(page.locator("#outcome")).to_contain_text("Someone Cracks")
    expect(page.get_by_role("button", name="See the chances")).to_be_visible()


def test_a_pasted_table_gives_a_character_a_mutation(serve, visit):
    server = serve("pulque", "sample")
    ana, gm = seated(server, visit, "Ana"), gm_at(server, visit, "/tables")
    gm.get_by_label("Paste a table").fill(SWAMP)
    gm.reload()
    tap(gm, "Read it")
    expect(gm.locator("#understood")).to_contain_text("no row covers 5")
    expect(gm.locator("#understood tbody th")).to_have_text(["1–2", "3–4", "6"])
    gm.get_by_label("Its name").fill("<i>Fen</i>")
    gm.get_by_label("It replaces").select_option("mutations")
    expect(gm.locator("#going")).to_contain_text("100 rows of the stand-in table Mutations")
    gm.get_by_label("Helpful rows").fill("nine")
    tap(gm, "Accept")
    expect(gm.get_by_role("alert")).to_contain_text("write them like 1-30")
    gm.get_by_label("Helpful rows").fill("6")
    gm.get_by_role("button", name="Accept").dblclick()
    expect(gm.locator("#shelf li").first).to_contain_text("<i>Fen</i> yours")
    told(ana, "is stored, in place of the stand-in Mutations, with 1 helpful row")
    assert sum("is stored" in line for line in server.state()["log"]) == 1
    server.do("corrupt Ana 9 --slot 1 --dice 2,3,?")
    expect(ana.locator("#sheets")).to_contain_text("Łukasz's second shadow")


def test_an_upload_of_two_tables_is_accepted_exported_and_removed(serve, visit):
    server = serve("pulque")
    gm = gm_at(server, visit, "/tables")

    def upload(name, data):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        gm.get_by_label("Choose a file").set_input_files(file)

    upload("book.pdf", b"%PDF-1.7")
    expect(gm.locator("#told")).to_contain_text("The PDF is damaged")
    upload("long.txt", b"x" * 15_000_001)
    expect(gm.locator("#told")).to_contain_text("more than 15,000,000 characters")
    upload("小明 & co.md", TWO.encode("utf-16"))
    gm.get_by_label("Which of its 2 tables").select_option(label="Weather")
    expect(gm.get_by_label("Its name")).to_have_value("Weather")
    tap(gm, "Accept")
    expect(gm.get_by_label("Its name")).to_have_value("Omens")
    name, data = saved(gm, gm.get_by_role("link", name="Weather as Foundry"))
    assert name == "weather.json"
    assert [row["text"] for row in json.loads(data)["results"]] == ["Rain", "Fog", "Hail"]
    tap(gm, "Remove")
    expect(gm.locator("#shelf")).not_to_contain_text("Weather")
    tap(gm, "Undo")
    expect(gm.locator("#shelf")).to_contain_text("Weather")
    tap(gm, "Accept")
    expect(gm.locator("#shelf .tag")).to_have_count(2)
    expect(gm.locator("#understood")).to_be_empty()  # none is left to accept


def test_a_roll_on_a_table_is_secret_until_revealed(serve, visit):
    server = serve("pulque", "sample")
    ana, gm = server.sit("Ana"), gm_at(server, visit, "/tables", phone=True)
    tap(gm, "Roll on Phobias")
    expect(gm.locator("#done")).to_contain_text(re.compile(r"secret.*Phobias.*rolled \d"))
    expect(gm.locator("#done")).to_be_in_viewport()
    check(gm)
    assert "Phobias" not in server.request("GET", "/api/state", ana).text
    server.do("hurt Ana 1")
    expect(gm.get_by_role("button", name="Undo")).to_have_count(0)  # it would undo the wound
    tap(gm, "Reveal")
    assert "Phobias" in server.request("GET", "/api/state", ana).text


def test_the_pages_follow_the_game_and_keep_what_is_half_typed(serve, visit):
    server = serve("attrition")
    page = gm_at(server, visit, "/forecast")
    server.do("sample")
    page.get_by_role("spinbutton", name="Fights").fill("7")
    page.get_by_role("group", name="Fights").get_by_role("button", name="More").click()
    server.do("ruling stress=on")
    expect(page.get_by_role("spinbutton", name="Horrors")).to_have_value("6")
    expect(page.get_by_role("spinbutton", name="Fights")).to_have_value("8")

    page.goto(f"{server.url}/odds")
    page.get_by_label("Points to spend", exact=True).fill("0")
    server.do("ruling ties=pass")
    expect(page.locator(".sides strong")).to_have_text(["70%", "70%"])

    page.goto(f"{server.url}/paper")
    page.get_by_label("Whose").select_option("Citlali")
    server.do("remove Ana")
    expect(page.get_by_label("Whose")).not_to_contain_text("Ana")
    expect(page.get_by_label("Whose")).to_have_value("Citlali")

    page.goto(f"{server.url}/tables")
    page.get_by_label("Paste a table").fill(SWAMP)
    tap(page, "Read it")
    page.get_by_label("Its name").fill("Half a na")
    server.request("POST", "/page/tables/accept?key=k", content=TWO)
    expect(page.locator("#shelf")).to_contain_text("Omens")
    expect(page.get_by_label("Paste a table")).to_have_value(SWAMP)
    expect(page.get_by_label("Its name")).to_have_value("Half a na")
    expect(page.get_by_label("Its name")).to_be_focused()


def test_free_dice_are_typed(serve, visit):
    page = gm_at(serve("pulque"), visit, "/odds?question=dice", phone=True)
    page.get_by_label("Compare with").fill("")
    page.get_by_label("Dice", exact=True).fill("2d")
    expect(page.get_by_role("alert")).to_contain_text("2d")
    page.get_by_label("Dice", exact=True).fill("2d6")
    expect(page.locator(".sides")).to_contain_text("58% for 7 or more")
    page.get_by_label("Total to reach", exact=True).fill("12")
    expect(page.locator(".sides strong")).to_have_text(["3%"])
    expect(page.get_by_role("alert")).to_be_empty()


def test_paper_downloads(serve, visit):
    server = serve("attrition", "sample", """rename Ana "O'Brien 小明" """, "note --secret Pitfall")
    gm, player = gm_at(server, visit, "/paper"), seated(server, visit, "O'Brien 小明")
    player.goto(f"{server.url}/paper")

    def get(page, label):
        return saved(page, page.locator("main :is(a, button)", has_text=re.compile(f"^{label}$")))

    for page, label, name, start in [
        (gm, "Get the sheet", "The party.pdf", b"%PDF"),
        (gm, "Get the reference", "Reference.pdf", b"%PDF"),
        (gm, "Get a backup", ".onemore", b"SQLite"),
        (gm, "Get the pack", "pack.toml", b""),
        (gm, "Export it all", ".json", b'{"onemore":"campaign"'),
        (gm, "Export", "O'Brien 小明.json", b"{"),
        (player, "Get the sheet", "O'Brien 小明.pdf", b"%PDF"),
    ]:
        given, data = get(page, label)
        assert given.endswith(name) and data and data.startswith(start), label
    assert b"Pitfall" not in get(gm, "Get the recap")[1] + get(player, "Get the recap")[1]
    tap(gm, "Me, with secrets")
    assert b"Pitfall" in get(gm, "Get the recap")[1]


def test_without_typst_the_page_is_printed(serve, visit, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['typst'] = None")
    monkeypatch.setenv("PYTHONPATH", python_path(tmp_path))
    server = serve("pulque", "sample", "note Ana --secret A spy", "note Ana Owes Bram")
    page = gm_at(server, visit, "/paper")
    expect(page.locator("main")).to_contain_text("They need the typst package")
    check(page)
    page.evaluate("addEventListener('beforeprint', () => document.title = 'printed')")
    tap(page, "Print the sheets")
    expect(page).to_have_title("printed")
    page.emulate_media(media="print")
    printed = page.locator("body").inner_text()
    assert "Owes Bram" in printed and "Macuahuitl" in printed
    assert "A spy" not in printed and "typst" not in printed
    assert "typst" in server.request("GET", "/paper/sheet.pdf").json()["error"]


def test_a_player_is_refused_the_gms_pages(serve, visit):
    server = serve("pulque", "sample", "ruling advice=off")
    page = seated(server, visit, "Ana")
    for path, why in {"forecast": "GM alone", "tables": "GM alone", "odds": "without odds"}.items():
        assert page.goto(f"{server.url}/{path}").status == 403
        expect(page.locator("main")).to_contain_text(why)


@pytest.mark.parametrize(
    ("rules", "phone", "theme"), [("attrition", True, "light"), ("pulque", False, "dark")]
)
def test_no_axe_violation_small_target_or_overflow(serve, visit, rules, phone, theme):
    server = serve(rules, "sample")
    page = gm_at(server, visit, "/odds", phone=phone, color_scheme=theme)
    for question in page.locator(".asks a").all_inner_texts():
        page.get_by_role("link", name=question).click()
        page.wait_for_load_state()
        check(page)
    page.goto(f"{server.url}/paper")
    check(page)
    page.goto(f"{server.url}/tables")
    page.get_by_label("Paste a table").fill(TWO.replace("Crows", "Crows" * 40))
    tap(page, "Read it")
    page.get_by_label("It replaces").select_option("mutations")
    check(page)
    page.goto(f"{server.url}/forecast")
    tap(page, "See the chances")
    expect(page.get_by_role("progressbar")).to_be_visible()
    check(page)
    expect(page.locator("#outcome")).to_contain_text("2,000 runs", timeout=120_000)
    check(page)


def test_a_character_comes_in_on_the_paper_page(serve, visit, tmp_path):
    server = serve("pulque", "sample")
    export = tmp_path / "ana.json"
    export.write_bytes(server.request("GET", "/paper/character.json?name=Ana").content)
    gm = visit(server.links["gm_url"])
    gm.goto(f"{server.url}/paper")
    gm.get_by_label("Bring them in").set_input_files(export)
    expect(gm.locator("#told")).to_have_text("There is already someone called 'Ana'.")
    gm.get_by_label("A new name").fill("Anabel")
    gm.get_by_label("Bring them in").set_input_files(export)
    expect(gm.locator("#told")).to_contain_text("Anabel joins the party")
    assert server.sheet("Anabel")["items"] == server.sheet("Ana")["items"]
