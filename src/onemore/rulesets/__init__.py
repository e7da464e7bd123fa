"""Every rule, once. This is the one module that names the rulesets; importing it registers them."""

from onemore.contracts.registry import register
from onemore.rulesets import attrition, core, mystics, pulque, stress
from onemore.rulesets.dungeon import ruleset as dungeon
from onemore.rulesets.features import ruleset as features
from onemore.rulesets.fights import ruleset as fights
from onemore.rulesets.gear import ruleset as gear
from onemore.rulesets.journal import ruleset as journal
from onemore.rulesets.maps import ruleset as maps
from onemore.rulesets.town import ruleset as town

for _folder in (
    *(core, attrition, pulque, stress, mystics),
    *(gear, town, dungeon, maps, journal, fights, features),
):
    register(_folder.RULESET)
