"""Markdown for the pages. The text stays text: its HTML is escaped, and nothing in it links
anywhere or is loaded. No word is dropped, though plain Markdown drops several kinds."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from onemore.rulesets.core import links

DEEPEST = 20
"""Levels of quotations and lists. What lies deeper is a paragraph, marks and all."""
_TIMES = re.compile(r"(?<=[0-9%)])\*(?=[0-9(]|d[0-9])")
_IN_A_ROW = re.compile(r"\\\||\[\[[^\[\]]*\]\]|`[^`]*`|(\|)")


class _Parser(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        """An address is only ever read, so it stays as it was typed."""
        return url


def parser() -> MarkdownIt:
    """A new one, to which its user may add rules for rendering."""
    # With no definitions of links, `[Trap]: pit (1d6)` is a line like any other.
    made = _Parser("js-default").disable(["reference", "autolink"])
    made.block.ruler.at("table", _table, {"alt": ["paragraph"]})
    made.block.ruler.before("table", "too_deep", _too_deep)
    made.core.ruler.push("spell_out", _spell_out)
    return keeping_times(made)


def with_links(made: MarkdownIt) -> MarkdownIt:
    """The parser, which makes a button of each `[[Title]]` or `[[Title|label]]` outside code."""
    made.inline.ruler.before("link", "titled", _titled)
    made.add_render_rule(
        "titled", lambda _, tokens, at, *__: links.button(tokens[at].info, tokens[at].content)
    )
    return made


def _titled(state: StateInline, silent: bool) -> bool:
    if not (found := links.LINK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("titled", "", 0)
        token.info, token.content = found[1], links.label_of(found)
    state.pos = found.end()
    return True


def keeping_times(made: MarkdownIt) -> MarkdownIt:
    """The parser, for which the `*` of `1d6*10` multiplies, and is no mark of emphasis."""
    made.inline.ruler.before("emphasis", "times", _times)
    return made


def _times(state: StateInline, silent: bool) -> bool:
    if not _TIMES.match(state.src, state.pos):
        return False
    state.pending += "" if silent else "*"
    state.pos += 1
    return True


def _too_deep(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    return state.level >= DEEPEST and rules_block.paragraph(state, start, end, silent)


def _cells(row: str) -> list[str]:
    """A bar inside `[[Note|label]]` or inside code divides nothing."""
    bars = [found.start() for found in _IN_A_ROW.finditer(row) if found[1]]
    cells = [row[start + 1 : end] for start, end in zip([-1, *bars], [*bars, None], strict=True)]
    cells = cells[not cells[0] : len(cells) - (not cells[-1])]
    return [cell.strip().replace("\\|", "|") for cell in cells]


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The usual table, but what a row has beyond the last column joins that one."""
    first = len(state.tokens)
    if not rules_block.table(state, start, end, silent):
        return False
    rows: dict[int, list[Token]] = {}
    for token in state.tokens[first:]:
        token.attrs = {}  # a cell's alignment is a style, which pages forbid
        if token.type == "inline" and token.map:
            rows.setdefault(token.map[0], []).append(token)
    for line, tokens in rows.items():
        row = state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]
        cells, last = _cells(row.strip()), len(tokens) - 1
        for token, cell in zip(tokens[:last], [*cells, *[""] * last], strict=False):
            token.content = cell
        tokens[last].content = " | ".join(cells[last:])
    return True


def _spell_out(state: StateCore) -> None:
    """Puts into the text what Markdown keeps out of sight."""
    numbers: dict[int, int] = {}  # by level, the last that was typed in a list
    for token in state.tokens:
        if token.children:
            token.children = list(_without_links(token.children))
        elif token.type == "fence" and token.info.strip():
            token.content, token.info = f"{token.info.strip()}\n{token.content}", ""
        elif token.type == "ordered_list_open":
            numbers.pop(token.level + 1, None)
        elif token.type == "list_item_open" and token.info:
            number = int(token.info)
            if number - numbers.get(token.level, number) not in (0, 1):
                token.attrs["value"] = number
            numbers[token.level] = number


def _without_links(tokens: list[Token]) -> Iterator[Token]:
    """Each link or picture as its words, and then its address in brackets."""
    opened: list[Token] = []
    for token in tokens:
        if token.type == "link_open":
            opened.append(token)
        elif token.type == "link_close":
            yield _address(opened.pop())
        elif token.type == "image":
            yield from _without_links(token.children or [])
            yield _address(token)
        else:
            yield token


def _address(link: Token) -> Token:
    given = (str(link.attrs.get(key, "")) for key in ("href", "src", "title"))
    words = " ".join(one for one in given if one and not one.startswith("data:image/"))
    return Token("text", "", 0, content=f" ({words})" if words else "")
