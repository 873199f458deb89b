"""Abilities that something sets off: a hit, a round, a wound or a fall."""

from collections.abc import Iterable
from typing import Any

from rules.common.abilities.conditions import would_change_nothing
from rules.common.abilities.holding import abilities_for, why_idle
from rules.common.abilities.model import Ability, Key, Prompt, When
from rules.common.abilities.modifiers import dice_show
from rules.common.abilities.sheet import abilities_of_entry
from rules.common.abilities.system_abilities import abilities_of
from rules.common.abilities.targets import targets_of
from rules.common.abilities.uses import why_spent
from rules.common.abilities.using import unleash
from rules.common.battlefield import Battlefield
from rules.common.combat import Combatant
from rules.common.entries import Carriable, Entry
from rules.common.refereeing.referee import SharedFighterStep
from rules.engine.menu import Decision, Menu, yes_or_no
from rules.engine.rolls import Rolled
from rules.engine.steps import Question, Step, Table

MOST_IN_A_ROUND = 10
"""How often one ability of one fighter can be set off. This is what ends abilities that set each other off."""
_REACTION = "reaction"


def _stays_with_user(ability: Ability) -> bool:
    return ability.on == "self" and all(one.does != "summon" for one in ability.effects)


def can_trigger(board: Battlefield[Any], fighter: Combatant, ability: Ability) -> bool:
    if ability.when == "falling":
        is_able = fighter.has_fallen
    elif fighter.has_yielded:
        # They do nothing more, but still burn and mend.
        is_able = ability.when == "round" and _stays_with_user(ability)
    else:
        is_able = fighter.is_up or (ability.when_down and fighter.has_fallen and not fighter.is_dead)
    if ability.when == "reaction":
        is_able = is_able and f"{fighter.id}/{_REACTION}" not in board.triggered
        is_able = is_able and abilities_of(board).can_react(board, fighter)
    # Whoever lies in wait does nothing that would give them away.
    is_able = is_able and not (fighter.is_lurking and not _stays_with_user(ability))
    return is_able and not (why_idle(board, fighter, ability) or why_spent(board, fighter, ability))


def triggered(
    board: Battlefield[Any], fighter: Combatant, abilities: Iterable[Ability], other: Combatant | None = None
) -> list[Step[Any]]:
    return [
        Trigger(fighter.id, one, other.id if other else "") for one in abilities if can_trigger(board, fighter, one)
    ]


def reactions_to(fighter: Combatant, to: Prompt) -> list[Ability]:
    return [one for one in abilities_for(fighter, "reaction") if one.reacts_to == to]


def _reactions(board: Battlefield[Any], fighter: Combatant, to: Prompt, other: Combatant) -> list[Step[Any]]:
    return triggered(board, fighter, reactions_to(fighter, to), other)


def before_attack(board: Battlefield[Any], attacker: Combatant, target: Combatant) -> list[Step[Any]]:
    return _reactions(board, target, "attacked", attacker)


def _of_other_weapons(attacker: Combatant, weapon: Entry | None) -> list[Ability]:
    """Of two that are alike, only one has struck."""
    held = [one for one in attacker.sheet.entries_in_use() if isinstance(one, Carriable) and one.is_weapon]
    if striking := next((one for one in held if weapon and one.id == weapon.id), None):
        held.remove(striking)
    return [ability for one in held for ability in abilities_of_entry(one)]


def abilities_on_hit(attacker: Combatant, rolled: Rolled | None, wounded: bool, weapon: Entry | None) -> list[Ability]:
    whens: tuple[When, ...] = ("hit", "wounding_hit") if wounded else ("hit",)
    on_hit = [one for one in attacker.live_abilities if one.when in whens and dice_show(rolled, one.dice_show)]
    for idle in _of_other_weapons(attacker, weapon) if on_hit else ():
        if idle in on_hit:
            on_hit.remove(idle)
    return on_hit


def after_hit(
    board: Battlefield[Any],
    table: Table,
    attacker: Combatant,
    target: Combatant,
    rolled: Rolled | None = None,
    *,
    wounded: bool = True,
    weapon: Entry | None = None,
) -> None:
    """`weapon` is what struck. The abilities on a hit of the attacker's other weapons don't count."""
    on_hit = abilities_on_hit(attacker, rolled, wounded, weapon)
    struck = [one for one in abilities_for(target, "being_hit") if dice_show(rolled, one.dice_show)]
    steps = triggered(board, attacker, on_hit, target) + triggered(board, target, struck, attacker)
    steps += _reactions(board, target, "being_hit", attacker)
    for ally in board.allies(target):
        steps += _reactions(board, ally, "ally_being_hit", attacker)
    table.then(*steps)


class React(Question[Any, Decision], frozen=True):
    name: str

    purpose = "ability_reaction"
    answer_type = Decision

    def menu(self, board: Battlefield[Any]) -> Menu:
        text = "It takes this round's reaction."
        return yes_or_no(f"React with {self.name}?", abilities_of(board).rule, f"Use {self.name}", "Not now", text)

    def suggest(self, board: Battlefield[Any]) -> Decision:
        return Decision(yes=True)


class Trigger(SharedFighterStep, frozen=True, tag="trigger_ability"):
    ability: Ability
    other: Key = ""
    """The other party to what set it off."""

    def apply(self, board: Battlefield[Any], table: Table, user: Combatant) -> None:
        ability, rules = self.ability, abilities_of(board)
        if not can_trigger(board, user, ability):
            return
        targets = targets_of(board, user, ability, board.fighters.get(self.other))
        targets = [one for one in targets if not _has_it_all(board, ability, one)]
        # A line or a question that came only of a hidden enemy would give them away.
        if all(one.is_hidden and one.side != user.side for one in targets) or _is_needless(board, ability, targets):
            return
        if ability.when == "reaction" and not table.ask(React(user.id, ability.name))[0].yes:
            return
        key = f"{user.id}/{_REACTION}" if ability.when == "reaction" else f"{user.id}/{ability.when}/{ability.name}"
        board.triggered = board.triggered | {key: (times := board.triggered.get(key, 0) + 1)}
        if times <= MOST_IN_A_ROUND:
            unleash(board, table, user, ability, targets, _announcement(user, ability, targets))
        elif times == MOST_IN_A_ROUND + 1:
            text = "{who}'s {name} has been set off {most} times, which is the limit for one round."
            table.tell(rules.rule, text, tone="secret", who=user, name=ability.name, most=MOST_IN_A_ROUND)


def _announcement(user: Combatant, ability: Ability, targets: list[Combatant]) -> str:
    """Empty if the lines of its effects say all that this would."""
    if any(one is not user and not one.is_hidden for one in targets):
        return "{who}'s {name} takes effect on {whom}."
    is_plain = targets == [user] and all(
        one.does in ("harm", "heal", "remind") and not one.dice for one in ability.effects
    )
    return "" if is_plain else "{who}'s {name} takes effect."


def _has_it_all(board: Battlefield[Any], ability: Ability, target: Combatant) -> bool:
    return bool(ability.effects) and all(would_change_nothing(board, target, one) for one in ability.effects)


def _is_needless(board: Battlefield[Any], ability: Ability, targets: list[Combatant]) -> bool:
    """Healing the unhurt would only spend a use and fill the log."""
    if any(one.does != "heal" or one.on_self for one in ability.effects):
        return False
    return all(now >= most for now, most in map(abilities_of(board).health, targets))
