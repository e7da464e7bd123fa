"""Reading and changing the rooms and the monsters that a campaign has stored."""

from typing import TYPE_CHECKING, Annotated, Any

from onemore.app import Host, Reply, tool
from onemore.app.importing import first_lines, record_prep
from onemore.app.tools.prep import breed_json
from onemore.engine.commands import Kind, flag
from onemore.engine.world.adventures import rooms_of, title_of
from onemore.engine.world.homebrew import BreedId, RoomHazard, RoomId
from onemore.engine.world.state import World
from onemore.errors import Malformed, Unknown
from onemore.rulesets.core import doubts
from onemore.rulesets.core.breeds import breed_id, names_of
from onemore.rulesets.core.commands.kinds import MAX_NAME, MORALE, number, one_of, read_new_name
from onemore.rulesets.core.commands.people import FIELDS
from onemore.rulesets.core.monster_stats import (
    MAX_ATTACKS,
    MAX_TEXT,
    Attack,
    HitDice,
    read_attack,
    read_hit_dice,
)
from onemore.rulesets.core.occupants import counts_in_words
from onemore.rulesets.core.room_buttons import buttons_in
from onemore.rulesets.core.room_hazards import hazard_as_typed, hazard_json, read_hazard
from onemore.rulesets.core.room_notes import notes_in
from onemore.rulesets.core.room_text import label, paragraphs
from onemore.rulesets.core.rooms import (
    MAX_TITLE,
    ROOM,
    OneRoom,
    held_in,
    listing,
    outside_of,
    read_key,
    read_title,
    room_named,
)
from onemore.rulesets.core.visits import account
from onemore.text import checked, folded, hint, lines_in, quoted

if TYPE_CHECKING:
    from onemore.formats.adventures import editing
    from onemore.formats.bestiaries import editing as kinds

MOST_HAZARDS = 100


def _or_none(kind: Kind, nothing: object = "") -> Kind:
    """The kind, for which `none` or no word at all gives `nothing`."""

    def read(word: str) -> object:
        return nothing if folded(word) in ("none", "") else kind.read(word)

    return kind._replace(read=read, help=f"{kind.help}; or none")


def _line(label: str, help: str, limit: int) -> Kind:
    """Text on one line, which may be empty."""
    return Kind(label, help, lambda word: word.strip() and checked(word, "That text", limit))


def _kind_named(world: World, typed: str) -> BreedId:
    if id := breed_id(world, typed, plural=True):
        return id
    raise Unknown(f"{quoted(typed)} isn't in the bestiary.{hint(typed, names_of(world).values())}")


ANY_KEY = ROOM._replace(find=None, read=lambda word: checked(word, "A key", MAX_TITLE))
RoomName = Annotated[str | None, _line("TEXT", "Its name", MAX_TITLE)]
NewKey = Annotated[str | None, Kind("NEW", "A key that no other room has", read_key)]
KIND = Kind(
    "NAME",
    "A monster's name; TITLE/NAME or ours/NAME says whose",
    lambda word: checked(word, "A name", MAX_TITLE + 1 + MAX_NAME),
    completes=lambda world, _: dict.fromkeys(names_of(world).values()),
    takes="rest",
)


def room_json(world: World, id: RoomId) -> dict[str, Any]:
    room, delve = world.homebrew.rooms[id], world.situation.delve()
    return {
        **{"key": room.key, "name": room.name, "text": "\n".join(room.lines)},
        "monsters": [{"name": name, "count": count} for name, count in held_in(world, room)],
        "warnings": [doubts.in_words(world, one) for one in room.doubts],
        "hazards": [*map(hazard_json, room.hazards)],
        "notes": [*notes_in(world, id)],
        "used": [at for at, one in enumerate(buttons_in(world, id), 1) if one.used],
        **{"beats": list(room.beats), "entered": id in delve.entered, "here": id == delve.room},
    }


@tool("adventure show 3a", rule="D9")
def adventure_show(host: Host, key: Annotated[RoomId | None, ROOM] = None) -> Reply:
    """Read a room in full without entering it; with no key, the rest and a list of rooms."""
    world = host.world
    ids = [key] if key else rooms_of(world) if world.situation.present else [room_named(world, "")]
    found, lines = [room_json(world, id) for id in ids], []
    for id, one in zip(ids, found, strict=True):
        mark = " (the party is here)" if one["here"] else " (seen)" * one["entered"]
        held = counts_in_words(world, world.homebrew.rooms[id].monsters)
        name = one["name"] if key else label(world.homebrew.rooms[id])
        unsure = " (in doubt)" * bool(one["warnings"] and not key)
        lines.append(f"{one['key']}. {name}".strip() + f"{mark}{held and f': {held}'}{unsure}")
    result = {"title": title_of(world), "rooms": found}
    if not key:
        return Reply(result, [*paragraphs(outside_of(world)), *lines])
    room = world.homebrew.rooms[key]
    lines += [*paragraphs(room), *(f"Hazard: {hazard_as_typed(one)}" for one in room.hazards)]
    lines += [f"Doubt {at}: {one}" for at, one in enumerate(found[0]["warnings"], 1)]
    lines += [
        f"Button {at}{' (used)' * one.used}: {one.typed}"
        for at, one in enumerate(buttons_in(world, key), 1)
    ]
    lines += [f"Note {at}: {one}" for at, one in enumerate(found[0]["notes"], 1)]
    lines += [f"{heading}: {what}" for heading, what in account(world, key)]
    return Reply(found[0] | result, lines)


def _kept(host: Host, edit: "editing.Edited", line: str) -> Reply:
    told = record_prep(host, edit.world, first_lines(edit.told), line)
    world = host.campaign.world
    return Reply(
        {"title": title_of(world)} | (room_json(world, edit.room) if edit.room else {}), told
    )


def _key(host: Host, id: RoomId) -> str:
    return host.campaign.world.homebrew.rooms[id].key


@tool('adventure new "The Barrow"', rule="D10", writes=True)
def adventure_new(
    host: Host, title: Annotated[str, Kind("TITLE", "Its title", read_title, takes="rest")]
) -> Reply:
    """Start an adventure with no rooms, and turn to it. 'room set' adds them."""
    from onemore.formats.adventures.editing import with_new_adventure

    reply = _kept(host, with_new_adventure(host.campaign.world, title), f"adventure new {title}")
    return reply._replace(result={**reply.result, "adventures": listing(host.campaign.world)})


@tool('room set 3a --name Crypt --hazard "dex 2d6 half"', rule="D9 R5", writes=True)
def room_set(
    host: Host,
    room: Annotated[str, ANY_KEY],
    *,
    name: RoomName = None,
    text: Annotated[
        str | None, Kind("TEXT", "Its text, in Markdown; \\n starts a new line", lines_in)
    ] = None,
    monsters: Annotated[
        str | None, _line("MONSTERS", 'As "3 ghouls, 1d4 rats"; or none', MAX_TEXT)
    ] = None,
    hazard: Annotated[
        tuple[RoomHazard | None, ...] | None,
        _or_none(
            Kind("HAZARD", 'As "dex 2d6 half everyone", once for each', read_hazard, takes="many"),
            None,
        ),
    ] = None,
    key: NewKey = None,
    after: Annotated[
        str | None, ANY_KEY._replace(help="The room that it follows; none puts it first")
    ] = None,
) -> Reply:
    """Add a room to the present adventure, or change one. New text is read for its monsters,
    hazards and beats."""
    from onemore.formats.adventures.editing import with_room

    if len(hazard or ()) > MOST_HAZARDS:
        raise Malformed(f"Give {MOST_HAZARDS} hazards at most.")
    edit = with_room(
        host.campaign.world,
        room,
        name=name,
        text=text,
        monsters=monsters,
        hazards=None if hazard is None else [*filter(None, hazard)],
        new_key=key,
        after=after,
    )
    return _kept(host, edit, f"room set {room}")


@tool("room remove 3a", rule="D9", writes=True)
def room_remove(host: Host, key: Annotated[RoomId, ROOM]) -> Reply:
    """Take a room out of the present adventure, with any monsters still hidden in it."""
    from onemore.formats.adventures.editing import without_room

    return _kept(host, without_room(host.campaign.world, key), f"room remove {_key(host, key)}")


@tool('room split 3 "Beyond the door"', rule="D9", writes=True)
def room_split(
    host: Host,
    room: OneRoom,
    words: Annotated[str, Kind("WORDS", "Some from where the new room starts", takes="rest")],
    *,
    key: NewKey = None,
    name: RoomName = None,
) -> Reply:
    """Make a new room of the end of one, from the paragraph or sentence with those words."""
    from onemore.formats.adventures.editing import with_split

    edit = with_split(host.campaign.world, room, words, key, name)
    return _kept(host, edit, f"room split {_key(host, room)}")


@tool("room join 3 3a", rule="D9", writes=True)
def room_join(
    host: Host,
    key: OneRoom,
    other: Annotated[RoomId, ROOM._replace(label="OTHER", help="The room that becomes its end")],
) -> Reply:
    """Make two rooms one, under the first's key and name."""
    from onemore.formats.adventures.editing import with_joined

    edit = with_joined(host.campaign.world, key, other)
    return _kept(host, edit, f"room join {_key(host, key)} {_key(host, other)}")


@tool("room settle 3a 1 no", rule="D9", writes=True)
def room_settle(
    host: Host,
    key: OneRoom,
    doubt: Annotated[int, number("Which doubt, as 'adventure show KEY' numbers them", 1, 20_000)],
    there: Annotated[str, one_of("Whether its monster is in the room", "yes", "no")],
) -> Reply:
    """Answer a doubt that reading a room left."""
    from onemore.formats.adventures.editing import with_answer

    edit = with_answer(host.campaign.world, key, doubt, there == "yes")
    return _kept(host, edit, f"room settle {_key(host, key)} {doubt} {there}")


def _kind_kept(host: Host, edit: "kinds.Edited", line: str) -> Reply:
    told = record_prep(host, edit.world, edit.told, line)
    kind = host.campaign.world.homebrew.breeds.get(edit.kind)
    return Reply({"monsters": [breed_json(host.campaign.world, edit.kind)] if kind else []}, told)


@tool('bestiary set Ghoul --hd 2 --attack "2 claws 1d3"', rule="D5 D6 D7", writes=True)
def bestiary_set(
    host: Host,
    monster: Annotated[str, KIND],
    *,
    name: Annotated[str | None, Kind("NEW", "Its new name", read_new_name)] = None,
    hd: Annotated[HitDice | None, Kind("HD", "Hit Dice, as 2, 4+1 or 1/2", read_hit_dice)] = None,
    hp: Annotated[int | None, _or_none(FIELDS["hp"], 0)] = None,
    ac: Annotated[int | None, FIELDS["ac"]] = None,
    bonus: Annotated[int | None, FIELDS["bonus"]] = None,
    attack: Annotated[
        tuple[Attack | None, ...] | None,
        _or_none(
            Kind("ATTACK", 'As "2 claws 1d4", once for each', read_attack, takes="many"), None
        ),
    ] = None,
    save: Annotated[int | None, FIELDS["save"]] = None,
    morale: Annotated[int | None, _or_none(MORALE, 0)] = None,
    appearing: Annotated[
        str | None, _or_none(_line("N", "How many are met, as a hint", MAX_NAME))
    ] = None,
    text: Annotated[
        str | None,
        Kind(
            "TEXT",
            "A description, for the GM",
            lambda word: word.strip() and checked(" ".join(word.split()), "That text", MAX_TEXT),
        ),
    ] = None,
    humanoid: Annotated[bool, flag("It may spend its Hit Dice")] = False,
    not_humanoid: Annotated[bool, flag("It may not")] = False,
) -> Reply:
    """Change a kind of monster, or add one to the present adventure. Either way, and with no
    option at all, the warnings from reading it go."""
    from onemore.formats.bestiaries.editing import with_kind

    if humanoid and not_humanoid:
        raise Malformed("Give --humanoid or --not-humanoid, and not both.")
    given = {
        **{"name": name, "hd": hd, "hp": hp, "ac": ac, "bonus": bonus, "attack": attack},
        **{"save": save, "morale": morale, "appearing": appearing, "text": text},
        "humanoid": humanoid if humanoid or not_humanoid else None,
    }
    edit = with_kind(host.campaign.world, monster, **breed_fields(given))
    return _kind_kept(host, edit, f"bestiary set {monster}")


def breed_fields(options: dict[str, Any]) -> dict[str, Any]:
    """The fields of `Breed` that those options of `bestiary set` give. None leaves one as it is."""
    fields = {key: it for key, it in options.items() if it is not None}
    fields |= {key: fields[key] or None for key in ("hp", "morale") if key in fields}
    if hd := fields.get("hd"):
        fields |= {"hd": hd.number, "hp_dice": hd.hp_dice}
    if "attack" in fields:
        if len(attacks := [*filter(None, fields.pop("attack"))]) > MAX_ATTACKS:
            raise Malformed(f"A monster has {MAX_ATTACKS} kinds of attack at most.")
        weapon = attacks[0].damage if attacks else "1d6"
        fields |= {"attacks": tuple(map(tuple, attacks)), "weapon": weapon}
    return fields


@tool("bestiary remove Ghoul", rule="D10", writes=True)
def bestiary_remove(host: Host, name: Annotated[BreedId, KIND._replace(find=_kind_named)]) -> Reply:
    """Take a kind of monster out of the bestiary and its rooms. Those on the table stay."""
    from onemore.formats.bestiaries.editing import without_kind

    world = host.campaign.world
    line = f"bestiary remove {world.homebrew.breeds[name].name}"
    return _kind_kept(host, without_kind(world, name), line)
