"""The changes to one room that have a name: a monster fewer or more, a weaker one, or a rest."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from onemore.analysis.playtest.knobs import ON, Knob, knobs_of_room, plus
from onemore.analysis.playtest.plans import Plan
from onemore.analysis.playtest.report import deadliest, what_ifs
from onemore.analysis.playtest.running import RunOptions
from onemore.analysis.playtest.shapes import Report
from onemore.errors import Illegal
from onemore.rulesets.core.rooms import room_named

WORTH_EASING = 0.03
"""A smaller risk than this is lost in the noise of a sample."""


class Change(NamedTuple):
    knob: Knob
    to: str
    title: str


def _monsters(knobs: list[Knob], key: str) -> list[tuple[Knob, Knob]]:
    """The count and the HP of each kind, from the least HP up."""
    counts, hps = ([one for one in knobs if one.sort == sort] for sort in ("count", "hp"))
    if not counts:
        raise Illegal(f"Room {key} brings no monsters.")
    return sorted(zip(counts, hps, strict=True), key=lambda pair: int(pair[1].now))


def _recounted(knobs: list[Knob], key: str, by: int) -> Change:
    """Of the least monster there that comes in numbers, or else the least."""
    least = min((count for count, _ in _monsters(knobs, key)), key=lambda one: one.now == "1")
    title = f"one {least.name} {'more' if by > 0 else 'fewer'} in room {key}"
    return Change(least, least.read(plus(least.now, by)), title)


def _weaker(knobs: list[Knob], key: str) -> Change:
    """The greatest monster there has a quarter less HP, wherever it is met."""
    _, hp = _monsters(knobs, key)[-1]
    return Change(hp, str(max(1, int(hp.now) * 3 // 4)), f"a quarter less HP for {hp.name}")


CHANGES: dict[str, Callable[[list[Knob], str], Change]] = {
    "fewer": lambda knobs, key: _recounted(knobs, key, -1),
    "more": lambda knobs, key: _recounted(knobs, key, 1),
    "weaker": _weaker,
    "rest": lambda knobs, key: Change(knobs[-1], ON, f"a night's rest before room {key}"),
}
"""Each is given a room's knobs and its key, and is refused if it can't be made there."""


def _knobs(plan: Plan, word: str) -> tuple[list[Knob], str]:
    if not plan.rooms:
        raise Illegal("That is for an adventure's rooms, and this is a script.")
    id = room_named(plan.world, word)
    if (key := plan.world.homebrew.rooms[id].key) not in (line.words[0] for line in plan.rooms):
        raise Illegal(f"Room {key} isn't on the route.")
    return knobs_of_room(plan.world, id), key


def _changed(plan: Plan, change: Change) -> Plan:
    from onemore.analysis.playtest.turning import turned_plan  # it imports the readers

    return turned_plan(plan, {change.knob.id: change.to})._replace(title=change.title)


def with_change(plan: Plan, name: str, room: str) -> Plan:
    """With one of `CHANGES` made in the room of that key."""
    return _changed(plan, CHANGES[name](*_knobs(plan, room)))


def easings(report: Report, plan: Plan) -> list[Change]:
    """Those that would ease the report's deadliest room, if it is worth easing."""
    worst, found = deadliest(report), []
    risk = max(worst["any_dead"]["p"], worst["party_down"]["p"]) if worst else 0
    if report["stopped"] or not worst or risk < WORTH_EASING:
        return []
    knobs, key = _knobs(plan, worst["key"])
    alone = [one.now for one in knobs if one.sort == "count"] == ["1"]
    for name in ("weaker", "rest") if alone else ("fewer", "weaker", "rest"):
        with suppress(Illegal):
            found.append(CHANGES[name](knobs, key))
    return found


def with_what_ifs(report: Report, plan: Plan, options: RunOptions) -> Report:
    """The report, with `what_if`: how each of its `easings` turns out."""
    if not (changed := [_changed(plan, one) for one in easings(report, plan)]):
        return report
    return report | {"what_if": what_ifs(plan, options, changed)}
