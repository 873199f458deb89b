"""What abilities make of an attack's odds: the harm that a hit adds by itself, and the reactions that might meet it."""

from collections.abc import Callable
from typing import Any

from rules.common.abilities.model import Ability, Effect
from rules.common.abilities.system_abilities import abilities_of
from rules.common.abilities.targets import targets_of
from rules.common.abilities.triggers import abilities_on_hit, can_trigger, reactions_to
from rules.common.battlefield import Battlefield
from rules.common.checking.effects import read_harm
from rules.common.combat import Combatant
from rules.common.entries import Entry
from rules.engine.counting import convolve
from rules.engine.odds import Spread, over, totals
from rules.engine.rolls import Roll, Rolled

LossFrom = Callable[[int, str], int]
"""What the target loses to an amount of a type of harm."""


def unless_it_reacts(board: Battlefield[Any], attacker: Combatant, target: Combatant) -> str:
    """What odds against the target take for granted, to follow them. It is empty if they take nothing."""
    if attacker.side != "foes" and not target.is_open:
        # The same for every such foe, or it would tell which of them have a reaction.
        return " if no reaction" if board.open_odds else ""
    ready = [one for one in reactions_to(target, "attacked") if can_trigger(board, target, one)]
    return f", unless {target.name} uses {' or '.join(one.name for one in ready)}" if ready else ""


def has_harm_on_hit(attacker: Combatant) -> bool:
    return any(one.when in ("hit", "wounding_hit") and _harms(one) for one in attacker.live_abilities)


def _harms(ability: Ability) -> list[Effect]:
    """Those that fall at once on someone else."""
    at_once = [one for one in ability.effects if one.does == "harm" and one.lasts.ends == "now" and not one.on_self]
    return at_once if ability.on != "self" else []


def _losses(ability: Ability, loss_from: LossFrom, divisor: int) -> Spread:
    losses = {0: 1.0}
    for effect in _harms(ability):
        amounts = {effect.amount: 1.0}
        for term in read_harm(effect.dice).terms if effect.dice else ():
            amounts = convolve(amounts, over(term.worth, totals(Roll("", "", "", term.pool))))
        lost = {amount: loss_from(amount // divisor, effect.about) if amount >= divisor else 0 for amount in amounts}
        losses = convolve(losses, over(lost.__getitem__, amounts))
    return losses


def harm_on_hit(
    board: Battlefield[Any],
    attacker: Combatant,
    target: Combatant,
    loss_from: LossFrom,
    rolled: Rolled | None,
    wounded: bool,
    weapon: Entry | None,
) -> Spread:
    """The chance of each further loss to what the hit sets off. The target resists as they now are."""
    losses = {0: 1.0}
    for ability in filter(_harms, abilities_on_hit(attacker, rolled, wounded, weapon)):
        reached = [one.id for one in targets_of(board, attacker, ability, target)]
        if target.id in reached and can_trigger(board, attacker, ability):
            full = _losses(ability, loss_from, 1)
            if ability.save:
                resists = abilities_of(board).save_chance(board, target, ability.save)
                less = _losses(ability, loss_from, 2) if ability.halves else {0: 1.0}
                full = {loss: full.get(loss, 0) * (1 - resists) + less.get(loss, 0) * resists for loss in full | less}
            losses = convolve(losses, full)
    return losses
