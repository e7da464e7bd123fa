"""The bar at the foot of a page, which keeps the latest result in sight, with Undo and Redo."""

from collections.abc import Collection, Mapping, Sequence

from onemore.app import views
from onemore.rulesets.common.pages import Part, Scene


def latest_part(
    scene: Scene, entries: Sequence[views.ToldEntry], steps: Mapping[str, views.Step]
) -> Part:
    """Given the seat's recent entries, and by `undo` and `redo` what those would act on."""
    undo, redo = (steps[verb].words if verb in steps else "" for verb in ("undo", "redo"))
    if scene.gm:
        return Part("story.html", "latest", (entries[-1], undo, ""))
    mine = {one["id"] for one in scene.table["characters"] if one["name"] in scene.mine}
    others = {one["id"] for one in scene.table["characters"]} - mine
    latest = _latest_about(mine, others, {one.id for one in scene.world.stashes()}, entries)
    if "undo" in steps and steps["undo"].entry == entries[-1].id:
        latest = entries[-1]  # what they did, to whomever they did it
    return Part("story.html", "latest", (latest, undo, redo))


def _latest_about(
    mine: Collection[int], others: set[int], stashes: set[int], entries: Sequence[views.ToldEntry]
) -> views.ToldEntry | None:
    """The last entry about one of `mine`, without the lines that are only about the others, so
    that a player's own result stays in sight while the rest roll. Loot that is put out is news
    to everyone, as the stashes are far down a phone's page."""
    for entry in reversed(entries):
        about = {id for line in entry.lines for id in line.about}
        if about.intersection(mine) or (about and about <= stashes):
            lines = [
                line
                for line in entry.lines
                if line.about.intersection(mine) or not line.about & others
            ]
            return entry._replace(lines=tuple(lines))
    return None
