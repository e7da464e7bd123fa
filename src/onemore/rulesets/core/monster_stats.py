"""D5 and D6: a monster's Hit Dice and attacks, read as the books print them."""

import re
from functools import lru_cache
from typing import NamedTuple

from onemore.engine.dice.notation import has_dice, parse
from onemore.errors import Malformed
from onemore.text import checked, quoted

MAX_HIT_DICE = 100
MAX_TIMES = 100
MAX_ATTACKS = 20
MAX_TEXT = 10_000  # characters of a description
MAX_ATTACK_NAME = 60
MAX_DAMAGE = 200  # characters
UNNAMED = "attack"

_SIGNS = str.maketrans({"–": "-", "—": "-", "−": "-", "⁄": "/", "½": "1/2", "¼": "1/4"})
_HIT_DICE = (
    r"1/(?P<part>[248])|(?P<count>[0-9]{1,3})(?:d(?P<sides>[1-9][0-9]?))?(?P<plus>[-+][0-9]{1,3})?"
)
_TIMES = r"([0-9]{1,9})(?: ?×| ?x(?= )| (?![-+*/]))"


class HitDice(NamedTuple):
    number: int
    """What they count as: the first number, at least 1."""
    hp_dice: str


class Attack(NamedTuple):
    name: str
    times: int
    damage: str


def plain_signs(text: str) -> str:
    """The text with a book's dashes and fractions as a keyboard types them."""
    return text.translate(_SIGNS)


def read_hit_dice(word: str) -> HitDice:
    """`4`, `4+1`, `1-1`, `1/2`, or dice such as `2d6+2`. A book's asterisks are ignored."""
    found = re.fullmatch(
        _HIT_DICE, re.sub(r" ?([-+/]) ?", r"\1", plain_signs(word).lower()).strip("* ")
    )
    if found and found["part"]:
        return HitDice(1, f"1d{8 // int(found['part'])}")
    if not found or not 1 <= (count := int(found["count"])) <= MAX_HIT_DICE:
        raise Malformed(
            f"{quoted(word)} isn't Hit Dice; give 1 to {MAX_HIT_DICE}, as in 2, 4+1, 1-1 or 1/2."
        )
    plus = int(found["plus"] or 0)
    return HitDice(count, f"{count}d{found['sides'] or 8}" + f"{plus:+}" * bool(plus))


def read_attack(text: str) -> Attack:
    """`2 claws 1d4`, `bite 1d8 + 1`, `2 × fist (1d4)` or `1d6`: a count, a name and the damage."""
    rest, times = checked(text, "An attack", 2 * MAX_ATTACK_NAME + MAX_DAMAGE), 1
    if found := re.match(_TIMES, rest):
        rest, times = rest[found.end() :].strip(), int(found[1])
    if not 1 <= times <= MAX_TIMES:
        raise Malformed(f"An attack is made 1 to {MAX_TIMES} times.")
    words = rest.split()
    for at in range(len(words)):
        name, damage = " ".join(words[:at]).rstrip(":,"), " ".join(words[at:])
        if damage.startswith("(") and damage.find(")") == len(damage) - 1:
            damage = damage[1:-1].strip()
        if _is_amount(damage) and not name.endswith(("+", "-", "*", "/")):
            name = checked(name or UNNAMED, "An attack's name", MAX_ATTACK_NAME)
            return Attack(name, times, checked(damage, "An attack's damage", MAX_DAMAGE))
    raise Malformed(f'{quoted(text)} has no damage at its end; write it like "2 claws 1d4".')


def attack_in_words(attack: Attack) -> str:
    """An attack as the text that `read_attack` reads."""
    counted = attack.times > 1 or attack.name[:1].isdigit()  # or its name would give the count
    times, name = f"{attack.times} ×" * counted, attack.name * (attack.name != UNNAMED)
    return " ".join(filter(None, (times, name, attack.damage)))


@lru_cache(maxsize=256)
def attacks_of(weapon: str) -> tuple[Attack, ...]:
    """The attacks in a monster's weapon, which splits at `/` when every part holds a die."""
    parts = [part.strip() for part in weapon.split("/")]
    if not all(_is_amount(part) and has_dice(parse(part)) for part in parts):
        parts = [weapon]
    return tuple(Attack(UNNAMED, 1, part) for part in parts)


def _is_amount(text: str) -> bool:
    try:
        parse(text)
    except Malformed:
        return False
    return True
