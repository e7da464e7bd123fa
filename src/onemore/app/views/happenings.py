"""A game session's events, as far as the reader of its recap may know them."""

from collections.abc import Sequence

from onemore.app.views.story import event_seen
from onemore.contracts.recap import ForRecap, Happened, Someone
from onemore.contracts.registry import declarations
from onemore.engine.events import EVENTS
from onemore.engine.world.state import SeenWorld
from onemore.rulesets.core.events import About, Revealed
from onemore.storage.history import Entry


def happened_in(entries: Sequence[Entry], world: SeenWorld, gm: bool) -> list[Happened]:
    """The events that the seat may know of, each with only the fields that it may know."""
    parts = declarations(ForRecap, world)
    stored = [(entry, it) for entry in entries for it in entry.events if it["event"] in EVENTS]
    # Of those who have been removed, only events tell; one about a monster is always part secret.
    names = dict[int, str]()
    for it in (it for _, it in stored if gm or it.get("secret") != "all"):
        if issubclass(EVENTS[it["event"]], About):
            names[it["about"][0]] = it["who"]
        elif EVENTS[it["event"]] is Revealed:  # they may have been left behind, and hidden again
            names.update(zip(it["about"], it["monsters"], strict=False))
    characters = {id for _, it in stored if "secret" not in it for id in it.get("about", ())}
    names |= {id: one.name for id, one in world.creatures.items()}
    characters |= {id for id, one in world.creatures.items() if not one.monster}
    happened = []
    for entry, event in stored:
        kind, line = EVENTS[event["event"]], entry.story[event["line"]]
        revealed = line.public == line.text and "marks" in event
        secret = event.get("secret") == "all" and not revealed
        seen = event_seen(event, gm or revealed)
        allowed = [part.spoken if seen else part.obvious for part in parts]
        known = [keys for some in allowed for its, keys in some.items() if issubclass(kind, its)]
        if seen or known:
            fields = {key: event[key] for keys in known for key in keys if key in event}
            fields |= seen or {}
            about = [
                Someone(id, names[id]) for id in event.get("about", ()) if seen and id in names
            ]
            first = about and issubclass(kind, About)
            who = about[0] if first else Someone(0, fields.get("who", ""))
            foes = tuple(one for one in about if one.id not in characters)
            happened.append(Happened(kind, fields, who, tuple(about), foes, secret, entry.id))
    return happened
