"""A report's first screen: how much was played and how it went, the chances, and the rooms."""

from collections import defaultdict
from typing import NamedTuple

from onemore.analysis.playtest.assumptions import in_rooms
from onemore.analysis.playtest.intervals import Chance
from onemore.analysis.playtest.report import coverage, on_arriving
from onemore.analysis.playtest.shapes import Outcome, Paired, Played, Report, Room
from onemore.analysis.playtest.words import OUTCOMES, lower, one_in, outcomes
from onemore.text import counted

IN_A_ROOM: dict[Outcome, str] = {
    "any_dead": "A death",
    "party_down": "All down",
    "any_crack": "A Crack",
    "fell_back": "Fall back",
}
"""The outcomes that the chart of rooms can show, the first always."""
MOST_COLUMNS = 3
ENOUGH = 100
"""Runs. Of fewer, the headline says only what went wrong."""
RARE = 0.02
"""What is no graver than a setback, and rarer than this, stays off the first screen."""


def as_changed(report: Report, paired: Paired) -> Report:
    """The report with the chances and the rooms that a change gives."""
    its, rooms = paired["change"], paired["after"]
    found = report | {"outcomes": its["outcomes"], "refused": its["refused"], "runs": its["runs"]}
    counts = coverage(report["coverage"]["rooms"], rooms, report["unplayed"])
    return found | {"rooms": rooms, "coverage": counts, "stopped": False}


def headline(report: Report, paired: Paired | None = None) -> str:
    """How much of an adventure was played, and then how that went, with any change."""
    report = as_changed(report, paired) if paired else report
    verdict = f"With your changes, {lower(_verdict(report, ''))}" if paired else _verdict(report)
    return " ".join(filter(None, (_coverage(report), verdict)))


def _coverage(report: Report) -> str:
    every, route, whole = (report["coverage"][key] for key in ("rooms", "route", "whole"))
    if not route:
        return ""
    if route == 1:
        played = f"Room {report['rooms'][0]['key']} was played in {'full' if whole else 'part'}"
    elif whole == route:
        played = f"{f'All {route}' if route > 2 else 'Both'} rooms were played in full"
    else:
        some = f"Only {whole} of {route} rooms" if whole else f"None of the {route} rooms"
        played = f"{some} {'were' if whole > 1 else 'was'} played in full"
    partly = [one["key"] for one in report["unplayed"] if route > 1]
    reached = {one["key"] for one in report["rooms"] if one["reached"]["p"]}
    unreached = [one["key"] for one in report["rooms"] if one["key"] not in reached]
    why = [f"something is left out of {in_rooms(partly)}"] * bool(partly)
    why += [f"no run reached {in_rooms(unreached)}"] * bool(unreached)
    off = every - route
    more = f" {counted(off, 'other room')} {'are' if off > 1 else 'is'} not on this route."
    return f"{played}{': ' * bool(why)}{', and '.join(why)}.{more * bool(off)}"


def _troubles(report: Played) -> list[str]:
    """That the party goes down, that someone dies, the likeliest setback, and that they give up."""
    p = {key: one["p"] for key, one in report["outcomes"].items()}
    likeliest = max((key for key in p if key.startswith("any_")), key=lambda key: p[key])
    first: tuple[Outcome, ...] = ("party_down", "any_dead", likeliest)
    told = [key for key in dict.fromkeys(first) if p[key]]
    if p["turned_back"] > (RARE if told else 0):
        told.append("turned_back")
    return [f"{lower(OUTCOMES[key])} in {one_in(p[key])}" for key in told]


def _verdict(report: Report, even_so: str = "Even so, ") -> str:
    """It never speaks well of an adventure that wasn't played whole, or often enough."""
    *others, last = _troubles(report) or [""]
    trouble = ", ".join((*others, f"and {last}")) if others else last
    if not trouble and any(one["injured"] for one in report["characters"].values()):
        trouble = "some runs leave injuries"
    partly = report["unplayed"] or report["refused"]
    if trouble and partly:
        return f"{even_so}{trouble}."
    if trouble and (report["outcomes"]["party_down"]["p"] or report["runs"] < ENOUGH):
        return f"{trouble[0].upper()}{trouble[1:]}."
    if trouble:
        return f"No run brings the whole party down, but {trouble}."
    if report["runs"] < ENOUGH:
        return f"It takes more than {counted(report['runs'], 'run')} to call it safe."
    if partly:
        return "What was played cost no life, which says nothing of what wasn't."
    if report["rooms"] and not any(one["damage"] or one["stress"] for one in report["rooms"]):
        return "Nothing there did any harm; if it should, see that its dangers were found."
    so_far = report["coverage"]["route"] < report["coverage"]["rooms"]
    return f"Everyone comes through{' what was played' * so_far}, in every run."


def chances(report: Report, changed: Played | None) -> dict[Outcome, str]:
    """The outcomes for the first screen. Of an adventure's, the rare are left off."""
    both = (report, changed or report)
    came = {key for one in both for key, it in one["outcomes"].items() if it["p"] > RARE}
    came.update(("party_down", "any_dead") if report["rooms"] else OUTCOMES)
    return {key: label for key, label in outcomes(*both).items() if key in came}


class RoomRow(NamedTuple):
    key: str
    title: str
    left_out: list[str]
    reached: float
    figures: list[tuple[Chance | None, Chance | None]]
    """For each column, before any change and after it. None is for a room that no run reached."""

    @property
    def risk(self) -> float:
        """Of a death."""
        after = self.figures[0][1]
        return after["p"] if after else 0


class RoomChart(NamedTuple):
    heads: list[str]
    rows: list[RoomRow]


def room_chart(report: Report, paired: Paired | None = None) -> RoomChart:
    """Each room's danger for a party that comes to it."""
    runs = paired["change"]["runs"] if paired else report["runs"]
    before, after = (paired["before"], paired["after"]) if paired else (report["rooms"],) * 2
    left_out = defaultdict[str, list[str]](list)
    for one in report["unplayed"]:
        left_out[one["key"]].append(one["what"])

    def most(key: Outcome) -> float:
        return max(one[key]["p"] for one in (*before, *after))

    others = sorted((key for key in [*IN_A_ROOM][1:] if most(key)), key=most, reverse=True)
    keys = [key for key in IN_A_ROOM if key in ("any_dead", *others[: MOST_COLUMNS - 1])]

    def row(was: Room, now: Room) -> RoomRow:
        figures = [(on_arriving(was, key, runs), on_arriving(now, key, runs)) for key in keys]
        title = f"{now['key']}. {now['name']}"
        return RoomRow(now["key"], title, left_out[now["key"]], now["reached"]["p"], figures)

    return RoomChart([IN_A_ROOM[key] for key in keys], [*map(row, before, after)])
