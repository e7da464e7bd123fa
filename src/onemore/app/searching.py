"""One search of the journal, the rooms, the monsters and the story, in a seat's own world."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nsmallest
from typing import NamedTuple

from onemore.app import Host
from onemore.engine.world.adventures import nearest_first, title_of
from onemore.engine.world.journal import addresses, pages_of
from onemore.engine.world.shelves import texts_in
from onemore.engine.world.state import SeenWorld
from onemore.rulesets.core.breeds import names_of
from onemore.rulesets.core.journal import MARKS
from onemore.rulesets.core.links import unlinked
from onemore.rulesets.core.room_notes import notes_in
from onemore.rulesets.core.rooms import called
from onemore.storage import history
from onemore.text import searched

MOST_HITS = 12
"""In each group."""
MOST_WORDS = 12
BEFORE, SNIPPET = 30, 130
"""Characters of a snippet: before the word that was found, and in all."""


class Hit(NamedTuple):
    title: str
    snippet: str
    place: str
    """`pages`, `rooms`, `breeds`, `creatures` or `story`."""
    id: str
    """What opens it there: a page's address, an id, a creature's name, or an entry's number."""


class Group(NamedTuple):
    name: str
    heading: str
    hits: list[Hit]
    more: bool


class _Thing(NamedTuple):
    place: str
    id: str
    name: str
    text: str
    whose: str = ""
    """What tells it from its namesakes."""


def words_of(text: str) -> list[str]:
    return searched(text).split()[:MOST_WORDS]


def search_for(host: Host, text: str) -> list[Group]:
    """What holds every word of the text. It reads the file, so keep it off the event loop."""
    if not (words := words_of(text)):
        return []
    with host.campaign.reading():
        view = host.view
        entries = view.entries(history.page(host.campaign, host.seat, MOST_HITS + 1, None, *words))
    world = view.world
    story = [
        Hit(f"Session {one['session']}" + ", undone" * one["undone"], told, "story", str(one["id"]))
        for one in reversed(entries)
        for told in [_snippet(" ".join(one["log"]), words)]
    ]
    found = {
        ("pages", "The journal"): _hits(_pages(world), words),
        ("rooms", "Rooms"): _hits(_rooms(world), words),
        ("monsters", "Monsters"): _hits(_monsters(world), words),
        ("story", "The story"): story,
    }
    return [Group(*key, hits[:MOST_HITS], len(hits) > MOST_HITS) for key, hits in found.items()]


def _hits(things: Iterable[_Thing], words: Sequence[str]) -> list[Hit]:
    """First those whose names are the words, then those whose names hold them, then the rest."""

    def rank(one: _Thing) -> tuple[bool, bool]:
        name = searched(one.name)
        return name.split() != words, not all(word in name for word in words)

    wholes = ((one, searched(f"{one.name}\n{one.text}")) for one in things)
    found = (one for one, whole in wholes if all(word in whole for word in words))
    return [
        Hit(one.name + f" ({one.whose})" * bool(one.whose), _snippet(one.text, words), *one[:2])
        for one in nsmallest(MOST_HITS + 1, found, key=rank)
    ]


def _snippet(text: str, words: Sequence[str]) -> str:
    """Whole words from around the first that is found, or else how the text begins."""
    plain = unlinked(text).translate(MARKS).split()
    start = next((at for at, it in enumerate(plain) if any(w in searched(it) for w in words)), 0)
    room = BEFORE
    while start and (room := room - len(plain[start - 1]) - 1) >= 0:
        start -= 1
    rest = " ".join(plain[start : start + SNIPPET])
    if len(rest) > SNIPPET:
        rest = f"{rest[:SNIPPET].rsplit(' ', 1)[0]} …"
    return "… " * bool(start) + rest


def _pages(world: SeenWorld) -> Iterator[_Thing]:
    pages = pages_of(world)
    for id, address in addresses(pages).items():
        page = pages[id]
        text = "\n".join((*page.face.lines, *page.gm_lines))
        whose = "a player's" * (address != page.title) or "unrevealed" * (not page.revealed)
        yield _Thing("pages", address, page.title, text, whose)


def _rooms(world: SeenWorld) -> Iterator[_Thing]:
    """The present adventure's come first."""
    rank = {id: at for at, id in enumerate(nearest_first(world))}
    rooms = world.homebrew.rooms.items()
    for id, room in sorted(rooms, key=lambda pair: (rank[pair[1].adventure], pair[1].place)):
        whose = title_of(world, room.adventure) * (room.adventure != world.situation.present)
        yield _Thing(
            "rooms", id, called(room), "\n".join((*room.lines, *notes_in(world, id))), whose
        )


def _monsters(world: SeenWorld) -> Iterator[_Thing]:
    """The kinds, and then those on the table."""
    texts, owners = (texts_in(world.homebrew.breeds, field) for field in ("text", "adventure"))
    for id, name in names_of(world).items():
        yield _Thing("breeds", id, name, texts[id], title_of(world, owners[id]))
    for one in world.monsters():
        notes = "\n".join(note.text for note in one.notes)
        yield _Thing("creatures", one.name, one.name, notes, "on the table")
