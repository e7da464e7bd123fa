"""Making a new campaign from a damaged one: the state from the history, or the other way about."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from onemore.contracts.base import BASES
from onemore.drafts import mode_of
from onemore.engine.story import Line
from onemore.engine.world.changes import PLAIN, changes
from onemore.engine.world.creatures import MAKING
from onemore.engine.world.state import World
from onemore.errors import Illegal
from onemore.storage import pictures, records
from onemore.storage.audit import audit, check_entry, check_seats, state_after
from onemore.storage.campaign import Campaign
from onemore.storage.deltas import patched
from onemore.storage.records import Records
from onemore.storage.rows import Json, as_json
from onemore.storage.salvage import Salvage
from onemore.storage.schema import Invalid
from onemore.storage.validation import valid_change, valid_world
from onemore.text import counted, listed, printable, quoted

MOST_NAMED = 10
_MAX_COUNTER = 10**15


def faults_in(salvage: Salvage) -> list[str]:
    """What is wrong with the file; nothing if it is sound."""
    damaged = [digest for digest, data in salvage.pictures.items() if data is None]
    named = _pictures_named(salvage.records.state, damaged)
    if faults := [*(f"There is damage to {one}." for one in named), *salvage.faults]:
        return [printable(fault) for fault in dict.fromkeys(faults)]
    try:
        audit(salvage.records)
    except Invalid as invalid:
        return [f"At {invalid}"]
    return [] if salvage.checksum_holds else ["The state's checksum is wrong."]


def gone_from(salvage: Salvage) -> list[str]:
    """What to call each picture that is in use, though it is known to be gone."""
    state = salvage.records.state
    in_use = pictures.named_in([as_json(state)])
    return _pictures_named(state, [it for it in in_use if salvage.pictures[it] == pictures.GONE])


def _pictures_named(state: Json, digests: list[str]) -> list[str]:
    """What to call those pictures: by each thing that has one, and then the rest together."""
    named, rest = [], set(digests)
    for key, value in state.items() if digests else ():
        if its := set(digests).intersection(pictures.named_in([as_json(value)])):
            name = isinstance(value, dict) and (value.get("title") or value.get("name"))
            named.append(f"the picture of {quoted(str(name or key))}")
            rest -= its
    return named + [f"{counted(len(rest), 'picture')} kept only for undo"] * bool(rest)


def rescue(salvage: Salvage, source: Path, path: Path) -> list[str]:
    """Stores all that is valid of `source` in a new file, with any damaged picture that a backup
    has whole. Gives a line for each thing that was lost."""
    state, entries, seats = salvage.records
    lost: list[str] = []
    whole = _whole_history(salvage)
    if whole is not None:
        world = valid_world(whole, "", trials=1)
        if odd := [quoted(key) for key in state if state[key] != whole.get(key)][:MOST_NAMED]:
            lost.append(f"What the state had for {listed(odd)}, where the history says otherwise.")
        if salvage.last is None and (whole != state or "state" in salvage.cut_short):
            lost.append(f"Any entries of the log after {entries[-1]['id']}, with what they did.")
    else:
        entries = [one for one in entries if _is_valid(one)]
        world = _salvaged(state, entries, "state" not in salvage.cut_short, lost)
        lost += _missing(salvage, entries)
    try:
        check_seats(world, seats)
    except Invalid:
        seats = []
    if "seats" in salvage.cut_short or seats != salvage.records.seats:
        lost.append("The seats: each player joins again.")
    with Campaign.making(path, mode_of(source)) as campaign:
        if whole is not None:
            records.fill(campaign, Records(whole, entries, seats))
        else:
            records.fill(campaign, Records({}, list(records.as_story(entries)), seats))
            told = "The campaign is rescued from a damaged file."
            campaign.record(world, [Line(told, told)], line="doctor --rescue", kind="new")
        unsaved = _save_pictures(campaign, salvage, source)
        lost += [f"{it[0].upper()}{it[1:]}." for it in _pictures_named(whole or state, unsaved)]
        about = [row for row in salvage.about.items() if isinstance(row[1], str) and row[1]]
        campaign.db.executemany("INSERT OR REPLACE INTO tokens VALUES (?, ?)", about)
    campaign.close()
    if "name" in salvage.cut_short:
        lost.append("The campaign's name.")
    return [printable(one) for one in lost]


def _save_pictures(campaign: Campaign, salvage: Salvage, source: Path) -> list[str]:
    """Gives the digests of those that are lost."""
    found = {digest: salvage.pictures.get(digest) for digest in pictures.wanted(campaign.db)}
    saved = dict(pictures.mended(source, found.items()))
    pictures.store(campaign.db, saved.items())
    return [digest for digest, data in saved.items() if not data and found[digest] != data]


def _whole_history(salvage: Salvage) -> Json | None:
    """The state that the history gives, unless something shows that part of it is missing."""
    state, entries, _ = salvage.records
    try:
        whole = state_after(entries)
        valid_world(whole, "")
    except Invalid:
        return None
    agrees = state.items() <= whole.items() if "state" in salvage.cut_short else state == whole
    complete = agrees if salvage.last is None else salvage.last == entries[-1]["id"]
    return whole if complete else None


def _is_valid(entry: Json) -> bool:
    try:
        check_entry(entry, "")
    except Invalid:
        return False
    return True


def _missing(salvage: Salvage, entries: list[Json]) -> Iterator[str]:
    ids = [0, *(one["id"] for one in entries)]
    ids.append((salvage.last or ids[-1]) + 1)
    gaps = [(a + 1, b - 1) for a, b in pairwise(ids) if b > a + 1]
    if gaps:
        named = [str(low) if low == high else f"{low} to {high}" for low, high in gaps[:MOST_NAMED]]
        many = counted(sum(high - low + 1 for low, high in gaps), "entry", "entries")
        yield f"{many} of the log: {listed(named + ['others'] * (len(gaps) > MOST_NAMED))}."
    if salvage.last is None:
        yield f"Any entries of the log after {ids[-2]}."
    if "state" in salvage.cut_short or not salvage.checksum_holds:
        yield "Perhaps some changes that missing entries made: check the sheets."
    yield "Undo, redo and reveal, for everything before the rescue."


def _salvaged(state: Json, entries: list[Json], state_is_whole: bool, lost: list[str]) -> World:
    """A world of each part as the state has it, or else as the entries do. Adds to `lost`."""
    told: Json = {}
    for entry in entries:
        for key, change in entry["changes"].items():
            with suppress(ValueError):  # after a gap, only a whole value is sure to fit
                whole = isinstance(change, list) and len(change) == 2
                told[key] = change[1] if whole else patched(told.get(key), change)
    sources = [state if state_is_whole else told | state, told]
    rules = next((one["rules"] for one in sources if one.get("rules") in [*BASES]), None)
    if rules is None:
        raise Illegal("Too little of that file is left to rescue; go back to a backup.")
    # Until all the parts are in, the counters must not be what keeps one out.
    world = World(rules, serial=_MAX_COUNTER, asked=_MAX_COUNTER)
    parts = [_parts(source) for source in sources]
    for part in sorted(parts[0], key=_order):
        if part in ("rules", "serial", "asked"):
            continue
        for source in parts:
            with suppress(Invalid, KeyError):
                world = valid_change(world, source[part], "", trials=8)
                if source is not parts[0]:
                    lost.append(f"Perhaps the latest changes to {_named(part, source[part])}.")
                break
        else:
            lost.append(f"All of {_named(part, parts[0][part])}.")
    return _with_counters(world, sources[0], lost)


def _parts(values: Json) -> dict[str, Json]:
    parts: dict[str, Json] = {}
    for key, value in values.items():
        if value is not None:
            part = key.rpartition("/")[0] if key.startswith("creatures/") else key
            parts.setdefault(part, {})[key] = value
    return parts


def _order(part: str) -> int:
    """A sort key that puts each part after those that it may name."""
    starts = (*PLAIN, "book", "creatures", "waiting", "")
    if part.startswith(("book/vetoes", "book/rewordings")):
        return len(starts)
    return next(place for place, start in enumerate(starts) if part.startswith(start))


def _named(part: str, values: Json) -> str:
    name = values.get(f"{part}/name")
    return f"the sheet of {quoted(name)}" if isinstance(name, str) else quoted(part)


def _with_counters(world: World, found: Json, lost: list[str]) -> World:
    """The world with counters past every number in use, less characters left half made."""
    asked = {one.who for one in world.waiting}
    gone = [one for one in world.creatures.values() if one.status == MAKING and one.id not in asked]
    lost += [f"The unfinished sheet of {quoted(one.name)}." for one in gone]
    world = world._replace(
        creatures={who: one for who, one in world.creatures.items() if one not in gone}
    )
    state = {key: after for key, (_, after) in changes(None, world).items()}
    for name in ("serial", "asked"):
        count = found[name] if type(found.get(name)) is int else 0
        while not _is_world(state | {name: count}) and count != _MAX_COUNTER:
            count = min(2 * max(count, 0) + 1, _MAX_COUNTER)
        state[name] = count
    return valid_world(state, "", trials=1)


def _is_world(state: Json) -> bool:
    try:
        valid_world(state, "", trials=1)
    except Invalid:
        return False
    return True
