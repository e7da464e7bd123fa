"""D9 and D12: the GM's hand in what a room keeps: notes, used buttons, monsters and stashes."""

from typing import Annotated

from onemore.engine import Game
from onemore.engine.commands import command
from onemore.engine.world.adventures import room_key, with_stashes_placed
from onemore.engine.world.creatures import Creature
from onemore.engine.world.homebrew import NO_ROOM, RoomId, RoomMemory
from onemore.engine.world.state import World
from onemore.errors import Illegal, Malformed, Unknown
from onemore.rulesets.core.commands.kinds import (
    ANYTHING,
    MAX_NOTE,
    all_named,
    named_or_stash,
    number,
    one_of,
    text,
)
from onemore.rulesets.core.hiding import give_away
from onemore.rulesets.core.party import check_in_play
from onemore.rulesets.core.room_notes import memory_of, notes_in, with_memory
from onemore.rulesets.core.rooms import OneRoom, called
from onemore.rulesets.dungeon import events
from onemore.text import counted

HEADING = "The dungeon"
MAX_NOTES = 100
"""On one room."""

WHICH = number("Which, as 'adventure show KEY' numbers them", 1, 20_000)


@command(
    'room note 3a "The hammer is jammed."',
    rule="D9",
    in_features=False,
    private=True,
    usage="room note KEY [TEXT] [--change N] [--remove N]",
)
def room_note(
    game: Game,
    key: OneRoom,
    note: Annotated[str, text("TEXT", "For the GM alone", MAX_NOTE)] = "",
    *,
    change: Annotated[int | None, WHICH] = None,
    remove: Annotated[int | None, WHICH] = None,
) -> None:
    """Write a note on a room, or change or remove one. Players never see it."""
    if bool(note) == bool(remove) or (change and remove):
        refusal = Malformed("Give the note's text, or else --remove N alone.")
        raise refusal.on_a_page("Write the note first.")
    memory, room = memory_of(game.world, key), game.world.homebrew.rooms[key]
    notes, was = [*memory.notes], ""
    if which := change or remove:
        if which > len(notes):
            has = counted(len(notes), "note")
            raise Unknown(f"Room {room.key} has {has}, and no note {which}.")
        was, notes[which - 1] = notes[which - 1], note
    elif len(notes) < MAX_NOTES:
        notes.append(note)
    else:
        raise Illegal(f"A room holds {MAX_NOTES} notes at most; remove one first.")
    game.world = with_memory(game.world, key, memory._replace(notes=tuple(filter(None, notes))))
    game.emit(events.RoomNoted(room.key, note, was))
    game.report(notes=tuple(notes_in(game.world, key)))


@command("room mark 3a 1 unused", rule="D9", in_features=False)
def room_mark(
    game: Game,
    key: OneRoom,
    button: Annotated[int, WHICH],
    how: Annotated[str, one_of("Which it is", "used", "unused")],
) -> None:
    """Say whether one of a room's beats or hazards has been used. Giving it marks it too."""
    from onemore.rulesets.core.room_buttons import buttons_in, with_used

    room, buttons = game.world.homebrew.rooms[key], buttons_in(game.world, key)
    if button > len(buttons):
        has = counted(len(buttons), "button")
        raise Unknown(f"Room {room.key} has {has}, and no button {button}.")
    game.world = with_used(game.world, key, buttons[button - 1], how == "used")
    game.emit(events.ButtonMarked(room.key, buttons[button - 1].typed, how == "used"))


def _movable(world: World, word: str) -> list[Creature]:
    found = all_named(world, word, named_or_stash)
    if character := next((one for one in found if one in world.characters()), None):
        raise Illegal(f"{character.name} is a character, and that is for monsters and stashes.")
    return [check_in_play(one) if one.monster else one for one in found]


Movable = Annotated[
    list[Creature],
    ANYTHING._replace(label="NAMES", help="Monsters or stashes", find=_movable, takes="rest"),
]


def _place(game: Game, them: list[Creature], id: RoomId) -> None:
    for one in them:
        game.change(one.id, room=id)
        if one.monster and id != game.world.situation.room:
            game.change(one.id, hidden=True)
    game.world = with_stashes_placed(game.world)
    game.emit(events.Placed(tuple(them), room_key(game.world, id) or ""))


@command("room put 3a Chest", rule="D9 D12", in_features=False)
def room_put(game: Game, key: OneRoom, names: Movable) -> None:
    """Have monsters or stashes belong to a room. They are unseen unless the party is there."""
    _place(game, names, key)


@command('bring "Goblin 1,Goblin 2"', rule="D9 D12", in_features=False)
def bring(game: Game, names: Movable) -> None:
    """Have monsters come to wherever the party is, and appear; or a stash travel with the party."""
    if stashes := [one for one in names if not one.monster]:
        _place(game, stashes, NO_ROOM)
    if monsters := [one for one in names if one.monster]:
        _place(game, monsters, game.world.situation.room)
        give_away(game, *(one.id for one in monsters))


def forget_gone_rooms(game: Game, before: World) -> None:
    """Drops the memories of rooms that have gone, and tells the GM each note that goes so."""
    book = game.world.homebrew
    for id in [id for id in book.memories if id not in book.rooms]:
        game.world = with_memory(game.world, id, RoomMemory())
    for id in before.homebrew.memories:
        if id not in book.rooms and (room := before.homebrew.rooms.get(id)):
            for note in notes_in(before, id):
                if not _has_gained(before, game.world, note):
                    game.emit(events.NoteOrphaned(called(room), note))


def _has_gained(before: World, world: World, note: str) -> bool:
    """Whether another room has taken that note over, as in a join."""
    rooms = world.homebrew.memories
    return any(notes_in(world, id).count(note) > notes_in(before, id).count(note) for id in rooms)
