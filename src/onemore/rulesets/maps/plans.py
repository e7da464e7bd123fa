"""What the players have seen of a plan: their rooms, the passages that open off those, and the
ways by which they came."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from onemore.engine.world.maps import Chamber, Door, Plan, Point

_SEEN_THROUGH = ("open", "arch", "stairs")


class Way(NamedTuple):
    to: int
    """A chamber, by its place in the plan."""
    door: Door | None = None
    """None where two chambers touch."""


def _edge(one: Chamber) -> Iterator[Point]:
    for x in range(one.x, one.x + one.width):
        yield from ((x, one.y), (x, one.y + one.height - 1))
    for y in range(one.y, one.y + one.height):
        yield from ((one.x, y), (one.x + one.width - 1, y))


@lru_cache(32)
def _joins(plan: Plan) -> tuple[dict[int, list[Way]], dict[Door, list[int]]]:
    """The ways out of each chamber, and the chambers at each door."""
    at = {cell: number for number, one in enumerate(plan.chambers) for cell in _edge(one)}
    beside = {door: [at[cell] for cell in door.sides if cell in at] for door in plan.doors}
    pairs = [(ends[0], ends[1], door) for door, ends in beside.items() if len(ends) == 2]
    touching = (
        (here, at.get(it)) for (x, y), here in at.items() for it in ((x + 1, y), (x, y + 1))
    )
    ways = defaultdict[int, list[Way]](list)
    for one, other, door in pairs:
        ways[one].append(Way(other, door))
        ways[other].append(Way(one, door))
    for one, next_to in dict.fromkeys(touching):
        if next_to is not None and next_to != one:
            ways[one].append(Way(next_to))
            ways[next_to].append(Way(one))
    return ways, beside


def chambers_at(plan: Plan, door: Door) -> list[int]:
    return _joins(plan)[1][door]


def in_view(
    plan: Plan, start: Collection[int], barred: Collection[int], hidden: Collection[Door]
) -> set[int]:
    """Those chambers, and the passages that no door shuts off from them, but for the `barred`."""
    ways, seen, waiting = _joins(plan)[0], set(start), [*start]
    while waiting:
        for to, door in ways[waiting.pop()]:
            clear = not door or (door.kind in _SEEN_THROUGH and door not in hidden)
            if clear and to not in seen and to not in barred and plan.chambers[to].is_passage:
                seen.add(to)
                waiting.append(to)
    return seen


def way_between(
    plan: Plan,
    start: Sequence[int],
    goals: Collection[int],
    barred: Collection[int],
    shut: Collection[Door],
) -> list[int]:
    """The fewest chambers from any of `start` to any of the `goals`; none if there is no way."""
    ways, came_from, waiting = _joins(plan)[0], dict.fromkeys(start, -1), deque(start)
    while waiting:
        if (here := waiting.popleft()) in goals:
            path = [here]
            while (here := came_from[here]) >= 0:
                path.append(here)
            return path
        for to, door in ways[here]:
            if to not in came_from and to not in barred and door not in shut:
                came_from[to] = here
                waiting.append(to)
    return []


def seen_chambers(
    plan: Plan,
    walked: Sequence[Sequence[int]],
    shown: Collection[int],
    barred: Collection[int],
    hidden: Collection[Door],
) -> set[int]:
    """`walked` has the chambers of each room entered, in turn; `shown`, those of the rooms that
    were only shown; and `barred`, those of every other room. `hidden` doors are still secret."""
    secret = {door for door in plan.doors if door.kind == "secret"}
    entrance = chambers_at(plan, plan.doors[0]) if plan.doors else []
    seen = set[int]()
    for room in walked:
        # By a secret door only if need be, or finding one would move a way that was walked.
        ways = (way_between(plan, room, seen or entrance, barred, it) for it in (secret, ()))
        seen.update(room, next(filter(None, ways), ()))
    return in_view(plan, seen, barred, hidden).union(shown)


def cut_out(plan: Plan, seen: Collection[int], hidden: Collection[Door]) -> tuple[Plan, Point]:
    """A plan of only those chambers and their doors, with nothing to tell where the rest lies; and
    how far it has been moved."""
    chambers = sorted(plan.chambers[one] for one in seen)
    doors = sorted(
        door
        for door in plan.doors
        if door not in hidden and any(one in seen for one in chambers_at(plan, door))
    )
    things: list[Chamber | Door] = [*chambers, *doors]
    dx, dy = 1 - min(one.x for one in things), 1 - min(one.y for one in things)

    def inside(points: Sequence[Point]) -> tuple[Point, ...]:
        return tuple(
            (x + dx, y + dy)
            for x, y in points
            if any(0 <= x - it.x < it.width and 0 <= y - it.y < it.height for it in chambers)
        )

    part = Plan(
        tuple(one._replace(x=one.x + dx, y=one.y + dy) for one in chambers),
        tuple(one._replace(x=one.x + dx, y=one.y + dy) for one in doors),
        inside(plan.columns),
        inside(plan.water),
    )
    return part, (dx, dy)
