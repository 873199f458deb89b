"""Bringing about the abilities that go with a feat (LW-30, LW-72)."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.common.abilities.applying import apply_effects, grant
from rules.common.abilities.holding import why_idle
from rules.common.abilities.model import Ability, Duration, Effect
from rules.common.abilities.modifiers import dice_show
from rules.common.abilities.system_abilities import Origin
from rules.common.abilities.targets import targets_of
from rules.common.abilities.uses import why_spent
from rules.common.abilities.using import unleash
from rules.engine.rolls import Rolled
from rules.engine.steps import Table
from rules.last_war.combat.board import LastWarBoard
from rules.last_war.combat.feats import Feat
from rules.last_war.combat.fighter import Fighter
from rules.last_war.sheet.effect_kinds import is_plain

ON_USE = ("use", "round")
_ADDING_UP = ("buffer", "steps", "modifier", "award")


def apply_riders(
    board: LastWarBoard,
    table: Table,
    me: Fighter,
    feat: Feat,
    targets: Sequence[Fighter],
    triggers: Sequence[str],
    shown: Rolled | None = None,
) -> None:
    """`shown` is the dice that the feat rolled."""
    origin, theirs, own = Origin(feat.name, me.id, feat), list[Effect](), list[Effect]()
    for ability in feat.abilities:
        if ability.when not in triggers:
            continue
        if ability.when == "round":
            _grant(board, table, origin, ability, [me] if all(one.on_self for one in ability.effects) else targets)
        elif ability.name or not is_plain(ability) or any(one.dice for one in ability.effects):
            if dice_show(shown, ability.dice_show):
                _unleash(board, table, me, feat, ability, targets)
        else:
            for effect in feat.effects_of(ability):
                (own if effect.on_self or ability.on == "self" else theirs).append(effect)
    for target in targets if theirs else ():
        apply_effects(board, table, origin, target, _added_up(theirs))
    if own:
        apply_effects(board, table, origin, me, _added_up(own))


def _added_up(effects: list[Effect]) -> list[Effect]:
    """The same thing twice would only be renewed, so what each tier of a spell adds is made one amount."""
    merged: dict[object, Effect] = {}
    for place, effect in enumerate(effects):
        key = (effect.does, effect.about) if effect.does in _ADDING_UP else place
        first = merged.get(key)
        merged[key] = replace(first, amount=max(-999, min(first.amount + effect.amount, 999))) if first else effect
    return list(merged.values())


def _unleash(
    board: LastWarBoard, table: Table, me: Fighter, feat: Feat, ability: Ability, targets: Sequence[Fighter]
) -> None:
    named = replace(ability, name=ability.name or feat.name, effects=tuple(feat.effects_of(ability)))
    if named.effects and not (why_idle(board, me, named) or why_spent(board, me, named)):
        if ability.on == "target":
            reached = [one for target in targets for one in targets_of(board, me, named, target)]
        else:
            reached = targets_of(board, me, named, next(iter(targets), None))
        unleash(board, table, me, named, reached, "{who}: {name}." if ability.name else "")


def _grant(board: LastWarBoard, table: Table, origin: Origin, ability: Ability, bearers: Sequence[Fighter]) -> None:
    """What a feat does each round goes on for as long as its first effect says, or else for the fight."""
    stated = next((one.lasts for one in ability.effects), Duration())
    each_turn = replace(ability, effects=tuple(replace(one, lasts=Duration()) for one in ability.effects))
    for bearer in bearers:
        if not bearer.dead:
            grant(
                board,
                table,
                origin,
                bearer,
                each_turn,
                Duration("fight") if stated.ends in ("now", "never") else stated,
            )
