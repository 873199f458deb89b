"""The dice of a spell, and of a weapon's extra damage. Both explode (MA-3)."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from rules.common.abilities.model import Effect
from rules.common.checking.effects import read_harm
from rules.engine.counting import convolve
from rules.engine.formula import Kind, Term
from rules.engine.odds import Spread, over, totals
from rules.engine.pool import Pool
from rules.engine.rolls import Roll, Rolled
from rules.engine.steps import Table


@lru_cache(maxsize=256)
def _terms(dice: str) -> list[Term]:
    terms = read_harm(dice).terms if dice else ()
    return [one._replace(pool=replace(one.pool, explodes=1)) if one.kind is Kind.PLAIN else one for one in terms]


def has_exploded(rolls: Sequence[Rolled]) -> bool:
    return any(isinstance(dice := rolled.roll.source, Pool) and dice.has_exploded(rolled.faces) for rolled in rolls)


def roll_effects(
    table: Table, owner: str, purpose: str, name: str, effects: Sequence[Effect]
) -> tuple[list[Effect], list[Rolled]]:
    """The effects with their dice rolled into their amounts, and those rolls."""
    settled, rolls = [], list[Rolled]()
    for effect in effects:
        amount = effect.amount
        for term in _terms(effect.dice):
            if term.pool.sizes:
                rolls += table.roll(Roll(owner, purpose, name, term.pool))
            amount += term.worth(rolls[-1].raw if term.pool.sizes else term.pool.flat)
        settled.append(replace(effect, amount=max(-999, min(amount, 999)), dice="") if effect.dice else effect)
    return settled, rolls


def amounts_of(effect: Effect) -> Spread:
    """The chance of each amount that it can come to."""
    spread = {effect.amount: 1.0}
    for term in _terms(effect.dice):
        spread = convolve(spread, over(term.worth, totals(Roll("", "", "", term.pool))))
    return spread
