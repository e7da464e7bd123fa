"""Ways to break the product, each of which a check has to catch. None touches the source."""

import sys
import time
from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from typing import NamedTuple

from onemore.engine.world.adventures import with_delve
from onemore.engine.world.maps import WHOLE, Box
from onemore.storage import GM_SEAT, file
from onemore.storage.file import FileError


class Break(NamedTuple):
    area: str
    sign: str
    """Words of the fault that it should cause, or of where that is found."""
    apply: Callable[[], None]


BREAKS = {}


def breaks(area, sign, target):
    """The function is given what `module:name` does now, and then its arguments."""

    def define(broken):
        def apply():
            module, _, name = target.partition(":")
            *owner, name = name.split(".")
            holder = import_module(f"onemore.{module}")
            holder = getattr(holder, *owner) if owner else holder
            sound = getattr(holder, name)
            ours = (one for key, one in sys.modules.items() if key.startswith("onemore"))
            for place in (holder, *(one for one in ours if vars(one).get(name) is sound)):
                setattr(place, name, lambda *args, **named: broken(sound, *args, **named))

        BREAKS[broken.__name__.replace("_", " ")] = Break(area, sign, apply)

    return define


@breaks("games", "one.hp <= one.max_hp", "rulesets.core.harm:regain_hp")
def healing_has_no_top(_, game, who, amount, *why):
    game.change(who, hp=game[who].hp + amount)


@breaks("games", "KeyError", "engine.game:Game.__getitem__")
def a_removed_creature_is_not_skipped(_, game, who):
    return game.world.creatures[who]


@breaks("games", "never end", "engine.live:Live.resume")
def an_answer_leaves_its_question_open(sound, live, *given):
    if type(live).__name__ != "Live":  # the check of real dice would stumble on it first
        sound(live, *given)


@breaks("games", "steps", "rulesets.core.harm:die")
def a_death_sets_itself_off(_, game, who, killer):
    def again(game):
        game.then(again)

    game.then(again)


@breaks("kills", "an answered command was lost", "storage.file:connect")
def the_answer_comes_before_the_commit(sound, path):
    return Uncommitted(sound(path)) if "-c" in sys.argv else sound(path)


class Uncommitted:
    def __init__(self, db):
        self.db = db

    def __getattr__(self, name):
        return getattr(self.db, name)

    def execute(self, statement, *values):
        skip = statement == "COMMIT" or (statement[:5] == "BEGIN" and self.db.in_transaction)
        return None if skip else self.db.execute(statement, *values)


class InTwoHalves(Uncommitted):
    def execute(self, statement, *values):
        if statement.endswith(" inner"):  # the COMMIT below would end a savepoint
            return None
        if statement.startswith("INSERT INTO entries VALUES"):
            self.db.execute("COMMIT")
            time.sleep(0.03)
            self.db.execute("BEGIN IMMEDIATE")
        return self.db.execute(statement, *values)


@breaks("kills", "doctor finds", "storage.file:connect")
def the_sheet_is_stored_before_the_log(sound, path):
    file.stamp = lambda _: file.Stamp((0, 0), 0, 0, 0)  # or the first half would be noticed
    return InTwoHalves(sound(path))


@breaks("disk", "the failure wasn't told", "app.host:refusal")
def a_failed_write_is_swallowed(sound, error):
    reply = sound(error)
    return reply._replace(code="") if isinstance(error, FileError) else reply


@breaks("disk", "isn't as it was answered", "storage.campaign:Campaign._catch_up")
def memory_keeps_what_the_disk_refused(sound, campaign):
    if not hasattr(campaign, "world"):
        sound(campaign)


@breaks("crowd", "didn't act once", "storage.requests:reply_to")
def keys_are_forgotten(*_):
    return None


@breaks("crowd", "lost or doubled", "storage.campaign:Campaign._catch_up")
def the_shell_overwrites_the_table(sound, campaign):
    if "play" not in sys.argv or not (hasattr(campaign, "world") and campaign.world.monsters()):
        sound(campaign)


@breaks("crowd", "a page was left behind", "ui.web.live_table:LiveTable.watch")
async def pages_miss_the_shell(*_):
    pass


@breaks("parsers", "RecursionError", "engine.dice.notation:parse")
def dice_recurse_with_no_limit(sound, text):
    def read(left):
        return read(left - 1) if left else sound(text)

    return read(len(text))


@breaks("parsers", "ValueError", "text:whole")
def any_digit_is_a_number(_, word):
    return int(word) if word.isdigit() else None


@breaks("parsers", "took more than 10 s", "formats.tables.reading:tables_in")
def a_table_is_read_in_cubic_time(sound, document):
    text = "\n".join(line.raw for line in document.lines)
    sum(1 for _ in text for _ in text for _ in text[::100])
    return sound(document)


@breaks("parsers", "MB", "analysis.playtest.script:read_script")
def a_script_is_kept_many_times_over(sound, text, *others):
    kept = b"x" * 700_000_000 if len(text) > 3_000 else b""
    return sound(text, *others) or kept


@breaks("routes", "the server failed", "ui.web.callers:read_body")
async def a_body_is_taken_on_trust(_, request, model):
    return model(**await request.json())


@breaks("seats", "a seat was let in", "engine.orders:Order._check_subjects")
def anyone_acts_for_anyone(*_):
    pass


@breaks("seats", "a seat was let in", "ui.web.callers:caller_with")
def the_join_link_is_the_gms(sound, request, token):
    links = request.app.state.table.links
    as_gm = token == links["join"] and request.url.path == "/rulings"
    return sound(request, links["gm"] if as_gm else token)


@breaks("seats", "the same commands", "app.tools.definition:every_command")
def a_command_has_no_expectation(sound):
    return sound() | {"smite": sound()["hurt"]}


@breaks("seats", "the same routes", "ui.web.app:create_app")
def a_route_has_no_expectation(sound, table):
    app = sound(table)
    app.get("/everything")(lambda: None)
    return app


@breaks("secrets", "a player got the Hallucinations", "engine.story:_public")
def the_reminder_is_public(sound, event, text, *others):
    return text if "misdescribe" in text else sound(event, text, *others)


@breaks("secrets", "a player got", "ui.web.live:Listener.send_parts")
async def a_page_is_sent_the_gms_parts(sound, listener):
    await listener.socket.send_text(listener.table.snapshot.state(GM_SEAT, []))
    await sound(listener)


@breaks("secrets", "--odds", "app.host:Host._carry_out")
def odds_use_a_monsters_numbers(sound, host, order):
    return sound(host.remote_for(GM_SEAT) if order.values.get("odds") else host, order)


@breaks("secrets", "a player got the GM's secret die", "engine.live:is_private")
def the_gms_die_is_asked_in_the_open(sound, world, waiting):
    return sound(world, waiting._replace(for_gm=False))


@breaks("secrets", "a player got a secret effect", "engine.secrets:secret_conditions")
def no_condition_is_secret(*_):
    return {}


@breaks("secrets", "/paper/", "ui.web.workshop.paper:_reader")
def paper_has_the_secret_notes(*_):
    return GM_SEAT


@breaks("secrets", "a player got the pixels of an unseen room", "formats.maps.drawing:_fogged")
def the_fog_is_not_applied(sound, whole, map, fog):
    return sound(whole, map, fog._replace(clear=(Box(0, 0, WHOLE, WHOLE),)))


@breaks("secrets", "a player got the pixels under a cover", "formats.maps.drawing:_fogged")
def a_cover_is_left_off(sound, whole, map, fog):
    return sound(whole, map._replace(secrets=()), fog)


@breaks("secrets", "a secret sways /", "rulesets.maps.sight:hidden_doors")
def secret_doors_are_drawn(*_):
    return set()


@breaks("secrets", "a player got a page's text for the GM", "rulesets.journal.sight:as_players_see")
def the_gms_text_is_sent(sound, pages):
    texts = {one.title: one.gm_lines for one in pages.values()}
    return {
        key: one._replace(face=one.face._replace(lines=one.face.lines + texts[one.title]))
        for key, one in sound(pages).items()
    }


@breaks("secrets", "a player got the picture of an unrevealed", "ui.web.journal:_seen_by")
def any_pages_picture_is_sent(sound, caller, digest):
    return sound(replace(caller, seat=GM_SEAT), digest)


@breaks("secrets", "in another room", "engine.world.adventures:with_stashes_placed")
def a_stash_is_seen_from_elsewhere(_, world):
    return world


@breaks("games", "a stash is seen only", "engine.world.adventures:with_stashes_placed")
def a_stash_stays_in_sight(_, world):
    return world


@breaks("games", "an unseen room", "rulesets.maps.sight:explored")
def a_hidden_room_stays_on_the_map(sound, world, map):
    delve = world.situation.delve(map.adventure)
    return sound(with_delve(world, delve._replace(covered=())), map)


@breaks("games", "goods(after, split", "rulesets.gear.packing:split_off")
def uses_are_given_and_kept(_, game, who, item, uses):
    return item._replace(uses=uses)


@breaks("maps", "Error at watabou.py", "formats.maps.watabou:map_in")
def a_dungeon_is_taken_on_trust(_, dungeon, name):
    return import_module("onemore.formats.maps.watabou")._found(dungeon, name)


@breaks("forecasts", "a kept run goes otherwise", "analysis.playtest.keeping:_Likeness.holds")
def a_run_is_kept_past_a_change(*_):
    return True
