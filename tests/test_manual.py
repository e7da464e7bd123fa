"""The manual's generated pages are current, its examples run, and its links lead somewhere."""

import re

import pytest

from onemore.app.tools.definition import order_from
from onemore.app.tools.help import described, grouped
from onemore.engine.commands import Where
from onemore.engine.orders import OF_EVERY_MOVE
from onemore.engine.world.rulings import every_setting
from onemore.formats import rulebook
from onemore.ui.cli import serve, starting  # noqa: F401  (they define commands)
from tests.support import GENERATED, ROOT, assert_recorded, give, new_host

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def options(pairs):
    return "".join(f"- `{name}`: {help}\n" for name, help in pairs if help)


def entry(command):
    about = described(command)
    facts = [
        f"For example: `{about['example']}`.",
        f"Also for {about['who']}." if about["who"] != "the GM" else "",
        f"Needs {about['needs']}." if about["needs"] else "",
        f"Only {command.where.value}." if command.where is not Where.ANYWHERE else "",
        f"Rules: {', '.join(about['rules'])}." if about["rules"] else "",
    ]
    own = options(pair for pair in about["options"].items() if pair[0].startswith("--"))
    told = " ".join(filter(None, [about["help"], *facts]))
    return f"### {about['name']}\n\n`{about['usage']}`\n\n{told}\n\n{own}".rstrip() + "\n\n"


@pytest.mark.recorded
def test_the_reference():
    text = (
        f"{GENERATED}# Reference\n\nThe GM may give any command. Every move in the game takes:\n\n"
    )
    text += options((one.usage.strip("[]"), one.kind.help) for one in OF_EVERY_MOVE) + "\n"
    for heading, commands in grouped().items():
        text += f"## {heading}\n\n" + "".join(map(entry, commands))
    text += (
        "## Settings\n\n| Setting | Choices, default first | About | Rule |\n|---|---|---|---|\n"
    )
    for name, one in every_setting().items():
        text += f"| `{name}` | {', '.join(one.choices)} | {one.about} | {one.rule} |\n"
    assert_recorded(ROOT / "docs" / "reference.md", text)


@pytest.mark.recorded
def test_the_rules():
    assert_recorded(ROOT / "docs" / "rules.md", GENERATED + rulebook.whole())


SESSIONS = [
    pytest.param(*found, id=f"{page.name}-{number}")
    for page in PAGES
    for number, found in enumerate(
        re.findall(r"```console (\w+)\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    )
]


@pytest.mark.parametrize(("base", "session"), SESSIONS)
def test_a_session_goes_as_printed(tmp_path, base, session):
    with new_host(tmp_path, base) as host:
        give(host, "sample")
        for turn in session.split("onemore> ")[1:]:
            line, *printed = turn.splitlines()
            assert give(host, line).log == printed


def test_the_shell_lines_in_the_manual_can_be_read():
    text = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
    lines = re.findall(
        r"^(?:\$ )?onemore (?:-c \S+ )?(\w[^#<>\n]*)", "\n".join(text.split("```")[1::2]), re.M
    )
    assert len(lines) > 5
    for line in lines:
        order_from(line)


def anchors(page):
    """As GitHub makes them from its headings."""
    prose = "".join(page.read_text(encoding="utf-8").split("```")[::2])
    headings = re.findall(r"^#+ (.*)", prose, re.M)
    return {re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links(page):
    text = page.read_text(encoding="utf-8")
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', text):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    listed = re.findall(r"\(docs/([\w-]+\.md)", PAGES[0].read_text(encoding="utf-8"))
    assert set(listed) == {page.name for page in PAGES[1:]}


def test_the_pages_that_the_source_names_exist():
    files = (path for top in ("src", "soak", "examples") for path in (ROOT / top).rglob("*"))
    texts = (one.read_text(encoding="utf-8") for one in files if one.suffix in (".py", ".toml"))
    named = {name for text in texts for name in re.findall(r"docs/([\w-]+\.md)", text)}
    assert named <= {page.name for page in PAGES}
