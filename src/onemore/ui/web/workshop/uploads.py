"""What the pages that take files send: a file, and then the same again to keep what it holds."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

from pydantic import Base64Bytes, BaseModel, Field

from onemore.formats.replacing import Consent
from onemore.storage import Campaign
from onemore.storage.requests import remember, reply_to
from onemore.ui.web.callers import Caller


class Upload(BaseModel):
    name: Annotated[str, Field(max_length=1_000)] = ""
    data: Base64Bytes


class Keeping(BaseModel):
    key: Annotated[str, Field(min_length=1, max_length=200)]
    replace: frozenset[str] = frozenset()
    """The marks of what the GM has ticked to be replaced."""

    def consent(self) -> Consent:
        return lambda loss: loss.mark in self.replace


def most_sent(limit: int) -> int:
    """Of a body with files of that many bytes: Base64 takes a third more, and there is the rest."""
    return limit * 3 // 2


async def kept_once(caller: Caller, key: str, store: Callable[[], Sequence[str]]) -> dict[str, Any]:
    """Answers with the lines that `store` gives. A key seen before gets its first answer."""

    def work(campaign: Campaign) -> dict[str, Any]:
        if first := reply_to(campaign, caller.seat.id, key):
            return first
        remember(campaign, caller.seat.id, key, answer := {"ok": True, "log": store()})
        return answer

    return await caller.table.change(work)
