"""Using an ability: it is spent and told, each target may resist, and its effects fall."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from rules.common.abilities.applying import apply_effects, roll_amounts
from rules.common.abilities.holding import actions_of, why_idle
from rules.common.abilities.model import Ability, Effect, Key
from rules.common.abilities.sheet import abilities_of_entry
from rules.common.abilities.system_abilities import Origin, abilities_of
from rules.common.abilities.targets import targets_of
from rules.common.abilities.uses import spend, why_spent
from rules.common.battlefield import Battlefield
from rules.common.combat import Combatant
from rules.common.entries import Endowed
from rules.common.hiding import reveal
from rules.common.refereeing.referee import SharedFighterStep
from rules.engine.maps import Square
from rules.engine.steps import Table


def unleash(
    board: Battlefield[Any],
    table: Table,
    user: Combatant,
    ability: Ability,
    targets: Sequence[Combatant],
    text: str = "",
) -> None:
    """`text` tells of it, with {who}, {name} and {whom}. With none, only its dice are told."""
    rules = abilities_of(board)
    effects, rolls = roll_amounts(table, user.id, ability.name, ability.effects)
    spend(board, user, ability)
    if text or rolls:
        known = [one for one in targets if not one.is_hidden]
        tone = "secret" if _is_private(user, ability) else ""
        table.tell(rules.rule, text or "{name}.", *rolls, tone=tone, who=user, name=ability.name, whom=known)
    origin, theirs = Origin(ability.name, user.id), tuple(one for one in effects if not one.on_self)
    for target in targets:
        if ability.save and (target is not user or ability.on == "area"):
            table.then(Resist(target.id, replace(ability, effects=theirs), user.id))
        else:
            apply_effects(board, table, origin, target, theirs)
    apply_effects(board, table, origin, user, [one for one in effects if one.on_self])


def _is_private(user: Combatant, ability: Ability) -> bool:
    """Whether there is nothing that the party could notice."""
    kinds = {one.does for one in ability.effects}
    return kinds == {"remind"} or (user.shows == "nothing" and kinds <= {"heal", "remind"})


def apply_entry(
    board: Battlefield[Any], table: Table, user: Combatant, entry: Endowed, targets: Sequence[Combatant]
) -> None:
    """Brings about what an entry does when it is used, once the system's own procedure has found its targets."""
    for ability in abilities_of_entry(entry):
        if ability.when == "use" and not (why_idle(board, user, ability) or why_spent(board, user, ability)):
            reached = (
                targets if ability.on == "target" else targets_of(board, user, ability, targets[0] if targets else None)
            )
            unleash(board, table, user, ability, reached)


def action_called(fighter: Combatant, name: str) -> Ability | None:
    return next((one for one in actions_of(fighter) if one.name == name), None)


class UseAbility(SharedFighterStep, frozen=True, tag="use_ability"):
    """One of a fighter's actions. The system has seen to its cost."""

    ability: Annotated[str, Meta(max_length=60)]
    target: Key = ""
    square: Square | None = None

    def apply(self, board: Battlefield[Any], table: Table, user: Combatant) -> None:
        ability = action_called(user, self.ability)
        if not user.is_up:
            return
        if not ability or why_idle(board, user, ability) or why_spent(board, user, ability):
            text = "{who} can no longer use {name}, and the action is lost. Undo gives it back."
            table.tell(abilities_of(board).rule, text, tone="secret", who=user, name=self.ability)
            return
        reveal(table, user)
        targets = targets_of(board, user, ability, board.fighters.get(self.target), self.square)
        is_on_others = any(one is not user and not one.is_hidden for one in targets)
        unleash(
            board,
            table,
            user,
            ability,
            targets,
            "{who} uses {name} on {whom}." if is_on_others else "{who} uses {name}.",
        )


class Resist(SharedFighterStep, frozen=True, tag="resist_ability"):
    ability: Ability
    """With its dice rolled."""
    by: Key

    def apply(self, board: Battlefield[Any], table: Table, target: Combatant) -> None:
        save, origin = self.ability.save, Origin(self.ability.name, self.by)
        step = abilities_of(board).save_step(board, target, save, origin) if save and target.is_up else None
        if step is None:
            apply_effects(board, table, origin, target, self.ability.effects)
            return
        before, board.passed = board.passed, False
        table.then(step, SettleResistance(self.who, self.ability, self.by, before))


class SettleResistance(SharedFighterStep, frozen=True, tag="settle_resistance"):
    ability: Ability
    by: Key
    passed_before: bool | None = None
    """The result of whatever check the ability broke in on."""

    @property
    def purpose(self) -> str:
        return f"To resist {self.ability.name}."

    def apply(self, board: Battlefield[Any], table: Table, target: Combatant) -> None:
        resisted, board.passed = board.passed, self.passed_before
        effects: Sequence[Effect] = self.ability.effects
        if resisted:
            harms = [one for one in effects if one.does == "harm" and self.ability.halves]
            effects = [replace(one, amount=one.amount // 2) for one in harms]
            text = "{who} escapes the worst of {name}." if effects else "{who} resists {name}."
            table.tell(abilities_of(board).rule, text, tone="good", who=target, name=self.ability.name)
        apply_effects(board, table, Origin(self.ability.name, self.by), target, effects)
