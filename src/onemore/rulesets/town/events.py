"""What happens in town and to hirelings, and how each thing is told."""

from onemore.engine import CHANGED, Event, change
from onemore.engine.causes import cause
from onemore.engine.durations import DAY, in_words, time_of_day
from onemore.engine.world.creatures import Creature
from onemore.engine.world.state import World
from onemore.rulesets.core.events import About, Changes, changes_in_words
from onemore.text import counted

DOWNTIME = cause("town.downtime", "the downtime")
DAY_OFF = cause("town.day-off", "a day off")
EXPERIENCE = cause("town.experience", "experience")
WAGES_OWED = cause("town.wages-owed", "wages are owed")
LOSING = cause("town.losing", "losing {who}")


class Hired(About, kind="hireling.hired"):
    employer: Creature
    wage: int

    def words(self, world: World) -> str:
        wage = f", for {counted(self.wage, 'coin')} a day" * bool(self.wage)
        return f"{self.who} works for {self.employer}{wage}."


class WagesOwed(About, kind="wages.owed"):
    employer: Creature
    before: int
    after: int
    routine = True

    def words(self, world: World) -> str:
        how = (
            f"{self.employer} can't pay {self.who}, who is owed"
            if self.after > self.before
            else f"{self.who} is owed"
        )
        return f"{how}: {change(self.before, self.after)}."


class WentToTown(Event, kind="town.reached"):
    told = "The party is back in town."


class SetOut(Event, kind="town.left"):
    told = "The party sets out."


class ShopOpened(Event, kind="shop.opened"):
    told = "The shop is open."


class ShopClosed(Event, kind="shop.closed"):
    told = "The shop is closed."


class DowntimePassed(Event, kind="downtime.passed"):
    days: int
    clock: int

    def words(self, world: World) -> str:
        length, until = in_words(self.days * DAY), time_of_day(self.clock)
        return f"The party spends {length} in town, until {until}."


class TownSummed(About, kind="downtime.summed"):
    changes: Changes

    def words(self, world: World) -> str:
        return f"{self.who}, from rest, relief and wages: {changes_in_words(self.changes)}."


class ExperienceGained(About, kind="xp.gained"):
    before: int
    after: int

    def words(self, world: World) -> str:
        points = self.after - self.before
        return f"{self.who} gains {points:,} experience: {change(self.before, self.after)}."


class LevelGained(About, kind="level.gained"):
    level: int
    changes: Changes

    def words(self, world: World) -> str:
        changes = self.changes and f": {changes_in_words(self.changes)}"
        return f"{self.who} reaches level {self.level}{changes or ''}."


class PoolRefilled(About, kind="magic.refilled"):
    before: int
    after: int
    routine = True
    told = f"{{who}}'s magic dice come back with rest: {CHANGED}."
