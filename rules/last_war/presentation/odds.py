"""Exact odds of a feat, in words and as charts."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.common.holdings.structures import withstands
from rules.common.scene import Chart, bands
from rules.engine.odds import percent, totals
from rules.last_war.combat.attack_rolls import best_method, margins, offense, usual_defense
from rules.last_war.combat.board import Target, War
from rules.last_war.combat.damage import buffer_of, felt, kinds_of
from rules.last_war.combat.feats import Feat, feat_of, repertoire, use_objection
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.object_damage import felt_by
from rules.last_war.combat.rolls import DEFAULT_TN
from rules.last_war.sheet.effects import Effect
from rules.last_war.sheet.items import UNARMED

_MOST_BARS = 12


def terms(board: War, me: Fighter, feat: Feat, with_effects: bool = True) -> str:
    """What it rolls, does and costs, in few enough words for a phone."""
    is_rolled = feat.resolution != "automatic" or not feat.is_learned
    costs = {"Stamina": feat.stamina, "Mana": feat.mana, "Fatigue": feat.fatigue, "Corruption": feat.corruption}
    parts = [
        " + ".join(roll.formula for roll in offense(board, me, feat)) if is_rolled else "",
        *[_briefly(effect) for effect in feat.at("use", "turn", "hit", "damaging_hit") if with_effects],
        *[f"{amount} {name}" for name, amount in costs.items() if amount],
        f"{feat.uses - me.used.get(feat.id, 0)} left" * bool(feat.uses),
    ]
    return " · ".join(filter(None, parts))


def _briefly(effect: Effect) -> str:
    words = (effect if effect.when == "turn" else replace(effect, when="use")).summary
    return words.replace("Restores ", "+") if effect.amount >= 0 else words.replace("Restores ", "")


def of_feat(board: War, me: Fighter, feat: Feat, target: Fighter) -> str:
    """Against the target's best defense, before it buys any dice."""
    if feat.resolution == "automatic" and feat.is_learned:
        return ""
    rolls = offense(board, me, feat)
    if feat.resolution in ("automatic", "test"):
        return f"{percent(sum(share for total, share in totals(*rolls).items() if total >= DEFAULT_TN))} to pass"
    if target is me or not board.may_see_odds(me, target):
        return f"averages {sum(total * share for total, share in totals(*rolls).items()):.0f}"
    chance = sum(share for margin, share in margins(rolls, usual_defense(board, target, feat)).items() if margin)
    return f"{percent(chance)} to {'get through' if feat.resolution == 'attack' else 'win'}"


def of_recoil(board: War, me: Fighter, feat: Feat) -> str:
    if feat.is_learned:
        return ""
    return f"{percent(sum(share for total, share in totals(*offense(board, me, feat)).items() if total < 0))} to recoil"


def of_battering(board: War, me: Fighter, feat: Feat, thing: Target) -> str:
    spread, limit = totals(*offense(board, me, feat)).items(), withstands(thing.component)
    return f"{percent(sum(share for total, share in spread if felt_by(board, thing, total) > limit))} to mark it"


def _chart(board: War, me: Fighter, feat: Feat, target: Fighter) -> Chart:
    top = min(max(target.resolve, 1), _MOST_BARS)
    shares, kinds = dict.fromkeys(range(top + 1), 0.0), kinds_of(feat.type, feat.tags)
    for margin, share in margins(offense(board, me, feat), usual_defense(board, target, feat)).items():
        shares[min(max(felt(target, margin, kinds, board.switches) - buffer_of(target), 0), top)] += share
    bars = [("None", shares[0]), *bands(shares, top - 1), ("All" if top >= target.resolve else f"{top}+", shares[top])]
    method = (best_method(board, target, feat) or "").title() or "no defense"
    note = f"Resolve lost: {percent(1 - shares[0])} to hurt, against {method} with no dice bought"
    return Chart(f"{me.name} attacks {target.name}: {feat.name}", bars, note)


def matchup(board: War) -> Iterator[Chart]:
    one, other = list(board.fighters.values())[:2]
    for me, target in ((one, other), (other, one)):
        means = [one for one in repertoire(me).values() if not use_objection(me, one)]
        feats = [feat_of(me, one) for one in means if one != UNARMED or len(me.sheet.weapons) == 1]
        yield from (_chart(board, me, feat, target) for feat in feats if feat.resolution == "attack")
