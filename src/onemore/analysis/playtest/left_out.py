"""What a room's text holds that a playtest can't play."""

import re
from collections.abc import Iterator

from onemore.analysis.playtest.plans import LeftOut
from onemore.engine.world.homebrew import Breed, Room, RoomId
from onemore.engine.world.state import World
from onemore.formats.adventures.beats import CODE
from onemore.formats.tables.stat_blocks import has_stats
from onemore.rulesets.core import doubts
from onemore.rulesets.core.occupants import due_in
from onemore.rulesets.core.room_text import has_words, paragraphs
from onemore.text import shortened

_RULES = re.compile(r"\b(saves?|saving|damage(?! to (?:her|him|it)\b)|traps?|poison\w*)\b", re.I)
_A_RISKY_CHECK = re.compile(r"\bchecks?\b.*\b(or|fail\w*) (?:\w+ )?(fall|take|die|drown)", re.I)
"""Any other check is something that the players may try, and no danger."""
_POWERS = re.compile(
    r"\b(saves?\b|saving|poison|paraly[sz]|petrif|to stone|drain|breath|regenerat|charm|swallow"
    r"|immun|invulnerab|(silver|magic(al)?)( weapons?)? (to (hit|harm|hurt)|or (silver|magic)))",
    re.I,
)
_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?])(?<!\bvs\.) ")
_A_CONSEQUENCE = re.compile(r"\bor\b", re.IGNORECASE)


def left_out_of(world: World, id: RoomId) -> list[LeftOut]:
    """The monsters that it names and doesn't hold, the powers that its monsters have only
    in their descriptions, and its dangers that are only prose."""
    room = world.homebrew.rooms[id]
    living = (one.breed for one in world.monsters() if one.room == id and one.in_play)
    kinds = (world.homebrew.breeds.get(it) for it in dict.fromkeys((*due_in(world, id), *living)))
    unworded = sum(not one.words for one in room.hazards)  # the GM gave each for such a sentence
    unplaced = (doubts.in_words(world, one) for one in room.doubts if one.kind != "guessed")
    powers = (
        f"{one.name} fights without this: “{it}”" for one in kinds if one for it in _power(one)
    )
    return [
        *(LeftOut(room.key, one) for one in unplaced),
        *(LeftOut(room.key, one, "monster") for one in powers),
        *(LeftOut(room.key, f"Only prose: “{one}”") for one in [*_prose(room)][unworded:]),
    ]


def _power(kind: Breed) -> list[str]:
    """The first words of its attacks or its description that name one, if it has no feature."""
    texts = (*(name for name, _, _ in kind.attacks), *_BETWEEN_SENTENCES.split(kind.text))
    return [] if kind.features else [shortened(it, 200) for it in texts if _POWERS.search(it)][:1]


def _is_a_danger(text: str) -> bool:
    return bool(_RULES.search(text) or _A_RISKY_CHECK.search(text))


def _prose(room: Room) -> Iterator[str]:
    """Its sentences that speak of a Save, a trap or damage, and belong to none of its hazards. One
    beside a hazard's belongs to it, unless it has a consequence of its own."""
    for paragraph in paragraphs(room):
        if not _is_a_danger(prose := CODE.sub("", paragraph)):
            continue
        sentences = _BETWEEN_SENTENCES.split(prose)
        played = [
            any(has_words([one], it.words) or has_words([it.words], one) for it in room.hazards)
            for one in sentences
        ]
        for at, one in enumerate(sentences):
            beside = any(played[max(at - 1, 0) : at + 2]) and not _A_CONSEQUENCE.search(one)
            if _is_a_danger(one) and not (played[at] or beside or has_stats(one)):
                yield shortened(one.strip(), 200)
