"""How large a bestiary or an adventure may be. docs/reading.md states these."""

from onemore.rulesets.core.monster_stats import MAX_ATTACKS as MAX_ATTACKS
from onemore.rulesets.core.monster_stats import MAX_TEXT as MAX_TEXT

MAX_MONSTERS = 5_000
MAX_ROOMS = 3_000
MAX_KEYS = 15_000
MAX_OUTSIDE = 20_000
MAX_COUNT = 100
