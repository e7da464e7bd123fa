"""The templates, with the rulesets' own among them, and the few helpers that they all have."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from fastapi.responses import HTMLResponse
from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader, StrictUndefined
from markupsafe import Markup
from starlette.requests import HTTPConnection

from onemore.app.completion import quote
from onemore.contracts.base import BASES
from onemore.contracts.pages import ForPages
from onemore.contracts.registry import declared_by, playing
from onemore.contracts.ruleset import RULESETS
from onemore.engine.dice import faces
from onemore.engine.odds.chances import percent
from onemore.engine.world.creatures import IN_PLAY, STATS
from onemore.engine.world.state import World
from onemore.formats.picture_limits import MAX_BYTES
from onemore.ui.web.callers import Caller
from onemore.ui.web.linking import link, linked

_HERE = Path(__file__).parent
_ADDITIONS = "additions.html"


def command_line(*words: object) -> str:
    return " ".join(quote(str(word)) for word in words)


def _folder(ruleset: str, name: str) -> Path:
    return RULESETS[ruleset].content.with_name(name)


def rulesets_of(world: World | None) -> tuple[str, ...]:
    """The names of those in play."""
    return tuple(one.name for one in playing(world)) if world else ()


def pages_of(ruleset: str) -> ForPages:
    return declared_by(RULESETS[ruleset], ForPages) or ForPages()


def static_folders() -> list[Path]:
    """What `/static` serves besides its own folder."""
    return [folder for name in RULESETS if (folder := _folder(name, "static")).is_dir()]


@cache
def _style_sheets(rulesets: tuple[str, ...]) -> list[str]:
    return [
        file.name for name in rulesets for file in sorted(_folder(name, "static").glob("*.css"))
    ]


@cache
def templates_for(rulesets: tuple[str, ...]) -> Environment:
    """The templates, with `added` and `instead` drawing on those rulesets' additions."""
    theirs = {name: FileSystemLoader(_folder(name, "templates")) for name in rulesets}
    ours = FileSystemLoader([_HERE / "templates", _HERE / "workshop" / "templates"])
    found = Environment(
        loader=ChoiceLoader([ours, PrefixLoader(theirs)]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )

    @cache
    def macros(place: str) -> list[Callable[..., Markup]]:
        adding = [name for name in rulesets if (_folder(name, "templates") / _ADDITIONS).exists()]
        modules = [found.get_template(f"{name}/{_ADDITIONS}").module for name in adding]
        return [macro for one in modules if (macro := getattr(one, place.replace("-", "_"), None))]

    kept = lru_cache(256)(lambda macro, *given: macro(*given))  # for what many pages draw

    def each_kept(macro: Callable[..., Markup], things: Iterable[object], *more: object) -> Markup:
        return Markup("".join([kept(macro, one, *more) for one in things]))

    found.filters["percent"] = percent
    found.globals |= {
        "added": lambda place, *given: Markup().join(one(*given) for one in macros(place)),
        "instead": lambda place, *given: macros(place)[-1](*given).strip() if macros(place) else "",
        "style_sheets": lambda: _style_sheets(tuple(RULESETS)),
        "credits": lambda: {name: pages_of(name).credit for name in RULESETS},
        "kept": kept,
        "each_kept": each_kept,
        "line": command_line,
        "link": link,
        "linked": linked,
        "MOST_PICTURE_BYTES": MAX_BYTES,
        "faces": faces,
        "BASES": BASES,
        "STATS": STATS,
        "IN_PLAY": IN_PLAY,
    }
    return found


templates = templates_for(())


def _theme(request: HTTPConnection) -> str:
    chosen = request.cookies.get("theme", "")
    return chosen if chosen in ("light", "dark") else ""


def page(caller: Caller, template: str, /, **context: Any) -> HTMLResponse:
    """A template that extends `base.html`."""
    request, snapshot = caller.request, caller.table.snapshot
    common = {
        "seat": caller.seat,
        "path": request.url.path,
        "campaign_id": caller.table.campaign_id,
        "campaign_name": caller.table.name if caller.seat.is_gm else "",
        "theme": _theme(request),
        "advised": snapshot is None or snapshot.public.rulings.advice != "off",
    }
    return HTMLResponse(templates.get_template(template).render(common | context))


def sorry(request: HTTPConnection, why: str, status: int) -> HTMLResponse:
    context = {"seat": None, "path": "", "theme": _theme(request), "why": why, "status": status}
    context |= {"campaign_id": "", "campaign_name": ""}
    return HTMLResponse(templates.get_template("sorry.html").render(context), status)
