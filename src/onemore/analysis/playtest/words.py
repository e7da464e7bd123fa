"""A report in a GM's words, for the terminal and the page alike."""

from collections.abc import Iterable
from itertools import groupby
from typing import Literal, NamedTuple

from onemore.analysis.playtest import declared
from onemore.analysis.playtest.intervals import Chance, chance
from onemore.analysis.playtest.report import deadliest
from onemore.analysis.playtest.shapes import (
    AtLine,
    Compared,
    FirstTrouble,
    Harm,
    Mishap,
    Outcome,
    Played,
    Report,
    Room,
    Sample,
)
from onemore.engine.odds.chances import percent
from onemore.text import counted, listed

OUTCOMES: dict[Outcome, str] = {
    "party_down": "The whole party goes down",
    "party_lost": "The party is lost",
    "fell_back": "The party falls back from a fight",
    "turned_back": "The party gives up and goes home",
    **{
        declared.any_of(kind): one.outcome
        for kind, one in declared.setbacks().items()
        if one.outcome
    },
}
TRACKS = declared.track_labels()
MOST_ROWS = 8
_GRAVE: tuple[Outcome, ...] = ("any_dead", "party_down")
_ROOM_CHANCES: dict[Literal[Outcome, "reached", "dark"], str] = {
    "reached": "Reached",
    "any_dead": "A death",
    "party_down": "All down",
    "fell_back": "Fall back",
    "any_crack": "A Crack",
    "dark": "Dark",
}
_ROOM_MEANS: dict[Literal["damage", "stress"], str] = {"damage": "Damage", "stress": "Stress"}
_TURNS_OF_EVENTS: dict[str, str] = {
    declared.FELL_BACK: "they fall back",
    declared.CAMPED: "they camp",
    declared.TURNED_BACK: "they go home",
    declared.PARTY_DOWN: "the party is down",
}


class Grid(NamedTuple):
    title: str
    head: tuple[str, ...]
    rows: list[tuple[str, ...]]
    note: str = ""
    wordy: tuple[int, ...] = (0,)
    """The columns that hold words, and not numbers."""


def place(in_adventure: bool, line: int, text: str) -> str:
    """A room, or a script's line."""
    return (text if line else "Setting out") if in_adventure else f"{line}: {text}"


def _place(report: Report, row: AtLine) -> str:
    return place(bool(report["rooms"]), row["line"], row["text"])


def between(one: Chance) -> str:
    return f"{one['low']:.1%} to {one['high']:.1%}"


def one_in(p: float) -> str:
    if p in (0, 1):
        return "every run" if p else "no run"
    if p > 0.95:
        return "almost every run"
    return f"{round(p * 10)} runs of 10" if p >= 0.25 else f"1 run of {float(f'{1 / p:.2g}'):,.0f}"


def lower(label: str) -> str:
    return label[0].lower() + label[1:]


def outcomes(*reports: Played) -> dict[Outcome, str]:
    """The outcomes worth showing, with their labels: the usual ones, and any other that came."""

    def chances(key: Outcome) -> list[float]:
        return [one["outcomes"][key]["p"] for one in reports]

    shown: set[Outcome] = {"party_down", *(key for key in OUTCOMES if any(chances(key)))}
    shown.update(*(one["likely"] for one in reports))
    shown.discard("party_lost")
    if chances("party_lost") != chances("party_down"):
        shown.add("party_lost")
    return {key: label for key, label in OUTCOMES.items() if key in shown}


def terms(report: Report, seeded: bool = True) -> str:
    """The seed is for whoever can give it again."""
    runs = counted(report["runs"], "run") + " (stopped early)" * report["stopped"]
    rulings = (f"{name}: {value}".replace("_", " ") for name, value in report["rulings"].items())
    return " · ".join((runs, report["rules"], *rulings, *[f"seed {report['seed']}"] * seeded))


def ranged(report: Report) -> Grid:
    if not report["range"]:
        return Grid("", (), [])
    careless, careful = report["range"]
    every = careless, report, careful
    rows = [
        (label, *(percent(one["outcomes"][key]["p"]) for one in every))
        for key, label in outcomes(*every).items()
        if any(one["outcomes"][key]["p"] for one in every)
    ]
    margin = chance(careless["runs"] // 2, careless["runs"])
    note = " ".join(
        f"{one['title'].title()}: {lower(one['conduct'][one['title']])}" for one in report["range"]
    )
    note += (
        f" Each played {counted(careless['runs'], 'run')}, so is good to about "
        f"{(margin['high'] - margin['low']) * 50:.0f} points."
    )
    return Grid(
        "How much does their play matter?",
        ("Outcome", "Careless", "Sensible", "Careful"),
        rows,
        note,
    )


def _room(room: Room) -> str:
    return f"{room['key']}. {room['name']}"


def _in_prose(room: Room) -> str:
    return f"room {room['key']}" + f" ({room['name']})" * bool(room["name"])


def or_dash(p: float) -> str:
    return percent(p) if p else "–"


def rooms(report: Report) -> Grid:
    """With only the columns in which something happens."""
    every = report["rooms"]
    columns = {}
    for key, head in _ROOM_CHANCES.items():
        chances = [one[key]["p"] for one in every]
        if key in ("reached", "any_dead") or any(chances):
            columns[head] = [*map(or_dash, chances)]
    for kind, head in _ROOM_MEANS.items():
        if any(means := [one[kind] for one in every]):
            columns[head] = [f"{mean:.1f}" if mean else "–" for mean in means]
    if partly := {one["key"] for one in report["unplayed"]}:
        columns["Played"] = ["in part" * (one["key"] in partly) for one in every]
    note = (
        "Each is out of all the runs, and counts the way to the room and whatever wandered in. "
        "Damage and Stress are the whole party's, on average."
    )
    rows = list(zip(map(_room, every), *columns.values(), strict=True))
    return Grid("Room by room", ("Room", *columns), rows, note)


def findings(report: Report) -> list[str]:
    """Which room kills, where the Stress comes from, and when light and food run out."""
    if not (every := report["rooms"]):
        return []
    found = []
    if (worst := deadliest(report)) is None:
        found.append("Nothing that was played kills." if report["unplayed"] else "No room kills.")
    elif worst["any_dead"]["p"]:
        found.append(
            f"The deadliest is {_in_prose(worst)}: someone dies there in "
            f"{percent(worst['any_dead']['p'])} of runs."
        )
    else:
        found.append(f"Nobody dies, but the party most often goes down in {_in_prose(worst)}.")
    if total := sum(one["stress"] for one in every):
        most = max(every, key=lambda one: one["stress"])
        found.append(
            f"The most Stress, {most['stress'] / total:.0%} of it, comes in {_in_prose(most)}."
        )
    for what, one in report["runs_out"].items():
        found.append(
            f"The {what} runs out in {percent(one['p'])} of runs, typically by room {one['room']}."
        )
    return found + [f"The {what} lasts in every run." for what in report["lasts"]]


def stress_from(report: Report) -> Grid:
    total = report["spread"]["stress"]
    rows: list[tuple[str, ...]] = [
        (
            "an ally's Crack or Insanity" if one["allies"] else one["cause"] or "no cause given",
            f"{one['stress']:.2f}",
            percent(one["stress"] / total),
        )
        for one in report["stress_from"][:MOST_ROWS]
    ]
    head = ("Cause", "Stress in a run", "Share")
    return Grid("Where does the Stress come from?", head, rows if rows[1:] else [])


def samples(report: Report) -> dict[Sample, tuple[str, str]]:
    """For the typical and the worst run: a heading, and what went wrong in it."""

    rooms = report["rooms"]

    def told(one: Mishap) -> str:
        kind = one["what"]
        return _TURNS_OF_EVENTS.get(kind) or f"{one['who']} {declared.setbacks()[kind].told}"

    def summary(incidents: list[Mishap]) -> str:
        def where(one: Mishap) -> str:
            return f"In {_in_prose(rooms[one['line'] - 1])}" if rooms else f"At line {one['line']}"

        scenes = groupby(incidents, key=where)
        parts = (f"{at}, {listed(dict.fromkeys(map(told, its)))}." for at, its in scenes)
        return " ".join(parts) or "Nothing goes badly wrong."

    heads: dict[Sample, str] = {"typical": "A typical run", "worst": "The worst run"}
    return {
        which: (f"{head} (run {report[which]})", summary(report["samples"][which]))
        for which, head in heads.items()
    }


def tuned(report: Report) -> str:
    tune = report["tune"]
    outcome, target = tune["outcome"], f"{tune['target'] * 100:g}%"
    return (
        f"With the marked number at {tune['value']}, {lower(OUTCOMES[outcome])} in "
        f"{percent(report['outcomes'][outcome]['p'])} of runs: the nearest to {target}."
    ) + " No value tried reaches it; widen --over." * (not tune["reached"])


def spread(report: Report) -> str:
    found = report["spread"]
    if not found["from_allies"]:
        return "No Stress passed from ally to ally." * bool(found["stress"])
    hops = found["hops"]
    far = "It never went on through a second."
    if len(hops) > 2:
        far = (
            f"In {one_in(sum(hops[2:]))} it went on through a second, and the longest chain had "
            f"{len(hops) - 1} links."
        )
    return (
        f"Stress passed from one ally to another in {one_in(1 - hops[0])}, and "
        f"{percent(found['from_allies'] / found['stress'])} of all Stress came that way. {far}"
    )


def characters(report: Report) -> Grid:
    everyone = report["characters"]
    fates = [fate for fate in declared.fates() if any(its[fate] for its in everyone.values())]
    rows = [(name, *(percent(its[f]) for f in fates)) for name, its in everyone.items() if fates]
    head = ("Character", *map(str.title, fates))
    return Grid(
        "Who suffers?", head, rows, "Lost is dead, homicidal or consumed." * ("lost" in fates)
    )


def first_trouble(report: Report) -> Grid:
    def row(one: FirstTrouble) -> tuple[str, ...]:
        who = (f"{name} {percent(p)}" for name, p in list(one["who"].items())[:4])
        what = next(iter(one["what"]))
        line = _place(report, one)
        return line, percent(one["p"]), declared.setbacks()[what].noun, ", ".join(who)

    rows = list(map(row, report["first_trouble"][:MOST_ROWS]))
    note = f"Nothing went wrong in {percent(1 - report['stages'][-1]['trouble'])} of runs."
    head = ("Room" if report["rooms"] else "Line", "Runs", "Mostly", "For whom")
    return Grid("Where does it first go wrong?", head, rows, note, (0, 2, 3))


def harm(report: Report) -> Grid:
    def row(one: Harm) -> tuple[str, ...]:
        did = (
            f"{mean * 100:,.1f}" if mean else "–"
            for mean in (one["stress"], one["damage"], one["crack"])
        )
        return one["name"], percent(one["p"]), *did, percent(one["lost"])

    head = ("Crack or Insanity", "Runs", "Stress", "Damage", "Cracks", "Then lost")
    note = (
        "Stress, damage and Cracks are what it caused in 100 runs. Then lost is how many of those "
        "who had it were lost, to any cause."
    )
    return Grid("What did the most harm?", head, list(map(row, report["harm"][:MOST_ROWS])), note)


class Difference(NamedTuple):
    """One outcome as it was and as it is with a change, in words."""

    before: str
    after: str
    points: str
    interval: str
    verdict: str


def before(other: Compared, key: Outcome) -> float:
    """Its chance without the change, in the runs that both played."""
    return round(abs(other["outcomes"][key]["p"] - other["difference"][key]["p"]), 9)


def difference(other: Compared, key: Outcome) -> Difference:
    by, after = other["difference"][key], other["outcomes"][key]["p"]
    p, low, high = (f"{p * 100:+.1f}".replace("-", "−") for p in (by["p"], by["low"], by["high"]))
    verdict = "likelier" if by["low"] > 0 else "rarer" if by["high"] < 0 else "unclear"
    return Difference(f"{before(other, key):.1%}", f"{after:.1%}", p, f"{low} to {high}", verdict)


def gravest(*reports: Played) -> Outcome:
    """What a change is judged by: a death, unless the party only ever goes down without one."""
    dead, down = (any(it["outcomes"][key]["p"] for it in reports) for key in _GRAVE)
    return "party_down" if down and not dead else "any_dead"


def compared(report: Report) -> list[Grid]:
    def grid(other: Compared, keys: Iterable[Outcome]) -> Grid:
        head = ("Outcome", "As given", "Then", "Points", "95% interval", "So it is")
        note = f"Both played the same {counted(other['runs'], 'seed')}."
        rows = [(OUTCOMES[key], *difference(other, key)) for key in keys]
        return Grid(f"What if {other['title']}?", head, [*rows], note, (0, 5))

    grids = [grid(other, outcomes(report, other)) for other in report.get("compare", ())]
    if tried := report.get("what_if"):
        key, first = gravest(report), grid(tried[0], ())
        rows = [(other["title"], *difference(other, key)) for other in tried]
        head = (f"{OUTCOMES[key]}, with", *first.head[1:])
        grids.append(first._replace(title="What would one change do?", head=head, rows=[*rows]))
    return grids


def refused(report: Report) -> Grid:
    rows: list[tuple[str, ...]] = [
        (where + _place(report, one), f"{one['runs']:,}", one["error"])
        for its in (report, *report.get("compare", ()))
        for where in ["" if its is report else f"With {its['title']}, "]
        for one in its["refused"]
    ]
    note = "A refused command changed nothing, and its run went on."
    return Grid("What was refused?", ("Where", "Runs", "For example"), rows, note, (0, 2))


def skipped(report: Report) -> str:
    if not (times := sum(one["times"] for one in report["skipped"])):
        return ""
    return f"Skipped in all, as someone was out of play: {counted(times, 'command')}."
