"""Making an entry's effects happen, in a fight or out of one (LW-30, LW-39)."""

from collections.abc import Sequence
from typing import cast

from msgspec import Struct

from rules.engine.events import SECRET
from rules.engine.steps import Table
from rules.last_war.combat.board import LastWarBoard
from rules.last_war.combat.dying import CheckBrink
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.holds_and_mounts import condition_label, end_condition
from rules.last_war.combat.vitals import add_fatigue, add_piety_or_corruption, heal
from rules.last_war.sheet.conditions import HELPLESS, Boon, Condition
from rules.last_war.sheet.effects import ConditionName, DamageType, Effect

RESTORING = ("heal", "stamina", "mana")
INSTANT = (*RESTORING, "condition", "cure", "fatigue", "piety", "corruption")
MAX_CARRIED = 40
_DAMAGE_TYPE_OF: dict[str, DamageType] = {"burning": "fire", "poisoned": "poison", "diseased": "poison"}


class EffectSource(Struct, frozen=True, forbid_unknown_fields=True):
    """The fighter and the ability that some effects come from."""

    who: str
    name: str
    is_persistent: bool = False
    escape: int = 0
    """The TN to escape any hold that the effects make (LW-42)."""
    is_spell: bool = False


def apply_effects(
    board: LastWarBoard, table: Table, cause: EffectSource, target: Fighter | None, effects: Sequence[Effect]
) -> None:
    """Applies each effect to the target or to the user, as it says. With no target, only the user's apply."""
    user = board.fighters.get(cause.who)
    for on, bearer in (("target", target), ("self", user)):
        if bearer and not bearer.dead and (own := [effect for effect in effects if effect.on == on]):
            # The same thing from the same source is renewed, and doesn't stack.
            renewed = {(cause.name, effect.does, effect.about) for effect in own}
            bearer.boons = [
                boon for boon in bearer.boons if (boon.source, boon.effect.does, boon.effect.about) not in renewed
            ]
            for effect in own:
                if effect.when == "turn" or effect.does not in INSTANT:
                    _add_boon(table, cause, bearer, effect, bearer.is_open or bool(user and user.is_open))
                else:
                    apply_effect(board, table, cause, bearer, effect)


def _add_boon(table: Table, cause: EffectSource, bearer: Fighter, effect: Effect, is_known: bool) -> None:
    plain = Effect("turn" if effect.when == "turn" else "use", effect.does, effect.about, effect.amount)
    boon = Boon(cause.name, plain, effect.rounds, cause.who if cause.is_persistent else "")
    bearer.boons = [*bearer.boons, boon][-MAX_CARRIED:]
    table.tell("LW-39", "{who}: {what}.", tone="quiet" if is_known else SECRET, who=bearer, what=plain.summary)


def apply_effect(board: LastWarBoard, table: Table, cause: EffectSource, bearer: Fighter, effect: Effect) -> None:
    """Applies one effect that happens at once."""
    does, amount = effect.does, effect.amount
    if does in RESTORING:
        _restore(table, cause, bearer, effect)
    elif does == "condition":
        give_condition(table, bearer, _condition_from(board, cause, bearer, effect))
    elif does == "cure":
        cure(table, bearer, effect.about)
    elif does == "fatigue":
        add_fatigue(board, table, bearer, amount)
    elif does in ("piety", "corruption"):
        add_piety_or_corruption(board, table, bearer, **{does: amount})
    else:
        apply_effects(board, table, cause, bearer, [Effect("use", does, effect.about, amount, rounds=effect.rounds)])


def _restore(table: Table, cause: EffectSource, bearer: Fighter, effect: Effect) -> None:
    before = bearer.resolve, bearer.stamina, bearer.mana
    heal(bearer, *[effect.amount if effect.does == pool else 0 for pool in RESTORING])
    if before != (bearer.resolve, bearer.stamina, bearer.mana):
        verb, tone = ("restores", "good") if effect.amount > 0 else ("drains", "hit")
        words = {"what": cause.name, "verb": verb, "pool": effect.does.replace("heal", "resolve").title()}
        table.tell(
            "LW-57", "{what} {verb} {who}'s {pool}.", tone=tone if bearer.is_open else SECRET, who=bearer, **words
        )
    if bearer.resolve < before[0]:
        table.then(CheckBrink(bearer.id))


def _condition_from(board: LastWarBoard, cause: EffectSource, bearer: Fighter, effect: Effect) -> Condition:
    """The Condition that an effect gives.

    A hold made by hand lasts while its holder is in touch, and one made from afar is a fixed binding (LW-42).
    """
    is_hold, user = effect.about == "restrained" and not effect.rounds, board.fighters.get(cause.who)
    by_hand = is_hold and not cause.is_spell and user is not None and board.can_touch(user, bearer)
    return Condition(
        cast(ConditionName, effect.about),
        cause.name,
        effect.rounds,
        damage=max(effect.amount, 0),
        type=_DAMAGE_TYPE_OF.get(effect.about, "wound"),
        escape=cause.escape if is_hold else 0,
        by=cause.who if by_hand or cause.is_persistent else "",
    )


def give_condition(table: Table, bearer: Fighter, condition: Condition) -> None:
    same = condition.name, condition.source, condition.by
    others = [existing for existing in bearer.conditions if (existing.name, existing.source, existing.by) != same]
    bearer.conditions = [*others, condition][-MAX_CARRIED:]
    if condition.name in HELPLESS:
        bearer.bought = {}  # Bought dice lapse for the helpless (LW-23).
    rule, text = ("LW-42", "{who} is held: TN {tn} to escape.") if condition.escape else ("LW-39", "{who} is {what}.")
    table.tell(rule, text, tone="hit", who=bearer, what=condition_label(condition.name), tn=condition.escape)


def cure(table: Table, bearer: Fighter, name: str) -> None:
    for condition in [existing for existing in bearer.conditions if existing.name == name]:
        end_condition(table, bearer, condition, "LW-39")
