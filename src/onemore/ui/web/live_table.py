"""The campaign that is at the table: its tokens, its latest snapshot, and who is listening.

The file is touched only on worker threads, and odds are worked out only in worker processes, so
the event loop never waits for either.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from copy import copy
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import TypeVar, TypeVarTuple

from onemore.app import Host, Reply
from onemore.app.tools.definition import order_from
from onemore.errors import Forbidden, Illegal, Refused, Unknown
from onemore.storage import GM_SEAT, Campaign, Seat, seats
from onemore.storage.backups import back_up_soon
from onemore.storage.file import FileError
from onemore.storage.shelf import Shelf, name_shown
from onemore.ui.web.guards import origin_of
from onemore.ui.web.links import LINKS, Access, access_to, early_links, keep_links, room_token
from onemore.ui.web.snapshots import Claim, Snapshot
from onemore.ui.web.workers import Workers

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

POLL = 0.2
"""Seconds between looks for what the shell has changed."""


class LiveTable:
    def __init__(
        self,
        host: Host,
        url: str,
        lan_url: str = "",
        *,
        other_urls: tuple[str, ...] = (),
        public_url: str = "",
        shelf: Shelf | None = None,
    ) -> None:
        """`url` is the table's origin on this machine, and `lan_url` and `other_urls` are those on
        the network. `public_url` is where a proxy in front of it is reached; links follow that.
        With a `shelf`, the GM may bring any campaign on it to the table."""
        self.url, self.lan_url, self.other_urls, self.shelf = url, lan_url, other_urls, shelf
        self.public_url = public_url and origin_of(public_url)
        self.adviser = Workers(1)
        """Advice has a process of its own, so that it needn't wait for someone's long question."""
        self._analysts = Workers(2, niceness=5)
        self._writer = ThreadPoolExecutor(1, "writer")
        self._solvers = ThreadPoolExecutor(2, "solver")
        self.shelved_tokens = frozenset[str]()
        """The players' tokens of the campaigns that were at the table before this one."""
        try:
            self._open(host)
        except FileError as error:
            if not shelf:
                raise
            self.trouble = str(error)  # its backups and the other campaigns are still to be had

    def _open(self, host: Host) -> None:
        """Sets all that belongs to one campaign."""
        self._host, self.path, host.advising = host, host.path, False
        self._successor: LiveTable | None = None
        self.snapshot: Snapshot | None = None
        """None until there is a campaign."""
        self.trouble = ""
        """Why the campaign's file can't be read just now."""
        self.edition = time.time_ns()
        """Goes up whenever the pages have news, and isn't repeated after a restart."""
        self.listeners: set[Callable[[], None]] = set()
        self.own_dice: set[str] = set()
        """The tokens of the seats whose players roll real dice."""
        self.claims: dict[str, Claim] = {}
        """By the token of the seat that asks. Change it only inside `change`."""
        self.former: dict[str, Seat] = {}
        """The tokens of a campaign whose file another has replaced."""
        self._version: tuple[int, int] | None = None
        self.access = Access(early_links(host.path), {})
        self.tokens = self.access.tokens()
        if host.path.exists() and (news := self._look()):
            self._publish(*news)

    @property
    def links(self) -> dict[str, str]:
        return self.access.links

    @property
    def campaign_id(self) -> str:
        """What a page that is left open knows its campaign by. It is no secret."""
        return sha256(bytes(self.path)).hexdigest()[:12]

    @property
    def name(self) -> str:
        """The campaign's, as the Campaigns page has it; empty while there is none."""
        return name_shown(self.snapshot.name, self.path, self.shelf) if self.snapshot else ""

    @property
    def mark(self) -> str:
        """Keeps this campaign's cookies apart from another's, as browsers share them over ports."""
        return sha256(self.links["gm"].encode() + bytes(self.path)).hexdigest()[:8]

    @property
    def room_token(self) -> str:
        return room_token(self.links["gm"], self.links["join"])

    @property
    def gm_url(self) -> str:
        return f"{self.public_url or self.url}/gm/{self.links['gm']}"

    @property
    def join_url(self) -> str:
        return f"{self.public_url or self.lan_url or self.url}/join/{self.links['join']}"

    def shuts_out(self, token: str) -> bool:
        """Whether that is the join link's token, while joining is closed."""
        return self.access.closed and self.tokens.get(token) == seats.ONLOOKER

    def now(self) -> Snapshot:
        self._check_at_the_table()
        if self.snapshot is None:
            raise Unknown(self.trouble or "There is no campaign yet; the GM's link starts one.")
        return self.snapshot

    def host_for(self, seat: Seat) -> Host:
        snapshot = self.now()
        host = self._host.remote_for(snapshot.seat(seat))
        rolling = {id for id, token in self.access.players.items() if token in self.own_dice}
        host.own_dice = frozenset(who for who, id in snapshot.holders.items() if id in rolling)
        return host

    async def run(self, seat: Seat, line: str, key: str, *, real: bool = False) -> Reply:
        if self.snapshot is None:
            await self.refresh()
        host, token = self.host_for(seat), self.access.players.get(seat.id)
        host.real_dice = real
        try:
            order = order_from(line)
        except Refused:
            return await asyncio.to_thread(host.run, line, key)  # its key may have an answer

        def write() -> Reply:
            if not seat.is_gm:  # in a file just put in this one's place, it may be another's
                with host.campaign.reading():
                    if seats.seat_tokens(host.campaign).get(seat.id) != token:
                        raise Forbidden("Your seat has gone; take your character again.")
            return host.run(order, key)

        if order.writes:
            return await self.write(write)
        name, apart = order.command.name, partial(_run_apart, host.path, host.seat, line, key)
        if name == "pending":
            return await self.adviser.call(apart, True)
        if name.split()[0] == "odds" or order.command.plays:
            return await self.analyse(apart, False)
        return await asyncio.to_thread(host.run, order, key)

    async def analyse(self, function: Callable[[*Ts], T], *args: *Ts) -> T:
        """`function(*args)`, in another process. The function, arguments and result must pickle."""
        return await self._analysts.call(function, *args)

    async def solve(self, work: Callable[[], T]) -> T:
        """On a thread, for slow work that isn't analysis, such as reading or typesetting a file."""
        return await asyncio.get_running_loop().run_in_executor(self._solvers, work)

    async def change(self, work: Callable[[Campaign], T]) -> T:
        """Does it in a write transaction, and then tells every page."""
        self.now()

        def write() -> T:
            with self._host.campaign.writing():
                done = work(self._host.campaign)
            self._version = None  # seats change with no entry in the log
            return done

        return await self.write(write)

    async def hand_over_to(self, path: Path) -> "LiveTable":
        """Gives the table of that campaign on the shelf, which takes this one's GM's link.

        This one then takes no request, so one that is on its way can't land in the other campaign.
        """

        def open_it() -> LiveTable:
            self._check_at_the_table()
            table = copy(self)  # with the same threads and worker processes
            with ExitStack() as unless_done:
                host = unless_done.enter_context(type(self._host)(path))
                with host.campaign.writing():
                    seats.set_token(host.campaign, "gm", self.links["gm"])
                table._open(host)
                if self.shelf:
                    self.shelf.make_current(path)
                unless_done.pop_all()
            table.shelved_tokens |= {self.room_token, *self.tokens}
            table.shelved_tokens -= {table.room_token, *table.tokens}
            self._successor = table
            self._host.close()
            return table

        table = await asyncio.get_running_loop().run_in_executor(self._writer, open_it)
        self.tokens = {}
        self.announce()
        return table

    def _check_at_the_table(self) -> None:
        if self._successor:
            raise Illegal("The GM has just brought another campaign to the table; reload the page.")

    async def refresh(self) -> None:
        await self.write(lambda: None)

    async def watch(self) -> None:
        """Looks for changes to this campaign, and then to whichever takes its place."""
        table = self
        while True:
            await asyncio.sleep(POLL)
            table = table._successor or table
            with suppress(Illegal):  # it has been handed over just then
                await table.refresh()

    def announce(self) -> None:
        """Tells every page that there is news."""
        self.edition += 1
        for listener in self.listeners:
            listener()

    def close(self) -> None:
        self.adviser.close()
        self._analysts.close()
        self._solvers.shutdown(wait=False, cancel_futures=True)
        self._writer.shutdown()
        if self._successor:
            self._successor._host.close()
            self._successor.close()

    async def write(self, work: Callable[[], T]) -> T:
        """Does it in its turn among the commands, and then tells every page of any change."""
        loop = asyncio.get_running_loop()

        def write() -> T:
            self._check_at_the_table()
            done = work()
            try:
                if news := self._look():
                    loop.call_soon_threadsafe(self._publish, *news)
            except (FileError, Unknown) as error:
                self._version = None
                awaited = self.snapshot is None and not self.path.exists()
                loop.call_soon_threadsafe(self._report, "" if awaited else str(error))
            return done

        return await loop.run_in_executor(self._writer, write)

    def _look(self) -> tuple[Snapshot, Access] | None:
        """None if nothing has changed since the last look."""
        campaign = self._host.campaign
        with campaign.reading():
            count = campaign.db.execute("PRAGMA data_version").fetchone()[0]
            if (version := (campaign.version, count)) == self._version:
                return None
            if (access := access_to(campaign)).links.keys() == LINKS.keys():
                claims = {
                    id: self.claims[token]
                    for id, token in access.players.items()
                    if token in self.claims
                }
                snapshot, self._version = Snapshot(campaign, claims), version
                return snapshot, access
        keep_links(campaign, self.links)
        return self._look()

    def _publish(self, snapshot: Snapshot, access: Access) -> None:
        """The GM who started the server stays GM of a file that is put in this one's place."""
        if self.snapshot is None:
            back_up_soon(self.path)
        elif all(access.links[name] != self.links[name] for name in LINKS):
            self.former |= self.tokens
        elif access.links["gm"] != self.links["gm"]:
            self.former.clear()
        self.snapshot, self.access, self.trouble = snapshot, access, ""
        self.tokens = access.tokens() | {
            token: GM_SEAT for token, seat in self.former.items() if seat.is_gm
        }
        self.announce()

    def _report(self, trouble: str) -> None:
        if trouble != self.trouble:
            self.trouble = trouble
            self.announce()


def _run_apart(path: Path, seat: Seat, line: str, key: str, advising: bool) -> Reply:
    """In a worker process: a command that only looks, with its display made ready to pickle."""
    with Host(path) as opened:
        host = opened.remote_for(seat)
        host.advising = advising
        reply = host.run(line, key)
    shown = reply.display() if reply.display and seat.is_gm else None
    return reply._replace(display=partial(str, shown) if shown else None)
