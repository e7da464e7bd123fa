"""D10: putting an adventure that has been read into a campaign, as a new one or as an update."""

from collections.abc import Container
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from onemore.contracts.ruleset import RULESETS
from onemore.engine.world import homebrew
from onemore.engine.world.adventures import rooms_of, with_present
from onemore.engine.world.homebrew import Breed, BreedId, Source
from onemore.engine.world.ids import Thing, new_id
from onemore.engine.world.records import replace
from onemore.engine.world.sources import (
    Stored,
    as_read_again,
    brought,
    edited,
    from_a_file,
    source,
    still_theirs,
    updated,
    with_sources,
    without_sources,
)
from onemore.engine.world.state import World
from onemore.engine.world.tables import RandomTable
from onemore.errors import Illegal
from onemore.formats.adventures.adventure import Adventure, Occupant, with_distinct_keys
from onemore.formats.adventures.matching import earlier, lines_of, paired
from onemore.formats.adventures.rereading import stored_room
from onemore.formats.adventures.updating import with_rooms
from onemore.formats.bestiaries import stored_names
from onemore.formats.bestiaries.names import told_apart
from onemore.formats.bestiaries.storing import breed_of, warnings_to_store, with_breeds_in_limit
from onemore.formats.maps.storing import with_own_maps
from onemore.formats.tables import storing as table_storing
from onemore.rulesets.core.breeds import meanings, names_of
from onemore.rulesets.core.removing import uses_of, without
from onemore.rulesets.core.rooms import adventure_titled, called, free_title
from onemore.rulesets.core.table_names import tables_of
from onemore.text import few, folded, printable

MAX_ADVENTURES = 200


class Imported(NamedTuple):
    world: World
    """In which it is the present adventure."""
    update: bool
    told: list[str]
    """For the GM: what an update changed, and what of theirs it kept."""


def shipped_adventure() -> Path:
    return RULESETS["dungeon"].content / "one-more-coat.md"


def target(world: World, read: Adventure, title: str = "") -> str | None:
    """The id of the adventure that importing it would update, under that title if one is given."""
    return adventure_titled(world, title) if title else earlier(world, with_distinct_keys(read))


def new_adventure_id(world: World) -> tuple[World, str]:
    """As `new_id`. Refused if the campaign has all the adventures that it can hold."""
    if len(world.homebrew.adventures) >= MAX_ADVENTURES:
        raise Illegal(f"A campaign holds {MAX_ADVENTURES} adventures at most; remove one.")
    return new_id(world, world.homebrew.adventures)


def with_adventure(world: World, read: Adventure, title: str = "") -> Imported:
    """The world with the adventure, in place of its `target` or beside the rest. An update keeps
    ids, what has happened, and whatever the GM has changed."""
    id = target(world, read, title)
    update = id is not None
    if id is None:
        world, id = new_adventure_id(world)
    it = _Import(world, id, with_distinct_keys(read))
    it.store(title)
    return Imported(it.world, update, it.told if update else [])


class _Import:
    def __init__(self, world: World, id: str, read: Adventure) -> None:
        self.before = self.world = world
        self.id, self.read = id, read
        self.sources: dict[str, Source] = {}
        self.told: list[str] = []
        self.theirs: list[str] = []
        """The things in which a change of the GM's stands."""

    def store(self, title: str) -> None:
        self._adventure(title)
        ids, kinds, as_read = self._kinds()
        # The rows and the rooms' text call the monsters what the file does.
        book = self.world.homebrew
        self.world = self.world._replace(homebrew=replace(book, breeds={**book.breeds, **as_read}))
        self._rooms(ids)
        self._tables()
        self.world = with_sources(with_breeds_in_limit(self.world, kinds), self.sources)
        self._drop_kinds(but=set(ids))
        self.world = with_own_maps(self.world, self.read.maps)
        if self.read.exported:  # or the file that it first came from would undo the changes
            self.world = still_theirs(self.before, self.world, self.id)
        self._tell("Your changes stay", self.theirs)

    def _tell(self, what: str, things: list[str]) -> None:
        self.told += [f"{what}: {few(things)}."] if things else []

    def _new_id(self, shelf: Container[str]) -> str:
        self.world, id = new_id(self.world, shelf)
        return id

    def _merged(self, shelf: str, id: str, read: Stored, name: str) -> Stored:
        """The thing as the file gives it, with the GM's changes."""
        book, key = self.before.homebrew, f"{shelf}/{id}"
        old, known = getattr(book, shelf).get(id), book.sources.get(key)
        self.sources[key] = source(self.id, read, name)
        merged = updated(old, known, read) if old and known else read
        if merged != read and shelf != "adventures":
            self.theirs.append(name)
        return merged

    def _adventure(self, title: str) -> None:
        world, book = self.world, self.world.homebrew
        last = max((one.place for one in book.adventures.values()), default=-1)
        place = old.place if (old := book.adventures.get(self.id)) else last + 1
        read = homebrew.Adventure(printable(self.read.title), place, lines_of(self.read.outside))
        new = self._merged("adventures", self.id, read, read.title)
        title = (old.title if old else title) if title else free_title(world, new.title, self.id)
        book = replace(book, adventures={**book.adventures, self.id: new._replace(title=title)})
        self.world = with_present(world._replace(homebrew=book), self.id)
        if old and old.title != title:
            self.told.append(f"It was called {old.title}.")

    def _kinds(self) -> tuple[list[BreedId | None], dict[BreedId, Breed], dict[BreedId, Breed]]:
        """The id of each of the file's monsters, or None if the GM has removed it; and by id each
        kind as it is to be stored, and the same under the file's name for it."""
        breeds, monsters = self.before.homebrew.breeds, self.read.monsters
        names = stored_names(monsters)
        firsts = {name: at for at, name in reversed([*enumerate(names)])}
        places = sorted(firsts.values())
        read = [breed_of(names[at], monsters[at], self.id) for at in places]
        now = {
            id: source("", breeds[id], name)
            for id, name in names_of(self.before, [self.id]).items()
        }
        known = brought(self.before, "breeds", self.id)
        old = now | {BreedId(id): one for id, one in known if id in breeds or from_a_file(one)}
        new = [source(self.id, one, one.name) for one in read]
        pairs = paired(
            now if self.read.exported else old,
            new,
            lambda one: folded(one.name),
            lambda one: tuple(mark for mark in one.marks if mark[0] not in ("name", "text")),
        )
        pairs = paired(old, new, lambda one: folded(one.name), so_far=pairs)
        ids, kinds, as_read = dict[int, BreedId](), dict[BreedId, Breed](), dict[BreedId, Breed]()
        stay = {folded(breeds[id].name) for id in old.keys() - pairs.values() if id in breeds}
        for n, (at, one) in enumerate(zip(places, read, strict=True)):
            if n in pairs and pairs[n] not in breeds:
                self.theirs.append(f"{one.name} (removed)")
                continue
            id = ids[at] = pairs.get(n) or BreedId(self._new_id(breeds))
            kind = self._merged("breeds", id, one, one.name)
            warnings, key = warnings_to_store(monsters[at].warnings), f"breeds/{id}"
            warned = self.sources[key]._replace(warnings=warnings)
            self.sources[key] = as_read_again(self.before.homebrew.sources.get(key), warned)
            free = chain([kind.name], told_apart(kind.name, kind.hd))
            name = next(it for it in free if folded(it) not in stay)
            stay.add(folded(name))
            kinds[id], as_read[id] = kind._replace(name=name), kind._replace(name=one.name)
        changed = (one.name for id, one in kinds.items() if breeds.get(id, one) != one)
        self._tell("Changed monsters", [*changed])
        return [ids.get(firsts[name]) for name in names], kinds, as_read

    def _rooms(self, kinds: list[BreedId | None]) -> None:
        old, known = rooms_of(self.before, self.id), meanings(self.world)

        def kind_of(one: Occupant) -> BreedId | None:
            if one.block is None or one.block >= len(kinds):
                return known.get(folded(one.name))
            return kinds[one.block]

        read = [stored_room(room, kind_of)._replace(adventure=self.id) for room in self.read.rooms]
        self.world, theirs, overruled, rekeyed = with_rooms(self.world, self.id, read)
        self.theirs += theirs
        rooms = rooms_of(self.world, self.id)
        rewritten = (
            one for id, one in rooms.items() if old.get(id, one)._replace(place=one.place) != one
        )
        self._tell("Rewritten", [*map(called, rewritten)])
        self._tell("New", [called(one) for id, one in rooms.items() if id not in old])
        self._tell("Gone", [called(one) for id, one in old.items() if id not in rooms])
        self._tell("Kept under other keys, as yours are taken", rekeyed)
        self._tell("Changed in the file too, where your version stands", overruled)

    def _tables(self) -> None:
        """One that the file gives as it did before is left as the GM has it."""
        read = [one.table for one in self.read.tables]
        sources = [source(self.id, one, one.name) for one in read]
        old = dict(brought(self.before, "tables", self.id))
        pairs = paired(
            old, sources, lambda one: folded(one.name), lambda one: dict(one.marks).get("rows")
        )
        stored, due = tables_of(self.world, self.id), []
        for at, table in enumerate(read):
            if at in pairs and pairs[at] not in stored:
                self.theirs.append(f"{table.name} (removed)")
            elif at not in pairs or old[pairs[at]] != sources[at]:
                due.append(at)
                if at in pairs and folded(old[pairs[at]].name) != folded(table.name):
                    self.world, _ = table_storing.updated(self.world, pairs[at], table)
        new, spared = [read[at] for at in due], [id for at, id in pairs.items() if at not in due]
        self.world, done = table_storing.with_tables(self.world, new, self.id, spared=spared)
        self.sources |= {f"tables/{one.id}": sources[at] for at, one in zip(due, done, strict=True)}
        now = tables_of(self.world, self.id)
        changed = (id for id in stored if _as_written(stored[id]) != _as_written(now[id]))
        self._tell("Changed tables", [now[id].name for id in changed])
        self.told += [f"{one.was.name}: {it}" for one in done if one.was for it in one.lost]

    def _drop_kinds(self, but: set[BreedId | None]) -> None:
        """Those that the file no longer has go, unless they are in use or the GM changed them."""
        gone = []
        for id, known in brought(self.before, "breeds", self.id):
            kind, thing = self.world.homebrew.breeds.get(BreedId(id)), Thing("breeds", id)
            if kind and id not in but and not (edited(kind, known) or uses_of(self.world, thing)):
                self.world = without_sources(without(self.world, thing), [f"breeds/{id}"])
                gone.append(kind.name)
        self._tell("Monsters gone", gone)


def _as_written(table: RandomTable) -> object:
    return table.name, table.dice, [(row.low, row.high, row.text) for row in table.rows]
