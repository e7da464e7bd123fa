"""The panels that slide over a page. Each is drawn when opened, and again after every change."""

import asyncio
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, HTTPException, Query, Response
from fastapi.responses import HTMLResponse

from onemore.app.searching import search_for
from onemore.contracts.base import base_of
from onemore.contracts.pages import Context, Opened, Panel, Slow
from onemore.contracts.ruleset import RULESETS
from onemore.engine.durations import UNITS
from onemore.engine.world.creatures import IN_PLAY, STATUSES
from onemore.engine.world.state import World
from onemore.errors import Forbidden, Illegal, Unknown
from onemore.formats import rulebook
from onemore.formats.display import display
from onemore.rulesets.core.commands.kinds import MAX_NOTE, named
from onemore.rulesets.core.commands.overrides import keys_of
from onemore.rulesets.core.commands.rows import row_key, row_words
from onemore.rulesets.core.journal import listed_pages
from onemore.rulesets.core.odds.foresight import OPTIONS, chance_to_pass, chances_to_hit
from onemore.rulesets.core.sheet import sheet
from onemore.rulesets.core.table_names import find_table
from onemore.rulesets.core.traits import MAX_RENAMING
from onemore.text import pick
from onemore.ui.web import seating
from onemore.ui.web.callers import Anyone, Caller
from onemore.ui.web.drawing import pages_of, rulesets_of, templates_for
from onemore.ui.web.linking import known_to
from onemore.ui.web.pages import Words, rules_html, table_shown
from onemore.ui.web.scenes import scene_of, shown

router = APIRouter(prefix="/page/panel")

T = TypeVar("T")

ADVICE_WAIT = 2
MOST_CHANCES = 12


def _rule(opened: Opened) -> Context:
    return {"text": rules_html(opened.world, rulebook.look_up(opened.world, opened.what, []))}


def _stat(opened: Opened) -> Context:
    """With the chance of a Save and of a check, given the options in `how`."""
    stat, me = pick(opened.what, base_of(opened.world).stats, "stat"), opened.me
    lines = {
        "save": ["save", *_chosen(opened, "--social"), "--", me.name, stat],
        "check": ["check", "--force", *_chosen(opened, "--fear", "--pain"), "--", me.name, stat],
    }
    chances = {roll: chance_to_pass(opened.world, words, me) for roll, words in lines.items()}
    return {"what": stat, "chances": chances}


def _chosen(opened: Opened, *but: str) -> list[str]:
    """The options in `how`, a line each, that bear on a roll's chance."""
    known = set(OPTIONS).difference(but)
    return [line for line in opened.how.splitlines() if line.partition("=")[0] in known]


def _attack(opened: Opened) -> Context:
    """The chance to hit each of the other side, by name, as far as there is room to show it."""
    world, me, options = opened.world, opened.me, _chosen(opened)
    others = world.party() if me.monster else [one for one in world.foes() if not one.hidden]
    return {
        "chances": chances_to_hit(world, me, others[:MOST_CHANCES], options, gm=opened.scene.gm)
    }


def _slot(opened: Opened) -> Context:
    """`what` is such as `mind-1`."""
    for one in display(opened.world, sheet(opened.world, opened.me)).stores:
        for slot in one.slots:
            if opened.what == f"{one.store}-{slot.number}":
                return {"store": one.store, "slot": slot}
    raise Unknown(f"{opened.me.name} has no such slot.")


def _keys(opened: Opened) -> Context:
    return {"keys": keys_of(opened.world, opened.me), "statuses": STATUSES}


_COMMON = {
    **dict.fromkeys(("newcomer", "dice", "note", "join", "journal"), Panel("anyone")),
    **dict.fromkeys(("sheet", "condition"), Panel("anyone", "creature")),
    **dict.fromkeys(("rest", "more"), Panel("owner", "character")),
    **dict.fromkeys(("call", "camp", "seats", "reword", "tools"), Panel("gm")),
    **dict.fromkeys(("harm", "effect"), Panel("gm", "creature")),
    "rule": Panel("anyone", context=_rule),
    "attack": Panel("owner", "creature", _attack),
    "stat": Panel("owner", "character", _stat),
    "slot": Panel("owner", "character", _slot),
    "time": Panel("gm", context=lambda _: {"units": UNITS}),
    "edit": Panel("gm", "creature", _keys),
}


def panels_of(rulesets: tuple[str, ...]) -> dict[str, tuple[str, Panel]]:
    """By name, each with the folder of its template."""
    owners = {"panels": _COMMON} | {name: pages_of(name).panels for name in rulesets}
    return {name: (folder, one) for folder, its in owners.items() for name, one in its.items()}


PANELS = tuple(panels_of(tuple(RULESETS)))


@router.get("/{name}")
async def panel(
    caller: Anyone,
    name: str,
    who: Words = "",
    what: Words = "",
    how: Annotated[str, Query(max_length=MAX_NOTE)] = "",
) -> Response:
    """`who` is whom it is about; `what` is such as a stat, slot or row; `how` is anything more."""
    if not (known := panels_of(tuple(RULESETS)).get(name)):
        raise HTTPException(404, "There is no such panel; reload the page.")
    if known[1].opener == "gm" and not caller.seat.is_gm:
        raise Forbidden("That is for the GM alone.")
    snapshot, seat = caller.table.now(), caller.seat
    scene, rulesets = scene_of(snapshot, seat), rulesets_of(snapshot.public)
    world, in_play = scene.world, panels_of(rulesets)
    folder, found = in_play.get(name, known)
    context: dict[str, Any] = {
        **scene._asdict(),
        "who": who,
        "what": what,
        "how": how,
        "base": base_of(world),
        "party": [one for one in scene.table["characters"] if one["status"] in IN_PLAY],
    }
    me = named(world, who) if found.about else None
    if me:
        context["me"] = {**shown(snapshot.shared(seat).view, me), "known": scene.once(known_to)}
        context["yours"] = seat.is_gm or me.name in scene.mine
        if found.opener == "owner" and not context["yours"]:
            raise Forbidden(f"{me.name} isn't your character.")
        if found.about == "character" and me.monster:
            raise Illegal(f"{me.name} has nothing of that kind.")
    if name not in in_play:
        raise Illegal("This campaign's rules have nothing of that kind.")
    opened = Opened(scene, who, what, how, me)

    async def given(make: Callable[[Opened], T]) -> T:
        return await asyncio.to_thread(make, opened) if found.searches else make(opened)

    if other := await given(found.leads):
        return await panel(caller, *other)
    context |= await given(found.context)
    for ruleset in rulesets:
        if more := pages_of(ruleset).adds.get(name):
            context |= more(opened)
    context |= await _awaited(caller, name, opened, context)
    template = templates_for(rulesets).get_template(f"{folder}/{name}.html")
    return HTMLResponse(template.render(context, panel=context))


async def _awaited(caller: Caller, name: str, opened: Opened, context: Context) -> Context:
    """What of a panel's context needs the server, the file or another process."""
    if name == "seats":
        return seating.invitation(caller.table)
    if name == "journal":
        if opened.what.strip():
            return {"found": await asyncio.to_thread(search_for, caller.host, opened.what)}
        return {"found": (), "groups": await asyncio.to_thread(listed_pages, opened.world)}
    if typed := context.get("table_typed"):
        return {"rolled": await asyncio.to_thread(table_shown, caller, typed)}
    if name == "reword":
        table = await asyncio.to_thread(table_shown, caller, opened.who)
        return _rewording(opened.world, table, opened.what)
    return {key: await _advice(caller, it) for key, it in context.items() if isinstance(it, Slow)}


async def _advice(caller: Caller, slow: Slow) -> object:
    """Advice that is slow is left to finish, and is ready the next time."""
    solving = asyncio.ensure_future(caller.table.adviser.call(slow.function, *slow.arguments))
    await asyncio.wait([solving], timeout=ADVICE_WAIT)
    return solving.result() if solving.done() else None


def _rewording(world: World, table: dict[str, Any], word: str) -> Context:
    """The row that the word names, with its `Name: text` in two."""
    id = find_table(world, table["id"])
    key = row_words(world, id)[row_key(world, id, word)]
    row = {one["id"]: one for one in table["rows"]}[key]
    name, _, text = row["text"].partition(": ")
    if not text or len(name) > MAX_RENAMING:
        name, text = "", row["text"]
    return {"row": row, "row_name": name, "row_text": text, "longest_name": MAX_RENAMING}
