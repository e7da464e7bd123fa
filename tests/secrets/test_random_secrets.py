"""Random games with secrets planted in them, each with `zq` in its name."""

import json
import re
from random import Random

import pytest

from onemore.app.views import View
from onemore.contracts.features import MOMENTS
from onemore.engine.secrets import secret_conditions
from onemore.engine.world.journal import addresses, pages_of
from onemore.engine.world.maps import all_maps
from onemore.errors import Refused
from onemore.formats.packs import pack_from, with_pack
from onemore.storage import GM_SEAT, Seat
from tests.random_play import DELVING, play, random_words, random_world

SAVING = {"chance": "1-in-2", "save": "dex", "do": ["heal me 1"]}
FEATURES = {
    "zq-edges": {"edge": [{"give": "dis"}, {"give": "adv", "to": "allies", "tag": "zq"}]},
    "zq-allies": {"edge": [{"give": "dis", "to": "allies"}], "lasts": "encounter"},
    "zq-changes": {
        "change": {"damage_dealt": 1, "damage_taken": -1, "max_hp": 2, "pack_slots": -1},
        "lasts": "1d4 rounds",
    },
    "zq-stops": {"stops": ["actions", "stress", "lunch"], "lasts": "3 rounds"},
    "zq-moments": {"when": [{"on": moment, **SAVING} for moment in MOMENTS], "lasts": "1 day"},
}
PACK = {"format": 1, "features": {id: {"text": "Zq.", **it} for id, it in FEATURES.items()}}
KEEP_THEM_SECRET = ("give", "pay", "loot", "share", "earn", "lift", "trigger", "save", "remove")
"""The commands that may name one. Any other might give it in the open, or make it appear."""


def planted(random, world):
    who = random.choice([*world.characters(), *world.monsters()]).name
    effect = ["effect", who, "Zqeffect", "--for", "2 turns", "--edge", "dis", "--save", "dex"]
    afflict = ["afflict", who, random.choice([*FEATURES])]
    others = (["stash", "Zqstash"], ["monster", "Zqmonster", "--hd", "1"], ["note", who, "Zq"])
    return [*random.choice((effect, afflict, afflict, afflict, *others)), "--secret"]


@pytest.mark.parametrize("seed", range(12))
def test_no_trace_of_a_secret_and_all_of_the_rest(seed):
    random, told_the_gm = Random(seed), 0
    world = play(with_pack(random_world(random), pack_from(PACK)), ["sample"], random).world
    for _ in range(400):
        planting = random.random() < 0.1 and world.characters()
        words = planted(random, world) if planting else random_words(random, world)
        if not planting and "zq" in str(words).lower() and words[0] not in KEEP_THEM_SECRET:
            continue
        try:
            outcome = play(world, words, random)
        except Refused:
            continue
        if any("Zq" in str(it) for it in outcome.events if it["event"] == "monster.revealed"):
            continue  # it has attacked or been hurt
        world = outcome.world
        gm, player = View(world, GM_SEAT), View(world, Seat(1, frozenset(world.creatures)))
        got = [player.lines(outcome.lines), player.events(outcome.events), player.questions]
        seen = json.dumps([*got, player.table]) + repr(player.world._replace(waiting=()))
        assert not (leak := re.search("(?i)zq", seen)), seen[: leak.end() + 80][-300:]
        told_the_gm += "Zq" in str(gm.lines(outcome.lines))
        for me in world.characters():
            if not (secret_conditions(me) or me.notes):
                mine, whole = player.sheet(me), gm.sheet(me)
                items = [{k: v for k, v in it.items() if k != "gm_text"} for it in whole["items"]]
                whole = {**whole, "items": items}
                assert {**mine, "conditions": 0} == {**whole, "conditions": 0}
                assert len(mine["conditions"]) == len(whole["conditions"])
    assert told_the_gm > 20


def planted_in_rooms(random, world):
    here = world.homebrew.rooms.get(world.situation.room)
    elsewhere = random.choice([it for it in world.homebrew.rooms.values() if it != here]).key
    title = random.choice([*addresses(pages_of(world)).values(), "Old Nan"])
    return random.choice(
        (
            ["room", "note", here.key if here else elsewhere, "Zqnote"],
            ["journal", "write", title, "--gm-text", "Zqtext"],
            ["journal", "write", "Zqtitle", "--text", "Zqtext"],
            ["map", "rename", "Zqmap", "--map", random.choice("12")],
        )
    )


@pytest.mark.parametrize("seed", range(6))
def test_no_trace_of_what_the_gm_writes_on_rooms_maps_and_pages(seed):
    random, told_the_gm, with_a_map, with_a_page = Random(seed), 0, 0, 0
    world = random_world(random, delving=True)
    for line in ("sample", "map share on", "enter 2", "journal write Nan", "journal reveal Nan"):
        world = play(world, line, random).world
    for _ in range(300):
        planting = random.random() < 0.15
        words = (
            planted_in_rooms(random, world) if planting else random_words(random, world, DELVING)
        )
        if not planting and "Zq" in str(words):
            continue
        try:
            outcome = play(world, words, random)
        except Refused:
            continue
        world = outcome.world
        player = View(world, Seat(1, frozenset(world.creatures)))
        got = [player.lines(outcome.lines), player.events(outcome.events), player.table]
        seen = json.dumps(got) + repr(player.world._replace(waiting=()))
        assert not (leak := re.search("(?i)zq", seen)), seen[: leak.end() + 80][-300:]
        told_the_gm += "Zq" in repr(world.homebrew)
        with_a_map += bool(all_maps(player.world))
        with_a_page += bool(pages_of(player.world))
    assert told_the_gm > 50 and with_a_map > 1 and with_a_page > 1
