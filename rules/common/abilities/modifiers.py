"""The effects that hold now: modifiers, rerolls, and a system's own."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.common.abilities.model import Showing, is_constant
from rules.common.abilities.sheet import InForce
from rules.common.abilities.uses import spend
from rules.common.combat import Arena, Combatant
from rules.engine.dice import Dice
from rules.engine.pool import Pool
from rules.engine.rolls import Modifier, Modifiers, Rolled
from rules.engine.steps import Table


def dice_show(rolled: Rolled | None, showing: Showing) -> bool:
    if not showing:
        return True
    if not (rolled and (faces := rolled.faces)):
        return False
    match rolled.roll.source:
        case Dice(sides=100):
            # Percentile dice are two, read as tens and units.
            return {"double": faces[0] % 11 == 0 or faces[0] == 100, "highest": faces[0] == 100}.get(
                showing, faces[0] == 1
            )
        case Dice(sides=sides):
            values, least, most = list(faces), 1, [sides] * len(faces)
        case Pool(sizes=sizes):
            values, least, most = list(faces[: len(sizes)]), 1, list(sizes)
        case bag:
            every = sorted(token.value for token in bag.tokens)
            values = sorted(bag.tokens[face].value for face in faces)
            least, most = every[len(values) - 1], every[-len(values) :]
    if showing == "double":
        return len(values) > 1 and len(set(values)) == 1
    return values == most if showing == "highest" else max(values) <= least


def in_force(fighter: Combatant, rolled: Rolled | None = None) -> Iterator[InForce]:
    """Those that ask something of the dice count only with a roll that shows it."""
    for passive in fighter.sheet.passives:
        if not passive.ability.dice_show or dice_show(rolled, passive.ability.dice_show):
            yield passive
    for active in fighter.active:
        for effect in active.effects:
            yield InForce(active.name, effect)
        for ability in active.abilities:
            if is_constant(ability) and dice_show(rolled, ability.dice_show):
                for effect in ability.effects:
                    yield InForce(ability.name or active.name, effect, ability)


def modifiers_of(fighter: Combatant, about: str, rolled: Rolled | None = None) -> Modifiers:
    found: Modifiers = ()
    for name, effect, _ in in_force(fighter, rolled):
        if effect.about == about and effect.does == "modifier":
            found += (Modifier(name, effect.amount, ""),)
    return found


def _reroll_for(fighter: Combatant, about: str) -> InForce | None:
    for one in in_force(fighter):
        if one.effect.does == "reroll" and one.effect.about in (about, "") and _has_uses(fighter, one):
            return one
    return None


def _has_uses(fighter: Combatant, held: InForce) -> bool:
    uses = held.ability.uses if held.ability else 0
    return not any(one.name == held.name and (one.waits or 0 < uses <= one.count) for one in fighter.uses_spent)


def has_reroll(fighter: Combatant, about: str) -> bool:
    return _reroll_for(fighter, about) is not None


def reroll(board: Arena, table: Table, fighter: Combatant, about: str, failed: Rolled) -> Rolled:
    """A failed roll made again, if the fighter has a reroll for it. The second stands.

    One that is always there can have uses. One that was given is spent by using it.
    """
    if not (failed.faces and (held := _reroll_for(fighter, about))):
        return failed
    (again,) = table.roll(
        replace(failed.roll, purpose=f"{failed.roll.purpose}-again", title=f"{failed.roll.title}, again")
    )
    if held.ability:
        spend(board, fighter, replace(held.ability, name=held.name))
    else:
        left = [replace(one, effects=tuple(e for e in one.effects if e is not held.effect)) for one in fighter.active]
        fighter.active = tuple(one for one in left if one.effects or one.abilities or one.condition)
    table.tell("", "{name}: {who} rolls again.", failed, tone="quiet", who=fighter, name=held.name)
    return again
