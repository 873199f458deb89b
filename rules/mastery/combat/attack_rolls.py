"""The arithmetic of one attack: who can make it, and what each side rolls (MA-17 to MA-24)."""

from rules.common.battlefield import FEET, feet_between
from rules.engine.geometry import squares_apart
from rules.engine.maps import Square
from rules.engine.rolls import Modifier, Modifiers, Roll, Rolled, Sum
from rules.mastery.combat.board import Fray
from rules.mastery.combat.fighter import Fighter
from rules.mastery.combat.rolls import is_all_ones
from rules.mastery.sheet.dice_ladder import LADDER, STEPS, exploding_faces, on_ladder, pool, shift
from rules.mastery.sheet.entries import UNARMED, Weapon

_STANCES = {"striking": ("dominance", "impotence"), "stable": ("impotence", "dominance")}
"""The effect on attack, then on defense (MA-15)."""


def reaches(board: Fray, me: Fighter, weapon: Weapon, square: Square) -> bool:
    apart = squares_apart(me.at, square)
    if apart <= 1:
        return not apart or square in board.grid.steps[me.at]
    return apart * FEET <= weapon.reach + me.sheet.nature.reach and board.grid.sight[me.at, square]


def cover_of(board: Fray, me: Fighter, target: Fighter) -> int:
    return max(target.circumstance.cover, board.grid.cover_between(me.at, target.at) if me.at != target.at else 0)


def is_threatened(board: Fray, me: Fighter) -> bool:
    """MA-20."""
    return any(not other.hiding for other in board.adjacent_hostiles(me))


def weapon_objection(board: Fray, me: Fighter, weapon: Weapon) -> str | None:
    if me.declared.plan == "deflect":
        return "Deflect allows no attacks."
    if (weapon.hands == 2 or weapon.sort == "bow") and "one_hand" in me.sheet.body.effects:
        return "That takes two hands."
    if weapon.sort == "crossbow":
        return None if me.spanned else "The crossbow isn't spanned."
    return "No shot with an enemy within 5 ft." if weapon.is_launcher and is_threatened(board, me) else None


def target_objection(board: Fray, me: Fighter, weapon: Weapon, target: Fighter) -> str | None:
    if not weapon.is_ranged:
        return None if reaches(board, me, weapon, target.at) else "Out of reach."
    if feet_between(me, target) > max(weapon.close, weapon.moderate, weapon.far):
        return "Out of range."
    if not board.grid.sight[me.at, target.at]:
        return "Out of sight."
    return "Behind full Cover." if cover_of(board, me, target) >= 3 else None


def riposte_weapon(board: Fray, me: Fighter, target: Fighter) -> Weapon | None:
    """What could strike back at once: whatever is in hand, or else a fist."""
    for weapon in (me.weapon, UNARMED):
        if not (weapon_objection(board, me, weapon) or target_objection(board, me, weapon, target)):
            return weapon
    return None


def defense_objection(me: Fighter, against: Weapon) -> str | None:
    """MA-21."""
    if not me.can_act:
        return "The Helpless can't defend."
    if not (me.ap or me.now.deflections):
        return "There is no AP left to defend with."
    if me.sheet.shield:
        return None
    if against.is_ranged and not me.sheet.nature.parries_shots:
        return "Only a shield stops a shot."
    return "A bow can't parry." if me.weapon.is_launcher and not me.sheet.nature.parries_with_bow else None


def aim_dc(board: Fray, me: Fighter, weapon: Weapon, target: Fighter) -> Sum:
    """MA-19."""
    feet = feet_between(me, target)
    parts = (
        ("Base", 2),
        ("Range", 0 if feet <= weapon.close else 1 if feet <= weapon.moderate else 3),
        ("Allies beside the target", sum(board.are_adjacent(ally, target) for ally in board.allies(me))),
        ("Cover", 2 * cover_of(board, me, target)),
    )
    return Sum(me.id, "DC", tuple([Modifier(label, value, "MA-19") for label, value in parts]))


def aim_roll(me: Fighter) -> Roll:
    return Roll(me.id, "aim", "Aim", pool(_aim_step(me)), me.penalties + me.sheet.body.sight)


def _aim_step(me: Fighter) -> int:
    return on_ladder(me.sheet.tiers.perception - bool(me.exhausted))


def is_on_target(me: Fighter, rolled: Rolled, dc: int) -> bool:
    return not is_all_ones(rolled) and (rolled.total >= dc or rolled.faces == LADDER[_aim_step(me)])


def is_flanking(board: Fray, me: Fighter, target: Fighter) -> bool:
    """MA-24."""
    if target.circumstance.flanked:
        return True
    (x, y), (far_x, far_y) = me.at, target.at
    opposite = far_x + (far_x > x) - (far_x < x), far_y + (far_y > y) - (far_y < y)
    return opposite in board.grid.steps[target.at] and any(
        one.side == me.side and one.can_act and not one.hiding for one in board.fighters.values() if one.at == opposite
    )


def _effects(board: Fray, me: Fighter, other: Fighter, defending: bool) -> set[str]:
    """Those that bear on attack and defense alike (MA-15, MA-24, MA-31 to MA-33)."""
    effects: set[str] = set(me.circumstance.effects)
    if stance := _STANCES.get(me.declared.stance):
        effects.add(stance[defending])
    if rise := board.height(me) - board.height(other):
        effects.add("dominance" if rise > 0 else "impotence")
    if me.exhausted or me.is_blind:
        effects.add("impotence")
    if me.exhausted > 1 or me.impaired > 1 or me.prone or me.is_blind:
        effects.add("inferiority")
    return effects


def _modifiers(me: Fighter) -> Modifiers:
    given = me.circumstance.modifier
    return (*me.penalties, Modifier("Circumstance", given, "MA-17")) if given else me.penalties


def _tier(me: Fighter, weapon: Weapon) -> int:
    tiers = me.sheet.tiers
    if weapon.is_launcher:
        return tiers.perception if weapon.sort == "crossbow" else tiers.physique
    return max(tiers.strength, tiers.physique) if weapon.sort == "unarmed" else me.sheet.tier(weapon.attribute)


def _titled(name: str, effects: set[str]) -> str:
    felt = (
        ["", "Dominance", "Impotence"][shift(effects)],
        ["Inferiority", "", "Superiority"][exploding_faces(effects)],
    )
    return f"{name}, with {' and '.join(filter(None, felt))}" if any(felt) else name


def attack_rolls(
    board: Fray, me: Fighter, weapon: Weapon, target: Fighter, first: bool = True, hurried: bool = False
) -> list[Roll]:
    """The tier die with every modifier, then the weapon's dice if it has any."""
    sheet, effects, modifiers = me.sheet, _effects(board, me, target, defending=False), _modifiers(me)
    if target.prone:
        effects.add("inferiority" if weapon.is_ranged else "superiority")
    if hurried:
        effects.add("impotence")
    if weapon.is_ranged:
        modifiers += sheet.body.sight
    elif first and is_flanking(board, me, target):
        modifiers += (Modifier("Flanking", 2, "MA-24"),)
    if sheet.style == "single" and weapon.is_made and not weapon.is_launcher:
        modifiers += (Modifier("Single", sheet.mastery("single"), "MA-18"),)
    by, faces = shift(effects), exploding_faces(effects)
    name = _titled("Attack", effects) if effects else "Attack"
    rolls = [Roll(me.id, "tier", name, pool(_tier(me, weapon) + by, faces), modifiers)]
    if weapon.track or weapon.dice:
        step = sheet.weapon_step(weapon) + by * (weapon.sort != "crossbow")
        rolls.append(Roll(me.id, "weapon", weapon.name, pool(step, faces, sheet.style == "two_handed")))
    return rolls


def extra_roll(me: Fighter, weapon: Weapon) -> Roll:
    """MA-23."""
    return Roll(me.id, "extra", weapon.extra_harm.title(), pool(STEPS[weapon.extra_dice], 1))


def defense_roll(board: Fray, me: Fighter, attacker: Fighter, against: Weapon) -> Roll:
    sheet, effects, held = me.sheet, _effects(board, me, attacker, defending=True), me.weapon
    if against.is_made and held is UNARMED and not sheet.shield:
        effects.add("inferiority")
    modifiers = (Modifier("Resistance", sheet.resistance[against.harm], "MA-21"), *_modifiers(me))
    if sheet.shield:
        modifiers += (Modifier("Shield", sheet.shield.bonus, "MA-21"),)
    dice = pool(_tier(me, UNARMED if held.is_launcher else held) + shift(effects), exploding_faces(effects))
    return Roll(me.id, "defense", _titled("Defense", effects) if effects else "Defense", dice, modifiers)
