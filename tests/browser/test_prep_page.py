"""Dropping files on the Prep page, and editing before keeping and in mid-game."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import tap
from tests.browser.test_access import check
from tests.web.test_prep import TOWER, WEIR, bestiary, rooms

DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
  for (const type of ["dragenter", "drop"]) {
    document.body.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true }));
  }
}"""


@pytest.fixture
def server(serve):
    return serve("pulque", "sample")


def prep(server, visit, path="/prep", **options):
    gm = visit(server.links["gm_url"], **options)
    gm.goto(server.url + path)
    gm.wait_for_load_state("load")
    return gm


def drop(gm, **files):
    gm.evaluate(DROP, [(name.replace("_", "."), text) for name, text in files.items()])


def field(gm, label):
    return gm.locator("form[data-of]").get_by_label(label, exact=True)


def text_of(gm):
    return gm.locator("form[data-of] textarea")


def test_a_dropped_file_is_split_kept_and_entered(server, visit):
    gm = prep(server, visit, phone=True, color_scheme="dark")
    drop(gm, weir_md=WEIR)
    expect(gm.get_by_role("button", name="Keep it")).to_be_in_viewport()
    tap(gm, "2 Sluice")
    check(gm)
    text_of(gm).evaluate("(box) => box.setSelectionRange(15, 15)")
    tap(gm, "Split at the cursor")
    expect(text_of(gm)).to_have_value("Beyond the gate is a pool.")
    field(gm, "Name").fill("Pool")
    field(gm, "Damage of hazard 1").fill("2d6")
    tap(gm, "Half on a Save", "3 Race", "Remove the room", "Take back")
    expect(gm.locator(".rooms")).to_contain_text("Race")
    tap(gm, "Keep it")
    expect(gm.get_by_role("button", name="Enter 1")).to_be_in_viewport(ratio=1)
    tap(gm, "Enter 1")
    expect(gm.locator(".keyed h2")).to_contain_text("1 Bank")
    kept = rooms(server)
    assert [one["name"] for one in kept.values()] == ["Bank", "Sluice", "Pool", "Race"]
    assert [(it["damage"], it["half"]) for it in kept["2b"]["hazards"]] == [("2d6", True)]


@pytest.mark.parametrize("dragged", [False, True])
def test_a_vaults_pictures_and_hidden_folders_are_only_named(server, visit, tmp_path, dragged):
    files = {"weir.md": WEIR, "maps/level.png": "x" * 10**6, ".obsidian/app.json": "{}"}
    for name, text in files.items():
        (path := tmp_path / "vault" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    gm = prep(server, visit)
    gm.evaluate("""() => {
      const send = fetch;
      window.sent = 0;
      window.fetch = (to, how) => { sent += how?.body?.size ?? 0; return send(to, how); };
    }""")
    if dragged:
        browser = gm.context.new_cdp_session(gm)
        data = {"items": [], "files": [str(tmp_path / "vault")], "dragOperationsMask": 1}
        for step in ("dragEnter", "dragOver", "drop"):
            browser.send("Input.dispatchDragEvent", {"type": step, "x": 30, "y": 600, "data": data})
    else:
        gm.get_by_label("Choose a folder").set_input_files(tmp_path / "vault")
    expect(gm.locator("#understood")).to_contain_text("maps once it is kept: level.png.")
    expect(gm.locator("#understood")).to_contain_text("as hidden: .obsidian.")
    assert len(WEIR) < gm.evaluate("sent") < len(WEIR) + 100
    check(gm)


def test_too_much_is_refused_before_it_is_sent(server, visit):
    gm, asked = prep(server, visit), []
    gm.on("request", lambda request: asked.append(request.url))
    gm.locator("#source").evaluate("(form) => { form.dataset.limit = 1e6; }")
    drop(gm, big_md="x" * (10**6 + 1))
    expect(gm.locator("#told")).to_have_text("That is more than 1 MB; split it up.")
    assert not [one for one in asked if "/prep/read" in one]


def test_progress_is_shown_and_the_reading_can_be_stopped(server, visit):
    gm = prep(server, visit, phone=True)
    gm.route("**/page/prep/read*", lambda route: None)
    gm.route("**/page/prep/progress*", lambda it: it.fulfill(json={"progress": "Page 10 of 40"}))
    drop(gm, weir_md=WEIR)
    expect(gm.locator("#progress")).to_contain_text("Page 10 of 40")
    expect(gm.locator("progress")).to_have_attribute("value", "0.25")
    check(gm)
    tap(gm, "Stop")
    expect(gm.locator("#told")).to_have_text("The reading was stopped.")
    expect(gm.locator("#progress")).to_be_hidden()


def test_two_adventures_are_kept_one_after_the_other(server, visit):
    gm = prep(server, visit)
    drop(gm, a_md=WEIR, b_md=TOWER)
    tap(gm, "Read the files one at a time", "Keep it")
    expect(gm.locator("#understood")).to_contain_text("File 2 of 2: b.md")
    tap(gm, "Keep it")
    expect(gm.locator("#adventures strong")).to_have_text(["The Tower", "The Weir"])


def test_a_draft_outlasts_a_refusal_a_reload_and_a_restart(server, visit):
    gm = prep(server, visit)
    drop(gm, weir_md=WEIR)
    tap(gm, "Newt")
    field(gm, "Name").fill("Eft")
    field(gm, "Morale").fill("13")
    tap(gm, "Keep it")
    expect(gm.locator(".refusal")).to_contain_text("Morale: ")
    field(gm, "Morale").fill("9")
    server.kill()
    tap(gm, "Save")
    expect(gm.locator(".refusal")).to_contain_text("can't be reached")
    server.start()
    tap(gm, "Save", "3 Race")  # the page has sent the file again
    text_of(gm).fill("Half a thought")
    gm.reload()
    expect(text_of(gm)).to_have_value("Half a thought")
    drop(gm, tower_md=TOWER)
    expect(gm.locator("body > .notice")).to_contain_text("Keep or discard")
    tap(gm, "Discard", "Bring it back", "Keep it")
    expect(gm.locator("#told")).to_contain_text("imports The Weir")
    assert bestiary(server)["Eft"]["morale"] == 9
    assert rooms(server)["3"]["text"] == "Half a thought"


def test_a_dungeon_is_written_from_nothing_while_play_goes_on(server, visit):
    gm = prep(server, visit, phone=True)
    gm.get_by_text("Write one from nothing").click()
    gm.get_by_label("What is it called?").fill("The <b>Pit")
    tap(gm, "Begin it")
    expect(gm.get_by_role("heading", level=1)).to_have_text("The <b>Pit")
    field(gm, "Name").fill("Mouth")
    text_of(gm).fill("Here are 3 newts (AC 12, HD 1, ML 6).")
    check(gm)
    server.do("adventure start")
    expect(gm.get_by_role("button", name="Switch to it")).to_be_visible()
    tap(gm, "Add it", "Add a room")
    expect(field(gm, "Key")).to_have_value("2")
    field(gm, "Monster 1").fill("Ghoul")
    tap(gm, "Add it")
    expect(gm.locator(".refusal")).to_contain_text("isn't in the bestiary")
    field(gm, "Monster 1").fill("newt")
    tap(gm, "Add it")
    expect(gm.locator("#done")).to_contain_text("adds room 2")
    assert len(rooms(server)) == 12
    tap(gm, "Undo")
    expect(gm.locator(".rooms .line")).to_have_count(2)
    tap(gm, "Switch to it")
    assert [it["count"] for it in rooms(server)["1"]["monsters"]] == ["3"]


def test_typing_stays_when_its_room_goes_on_another_page(serve, visit):
    server = serve("pulque", "sample", "adventure start")
    gm = prep(server, visit, "/prep/adventure?room=3")
    text_of(gm).fill("Worth keeping")
    server.do("room remove 3")
    expect(gm.locator("#done")).to_contain_text("removes room 3")
    tap(gm, "Save")
    expect(gm.locator(".refusal")).to_have_text("That room is no longer there.")
    expect(text_of(gm)).to_have_value("Worth keeping")


def test_the_bestiarys_monsters_are_edited_in_place(serve, visit):
    server = serve("pulque", "sample", "adventure start")
    gm = prep(server, visit, phone=True)
    gm.get_by_label("Search by name").fill("vat")
    tap(gm, "Vat Worm")
    field(gm, "AC").fill("19")
    check(gm)
    tap(gm, "Save", "Add a monster")
    field(gm, "Name").fill("Vat Fly")
    field(gm, "HD").fill("1/2")
    gm.keyboard.press("Enter")
    expect(gm.locator("#bestiary")).to_contain_text("Vat Fly")
    kinds = bestiary(server)
    assert kinds["Vat Worm"]["ac"] == 19
    assert (kinds["Vat Fly"]["hp_dice"], kinds["Vat Fly"]["adventure"]) == ("1d4", None)
