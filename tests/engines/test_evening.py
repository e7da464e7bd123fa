"""One player's evening on a phone, the same in every engine. Each thing must really be seen."""

import pytest

from tests.engines.windows import ENGINES, PHONE, open_window
from tests.programs import require


@pytest.fixture(params=ENGINES)
def phone(request, tmp_path):
    """However the test ends, it leaves a picture of the phone in its `tmp_path`."""
    engine = request.param
    require(f"The evening in {engine}", *ENGINES[engine].programs)
    shared = {"browser": request.getfixturevalue("browser")} if engine == "chromium" else {}
    with open_window(engine, **shared) as window:
        yield window
        window.screenshot(tmp_path / f"{engine}.png")


def assert_sound(phone):
    assert phone.run("faults") == []
    assert phone.run("document.documentElement.scrollWidth") <= PHONE[0]


def answer(phone, label):
    phone.tap(label, within="#questions")
    phone.until("!document.querySelector('#questions .answers')")


def test_a_players_evening(serve, phone):
    server = serve("attrition", "sample")
    phone.visit(server.links["join_url"])
    phone.run("watchForFaults()")
    phone.tap("Ana")
    phone.see("Ana", "#sheets")
    server.do("note the door creaks")
    phone.see("the door creaks", "#story")

    # A Save that the program rolls, however it falls.
    phone.tap("Wis", "Save")
    phone.see("Ana saves on Wis", "#story")
    if server.state()["pending"]:
        answer(phone, "No more")

    # A Save with real dice, which fails, and a point spent on one more.
    phone.tap("I roll my own dice", "Dex", "Save")
    phone.see("Ana rolls a d20", "#questions")
    phone.tap(19, within="#questions")
    phone.see("One more", "#questions")
    assert_sound(phone)

    phone.reload()
    phone.run("watchForFaults()")
    phone.see("the door creaks", "#story")
    answer(phone, "One more")
    phone.see("Ana rolls a d20", "#questions")

    server.kill()
    phone.see("Offline", "#offline")
    server.start()
    server.do("note the lights come back")
    phone.see("the lights come back", "#story")
    phone.until("!document.getElementById('offline').textContent")
    phone.tap(9, within="#questions")
    phone.see("9 passes", "#story")
    assert server.sheet("Ana")["stats"]["dex"] == 13
    assert_sound(phone)
