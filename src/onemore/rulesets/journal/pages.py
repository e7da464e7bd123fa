"""The journal on the pages: reading and writing one, following a link, and handouts."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from onemore.contracts.pages import Context, ForPages, LivePart, Opened, Panel, Part, Scene
from onemore.engine.world.adventures import nearest_first, title_of, with_present
from onemore.engine.world.creatures import MAKING, STASH
from onemore.engine.world.homebrew import BreedId, RoomId
from onemore.engine.world.journal import (
    MAX_TITLE,
    Page,
    addresses,
    author_of,
    link_targets,
    pages_of,
    titled,
)
from onemore.engine.world.state import World
from onemore.rulesets.core import breeds, links, markdown
from onemore.rulesets.core.room_notes import notes_in
from onemore.rulesets.core.rooms import called, room_typed
from onemore.rulesets.core.table_names import TableNames, typed_as
from onemore.rulesets.journal.commands import MAX_TEXT, may_change
from onemore.rulesets.journal.keeping import handouts, on_the_screen
from onemore.text import name_key, shortened

MOST_SLIPS = 8
"""Handouts that wait on a phone to be read."""
ON_THE_SCREEN = 500
"""Characters of a handout on the room's screen."""
MOST_OF_A_ROOM = 30_000

_markdown = markdown.with_links(markdown.parser())
_markdown.options["breaks"] = True  # a letter or a verse keeps its lines
_markdown.add_render_rule("heading_open", lambda *_: "<h3>")
_markdown.add_render_rule("heading_close", lambda *_: "</h3>")


@lru_cache(maxsize=32)  # a panel is drawn again after every command
def _html(text: str) -> Markup:
    return Markup(_markdown.render(text))


def _drawn(lines: Sequence[str], scene: Scene) -> Markup:
    """For players, a link to no page of theirs is plain text."""
    text = "\n".join(lines)
    if not scene.gm and "[[" in text:
        known = link_targets(pages_of(scene.world))
        text = links.LINK.sub(
            lambda one: one[0] if name_key(one[1]) in known else links.label_of(one), text
        )
    return _html(text)


def _picture(page: Page) -> Context | None:
    if not (picture := page.face.picture):
        return None
    return picture._asdict() | {"src": f"/page/journal/picture/{picture.digest}"}


def _slip(page: Page) -> str:
    """What a phone remembers a handout by, once it has been read."""
    return f"{page.handout.session} {page.handout.number}" if page.handout else ""


class _Target(NamedTuple):
    place: str = ""
    """`pages`, `rooms`, `breeds`, `creatures` or `tables`; '' if there is nothing."""
    id: str = ""
    """A creature's name, or anything else's id."""


def _target(opened: Opened) -> _Target:
    """What the link `what` leads to. If `who` is a place, `what` is an id there."""
    world, place, title = opened.world, opened.who, opened.what
    if place in ("rooms", "breeds") and title in getattr(world.homebrew, place):
        return _Target(place, title)
    pages = pages_of(world)
    # Obsidian writes a folder before a note's name, and a heading after it.
    names = [title, re.split("[#^]", title)[0].rpartition("/")[2], re.split("[#^]", title)[-1]]
    for name in dict.fromkeys(filter(str.strip, names if opened.scene.gm else names[:1])):
        if id := titled(pages, name) or link_targets(pages).get(name_key(name)):
            return _Target("pages", id)
        if opened.scene.gm and (found := _besides_pages(world, name)):
            return found
    return _Target()


def _besides_pages(world: World, name: str) -> _Target | None:
    for adventure in nearest_first(world):
        if room := room_typed(with_present(world, adventure), name):
            return _Target("rooms", room)
    if breed := breeds.breed_id(world, name, plural=True):
        return _Target("breeds", breed)
    for one in world.creatures.values():
        if name_key(one.name) == name_key(name) and one.status not in (MAKING, STASH):
            return _Target("creatures", one.name)
    table = TableNames(world).typed(name)
    return _Target("tables", table) if table else None


def _leads(opened: Opened) -> tuple[str, str, str] | None:
    """A room of the present adventure, and anyone on the table, have panels of their own."""
    world, (place, id) = opened.world, _target(opened)
    room = world.homebrew.rooms[RoomId(id)] if place == "rooms" else None
    if room and room.adventure == world.situation.present:
        return "look", "", room.key
    return ("sheet", id, "") if place == "creatures" else None


def _own(scene: Scene) -> frozenset[int] | None:
    everyone = scene.world.creatures.values()
    return None if scene.gm else frozenset(one.id for one in everyone if one.name in scene.mine)


def _page(scene: Scene, id: str) -> Context:
    world, pages = scene.world, pages_of(scene.world)
    page, typed, own = pages[id], addresses(pages), _own(scene)
    same = (
        key for key in typed if key != id and name_key(pages[key].title) == name_key(page.title)
    )
    return {
        "page": page,
        "address": typed[id],
        "by": author_of(world, page),
        "text": _drawn(page.face.lines, scene),
        "gm_text": _drawn(page.gm_lines, scene),
        "picture": _picture(page),
        "slip": _slip(page),
        "editable": own != frozenset() and may_change(world.creatures, page, own),
        "on_the_screen": on_the_screen(world) == page,
        "namesake": next((typed[key] for key in same), ""),
    }


def _link(opened: Opened) -> Context:
    """`how` is `large` to enlarge a page's picture."""
    world, (place, id) = opened.world, _target(opened)
    if place == "pages":
        return {"place": place, **_page(opened.scene, id)}
    if place == "rooms":
        room = world.homebrew.rooms[RoomId(id)]
        return {
            **{"place": place, "room": room, "called": called(room)},
            "adventure": title_of(world, room.adventure),
            "text": _html(shortened("\n".join(room.lines), MOST_OF_A_ROOM)),
            "notes": notes_in(world, RoomId(id)),
        }
    if place == "breeds":
        return {"place": place, "breed": breeds.shown(world, [BreedId(id)])[0]}
    return {"place": place, "table_typed": typed_as(world)[id] if place else ""}


def _write(opened: Opened) -> Context:
    """`what` is the page to change; with `how` as `new`, or if there is none, a title to start."""
    pages = pages_of(opened.world)
    id = None if opened.how == "new" else titled(pages, opened.what)
    return {"page": pages[id] if id else None, "most": {"title": MAX_TITLE, "text": MAX_TEXT}}


def _slips(scene: Scene) -> Part | None:
    latest = handouts(scene.world)[:MOST_SLIPS]
    slips = [(_slip(page), page.title) for _, page in latest]
    return Part("journal/handouts.html", "slips", (slips,)) if slips else None


def _on_the_screen(scene: Scene) -> Part | None:
    if not (page := on_the_screen(scene.world)):
        return None
    text = _html(shortened(links.unlinked("\n".join(page.face.lines)), ON_THE_SCREEN))
    return Part("journal/handouts.html", "on_the_screen", (page.title, text, _picture(page)))


DECLARED = ForPages(
    panels={
        "link": Panel("anyone", context=_link, leads=_leads, searches=True),
        "write": Panel("anyone", context=_write),
    },
    phone=[LivePart("handouts", lambda scene: scene.once(_slips))],
    room=_on_the_screen,
    beats={"journal reveal": ("Hand out {title}",)},
)
