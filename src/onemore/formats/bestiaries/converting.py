"""How each system's numbers become ours. docs/reading.md states this; every guess is warned of."""

import re

from onemore.errors import Malformed
from onemore.formats.bestiaries.attacks import attacks_in, undated
from onemore.formats.bestiaries.block import LIFE, Block
from onemore.formats.bestiaries.describing import monster_text
from onemore.formats.bestiaries.fields import Field
from onemore.formats.bestiaries.limits import MAX_TEXT
from onemore.formats.bestiaries.monster import Monster
from onemore.formats.documents.inline import clean
from onemore.rulesets.core.mentions import DICE, count_of
from onemore.rulesets.core.monster_stats import (
    MAX_HIT_DICE,
    Attack,
    HitDice,
    plain_signs,
    read_hit_dice,
)
from onemore.text import quoted

WORN = {"plate": 16, "chain": 14, "leather": 12, "none": 10, "unarm": 10, "shield": 10}
HP_PER_HIT_DIE = 4.5

_INTEGER = re.compile(r"(?<![0-9/])[-+]?[0-9]{1,2}(?![0-9])")
_THAC0 = re.compile("[0-9]{1,2}(?![0-9])")
_BRACKETED = re.compile(r"\[ ?([-+]?[0-9]{1,2})[^0-9]")
_HIT_DICE = re.compile(
    r"1/[248](?![0-9])|([0-9]{1,3})(d[0-9]{1,2})?\**(?: ?([-+]) ?([0-9]{1,3})(?![0-9d]))?(?![0-9])",
    re.IGNORECASE,
)
_MORE_HIT_DICE = re.compile(r" ?(?:to|or|/|-|\+|\.) ?[0-9]|, [0-9]{1,2}(?:,| or |$)")
_HP = r"(?:hp|hit points?)\b"
_ONLY_HP = re.compile(rf"({DICE}|[0-9]{{1,3}}(?:-[0-9]{{1,2}})?)\** ?{_HP}", re.IGNORECASE)
_HP_ASIDE = re.compile(rf"[(\[](?:([0-9]{{1,5}})[0-9/]* ?{_HP}|hp:? ?([0-9]{{1,5}}))", re.I)
_BONUS_ASIDE = re.compile(r"\((?:AB )?(\+[0-9]{1,2})\)")
_TO_HIT = re.compile(r"(?:^|[a-z:)] \(?)(\+[0-9]{1,2})(?! (?:to )?d(?:amage|mg))(?:[ ,)]|$)", re.I)
_THOUSANDS = re.compile(r"(?<=[0-9])(?<![0-9]{3}),(?=[0-9]{3}(?![0-9]))")
_FRACTIONS = {"0.5": "1/2", "0,5": "1/2", ".5": "1/2", "0.25": "1/4", "0,25": "1/4"}
_AMOUNT = re.compile(rf"{DICE}|[0-9]{{1,3}}(?:-[0-9]{{1,4}})?", re.IGNORECASE)
_MORALE_ASIDE = re.compile(r"\b(?:morale|ML)[a-z_ ]{0,10}?[:= ]{1,3}[0-9]{1,2}\b", re.IGNORECASE)
_LISTED_HP = re.compile(r"[0-9]{1,3}(?:(?:, ?| and | ?☐[☐ ]*)[0-9]{1,2}\b(?! ?[a-z×+-]))+", re.I)
_FIRST_NUMBER = re.compile(r"^(?:as )?[^\s,;]+(?: ?[(\[][^()\[\]]*[)\]])?")
_SPEEDS = re.compile(r"^[^;.]*?[0-9'’\")] (?=[0-9]{0,2}d[0-9])|^.*", re.DOTALL)
"""What stands before dice that follow a speed at once, or else everything."""
_NOTHING = re.compile(r"[-\s]*|n/?a\.?|nil|none|no|false|0", re.IGNORECASE)


def monster_of(name: str, block: Block) -> Monster:
    """The monster that a block's fields describe."""
    fields, warnings = block.fields, [*block.warnings]
    values = _values(fields)
    hd, hp_dice, hp = _life(values, warnings)
    ac = _ac(values, warnings, block.descends)
    attacks = _attacks(values, fields, warnings)
    morale = _morale(values.get("morale", ""), warnings)
    save = _save(values, warnings)
    appearing = _AMOUNT.search(re.sub(r"^0 ?\(", "", values.get("appearing", "")))
    text = monster_text(block, attacks, save)
    if "morale" not in values and (missed := _MORALE_ASIDE.search(text)):
        warnings.append(f"Its text says {quoted(missed[0])}, but it was given no morale.")
    if len(text) > MAX_TEXT:
        warnings.append(f"Its text was cut to {MAX_TEXT:,} characters.")
    return Monster(
        " ".join(clean(" ".join(name[:200].split())).split()) or "Monster",
        *(hd, hp_dice, hp, ac, _bonus(values), morale, tuple(attacks), save, _humanoid(fields)),
        count_of(appearing[0]) if appearing and appearing[0][0] != "0" else None,
        text[:MAX_TEXT],
        tuple(dict.fromkeys(warnings)),
    )


def settle_armour(blocks: list[Block], warnings: list[str]) -> None:
    """Where several bare ACs are under 10 and none is above, one warning does for them all."""
    bare = [one for one in blocks if not one.keys() & {"thac0", "aac", "level"}]
    printed = (plain_signs(one.value("ac")) for one in bare)
    acs = [int(found[0]) for ac in printed if "[" not in ac and (found := _INTEGER.match(ac))]
    if sum(ac < 10 for ac in acs) > 2 and max(acs) <= 10:
        warnings.append("Every AC was taken as descending, so that 7 is AC 12.")
        for block in bare:
            block.descends = True


def listed_hp(block: Block) -> str:
    """How many there are, if their HP are listed as in `hp 5, 4, 4`; or ''."""
    hp = (one.value for one in block.fields if one.key == "hp" and one.printed[:1].isalpha())
    found = _LISTED_HP.match(next(hp, "")[:1000])
    return str(len(re.findall("[0-9]+", found[0]))) if found else ""


def _values(fields: list[Field]) -> dict[str, str]:
    """The first value of each key. A bare number of attacks is filled out by their names."""
    values: dict[str, str] = {}
    for field in fields:
        value, held = plain_signs(field.value[:2000]).replace("--", "-"), values.get(field.key, "")
        if field.key == "attacks" and held.isdigit() and not value.isdigit():
            values[field.key] = value if re.search("[0-9,/]", value) else f"{held} {value}"
        elif not held:
            values[field.key] = value
    return values


def _life(values: dict[str, str], warnings: list[str]) -> tuple[int, str | None, int | None]:
    """Hit Dice, the dice for HP, and printed HP."""
    printed = _THOUSANDS.sub("", values.get("hd") or values.get("level") or "")
    hp_text = _THOUSANDS.sub("", values.get("hp", ""))
    if only := _ONLY_HP.match(printed):
        printed, hp_text = "", hp_text or only[1]
    hp = hp_dice = None
    if (found := _AMOUNT.match(hp_text)) and not found[0].isdigit():
        hp_dice = count_of(found[0])
    elif found := re.match("([0-9]{1,5})()", hp_text) or _HP_ASIDE.search(printed):
        hp = int(found[1] or found[2])
        if not printed and (aside := re.match(rf"[0-9]+ \(({DICE})\)", hp_text)):  # `13 (3d8)`
            printed = aside[1]
    if hp == 0:
        warnings.append("Its 0 HP was taken as 1.")
        hp = 1
    sure = hp and printed == values.get("level") == "0"
    if dice := _hit_dice(printed, [] if sure else warnings):
        return dice.number, hp_dice or dice.hp_dice, hp
    rolled = _hit_dice(hp_dice or "", [])
    hd = rolled.number if rolled else min(max(round((hp or 0) / HP_PER_HIT_DIE), 1), MAX_HIT_DICE)
    if printed or not (hp or hp_dice):
        what = f"Hit Dice {quoted(printed)}" if printed else "Its Hit Dice and HP"
        warnings.append(f"{what} couldn't be read, so it was given {hd} HD.")
    elif not only:
        warnings.append(f"It has no Hit Dice, so {hd} HD was taken from its HP.")
    return hd, rolled.hp_dice if rolled else None, hp


def _hit_dice(printed: str, warnings: list[str]) -> HitDice | None:
    text = _FRACTIONS.get(printed.rstrip("*"), printed)
    text = re.sub("^(?:< ?|less than )1", "0", text, flags=re.IGNORECASE)
    if date := undated(text):
        text = f"1/{date[2]}" if date in ("1-2", "1-4", "1-8") else date
        warnings.append(f"A spreadsheet made a date of its Hit Dice, which were taken as {text}.")
    if not (found := _HIT_DICE.match(text)):
        return None
    text, rest = found[0].replace("*", ""), text[found.end() :]
    ranged = found[3] == "-" and not found[2] and int(found[4]) > max(int(found[1]), 1)
    if found[1] and int(found[1]) == 0:
        warnings.append(f"Hit Dice {quoted(printed)} were taken as 1/2.")
        text = "1/2"
    elif ranged or _MORE_HIT_DICE.match(rest):
        text = found[1] if ranged else text
        warnings.append(f"Hit Dice {quoted(printed)} were taken as {text}.")
    try:
        return read_hit_dice(text)
    except Malformed:
        return None


def _ac(values: dict[str, str], warnings: list[str], descending: bool) -> int:
    printed = values.get("aac") or values.get("ac") or re.split("[,;]", values.get("armour", ""))[0]
    first, bracketed = _INTEGER.search(printed), _BRACKETED.search(printed)
    worn = next((ac for word, ac in WORN.items() if word in printed.lower()), None)
    if not (printed or values.keys() & {"hd", "level"}):
        return 10  # Cairn prints no armour of 0
    if not first or (worn and not re.match(r"[^0-9]*[(\[]|[-+0-9]", printed)):
        ac = worn + ("shield" in printed.lower()) if worn else 10
        what = f"Armour {quoted(printed.partition('  ')[0])}"
        warnings.append(f"{what if printed else 'It has no armour, which'} was taken as AC {ac}.")
        return ac
    thac0 = _THAC0.match(values.get("thac0", ""))
    number, beside_thac0 = int(first[0]), descending or bool(thac0)
    beside_thac0 &= number <= 10 or "parent" not in values  # the THAC0 may be its parent's
    # Shadowdark and Knave, which give a level and HP but no Hit Dice, have no descending AC.
    ascends = number >= 10 or (values.keys() >= {"ac", "level", "hp"} and "hd" not in values)
    if bracketed and not int(bracketed[1]) < 10 <= number:
        return max(int(bracketed[1]), 0)
    if values.get("aac") or (ascends and not beside_thac0 and not bracketed):
        ac, why = max(number, 0), "the lowest" * (number < 0)
    elif bracketed:
        ac, why = number, "the ascending one"
    elif values.get("ac"):
        ac, why = max(19 - number, 0), "" if beside_thac0 and number <= 10 else "descending"
    else:
        ac = max(10 + number * (2 if number <= 3 else 1), 0)
        warnings.append(f"Armour {number} was taken as AC {ac}.")
        return ac
    if why:
        warnings.append(f"AC {number} was taken as {why}, which makes AC {ac}.")
    return min(ac, 99)


def _bonus(values: dict[str, str]) -> int:
    if found := _BRACKETED.search(values.get("thac0", "")):
        return int(found[1])
    if found := _INTEGER.match(values.get("bonus", "")):
        return int(found[0])
    if found := _THAC0.match(values.get("thac0", "")):
        return 19 - int(found[0])
    found = _BONUS_ASIDE.search(values.get("hd", ""))
    for key in ("thac0", "attacks", "actions"):
        found = found or _TO_HIT.search(values.get(key, "").replace("weapon +", ""))
    return int(found[1]) if found else 0


def _attacks(values: dict[str, str], fields: list[Field], warnings: list[str]) -> list[Attack]:
    cairn = not values.keys() & {"hd", "ac", "aac", "level"}
    printed = re.sub(r"^\+[0-9]{1,2},? ?", "", values.get("attacks", ""))
    attacks = attacks_in(printed, values.get("damage", ""), warnings, cairn)
    if not attacks and (actions := values.get("actions")):
        lines = (line.partition(":") for line in actions.split("\n"))
        rolled = ((name, re.search(rf"(?=[0-9]){DICE}", rest)) for name, _, rest in lines)
        choices = "/".join(f"{name} ({dice[0]})" for name, dice in rolled if dice)
        attacks = attacks_in(choices, "", warnings, cairn)
    for field in () if values.get("damage") else fields:  # Cairn and GLOG give them no label
        moves = field.label.lower() in ("mv", "move", "movement")
        if not attacks and (moves or field.key in (*LIFE, "armour", "ac", "score", "morale")):
            rest = (_SPEEDS if moves else _FIRST_NUMBER).sub("", plain_signs(field.value[:600]))
            attacks = attacks_in(rest.strip(" ,;."), "", warnings, cairn)
    if not attacks:
        warnings.append("No attack with damage was found, so it will do the usual 1d6.")
    return attacks


def _morale(printed: str, warnings: list[str]) -> int | None:
    if _NOTHING.fullmatch(printed):
        return None
    if modifier := re.match("[-+][0-4](?![0-9])", printed):  # as ACKS prints it
        morale = 7 + int(modifier[0])
        warnings.append(f"Morale {modifier[0]} was added to 7, which makes {morale}.")
        return morale
    found = re.search("([0-9]{1,3})(%?)", printed)
    if not found:
        warnings.append(f"Morale {quoted(printed)} has no number, so it never flees.")
        return None
    number = int(found[1])
    out_of_twenty = number > 12 or re.match(r"[A-Za-z]+ \([0-9]", printed)
    percent = found[2] or number > 20
    morale = 2 + round(number / 10) if percent else round(number * 0.6) if out_of_twenty else number
    if (morale := min(max(morale, 2), 12)) != number:
        warnings.append(f"Morale {quoted(printed)} was taken as {morale} out of 12.")
    return morale


def _save(values: dict[str, str], warnings: list[str]) -> int | None:
    """Only a lone number: a row of saving throws, or a class and level, stays text."""
    found = re.fullmatch(r"([12]?[0-9])\.?(?:[,;.] [^0-9]*)?", values.get("save", ""))
    if found and ("thac0" in values or "[" in values.get("ac", "")):
        warnings.append(f"Save {found[1]} was kept as printed; check which way the base rolls it.")
    return int(found[1]) if found else None


def _humanoid(fields: list[Field]) -> bool:
    """Whether the block itself says so. A description that uses the word doesn't."""
    return any(
        not _NOTHING.fullmatch(one.value)
        if one.label.lower() == "humanoid"
        else re.search(r"(?:^|[,;.] )humanoid(?:$|[,;.]| \()", one.value, re.IGNORECASE)
        for one in fields
        if one.key not in ("name", "text")
    )
