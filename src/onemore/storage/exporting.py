"""A whole campaign as JSON. docs/files.md describes it."""

from onemore.storage import file, records
from onemore.storage.campaign import Campaign
from onemore.storage.rows import as_json

FORMAT = 3
CAMPAIGN_OPENING = '{"onemore":"campaign",'


def campaign_json(campaign: Campaign) -> str:
    """The text of the campaign's export. It has every secret, so only the GM gets it."""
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
        "]}\n",
    )
    return "\n".join(filter(None, lines))
