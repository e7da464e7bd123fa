"""A whole campaign as JSON. docs/programs.md describes it."""

from base64 import b64encode
from collections.abc import Iterator

from onemore.storage import file, pictures, records
from onemore.storage.campaign import Campaign
from onemore.storage.rows import as_json

FORMAT = 3
CAMPAIGN_OPENING = '{"onemore":"campaign",'


def campaign_json(campaign: Campaign) -> str:
    """The text of the campaign's export. It has every secret, so only the GM gets it."""
    return "".join(export_parts(campaign, []))


def export_parts(campaign: Campaign, left_out: list[str]) -> Iterator[str]:
    """That text in parts, with one picture in memory at a time. The digest of each picture that is
    in use, but damaged or gone, is added to `left_out`."""
    state, entries, seats = records.read(campaign)
    with campaign.reading():
        id = file.id_of(campaign.db)
    lines = (
        f'{CAMPAIGN_OPENING}"format":{FORMAT},"id":{as_json(id)},"state":{{',
        ",\n".join(f"{as_json(key)}:{as_json(value)}" for key, value in state.items()),
        '},"seats":[',
        ",\n".join(map(as_json, seats)),
        '],"entries":[',
        ",\n".join(map(as_json, entries)),
        '],"pictures":{',
    )
    yield "\n".join(filter(None, lines))
    in_use, comma = pictures.named_in([lines[1]]), ""
    for digest, data in pictures.read_from(campaign.path, records.pictures_in(state, entries)):
        if data:
            yield f'{comma}\n"{digest}":"{b64encode(data).decode()}"'
            comma = ","
        elif digest in in_use:
            left_out.append(digest)
    yield "\n}}\n"
