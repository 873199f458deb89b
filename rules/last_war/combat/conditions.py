"""Giving and ending Conditions (LW-39 to LW-42)."""

from rules.engine.steps import Table
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.holds_and_mounts import condition_label, end_condition
from rules.last_war.sheet.conditions import HELPLESS, Condition

MAX_CARRIED = 40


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
