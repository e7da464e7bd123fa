"""A handout, a link and a player's own page on a phone, the same in every engine."""

from tests.engines.test_evening import assert_sound, phone  # noqa: F401
from tests.web.test_journal import png, upload


def test_a_handout_is_read_and_a_page_is_written(serve, phone):  # noqa: F811
    server = serve("pulque", "sample", "journal write Weir --text Reeds", "journal reveal Weir")
    upload(server, "journal write Nan --text 'Eels, by the [[Weir]].'", png(size=(900, 600)))
    phone.visit(server.links["join_url"])
    phone.run("watchForFaults()")
    phone.tap("Ana")
    server.do("journal reveal Nan")
    phone.tap("Handout Nan")
    phone.see("Eels, by the", "#panel")
    phone.until("document.querySelector('#panel img').naturalWidth === 900")
    phone.tap("Weir")
    phone.see("Reeds", "#panel")
    phone.tap("All pages", "Write a page")
    phone.until("document.activeElement.name === 'page'")
    phone.type("Mule")
    phone.tap("Keep it")
    phone.see("Ana writes the page", "#latest")
    assert_sound(phone)
