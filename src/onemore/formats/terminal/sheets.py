"""A sheet, and the party at a glance, within 80 columns."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from onemore.contracts.display import Detail, Display, Marks, Slot, SlotList, Vital, out_of
from onemore.contracts.sheet import FightView, Sheet
from onemore.engine.durations import time_of_day
from onemore.engine.world.creatures import IN_PLAY, STASH
from onemore.engine.world.rulings import unusual
from onemore.engine.world.state import World
from onemore.formats.display import display
from onemore.rulesets.core.hiding import kind_of
from onemore.rulesets.core.rooms import hidden_in, place_of
from onemore.text import few

MOST_PIPS = 8
"""More uses than this are shown as a number."""


def _table(*headings: str) -> Grid:
    table = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for place, heading in enumerate(headings):
        table.add_column(Text(heading), justify="right" if place else "left", overflow="fold")
    return table


def _number(vital: Vital) -> Text:
    whole = vital.full is None or (vital.value == vital.full and not vital.rises)
    return Text.assemble(
        (str(vital.value), "bold red" if vital.low else ""), "" if whole else f"/{vital.full}"
    )


def _columns(shown: Display, minor: bool) -> dict[str, Text]:
    """What changes in play, by its heading."""
    vitals = (*shown.stats, *shown.vitals)
    return {one.short or one.label: _number(one) for one in vitals if minor or not one.minor}


def _timed(name: str, detail: Detail) -> str:
    return f"{name} ({detail.when})" if detail.when else name


def _states(sheet: Sheet, shown: Display) -> list[str]:
    return [
        *([sheet["status"].upper()] if sheet["status"] not in ("active", STASH) else []),
        *(f"{one.label} {_number(one)}" for one in shown.vitals if one.minor),
        *(_timed(one.brief, one) for one in shown.details if one.brief),
    ]


class _Row(NamedTuple):
    """One creature, or a crowd, where many are listed."""

    name: str
    numbers: dict[str, Text]
    states: str
    in_play: bool
    how_many: str = ""


def _lone(sheet: Sheet, shown: Display) -> _Row:
    states = ", ".join(_states(sheet, shown))
    return _Row(sheet["name"], _columns(shown, minor=False), states, sheet["status"] in IN_PLAY)


def _crowd(kind: str, members: Sequence[tuple[Sheet, Display]]) -> _Row:
    """One row for a kind: the sums of those in play, their shared states, and each one's own."""
    standing = [shown for sheet, shown in members if sheet["status"] in IN_PLAY]
    numbers = _columns(members[0][1], minor=False)
    for alike in zip(*(one.vitals for one in standing), strict=True):
        if alike[0].full is not None:
            value, full = sum(int(it.value) for it in alike), sum(it.full or 0 for it in alike)
            numbers[alike[0].short or alike[0].label] = _number(out_of("", value, full))
    states = [_states(*one) for one in members]
    theirs = [_states(*one) for one in members if one[0]["status"] in IN_PLAY] or states
    shared = [state for state in theirs[0] if all(state in others for others in theirs)]
    numbered = defaultdict(list)
    for (sheet, shown), own in zip(members, states, strict=True):
        hp = [f"{_number(it)} {it.label}" for it in shown.vitals[:1] if sheet["status"] in IN_PLAY]
        told = ", ".join(hp + [state for state in own if state not in shared])
        numbered[told].append(sheet["name"].replace(f"{kind} ", "#", 1))
    parts = [", ".join(shared), *(f"{' '.join(who)} {it}" for it, who in numbered.items() if it)]
    count = f"{len(standing)}/{len(members)}" if len(standing) < len(members) else len(members)
    return _Row(kind, numbers, " · ".join(filter(None, parts)), bool(standing), f" ×{count}")


def _crowds(world: World, monsters: Sequence[Sheet]) -> list[_Row]:
    """The monsters' rows. Those of one kind whose fixed numbers are the same share one, but for
    those hidden in other rooms."""
    everyone, crowds, rows = {one.name: one for one in world.monsters()}, defaultdict(list), []
    for sheet in monsters:
        me, shown = everyone[sheet["name"]], display(world, sheet)
        fixed = tuple((it.label, it.value if it.full is None else None) for it in shown.vitals)
        crowds[kind_of(me), hidden_in(world, me), fixed].append((sheet, shown))
    for (kind, where, _), its in crowds.items():
        row = _crowd(kind, its) if its[1:] else _lone(*its[0])
        rows.append(row._replace(states=f"in {where} · {row.states}") if where else row)
    return rows


def _stash(world: World, sheet: Sheet) -> _Row:
    shown = display(world, sheet)
    slots = [slot for store in shown.stores for slot in store.slots]
    loose = [slot for store in shown.stores for slot in store.loose]
    things = Counter(one.text for one in (*slots, *loose) if one.text and not one.continues)
    held = ", ".join(name + f" ×{count}" * (count > 1) for name, count in things.items())
    me = next(one for one in world.stashes() if one.name == sheet["name"])
    where = place_of(world, me)
    held = " · ".join(filter(None, ("secret" * me.secret, where and f"in {where}", held)))
    free = {"Free slots": Text(str(sum(not one.text for one in slots)))}
    return _Row(sheet["name"], _columns(shown, minor=False) | free, held, True)


def _roster(heading: str, rows: Sequence[_Row]) -> Iterator[RenderableType]:
    if not rows:
        return
    headings = list(dict.fromkeys(name for row in rows for name in row.numbers))
    table = _table(heading, *headings)
    for row in rows:
        cells = (row.numbers.get(name, "-") for name in headings)
        table.add_row(
            Text(row.name + row.how_many, "bold"), *cells, style="" if row.in_play else "dim"
        )
    yield Text()
    yield table
    yield from (Text.assemble((f"{it.name}: ", "bold"), it.states) for it in rows if it.states)


def whose_turn(fight: FightView) -> str:
    """As in 'round 2 · up: Ana and Bo'."""
    return f"round {fight['round']} · up: {few(fight['up'], 4) or 'nobody'}"


def _order(fight: FightView | None) -> Iterator[RenderableType]:
    if not fight:
        return
    yield Text()
    yield Text(whose_turn(fight).replace("round", "Round", 1), "bold")
    groups = {"Before": fight["before"], "Monsters": fight["monsters"], "After": fight["after"]}
    for label, names in groups.items():
        each = (name + " (acted)" * (name in fight["acted"]) for name in names)
        yield from [Text.assemble((f"{label}: ", "bold"), ", ".join(each))] * bool(names)


def glance(
    world: World,
    characters: Sequence[Sheet],
    monsters: Sequence[Sheet],
    stashes: Sequence[Sheet],
    fight: FightView | None,
) -> RenderableType:
    """The campaign's settings and time, a row for each of those sheets, and any fight's order."""
    ruled = [f"{key}={it}" for key, it in unusual(world.rulings).items()]
    head = [world.rules, *ruled, f"session {world.session}", time_of_day(world.clock)]
    return Group(
        Text(" · ".join(head), "bold"),
        *([] if characters else [Text("Nobody is here yet: try 'sample' or 'add Ana'.")]),
        *_roster("Party", [_lone(one, display(world, one)) for one in characters]),
        *_roster("Monsters", _crowds(world, monsters)),
        *_roster("Stashes", [_stash(world, one) for one in stashes]),
        *_order(fight),
    )


def _held(slot: Slot) -> Text:
    if slot.continues:
        return Text(f"└ {slot.text}", "dim")
    uses, notes = slot.uses or 0, ", ".join(filter(None, (slot.state, slot.about)))
    return Text.assemble(
        (slot.text, "magenta" if slot.kind else "") if slot.text else ("·", "dim"),
        (f" {'●' * uses}" if 0 < uses <= MOST_PIPS else f" ×{uses}" * bool(uses), "cyan"),
        (notes and f" ({notes})", "green" if slot.state else "dim"),
    )


def _slot(slot: Slot | None, marks: Marks | None) -> Text:
    if slot is None:
        return Text()
    marked = f" {marks.name[0]}" * slot.marks if marks else ""
    return Text.assemble((f"{slot.number or '+':>2} ", "dim"), _held(slot), (marked, "bold red"))


def _slots(stores: Sequence[SlotList]) -> Grid:
    table = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for one in stores:
        key = f" ({one.marks.name[0]} marks {one.marks.name})" if one.marks else ""
        table.add_column(one.store.title() + key, overflow="fold", min_width=30)
    for row in zip_longest(*((*one.slots, *one.loose) for one in stores)):
        table.add_row(*(_slot(slot, one.marks) for slot, one in zip(row, stores, strict=True)))
    return table


def _pips(detail: Detail) -> str:
    if not detail.uses:
        return ""
    left, most = detail.uses
    return f" {'●' * left}{'○' * (most - left)}" if 0 < most <= MOST_PIPS else f" {left}/{most}"


def sheet(world: World, sheet: Sheet, advice: Sequence[str]) -> RenderableType:
    """The whole of a sheet, and then those lines of advice."""
    shown = display(world, sheet)
    numbers = _columns(shown, minor=True)
    table = _table(*numbers)
    table.add_row(*numbers.values())
    details = [
        Text.assemble(
            (_timed(one.title, one), "bold"), (_pips(one), "cyan"), one.text and f": {one.text}"
        )
        for one in shown.details
    ]
    about = " · ".join((sheet["status"], *shown.facts))
    return Group(
        Text.assemble((sheet["name"], "bold reverse"), " ", about),
        *([Group(Text(), table)] if numbers else []),
        *([Group(Text(), _slots(shown.stores))] if shown.stores else []),
        *([Text()] if details or advice else []),
        *details,
        *(Text(line, "cyan") for line in advice),
    )
