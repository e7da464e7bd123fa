"""The campaign at one moment, read once so that every page can be told without the file."""

import json
from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

from onemore.app import views
from onemore.engine.world.state import SeenWorld
from onemore.storage import GM_SEAT, Campaign, Seat, history, seats
from onemore.storage.copies import NAME
from onemore.storage.seats import ONLOOKER
from onemore.text import printable

RECENT = 25
"""Entries of the log that a snapshot carries. The rest are paged."""


class Claim(NamedTuple):
    """A seat's request for a character that another seat holds."""

    character: int
    refused: bool = False

    def declined(self) -> "Claim":
        return self._replace(refused=True)


class Snapshot:
    """Made inside a transaction. All that it gives is from a `View`."""

    def __init__(self, campaign: Campaign, claims: Mapping[int, Claim] = {}) -> None:
        self._whole, self.head = campaign.world, campaign.head
        self.name = printable(str(seats.table_tokens(campaign).get(NAME, "")))
        self.holders = seats.holders(campaign)
        self.claims = {
            seat: claim
            for seat, claim in claims.items()
            if claim.character in self._whole.creatures and seat not in self.holders.values()
        }
        """By the seat that asks, while it holds nobody."""
        self.next_to = {verb: history.next_to(campaign, verb) for verb in ("undo", "redo")}
        self._gm, self._players = (_Shared(campaign, seat) for seat in (GM_SEAT, ONLOOKER))

    def seat(self, seat: Seat) -> Seat:
        """With the characters that it holds at this moment."""
        return seat if seat.is_gm else Seat(seat.id, self._held.get(seat.id, frozenset()))

    @cached_property
    def _held(self) -> dict[int, frozenset[int]]:
        pairs = self.holders.items()
        return {seat: frozenset(who for who, its in pairs if its == seat) for _, seat in pairs}

    @property
    def public(self) -> SeenWorld:
        """The world as anyone at the table may see it."""
        return self._players.view.world

    def names(self, seat: Seat) -> list[str]:
        return [self.public.name(who) for who in sorted(self.seat(seat).characters or ())]

    def shared(self, seat: Seat) -> "_Shared":
        return self._gm if seat.is_gm else self._players

    def view(self, seat: Seat) -> views.View:
        return views.View(self._whole, self.seat(seat))

    def pending(self, seat: Seat) -> list[views.QuestionView]:
        return self.view(seat).questions

    def steps(self, seat: Seat) -> dict[str, views.Step]:
        """By `undo` and `redo`, what that seat's would act on; a verb with nothing is left out.

        A player's Undo stays while the GM does only secret things, or its going would tell of them.
        """
        next_to = self.next_to
        if (last := next_to["undo"]) and last.seat != seat.id and not seat.is_gm:
            next_to = next_to | {"undo": self._players.latest_standing}
        return {
            verb: views.Step(
                entry.id,
                next(iter(self.shared(seat).view.lines(entry.story)), "the latest answer"),
            )
            for verb, entry in next_to.items()
            if entry and (seat.is_gm or entry.seat == seat.id)
        }

    def state(self, seat: Seat, pending: list[views.QuestionView]) -> str:
        """As JSON. What all players see alike is written out once for all of them."""
        own = json.dumps({"pending": pending, "yours": self.names(seat)})
        return f"{self.shared(seat).json[:-1]}, {own[1:]}"


class _Shared:
    """What the GM sees, or what every player does."""

    def __init__(self, campaign: Campaign, seat: Seat) -> None:
        self.view = views.View(campaign.world, seat)
        self.recent = history.page(campaign, seat, RECENT)
        self.made: dict[object, Any] = {}
        """What the pages have made of it so far."""

    @property
    def table(self) -> views.TableView:
        return self.view.table

    @property
    def latest_standing(self) -> history.Entry | None:
        return next((one for one in reversed(self.recent) if one.standing == "stands"), None)

    @cached_property
    def entries(self) -> list[views.EntryView]:
        return self.view.entries(self.recent)

    @cached_property
    def told(self) -> list[views.ToldEntry]:
        return self.view.told(self.recent)

    @cached_property
    def events(self) -> list[list[views.Json]]:
        """Those of each of `told`."""
        return [self.view.events(one.events) for one in self.recent]

    @cached_property
    def json(self) -> str:
        log = [line for entry in self.entries for line in entry["log"]]
        return json.dumps({**self.table, "log": log})


NO_CAMPAIGN = json.dumps(
    {"rules": None} | {key: [] for key in ("characters", "monsters", "log", "pending", "yours")}
)
