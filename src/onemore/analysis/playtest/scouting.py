"""The danger of the room that the party is in, from a quick playtest of what is left of it."""

import time

from onemore.analysis.playtest.overview import IN_A_ROOM
from onemore.analysis.playtest.report import playtest
from onemore.analysis.playtest.routes import planned_rooms
from onemore.analysis.playtest.running import RunOptions
from onemore.analysis.playtest.words import lower
from onemore.engine.odds.chances import percent
from onemore.engine.world.state import World
from onemore.errors import Refused
from onemore.rulesets.core.occupants import due_in
from onemore.rulesets.core.room_buttons import buttons_in
from onemore.text import counted

RUNS = 200
MOST_SECONDS = 3
"""Of processor time. A great crowd gets fewer runs."""


def has_more_to_play(world: World) -> bool:
    """Whether the party's room has a monster, a beat, a hazard or an open question left."""
    id = world.situation.room
    unused = (not one.used for one in buttons_in(world, id))
    return bool(world.foes() or world.waiting or due_in(world, id) or any(unused))


def danger_in_words(world: World) -> str:
    """As in 'a death 15% · a Crack 30% · 13 damage', for a sensible party that plays it all out."""
    until = time.process_time() + MOST_SECONDS
    options = RunOptions(RUNS, ranged=False, cancelled=lambda: time.process_time() > until)
    try:
        report = playtest(planned_rooms(world, [world.situation.room]), options)
    except Refused:
        return "it can't be played; the Forecast says why"
    [room] = report["rooms"]
    found = [
        f"{lower(label)} {percent(room[key]['p'])}"
        for key, label in IN_A_ROOM.items()
        if room[key]["p"]
    ]
    if not room["any_dead"]["p"]:
        found.insert(0, f"no death in {counted(report['runs'], 'run')}")
    found += [f"{room['damage']:.0f} damage"] * (room["damage"] >= 0.5)
    return "played in part: " * bool(report["unplayed"]) + " · ".join(found)
