"""How often an ability can be used."""

from collections.abc import Collection

from msgspec.structs import replace

from rules.common.abilities.model import Ability, Renewal, Spent
from rules.common.clock import day_of
from rules.common.combat import Arena, Combatant
from rules.common.wording import counted

RENEWED = {
    "round": "next round",
    "fight": "after this fight",
    "rest": "after a rest",
    "long_rest": "after a night's rest",
    "day": "tomorrow",
}


def _spent(board: Arena, fighter: Combatant, ability: Ability) -> Spent:
    for spent in fighter.uses_spent:
        if spent.name == ability.name and spent.counts_on(day_of(board.clock)):
            return spent
    return Spent(ability.name)


def uses_left(board: Arena, fighter: Combatant, ability: Ability) -> int | None:
    """None if there is no limit."""
    return max(0, ability.uses - _spent(board, fighter, ability).count) if ability.uses else None


def why_spent(board: Arena, fighter: Combatant, ability: Ability) -> str | None:
    if not fighter.uses_spent:
        return None
    spent = _spent(board, fighter, ability)
    if ability.uses and spent.count >= ability.uses:
        return f"{ability.name} is used up. It comes back {RENEWED[ability.renews]}."
    return f"{ability.name} is ready again in {counted(spent.waits, 'round')}." if spent.waits else None


def spend(board: Arena, fighter: Combatant, ability: Ability) -> None:
    if ability.uses or ability.every > 1:
        count = _spent(board, fighter, ability).count + 1 if ability.uses else 0
        waits = ability.every if ability.every > 1 and board.round else 0
        day = day_of(board.clock) if ability.renews == "day" else 0
        others = [one for one in fighter.uses_spent if one.name != ability.name]
        fighter.uses_spent = (*others, Spent(ability.name, count, ability.renews, waits, day))


def put_off(board: Arena, fighter: Combatant, ability: Ability, rounds: int) -> bool:
    """Make it wait until so many rounds have begun, and say whether that is later than before."""
    if (spent := _spent(board, fighter, ability)).waits >= rounds:
        return False
    others = [one for one in fighter.uses_spent if one.name != ability.name]
    fighter.uses_spent = (*others, replace(spent, waits=rounds))
    return True


def renew(fighter: Combatant, renewals: Collection[Renewal], rounds: int = 99) -> None:
    """Give back the uses that come back at these times, as so many rounds pass."""
    later = [
        replace(one, count=0 if one.renews in renewals else one.count, waits=max(0, one.waits - rounds))
        for one in fighter.uses_spent
    ]
    fighter.uses_spent = tuple(one for one in later if one.count or one.waits)
