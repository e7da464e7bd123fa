"""The `pack` commands. The checker is imported on use, as `help` loads this module too."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from onemore.app import Host, Reply, tool
from onemore.app.tools.definition import file
from onemore.app.tools.options import Overwrite, pack_named, written
from onemore.engine.commands import Where
from onemore.engine.story import Line
from onemore.text import listed, printable

if TYPE_CHECKING:
    from onemore.formats.packs import Pack

File = Annotated[Path, file("A pack, in TOML")]


@tool("pack make ours.toml", where=Where.LAPTOP)
def pack_make(host: Host, path: File, *, overwrite: Overwrite = False) -> Reply:
    """Write this campaign's own rules, tables, monsters, items, classes and gods as a pack."""
    from onemore.formats.packs import pack_text, parse_pack
    from onemore.formats.packs.schema import MAX_BREEDS
    from onemore.formats.packs.summary import in_words, summary
    from onemore.formats.packs.writing import breeds_of

    text = pack_text(host.world)
    result = summary(parse_pack(text))  # a pack past the limits would be no use to anyone
    if extra := [one.name for one in breeds_of(host.world)[MAX_BREEDS:]]:
        full = f"The bestiary fills it, so these on the table are left out: {listed(extra)}."
        result["warnings"].append(full)
    if not result["rules"]:
        lacking = f"It names no base, as a feature has a stat that {host.world.rules} lacks."
        result["warnings"].append(lacking)
    told = written(host, "The pack", path, text, overwrite).log
    return Reply(result, [*told, *in_words(result)])


@tool("pack check ours.toml", where=Where.LAPTOP)
def pack_check(host: Host, path: File) -> Reply:
    """Say what a pack holds, or which key is wrong."""
    from onemore.formats.packs.summary import in_words, summary

    result = summary(pack_named(path))
    return Reply(result, ["The pack is sound.", *in_words(result)])


@tool("pack use ours.toml", where=Where.LAPTOP)
def pack_use(host: Host, path: File) -> Reply:
    """Add a pack to this campaign. Where both have something of one name, the pack's stands."""
    return store_pack(host, pack_named(path, host.world), printable(path.name))


def store_pack(host: Host, pack: "Pack", name: str) -> Reply:
    """Adds a pack to the campaign, as one entry that can be undone. The players read its name."""
    from onemore.formats.packs.pack import brought_in
    from onemore.formats.packs.summary import differences, in_words, summary

    result, told = summary(pack), f"The GM brings in the pack {name}."
    with host.campaign.writing():
        before = host.campaign.world
        after, borne = brought_in(before, pack)
        story = [Line(told, told), *differences(before, after, pack), *borne]
        host.campaign.record(after, story, line=f"pack use {name}")
    if pack.rules not in ("", after.rules):
        result["warnings"].append(f"It is for {pack.rules}; this campaign stays on {after.rules}.")
    return Reply(result, [*(line.text for line in story), *in_words(result)])
