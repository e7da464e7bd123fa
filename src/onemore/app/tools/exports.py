"""Recaps, exports and backups. What makes them is imported on use, as `help` loads this too."""

from pathlib import Path
from typing import Annotated

from onemore.app import Host, Reply, tool
from onemore.app.tools.definition import file
from onemore.app.tools.options import Overwrite, ending, written
from onemore.drafts import drafted, private_like
from onemore.engine.commands import Kind, Where, flag
from onemore.engine.world.creatures import Creature
from onemore.errors import Illegal, Malformed
from onemore.files import shown
from onemore.rulesets.core.commands.kinds import CHARACTER, number, read_new_name
from onemore.storage import Campaign
from onemore.storage.file import drop_journal
from onemore.storage.seats import ONLOOKER
from onemore.text import counted


@tool("recap session-3.md --session 3", where=Where.LAPTOP)
def recap(
    host: Host,
    path: Annotated[Path | None, ending(".md")] = None,
    *,
    session: Annotated[int | None, number("Which; else the latest played", 1, 10**9)] = None,
    gm: Annotated[bool, flag("With the secrets")] = False,
    full: Annotated[bool, flag("The whole story, line by line")] = False,
    overwrite: Overwrite = False,
) -> Reply:
    """Sum up a game session in Markdown, for the players. With no file, it is printed."""
    from onemore.app.recap import recap_markdown

    text = recap_markdown(host.campaign, host.seat if gm else ONLOOKER, session, full=full)
    if path is None:
        return Reply({"text": text}, text.splitlines())
    what = "The GM's recap" if gm else "The players' recap"
    return written(host, what, path, text, overwrite)


@tool("export ana.json --of Ana", where=Where.LAPTOP)
def export(
    host: Host,
    path: Annotated[Path, ending(".json")],
    *,
    of: Annotated[Creature | None, CHARACTER] = None,
    overwrite: Overwrite = False,
) -> Reply:
    """Write a character as JSON, or with no --of the whole campaign. Either holds its secrets."""
    from onemore.app.character_files import character_json
    from onemore.storage.exporting import export_parts

    campaign, left_out = host.campaign, list[str]()
    parts = [character_json(campaign.world, of)] if of else export_parts(campaign, left_out)
    with (
        drafted(path, overwrite=overwrite, spare=host.path, copy=True) as draft,
        draft.open("w", encoding="utf-8", newline="") as opened,
    ):
        opened.writelines(parts)
    told = f"{of.name if of else 'The campaign'}, with any secrets, is written to {shown(path)}."
    return Reply({"file": str(path)}, [told, *_lacking(left_out)])


def _lacking(digests: list[str]) -> list[str]:
    how_many = counted(len(digests), "picture")
    return [f"It lacks {how_many}, damaged or gone; 'doctor' says which."] * bool(digests)


@tool("import ana.json", where=Where.LAPTOP)
def import_(
    host: Host,
    path: Annotated[Path, file("A file made by 'export'")],
    *,
    as_: Annotated[str, Kind("NAME", "Another name for the character", read_new_name)] = "",
) -> Reply:
    """Bring an exported character into this campaign, or a campaign into a new file (-c)."""
    from onemore.app.character_files import import_character
    from onemore.storage import importing, pictures
    from onemore.storage.schema import Invalid

    try:
        document = importing.read_export(path)
        if document["onemore"] == "character":
            line = f"import {shown(Path(path.name))}"
            story = import_character(host.campaign, document, as_, line)
            return Reply({"imported": "character"}, story)
        if as_ or host.path.exists():
            raise Illegal(
                "That is a whole campaign, which goes into a new file, as in: "
                f"onemore -c new.onemore import {shown(path)}"
            )
        party = importing.import_campaign(document, host.path, private_like(path)).characters()
    except Invalid as invalid:
        raise Malformed(f"In the export, at {invalid}") from None
    told = f"The campaign, with {counted(len(party), 'character')}, is in {shown(host.path)}."
    with Campaign.open(host.path) as made, made.reading():
        return Reply({"imported": "campaign"}, [told, *_lacking(pictures.missing(made.db))])


@tool("backup before-the-tomb.onemore", where=Where.LAPTOP)
def backup(
    host: Host, path: Annotated[Path, file("The copy to make")], *, overwrite: Overwrite = False
) -> Reply:
    """Copy the campaign whole, even while it is being played. Open the copy with -c."""
    from onemore.storage import pictures
    from onemore.storage.copies import checked_copy

    with (
        drafted(path, overwrite=overwrite, spare=host.campaign.path, copy=True) as draft,
        checked_copy(host.path, draft) as copy,
    ):
        lacking = _lacking(pictures.missing(copy))
        drop_journal(path)
    return Reply({"file": str(path)}, [f"The campaign is copied to {shown(path)}.", *lacking])
