"""The shelf: a folder of campaigns, with a note of which is being played and which are put away.

A campaign is known by its file's name, which never comes from the name that the GM gives it.
"""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from onemore.drafts import drafted
from onemore.errors import Illegal
from onemore.text import printable

MOST = 200


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder, self._index = folder, folder / "shelf.json"
        self.links = folder / "shelf.links"
        """Has the GM's link for all its campaigns."""
        self.first = folder / "campaign.onemore"

    def campaigns(self) -> list[Path]:
        return sorted(path for path in self.folder.glob("*.onemore") if path.is_file())

    def names_in_use(self) -> list[Path]:
        """The campaigns' files, with those that are lost but have left backups."""
        lost = (
            one.parent.with_suffix("") for one in self.folder.glob("*.onemore.backups/*.onemore")
        )
        return sorted({*self.campaigns(), *lost})

    def current(self) -> Path:
        """The campaign that was last continued, even if it is lost; or else `first`."""
        noted = self._noted().get("current")
        return next((one for one in self.names_in_use() if one.name == noted), self.first)

    def make_current(self, path: Path) -> None:
        self._note(current=path.name, away=[one for one in self.away() if one != path.name])

    def away(self) -> list[str]:
        """The file names of the campaigns that are put away."""
        away = self._noted().get("away")
        return away if isinstance(away, list) else []

    def put_away(self, path: Path, away: bool) -> None:
        self._note(away=[one for one in self.away() if one != path.name] + [path.name] * away)

    def free_path(self) -> Path:
        if len(self.campaigns()) >= MOST:
            raise Illegal(f"The shelf holds {MOST} campaigns; move some out of its folder.")
        return path_beside(self.first)

    def _noted(self) -> dict[str, Any]:
        """What `shelf.json` holds; empty if it is missing or unreadable."""
        with suppress(OSError, ValueError, TypeError):
            return dict(json.loads(self._index.read_bytes()))
        return {}

    def _note(self, **changed: object) -> None:
        with drafted(self._index, overwrite=True, spare=self.first) as draft:
            draft.write_text(json.dumps(self._noted() | changed))


def name_shown(name: str, path: Path, shelf: Shelf | None) -> str:
    """A campaign's name, or what stands in for it if it has none."""
    return printable(name or ("My campaign" if shelf and path == shelf.first else path.stem))


def path_beside(path: Path) -> Path:
    """A random path for a new campaign in the same folder."""
    return path.with_name(f"{path.stem}-{os.urandom(4).hex()}.onemore")


def users_shelf() -> Shelf:
    from platformdirs import user_data_path  # a command that is given -c never needs it

    return Shelf(user_data_path("onemore", appauthor=False))
