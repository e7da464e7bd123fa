"""What happens to items, coins and injuries, and how each thing is told."""

from typing import Literal

from onemore.engine import Event, change, hidden
from onemore.engine.causes import Cause, cause, phrased
from onemore.engine.durations import in_words
from onemore.engine.story import because
from onemore.engine.world.creatures import Creature
from onemore.engine.world.state import World
from onemore.rulesets.core.events import About, Changes, changes_in_words
from onemore.text import counted, listed

COINS = cause("gear.coins", "coins")
LIGHT = cause("gear.light", "the light")
MONEY = cause("gear.money", "money")
WORTH = cause("gear.worth", "the worth of {name}")
NUMBER = cause("gear.number", "the number of {name}")


Use = Literal["uses", "eats", "draws on"]
Wielding = Literal["wields", "puts on", "stows", "takes off"]
Payment = Literal["earned", "paid", "shared", "bought", "sold", "charged"]


class ItemUsed(About, kind="item.used"):
    """`left` is None for an item that has no uses."""

    item: str
    left: int | None
    verb: Use = "uses"

    def words(self, world: World) -> str:
        left = f"{counted(self.left, 'use')} left" if self.left else "that was the last"
        return f"{self.who} {self.verb} {self.item}{f': {left}' * (self.left is not None)}."


class UsageRolled(About, kind="item.usage"):
    item: str
    verb: Use
    face: int
    before: str
    after: str
    """These two are dice; with none after, it is gone."""

    def words(self, world: World) -> str:
        step = (
            f"it steps down, {change(self.before, self.after)}"
            if self.after
            else "that was the last"
        )
        holds = "it holds" if self.before == self.after else step
        return f"{self.who} {self.verb} {self.item}: {self.face} on its {self.before}, so {holds}."


class Lit(About, kind="item.lit"):
    item: str
    rounds: int
    joins = True

    def words(self, world: World) -> str:
        return f"It gives light for {in_words(self.rounds)}."


class Wielded(About, kind="item.wielded"):
    item: str
    verb: Wielding
    stowed: tuple[str, ...] = ()

    def words(self, world: World) -> str:
        instead = f", in place of {listed(self.stowed)}" if self.stowed else ""
        return f"{self.who} {self.verb} {self.item}{instead}."


def _part(item: str, uses: int | None) -> str:
    return f"{item} ({counted(uses, 'use')})" if uses else item


class Given(About, kind="item.given"):
    to: Creature
    item: str
    uses: int | None = None
    """How many, if they were counted out."""

    def words(self, world: World) -> str:
        if self.who.in_play:
            return f"{self.who} gives {_part(self.item, self.uses)} to {self.to}."
        return f"{self.to} takes {_part(self.item, self.uses)} from {self.who}."


class GivenInSecret(About, kind="item.given-in-secret"):
    """To or from a stash that the players can't see."""

    item: str
    gained: bool
    stash: str
    uses: int | None = None

    def words(self, world: World) -> str:
        verb, way = ("gains", " from ") if self.gained else ("parts with", " to ")
        return f"{self.who} {verb} {_part(self.item, self.uses)}{because(way, self.stash)}."


class Amended(About, kind="item.amended"):
    item: str
    changes: Changes

    def words(self, world: World) -> str:
        return (
            f"{self.who}'s {self.item} is changed: {changes_in_words(self.changes) or 'as before'}."
        )


class AmendedForTheGM(About, kind="item.gm-text"):
    item: str
    text: str
    revealed = "never"

    def words(self, world: World) -> str:
        return hidden(f"For the GM, of {self.who}'s {self.item}: {self.text or 'nothing now.'}")


class StashMade(About, kind="stash.made"):
    slots: int

    def words(self, world: World) -> str:
        stays = " It stays in this room." * bool(self.who.room)
        return f"{self.who} is a stash, with {counted(self.slots, 'slot')}.{stays}"


class LeftLying(About, kind="item.left-lying"):
    """`who` is the floor."""

    told = "It stays in this room, in {who}."

    def follows(self, before: Event) -> bool:
        return True


class FloorsJoined(About, kind="floor.joined"):
    onto: Creature
    revealed = "never"
    told = "What lay in {who} is now in {onto}."


class StashOrphaned(About, kind="stash.orphaned"):
    revealed = "never"

    def words(self, world: World) -> str:
        now = "is kept as a secret stash" if self.who.secret else "travels with the party"
        return hidden(f"The room of {self.who} is gone, so it {now}.")


def found(name: str, many: int, uses: int = 0) -> str:
    return f"{many} × " * (many > 1) + name + f" ({uses} uses)" * (uses > 1)


class Looted(About, kind="loot.found"):
    items: tuple[tuple[str, int, int], ...]
    """Each one's name, how many there are, and the uses that each has."""

    def words(self, world: World) -> str:
        return f"{self.who} gains {listed(found(*one) for one in self.items)}."


class LootRolled(About, kind="loot.rolled"):
    what: Cause
    working: str
    total: int

    def words(self, world: World) -> str:
        what = self.what.words(world)
        return f"For {self.who}, {what} is rolled on {self.working}: {self.total}."


class CoinsChanged(About, kind="coins.changed"):
    before: int
    after: int
    reason: Payment
    what: str = ""
    """The name of the item, or of the other party."""
    service: Cause | None = None
    routine = True

    def words(self, world: World) -> str:
        coins, what = counted(abs(self.after - self.before), "coin"), self.what
        deed = {
            "earned": f"gains {coins}{because(' from ', what)}",
            "paid": f"pays {coins}{because(' to ', what)}",
            "shared": f"pays {coins} to the party",
            "bought": f"buys {what} for {coins}",
            "sold": f"sells {what} for {coins}",
            "charged": f"pays {coins} for {phrased(self.service, world)}",
        }[self.reason]
        return f"{self.who} {deed}: {change(self.before, self.after)}."


class WentWithout(About, kind="lunch.missed"):
    had_lunch: bool

    def words(self, world: World) -> str:
        why = "has had Lunch since dawn" if self.had_lunch else "has no food"
        return f"{self.who} {why}, so Lunch heals nothing."


class InjuryKept(About, kind="injury.gained"):
    injury: str
    told = "{who} has that injury until it is cured."


class InjuryCured(About, kind="injury.cured"):
    injury: str
    told = "{who} is cured of an injury: {injury}."
