"""A fight on the pages: the round, its order, what comes next, and a player's turn."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from onemore.contracts.base import base_of
from onemore.contracts.pages import Context, ForPages, LivePart, Part, Scene
from onemore.contracts.sheet import FightView
from onemore.engine.questions import DICE
from onemore.engine.world.creatures import Creature
from onemore.engine.world.state import World
from onemore.rulesets.core.hiding import unnumbered
from onemore.rulesets.core.odds.foresight import chances_to_hit
from onemore.rulesets.core.party import unable
from onemore.rulesets.dungeon.crowd_rows import Row, Timers, crowds_in, naming
from onemore.rulesets.dungeon.crowds import has_fallen
from onemore.rulesets.fights.initiative import awaited
from onemore.rulesets.fights.turns import is_held_up
from onemore.text import few

TEMPLATE = "fights/fight.html"
TARGETS_AT_HAND = 6


class Next(NamedTuple):
    """The GM's one button."""

    words: tuple[str, ...]
    label: str
    aside: str
    due: bool = True
    """Whether nobody else should go first."""


class Fighter(NamedTuple):
    """A character's row on the GM's screen."""

    name: str
    status: str
    state: str
    health: tuple[str, int, int]
    """What it is called, what is left, and what it is in full."""
    strain: str
    """Such as their Stress and wounds."""
    timers: Timers
    asked: int
    """The question that is open on their player's phone, or 0."""
    rolling: bool


def _in_sight(scene: Scene) -> list[Row]:
    return [one for one in crowds_in(scene) if not one.hidden]


def _turncoats(scene: Scene) -> list[Context]:
    """G2: the homicidal characters whom the GM runs as foes in this fight."""
    apart = scene.world.fight.apart if scene.world.fight else ()
    everyone = scene.table["characters"]
    return [one for one in everyone if one["status"] == "homicidal" and one["id"] not in apart]


def _still(names: Sequence[str], world: World) -> str:
    """Who or what the table is waiting on, or ''."""
    answering = ("you" if one.for_gm else world.name(one.who) for one in world.waiting)
    if asked := [*dict.fromkeys(answering)]:
        return f"Waiting on {few(asked, 4)}"
    return f"{few(names, 4)} {'are' if names[1:] else 'is'} up" if names else ""


def _next(scene: Scene, fight: FightView) -> Next:
    world, crowds = scene.world, _in_sight(scene)
    standing = [one.name for one in world.party() if not has_fallen(world, one.id)]
    if not (standing and (crowds or _turncoats(scene))):
        why = "No foe is left in sight" if standing else "The party is down"
        if lurking := len(world.foes()) * bool(standing):
            why += f", and {lurking} still hidden"
        return Next(("time", "encounter"), "End the fight", _still((), world) or why, not lurking)
    if shaken := next((one for one in crowds if one.shaken), None):
        return Next(("morale", "--", shaken.names), "Roll morale", shaken.kind)
    acted = set(fight["acted"])
    left = [it for one in crowds for it in one.members if it.name not in acted]
    if not left:
        waiting = _still(fight["up"], world)
        return Next(("round",), "Next round", waiting or "Everyone has acted", not waiting)
    left.sort()
    # Or whoever was added first would take the first blow of every round of every fight.
    start = (left[0].id + fight["round"]) % len(standing)
    targets = standing[start:] + standing[:start]
    words = ("assault", "--", naming(world, "monsters", left), ",".join(targets))
    due = left[0].name in fight["up"]
    whom = f"On {few(targets[: len(left)], 4)}{', in turn' * bool(left[1:] and targets[1:])}"
    return Next(words, "Monsters attack", whom if due else _still(fight["up"], world), due)


def _round(scene: Scene) -> Part | None:
    if not (fight := scene.table["fight"]):
        return None
    return Part(TEMPLATE, "round", (fight["round"], scene.table["time"], _next(scene, fight)))


def _state(scene: Scene, names: Sequence[str]) -> str:
    """That of a fighter, or of a crowd: up, acted, unable, busy or ''."""
    fight = scene.table["fight"]
    if any(name in fight["up"] for name in names):
        return "up"
    if not all(name in fight["acted"] for name in names):
        return ""
    world, them = scene.world, [scene.once(_by_name)[name] for name in names]
    if all(unable(world, one) for one in them):
        return "unable"
    return "busy" if all(is_held_up(world, one) for one in them) else "acted"


def _by_name(scene: Scene) -> dict[str, Creature]:
    return {one.name: one for one in scene.world.creatures.values()}


def _groups(scene: Scene) -> list[list[str]]:
    """The characters who are still rolling initiative, those before, and those after."""
    fight, rolling = scene.table["fight"], {*map(scene.world.name, awaited(scene.world))}
    placed = [[it for it in fight[group] if it not in rolling] for group in ("before", "after")]
    return [[it for it in (*fight["before"], *fight["after"]) if it in rolling], *placed]


def _fighter(scene: Scene, sheet: Context) -> Fighter:
    world, name = scene.world, sheet["name"]
    base, me = base_of(world), world.creatures[sheet["id"]]
    theirs = (it for it in world.waiting if it.who == me.id and not (it.for_gm or it.secret))
    asked = next(theirs, None) if name in scene.seated else None
    strain = (
        it for it in sheet["shown"].vitals if it.value and (it.rises or (it.minor and it.low))
    )
    return Fighter(
        name,
        sheet["status"],
        _state(scene, [name]),
        (*base.health(me), base.full_health(me)),
        " · ".join(f"{it.label} {it.value}{f'/{it.full}' if it.full else ''}" for it in strain),
        sheet["timers"],
        asked.id if asked else 0,
        bool(asked and asked.ask == DICE.id),
    )


def _order(scene: Scene) -> Part | None:
    """For the GM: each group, with a row for each character and each kind of monster."""
    if not scene.table["fight"]:
        return None
    sheets = {one["name"]: one for one in scene.table["characters"]}
    groups = [[_fighter(scene, sheets[name]) for name in names] for names in _groups(scene)]
    crowds = [(one, _state(scene, [it.name for it in one.members])) for one in _in_sight(scene)]
    turncoats = [_fighter(scene, one) for one in _turncoats(scene)]
    return Part(TEMPLATE, "order", (scene.table["fight"]["round"], *groups, crowds, turncoats))


def _line_up(scene: Scene) -> Part | None:
    """For players and the room: each group's names, with the monsters counted by kind."""
    if not (fight := scene.table["fight"]):
        return None
    kinds = dict[str, list[str]]()
    for name in fight["monsters"]:
        kinds.setdefault(unnumbered(name), []).append(name)
    monsters = [
        (f"{kind} ×{len(them)}" if them[1:] else them[0], _state(scene, them))
        for kind, them in kinds.items()
    ]
    groups = [[(name, _state(scene, [name])) for name in names] for names in _groups(scene)]
    return Part(TEMPLATE, "line_up", (fight["round"], *groups, monsters))


def _targets(scene: Scene) -> list[Creature]:
    """The first of every kind, before the second of any."""
    foes, seen = scene.world.foes(), Counter[str]()
    ranks = {}
    for one in foes:
        ranks[one.id] = seen[kind := unnumbered(one.name)]
        seen[kind] += 1
    nearest = sorted(foes, key=lambda one: ranks[one.id])[:TARGETS_AT_HAND]
    return sorted(nearest, key=lambda one: one.id)


def _turn(scene: Scene) -> Part | None:
    """The moves of the first of a player's characters who is up; or else what they wait for."""
    world, fight = scene.world, scene.table["fight"]
    if not fight or not (
        mine := [it for it in (*fight["before"], *fight["after"]) if it in scene.mine]
    ):
        return None
    if not (up := [name for name in mine if name in fight["up"]]):
        others = ["the monsters"] if set(fight["up"]) & set(fight["monsters"]) else fight["up"]
        return Part(TEMPLATE, "waiting", (fight["round"], _state(scene, mine), few(others, 4)))
    sheet = next(one for one in scene.table["characters"] if one["name"] == up[0])
    me = world.creatures[sheet["id"]]
    foes = scene.once(_targets)
    targets = [*chances_to_hit(world, me, foes, gm=False).items()]
    more = len(fight["monsters"]) - len(targets)
    return Part(TEMPLATE, "turn", (fight["round"], sheet, targets, more))


DECLARED = ForPages(
    screen=[LivePart("scene", _round), LivePart("order", _order, before="monsters")],
    phone=[
        LivePart("order", lambda scene: scene.once(_line_up), before="sheets"),
        LivePart("turn", _turn),
    ],
    room=_line_up,
    beats={"round": ("A round begins",), "pass": ("{names} pass",)},
)
