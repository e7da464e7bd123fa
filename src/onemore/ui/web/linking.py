"""Links in the story and on sheets. The GM can follow any, and players those to pages they have."""

from collections.abc import Container
from typing import Literal

from markupsafe import Markup

from onemore.contracts.pages import Scene
from onemore.engine.world.journal import link_targets, pages_of
from onemore.engine.world.state import SeenWorld
from onemore.rulesets.core import links
from onemore.text import name_key

Known = Literal[True] | Container[str]
"""The `name_key` of each title that leads somewhere; True if all do."""


def known_in(world: SeenWorld, gm: bool) -> Known:
    return True if gm else frozenset(link_targets(pages_of(world)))


def known_to(scene: Scene) -> Known:
    return known_in(scene.world, scene.gm)


def link(title: str, label: str, known: Known) -> str:
    """A button if the title is known, and otherwise the label as plain text."""
    if title and (known is True or name_key(title) in known):
        return Markup(links.button(title, label))
    return label


def linked(text: str, known: Known) -> str:
    """The text, with each of its links as `link` gives it."""
    if "[[" not in text:
        return text
    return Markup().join(link(title, run, known) for run, title in links.with_titles(text))
