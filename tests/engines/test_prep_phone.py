"""The GM pastes, edits, keeps and enters a dungeon from a phone, the same in every engine."""

from tests.engines.test_evening import assert_sound, phone  # noqa: F401
from tests.web.test_prep import rooms


def test_a_paste_is_edited_kept_and_entered(serve, phone):  # noqa: F811
    server = serve("attrition", "sample")
    phone.visit(server.links["gm_url"])
    phone.visit(f"{server.url}/prep")
    phone.see("Drop anything here")
    phone.run("watchForFaults()")
    phone.run(r"document.querySelector('#source textarea').value = '## 1. Door\nLocked.'")
    phone.tap("Read it")
    phone.see("1 room", "#understood")
    phone.tap("1 Door")
    phone.see("Split at the cursor")
    phone.run("document.querySelector('[name=\"damage.1\"]').focus()")
    phone.type("2d6")
    phone.tap("Half on a Save")
    assert_sound(phone)
    phone.tap("Keep it", within=".bar")
    phone.see("It is kept with 1 change", "#told")
    phone.tap("Enter 1")
    phone.see("Locked.", ".keyed")
    assert [(it["damage"], it["half"]) for it in rooms(server)["1"]["hazards"]] == [("2d6", True)]
