"""Making effects happen."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from rules.common.abilities.calling import change_form, summon
from rules.common.abilities.conditions import add_active, end_condition, give_condition
from rules.common.abilities.model import Ability, ActiveEffect, Duration, Effect
from rules.common.abilities.system_abilities import Origin, abilities_of
from rules.common.battlefield import Battlefield
from rules.common.checking.effects import LONGEST_PUSH, Push, read_harm
from rules.common.combat import Combatant
from rules.common.wording import signed
from rules.engine.events import SECRET
from rules.engine.rolls import Roll, Rolled
from rules.engine.steps import Table

MOST_EXTRA_ACTIONS = 3
"""For one fighter in a round, so that two who can give each other one must stop."""
_THIS_ROUND = Duration("rounds", 1)


def roll_amounts(table: Table, roller: str, name: str, effects: Sequence[Effect]) -> tuple[list[Effect], list[Rolled]]:
    """The effects with their dice rolled into their amounts, and those rolls. One roll serves every target."""
    terms = [(place, term) for place, one in enumerate(effects) if one.dice for term in read_harm(one.dice).terms]
    if not terms:
        return list(effects), []
    rolls = table.roll(*[Roll(roller, f"ability-{number}", name, term.pool) for number, (_, term) in enumerate(terms)])
    amounts = [one.amount for one in effects]
    for (place, term), rolled in zip(terms, rolls, strict=True):
        amounts[place] += term.worth(rolled.raw)
    settled = [
        replace(one, amount=max(-999, min(amount, 999)), dice="") for one, amount in zip(effects, amounts, strict=True)
    ]
    return settled, [one for one in rolls if one.faces]


def apply_effects(
    board: Battlefield[Any], table: Table, origin: Origin, target: Combatant, effects: Sequence[Effect]
) -> None:
    """All fall on `target`, whatever their `on_self`, and any dice are rolled by their user."""
    rolls: list[Rolled] = []
    if any(one.dice for one in effects):
        effects, rolls = roll_amounts(
            table, origin.by if origin.by in board.fighters else target.id, origin.name, effects
        )
        table.tell(
            abilities_of(board).rule, "{name} affects {who}.", *rolls, tone="quiet", name=origin.name, who=target
        )
    for effect in effects:
        if effect.does in ("summon", "form", "remind") or not (target.is_dead or target.has_fled):
            _apply(board, table, origin, target, effect)


def _apply(board: Battlefield[Any], table: Table, origin: Origin, target: Combatant, effect: Effect) -> None:
    rules = abilities_of(board)
    words: dict[str, Any] = {"name": origin.name, "who": target}
    match effect.does:
        case does if does not in rules.kinds:
            table.tell(rules.rule, "{name} has an effect that this game doesn't have.", tone=SECRET, **words)
        case does if rules.kinds[does].stays:
            _keep(board, table, origin, target, effect)
        case does if rules.kinds[does].recurs and effect.lasts.ends != "now":
            once = Effect(does, effect.about, effect.amount)
            grant(board, table, origin, target, Ability(when="round", effects=(once,), when_down=True), effect.lasts)
        case "harm" if effect.amount > 0:
            table.tell(rules.rule, "{name}: {amount} against {who}.", tone="quiet", amount=effect.amount, **words)
            rules.harm(board, table, target, effect.amount, effect.about, origin)
        case "heal" if effect.amount > 0:
            before = target.figures()
            rules.heal(board, table, target, effect.amount, origin)
            if target.figures() != before:
                table.tell(
                    rules.rule, "{name} heals {who}.", tone=SECRET if target.shows == "nothing" else "good", **words
                )
        case "harm" | "heal":
            pass
        case "condition":
            give_condition(board, table, target, effect, origin)
        case "cure":
            end_condition(board, table, target, effect.about)
        case "push":
            if board.is_a_fight:
                table.then(Push(target.id, origin.by, max(1, min(effect.amount, LONGEST_PUSH))))
        case "extra_action":
            if board.is_a_fight and target.is_up:
                _give_extra_action(board, table, origin, target)
        case "summon":
            summon(board, table, target, effect, origin)
        case "form":
            change_form(board, table, target, effect, origin)
        case "remind":
            table.tell(rules.rule, "Reminder from {name}, for {who}: {words}", tone=SECRET, words=effect.words, **words)
        case _:
            rules.apply_own(board, table, target, effect, origin)


def extra_actions_of(board: Battlefield[Any], fighter: Combatant) -> int:
    """How many they have been given in this round."""
    return board.triggered.get(f"{fighter.id}/extra_action", 0)


def _give_extra_action(board: Battlefield[Any], table: Table, origin: Origin, target: Combatant) -> None:
    rules, had = abilities_of(board), extra_actions_of(board, target)
    if had < MOST_EXTRA_ACTIONS:
        board.triggered = board.triggered | {f"{target.id}/extra_action": had + 1}
        table.tell(rules.rule, "{name} gives {who} an extra action.", name=origin.name, who=target)
        rules.extra_action(board, table, target, origin)
    else:
        table.tell(rules.rule, "{who} can have no more extra actions in this round.", tone="quiet", who=target)


def _keep(board: Battlefield[Any], table: Table, origin: Origin, target: Combatant, effect: Effect) -> None:
    rules, lasts = abilities_of(board), _THIS_ROUND if effect.lasts.ends == "now" else effect.lasts
    held = Effect(effect.does, effect.about, effect.amount)
    add_active(board, target, ActiveEffect(origin.name, effects=(held,), lasts=lasts, by=origin.by))
    user = board.fighters.get(origin.by)
    tone = "quiet" if target.is_open or (user and user.is_open) else SECRET
    table.tell(
        rules.rule, "{name} on {who}: {what}.", tone=tone, name=origin.name, who=target, what=_in_brief(board, held)
    )


def grant(
    board: Battlefield[Any], table: Table, origin: Origin, target: Combatant, ability: Ability, lasts: Duration
) -> None:
    """Gives someone an ability for a while."""
    add_active(board, target, ActiveEffect(origin.name, abilities=(ability,), lasts=lasts, by=origin.by))
    user = board.fighters.get(origin.by)
    tone = "quiet" if target.is_open or (user and user.is_open) else SECRET
    table.tell(abilities_of(board).rule, "{name} now affects {who}.", tone=tone, name=origin.name, who=target)


def _in_brief(board: Battlefield[Any], effect: Effect) -> str:
    rules = abilities_of(board)
    kind = rules.kinds[effect.does]
    if effect.does == "modifier":
        return f"{rules.modifiers.get(effect.about, effect.about)} {signed(effect.amount)}"
    if kind.amount == "Feet":
        return f"{kind.title}, {effect.amount} feet"
    names = {**rules.rolls, **rules.harm_types} if isinstance(kind.about, str) else kind.about
    about = f" ({names.get(effect.about, effect.about)})" if effect.about else ""
    return f"{kind.title}{about}" + (f" {signed(effect.amount)}" if effect.amount else "")
