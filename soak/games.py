"""Random commands over both bases, all settings and random packs, answered out of order."""

import json
from contextlib import suppress
from random import Random

from onemore.app import Host, views
from onemore.app.advice import advised
from onemore.engine.agenda import MAX_STEPS
from onemore.errors import Refused
from onemore.formats.packs import pack_from, pack_text, parse_pack, with_pack
from onemore.storage import GM_SEAT, Seat, seats
from onemore.storage.exporting import campaign_json
from onemore.ui.web import parts
from onemore.ui.web.advice import Advice
from onemore.ui.web.snapshots import Snapshot
from soak.judging import check_whole, drawn, host_at
from tests.random_packs import random_pack
from tests.random_places import check_secret_entry
from tests.random_play import (
    DELVING,
    WEIGHTS,
    check_goods,
    check_invariants,
    check_outcome,
    check_stored,
    play,
    random_answer,
    random_edit,
    random_words,
    random_world,
)
from tests.real_dice import IN_ORDER, check_same_either_way

FIGURES = (
    "{commands:,} random commands in {games:,} games ({packed:,} with features): {played:,} "
    "played, {in_rooms:,} of them on maps or in the journal and {answers:,} of them answers "
    "({out_of_order:,} out of order); {at_host:,} more through the file, with advice, undo and "
    "pages; longest chain {most_answers:,} answers; "
    "{dice_compared:,} dice given both at once and one at a time"
)
TOOLS = ("map enter 1", "map enter 2", "map enter 4", "map list", "journal list", "search eels")
LENGTH = 500
MOST_ANSWERS = 20_000


def check(trial):
    for _ in range(trial.size(1_000_000, 16_000) // LENGTH):
        seed = trial.random.getrandbits(32)
        weights = DELVING if trial.figures["games"] % 5 == 2 else WEIGHTS
        world = _game(trial, seed, weights)
        if trial.figures["games"] % 50 in (0, 2, 25):
            _at_the_host(trial, seed, world, weights)
        with trial.watching(f"the open questions of game {seed}"):
            _answer_all(trial, seed, world)
        trial.figures["games"] += 1
    trial.check_memory("the games")


def _game(trial, seed, weights):
    random, figures = Random(seed), trial.figures
    # `doctor` plays out each question that was ever open, which takes minutes if chains fan out.
    world = random_world(random, fans=figures["games"] % 5 == 1, delving=weights is DELVING)
    packed = bool(world.homebrew.features)
    figures["packed"] += packed
    for number in range(LENGTH):
        if packed and number % 200 == 199:
            with trial.watching(f"game {seed}, another pack before command {number}"):
                world = _under_another_pack(random, world)
        words = random_words(random, world, weights)
        figures["commands"] += 1
        with trial.watching((f"game {seed}, command {number}", words)):
            try:
                outcome = play(world, words, random)
            except Refused as refusal:
                assert f"{MAX_STEPS:,} steps" not in str(refusal), "an endless chain"
                continue
            check_invariants(outcome.world)
            check_outcome(world, outcome)
            check_goods(world, outcome.world, words)
            if words[0] == "enter" and "--secret" in words:
                check_secret_entry(world, outcome.world)
            if outcome.opened:
                _with_someone_removed(Random(number), outcome, words)
            if number % 2 or words[0] in IN_ORDER:
                figures["dice_compared"] += check_same_either_way(world, words, seed)
            if number % 4 == 0:
                check_stored(world, outcome.world)
            if number % 25 == 0:
                for seat in (GM_SEAT, Seat(1, frozenset(world.creatures))):
                    view = views.View(world, seat)
                    json.dumps([view.table, view.questions])
            figures.update(played=1, in_rooms=words[0] in ("map", "journal"))
            if words[0] == "answer":
                figures["answers"] += 1
                figures["out_of_order"] += world.waiting[0] in outcome.world.waiting
            world = outcome.world
    return world


def _with_someone_removed(random, outcome, words):
    """On a copy, a question is answered once someone else whom its command named has gone. Chance
    alone seldom brings that about."""
    world = outcome.world
    asked = next(one for one in world.waiting if one.id in outcome.opened)
    for one in world.creatures.values():
        if one.name in words and one.id != asked.who:
            with suppress(Refused):
                less = play(world._replace(waiting=(asked,)), ["remove", one.name], random).world
                for _ in range(5):
                    if less.waiting:
                        less = play(less, random_answer(random, less), random).world


def _under_another_pack(random, world):
    """Its features have the same ids, so it changes what people bear and are being asked about."""
    parse_pack(pack_text(world))
    try:
        after = with_pack(world, pack_from(random_pack(random), world))
    except Refused:
        return world
    check_invariants(after)
    check_stored(world, after)
    return after


def _answer_all(trial, seed, world):
    """Nothing is cancelled: each question must have an answer that is taken."""
    random = Random(seed)
    for count in range(MOST_ANSWERS):
        if not world.waiting:
            return trial.most("most_answers", count)
        words = random_answer(random, world)
        with suppress(Refused):
            world = play(world, words, random).world
    return trial.fault("questions that never end", (f"game {seed}", words, world.waiting[0].ask))


def _at_the_host(trial, seed, world, weights):
    """The game goes on in a file, from the GM and a player, with all that is drawn for them."""
    random = Random(seed)
    with host_at(trial.folder / f"{seed}.onemore", world, random) as host:
        with host.campaign.writing():
            seat, _ = seats.open_seat(host.campaign)
            for character in world.characters()[:2]:
                seats.hold(host.campaign, seat, character)
            player = host.remote_for(seats.player(host.campaign, seat))
        for number in range(30 if trial.quick else 150):
            before, words = host.world, _hosts_words(random, host.world, weights)
            trial.figures["at_host"] += 1
            with trial.watching((f"game {seed}, at the host, command {number}", words)):
                giver = random.choice((host, host, player))
                reply = giver.run(words)
                json.dumps(reply.json())
                if reply.display and giver is host:
                    drawn(reply)
                if not reply.ok or "--odds" in words:
                    assert host.world == before, "it should have changed nothing"
                check_invariants(host.world)
                _draw_pages(host, player.seat, advising=number % 10 == 0)
        check_whole(trial, host.path, [host.world], f"game {seed}")
        with trial.watching(f"the export of game {seed}"):
            _check_export(host)


def _check_export(host):
    """It passes the audit, and gives the same world."""
    (export := host.path.with_suffix(".json")).write_text(campaign_json(host.campaign), "utf-8")
    with Host(host.path.with_suffix(".copy")) as copy:
        reply = copy.run(["import", str(export)])
        assert reply.ok, reply.error
        assert copy.world == host.world


def _draw_pages(host, player, advising):
    with host.campaign.reading():
        snapshot = Snapshot(host.campaign)
    for seat in (GM_SEAT, snapshot.seat(player)):
        asked = snapshot.pending(seat)
        advice = Advice(
            {seat.id: advised(snapshot.view(seat).world, asked, seat.is_gm) if advising else asked},
            {},
        )
        for part in parts.of(snapshot, seat, advice).values():
            parts.drawn(part)


def _hosts_words(random, world, weights):
    if weights is DELVING and random.random() < 0.1:
        return random.choice(TOOLS).split()
    if random.random() < 0.15:
        return random_edit(random, world)
    if random.random() < 0.7:
        return random_words(random, world, weights) + ["--odds"] * (random.random() < 0.15)
    sheets = [["show", one.name] for one in world.creatures.values()][:4]
    tools = ("undo", "undo", "undo", "redo", "redo", "reveal", "log", "show", "pending")
    return random.choice([*sheets, *([tool] for tool in tools)])
