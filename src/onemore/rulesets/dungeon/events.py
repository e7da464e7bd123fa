"""What happens in the dungeon, and how each thing is told."""

from collections.abc import Mapping
from typing import Any, Literal

from onemore.engine import Event, hidden
from onemore.engine.causes import cause
from onemore.engine.durations import TURN, in_words, time_of_day
from onemore.engine.events import Revealing
from onemore.engine.world.creatures import Creature
from onemore.engine.world.state import World
from onemore.rulesets.core.events import StatusChanged
from onemore.text import counted, few, listed

TURNS = cause("dungeon.turns", "the turns")


class Counted(Event, kind="monster.counted"):
    name: str
    working: str
    total: int
    revealed = "never"
    told = hidden("The number of {name}, on {working}: {total}.")


Shock = Literal["half-hp", "half-lost", "first-lost"]
_SHOCKS: dict[Shock, str] = {
    "half-hp": "it is at half its HP",
    "half-lost": "half are lost",
    "first-lost": "the first is lost",
}


class MoraleDue(Event, kind="morale.due"):
    name: str
    why: Shock
    revealed = "never"  # a renamed monster's kind is a secret

    def words(self, world: World) -> str:
        return hidden(f"GM: roll morale for {self.name}, as {_SHOCKS[self.why]}.")


class MoraleRolled(Event, kind="morale.rolled"):
    working: str
    total: int
    held: tuple[Creature, ...]

    def words(self, world: World) -> str:
        held = f" {listed(self.held)} stand{'s' * (not self.held[1:])} firm." if self.held else ""
        return hidden(f"Morale, on {self.working}: {self.total}.{held}")


class Fled(StatusChanged, kind="morale.fled"):
    told = "{who} flees."

    def follows(self, before: Event) -> bool:
        return isinstance(before, Fled)


class RowResolved(Event, kind="table.resolved"):
    text: str
    private: bool

    def words(self, world: World) -> str:
        return hidden(
            f"With its dice and links rolled: {self.text.removesuffix('.')}.", self.private
        )


class WanderersNamed(Event, kind="wander.set"):
    table: str
    """Its name, or '' if nothing wanders."""
    chance: tuple[int, int]
    every: int

    def words(self, world: World) -> str:
        if not self.table:
            return hidden("No monsters wander.")
        how = f"{self.chance[0]} in {self.chance[1]}, every {counted(self.every, 'turn')}"
        return hidden(f"Monsters wander from {self.table}: {how}.")


class WanderingChecked(Event, kind="wander.checked"):
    face: int
    chance: tuple[int, int]

    @property
    def comes(self) -> bool:
        return self.face <= self.chance[0]

    def words(self, world: World) -> str:
        comes = "something comes" if self.comes else "nothing comes"
        return hidden(f"Wandering, {self.face} on a d{self.chance[1]}: {comes}.")

    def follows(self, before: Event) -> bool:
        return isinstance(before, WanderingChecked)


class Explored(Event, kind="explore.ended"):
    turns: int
    clock: int

    def words(self, world: World) -> str:
        length = in_words(self.turns * TURN)
        return f"The party explores for {length}, until {time_of_day(self.clock)}."


class AdventureChosen(Event, kind="adventure.chosen"):
    title: str
    """Empty if none is left."""
    room: str
    revealed = "never"

    def words(self, world: World) -> str:
        where = f", and the party is in room {self.room}" * bool(self.room)
        told = f"The adventure is now {self.title}{where}."
        return hidden(told if self.title else "No adventure is left.")


class AdventureRenamed(Event, kind="adventure.renamed"):
    old: str
    new: str
    revealed = "never"
    told = hidden("{old} is now called {new}.")


class AdventureRemoved(Event, kind="adventure.removed"):
    title: str
    rooms: int
    kinds: tuple[str, ...]
    tables: tuple[str, ...]
    uses: tuple[str, ...]
    """What else used its kinds and tables."""
    revealed = "never"

    def words(self, world: World) -> str:
        went = [counted(self.rooms, "room")]
        for noun, names in (("monster", self.kinds), ("table", self.tables)):
            went += [f"the {noun}{'s' * bool(names[1:])} {few(names)}"] if names else []
        used = f" Its things were also used by {few(self.uses)}." if self.uses else ""
        return hidden(f"{self.title} is removed, with {'; '.join(went)}.{used}")


class RoomEntered(Event, kind="room.entered"):
    key: str
    name: str
    first: bool
    room: str
    """Its id, which a campaign of an older format didn't store."""
    in_secret: bool
    is_play = True
    revealed = "always"

    def words(self, world: World) -> str:
        room = f"{self.key}. {self.name}" if self.name else f"room {self.key}"
        return hidden(f"The party {'enters' if self.first else 'is back in'} {room}.")


class KindPlaced(Event, kind="room.stocked"):
    """A kind of monster has arrived that some rooms' text was waiting for."""

    monster: str
    rooms: tuple[str, ...]
    revealed = "never"

    def words(self, world: World) -> str:
        return hidden(f"{self.monster} is now in {few(self.rooms)}.")


class RoomLeft(Event, kind="room.left"):
    key: str
    name: str
    is_play = True
    revealed = "never"

    def words(self, world: World) -> str:
        room = f"{self.key}. {self.name}" if self.name else f"room {self.key}"
        return f"The party leaves{hidden(f' {room}')}."


class LeftBehind(Event, kind="downtime.left"):
    monsters: tuple[Creature, ...]
    revealed = "never"

    def words(self, world: World) -> str:
        return f"Left behind, and hidden until they appear again: {listed(self.monsters)}."


class Followed(Event, kind="room.followed"):
    monsters: tuple[Creature, ...]
    revealed = "never"

    def words(self, world: World) -> str:
        return hidden(f"Following: {few(self.monsters)}. 'enter --alone' leaves monsters behind.")


class StashesFound(Event, kind="room.stashes"):
    stashes: tuple[Creature, ...]

    def words(self, world: World) -> str:
        return f"Within reach here: {listed(self.stashes)}."


class Placed(Event, kind="room.placed"):
    them: tuple[Creature, ...]
    key: str
    """The room's; '' for none."""
    revealed = "never"

    def words(self, world: World) -> str:
        where = f"in room {self.key}" if self.key else "with the party"
        return hidden(f"{listed(self.them)} {'are' if self.them[1:] else 'is'} now {where}.")


class RoomNoted(Event, kind="room.noted"):
    key: str
    text: str
    """Empty if the note is removed."""
    was: str = ""
    revealed = "never"

    def words(self, world: World) -> str:
        if not self.text:
            return hidden(f"Room {self.key} loses its note: {self.was}")
        return hidden(f"Note on room {self.key}{', changed' * bool(self.was)}: {self.text}")


class NoteOrphaned(Event, kind="room.note-orphaned"):
    room: str
    """Its key and name."""
    text: str
    revealed = "never"
    told = hidden("Room {room} is gone, and had this note: {text}")


class ButtonMarked(Event, kind="room.marked"):
    key: str
    button: str
    used: bool
    revealed = "never"

    def words(self, world: World) -> str:
        return hidden(f"In room {self.key}, marked as {'un' * (not self.used)}used: {self.button}")


class RoomRead(Event, kind="room.read"):
    """One paragraph of its text."""

    text: str
    aloud: bool = False
    """Whether it is of the quotation that the room opens with."""
    told = hidden("{text}")

    @classmethod
    def revealing(cls, fields: Mapping[str, Any]) -> Revealing:
        return "always" if fields.get("aloud") else "never"  # D9
