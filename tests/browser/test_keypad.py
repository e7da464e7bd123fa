"""Real dice, with several rolls to make: each face goes to the roll that it was meant for."""

from playwright.sync_api import expect

from tests.browser.hands import answer, tap, told
from tests.browser.test_phone import AT_ONCE, seated  # noqa: F401

# ruff: noqa: F811


def front(page):
    """The question whose keypad or answers show."""
    return page.locator(".question:has(.keypad:visible, .answers:visible)")


def test_a_double_tap_doesnt_answer_the_next_roll_of_the_same_die(seated):
    server, zed = seated("Someone new", "pulque", own_dice=False)
    zed.keyboard.type("Zed")
    tap(zed, "I roll my own dice", "Make them")
    answer(zed, 1, 2)
    zed.evaluate(AT_ONCE, [6, 6])
    tap(zed)
    assert server.do("undo")["pending"][0]["so_far"] == [1, 2]


def test_one_keypad_shows_and_it_stays_with_its_roll(seated):
    server, ana = seated("Ana")
    server.do("save Ana dex --adv --real", "save Ana str --real")
    expect(ana.locator(".question")).to_have_count(2)
    expect(front(ana)).to_contain_text("Dex")
    answer(ana, 19)
    expect(front(ana)).to_contain_text("So far: 19")
    ana.reload()
    expect(front(ana)).to_contain_text("So far: 19")
    answer(ana, 18)
    expect(front(ana)).to_contain_text("one more die")
    answer(ana, "No more")
    expect(front(ana)).to_contain_text("Str")


def test_a_roll_that_waits_can_be_taken_first_and_ones_own_comes_to_the_front(seated):
    server, ana = seated("Ana")
    server.do("save Ana dex --real", "save Ana str --real")
    ana.locator(".question summary", has_text="Str").click()
    expect(front(ana)).to_contain_text("Str")
    answer(ana, 2)
    told(ana, "Ana saves on Str")
    tap(ana, "Wis", "Save")
    expect(front(ana)).to_contain_text("Wis")


def test_a_tables_result_stays_in_sight_while_its_dice_are_rolled(seated):
    server, ana = seated("Ana", "pulque", "sample")
    server.do("corrupt Ana 5 --slot 8 --dice 1,73")
    for _ in range(2):
        expect(ana.locator("#latest").get_by_text("Heron Legs")).to_be_in_viewport(ratio=0.9)
        answer(ana, 5)
    expect(ana.locator("#latest")).to_contain_text("Heron Legs")
