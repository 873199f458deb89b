"""Who needs a healing spell or a supply, and how much."""

from rules.common.abilities.model import Effect
from rules.last_war.combat.feats import Feat
from rules.last_war.combat.fighter import Fighter

_CURE_WORTH = 1000
"""The need that a curable Condition counts as: more than any pool."""


def _is_healing(effect: Effect) -> bool:
    if effect.lasts.ends != "now" or effect.on_self:
        return False
    if effect.does == "fatigue":
        return effect.amount < 0
    return effect.does == "cure" or (
        effect.does in ("heal", "stamina", "mana") and (effect.amount > 0 or bool(effect.dice))
    )


def is_remedy(feat: Feat) -> bool:
    """Whether a feat only heals, and so is wasted on the healthy."""
    is_direct = all(one.on == "target" and one.when != "round" for one in feat.abilities)
    return feat.targets != "enemy" and is_direct and bool(feat.effects) and all(map(_is_healing, feat.effects))


def need_for(feat: Feat, fighter: Fighter) -> int:
    """How much the fighter lacks of what the feat restores."""
    sheet = fighter.sheet
    lacks = {
        "heal": sheet.max_resolve - fighter.resolve,
        "stamina": sheet.max_stamina - fighter.stamina,
        "mana": sheet.max_mana - fighter.mana,
        "fatigue": fighter.fatigue,
    }
    needs = [
        lacks.get(effect.does, _CURE_WORTH if fighter.suffers(effect.about) else 0)
        for effect in filter(_is_healing, feat.effects)
    ]
    return 0 if fighter.dead else sum(needs)
