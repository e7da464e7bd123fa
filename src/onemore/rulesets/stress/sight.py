"""What players see of Stress and Corruption. The latest `cause` may be a secret command's."""

from onemore.rulesets.common.sight import SightOffer

OFFER = SightOffer(
    characters=(
        *("stress", "insanities", "persona"),
        *("corruption", "fades", "mutations", "lost_for_good"),
    )
)
