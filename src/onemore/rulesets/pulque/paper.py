"""Pulque on the printed sheet and the reference."""

from onemore.contracts.paper import Box, Entry, ForPaper, Section, StatBlock
from onemore.engine.world.state import World
from onemore.rulesets.pulque.display import CasterSheet

_GIVES = {
    "con": "Corruption score",
    "dex": "Dodge, initiative",
    "int": "mind slots",
    "str": "pack slots",
    "will": "Stress score",
}


def _boxes(world: World, me: CasterSheet) -> list[Box]:
    return [
        Box("HP now", me["hp"], 1.3, changes=True),
        Box("Full HP", me["max_hp"]),
        Box("Wounds (+Con)", me["wounds"] or None, 1.5, changes=True),
        Box("Dodge", me["dodge"]),
        Box("Armour", me["armour"]),
        Box("Hit over", me["hit_over"]),
        Box("Magic dice", me["magic_dice"] if me["max_magic_dice"] else None, 1.2, changes=True),
        Box("Full pool", me["max_magic_dice"] or None, 1.1),
    ]


DECLARED = ForPaper(
    credit="Plaster and Pulque: Ability Scores + Stress/Corruption",
    stats=StatBlock(
        "Scores",
        "Low is good: roll d20 over the score.",
        {stat: [Entry(text=f"→ {gives}")] for stat, gives in _GIVES.items()},
    ),
    foot=("P2", "P3 P4", "S3 S4 P8"),
    boxes=_boxes,
    drawn=("HP", "Wounds", "Dodge", "Magic dice"),
    sections=lambda _: [Section("Pulque", "P3 P4 P5 P6 P7 P8 T5", "P2")],
)
