"""The campaign's pictures, each stored once, by its digest, and outside the history."""

from hashlib import sha256

from onemore.engine.world.pictures import Encoded, Picture
from onemore.errors import Unknown
from onemore.storage.campaign import Campaign


def keep(campaign: Campaign, new: Encoded) -> Picture:
    """Stores the picture, inside `writing`. Refused if the campaign has no room for it."""
    insert = "INSERT OR IGNORE INTO pictures (digest, data) VALUES (?, ?)"
    campaign.db.execute(insert, (new.picture.digest, new.data))
    return new.picture


def bytes_of(campaign: Campaign, picture: Picture) -> bytes:
    """Refused if it is damaged or gone."""
    with campaign.reading():
        query = "SELECT data FROM pictures WHERE digest = ?"
        found = campaign.db.execute(query, (picture.digest,)).fetchone()
    if not found or sha256(data := bytes(found[0])).hexdigest() != picture.digest:
        raise Unknown("That picture is no longer in the campaign; add it again.")
    return data
