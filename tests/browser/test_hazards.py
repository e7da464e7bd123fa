"""A room's hazards and doubts on the GM's screen, by taps alone."""

import pytest
from playwright.sync_api import expect

from onemore.app import Host
from onemore.app.importing import store_adventure
from onemore.formats import adventures
from onemore.formats.adventures.adventure import Doubt, Hazard, Occupant, Room
from tests.browser.hands import tap, told
from tests.browser.test_access import check

GAS, PIT = "Everyone must make a Con save or take 1d6 damage.", "Save or fall for 2d6, or half."
SHRINE = Room(
    "2.3",
    "Shrine of the Drowned King",
    f"> Water drips.\n\nA statue of a goblin breathes gas. **{GAS}** The mat hides a pit. {PIT} "
    "Rats were here, and 3 ghouls wait by the door to room 4.",
    (Occupant("Goblin", "1"),),
    (),
    (Hazard("con", "1d6", False, True, GAS), Hazard(None, "2d6", True, False, PIT)),
    (
        Doubt("guessed", Occupant("Goblin", "1"), "A statue of a goblin breathes gas"),
        Doubt("unplaced", Occupant("Rat", "2"), "Rats were here"),
        Doubt("unknown", Occupant("ghouls", "3"), "3 ghouls wait by the door"),
    ),
)
OTHERS = (Room("4", "Porch", "", (), ()), Room("2.4", "Well", "", (), ()))


@pytest.mark.parametrize("base", ["attrition", "pulque"])
def test_hazards_are_played_and_doubts_settled(serve, visit, base):
    server = serve(base, "sample", "bestiary set Goblin --hd 1", "bestiary set Rat --hd 1")
    with Host(server.path) as host:
        store_adventure(host, adventures.Adventure("Deep", (SHRINE, *OTHERS), (), (), ()))
    server.do("enter 2.3")
    gm = visit(server.links["gm_url"], phone=base == "pulque")
    expect(gm.locator(".keyed .room-text p").last).to_contain_text(
        f"{GAS} Con Save for everyone, or 1d6 damage The mat hides a pit. {PIT} Save, or 2d6"
    )
    expect(gm.locator(".keyed .way")).to_have_text(["Enter 2.4. Well"])
    expect(gm.get_by_role("link", name="Edit")).to_have_attribute(
        "href", "/prep/adventure?room=2.3"
    )
    check(gm)

    tap(gm, "Here", "Here", "Not here")
    expect(gm.locator(".room-doubts")).to_have_count(0)
    tap(gm, "Put out 2 × Rat")
    assert [one["name"] for one in server.state()["monsters"]] == ["Goblin", "Rat 1", "Rat 2"]

    tap(gm, "Save, or 2d6")
    expect(gm.locator("#panel").get_by_label("Or take")).to_have_value("2d6")
    gm.locator("#panel").get_by_role("button", name="Dex").click()  # nobody is chosen yet
    tap(gm, "Ana", "Dex")
    told(gm, "Ana saves")
    assert server.do("log --last 1")["result"]["entries"][-1]["line"] == (
        "save Ana dex --damage=2d6 --half"
    )
    tap(gm, "Con Save for everyone")
    told(gm, "Mo saves")


def test_a_save_or_die_is_called_by_taps(serve, visit):
    server = serve("pulque", "sample")
    gm = visit(server.links["gm_url"], phone=False)
    tap(gm, "Call a Save", "Ana", "Or die", "Con")
    told(gm, "Ana saves")
    line = server.do("log --last 1")["result"]["entries"][-1]["line"]
    server.do("undo", f"{line} --dice 1")
    assert server.state()["characters"][0]["status"] == "dead"
