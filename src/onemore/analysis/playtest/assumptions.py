"""Each thing that a playtest decided for the players or the GM, as sentences."""

from collections import Counter
from collections.abc import Iterable, Iterator

from onemore.analysis.playtest import declared
from onemore.analysis.playtest.plans import Plan
from onemore.analysis.playtest.policies import POLICIES
from onemore.analysis.playtest.script import FIGHT, ROOM, Line, every_line
from onemore.analysis.playtest.tactics import TACTICS
from onemore.engine.world.adventures import room_key
from onemore.engine.world.creatures import Creature
from onemore.engine.world.state import World
from onemore.text import counted, listed

MOST_NAMED = 8


def few(words: Iterable[str]) -> str:
    """Listed, with a count for those past the first few."""
    every = list(dict.fromkeys(words))
    rest = len(every) - MOST_NAMED
    return listed(every if rest < 2 else [*every[:MOST_NAMED], f"{rest} more"])


def in_rooms(keys: Iterable[str]) -> str:
    """As in 'rooms 1, 2 and 5'."""
    every = [*dict.fromkeys(keys)]
    return f"room{'s' * (len(every) > 1)} {few(every)}"


def crowd(monsters: Iterable[Creature]) -> str:
    """Those monsters counted by kind, as in 'Ogre and Goblin ×3'."""
    kinds = Counter(one.name.rstrip("0123456789").strip() or one.name for one in monsters)
    return few(f"{name} ×{many}" if many > 1 else name for name, many in kinds.items())


def as_gm(world: World) -> str:
    return " ".join(filter(None, (one.as_gm(world) for one in declared.in_play(world))))


def _fights(plan: Plan) -> list[Line]:
    return [line for line in every_line(plan.lines) if line.kind in (FIGHT, ROOM)]


def conduct(plan: Plan, policy: str) -> str:
    """What the policy does, as far as this plan gives it the chance."""
    fights = _fights(plan)
    return POLICIES[policy].about(
        bool(fights), any(line.words for line in fights), bool(plan.rooms)
    )


def assumptions(plan: Plan) -> list[str]:
    found, fights = [*_party(plan), *_policies(plan)], _fights(plan)
    if fights:
        found += _tactics(plan)
    if any(not line.words for line in fights):
        found.append(
            "A 'fight' goes on until a side is down or the monsters flee; only 'fight --flee' lets "
            "the party fall back, and it eats and rests only where the script says."
        )
    return [*found, *plan.notes, *filter(None, [as_gm(plan.cast)])]


def _party(plan: Plan) -> Iterator[str]:
    had = [one.name for one in plan.world.party()]
    if made := [name for name in plan.policies if name not in had]:
        rolled = [
            line.words[1]
            for line in plan.lines
            if line.words[:1] == ("add",) and not any(w.startswith("--stats") for w in line.words)
        ]
        afresh = f"; stats are rolled afresh in each run for {few(rolled)}" if rolled else ""
        if plan.rooms:
            yield f"The sample party plays, fresh: {few(made)}."
        else:
            yield f"The party {'also has' if had else 'is'} {few(made)}, as scripted{afresh}."
    if had:
        yield f"From the campaign, the party is {few(had)}, as they stand now."
    if plan.world.waiting:
        yield "The dice and answers that the campaign still waits for are played first."
    if fight := plan.cast.fight:
        yield f"The campaign's fight goes on from round {fight.round}."
    if hired := [one.name for one in plan.cast.party() if one.employer]:
        yield f"Hirelings stay loyal, and fight and count as anyone does: {few(hired)}."
    if absent := [f"{one} ({one.status})" for one in plan.world.characters() if not one.in_play]:
        yield f"Left out, as they are out of play: {few(absent)}."
    here = room_key(plan.world, plan.world.situation.room)
    leaves = here and any(line.words[0] != here for line in plan.rooms[:1])
    if waiting := [one for one in plan.world.foes() if not (leaves and one.room)]:
        yield (
            f"The campaign has {counted(len(waiting), 'monster')} on the table already, who join "
            f"the first fight: {crowd(waiting)}."
        )


def _policies(plan: Plan) -> Iterator[str]:
    used, fights = dict.fromkeys(plan.policies.values()), bool(_fights(plan))
    for name in used:
        who = [one for one, theirs in plan.policies.items() if theirs == name]
        whom = few(who) if len(used) > 1 else "Everyone"
        verb = "are" if len(used) > 1 and who[1:] else "is"
        yield f"{whom} {verb} {name}. {conduct(plan, name)}"
    if any(POLICIES[name].tends for name in used):
        yield from filter(
            None, (one.habits(plan.cast, fights) for one in declared.in_play(plan.cast))
        )


def _tactics(plan: Plan) -> Iterator[str]:
    tactics = {plan.tactic or POLICIES[name].tactic for name in plan.policies.values()}
    targets = listed((one.target for name, one in TACTICS.items() if name in tactics), "or")
    yield (
        f"In a fight each character attacks {targets}. Each monster makes all its attacks on one "
        "character, picked at random each round, and rolls morale if it has any."
    )
