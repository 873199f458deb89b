"""What the abilities in force add to rolls and figures (MA-45).

The commonest callers first ask `me.active or me.sheet.passives`, so that a fight with none pays nothing.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import cast, get_args

from msgspec.structs import replace

from rules.common.abilities.model import Effect
from rules.common.abilities.modifiers import in_force, modifiers_of, reroll
from rules.common.abilities.sheet import abilities_of_entry
from rules.engine.pool import Faces, Pool
from rules.engine.rolls import Modifier, Modifiers, Roll, Rolled, add_up
from rules.engine.steps import Table
from rules.mastery.combat.board import MasteryBoard
from rules.mastery.combat.fighter import Fighter
from rules.mastery.sheet.dice_ladder import DiceEffect
from rules.mastery.sheet.entries import Weapon

_DICE_EFFECTS = get_args(DiceEffect)


class RollAgainstDc(Roll, frozen=True, gc=False):
    """A trial or an aim."""

    about: tuple[str, ...] = ()
    """The modifiers and rerolls that count for it."""


def _of_other_weapons(me: Fighter, weapon: Weapon | None) -> set[str]:
    """The names of the abilities that don't count for an attack with this weapon, since they are another's."""
    if weapon is None:
        return set()
    others = [one for one in (me.sheet.gear.weapon, me.sheet.gear.second) if one and one.id != weapon.id]
    names = {ability.name for one in others for ability in abilities_of_entry(one)}
    return names - {ability.name for ability in abilities_of_entry(weapon)}


def bonuses(me: Fighter, *about: str, weapon: Weapon | None = None, shown: Rolled | None = None) -> Modifiers:
    idle = _of_other_weapons(me, weapon)
    return tuple(part for key in about for part in modifiers_of(me, key, shown) if part.label not in idle)


def effects_in_force(
    me: Fighter, does: str, weapon: Weapon | None = None, shown: Rolled | None = None
) -> Iterator[tuple[str, Effect]]:
    """Each with the name of its ability."""
    idle = _of_other_weapons(me, weapon)
    return ((one.name, one.effect) for one in in_force(me, shown) if one.effect.does == does and one.name not in idle)


def dice_effects(me: Fighter, roll: str, weapon: Weapon | None = None) -> set[str]:
    idle = _of_other_weapons(me, weapon)
    held = [one.effect for one in in_force(me) if one.effect.about == roll and one.name not in idle]
    return {effect.does for effect in held if effect.does in _DICE_EFFECTS}


def can_parry(me: Fighter, what: str) -> bool:
    if not (me.active or me.sheet.passives):
        return False
    return any(effect.about == what for _, effect in effects_in_force(me, "parry"))


def added_resistance(me: Fighter, harm: str) -> Modifiers:
    held = effects_in_force(me, "resistance")
    return tuple(Modifier(name, effect.amount, "MA-45") for name, effect in held if effect.about in (harm, ""))


def resistance(me: Fighter, harm: str) -> int:
    return me.sheet.resistance[harm] + add_up(added_resistance(me, harm))


def refresh_ap(me: Fighter) -> None:
    """Gives or takes this round's AP as a modifier to them comes or goes."""
    bonus = add_up(bonuses(me, "ap"))
    change, me.now.ap_bonus = bonus - me.now.ap_bonus, bonus
    me.ap = max(0, min(me.ap + change, me.max_ap))


def showing(sizes: tuple[int, ...], faces: Faces) -> Rolled:
    """Some dice as an ability that asks for a double sees them."""
    return Rolled(Roll("", "", "", Pool(sizes)), faces, sum(faces), sum(faces))


def first_faces(rolls: Sequence[Rolled]) -> Rolled:
    """All the dice of these rolls as they first fell, before any exploded or was dropped."""
    sizes: tuple[int, ...] = ()
    faces: Faces = ()
    for rolled in rolls:
        dice = replace(cast(Pool, rolled.roll.source), drops_lowest=0)
        if rolled.faces:
            sizes, faces = sizes + dice.sizes, faces + tuple(chain[0] for chain in dice.chains(rolled.faces))
    return showing(sizes, faces)


def earned_by(me: Fighter, shown: Rolled, *about: str, weapon: Weapon | None = None) -> Modifiers:
    """The modifiers that count only because of what the dice show."""
    anyway = bonuses(me, *about, weapon=weapon)
    return tuple(part for part in bonuses(me, *about, weapon=weapon, shown=shown) if part not in anyway)


def with_earned(me: Fighter, rolls: Sequence[Rolled], *about: str, weapon: Weapon | None = None) -> list[Rolled]:
    """The rolls, with what their dice have earned added to the first."""
    first, earned = rolls[0], earned_by(me, first_faces(rolls), *about, weapon=weapon)
    roll = replace(first.roll, modifiers=first.roll.modifiers + earned)
    return [replace(first, roll=roll, total=first.total + add_up(earned)), *rolls[1:]]


def settled(
    board: MasteryBoard, table: Table, me: Fighter, rolled: Rolled, succeeds: Callable[[Rolled], bool]
) -> Rolled:
    """A roll against a DC as it stands: with what its dice have earned, and made again if it fails and may be."""
    about = cast(RollAgainstDc, rolled.roll).about
    (result,) = with_earned(me, [rolled], *about)
    for key in () if succeeds(result) else about:
        if (again := reroll(board, table, me, key, rolled)) is not rolled:
            return with_earned(me, [again], *about)[0]
    return result
