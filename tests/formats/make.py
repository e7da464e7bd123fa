"""`python -m tests.formats.make [FOLDER]` makes sample files of the current format.

Run it once, as a format is released, and check in the new folder. It is never made again.
"""

import json
import shlex
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from onemore.app import Host
from onemore.engine.questions import QUESTIONS
from onemore.engine.world.state import World
from onemore.rulesets.core.commands.kinds import named
from onemore.storage import Campaign, file, seats
from tests.documents import pdfs
from tests.maps import samples

HERE = Path(__file__).absolute().parent
MILL = """# The Mill

It grinds all night.

Rat: HD 1, HP 3, AC 12, bite 1d4, morale 6

Miller: HD 2, HP 9, AC 11, flail 1d6, morale 9

## Strays

| d2 | What comes |
|---|---|
| 1 | 1d2 Rats |
| 2 | A whisper: [[rumours]] |

## 1. Yard

> Flour lies like snow.

2 Rats. A purse hangs on the gate: `earn all 4 --split`. [[Old Nan]] sits by the door (2).

## 2. Wheel

The floor gives way: everyone must save vs Dex or take 1d6 damage, half on a success.

## 3. Loft

Tracks of the Miller. Rats may be here.

## 4. Race

Cold water.

## 5. Bin

1d4 Rats.
"""
GOD = HERE.parents[1] / "examples/packs/oriel.toml"
FILES = {
    "growths.txt": "Growths\n1-2. Moss: It is soft.\n3-5. Reeds: They whistle.\n6. 泥: =1+1\n",
    "rumours.txt": "1. The well is dry.\n2. The well is <b>not</b> dry.\n",
    "mill.md": MILL,
    "later/mill.md": MILL.replace("HP 3", "HP 4").replace("Cold water", "Black water"),
    "vault.json": samples.watabou(
        *(samples.PORCH, samples.HALL, samples.ONE, samples.TWO, samples.FOUR),
        doors=[*samples.DOORS[:4], samples.SECRET],
        notes=[("1", samples.ONE), ("2", samples.TWO), ("3", samples.FOUR)],
        columns=[{"x": 2, "y": 1}],
        water=[{"x": 7, "y": 6}],
    ).replace('"x": -4,', '"rotunda": true, "x": -4,'),
    "house.toml": """format = 1
everyone = ["tough"]
items."Bone Ring" = { value = 4, bulk = 0, features = ["itch"] }
items.Oil = { replaces = "Grease", usage = "d6", text = "It reeks.", gm_text = "It is holy." }
classes.monk = { hp = 4, hp_per_level = 1, items = ["Bone Ring"], features = { 1 = ["tough"] } }
classes.tinker = { hp = 4, items = ["1d4 torches", "1d6 x 10 gp"] }
ancestries.giant = { magic_dice_per_level = 1 }
monsters.Leech = { hd = "1/2", morale = 7, attacks = ["2 bites 1d2"], features = ["tough"] }
[features]
tough = { text = "Hard to kill.", change = { max_hp = 2 }, edge = [{ give = "adv", tag = "cold" }] }
gone = { text = "It was once a rule.", lasts = "3 days", stops = ["lunch"] }
[features.itch]
text = "It itches."
when = [{ on = "trigger", chance = "5-in-6", save = "will", do = ["hurt me 1d2", "earn allies 1"] }]
[features.wind]
uses = 2
per = "dawn"
targets = 2
when = [{ on = "use", free = true, do = ["count me wind 1d4", "heal target 1d6+[level]"] }]
[features.brace]
text = "Lean into the blow."
change = { armour = "[count.wind] / 4", if = "[level] < 9" }
edge = [{ add = 1, to = "allies", rolls = ["save"], tag = "cold", if = "[hp] > 1" }]
when = [{ on = "harm", ask = true, do = ["prevent 1d4", "carry me Oil --listed"] }]
[features.lash]
text = "Lash out."
when = [{ on = "trigger", pick = "foe", again = true, if = "[hp] > 0", do = ["hurt target 1"] }]
[features.hum]
when = [{ on = "round", chance = "1-in-6", do = ["heal me 1"] }]
[spells.scald]
text = "It scalds for [sum]."
targets = "[dice] + 1"
if = "[target.level] <= [sum] + 9"
save = "dex"
difficulty = 8
do = ["hurt target 1d2"]
""",
}

PLACES = """
adventure import vault.json
map share on
enter 1
monster Bat --hd 1
adventure import mill.md
bestiary set Rat --ac 15
room set 3 --name Attic
room settle 3 1 no
room set 6 --name Shed --text 'A pit trap.' --after 1
room set 5 --after 3
adventure import later/mill.md
wander strays --chance 2-in-6 --every 3
map add page.pdf
map add map.png
map place 1 0,0,25,100
map place 2 25,0,25,100
map place 4 75,0,25,100
map cover 30,40,10,20
map cover 5,40,10,20
map uncover 2
map share on
enter 1
earn all 4 --split
appear rats
hurt "Rat 1" 9
stash Chest --here --holding "Oil, 12 gp"
give Chest Bram Oil
amend Bram Oil --value 9
carry Bram Brick
drop Bram Brick
room note 1 "The gate is jammed."
enter 3 --alone
leave
enter 2
room mark 2 1 used
room set 1 --monsters "2 Rat, 1 Miller"
map reveal 4
map hide 3
explore
stash Cache --here --holding "5 gp" --secret
enter 6 --secret
journal write "Old Nn" --kind person --text "Sells eels." --gm-text "A spy." --picture nan.png
journal write "Old Nn" --title "Old Nan"
journal write Omen --kind clue --text "A rook."
journal reveal Omen
journal close
journal write Omen --title Portent
journal reveal "Old Nan"
journal write "Old Nan" --text "Sold eels in [[Omen|bad times]]." --secret
journal write Weir --gm-text "Not yet found."
"""
OPENING = """
table import growths.txt --as mutations --helpful 1-5
table import rumours.txt
veto insanities sadism
reword cracks scream Howl
sample
add "Łukasz O'Brien" --god oriel --ancestry tiefling --stats {stats}
add 小明 --cult oriel --stats {stats}
add [red]x --stats {stats}
add Tight --stats {tight}
add Gone --stats {stats}
pack use house.toml
add Pip --class monk --ancestry giant --employer Ana --wage 2 --stats {stats}
afflict Pip gone
feature remove gone
stash Mule
loot Mule 3 torches, 40 gp
carry Bram Ladder --bulk 2
use Ana Lantern
xp all 30 --split
{places}
monster Leech --count 2 --hidden
monster Orc --hd 2 --hp 30 --count 2 --humanoid
note Ana "the ferryman is the god" --secret
roll 2d6 --secret
reveal
table roll malpractice
hurt Bram 2
undo
away Gone
time session
effect Bram poisoned --for "3 turns" --edge dis --save con
afflict Ana phobia
afflict 小明 self-mutilation
afflict [red]x selfless
learn Tight Knots
carry Tight Rope
{filling}
favour Mo 15
favour "Łukasz O'Brien" 5
invoke Mo "a wall of flame" --ongoing --dice 6,6,6,6,1,1
effect Bram Watched --secret
"""
CAST = (
    *("Wind", "Brace", "Braced", "Lash", "Mage", "Leaver"),
    *("Faller", "Burnt", "Oiler", "Target", "Bait"),
)
"""Each is left in the midst of something, and a character waits on one thing at a time."""
POWERS = """
afflict Wind wind
afflict Brace brace
afflict Braced brace
afflict Lash lash
afflict Faller hum
{magic}
learn Mage Scald
learn Leaver Scald
carry Oiler Oil --listed
ability Wind wind --at Wind
{fight}
"""
WAITING = """
ability Wind wind --at Wind,Target --real
hurt Brace 2
trigger Lash lash
save Faller dex --damage 1d4 --half --fail "effect me Prone" --real
use Oiler Oil --real
add Tinker --class tinker --stats {stats} --real
loot Mule "1d4 torches, 2d6 gp" --real
enter 5 --real
cast Mage Scald --at "Orc 1,Orc 2" --real
cast Leaver Scald --at Target,Faller --real --dice {casting}
remove Target
monster Wolf --hd 1 --count 2 --attack "2 bites 1d2"
assault wolves Bait --real
save Burnt con --damage 1d4 --fail "effect me Sore" --real --dice {unsaved}
hurt Braced 2 --real --answer yes
"""
QUESTIONING = """
time 1 round
trigger Ana phobia --dice 1
stress 小明 1
corrupt Citlali 2
afflict Tight anxiety
corrupt Tight 9 --slot 1 --dice {failing}
afflict Bram fight-or-flight --dice 6
afflict Citlali inspiring
attack "Orc 1" Ana
invoke Mo "a truffling snout" --offer 2 --dice 1,2,3,4
invoke "Łukasz O'Brien" light --dice 4,4,4,4 --answer stop
invoke Mo tusks --dice 3,3,3,4 --answer stop
restore Mo Bram wounds --dice 2,2
trigger Pip itch --dice 1
horror Bram --secret --real
attack Bram "Orc 2" --real
table roll rumours --real
monster Jaguar --hd 3 --real
"""
CLOSING = """
note Bram limps
heal Bram 1
undo
undo
"""
BASES = {
    "attrition": {
        "first": "ruling stress=on",
        "stats": "cha=12,con=12,dex=12,int=12,str=12,wis=12",
        "tight": "cha=12,con=12,dex=12,int=1,str=1,wis=12",
        "filling": "",
        "failing": "20,3",
        "magic": "",
        "casting": "15,3",
        "unsaved": "19 --answer no",
        "fight": "round --ambushed\nround\npass Oiler",
        "own": """
            save Ana dex --dice 19
            strike Bram "Orc 1" --dice 2
            hurt [red]x 50
            set Citlali stats.dex=1 stats.wis=1
            rest Citlali
            ruling dice=together
            magic Citlali --difficulty 12
            react Ana
            add Late --dice 3,3
        """,
    },
    "pulque": {
        "first": "ruling edge=flat",
        "stats": "con=9,dex=9,int=9,str=9,will=9",
        "tight": "con=9,dex=9,int=18,str=18,will=9",
        "filling": "learn Tight Stars\ncarry Tight Lamp",
        "failing": "1,3",
        "magic": "set Mage max_magic_dice=2 magic_dice=2\nset Leaver max_magic_dice=2 magic_dice=2",
        "casting": "3",
        "unsaved": "2",
        "fight": "round\npass Oiler",
        "own": """
            initiative Ana,Mo --real
            round --real
            add Late --dice 6,6,6,6,6,6,6,6,6,6,6,6,6,6,6
            add Later --dice 1,2,3,1,2,4,1,2,5,1,2,6,1,3,6 --answer 6
        """,
    },
}


def give(host, *scripts):
    for line in filter(str.strip, "\n".join(scripts).split("\n")):
        reply = host.run(line)
        assert reply.ok, f"{line}: {reply.error}"
    return reply


def seat(host, who, line):
    campaign = host.campaign
    with campaign.writing():
        id, _ = seats.open_seat(campaign)
        seats.hold(campaign, id, named(campaign.world, who))
        player = seats.player(campaign, id)
    give(host.remote_for(player), line)


def make(folder, rules, words):
    """Gives the kinds of question that it left open."""
    path = folder / f"{rules}.onemore"
    Campaign.create(path, World(rules)).close()
    with Host(path, seed=1) as host:
        host.advising = False
        give(host, words["first"], f"pack use {shlex.quote(str(GOD))}")
        give(host, OPENING.format(places=PLACES, **words))
        give(host, *(f"add {name} --stats {words['stats']}" for name in CAST))
        give(host, POWERS.format(**words))
        seat(host, "Ana", "note Ana 'owes the ferryman'")
        seat(host, "Bram", "roll d20")
        seat(host, "Citlali", "journal write Weir --text 'We hear of one.'")
        give(host, QUESTIONING.format(**words), WAITING.format(**words), words["own"], CLOSING)
        give(host, f"export {shlex.quote(str(folder / rules))}.json")
        give(host, f"export {shlex.quote(str(folder / rules))}-character.json --of Ana")
        give(host, f"pack make {shlex.quote(str(folder / rules))}.toml")
        shown = give(host, "show")
        record = {"show": shown.result, "pending": shown.pending}
        record["log"] = give(host, "log --last 1000").result
        text = json.dumps(record, ensure_ascii=False) + "\n"
        (folder / f"{rules}-shown.json").write_text(text, encoding="utf-8")
        return {one.ask for one in host.world.waiting}


if __name__ == "__main__":
    folder = Path(sys.argv[1]).absolute() if sys.argv[1:] else HERE / str(file.FORMAT)
    if folder.exists():
        sys.exit(f"{folder} exists already.")
    with TemporaryDirectory() as scratch, chdir(scratch):
        for name, text in FILES.items():
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_text(text, encoding="utf-8")
        samples.stripes(size=(80, 20)).save("map.png")
        numbered = "70 370 60 60 re S\n" + pdfs.text(97, 403, "1") + pdfs.text(247, 403, "2")
        Path("page.pdf").write_bytes(pdfs.drawn(numbered))
        Image.new("RGB", (8, 8), samples.GOLD).save("nan.png")
        asked = {ask for rules, words in BASES.items() for ask in make(folder, rules, words)}
    if missing := sorted(set(QUESTIONS) - asked):
        sys.exit(f"No file has these questions open; add lines that ask them: {missing}")
