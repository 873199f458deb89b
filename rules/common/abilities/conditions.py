"""Giving and ending conditions, the system's or the GM's own, and whatever else lasts for a while."""

from typing import Any

from msgspec.structs import replace

from rules.common.abilities.holding import has_condition
from rules.common.abilities.model import MOST_ACTIVE, ActiveEffect, Duration, Effect, Key
from rules.common.abilities.system_abilities import Origin, abilities_of
from rules.common.battlefield import Battlefield
from rules.common.combat import Combatant
from rules.common.refereeing.referee import SharedFighterStep
from rules.engine.steps import Table


def set_active(board: Battlefield[Any], fighter: Combatant, active: list[ActiveEffect]) -> None:
    if len(active) > MOST_ACTIVE:
        # The limit is the sheet's, so auras and house rules don't count towards it.
        active = [*[one for one in active if one.granted], *[one for one in active if not one.granted][-MOST_ACTIVE:]]
    fighter.active = tuple(active)
    board.note_abilities(fighter)
    abilities_of(board).after_effects_change(board, fighter)


def add_active(board: Battlefield[Any], fighter: Combatant, added: ActiveEffect) -> None:
    """The same thing again is renewed, and doesn't stack."""
    if added.lasts.ends == "rounds":
        added = replace(added, began=board.round)
    elif added.lasts.ends == "minutes":
        added = replace(added, until=board.clock + added.lasts.count)
    set_active(board, fighter, [*[one for one in fighter.active if _identity(one) != _identity(added)], added])


def _identity(active: ActiveEffect) -> object:
    effects = [*active.effects, *[one for ability in active.abilities for one in ability.effects]]
    return active.condition or (active.name, active.granted, [(one.does, one.about) for one in effects])


def give_condition(board: Battlefield[Any], table: Table, target: Combatant, effect: Effect, origin: Origin) -> None:
    rules, condition, lasts = abilities_of(board), effect.about, effect.lasts
    if condition in rules.conditions:
        if any(one.condition == condition for one in target.active):
            set_active(board, target, [one for one in target.active if one.condition != condition])
        rules.give_condition(board, table, target, effect, origin)
        if lasts.ends != "now" and not rules.keeps_time(lasts) and rules.has_condition(target, condition):
            add_active(board, target, ActiveEffect(rules.conditions[condition], condition, lasts=lasts, by=origin.by))
    elif own := next((one for one in board.house_rules.conditions if one.condition == condition), None):
        add_active(board, target, replace(own, lasts=own.lasts if lasts.ends == "now" else lasts, by=origin.by))
        table.tell(rules.rule, "{who} gains the condition {name}.", tone="hit", who=target, name=own.name)
    else:
        text = "{name} would give {who} a condition that is no longer in the catalogue."
        table.tell(rules.rule, text, tone="secret", who=target, name=origin.name or "That")


def would_change_nothing(board: Battlefield[Any], target: Combatant, effect: Effect) -> bool:
    """Whether it gives a condition of the GM's own that they already have, with no count to start again."""
    if effect.does != "condition" or effect.on_self:
        return False
    own = next((one for one in board.house_rules.conditions if one.condition == effect.about), None)
    ends = own.lasts.ends if own and effect.lasts.ends == "now" else effect.lasts.ends
    has_it = any(one.condition == effect.about and one.lasts.ends == ends for one in target.active)
    return own is not None and has_it and ends in ("fight", "never")


def end_condition(board: Battlefield[Any], table: Table, target: Combatant, condition: str) -> None:
    rules, had = abilities_of(board), has_condition(board, target, condition)
    name = next((one.name for one in target.active if one.condition == condition), "")
    set_active(board, target, [one for one in target.active if one.condition != condition])
    if had and condition in rules.conditions:
        rules.end_condition(board, table, target, condition)
    elif had:
        table.tell(rules.rule, "{name} ends for {who}.", tone="good", who=target, name=name)


class GiveCondition(SharedFighterStep, frozen=True, tag="give_any_condition"):
    condition: Key
    lasts: Duration = Duration()

    def apply(self, board: Battlefield[Any], table: Table, fighter: Combatant) -> None:
        if not fighter.is_dead:
            give_condition(board, table, fighter, Effect("condition", self.condition, lasts=self.lasts), Origin(""))


class EndCondition(SharedFighterStep, frozen=True, tag="end_any_condition"):
    condition: Key

    def apply(self, board: Battlefield[Any], table: Table, fighter: Combatant) -> None:
        end_condition(board, table, fighter, self.condition)
