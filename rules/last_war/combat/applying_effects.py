"""Making an entry's effects happen, in a fight or out of one (LW-30, LW-39)."""

from collections.abc import Sequence
from typing import cast

from msgspec import Struct

from rules.engine.events import SECRET
from rules.engine.steps import Table
from rules.last_war.combat.board import War
from rules.last_war.combat.dying import Brink
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.holds_and_mounts import end_condition, label
from rules.last_war.combat.vitals import heal, sway, tire
from rules.last_war.sheet.conditions import HELPLESS, Boon, Condition
from rules.last_war.sheet.effects import ConditionName, DamageType, Effect

RESTORING = ("heal", "stamina", "mana")
INSTANT = (*RESTORING, "condition", "cure", "fatigue", "piety", "corruption")
MOST_CARRIED = 40
_HARM_OF: dict[str, DamageType] = {"burning": "fire", "poisoned": "poison", "diseased": "poison"}


class Cause(Struct, frozen=True, forbid_unknown_fields=True):
    """Where some effects come from."""

    who: str
    name: str
    is_persistent: bool = False
    escape: int = 0
    """LW-42: the TN of any hold that it makes."""
    is_spell: bool = False


def land(board: War, table: Table, cause: Cause, target: Fighter | None, effects: Sequence[Effect]) -> None:
    """Each on the target or on its user, as it says. With no target, only the user's land."""
    user = board.fighters.get(cause.who)
    for on, bearer in (("target", target), ("self", user)):
        if bearer and not bearer.dead and (own := [effect for effect in effects if effect.on == on]):
            # The same thing from the same source is renewed, and doesn't stack.
            renewed = {(cause.name, effect.does, effect.about) for effect in own}
            bearer.boons = [b for b in bearer.boons if (b.source, b.effect.does, b.effect.about) not in renewed]
            for effect in own:
                if effect.when == "turn" or effect.does not in INSTANT:
                    _carry(table, cause, bearer, effect, bearer.is_open or bool(user and user.is_open))
                else:
                    apply_effect(board, table, cause, bearer, effect)


def _carry(table: Table, cause: Cause, bearer: Fighter, effect: Effect, is_known: bool) -> None:
    plain = Effect("turn" if effect.when == "turn" else "use", effect.does, effect.about, effect.amount)
    boon = Boon(cause.name, plain, effect.rounds, cause.who if cause.is_persistent else "")
    bearer.boons = [*bearer.boons, boon][-MOST_CARRIED:]
    table.tell("LW-39", "{who}: {what}.", tone="quiet" if is_known else SECRET, who=bearer, what=plain.summary)


def apply_effect(board: War, table: Table, cause: Cause, bearer: Fighter, effect: Effect) -> None:
    """One effect that happens at once."""
    does, amount = effect.does, effect.amount
    if does in RESTORING:
        _restore(table, cause, bearer, effect)
    elif does == "condition":
        afflict(table, bearer, _condition(board, cause, bearer, effect))
    elif does == "cure":
        cure(table, bearer, effect.about)
    elif does == "fatigue":
        tire(board, table, bearer, amount)
    elif does in ("piety", "corruption"):
        sway(board, table, bearer, **{does: amount})
    else:
        land(board, table, cause, bearer, [Effect("use", does, effect.about, amount, rounds=effect.rounds)])


def _restore(table: Table, cause: Cause, bearer: Fighter, effect: Effect) -> None:
    before = bearer.resolve, bearer.stamina, bearer.mana
    heal(bearer, *[effect.amount * (effect.does == pool) for pool in RESTORING])
    if before != (bearer.resolve, bearer.stamina, bearer.mana):
        verb, tone = ("restores", "good") if effect.amount > 0 else ("drains", "hit")
        words = {"what": cause.name, "verb": verb, "pool": effect.does.replace("heal", "resolve").title()}
        table.tell(
            "LW-57", "{what} {verb} the {pool} of {who}.", tone=tone if bearer.is_open else SECRET, who=bearer, **words
        )
    if bearer.resolve < before[0]:
        table.then(Brink(bearer.id))


def _condition(board: War, cause: Cause, bearer: Fighter, effect: Effect) -> Condition:
    """LW-42. A hold made by hand lasts while its holder is in touch. One made from afar is a fixed binding."""
    is_hold, user = effect.about == "restrained" and not effect.rounds, board.fighters.get(cause.who)
    by_hand = is_hold and not cause.is_spell and user is not None and board.can_touch(user, bearer)
    return Condition(
        cast(ConditionName, effect.about),
        cause.name,
        effect.rounds,
        damage=max(effect.amount, 0),
        type=_HARM_OF.get(effect.about, "wound"),
        escape=cause.escape * is_hold,
        by=cause.who if by_hand or cause.is_persistent else "",
    )


def afflict(table: Table, bearer: Fighter, condition: Condition) -> None:
    same = condition.name, condition.source, condition.by
    others = [one for one in bearer.conditions if (one.name, one.source, one.by) != same]
    bearer.conditions = [*others, condition][-MOST_CARRIED:]
    if condition.name in HELPLESS:
        bearer.bought = {}  # LW-23
    rule, text = ("LW-42", "{who} is held: TN {tn} to escape.") if condition.escape else ("LW-39", "{who} is {what}.")
    table.tell(rule, text, tone="hit", who=bearer, what=label(condition.name), tn=condition.escape)


def cure(table: Table, bearer: Fighter, name: str) -> None:
    for condition in [one for one in bearer.conditions if one.name == name]:
        end_condition(table, bearer, condition, "LW-39")
