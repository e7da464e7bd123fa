"""Reading loot as a GM says it: "3 torches, 50 ft rope, a bag of 2d6 × 10 sp"."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from onemore.engine.world.state import World
from onemore.errors import Malformed, Refused
from onemore.rulesets.core.commands.kinds import MAX_THING
from onemore.rulesets.core.mentions import Names
from onemore.rulesets.gear import money
from onemore.rulesets.gear.finds import Find, Money, haul_of, one_coin
from onemore.rulesets.gear.hoards import Entry, with_prices
from onemore.rulesets.gear.money import AMOUNT, COINS, METAL, Sum
from onemore.rulesets.gear.prices import Linked, kinds_meant, price_list
from onemore.rulesets.gear.state import MAX_COINS, Item
from onemore.text import checked, folded, quoted

MAX_NESTING = 5
_UNCLEAR = "it may be money. Write that as 120 gp, 2d6 x 10 sp or a ring worth 50 gp"

_UNIT = (
    r"(?:['’′\"”]|[- ]?(?:ft|feet|foot|yds?|yards?|m|met(?:re|er)s?|cm|inch(?:es)?|lbs?|pounds?|oz"
    r"|ounces?|kg|kilos?|grams?|tons?|gal|gallons?|pints?|quarts?|lit(?:re|er)s?)\b\.?)"
)
_MEASURE = rf"(?:[0-9]+[./][0-9]+|{AMOUNT}|{'|'.join(('ten', 'twenty', 'fifty'))}){_UNIT}"
_VESSEL = (
    "(?:(?:small|large|big|little|heavy|old|locked|unlocked|hidden|leather|wooden|iron|canvas"
    "|cloth|clay|belt|coin|money|treasure|plain|dirty|rotting|battered) )*(?:bag|sack|pouch|purse"
    "|chest|box|strongbox|lockbox|coffer|crate|barrel|jar|pot|urn|pile|heap|stack|hoard|stash|cache"
    "|quiver|bundle|wallet)(?:e?s)?"
)
"""A container that is no prize itself, so that only what it holds is taken."""
_WORTH = r"(?:worth|valued at|valued|value of|value|priced at|sells? for|@)"
_ABOUT = r"(?:about|around|roughly|approximately|approx\.|at least|a total of|another|an extra|~)"
_EACH = r"(?:each|ea\b\.?|apiece|a piece|per piece)"
_ALL = (
    r"(?:in total|total|in all|all told|altogether|together|combined|the lot"
    r"|(?:for )?the (?:set|pair))"
)


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.I)


_MARKS = _pattern(r"\*\*|__|`|(?<![\w)] )(?<![\w)])[*_](?=\w)|(?<=[\w)])[*_](?![\w(]| [0-9(])")
_SPACED = _pattern(r"(?<![0-9])[0-9]{1,3}(?: [0-9]{3})+(?= ?[^\W\d]+\.?(?: each)?(?:$|[,;)]))")
_LEAD = _pattern(
    rf"(?:(?:[-–•*+] |•|(?:treasure|loot|coins|contents): ?|and |also |plus |as well as |"
    r"(?:gems|jewell?ery|items|gear|valuables|magic): (?=[0-9]+ ?[x×]? [^\W\d]{3}|[^\W\d])|"
    rf"{_ABOUT} ?))*"
)
_BREAK = _pattern(
    r"[;|\n]|(?<=[ 0-9][csegp]p) \+ (?![0-9d(])|(?<![0-9]),|,(?![0-9])|(?<!\bft)(?<!\blb)(?<!\blbs)"
    r"(?<!\boz)(?<!\bSt)\. (?=(?-i:[A-Z]))"
    r"|(?:(?<=[ 0-9][csegp]p)|(?<=[^\W\d]{4})(?<!approx))\. (?=[0-9])"
)
_AND = _pattern(r"(?<!hundred)(?<!thousand) (?:and|&|plus) ")
_GOES_ON = _pattern(
    rf"(?:{_EACH} |{_ALL} )?{_WORTH}|(?:each )?(?:containing|holding)\b|{_MEASURE}(?: long)?$"
    r"|[+-][0-9] (?:vs|versus|against)\b"
    rf"|{AMOUNT} ?[^\W\d]+ {_EACH}$"
)
_LABELLED = _pattern(rf"([csegp]p|{METAL}(?: pieces| coins)?)(?::| ?[x×=])? ?({AMOUNT})")
_COUNT = _pattern(
    rf"(?P<one>a single|a lone|an|a|the) (?!pair of|couple of)|(?P<pair>(?:a )?(?:pair|couple) of )"
    rf"|(?!{_MEASURE})(?P<many>[0-9]+(?= [+-][0-9] )|{AMOUNT})(?: ?[x×])? "
    r"(?P<days>(?:day|week)s?['’]?s? (?:worth )?(?:of )?)?"
)
_LOTS = _pattern(r"(.+? )(?:(use)|lot)s? of (.+)")
_TIMES = _pattern(rf" (?:[x×] ?({AMOUNT})|\([x×] ?({AMOUNT})\))$")
_BONUS = _pattern(r"([+-][0-9]) (.+)|(.+?) ([+-][0-9](?: [+-][0-9] \D+)?)")
_IN_BRACKETS = _pattern(rf"(.+) \(({AMOUNT})(?: days?)?\)")
_MEASURED = (
    _pattern(rf"(?P<measure>{_MEASURE})(?:[- ]long)? (?:(?:coil |length )?of )?(?P<name>.+)"),
    _pattern(rf"(?P<name>.+?),? \(?(?P<measure>{_MEASURE})(?: long)?\)?"),
)
_HOLDING = _pattern(r",? (?P<each>each )?(?:containing|holding|contains|holds|filled with) ")
_IN_A_VESSEL = _pattern(
    rf"{_VESSEL}(?:,? (?P<each>each )?(?:(?P<of>of)|with|full of) |: ?| [-–—] | (?=[0-9])| ?\()"
)
_PUT_AWAY = _pattern(
    rf"(?: (?:worth )?(?:in|of) {COINS})?(?: {_ALL}| extra| left| reward)?(?: \(\D*\))?"
    rf"(?: (?:(?:hidden|stashed|buried|scattered|sewn|tucked|under|underneath|beneath|behind"
    rf"|inside|within|among|on|from)\b|in (?:an?|the|his|her|its|their|{_VESSEL})\b)\D*)?"
)
_AS_GOODS = _pattern(r"(?:['’]s?)?(?: worth| value)? (?:in|of) ")
_NO_NOUN = _pattern(r"(?:each|per|or|if|for|to|an?|the|apiece|and|is|are|at)\b|\W|$")
_BEFORE_WORTH = _pattern(
    rf"(?:(?P<each>{_EACH} )|(?P<all>(?:with )?(?:a )?{_ALL} ))?(?:is |are )?"
    rf"(?P<said>{_WORTH}:? ?)?(?P<total>a total of )?(?:{_ABOUT} ?)?$"
)
_AFTER_WORTH = _pattern(
    rf"(?: value)?(?:,? ?/?(?:(?P<each>{_EACH})|(?P<all>{_ALL})|\((?P<each2>{_EACH})\)))?"
    r"(?: (?:to|if|when|for|as) [^\d()]*)?"
)
_BARE_WORTH = _pattern(rf"\b(?:worth|valued at|value:?) ({AMOUNT})(?=$|\)| {_EACH}| {_ALL})")


def _outside_brackets(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    for found in pattern.finditer(text):
        if text.count("(", 0, found.start()) <= text.count(")", 0, found.start()):
            yield found


def _tidy(name: str) -> str:
    """Without the brackets and marks that are left where something was cut out."""
    name = re.sub(r"\([\s,;]*", "(", re.sub(r"[\s,;]*\)", ")", name)).replace("()", "")
    return " ".join(re.sub(", ?,", ",", name).split()).strip(" ,:-–—=")


@lru_cache(maxsize=4)
def _known(*names: str) -> tuple[dict[str, str], Names, list[re.Pattern[str]]]:
    """Those names by their folded forms, and by their plurals and the like; and patterns for those
    that look like a list."""
    broken = [
        _pattern(rf"(?<!\w){re.escape(it)}(?:e?s)?(?!\w)") for it in names if _BREAK.search(it)
    ]
    return {folded(name): name for name in names}, Names(names), broken


class _Reader:
    """Reads entries against a price list. What it can't read raises `Malformed`, with the cause."""

    def __init__(self, world: World, items: Iterable[Item], text: str) -> None:
        """A kind that the `text` is linked to goes by the name that it had."""
        kinds, meant = {item.kind: item for item in items}, kinds_meant(text)
        self._was = {id: name for name, id in meant.items() if id in kinds}
        self._now = {id: kinds[id].name for id in self._was}
        kinds |= {id: kinds[id]._replace(name=name) for id, name in self._was.items()}
        self._items = {it.name: it for it in kinds.values()}
        self._items |= {name: kinds[id] for id, name in self._was.items()}
        self._exact, self._names, self._broken = _known(*self._items)
        self._coin = one_coin(world)
        self._depth = 0

    def listed(self, name: str) -> Item | None:
        return self._items.get(self._exact.get(folded(name)) or self._names.named(name) or "")

    def as_named_now(self, find: Find) -> Find:
        if not (item := find.item) or item.kind not in self._was:
            return find
        name = self._now[item.kind] + item.name.removeprefix(self._was[item.kind])
        return find._replace(item=item._replace(name=name))

    def entries(self, text: str) -> list[str]:
        """A list's entries. What only says more of the one before stays with that."""
        text = _MARKS.sub("", re.sub(r"[^\S\n]+", " ", text.replace("[", "(").replace("]", ")")))
        text = _SPACED.sub(lambda found: found[0].replace(" ", ","), text)
        whole = {
            at for one in self._broken for it in one.finditer(text) for at in range(*it.span())
        }
        breaks = (cut for cut in _outside_brackets(_BREAK, text) if cut.start() not in whole)
        cuts = [0, *(at for cut in breaks for at in cut.span()), len(text)]
        entries: list[Entry] = []
        for start, end in zip(cuts[::2], cuts[1::2], strict=True):
            part = _LEAD.sub("", text[start:end].strip(), count=1).rstrip(".! ")
            after = text[:start].rstrip(" ")[-1:] if entries else ""
            if after == "," and _GOES_ON.match(part):
                before, after = entries.pop()
                part = f"{before} {part}"
            first, *rest = self._split_at_and(part)
            entries += [Entry(first, after), *(Entry(it, "&") for it in rest)] if part else []
        return with_prices(entries, self._coin, self._is_unlisted)

    def _is_unlisted(self, entry: str) -> bool:
        """Whether it is one kind of thing, with no worth and not from the price list."""
        with suppress(Refused):
            match self.read(entry):
                case [find]:
                    return bool(find.item and not (find.item.kind or find.worth))
        return False

    def _split_at_and(self, part: str) -> list[str]:
        """Not "mortar and pestle": only where the next has a count, or the last is complete."""
        entries, start = [], 0
        for found in _outside_brackets(_AND, part):
            last, rest = part[start : found.start()], part[found.end() :][:MAX_THING]
            name, rest = money.in_figures(last[:MAX_THING]), money.in_figures(rest)
            name = name[count.end() :] if (count := _COUNT.match(name)) else name
            complete = re.search(r"(?i)(?:\)|[0-9 ][csegp]p|each|pieces|coins)$", last)
            if complete or self.listed(name) or rest[0].isdigit() or _COUNT.match(rest):
                entries.append(last)
                start = found.end()
        return [*entries, part[start:]]

    def read(self, entry: str) -> list[Find]:
        if item := self.listed(entry):
            return [Find(item)]
        if find := self._lots(entry):
            return [find]
        text = money.in_figures(re.sub(r"(?i)^an? (?=\w+[- ]f(?:oo|ee)?t\b)", "", entry))
        if labelled := _LABELLED.fullmatch(text):
            text = f"{labelled[2]} {labelled[1]}"
        text = re.sub(rf"(?i)^{METAL}(?: pieces)?(?: \(.p\))?: (?=[0-9,]+ ?[csegp]p\b)", "", text)
        text = re.sub(rf"(?i)^an? (?={METAL} (?:piece|coin)$)", "1 ", text)
        text = _BARE_WORTH.sub(r"worth \1 coins", text)
        if folded(text) in ("none", "nothing"):
            return []
        sums = money.sums_in(text, self._coin)
        if sums and not sums[0].start:
            return self._led_by_money(text, sums)
        if re.match(r"[0-9]*d[0-9]+ [+-][0-9] ", text):
            raise Malformed(
                "that may be the count or the bonus; write 1d4+1 daggers, or daggers +1"
            )
        count = _COUNT.match(text)
        many = "2" if count and count["pair"] else "1" if count else ""
        many = money.notation(count["many"]) if count and count["many"] else many
        rest = text[count.end() :] if count else text
        if count and (count["pair"] or count["days"]) and not self.listed(rest):
            many, rest = (
                ("2", rest) if re.search(_EACH, rest) else ("", re.sub("(?i)^a ", "", text))
            )
        elif count and "week" in folded(count["days"] or ""):
            many = money.notation(f"({many})*7")
        if (held := self._contents(many or "1", rest)) is not None:
            return held
        return [self._thing(many, rest, text)]

    def _lots(self, entry: str) -> Find | None:
        """Whatever its name, "3 uses of" a listed thing are one item, and "3 lots of" are three."""
        if not ((found := _LOTS.fullmatch(entry)) and (item := self.listed(found[3]))):
            return None
        if not (
            (count := _COUNT.fullmatch(money.in_figures(found[1].strip()) + " ")) and count["many"]
        ):
            return None
        return _within_bounds(Find(item, money.notation(count["many"]), (), False, bool(found[2])))

    def _led_by_money(self, text: str, sums: list[Sum]) -> list[Find]:
        first, rest = sums[0], text[sums[0].end :]
        if _PUT_AWAY.fullmatch(rest):
            return [Find(worth=first.money)]
        if sums[1:]:  # coins with a worth: the same sum again, or else a collector's pieces
            named, worth, each = self._priced(text, sums[1])
            if each is not True and _coppers(worth) == _coppers(first.money) is not None:
                return [Find(worth=first.money)]
            if (count := _COUNT.match(named)) and count["many"] and not sums[2:]:
                name = named[count.end() :]
                return [self._find(money.notation(count["many"]), name, worth, each, "")]
        elif goods := _AS_GOODS.match(rest):
            if not re.search(r"[0-9] ?g$", text[: first.end]):  # grams
                return [self._find("", rest[goods.end() :], first.money, False, "")]
        elif not _NO_NOUN.match(rest.strip()):
            if times := re.match(r"(?i)([0-9d]+) ?[x×] ?(?=[0-9].*s$)", text):  # 3 x 50 gp gems
                return [self._thing(money.notation(times[1]), text[times.end() :], "")]
            return [self._find("", rest.strip(), first.money, True, "")]
        raise Malformed(_UNCLEAR)

    def _contents(self, many: str, text: str) -> list[Find] | None:
        """What is in so many containers, and any that is a prize itself. None for other things."""
        link = next(_outside_brackets(_HOLDING, text), None)
        if not (link := link or _IN_A_VESSEL.match(text)):
            return None
        inside, vessel = text[link.end() :], text[: link.start()]
        if link[0].endswith("("):
            inside = inside.replace(")", "", 1) if inside.endswith(")") else ""
        inside, each = re.subn(rf"(?i)^([^a-z]*[a-z. ]*?),? {_EACH}$", r"\1", inside)
        if each and re.search(_WORTH, inside):
            inside, each = f"{inside} each", 0
        if self._depth >= MAX_NESTING:
            raise Malformed("it has too many things inside one another")
        self._depth += 1
        try:
            held = [find for entry in self.entries(inside) for find in self.read(entry)]
        finally:
            self._depth -= 1
        has_money = any(not find.item for find in held)
        of = link.groupdict().get("of")
        counted = bool(_COUNT.match(money.in_figures(inside))) and any(
            find.bundled or (find.worth and not of) for find in held
        )
        if not (has_money or counted):
            return None
        if many != "1":
            if not (each or link["each"] or of or re.search(f"{_ALL}$", inside)):
                raise Malformed("say whether that is in each or in all")
            if each or link["each"] or of:
                held = [_times(many, find) for find in held]
        prize = vessel and not re.fullmatch(_VESSEL, vessel, re.I)
        return [self._thing(many, vessel, vessel), *held] if prize else held

    def _thing(self, many: str, text: str, entry: str) -> Find:
        sums = money.sums_in(text, self._coin)
        if not sums:
            return self._find(many, text, (), None, entry)
        if sums[1:]:
            raise Malformed("it has two sums of money; give each thing one worth")
        if sums[0].start:
            name, worth, each = self._priced(text, sums[0])
            if each and not (many or _TIMES.search(name)):
                raise Malformed("say how many there are")
            return self._find(many, name, worth, each, "")
        if _NO_NOUN.match(name := text[sums[0].end :].strip()):
            raise Malformed(_UNCLEAR)
        return self._find(many, name, sums[0].money, True, "")

    def _priced(self, text: str, sum: Sum) -> tuple[str, tuple[Money, ...], bool | None]:
        """The text without that sum; the sum; and whether it is each one's worth, if it says."""
        before = _BEFORE_WORTH.search(text, 0, sum.start)
        after = _AFTER_WORTH.match(text, sum.end)
        assert before and after  # both may be empty
        head, tail = text[: before.start()], text[after.end() :]
        stray = re.search(
            r"(?i)(?:\b(?:of|or|for|with|to|and|few)|[-+/%0-9.,])$", head.rstrip(", ")
        )
        dash = head.endswith(" - ")
        if (stray and not (before["said"] or dash or head.endswith(", "))) or not (
            tail[:1] in ("", ")", ",", ";") or (before["said"] and re.match(r" (?!per|an? )", tail))
        ):
            raise Malformed(_UNCLEAR)
        each = before["each"] or after["each"] or after["each2"]
        together = before["all"] or before["total"] or after["all"]
        return _tidy(head + tail), sum.money, True if each else False if together else None

    def _find(
        self, many: str, name: str, worth: tuple[Money, ...], each: bool | None, entry: str
    ) -> Find:
        """`many` is empty if no count was given. `entry` is the whole, for a thing of no worth."""
        if not many and (times := _TIMES.search(name)):
            many, name = money.notation(times[1] or times[2]), name[: times.start()]
        elif not many and (found := _IN_BRACKETS.fullmatch(name)) and self.listed(found[1]):
            many, name = money.notation(found[2]), found[1]
        if worth and not many.strip("1") and re.search(r"(?i)\b(?:coins|coinage|cash)$", name):
            return Find(worth=worth)
        item = self.listed(name) or self._enchanted(name) or self._measured(name, bool(worth))
        if not item:
            lump = many not in ("", "1") and re.match(rf"(?i){METAL} (?!.*(?:s|teeth|men)\b)", name)
            doubtful = [name, entry] if entry else [name] * bool(re.search("[0-9]", name))
            if lump or not name or any(map(money.could_be_money, doubtful)):
                raise Malformed(_UNCLEAR)
            item = Item(name[0].upper() + name[1:], treasure=bool(worth))
        checked(item.name, "An item's name", MAX_THING)
        bundled = bool(many and item.uses and re.search("s(?: [+-][0-9])?$", item.name))
        if worth and each is None and many not in ("", "1") and not bundled:
            raise Malformed("say whether that is the worth of each or in all")
        return _within_bounds(Find(item, many or "1", worth, bool(each), bundled))

    def _enchanted(self, text: str) -> Item | None:
        """A listed thing with a bonus, which stays in its name. The list's price isn't its own."""
        found = _BONUS.fullmatch(text)
        if not (found and (item := self.listed(found[2] or found[3]))):
            return None
        return item._replace(name=f"{item.name} {found[1] or found[4]}", value=None)

    def _measured(self, text: str, priced: bool) -> Item | None:
        """A thing with a length or a weight, which stays in its name."""
        for pattern in _MEASURED:
            if (found := pattern.fullmatch(text)) and not re.search(
                "[0-9(]", name := found["name"]
            ):
                item = self.listed(name) or Item(name[0].upper() + name[1:], treasure=priced)
                if priced or not re.search(r"(?i)\bcoins\b", name):
                    return item._replace(name=f"{item.name} ({found['measure'].rstrip('.')})")
        return None


def _within_bounds(find: Find) -> Find:
    if find.many.isdigit() and not 0 < int(find.many) <= find.most:
        raise Malformed("that is too many or too few to put in a pack")
    return find


def _coppers(sums: tuple[Money, ...]) -> int | None:
    fixed = all(one.amount.isdigit() for one in sums)
    return sum(int(one.amount) * one.coppers for one in sums) if fixed else None


def _times(many: str, find: Find) -> Find:
    if find.item and not (find.bundled or find.each or not find.worth or find.many == "1"):
        raise Malformed("say what each thing is worth")
    total = many if find.many == "1" else money.notation(f"({many})*({find.many})")
    return find._replace(many=total, each=find.each or not find.bundled)


def understood(world: World, text: str) -> tuple[Find, ...]:
    """The loot that the text lists. Refused whole if any entry is unclear, or past a limit."""
    reader, finds = _Reader(world, price_list(world).values(), text), list[Find]()
    for entry in reader.entries(unicodedata.normalize("NFC", text)):
        try:
            finds += (found := reader.read(entry))
            haul = haul_of(world, (one for one in found if not one.rolls))
            if haul.coppers // one_coin(world) > MAX_COINS:
                raise Malformed(f"nobody can have more than {MAX_COINS:,} coins")
        except Refused as error:
            cause = error.cause.rstrip(".")
            raise Malformed(f"{quoted(entry)} isn't understood: {cause}.") from None
    if not finds:
        raise Malformed("That names no loot; list it like this: 3 torches, rope, 120 gp.")
    return tuple(map(reader.as_named_now, finds))


def listed_as(world: World, text: str, among: Iterable[Item] | None = None) -> Find | None:
    """The text as money or as something of the price list, such as "3 torches"; else None."""
    with suppress(Refused):
        reader = _Reader(world, price_list(world).values() if among is None else among, text)
        if item := reader.listed(text):
            return reader.as_named_now(Find(item))
        match reader.read(text):
            case [find] if not find.item or reader.listed(find.item.name.partition(" (")[0]):
                return reader.as_named_now(find)
    return None


def said_anew(
    world: World, text: Linked, among: Collection[Item], respelled: Callable[[str], str]
) -> str | None:
    """Words that, with no links, list just what the text does; or None if there are none.
    `respelled` puts the names of today in some words."""
    old, new = _Reader(world, among, text), _Reader(world, among, "")

    def gives(reader: _Reader, words: str) -> list[Find] | None:
        with suppress(Refused):
            entries = [words] if reader.listed(words) else reader.entries(words)
            return [reader.as_named_now(it) for one in entries for it in reader.read(one)]
        return None

    def anew(entry: str) -> str:
        match finds := gives(old, entry):
            case [find] if find.item and gives(new, respelled(entry)) != finds:
                return f"{find.many} {'uses' if find.bundled else 'lots'} of {find.item.name}"
        return respelled(entry)

    if (wanted := gives(old, text)) == gives(new, plain := respelled(text)):
        return plain
    words = ", ".join(map(anew, old.entries(text)))
    return words if gives(new, words) == wanted else None


def kinds_in(world: World, text: str, among: Iterable[Item]) -> list[str]:
    """The ids of those kinds that the text lists, whether it is one thing or loot."""
    reader, finds = _Reader(world, among, text), list[Find]()
    for entry in [text] if reader.listed(text) else reader.entries(text):
        with suppress(Refused):
            finds += reader.read(entry)
    return [find.item.kind for find in finds if find.item and find.item.kind]
