"""The `playtest` command. The lab is imported on use, as `help` loads this module too."""

import os
import re
import signal
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from onemore.app import Host, Reply, tool
from onemore.app.tools.definition import file
from onemore.app.tools.options import Overwrite, Pack, Settings, written
from onemore.contracts.base import BASES
from onemore.drafts import private_like
from onemore.engine.commands import Kind, Where, flag
from onemore.engine.world.state import World
from onemore.errors import Illegal, Malformed
from onemore.files import shown
from onemore.rulesets.core.commands.kinds import number, one_of
from onemore.text import between, folded, pick, quoted

if TYPE_CHECKING:
    from onemore.analysis.playtest.plans import Plan
    from onemore.analysis.playtest.retelling import Scenes
    from onemore.analysis.playtest.running import RunOptions
    from onemore.analysis.playtest.shapes import Outcome, Report

MAX_RUNS = 1_000_000
MAX_JOBS = 61
"""The most that a pool can have on Windows."""
MAX_COMPARED = 8


def _read_target(word: str) -> tuple["Outcome", float]:
    from onemore.analysis.playtest.declared import outcomes

    found = re.fullmatch(r"([\w-]+) ?= ?([0-9]{1,3}(?:\.[0-9]+)?) ?%", word.strip())
    if not found or float(found[2]) > 100:
        raise Malformed(
            f"Expected an outcome and a percentage, as any_crack=50%, not {quoted(word)}."
        )
    return pick(found[1].replace("-", "_"), outcomes(), "outcome"), float(found[2]) / 100


def _read_range(word: str) -> range:
    found = re.fullmatch(r"([0-9]{1,9})(?:\.\.|-)([0-9]{1,9})", word.strip())
    if not found or int(found[1]) >= int(found[2]):
        raise Malformed(f"Expected a lower and a higher number, as 1..20, not {quoted(word)}.")
    return range(int(found[1]), int(found[2]) + 1)


def _read_run(word: str) -> str | int:
    if word.strip().isdigit():
        return between(1, MAX_RUNS)(word)
    if folded(word) not in ("worst", "typical"):
        raise Malformed(f"Expected worst, typical or a run's number, not {quoted(word)}.")
    return folded(word)


POLICY = Kind(
    "[NAME=]POLICY",
    "sensible (if not given), careless, careful or advised",
    takes="many",
)
VERSUS = Kind(
    "KEY=VALUE",
    "Compare with a setting, policy, tactic, script, from, pack, route, fewer, more or rest",
    takes="many",
)


@tool("playtest mill.md --rules pulque --runs 10000", where=Where.LAPTOP)
def playtest(
    host: Host,
    script: Annotated[
        Path,
        file("An adventure, or commands with repeat, chance and fight")._replace(label="SCRIPT"),
    ],
    *,
    rules: Annotated[str, one_of("The base", *BASES)] = "",
    set_: Settings = (),
    from_: Annotated[Path | None, file("A campaign to start from; it isn't changed")] = None,
    pack: Pack = None,
    runs: Annotated[int | None, number("How many times to play it", 1, MAX_RUNS)] = None,
    seed: Annotated[int, number("The same seed gives the same result", 0, 10**17)] = 1,
    jobs: Annotated[int | None, number("Processes; one a core if not given", 1, MAX_JOBS)] = None,
    policy: Annotated[tuple[str, ...], POLICY] = (),
    tactic: Annotated[str, one_of("Whom characters attack", "weakest", "strongest", "random")] = "",
    route: Annotated[
        str, Kind("KEY,KEY...", "An adventure's rooms, in the order to play them")
    ] = "",
    clear_table: Annotated[
        bool, flag("Leave out the monsters that --from has on the table")
    ] = False,
    vs: Annotated[tuple[str, ...], VERSUS] = (),
    tune: Annotated[
        tuple["Outcome", float] | None,
        Kind("OUTCOME=P%", "Find the {marked} number that gives that chance", _read_target),
    ] = None,
    over: Annotated[range | None, Kind("LOW..HIGH", "The values to try", _read_range)] = None,
    full: Annotated[bool, flag("Print all of an adventure's report, and not one screen")] = False,
    html: Annotated[Path | None, file("Write the report as a page")] = None,
    overwrite: Overwrite = False,
    open_: Annotated[
        str | int, Kind("worst|typical|N", "Read that run as a story", _read_run)
    ] = "",
    save: Annotated[Path | None, file("Keep the opened run as a new campaign")] = None,
) -> Reply:
    """Play an adventure or a script many times, and see the chances."""
    from onemore.analysis.playtest import changes, report, retelling, tuning
    from onemore.analysis.playtest.request import Request
    from onemore.analysis.playtest.running import usual_runs

    _check(bool(tune), bool(over), len(vs), bool(open_), save)
    _check_page(html, overwrite, script, from_, pack, save, host.path)
    request = Request(script, rules, set_, from_, pack, policy, tactic, route, clear_table)
    if host.at_table and host.path.exists():
        now = host.world
        request = request._replace(usual=World(now.rules, now.rulings, homebrew=now.homebrew))
    plan, others = request.plan(), list(map(request.versus, vs))
    result: Report | None = None
    if tune or html or vs or not isinstance(open_, int):
        with _run_options(runs or usual_runs(plan), seed, jobs) as options:
            if tune:
                result = tuning.tune(request.plan, request.to_try(over), *tune, options)
                plan = request.plan(result["tune"]["value"])
            else:
                folded_away = host.only_shown and plan.rooms and not (full or html)
                result = report.playtest(plan, options._replace(ranged=not folded_away), others)
                if not (others or (open_ and not html)):
                    result = changes.with_what_ifs(result, plan, options)
    log = [warning] if (warning := request.warning) else []
    if any(not one.room for one in plan.world.foes()) or (plan.world.foes() and not plan.rooms):
        log.append("--clear-table plays without the monsters that the campaign has on the table.")
    if html and result:
        from onemore.analysis.playtest.page import whole_page

        log += written(
            host, "The report", html, whole_page(result, retelling.stories(plan, result)), overwrite
        ).log
    if result and not open_:
        return Reply(result, log, partial(_drawn, result, log, full))
    figures: Mapping[str, Any] = result or {}
    run = open_ if isinstance(open_, int) else figures[open_]
    return _opened(plan, seed, run, save, private_like(from_), figures, log)


def _check(tune: bool, over: bool, compared: int, opened: bool, save: Path | None) -> None:
    if over and not tune:
        raise Malformed("--over goes with --tune, as in: --tune any_crack=50% --over 1..20")
    if tune and compared:
        raise Malformed("Give --tune or --vs, not both.")
    if compared > MAX_COMPARED:
        raise Malformed(f"--vs can be given {MAX_COMPARED} times at most.")
    if save and not opened:
        raise Malformed("--save needs a run to keep, as in: --open worst")
    if save and os.path.lexists(save):
        raise Illegal(f"{quoted(str(save))} exists already; name another file for --save.")


def _check_page(page: Path | None, overwrite: bool, *spared: Path | None) -> None:
    """Refuses an `--html` file that couldn't be written, before any run is played."""
    if page is None:
        return
    if any(one and os.path.realpath(one) == os.path.realpath(page) for one in spared):
        raise Illegal(f"{quoted(str(page))} is in use here; name another file for --html.")
    if os.path.lexists(page) and not overwrite:
        raise Illegal(f"{quoted(str(page))} exists already; name another file, or add --overwrite.")
    if not os.access(page.parent, os.W_OK):
        raise Illegal(f"Can't write in the folder {quoted(str(page.parent))}; name another.")


@contextmanager
def _run_options(runs: int, seed: int, jobs: int | None) -> Iterator["RunOptions"]:
    """The options for the runs, with a progress bar. One Ctrl-C stops early; a second gives up."""
    from onemore.analysis.playtest.running import Lab, RunOptions

    stop, on_screen = threading.Event(), sys.stderr.isatty()

    def progress(done: int) -> None:
        if on_screen:
            bar = ("█" * (20 * done // runs)).ljust(20, "░")
            line = f"{bar} {done:,} of {runs:,} runs; Ctrl-C reports on these"
            print(line.ljust(72), end="\r", file=sys.stderr, flush=True)

    def interrupted(*_: object) -> None:
        if stop.is_set():
            raise KeyboardInterrupt
        stop.set()

    can_listen = threading.current_thread() is threading.main_thread()
    usual = signal.signal(signal.SIGINT, interrupted) if can_listen else None
    try:
        with closing(Lab(jobs or min(os.cpu_count() or 1, MAX_JOBS))) as lab:
            yield RunOptions(runs, seed, lab, progress, stop.is_set)
    finally:
        if can_listen:
            signal.signal(signal.SIGINT, usual)
        if on_screen:
            print(" " * 72, end="\r", file=sys.stderr, flush=True)


def _opened(
    plan: "Plan",
    seed: int,
    run: int,
    save: Path | None,
    mode: int | None,
    figures: Mapping[str, Any],
    log: list[str],
) -> Reply:
    from onemore.analysis.playtest.retelling import retold, save_run, scenes

    entries = retold(plan, seed, run)
    if save:
        save_run(save, plan, entries, mode)
        log.append(f"Run {run} is kept in {shown(save)}; undo and redo step through it.")
    story = [
        {"line": one.line, "command": one.command, "log": [told.text for told in one.told]}
        for one in entries
    ]
    result = {**figures, "run": run, "story": story}
    return Reply(
        result, log, partial(_told, f"{plan.title}: run {run}", scenes(plan, entries), log)
    )


def _drawn(result: "Report", log: list[str], full: bool) -> object:
    from onemore.analysis.playtest import terminal

    return terminal.drawn(result, log, full)


def _told(title: str, scenes: "Scenes", log: list[str]) -> object:
    from onemore.analysis.playtest import terminal

    return terminal.story(title, scenes, log)
