"""Exact odds of a feat, in words and as charts."""

from collections.abc import Callable, Iterator
from operator import add

from rules.common.abilities.foreseeing import has_harm_on_hit
from rules.common.abilities.model import Effect
from rules.common.abilities.modifiers import has_reroll
from rules.common.holdings.structures import withstands
from rules.common.scene import Chart, bands
from rules.engine.odds import Total, chance_to_exceed, over, percent, totals
from rules.engine.pool import Pool
from rules.engine.rolls import add_up
from rules.last_war.combat.attack_rolls import (
    best_defense,
    bought_dice,
    chance_to_prevail,
    defense_check,
    feat_check,
    margins,
    offense_rolls,
    offense_spread,
)
from rules.last_war.combat.board import AttackableObject, LastWarBoard
from rules.last_war.combat.damage import damage_after_resistance, damage_kinds, total_buffer
from rules.last_war.combat.dice_tricks import bonuses_of
from rules.last_war.combat.feats import Feat, exploiting_dice, feat_of, usables_of, use_objection
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.object_damage import damage_to_object
from rules.last_war.combat.rolls import chance_above
from rules.last_war.sheet.effect_kinds import describe
from rules.last_war.sheet.items import UNARMED

_MAX_BARS = 12
KnownDefense = Total | str | None
"""A defense's dice, which a crowd may share. It is the target's id if a reroll or the dice's faces matter."""


def feat_summary(board: LastWarBoard, me: Fighter, feat: Feat, with_effects: bool = True) -> str:
    """What a feat rolls, does and costs, in few enough words for a phone."""
    is_rolled = feat.resolution != "automatic" or not feat.is_learned
    costs = {"Stamina": feat.stamina, "Mana": feat.mana, "Fatigue": feat.fatigue, "Corruption": feat.corruption}
    parts = [
        " + ".join(roll.formula for roll in offense_rolls(board, me, feat)) if is_rolled else "",
        *[_brief_summary(effect) for effect in feat.effects_on("use", "round", "hit", "wounding_hit") if with_effects],
        *[describe(effect) for effect in feat.attack_effects if with_effects and effect.does != "damage_die"],
        *[f"{amount} {name}" for name, amount in costs.items() if amount],
        f"{feat.uses - me.used.get(feat.id, 0)} left" if feat.uses else "",
    ]
    return " · ".join(filter(None, parts))


def _brief_summary(effect: Effect) -> str:
    return describe(effect).replace("Restores ", "+" if effect.amount >= 0 else "")


def of_feat(board: LastWarBoard, me: Fighter, feat: Feat, target: Fighter) -> str:
    """A feat's odds against the target's best defense, before any dice are bought."""
    return against_any(board, me, feat)(known_defense(board, me, feat, target))


def known_defense(board: LastWarBoard, me: Fighter, feat: Feat, target: Fighter) -> KnownDefense:
    """All that a feat's odds need of its target. None if it meets no defense, or the user may not know it."""
    if feat.resolution in ("automatic", "test") or target is me or not board.may_see_odds(me, target):
        return None
    dice = defense_check(board, target, feat, method) if (method := best_defense(board, target, feat)) else None
    is_tricky = exploiting_dice(me, feat, [target]) or (feat.resolution == "contest" and has_reroll(me, "contest"))
    if is_tricky or bonuses_of(me, ["damage", feat.skill]) or (dice and (dice.bonuses or dice.reroll)):
        return target.id
    return Total.of(*dice.rolls, *bought_dice(target, method)) if dice and method else Total.of()


def against_any(board: LastWarBoard, me: Fighter, feat: Feat) -> Callable[[KnownDefense], str]:
    """Words a feat's odds against each `known_defense`, with its own dice worked out only once."""
    if feat.resolution == "automatic" and feat.is_learned:
        return lambda defense: ""
    offense = Total.of(*offense_rolls(board, me, feat))

    def worded(defense: KnownDefense) -> str:
        if feat.resolution in ("automatic", "test"):
            return f"{percent(feat_check(board, me, feat).chance(board.options.feat_tn))} to pass"
        if defense is None:
            return f"averages {sum(total * share for total, share in offense_spread(board, me, feat).items()):.0f}"
        aim = "get through" if feat.resolution == "attack" else "win"
        if isinstance(defense, str):
            return f"{percent(chance_to_prevail(board, me, feat, board.fighters[defense]))} to {aim}"
        return f"{percent(chance_to_exceed(offense, defense))} to {aim}"

    return worded


def of_recoil(board: LastWarBoard, me: Fighter, feat: Feat) -> str:
    if feat.is_learned:
        return ""
    spread = offense_spread(board, me, feat)
    return f"{percent(sum(share for total, share in spread.items() if total < 0))} to recoil"


def of_marking_object(board: LastWarBoard, me: Fighter, feat: Feat, thing: AttackableObject) -> str:
    spread, limit = offense_spread(board, me, feat).items(), withstands(thing.component)
    return (
        f"{percent(sum(share for total, share in spread if damage_to_object(board, thing, total) > limit))} to mark it"
    )


def of_sunder(board: LastWarBoard, me: Fighter, feat: Feat, target: Fighter) -> str:
    """It takes a critical that gets past the defense. Against secret figures, only the critical's chance is known."""
    affinity, *rest = offense_rolls(board, me, feat)
    assert isinstance(affinity.source, Pool)
    least = affinity.source.sizes[0]
    crits = {total: share for total, share in totals(affinity).items() if total - add_up(affinity.modifiers) >= least}
    if not board.may_see_odds(me, target):
        return f"{percent(sum(crits.values()))} for the critical that it takes"
    method, pools = best_defense(board, target, feat), over(add, crits, totals(*rest) if rest else {0: 1.0})
    if not method:
        return f"{percent(sum(crits.values()))} to mark it"
    dice = defense_check(board, target, feat, method)
    dice = dice._replace(rolls=dice.rolls + bought_dice(target, method))
    return f"{percent(chance_above(pools, dice.reach))} to mark it"


def _chart(board: LastWarBoard, me: Fighter, feat: Feat, target: Fighter) -> Chart:
    top = min(max(target.resolve, 1), _MAX_BARS)
    shares, kinds = dict.fromkeys(range(top + 1), 0.0), damage_kinds(feat.type, feat.tags)
    for margin, share in margins(board, me, feat, target).items():
        shares[
            min(max(damage_after_resistance(target, margin, kinds, board.switches) - total_buffer(target), 0), top)
        ] += share
    bars = [("None", shares[0]), *bands(shares, top - 1), ("All" if top >= target.resolve else f"{top}+", shares[top])]
    method = (best_defense(board, target, feat) or "").title() or "no defense"
    note = f"Resolve lost: {percent(1 - shares[0])} to hurt, against {method} with no dice bought"
    if has_harm_on_hit(me) or any(one.does == "harm" for one in feat.effects_on("hit", "wounding_hit")):
        note += ". What a hit sets off comes on top"
    return Chart(f"{me.name} attacks {target.name}: {feat.name}", bars, note)


def matchup(board: LastWarBoard) -> Iterator[Chart]:
    first, second = list(board.fighters.values())[:2]
    for me, target in ((first, second), (second, first)):
        abilities = [first for first in usables_of(me).values() if not use_objection(me, first)]
        feats = [feat_of(me, first) for first in abilities if first != UNARMED or len(me.sheet.weapons) == 1]
        yield from (_chart(board, me, feat, target) for feat in feats if feat.resolution == "attack")
