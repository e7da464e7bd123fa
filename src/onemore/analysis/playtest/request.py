"""From a GM's files and options to a plan."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from onemore.analysis.playtest import script as scripts
from onemore.analysis.playtest.changes import CHANGES, with_change
from onemore.analysis.playtest.plans import Plan, planned, without_monsters
from onemore.analysis.playtest.routes import planned_rooms, rooms_on
from onemore.analysis.playtest.script import at_place, marks_in, unmarked
from onemore.analysis.playtest.tactics import TACTICS
from onemore.contracts.base import BASES
from onemore.engine.world.rulings import (
    every_setting,
    ruled,
    split_pair,
)
from onemore.engine.world.state import World
from onemore.errors import Illegal, Malformed, Refused
from onemore.files import Decoded, decode, file_bytes
from onemore.formats.documents.folders import in_a_worker
from onemore.formats.documents.opening import ENDINGS, MARKDOWN
from onemore.rulesets.core.breeds import names_of
from onemore.storage.copies import world_of
from onemore.text import pick, printable, quoted

if TYPE_CHECKING:
    from onemore.formats.packs import Pack


def _read(path: Path) -> Decoded:
    return decode(file_bytes(path, scripts.MAX_BYTES))


class Request(NamedTuple):
    script: Path
    """Or an adventure."""
    rules: str = ""
    settings: tuple[str, ...] = ()
    campaign: Path | None = None
    pack: Path | None = None
    policies: tuple[str, ...] = ()
    tactic: str = ""
    route: str = ""
    clear_table: bool = False
    changes: tuple[tuple[str, str], ...] = ()
    """Each is one of `CHANGES`, and a room."""
    usual: World = World(next(iter(BASES)))
    """Its base, settings and tables stand if nothing else names the rules."""

    @property
    def warning(self) -> str:
        """Names the file's encoding, if that was a guess."""
        return "" if self._is_document() else _read(self.script).warning

    def _is_document(self) -> bool:
        """Whether it can only be an adventure, and has no text of its own to mark numbers in."""
        ending = self.script.suffix.lower()
        plain = ending in (*MARKDOWN, ".txt") or ending not in ENDINGS
        return not plain or os.path.isdir(self.script)  # noqa: PTH112 (Path.is_dir can raise)

    def plan(self, marked: int | None = None) -> Plan:
        """`marked` takes the place of every marked number, in the pack too."""
        plan = self._of_adventure(None, marked) if self._is_document() else self._of_text(marked)
        plan = plan._replace(tactic=self.tactic)
        for change, room in self.changes:
            plan = with_change(plan, change, room)
        return plan

    def _of_text(self, marked: int | None) -> Plan:
        """As a script, or else as an adventure."""
        text = _read(self.script).text
        try:
            script = scripts.read_script(text, marked)
        except Refused as error:
            if text and scripts.is_mostly_commands(text):
                raise
            as_script = None if self.script.suffix.lower() in MARKDOWN else error
            return self._of_adventure(unmarked(text, marked), marked, as_script)
        if self.route:
            raise Illegal("--route is for an adventure's rooms, and this is a script.")
        title = printable(re.sub("[-_]", " ", self.script.stem))
        world = self._world(self.rules or script.rules, marked)
        return planned(title[:1].upper() + title[1:], world, script, self.policies)

    def _of_adventure(
        self, text: str | None, marked: int | None, as_script: Refused | None = None
    ) -> Plan:
        """With no text, it reads the document. `as_script` is the refusal if it has no rooms."""
        from onemore.formats.adventures import read_path, read_text  # slow to import
        from onemore.formats.adventures.storing import with_adventure

        world = self._world(self.rules, marked)
        known = [*names_of(world).values()]
        try:
            if text is None:
                adventure = in_a_worker(read_path, self.script, known)
            else:
                adventure = read_text(text, self.script.name, known)
            if not adventure.rooms:
                raise Malformed(adventure.warnings[0])
        except Refused as error:
            if as_script:
                raise as_script from None
            raise type(error)(f"{quoted(self.script.name)} has no rooms to play. {error}") from None
        world = with_adventure(world, adventure).world
        with at_place("--route"):
            route = rooms_on(world, self.route)
        guesses = (f"{one.name}: {its}" for one in adventure.monsters for its in one.warnings)
        return planned_rooms(world, route, self.policies, [*adventure.warnings, *guesses])

    def _world(self, rules: str, marked: int | None) -> World:
        pack = self._pack(marked)
        if self.campaign:
            world = world_of(self.campaign)
            if self.rules not in ("", world.rules):
                raise Illegal(f"That campaign plays {world.rules}; leave --rules out.")
            world = without_monsters(world) if self.clear_table else world
        else:
            rules = rules or (pack.rules if pack else "")
            world = self.usual if rules in ("", self.usual.rules) else World(rules)
        if pack:
            from onemore.formats.packs import with_pack

            world = with_pack(world, pack)
        return world._replace(rulings=ruled(world.rulings, self.settings, world.rules))

    def _pack(self, marked: int | None) -> "Pack | None":
        if not self.pack:
            return None
        from onemore.formats.packs import parse_pack  # its checker is slow to import

        return parse_pack(unmarked(_read(self.pack).text, marked))

    def versus(self, changes: str) -> Plan:
        """The plan with each `KEY=VALUE` of a `--vs` changed."""
        request = self
        with at_place(f"--vs {printable(changes)}"):
            for pair in re.split(r",\s*(?=[\w-]+=)", changes):
                request = request._changed(*split_pair(pair))
            plan = request.plan()
        in_words = len(request.changes) == changes.count("=") == 1
        return plan if in_words else plan._replace(title=printable(changes))

    def _changed(self, key: str, value: str) -> "Request":
        own = ("policy", "tactic", "script", "adventure", "route", "from", "pack", "rules")
        match pick(
            key.replace("-", "_"), (*own, *CHANGES, *every_setting()), "thing to compare called"
        ):
            case "policy":
                kept = self.policies if "=" in value else ()
                return self._replace(policies=(*kept, value))
            case "tactic":
                return self._replace(tactic=pick(value, TACTICS, "tactic"))
            case "script" | "adventure":
                return self._replace(script=Path(value))
            case "route":
                return self._replace(route=value)
            case "from":
                return self._replace(campaign=Path(value))
            case "pack":
                return self._replace(pack=Path(value))
            case "rules":
                return self._replace(rules=pick(value, BASES, "base"))
            case change if change in CHANGES:
                return self._replace(changes=(*self.changes, (change, value)))
            case setting:
                return self._replace(settings=(*self.settings, f"{setting}={value}"))

    def to_try(self, over: range | None) -> range:
        """The values for `--tune`."""
        files = filter(None, (None if self._is_document() else self.script, self.pack))
        if not (marks := [mark for one in files for mark in marks_in(_read(one).text)]):
            raise Malformed(
                "--tune needs a number marked in the script, adventure or pack, as in: repeat {6}"
            )
        return over or range(1, max(3 * marks[0], 10) + 1)
