"""Who is at the table: the GM, and players who each hold characters. All need a transaction."""

from typing import NamedTuple

from onemore.engine.world.creatures import Creature
from onemore.errors import Illegal
from onemore.storage.campaign import Campaign
from onemore.storage.tokens import SEAT_TOKEN, digest, new_token


class Seat(NamedTuple):
    id: int
    characters: frozenset[int] | None
    """None for the GM."""

    @property
    def is_gm(self) -> bool:
        return self.characters is None


GM_SEAT = Seat(0, None)
ONLOOKER = Seat(-1, frozenset())
"""Sees what every player sees, and holds nobody."""
MAX_SEATS = 200


class Taken(Illegal):
    """Another seat holds that character."""


def table_tokens(campaign: Campaign) -> dict[str, str]:
    """The campaign's `id` and, if it has one, its `name`."""
    return dict(campaign.db.execute("SELECT name, token FROM tokens"))


def free_empty_seats(campaign: Campaign) -> None:
    for seat in digests(campaign).keys() - holders(campaign).values():
        free(campaign, seat)


def holders(campaign: Campaign) -> dict[int, int]:
    """Each character's seat. A hireling whom nobody holds is played from their employer's.

    A holding outlasts a removal, which may be undone.
    """
    rows = campaign.db.execute("SELECT character, seat FROM holdings")
    held = {who: seat for who, seat in rows if who in campaign.world.creatures}
    for one in campaign.world.creatures.values():
        if one.employer in held:
            held.setdefault(one.id, held[one.employer])
    return held


def player(campaign: Campaign, id: int) -> Seat:
    """That seat, with the characters that it holds now."""
    return Seat(id, frozenset(who for who, seat in holders(campaign).items() if seat == id))


def digests(campaign: Campaign) -> dict[int, str]:
    """Of each seat's token."""
    return dict(campaign.db.execute("SELECT id, digest FROM seats"))


def open_seat(campaign: Campaign) -> tuple[int, str]:
    """A new seat with nobody in it yet: its id, and its token, which is stored nowhere."""
    if len(digests(campaign)) >= MAX_SEATS:
        raise Illegal(f"All {MAX_SEATS} seats are taken; the GM can renew the link to clear some.")
    token = new_token(SEAT_TOKEN)
    added = campaign.db.execute("INSERT INTO seats (digest) VALUES (?)", (digest(token),))
    return added.lastrowid or 0, token


def swap_token(campaign: Campaign, old: str) -> str:
    """Gives that token's seat a new one in its place."""
    token = new_token(SEAT_TOKEN)
    query = "UPDATE seats SET digest = ? WHERE digest = ?"
    if not campaign.db.execute(query, (digest(token), digest(old))).rowcount:
        raise Illegal("That seat has just changed; reload the page.")
    return token


def hold(campaign: Campaign, seat: int, character: Creature) -> None:
    """Gives the character to the seat. Raises `Taken` if another seat holds them."""
    if holders(campaign).get(character.id, seat) != seat:
        raise Taken(f"{character.name} is taken; the GM can free that seat.")
    campaign.db.execute("INSERT OR REPLACE INTO holdings VALUES (?, ?)", (character.id, seat))


def hand_over(campaign: Campaign, seat: int, character: Creature) -> None:
    """That seat takes the place of the one that holds the character, with all that it holds."""
    if (old := holders(campaign).get(character.id, seat)) != seat:
        campaign.db.execute("UPDATE holdings SET seat = ? WHERE seat = ?", (seat, old))
        free(campaign, old)
    hold(campaign, seat, character)


def free_all(campaign: Campaign) -> None:
    for seat in digests(campaign):
        free(campaign, seat)


def free(campaign: Campaign, seat: int) -> None:
    """Removes the seat: its token stops working, and its characters can be taken again."""
    campaign.db.execute("DELETE FROM holdings WHERE seat = ?", (seat,))
    campaign.db.execute("DELETE FROM seats WHERE id = ?", (seat,))
