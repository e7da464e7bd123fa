"""Campaigns as wholes: starting one, bringing one in, and backing one up as it is played."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from onemore.app import Host
from onemore.app.tools.packs import store_pack
from onemore.engine.world.state import World
from onemore.errors import Illegal, Malformed, Refused
from onemore.files import shown
from onemore.formats.packs import Pack
from onemore.storage import Campaign, copies, importing
from onemore.storage.exporting import export_parts
from onemore.storage.file import MAGIC
from onemore.storage.schema import Invalid

SAMPLE = ("sample",)
ADVENTURE = ("ruling stress=on", "adventure start")
"""The commands that set a new campaign up with the sample party, and with our adventure."""


def start(
    path: Path, name: str, rules: str, lines: Sequence[str], packs: Sequence[tuple[Pack, str]] = ()
) -> None:
    """Makes a campaign, with those packs, each with its name, and then those commands.

    If any is refused, no file is left.
    """
    for other in (pack.rules for pack, _ in packs if pack.rules not in ("", rules)):
        raise Illegal(
            f"That pack is for {other}; choose that base, or add it later, under Homebrew."
        )
    with Host(path) as host, Campaign.making(path) as campaign:
        host.campaign, host.advising = campaign, False
        campaign.begin(World(rules))
        copies.set_name(campaign.db, name)
        for pack in packs:
            store_pack(host, *pack)
        for line in lines:
            if not (reply := host.run(line)).ok:
                raise Illegal(reply.error)


def import_upload(upload: Path, path: Path, default_name: str) -> None:
    """Makes a campaign of someone's campaign file or export, checked whole, without its seats.

    It is called `default_name` unless it has a name. Files may be left beside `upload`.
    """
    try:
        name, document = _read(upload)
        if document["onemore"] != "campaign":
            raise Malformed("That is one character, and not a whole campaign.")
        with TemporaryDirectory() as folder:
            importing.import_campaign(document, checked := Path(folder, "checked"))
            copies.copy_as(checked, path, name or default_name)
    except Invalid as invalid:
        raise Malformed(f"In that file, at {invalid}") from None
    except Refused as error:
        raise Malformed(error.cause.replace(shown(upload), "That file")) from None


def _read(upload: Path) -> tuple[str, dict[str, object]]:
    with upload.open("rb") as opened:
        opening = opened.read(len(MAGIC))
    if opening == MAGIC:
        export = upload.with_name(f"{upload.name}.json")
        with Campaign.open(upload) as campaign, export.open("w", encoding="utf-8") as written:
            written.writelines(export_parts(campaign, []))
        return copies.label_of(upload).name, importing.read_export(export)
    if b"{" not in opening:
        raise Malformed("That is no campaign; choose a .onemore file, or a campaign's export.")
    return "", importing.read_export(upload)
