"""Reading and importing a GM's bestiaries and adventures. The readers are imported on use."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from onemore.app import Host, Reply, tool
from onemore.app.importing import first_lines, store_adventure, store_monsters
from onemore.app.tools.definition import file
from onemore.app.tools.options import Overwrite, read_capped, written
from onemore.engine.commands import Kind, Where, flag
from onemore.engine.world.adventures import rooms_of, title_of
from onemore.engine.world.homebrew import BreedId
from onemore.engine.world.state import World
from onemore.errors import Unknown
from onemore.rulesets.core.breeds import attacks_of_breed, in_brief, matching, names_of, warnings_of
from onemore.rulesets.core.commands.kinds import text
from onemore.rulesets.core.doubts import in_words
from onemore.rulesets.core.rooms import (
    listing,
    read_title,
)
from onemore.text import counted

if TYPE_CHECKING:
    from onemore.formats.adventures import Adventure

_EMPTY = "The bestiary is empty; 'bestiary import' or 'adventure start' stocks it."
_NO_ADVENTURE = "There is no adventure; 'adventure import' or 'adventure start' brings one."
Source = Annotated[
    Path,
    file("A file or a folder: PDF, Word, HTML, Markdown, text, JSON or a sheet")._replace(
        label="PATH"
    ),
]
Headings = Annotated[bool, flag("Its headings are its rooms, as it has no keys")]
As = Annotated[str, Kind("TITLE", "The adventure to update, or the title of one more", read_title)]


def _known(host: Host) -> list[str]:
    """The names in the campaign's bestiary, if there is a campaign."""
    return [*names_of(host.world).values()] if host.path.is_file() else []


@tool("bestiary read monsters.md", rule="D5 D6", where=Where.LAPTOP)
def bestiary_read(host: Host, path: Source) -> Reply:
    """Show the monsters in a file or a folder as they are understood, and store nothing."""
    from onemore.formats.bestiaries import read_path

    result = read_capped(read_path, path).json()

    def display() -> object:
        from onemore.formats.terminal.prep import bestiary

        return bestiary(result)

    return Reply(result, display=display)


@tool("adventure read mill.md", rule="D9", where=Where.LAPTOP)
def adventure_read(host: Host, path: Source, *, headings: Headings = False) -> Reply:
    """Show an adventure's rooms, monsters and tables as they are understood, and store nothing."""
    from onemore.formats.adventures import read_path

    result = read_capped(read_path, path, _known(host), headings).json()

    def display() -> object:
        from onemore.formats.terminal.prep import adventure

        return adventure(result)

    return Reply(result, display=display)


def _warned(warnings: Iterable[str]) -> list[str]:
    return first_lines([f"Warning: {one}" for one in warnings], "; 'read' shows them all")


def _import(host: Host, read: "Adventure", title: str) -> Reply:
    from onemore.formats.adventures import as_stored

    title, told = store_adventure(host, read, title)
    stored = as_stored(read)._replace(title=title)
    world = host.world  # in which the GM may have settled some already
    rooms, kinds = rooms_of(world).values(), names_of(world, [world.situation.present])
    doubts = [f"Room {it.key}: {in_words(world, one)}" for it in rooms for one in it.doubts]
    guesses = [f"{name}: {one}" for id, name in kinds.items() for one in warnings_of(world, id)]
    return Reply(stored.json(), [*told, *_warned((*read.warnings, *doubts, *guesses))])


@tool("bestiary import monsters.md", rule="D5 D6", where=Where.LAPTOP)
def bestiary_import(
    host: Host,
    path: Source,
    *,
    replace: Annotated[
        bool, flag("Each takes the place of the campaign's own of its name")
    ] = False,
) -> Reply:
    """Store a file's or a folder's monsters in the bestiary, beside any others of their names. The
    same file again updates them."""
    from onemore.app.updating import file_at
    from onemore.formats.bestiaries import read_path

    read = read_capped(read_path, path)
    stored, told = store_monsters(host, read.monsters, lambda _: replace, file_at(path))
    own = [f"{one.name}: {warning}" for one in stored for warning in one.warnings]
    result = read._replace(monsters=tuple(stored)).json()
    return Reply(result, [*told, *_warned((*read.warnings, *own))])


def breed_json(world: World, id: BreedId) -> dict[str, object]:
    breed = world.homebrew.breeds[id]
    return {
        **{
            key: getattr(breed, key)
            for key in ("name", "hd", "hp", "ac", "bonus", "morale", "text")
        },
        "hp_dice": breed.hp_dice or None,
        "attacks": [one._asdict() for one in attacks_of_breed(breed)],
        "warnings": [*warnings_of(world, id)],
    }


@tool("bestiary list gob", rule="D3")
def bestiary_list(host: Host, search: Annotated[str, text("TEXT", "Part of a name")] = "") -> Reply:
    """List the campaign's monsters: its own, and those of its adventures."""
    world, breeds = host.world, host.world.homebrew.breeds
    ids = matching(world, search)
    found = [breeds[id] for id in ids]
    titles = [title_of(world, one.adventure) for one in found]
    lines = [
        f"{one.name}{title and f' ({title})'}: {in_brief(one)}"
        for one, title in zip(found, titles, strict=True)
    ]
    monsters = [
        breed_json(world, id) | {"adventure": title or None}
        for id, title in zip(ids, titles, strict=True)
    ]
    result = {"monsters": monsters, "warnings": []}
    return Reply(result, lines or ["The bestiary has no such monster." if breeds else _EMPTY])


@tool("adventure import mill.md", rule="D9 D10", where=Where.LAPTOP)
def adventure_import(
    host: Host, path: Source, *, as_: As = "", headings: Headings = False
) -> Reply:
    """Add an adventure, or update the one that has most of its rooms, and turn to it."""
    from onemore.formats.adventures import read_path

    return _import(host, read_capped(read_path, path, _known(host), headings), as_)


@tool("adventure start", rule="D9 D10", writes=True)
def adventure_start(host: Host, *, as_: As = "") -> Reply:
    """Import One More Coat, the adventure that comes with onemore."""
    from onemore.formats.adventures import read_path
    from onemore.formats.adventures.storing import shipped_adventure
    from onemore.formats.maps.watabou import map_in

    path = shipped_adventure()
    plan = map_in(json.loads(path.with_suffix(".json").read_bytes()), "The Temple")
    return _import(host, read_path(path)._replace(maps=(plan,) if plan else ()), as_)


@tool("adventure export mill.md", rule="D10", where=Where.LAPTOP)
def adventure_export(
    host: Host, path: Annotated[Path, file("Ending in .md")], *, overwrite: Overwrite = False
) -> Reply:
    """Write the present adventure, with your changes, as Markdown that reads back the same."""
    from onemore.formats.adventures.writing import markdown_of

    world = host.world
    if not world.situation.present:
        raise Unknown(_NO_ADVENTURE)
    text = markdown_of(world, world.situation.present)
    return written(host, title_of(world), path, text, overwrite)


@tool("adventure list", rule="D10")
def adventure_list(host: Host) -> Reply:
    """List the campaign's adventures, oldest first."""
    found = listing(host.world)
    lines = [
        f"{one['title']}: {counted(one['rooms'], 'room')}{' (present)' * one['present']}"
        for one in found
    ]
    return Reply({"adventures": found}, lines or [_NO_ADVENTURE])
