"""The tactics for abilities: each way of using an action is weighed against a plain attack."""

from functools import lru_cache
from typing import Any, NamedTuple

from rules.common.abilities.applying import extra_actions_of
from rules.common.abilities.holding import actions_of, has_condition, why_idle
from rules.common.abilities.model import Ability, Effect
from rules.common.abilities.system_abilities import abilities_of
from rules.common.abilities.targets import aims
from rules.common.abilities.uses import why_spent
from rules.common.battlefield import Battlefield
from rules.common.checking.effects import read_harm
from rules.common.combat import Combatant
from rules.engine.maps import Square

_ROUNDS_THAT_MATTER = 3
_LIMITED = 1.25
"""A use that isn't made in this fight is seldom worth saving."""


class Pick(NamedTuple):
    ability: str
    target: str
    square: Square | None
    worth: float


def best_action(board: Battlefield[Any], me: Combatant, can_attack: bool = True) -> Pick | None:
    """The best use of an ability, if it beats their attack. With no attack to make, it need only beat half of one."""
    best = None
    if actions := actions_of(me) if me.hiding != "still" else ():
        attack = max(0.5, abilities_of(board).attack_worth(board, me))
        least = attack if can_attack else attack / 2
        for ability in actions:
            if why_idle(board, me, ability) or why_spent(board, me, ability):
                continue
            for aim in aims(board, me, ability):
                if (worth := worth_of(board, me, ability, aim.caught, attack)) > least:
                    best, least = Pick(ability.name, aim.target, aim.square, worth), worth
    return best


def worth_of(board: Battlefield[Any], me: Combatant, ability: Ability, caught: list[Combatant], attack: float) -> float:
    """In points of harm. The chance to resist is taken as even, since the other side's figures may be secret."""
    total = 0.0
    for effect in ability.effects:
        # An extra action that is only passed on would never strike a blow.
        if effect.does == "extra_action" and extra_actions_of(board, me):
            continue
        lands = 1 if effect.on_self or not ability.save else 0.75 if ability.halves and effect.does == "harm" else 0.5
        for target in [me] if effect.on_self else caught:
            good = _good_done(board, target, ability, effect, attack) * lands
            if effect.does in ("summon", "remind"):
                total += good
            elif target.side == me.side:
                total += good if good > 0 else 2 * good
            elif target.is_up:
                total -= good
    return total * (_LIMITED if ability.uses or ability.every > 1 else 1)


@lru_cache(maxsize=256)
def mean_of(dice: str) -> float:
    ways = read_harm(dice).ways
    return sum(total * count for total, count in ways.items()) / sum(ways.values())


def _good_done(board: Battlefield[Any], target: Combatant, ability: Ability, effect: Effect, attack: float) -> float:
    """Negative for what hurts."""
    rules, amount = abilities_of(board), effect.amount + (mean_of(effect.dice) if effect.dice else 0)
    rounds = {"now": 1, "rounds": min(effect.lasts.count, _ROUNDS_THAT_MATTER)}.get(
        effect.lasts.ends, _ROUNDS_THAT_MATTER
    )
    match effect.does:
        case "harm":
            return -rules.harm_worth(board, target, amount, effect.about)
        case "heal":
            now, most = rules.health(target)
            return min(amount, most - now) * (1.5 if now * 2 <= most else 0.5)
        case "condition" | "cure":
            if has_condition(board, target, effect.about) == (effect.does == "condition"):
                return 0
            good = attack * (1 if _is_welcome(board, effect.about, ability) else -1)
            return good * (1.5 + rounds / 2) if effect.does == "condition" else -good * 1.25
        case "push":
            return -attack / 2
        case "extra_action":
            return attack * 1.1 if target.is_up and ability.on != "self" else 0
        case "summon":
            return attack * 2 * max(1, amount)
        case "form":
            return 0 if target.own_form else attack * 3
        case does if does == "remind" or does not in rules.kinds:
            return 0
    kind = rules.kinds[effect.does]
    if kind.stays and any(one.name == ability.name for one in target.active):
        return 0
    share = min(abs(amount), 4) / 4 if effect.does == "modifier" else rules.worth_of_own(board, target, effect)
    return attack * share * (rounds if kind.stays else 1) * (1 if kind.helps == (amount >= 0) else -1)


def _is_welcome(board: Battlefield[Any], condition: str, ability: Ability) -> bool:
    """One of the GM's own is judged by what it does, and failing that by whom it is meant for."""
    kinds = abilities_of(board).kinds
    own = [one for one in board.house_rules.conditions if one.condition == condition]
    borne = [one for active in own for held in active.abilities if held.on == "self" for one in held.effects]
    signs = [kinds[one.does].helps == (one.amount >= 0) for one in borne if one.does in kinds and one.does != "remind"]
    return all(signs) if signs else bool(own) and ability.on in ("self", "allies")
