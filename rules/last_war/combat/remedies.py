"""Who would be the better for a healing spell or a supply."""

from rules.last_war.combat.feats import Feat
from rules.last_war.combat.fighter import Fighter
from rules.last_war.sheet.effects import Effect

_CURE = 1000
"""Ending a Condition counts for more than any pool."""


def _mends(effect: Effect) -> bool:
    if effect.when == "turn" or effect.on != "target":
        return False
    if effect.does == "fatigue":
        return effect.amount < 0
    return effect.does == "cure" or (effect.does in ("heal", "stamina", "mana") and effect.amount > 0)


def is_remedy(feat: Feat) -> bool:
    """Whether all that it does is to mend, so that it is wasted on the hale."""
    return feat.targets != "enemy" and bool(feat.effects) and all(map(_mends, feat.effects))


def need_of(feat: Feat, fighter: Fighter) -> int:
    """How much is amiss of what it mends."""
    sheet = fighter.sheet
    lacks = {
        "heal": sheet.max_resolve - fighter.resolve,
        "stamina": sheet.max_stamina - fighter.stamina,
        "mana": sheet.max_mana - fighter.mana,
        "fatigue": fighter.fatigue,
    }
    needs = [
        lacks.get(effect.does, _CURE if fighter.has(effect.about) else 0) for effect in filter(_mends, feat.effects)
    ]
    return 0 if fighter.dead else sum(needs)
