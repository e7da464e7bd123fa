"""Every page is laid out within the window, in every engine."""

from tests.browser.test_access import PAGES
from tests.engines.test_evening import phone  # noqa: F401
from tests.engines.windows import PHONE


def test_every_page_fits_a_phone(serve, phone):  # noqa: F811
    server = serve("pulque", "sample", "adventure start", "enter 12", "save Mo dex --real")
    phone.visit(server.links["gm_url"])
    for path, words in PAGES.items():
        phone.visit(server.url + path)
        phone.see(words, "main")
        assert phone.run("document.documentElement.scrollWidth") <= PHONE[0], path


def test_a_long_name_squeezes_nothing_and_buttons_stand_apart(serve, phone):  # noqa: F811
    server = serve(
        "pulque", "sample", "adventure start", "rename Ana 'Wilhelmina Featherstonehaugh'"
    )
    phone.visit(server.links["gm_url"])
    assert phone.until("document.querySelector('.card-head p').offsetWidth") > 60
    phone.visit(server.url + "/prep/adventure")
    phone.see("Download as Markdown")
    first, second = phone.run(
        "[...document.querySelectorAll('.ways > *')].map((it) => it.getBoundingClientRect())"
    )[:2]
    assert second["left"] - first["right"] > 4
