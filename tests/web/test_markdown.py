"""No word of a user's Markdown vanishes from a page."""

import re
from html import unescape
from random import Random

import pytest

from onemore.engine.world.homebrew import Room
from onemore.rulesets.core import links, markdown
from onemore.rulesets.dungeon.room_html import MOST_SHOWN, room_html
from onemore.ui.web.pages import rules_html

STARTS = ["", "", "", "> ", "- ", "3. ", "# ", "    ", "```", "~~~ ", "| ", "> - ", ">" * 120]
PIECES = [
    *("W", "W W", "[W]: W", "[W]: W (W)", '[W]: <W> "W"', "[^W]: W", "[W][W]", "[W](W)"),
    *('[W](W "W")', "![W](W)", "![W *W* [W](W)](W 'W')", "[[W|W]]", "[[W\\|W]]", "<W>", "<W W=W>"),
    *("<!-- W -->", "<http://W>", "`W|W`", "**W**", "_W_", "~~W~~", "&W;", "W | W", "|", "\\W"),
    *("[" * 120 + "W", "[W](#W)", "[W](javascript:W)", "[é](éW)"),
]
WHOLE_LINES = ["", "", "---", "===", "```", "| W | W |\n|---|:-:|", "> W | W\n> -|-"]


def in_a_room(text):
    return "".join(room_html(Room("1", "Hall", 0, tuple(text.split("\n"))), ()))


def in_the_rules(text):
    return rules_html(None, text)


def read(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


def random_text(random):
    def line():
        if random.random() < 0.3:
            return random.choice(WHOLE_LINES)
        return random.choice(STARTS) + " ".join(random.choices(PIECES, k=random.randint(1, 3)))

    words = (f"w{n}x" for n in range(1000))
    return re.sub("W", lambda _: next(words), "\n".join(line() for _ in range(6)))


@pytest.mark.parametrize("render", [in_a_room, in_the_rules])
def test_every_word_is_shown_in_order_and_as_text(render):
    random = Random(19)
    for _ in range(400):
        html = render(text := random_text(random))
        titled = re.sub(r'<button[^>]*what=(\w+)">', r"\1 ", html)  # a link shows its label
        assert re.findall(r"w\d+x", read(titled)) == re.findall(r"w\d+x", text), text
        assert not re.search(r"<(a|img|w\d+x)\b| style=", html), text


def test_a_trap_is_no_links_definition():
    assert read(in_a_room("[Trap]: pit (1d6)")) == "[Trap]: pit (1d6)"


def test_a_bar_in_a_link_or_in_code_stays_in_its_cell():
    html = in_a_room("| d2 | What | How |\n|-|-|-|\n| 1 | [[Rats|a swarm]] | `a|b` |")
    assert list(map(read, re.findall("<td>(.*?)</td>", html))) == ["1", "a swarm", "a|b"]


@pytest.mark.parametrize(("typed", "shown"), [("1 3 6", ["3", "6"]), ("1 1 1", []), ("1 2 3", [])])
def test_a_list_keeps_the_numbers_that_it_skips_to(typed, shown):
    html = in_a_room("\n".join(f"{number}. rats" for number in typed.split()))
    assert re.findall(r'<li value="(\d+)"', html) == shown


def test_a_very_long_room_is_shown_to_its_end():
    text = "A line of <b>text</b>.\n" * (MOST_SHOWN // 20) + "The end."
    assert read(in_a_room(text)).replace("The rest ", "") == " ".join(text.split())


def test_a_link_is_a_button_with_its_label_and_its_text_stays_text():
    text = "See [[Old Nan]] (3), [[ A & B |<i>her]] and `[[code]]`.\n\n| a |\n|-|\n| [[X\\|y]] |"
    drawn = markdown.with_links(markdown.parser()).render(text)
    assert re.findall(r'data-panel="link\?what=(.*?)">(.*?)</button>', drawn) == [
        *(("Old+Nan", "Old Nan"), ("A+%26+B", "&lt;i&gt;her"), ("X", "y")),
    ]
    assert "<code>[[code]]</code>" in drawn
    assert links.unlinked("[[Spy|A man]] and [[Nan]] [[]]") == "A man and Nan [[]]"
