"""The arithmetic of one attack: who can make it, and what each side rolls (MA-17 to MA-24)."""

from rules.common.battlefield import FEET, feet_between
from rules.common.spacing import are_opposite, cover_from, is_within
from rules.engine.geometry import squares_apart
from rules.engine.maps import Square
from rules.engine.rolls import Modifier, Modifiers, Roll, Rolled, Sum
from rules.mastery.combat.board import MasteryBoard
from rules.mastery.combat.bonuses import RollAgainstDc, added_resistance, bonuses, can_parry, dice_effects
from rules.mastery.combat.facing import is_behind
from rules.mastery.combat.fighter import Fighter
from rules.mastery.combat.rolls import is_all_ones
from rules.mastery.sheet.dice_ladder import LADDER, clamp_step, exploding_faces, pool, step_shift
from rules.mastery.sheet.entries import UNARMED, Weapon

_STANCES = {"striking": ("dominance", "impotence"), "stable": ("impotence", "dominance")}
"""Each stance's effect on attack, then on defense (MA-15)."""


def reaches(board: MasteryBoard, me: Fighter, weapon: Weapon, square: Square, size: int) -> bool:
    """Whether it reaches someone of that size who stands there."""
    if board.has_large:
        return is_within(board.grid, me.at, me.size, square, size, (weapon.reach + me.sheet.nature.reach) // FEET)
    apart = squares_apart(me.at, square)
    if apart <= 1:
        return not apart or square in board.grid.steps[me.at]
    return apart * FEET <= weapon.reach + me.sheet.nature.reach and board.grid.sight[me.at, square]


def cover_of(board: MasteryBoard, me: Fighter, target: Fighter) -> int:
    return max(target.circumstance.cover, cover_from(board.grid, me, target))


def is_threatened(board: MasteryBoard, me: Fighter) -> bool:
    """Whether a visible enemy is adjacent, which bars shooting (MA-20)."""
    return any(not other.hiding for other in board.adjacent_hostiles(me))


def weapon_objection(board: MasteryBoard, me: Fighter, weapon: Weapon) -> str | None:
    if me.declared.plan == "deflect":
        return "Deflect allows no attacks."
    if (weapon.hands == 2 or weapon.sort == "bow") and "one_hand" in me.sheet.body.effects:
        return "That takes two hands."
    if weapon.sort == "crossbow":
        return None if me.spanned else "The crossbow isn't spanned."
    return "You can't shoot with an enemy within 5 ft." if weapon.is_launcher and is_threatened(board, me) else None


def target_objection(board: MasteryBoard, me: Fighter, weapon: Weapon, target: Fighter) -> str | None:
    if not weapon.is_ranged:
        return None if reaches(board, me, weapon, target.at, target.size) else "Out of reach."
    if feet_between(me, target) > max(weapon.close, weapon.moderate, weapon.far):
        return "Out of range."
    if not board.can_see(me, target):
        return "Out of sight."
    return "Behind full Cover." if cover_of(board, me, target) >= 3 else None


def reaction_weapon(board: MasteryBoard, me: Fighter, target: Fighter) -> Weapon | None:
    """The weapon for a counterattack or a reprisal: whatever is in hand, or else a fist."""
    for weapon in (me.weapon, UNARMED):
        if not (weapon_objection(board, me, weapon) or target_objection(board, me, weapon, target)):
            return weapon
    return None


def defense_objection(me: Fighter, against: Weapon) -> str | None:
    """Why the fighter can't defend against this weapon, or None if they can (MA-21)."""
    if not me.can_act:
        return "The Helpless can't defend."
    if not (me.ap or me.now.deflections):
        return "There is no AP left to defend with."
    if me.sheet.shield:
        return None
    if against.is_ranged and not can_parry(me, "shots"):
        return "Only a shield stops a shot."
    return "A bow can't parry." if me.weapon.is_launcher and not can_parry(me, "bow") else None


def aim_dc(board: MasteryBoard, me: Fighter, weapon: Weapon, target: Fighter) -> Sum:
    """The DC to hit with a ranged weapon (MA-19)."""
    feet, options = feet_between(me, target), board.options
    parts = (
        ("Base", options.aim_dc),
        (
            "Range",
            0 if feet <= weapon.close else options.moderate_range if feet <= weapon.moderate else options.far_range,
        ),
        (
            "Allies beside the target",
            options.ally_beside * sum(board.are_adjacent(ally, target) for ally in board.allies(me)),
        ),
        ("Cover", options.cover * cover_of(board, me, target)),
    )
    return Sum(me.id, "DC", tuple([Modifier(label, value, "MA-19") for label, value in parts]))


def aim_roll(me: Fighter, weapon: Weapon) -> RollAgainstDc:
    modifiers = me.penalties + me.sheet.body.sight
    if me.active or me.sheet.passives:
        modifiers += bonuses(me, "aim", weapon=weapon)
    return RollAgainstDc(me.id, "aim", "Aim", pool(_aim_step(me)), modifiers, about=("aim",))


def _aim_step(me: Fighter) -> int:
    return clamp_step(me.sheet.tiers.perception - bool(me.exhausted))


def is_on_target(me: Fighter, rolled: Rolled, dc: int) -> bool:
    return not is_all_ones(rolled) and (rolled.total >= dc or rolled.faces == LADDER[_aim_step(me)])


def is_flanking(board: MasteryBoard, me: Fighter, target: Fighter) -> bool:
    """Whether an ally stands on the far side of the target, or the GM has ruled it flanked (MA-24)."""
    if target.circumstance.flanked:
        return True
    if board.has_large:
        return any(
            ally.can_act and not ally.hiding and board.are_adjacent(ally, target) and are_opposite(me, target, ally)
            for ally in board.allies(me)
        )
    (x, y), (far_x, far_y) = me.at, target.at
    opposite = far_x + (far_x > x) - (far_x < x), far_y + (far_y > y) - (far_y < y)
    return opposite in board.grid.steps[target.at] and any(
        other.side == me.side and other.can_act and not other.hiding
        for other in board.fighters.values()
        if other.at == opposite
    )


def _dice_effects(board: MasteryBoard, me: Fighter, other: Fighter, defending: bool) -> set[str]:
    """The effects that apply to attack and defense alike (MA-15, MA-24, MA-31 to MA-33)."""
    effects: set[str] = set(me.circumstance.effects)
    if stance := _STANCES.get(me.declared.stance):
        effects.add(stance[defending])
    if height_difference := board.height(me) - board.height(other):
        effects.add("dominance" if height_difference > 0 else "impotence")
    if me.exhausted or me.is_blind:
        effects.add("impotence")
    if me.exhausted > 1 or me.impaired > 1 or me.prone or me.is_blind:
        effects.add("inferiority")
    return effects


def _modifiers(me: Fighter) -> Modifiers:
    modifier = me.circumstance.modifier
    return (*me.penalties, Modifier("Circumstance", modifier, "MA-17")) if modifier else me.penalties


def _attribute_tier(me: Fighter, weapon: Weapon) -> int:
    tiers = me.sheet.tiers
    if weapon.is_launcher:
        return tiers.perception if weapon.sort == "crossbow" else tiers.physique
    return max(tiers.strength, tiers.physique) if weapon.sort == "unarmed" else me.sheet.tier(weapon.attribute)


def _roll_title(name: str, effects: set[str]) -> str:
    names = (
        ["", "Dominance", "Impotence"][step_shift(effects)],
        ["Inferiority", "", "Superiority"][exploding_faces(effects)],
    )
    return f"{name}, with {' and '.join(filter(None, names))}" if any(names) else name


def attack_rolls(
    board: MasteryBoard, me: Fighter, weapon: Weapon, target: Fighter, first: bool = True, hurried: bool = False
) -> list[Roll]:
    """The rolls of an attack: the tier die with every modifier, then the weapon's dice if it has any."""
    sheet, effects, modifiers = me.sheet, _dice_effects(board, me, target, defending=False), _modifiers(me)
    if target.prone:
        effects.add("inferiority" if weapon.is_ranged else "superiority")
    if hurried:
        effects.add("impotence")
    if weapon.is_ranged:
        modifiers += sheet.body.sight
    elif first and is_flanking(board, me, target):
        modifiers += (Modifier("Flanking", board.options.flanking, "MA-24"),)
    modifiers += sheet.attack_bonus_with(weapon)
    if me.active or sheet.passives:
        effects |= dice_effects(me, "attack", weapon)
        modifiers += bonuses(me, "attack", weapon=weapon)
    shift_by, faces = step_shift(effects), exploding_faces(effects)
    name = _roll_title("Attack", effects) if effects else "Attack"
    rolls = [Roll(me.id, "tier", name, pool(_attribute_tier(me, weapon) + shift_by, faces), modifiers)]
    if weapon.track or weapon.dice:
        step = sheet.weapon_step(weapon) + (0 if weapon.sort == "crossbow" else shift_by)
        rolls.append(Roll(me.id, "weapon", weapon.name, pool(step, faces, sheet.style == "two_handed")))
    return rolls


def defense_roll(board: MasteryBoard, me: Fighter, attacker: Fighter, against: Weapon) -> Roll:
    sheet, effects, held = me.sheet, _dice_effects(board, me, attacker, defending=True), me.weapon
    if against.is_crafted and held is UNARMED and not sheet.shield:
        effects.add("inferiority")
    modifiers = (Modifier("Resistance", sheet.resistance[against.harm], "MA-21"), *_modifiers(me), *sheet.defense_bonus)
    if me.faces and is_behind(board, attacker, me):
        effects.add("inferiority")
        if sheet.shield and sheet.outright.defense is None:
            modifiers += (Modifier("From behind", -sheet.shield.bonus, "MA-51"),)
    if me.active or sheet.passives:
        effects |= dice_effects(me, "defense")
        modifiers += added_resistance(me, against.harm) + bonuses(me, "defense")
    dice = pool(
        _attribute_tier(me, UNARMED if held.is_launcher else held) + step_shift(effects), exploding_faces(effects)
    )
    return Roll(me.id, "defense", _roll_title("Defense", effects) if effects else "Defense", dice, modifiers)
