"""Running a line for a seat. Whatever it changes is committed before it is answered."""

from collections.abc import Callable, Sequence
from copy import copy
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Self

from onemore.app.previews import preview_odds
from onemore.app.replies import Reply, from_json, refusal
from onemore.app.tools.definition import order_from, read_path
from onemore.app.views import View
from onemore.engine.commands import Where, Who
from onemore.engine.game import Game
from onemore.engine.live import Inputs, Live
from onemore.engine.orders import Order
from onemore.engine.world.pictures import Encoded
from onemore.engine.world.state import SeenWorld
from onemore.errors import Forbidden, Illegal, Malformed, Refused
from onemore.storage import GM_SEAT, Campaign, Seat, seats
from onemore.storage.file import FileError
from onemore.storage.requests import remember, reply_to


def _picture_in(file: str) -> Encoded:
    """The picture in the file of that name, decoded in a worker."""
    from onemore.files import file_bytes
    from onemore.formats.picture_limits import DECODING, MAX_BYTES
    from onemore.formats.pictures import picture_from
    from onemore.processes import capped

    return capped(DECODING, str, picture_from, file_bytes(read_path(file), MAX_BYTES))


class Host:
    def __init__(self, path: Path, *, seed: int | None = None) -> None:
        self.path = path
        self.random = Random(seed)
        self.seat = GM_SEAT
        self.at_table = False
        """At the prompt or the live table, and not in a command of its own from the shell."""
        self.remote = False
        """Over HTTP, where no command may read or write a file."""
        self.real_dice = False
        self.own_dice = frozenset[int]()
        """The characters whose players roll for themselves, even in someone else's command."""
        self.gm_rolls: bool | None = None
        """Whether the GM's dice are left for the GM in a player's command, if that is known."""
        self.advising = True
        self.only_shown = False
        """Whether a reply is only displayed, so that nobody reads its result."""

    @cached_property
    def campaign(self) -> Campaign:
        """Opened when first needed, as some tools need none."""
        return Campaign.open(self.path)

    def remote_for(self, seat: Seat) -> Self:
        """A host for one request, on the same open campaign."""
        host = copy(self)
        host.campaign, host.seat, host.remote, host.at_table = self.campaign, seat, True, True
        return host

    def close(self) -> None:
        if campaign := vars(self).pop("campaign", None):
            campaign.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def run(self, line: str | Sequence[str] | Order, key: str = "") -> Reply:
        """The reply to a line, or its refusal. A key seen before gets its first reply again."""
        try:
            reply = self._once(line, key) if key else self._give(line)
        except Refused as error:
            return refusal(error)
        if reply.pending and self.advising and self.campaign.world.rulings.advice == "on":
            from onemore.app.advice import advised

            view = View(self.campaign.world, self.seat)
            reply = reply._replace(pending=advised(view.world, reply.pending, view.gm))
        return reply

    def _once(self, line: str | Sequence[str] | Order, key: str) -> Reply:
        """Stores the reply under the key, with the change. A read-only tool runs unlocked."""
        campaign, reply = self.campaign, None
        try:
            line = line if isinstance(line, Order) else order_from(line)
            reply = None if line.writes else self._answer(line)
        except Malformed as error:
            reply = refusal(error)
        with campaign.writing():
            if first := reply_to(campaign, self.seat.id, key):
                return from_json(first)
            reply = reply or self._answer(line)
            remember(campaign, self.seat.id, key, reply.json() | {"cause": reply.cause})
        return reply

    def _answer(self, line: str | Sequence[str] | Order) -> Reply:
        """The reply to remember, which may be a refusal. A failure of the file is raised."""
        try:
            return self._give(line)
        except FileError:
            raise
        except Refused as error:
            return refusal(error)

    def _give(self, line: str | Sequence[str] | Order) -> Reply:
        order = line if isinstance(line, Order) else order_from(line)
        command = order.command
        refused = Illegal if self.seat.is_gm else Forbidden
        if command.where is not Where.ANYWHERE and (
            self.remote or (self.at_table and command.where is Where.SHELL)
        ):
            raise refused(f"'{command.name}' is given {command.where.value}, and not here.")
        for param in order.unread:  # before the write lock is taken, as it may take seconds
            if self.remote:
                raise refused(f"{param.option} is given {Where.LAPTOP.value}, and not here.")
            order = order.with_value(param, _picture_in(order.values[param.name]))
        if not order.writes:
            return self._with_pending(self._carry_out(order))
        with self.campaign.writing():
            return self._with_pending(self._carry_out(order))

    def _carry_out(self, order: Order) -> Reply:
        if not self.seat.is_gm:
            with self.campaign.reading():
                self.seat = seats.player(self.campaign, self.seat.id)
                order.check_theirs(self.world, self.seat.characters or frozenset())
        if order.values.get("odds"):
            return preview_odds(self.world, self.seat, order)
        if order.command.plays:
            return self._play(order)
        arguments = order.arguments(self.world) if order.looks_up else order.plain
        reply: Reply = order.command.function(self, **arguments)
        return reply

    def _play(self, order: Order) -> Reply:
        campaign, seat, values = self.campaign, self.seat, order.values
        world, own = campaign.world, seat.characters
        newcomer = own is not None and order.command.who is Who.NEWCOMER
        inputs = Inputs(
            values.get("dice", () if self.real_dice or values.get("real") else None),
            values.get("answer", ()),
            values.get("secret", False),
            frozenset((world.serial + 1,)) if newcomer else own,
            self.own_dice - (own or frozenset()),
            self.gm_rolls,
        )
        start = order.start if seat.is_gm else self._as_they_know_it(order, inputs)
        outcome = Live(world, inputs, self.random).play(start)
        after = outcome.world
        for given in values.values():
            if isinstance(given, Encoded):
                from onemore.storage import pictures

                pictures.keep(campaign, given)
        campaign.record(
            after,
            outcome.lines,
            line=order.line,
            seat=seat.id,
            given=outcome.given,
            events=outcome.events,
        )
        if newcomer:
            if not (made := after.creatures[world.serial + 1]).employer:
                seats.hold(campaign, seat.id, made)
            self.seat = seats.player(campaign, seat.id)
        view = View(after, seat)
        asked = {one.id for one in view.world.waiting} if outcome.opened else set()
        return Reply(
            view.result(outcome.results),
            view.lines(outcome.lines),
            opened=[id for id in outcome.opened if id in asked],
            events=view.events(outcome.events),
        )

    def _as_they_know_it(self, order: Order, inputs: Inputs) -> Callable[[Game], None]:
        """Checks a player's move in their own world, and gives its start in the whole one. Whatever
        refuses it only there is a secret, so the refusal says no more than that."""
        if order.command.name == "answer":  # only the whole world has the rest of its chain
            return order.start
        order.start(Live(self.world, inputs, self.random).game)

        def start(game: Game) -> None:
            try:
                order.start(game)
            except Refused:
                raise Illegal("That can't be done just now; ask the GM why.") from None

        return start

    def _with_pending(self, reply: Reply) -> Reply:
        if not ("campaign" in vars(self) or (self.at_table and self.path.exists())):
            return reply
        return reply._replace(pending=self.view.questions)

    @property
    def view(self) -> View:
        """The campaign as the file has it now, as far as this seat may see it."""
        return View(self.campaign.now(), self.seat)

    @property
    def world(self) -> SeenWorld:
        return self.view.world
