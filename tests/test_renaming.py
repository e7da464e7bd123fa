"""Two campaigns are given the same commands and dice. In one, things are renamed at random all the
while, and nothing else may come to differ."""

import json
import re
import shlex
from collections import Counter
from random import Random

import pytest

from onemore.engine.world.journal import link_targets, pages_of
from onemore.engine.world.maps import all_maps
from onemore.rulesets.core.sight import players_world
from tests.maps.samples import saved, stripes
from tests.support import give, new_host
from tests.test_kinds import edit, use

STATS = "--stats con=10,dex=10,int=10,str=10,will=10"
HOUSE = """format = 1
[items]
Blowgun = { value = 9, weapon = "1d4", ammo = "Thorns" }
Thorns = { value = 1, uses = 30 }
Charm = { value = 5, features = ["tough"] }
[classes.scout]
name = "Scout"
hp = 40
hp_per_level = 2
items = ["Blowgun", "Thorns"]
features = { 1 = ["gifted"] }
[ancestries.newt]
name = "Newt"
features = { 2 = ["tough"] }
[features.tough]
name = "Tough"
text = "So it goes."
change = { max_hp = 2 }
[features.sore]
name = "Aching"
text = "So it goes."
change = { damage_taken = 1 }
[features.gifted]
name = "Gifted"
text = "So it goes."
when = [
  { on = "trigger", do = ["carry me Charm --listed", "afflict me Aching"] },
  { on = "rest", do = ["drop me Charm", "lift me Aching"] },
  { on = "kill", do = ["heal allies 1", "monster Wisp"] },
]
[monsters.Wisp]
hd = 1
hp = 2
features = ["sore"]
"""
BARROW = """# Barrow

## Wanderers

| d4 | Who |
|---|---|
| 1-2 | 1d2 goblins |
| 3 | 2 wisps |
| 4 | [[Deeps]] |

## Deeps

| d2 | Who |
|---|---|
| 1 | 1 ghoul |
| 2 | 2 goblins |

## 1. Mouth

Two goblins keep watch.

## 2. Cist

A ghoul digs, with 1d3 goblins.

## Bestiary

### Goblin
HD 1, HP 3, AC 12, Morale 7, Att spear 1d6

### Ghoul
HD 2, HP 9, AC 13, Morale 9, Att claw 1d4
"""
KEEP = """# Keep

## 1. Gate

A troll holds the key, and 2 wisps.

## 2. Hall

1d2 trolls.

## Bestiary

### Troll
HD 5, HP 12, AC 16, Morale 10, Att maul 1d10
"""
IN_THE_EDITOR = {
    "items": ("Blowgun", "Thorns", "Charm"),
    "classes": ("Scout",),
    "ancestries": ("Newt",),
    "features": ("Tough", "Aching", "Gifted"),
    "monsters": ("Wisp", "Goblin", "Ghoul", "Troll"),
}
BY_COMMAND = {
    "rename": ("Ana", "Bram", "Mule"),
    "table rename": ("Wanderers", "Deeps"),
    "adventure rename": ("Barrow", "Keep"),
    "journal write": ("Nan",),
    "map rename": ("Plan",),
}
SORTS = {name: how for how, names in (IN_THE_EDITOR | BY_COMMAND).items() for name in names}
MOVES = (
    *("enter 1", "enter 2", "explore 2", "explore 2", "appear monsters", "morale monsters"),
    *("adventure use {Barrow}", "adventure use {Keep}", "wander {Wanderers} --chance 5-in-6"),
    *("monster {Wisp} --count 2", "monster {Goblin} --count 1d2", "table roll {Deeps}"),
    *("attack {who} {foe}", "attack {who} {foe}", "attack {foe} {who}", "hurt {foe} 2"),
    *("attack {who} {foe} --real", "explore --real", "remove --gone", "remove {foe}"),
    *("trigger {who} {Gifted}", "rest {who}", "level {who}", "afflict {who} {Aching}"),
    *("buy {who} {Charm} --price 0", "sell {who} {Charm}", "give {who} {Mule} {Thorns}"),
    *("give {Mule} {who} {Thorns}", "set {who} class={Scout}", "set {who} class=none"),
    *("journal reveal {Nan}", "journal hide {Nan}", "map hide 1", "map reveal 2", "leave"),
)


class Twin:
    def __init__(self, folder):
        folder.mkdir()
        self.host = host = new_host(folder, "pulque")
        self.names, self.were = {name: name for name in SORTS}, {}
        assert use(host, HOUSE).ok
        for text in (KEEP, BARROW):
            (path := folder / "adventure.md").write_text(text, encoding="utf-8")
            give(host, ["adventure", "import", str(path)])
        give(host, *(f"add {it} --class Scout --ancestry Newt {STATS}" for it in ("Ana", "Bram")))
        give(host, "stash Mule", "wander Wanderers --chance 5-in-6")
        (path := folder / "Plan.png").write_bytes(saved(stripes()))
        give(host, ["map", "add", str(path)], "map place 1 0,0,50,50", "map place 2 50,0,50,50")
        give(host, "map share on", "journal write Nan --text Eels", "room note 1 [[Nan]]")

    def rename(self, thing, new):
        if (how := SORTS[thing]) in IN_THE_EDITOR:
            edit(self.host, how, self.names[thing], name=new)
        elif how == "map rename":
            self.host.run([*how.split(), new])  # the other adventure has no map
        else:
            option = ["--title"] * (how == "journal write")
            give(self.host, [*how.split(), self.names[thing], *option, new])
        self.names[thing], self.were[new] = new, thing

    def play(self, move, seed):
        """Answers the oldest question, or gives the move. Says whether that was accepted."""
        self.host.random = random = Random(seed)
        if pending := give(self.host, "pending").pending:
            answer = (pending[0]["options"] or ["?"])[0]
            return self.host.run(["answer", pending[0]["who"], answer]).ok
        foes = [one.name for one in self.host.world.monsters()] or ["nobody"]
        who = self.names[random.choice(("Ana", "Bram"))]
        names = self.names | {"who": who, "foe": random.choice(foes)}
        return self.host.run([word.format(**names) for word in shlex.split(move)]).ok

    def shown(self):
        """With each name as it first was. A monster's own depends on what else had its kind's."""
        shown = give(self.host, "show").result
        shown["monsters"] = [one | {"name": ""} for one in shown["monsters"]]
        world = self.host.world
        theirs = players_world(world)
        shown["maps"] = [[it.key for it in one.fog.rooms] for one in all_maps(theirs).values()]
        shown["pages"] = [one.title for one in pages_of(theirs).values()]
        shown["link"] = pages_of(world)[link_targets(pages_of(world))["nan"]].title
        text = re.sub(r'"key": \d+', '"key": 0', json.dumps(shown, indent=0))
        return re.sub(r"Zq[a-z]+ Xy", lambda found: self.were[found[0]], text).splitlines()


@pytest.mark.parametrize("seed", range(4))
def test_renaming_anything_changes_nothing_else(tmp_path, seed):
    random, plain, renamed = Random(seed), Twin(tmp_path / "a"), Twin(tmp_path / "b")
    things, played = random.sample([*SORTS], len(SORTS)), Counter()
    with plain.host, renamed.host:
        for turn in range(120):
            if turn % 4 == 1:
                letters = "".join(random.choices("abcdefgh", k=6))
                renamed.rename(things[turn // 4 % len(things)], f"Zq{letters} Xy")
            move, dice = random.choice(MOVES), random.random()
            played[accepted := plain.play(move, dice)] += 1
            assert renamed.play(move, dice) == accepted, (turn, move)
            assert renamed.shown() == plain.shown(), (turn, move)
    assert played[True] > 60 and {*renamed.were.values()} == {*SORTS}
