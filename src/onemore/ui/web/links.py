"""Which tokens open the table, and as whom."""

from base64 import b32encode
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from onemore.storage import GM_SEAT, Seat, links, seats
from onemore.storage.shelf import Shelf, users_shelf
from onemore.storage.tokens import digest


class Tokens:
    """Seats by token. It holds only digests, as that is all that is stored of a player's."""

    def __init__(self, by_digest: dict[str, Seat] | None = None) -> None:
        self.by_digest = by_digest or {}

    def get(self, token: str) -> Seat | None:
        return self.by_digest.get(digest(token))

    def __contains__(self, token: str) -> bool:
        return digest(token) in self.by_digest


class Access(NamedTuple):
    gm: str
    """The token of the GM's link."""
    door: links.Door

    @property
    def links(self) -> dict[str, str]:
        return {"gm": self.gm, "join": self.door.join}

    @property
    def players(self) -> dict[int, str]:
        """The digest of each seat's token."""
        return {id: seat.digest for id, seat in self.door.seating.seats.items()}

    def tokens(self) -> Tokens:
        players = {it: Seat(id, frozenset()) for id, it in self.players.items()}
        return Tokens(players | {digest(self.gm): GM_SEAT, digest(self.door.join): seats.ONLOOKER})

    def players_digests(self) -> frozenset[str]:
        """Of all that lets a player in: the seats, the join link and the room's."""
        shared = self.door.join, room_token(self.gm, self.door.join)
        return digests_of(shared).union(self.players.values())


def digests_of(tokens: Iterable[str]) -> frozenset[str]:
    return frozenset(map(digest, tokens))


def gm_file(campaign: Path, shelf: Shelf | None) -> Path:
    """Where the GM's link is kept. A campaign on the shelf has the shelf's, even if -c names it."""
    own, usual = links.links_file(campaign), shelf or users_shelf()
    return usual.links if shelf or own.parent == usual.folder.resolve() else own


def room_token(gm: str, join: str) -> str:
    """From the two links' tokens, so renewing either renews it. It can be typed on a television."""
    return b32encode(sha256(f"room {gm} {join}".encode()).digest()).decode().lower()[:14]
