"""Random commands, drawn from their definitions, and what must hold after any of them."""

import json
import re
from collections import Counter
from functools import cache
from pathlib import Path

from onemore.app.tools.definition import every_command
from onemore.contracts.base import BASES, base_of
from onemore.contracts.ruleset import RULESETS
from onemore.engine.live import MAX_WAITING, Inputs, Live, asking, overtaken_answer
from onemore.engine.orders import parse
from onemore.engine.questions import QUESTIONS
from onemore.engine.world.adventures import rooms_of
from onemore.engine.world.changes import NEVER_REWOUND, applied, changes
from onemore.engine.world.creatures import FLED, GM, MAKING, STASH, STATUSES
from onemore.engine.world.homebrew import Room
from onemore.engine.world.rulings import Rulings, every_setting
from onemore.engine.world.state import World
from onemore.formats.adventures import read_path
from onemore.formats.adventures.storing import shipped_adventure, with_adventure
from onemore.formats.maps.storing import with_map
from onemore.formats.packs import pack_from, read_pack, starter_pack, with_pack
from onemore.rulesets.core.breeds import names_of
from onemore.rulesets.core.sight import players_world
from onemore.rulesets.core.slots import slot_counts
from onemore.rulesets.core.tables import trait_tables
from onemore.rulesets.gear.state import items_of
from onemore.rulesets.pulque.state import Body
from onemore.text import printable
from tests.random_packs import random_pack
from tests.random_places import check_places, picture_map, place_value, with_a_plan

NAMES = ("Ana", "Bram", "O'Brien", "Łukasz", "小明", "[red]x", "Orc", "Jaguar")
DICE = ("1", "3", "1d6", "2d4+1", "1d4-2", "1d6!", "4dF")
LENGTHS = ("1 round", "2 rounds", "5 rounds", "1 turn", "3 hours", "1 day", "2 weeks")
WORDS = ("Rope", "Sleep", "poisoned", "wounds", "tiefling", "ashanti")
LOOT = ("2 torches, 30 gp", "a sword worth 9 gp", "rope, 3 rations", "a bag of 2d6 x 10 sp")
LOOT += ("1d3 gems worth 1d4 pp each, 50 ft rope",)
PROSE = ("> It is dark.", "Here are 2 {0}. A door is shut.", "A statue of a {0}.", "`hurt all 1`")
PROSE += ("3 ghouls wait.", "**7. Pit.** Save or take 2d6 damage.", "2 newts (AC 7, HD 1, ML 6)")
SAMPLES = {
    "hd": ("1", "1", "2", "4+1", "1-1", "1/2"),
    "attack": ("2 claws 1d4", "bite 1d8"),
    "usage": ("d4", "d6", "d20"),
    "chance": ("1-in-6", "5-in-6"),
    "morale": ("2", "7", "12"),
    "fail": ("effect me Sick --for '2 rounds'", "hurt allies 1", "save me --damage 1 --half"),
}
OFTEN = {"answer": 25, "save": 3, "attack": 5, "stress": 4, "horror": 3, "time": 6, "afflict": 4}
OFTEN |= {"invoke": 3, "restore": 2, "favour": 2, "corrupt": 2, "trigger": 3, "set": 3}
OFTEN |= {"loyalty": 7, "add": 3, "round": 4, "assault": 2, "enter": 2, "leave": 3, "sate": 4}
OFTEN |= {"ability": 8, "cast": 4, "count": 3, "recharge": 4}
OFTEN |= {"cure": 3, "room mark": 3, "room put": 2, "bring": 2}
RARE = {"remove": 0.5, "away": 0.3, "sample": 0.1, "rename": 0.3, "map remove": 0.2}
OPTIONS = dict.fromkeys((("give", "uses"), ("stash", "here"), ("journal write", "text")), 0.5)
"""The chance of each option that is given more often than the rest."""
CHANGES_ANYTHING = ("set", "answer", "sample", "remove", "stash")
ONLY_MOVES = ("give", "wield", "stow", "share", "bring", "room put")
MOVES = [
    command
    for name, command in sorted(every_command().items())
    if command.plays and name != "prevent"
]
"""That one is only for a feature to give, as random packs do."""
WEIGHTS = [(OFTEN | RARE).get(command.name, 1) for command in MOVES]
IN_ROOMS = {"enter": 40, "leave": 6, "give": 25, "drop": 10, "stash": 6, "loot": 6, "bring": 4}
IN_ROOMS |= {
    "journal write": 20,
    "map share": 8,
    "map remove": 0.2,
    "map clear": 2,
    "adventure remove": 0,
}
DELVING = [
    IN_ROOMS.get(one.name, 5 if one.name.startswith(("map ", "journal ", "room ")) else usual / 2)
    for one, usual in zip(MOVES, WEIGHTS, strict=True)
]
"""The weights of a game that is mostly rooms, maps and the journal."""


@cache
def _pack():
    return read_pack(Path(__file__).parent.parent / "examples/packs/oriel.toml")


@cache
def _with_rooms(rules):
    return with_a_plan(with_adventure(World(rules), read_path(shipped_adventure()))[0])


def random_world(random, fans=False, delving=False):
    """If `delving`, it has rooms, and a map whose picture the caller has to store."""
    rules = random.choice(list(BASES))
    world = _with_rooms(rules) if random.random() < 0.3 else World(rules)
    if delving:
        world = with_map(_with_rooms(rules), picture_map())[0]
    if random.random() < 0.3:
        world = with_pack(world, _pack())
    if (how := random.random()) < 0.4:
        world = with_pack(
            world, starter_pack() if how < 0.05 else pack_from(random_pack(random, fans))
        )
    rulings = {name: random.choice(one.choices) for name, one in every_setting().items()}
    return world._replace(rulings=Rulings(**rulings))


def play(world, words, random, **inputs):
    """As the host would, with no file."""
    order = parse(words)
    given = order.values
    inputs.setdefault("dice", given.get("dice", () if "real" in given else None))
    inputs.setdefault("answers", given.get("answer", ()))
    inputs.setdefault("secret", "secret" in given)
    return Live(world, Inputs(**inputs), random).play(order.start)


def random_words(random, world, weights=WEIGHTS):
    """Mostly a command that can be given, and sometimes one that is refused."""
    if not world.creatures:
        return ["sample"]
    if len(world.party()) < 2 and world.characters() and random.random() < 0.2:
        return ["set", random.choice(world.characters()).name, "status=active"]
    command = random.choices(MOVES, weights)[0]
    if command.name == "answer" and world.waiting:
        return random_answer(random, world)
    vetoed = [(id, row) for id in trait_tables() for row in world.homebrew.vetoes.get(id, ())]
    if command.name == "unveto" and vetoed:
        return ["unveto", *random.choice(vetoed)]
    words, subject = command.name.split(), None
    for param in (one for one in command.params if not one.kind.picture):
        chance = OPTIONS.get((command.name, param.name), 0.15)
        if param.option and not (param.required or param.name == "hd" or random.random() < chance):
            continue
        if not param.option and not param.required and random.random() < 0.3:
            continue
        words += [param.option] if param.option else []
        if param.kind.label:
            words.append(_value(random, world, subject, command, param))
            named = (one for one in world.creatures.values() if one.name == words[-1])
            subject = subject or next(named, None)
    if random.random() < 0.05:  # the ends of a die, where the rare rules are
        words += ["--dice", ",".join(random.choices(("1", "20", "?"), k=random.randint(1, 2)))]
    secret = random.random() < (0.1 if weights is DELVING else 0.03)
    return words + ["--real"] * (random.random() < 0.1) + ["--secret"] * secret


def random_edit(random, world):
    """A change to a room or a kind of monster. These are tools, so only a host can give them."""
    choice, rooms = random.choice, [*rooms_of(world).values()]
    here = world.homebrew.rooms.get(world.situation.room)
    room = here if here and random.random() < 0.5 else choice(rooms or [Room("1", "", 0)])
    kinds = [*names_of(world).values(), "Ghoul", "Newt"]
    other, new = choice([room, *rooms]).key, f"{random.randint(1, 20)}{choice(('', 'a'))}"
    options = {
        "--name": choice(NAMES),
        "--text": "\n\n".join(random.sample(PROSE, 3)).format(choice(kinds)),
        "--monsters": choice(("none", f"{choice(DICE[:3])} {choice(kinds)}, {choice(kinds)}")),
        "--hazard": choice(("none", "1d6", "dex 2d6 half everyone", "cha 3", "will 1d4 everyone")),
        "--key": new,
        "--after": choice((other, "none")),
    }
    fields = {"--hd": choice(SAMPLES["hd"]), "--attack": choice(SAMPLES["attack"])}
    fields |= {"--name": choice(kinds), "--morale": choice(("none", "7")), "--hp": "4"}

    def some(given):
        return [word for pair in given.items() if random.random() < 0.3 for word in pair]

    edits = {
        ("room", "set", choice((room.key, room.key, new)), *some(options)): 8,
        ("room", "split", room.key, choice(re.findall(r"\w+", " ".join(room.lines)) or WORDS)): 4,
        ("room", "join", room.key, other): 2,
        ("room", "remove", room.key): 1,
        ("room", "settle", room.key, choice("112"), choice(("yes", "no"))): 4,
        ("bestiary", "set", choice(kinds), *some(fields)): 4,
        ("bestiary", "remove", choice(kinds)): 0.5,
        ("adventure", "new", choice(WORDS)): 0.1,
    }
    return [*random.choices([*edits], [*edits.values()])[0]]


def random_answer(random, world):
    """To any open question, not only the oldest."""
    waiting = random.choice(world.waiting)
    ask = asking(world, waiting)
    options = ask.options if ask else [overtaken_answer(QUESTIONS[waiting.ask])]
    value = [random.choice(options)] if options else random.choice(([], ["?"], ["1"]))
    return ["answer", world.name(waiting.who), *value, "--to", str(waiting.id)]


def _value(random, world, subject, command, param):
    kind, choice = param.kind, random.choice
    if (word := place_value(random, world, command, param)) is not None:
        return word
    offers = list(kind.completes(world, subject)) if kind.completes else []
    if command.name == "set" and offers and param.name == "pairs":
        key = choice([*offers, "status="])
        return key + choice((*STATUSES, *["active"] * 6) if key == "status=" else "0123589")
    if param.name in ("move", "for_"):
        return choice((*LENGTHS, *offers[:3]))
    if param.name in ("light", "length"):
        return choice((*LENGTHS, "1d4 days", "2 days"))
    if param.name in SAMPLES:
        return choice(SAMPLES[param.name])
    if param.name in ("found", "holding"):
        return choice(LOOT)
    if param.name == "table":
        return choice((*trait_tables(), *offers))
    if param.name == "stats":
        return ",".join(f"{stat}={random.randint(1, 18)}" for stat in base_of(world).stats)
    if kind.label in ("N", "ROW"):
        return choice("111223358") if random.random() < 0.98 else choice(("0", "20", "100"))
    if kind.label in ("DICE", "AMOUNT"):
        return choice(DICE)
    return choice(offers or (NAMES if kind.label in ("NAME", "NEW") else WORDS))


def check_invariants(world):
    asked = {one.who for one in world.waiting}
    assert asked <= {GM, *world.creatures}
    numbers = [one.id for one in world.waiting]
    assert numbers == sorted(set(numbers)) and len(numbers) <= MAX_WAITING
    assert all(one.agenda and one.id <= world.asked for one in world.waiting)
    assert len({one.name.casefold() for one in world.creatures.values()}) == len(world.creatures)
    if world.fight:
        _check_order(world)
    check_places(world)
    for delve in world.situation.delves:
        assert {*delve.entered, *(it[0] for it in delve.due)} <= {*world.homebrew.rooms}
    for one in world.creatures.values():
        if one.status == MAKING:
            assert one.id in asked
            continue
        assert one.status in ((*STATUSES, FLED) if one.monster else (*STATUSES, STASH))
        assert [it for its in RULESETS.values() for it in its.check(world, one)] == []
        assert one.coins >= 0 and 0 <= one.magic_dice <= one.max_magic_dice
        assert 0 <= one.hp <= one.max_hp and Body.of(one).wounds >= 0 and one.favour >= 0
        assert 0 <= one.pool <= one.level
        assert all(it.ends is None or it.ends > world.now(one) for it in one.conditions)
        keys = [it.key for it in (*one.conditions, *one.insanities, *one.mutations)]
        assert len(set(keys)) == len(keys) and max([one.id, *keys]) <= world.serial
        assert 0 <= one.missed <= world.clock
        if not one.monster and one.status != STASH:
            _check_character(world, one, keys)


def _check_order(world):
    """Players see the GM's order, and everyone in sight and in play has one place in it."""
    order, seen = (
        RULESETS["fights"].at_a_glance(it)["fight"] for it in (world, players_world(world))
    )
    assert order == seen
    placed = order["before"] + order["monsters"] + order["after"]
    assert sorted(placed) == sorted(
        one.name for one in world.creatures.values() if one.in_play and not one.hidden
    )
    assert not set(order["up"]) & set(order["acted"])
    assert order["up"] or world.waiting or len(order["acted"]) == len(placed)


def _check_character(world, one, keys):
    base = base_of(world)
    for stat in base.stats:
        assert 1 <= one.base_stat(stat) <= base.top_stat
        assert 0 <= one.stat(stat) <= one.base_stat(stat) + Body.of(one).wounds
    assert [len(one.mind), len(one.pack)] == list(slot_counts(world, one).values())
    assert all(0 <= place < len(one.mind) for place in one.stress)
    assert all(0 <= place < len(one.pack) for place in one.corruption)
    assert len({it.id for it in one.insanities}) == len(one.insanities)
    slotted = [
        held.key for held in one.mind + one.pack if held and held.key and held.kind != "thing"
    ]
    assert len(set(slotted)) == len(slotted) and set(slotted) <= set(keys)


def check_outcome(before, outcome):
    after = outcome.world
    assert after.rules == before.rules
    for counter in ("clock", "session", "serial", "asked"):
        assert getattr(after, counter) >= getattr(before, counter), counter
    for line in outcome.lines:
        assert line.text and printable(line.text + line.public) == line.text + line.public


def check_stored(before, after):
    """The changes, once they have been JSON, lead there and back."""
    stored = json.loads(json.dumps(changes(before, after)))
    assert applied(before, {key: new for key, (_, new) in stored.items()}) == after
    undone = applied(after, {key: stored[key][0] for key in stored if key not in NEVER_REWOUND})
    assert undone == before._replace(serial=after.serial, asked=after.asked)


def goods(world, split=False):
    """All the coins and items that anyone has; if one may be `split`, their uses and worth."""
    everyone = world.creatures.values()
    if split:
        items = Counter()
        for it in (it for one in everyone for it in items_of(one)):
            items.update({(it.name, "uses"): it.uses or 1, (it.name, "value"): it.value or 0})
        return sum(one.coins for one in everyone), items
    items = Counter((it.name, it.bulk, it.uses) for one in everyone for it in items_of(one))
    return sum(one.coins for one in everyone), items


def _left_lying(world, order):
    """D12: whether a character drops something in a room."""
    if order.command.name != "drop" or "gone" in order.values or not world.situation.room:
        return False
    return order.values["holder"] in [one.name for one in world.characters()]


def check_goods(before, after, words):
    """What only moves coins or items neither makes nor loses any, unless a feature does."""
    order = parse(words)
    name = order.command.name
    if before.homebrew.features:
        return
    if name == "give" and "uses" in order.values:
        assert goods(after, split=True) == goods(before, split=True)
    elif (
        name in ONLY_MOVES or (name == "pay" and "to" in order.values) or _left_lying(before, order)
    ):
        assert goods(after) == goods(before)
    elif name not in ("earn", "pay", "buy", "sell", "loot", "cure", "cleanse", *CHANGES_ANYTHING):
        assert goods(after)[0] == goods(before)[0]
