"""How the journal hooks into the core rules."""

from collections.abc import Mapping, Sequence
from typing import Any

from onemore.contracts.ruleset import Everywhere
from onemore.engine import Game
from onemore.engine.events import EVENTS, Event
from onemore.rulesets.journal import commands  # noqa: F401
from onemore.rulesets.journal.events import Withheld
from onemore.rulesets.journal.keeping import hand_out


class Journal(Everywhere):
    name = "journal"

    def on_revealed(self, game: Game, events: Sequence[Mapping[str, Any]]) -> None:
        for one in events:
            kind = EVENTS.get(one["event"], Event)
            if issubclass(kind, Withheld) and kind.withholds(one, game.world):
                hand_out(game, one["page"])


RULESET = Journal()
