"""G13, D4 and D9: what revealing an entry shows the players, and what it keeps back."""

from collections.abc import Collection
from random import Random
from typing import NamedTuple

from onemore.contracts.registry import overriding
from onemore.contracts.ruleset import Ruleset
from onemore.engine import Game
from onemore.engine.events import EVENTS, Event, Revealing
from onemore.engine.live import Inputs, Live
from onemore.engine.secrets import secret_conditions
from onemore.engine.story import Line
from onemore.engine.world.state import World
from onemore.errors import Illegal
from onemore.rulesets.core import hiding
from onemore.rulesets.core.events import MonsterAppeared
from onemore.storage import Campaign, history
from onemore.storage.history import Entry
from onemore.storage.reveals import REVEALED


class _Plan(NamedTuple):
    lines: list[Line]
    things: set[int]
    """The ids of the hidden creatures and the keys of the secret conditions that will show."""
    waiting: bool
    """Whether some lines have to wait for monsters to appear, or for the party to reach a stash."""


def _plan(world: World, entry: Entry, made: Collection[int]) -> _Plan:
    """`made` are the ids and keys that the entry gave out.

    A line that names another command's secret is kept back. If nothing else is left to show, the
    GM must mean that secret, and it shows too; but a monster appears only by its own entry.
    """
    hidden = {id: one for id, one in world.creatures.items() if one.hidden}
    conditions = (secret_conditions(me).values() for me in world.creatures.values())
    keys = {it.key for fields in conditions for theirs in fields for it in theirs}
    arrivals = (one for one in entry.events if one["event"] == MonsterAppeared.kind)
    own = (
        set() if entry.undone else {*made, *(id for one in arrivals for id in one.get("about", ()))}
    )
    things = own & (keys | {id for id, one in hidden.items() if one.secret})
    unseen = {at: set[int]() for at, line in enumerate(entry.story) if line.public != line.text}
    when: dict[int, set[Revealing]] = {at: set() for at in unseen}
    for event in (one for one in entry.events if one["line"] in unseen):
        named = {*event.get("about", ()), *event.get("names_secrets", ())}
        unseen[event["line"]] |= (named & (keys | hidden.keys())) - things
        when[event["line"]].add(EVENTS.get(event["event"], Event).revealing(event))
    left = [at for at in unseen if "never" not in when[at]]
    if any(id in hidden and hidden[id].monster for named in unseen.values() for id in named):
        # A count or a table's row tells of a monster without being about it.
        free = [at for at in left if when[at] == {"always"}]
        return _Plan([entry.story[at] for at in free], set(), len(free) < len(left) or not free)
    far = {id for id, one in hidden.items() if not (one.monster or world.is_near(one))}
    if far & things.union(*unseen.values()):  # D12: a stash's lines wait until the party is there
        free = [at for at in left if when[at] == {"always"}]
        return _Plan([entry.story[at] for at in free], things, True)
    if not ((free := [at for at in left if not unseen[at]]) or things or entry.undone):
        free, things = left, {id for at in left for id in unseen[at]}
    return _Plan([entry.story[at] for at in free], things, False)


def _withholds(world: World, entry: Entry) -> bool:
    kinds = ((EVENTS.get(one["event"], Event), one) for one in entry.events)
    return not entry.undone and any(kind.withholds(one, world) for kind, one in kinds)


def has_more(world: World, entry: Entry) -> bool:
    """Whether revealing that command's entry would show anything now."""
    plan = _plan(world, entry, ())
    return entry.kind == "command" and bool(plan.lines or plan.things or _withholds(world, entry))


def reveal(campaign: Campaign, entry: Entry) -> list[str]:
    """Shows the players that entry and what it made, inside `writing`, and gives the GM's story.
    Refused if none of it may be shown."""
    made, notes = history.made_by(campaign, entry)
    plan = _plan(campaign.world, entry, made)
    if not (plan.lines or plan.things or _withholds(campaign.world, entry)):
        raise Illegal(
            "That would give hidden monsters away, or a stash in another room; have them appear "
            "first, or wait until the party is there."
            if plan.waiting
            else "The rest of that entry is the GM's alone: their own notes, or monsters' numbers."
        )

    def start(game: Game) -> None:
        hiding.show_conditions(game, plan.things)
        hiding.reveal(game, *sorted(plan.things))
        for ruleset in overriding(Ruleset.on_revealed) if not entry.undone else ():
            ruleset.on_revealed(game, entry.events)
        for who, note in notes:
            if (me := game.world.creatures.get(who)) and note in me.notes and not me.hidden:
                at, shown = me.notes.index(note), note._replace(secret=False)
                game.change(who, notes=(*me.notes[:at], shown, *me.notes[at + 1 :]))

    outcome = Live(campaign.world, Inputs(), Random()).play(start)
    repeated = [REVEALED + line.text for line in plan.lines]
    # Players read a reveal's whole story, but only while it stands.
    told = {at: line.public for at, line in enumerate(outcome.lines) if line.public}
    story = [Line(text, "") for text in (*told.values(), *repeated)]
    cut = {at for at, line in enumerate(outcome.lines) if line.public != line.text}
    events = [  # marks are places in the GM's words
        {key: it for key, it in one.items() if key != "marks" or one["line"] not in cut}
        | {"line": [*told].index(one["line"])}
        for one in outcome.events
        if one["line"] in told
    ]
    campaign.record(
        outcome.world,
        story,
        line=f"reveal {entry.id}",
        events=events,
        kind="reveal",
        target=entry.id,
    )
    later = ["The rest can be revealed once the players can see what it names."] * plan.waiting
    return [*(line.text for line in outcome.lines), *repeated, *later]
