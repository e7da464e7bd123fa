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
from onemore.storage import Campaign, Seat, links, seats
from onemore.storage.backups import back_up_soon, backups_of
from onemore.storage.file import Damaged, FileError
from onemore.storage.links import Door
from onemore.storage.shelf import Shelf, name_shown
from onemore.storage.tokens import digest
from onemore.ui.web.guards import origin_of
from onemore.ui.web.links import Access, Tokens, gm_file, room_token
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
        self.painter = Workers(1, niceness=5)
        """For maps."""
        self.scout = Workers(1, niceness=10)
        """For the danger of the party's room."""
        self._analysts = Workers(2, niceness=5)
        self._writer = ThreadPoolExecutor(1, "writer")
        self._solvers = ThreadPoolExecutor(2, "solver")
        self.shelved = frozenset[str]()
        """The digests of the players' tokens of the campaigns that were at the table before."""
        self._gm_file = gm_file(host.path, shelf)
        self._open(host)
        try:
            if host.path.exists():
                self._look_now()
        except FileError as error:
            if not (shelf or (isinstance(error, Damaged) and backups_of(host.path))):
                raise
            self.trouble = str(error)  # its backups and the other campaigns are still to be had
        if self.snapshot is None:
            door = links.awaited_door(host.path)
            self._admit(Access(links.gm_token(self._gm_file), door))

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
        self.drawn_maps: dict[str, asyncio.Future[bytes]] = {}
        """By their editions, the least lately asked for first."""
        self.own_dice: set[str] = set()
        """The digests of the seats, the GM's among them, that roll real dice."""
        self.claims: dict[str, Claim] = {}
        """By the digest of the seat that asks. Change it only inside `change`."""
        self.former = frozenset[str]()
        """The digests of the players' tokens of a campaign whose file another has replaced."""
        self._links_file = links.links_file(host.path)
        self._version: object = None
        self._links_seen: object = None

    def _look_now(self) -> None:
        if news := self._look():
            self._publish(*news)

    def _admit(self, access: Access) -> None:
        self.access, self.tokens = access, access.tokens()

    @property
    def links(self) -> dict[str, str]:
        return self.access.links

    @property
    def campaign_id(self) -> str:
        """What a page that is left open knows its campaign by. It is no secret."""
        return self.access.door.campaign_id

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
        return self.access.door.closed and self.tokens.get(token) == seats.ONLOOKER

    def now(self) -> Snapshot:
        self._check_at_the_table()
        if self.snapshot is None:
            raise Unknown(self.trouble or "There is no campaign yet; the GM's link starts one.")
        return self.snapshot

    def host_for(self, seat: Seat) -> Host:
        snapshot = self.now()
        host = self._host.remote_for(snapshot.seat(seat))
        rolling = {id for id, held in self.access.players.items() if held in self.own_dice}
        host.own_dice = frozenset(who for who, id in snapshot.holders.items() if id in rolling)
        return host

    async def run(self, seat: Seat, line: str, key: str, *, real: bool | None = None) -> Reply:
        """`real` is whether a page's user rolls real dice, and None for a program's command."""
        if self.snapshot is None:
            await self.refresh()
        host, held = self.host_for(seat), self.access.players.get(seat.id)
        if real is not None:
            host.real_dice, host.gm_rolls = real, digest(self.access.gm) in self.own_dice
            if (now := self.now()).public.rulings.who_rolls == "players":
                host.own_dice = frozenset(now.holders)
        try:
            order = order_from(line)
        except Refused:
            return await asyncio.to_thread(host.run, line, key)  # its key may have an answer

        def write() -> Reply:
            if not seat.is_gm:  # in a file just put in this one's place, it may be another's
                seated = self._door().seating.seats.get(seat.id)
                if not (seated and seated.digest == held):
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
        return await self.change_door(lambda campaign, _: work(campaign))

    async def change_door(self, work: Callable[[Campaign, Door], T]) -> T:
        """As `change`, for work on the players' link too."""
        self.now()

        def write() -> T:
            campaign = self._host.campaign
            with campaign.writing(), links.settling(campaign.db, self.path) as door:
                done = work(campaign, door)
            self._version = None  # seats change with no entry in the log
            return done

        return await self.write(write)

    async def renew_gm_link(self) -> str:
        """Gives its new token."""
        self.now()

        def write() -> str:
            with self._host.campaign.writing():
                return links.gm_token(self._gm_file, renew=True)

        return await self.write(write)

    async def hand_over_to(self, path: Path) -> "LiveTable":
        """Gives the table of that campaign on the shelf.

        This one then takes no request, so one that is on its way can't land in the other campaign.
        """

        def open_it() -> LiveTable:
            self._check_at_the_table()
            table = copy(self)  # with the same threads and worker processes
            with ExitStack() as unless_done:
                table._open(unless_done.enter_context(type(self._host)(path)))
                table._look_now()
                if self.shelf:
                    self.shelf.make_current(path)
                unless_done.pop_all()
            table.shelved |= self.access.players_digests()
            table.shelved -= table.access.players_digests()
            self._successor = table
            self._host.close()
            return table

        table = await asyncio.get_running_loop().run_in_executor(self._writer, open_it)
        self.tokens = Tokens()
        self.announce()
        return table

    def _check_at_the_table(self) -> None:
        if self._successor:
            raise Illegal("The GM has just brought another campaign to the table; reload the page.")

    async def refresh(self) -> None:
        await self.write(lambda: None)

    async def catch_up(self) -> None:
        """Takes in at once what another server has revoked."""
        if self._links_stamps() != self._links_seen:
            with suppress(Illegal):  # it has been handed over
                await self.refresh()

    def _links_stamps(self) -> object:
        return links.stamps(self._gm_file, self._links_file)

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
        self.painter.close()
        self.scout.close()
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
                stamps, gm = self._links_stamps(), self.access.gm
                with suppress(FileError):
                    gm = links.stored_gm_token(self._gm_file) or gm
                loop.call_soon_threadsafe(self._report, "" if awaited else str(error), gm, stamps)
            return done

        return await loop.run_in_executor(self._writer, write)

    def _door(self) -> Door:
        """As it is now, with the seats of the campaign's file made to agree with it."""
        campaign = self._host.campaign
        with campaign.reading():
            if door := links.settled_door(campaign.db, self.path):
                return door
        with campaign.writing(), links.settling(campaign.db, self.path) as door:
            return door

    def _look(self) -> tuple[Snapshot, Access, object] | None:
        """None if nothing has changed since the last look."""
        campaign, stamps = self._host.campaign, self._links_stamps()
        with campaign.reading():
            count = campaign.db.execute("PRAGMA data_version").fetchone()[0]
            if (version := (campaign.version, count, stamps)) == self._version:
                return None
            if door := links.settled_door(campaign.db, self.path):
                access = Access(links.gm_token(self._gm_file), door)
                asked = access.players.items()
                claims = {id: self.claims[held] for id, held in asked if held in self.claims}
                snapshot, self._version = Snapshot(campaign, claims), version
                return snapshot, access, stamps
        self._door()
        return self._look()

    def _publish(self, snapshot: Snapshot, access: Access, stamps: object) -> None:
        if self.snapshot is None:
            back_up_soon(self.path)
        elif access.door.campaign_id != self.campaign_id:
            self.former = (self.former | self.access.players_digests()) - access.players_digests()
        self.snapshot, self.trouble, self._links_seen = snapshot, "", stamps
        self._admit(access)
        self.announce()

    def _report(self, trouble: str, gm: str, stamps: object) -> None:
        """The GM's link may be renewed elsewhere while this campaign can't be read."""
        self._links_seen = stamps
        if (trouble, gm) != (self.trouble, self.access.gm):
            self.trouble = trouble
            self._admit(self.access._replace(gm=gm))
            self.announce()


def _run_apart(path: Path, seat: Seat, line: str, key: str, advising: bool) -> Reply:
    """In a worker process: a command that only looks, with its display made ready to pickle."""
    with Host(path) as opened:
        host = opened.remote_for(seat)
        host.advising = advising
        reply = host.run(line, key)
    shown = reply.display() if reply.display and seat.is_gm else None
    return reply._replace(display=partial(str, shown) if shown else None)
