"""Who may attack and oppose, at what target, and whether it hits (PC-7 to PC-11, PC-13)."""

from rules.common.battlefield import feet_between
from rules.engine.rolls import Modifier, Modifiers, Rolled
from rules.percentile.combat.board import PercentileBoard
from rules.percentile.combat.fighter import Fighter
from rules.percentile.combat.rolls import Result, Test, skill_objection
from rules.percentile.sheet.entries import Weapon
from rules.percentile.sheet.hit_locations import Location
from rules.percentile.sheet.skills import USUAL_DEFENCES

UNOPPOSED = "none"
POINT_BLANK = "Point Blank"
_FARTHEST = 3
"""Times a weapon's range."""


def range_band(board: PercentileBoard, me: Fighter, target: Fighter, weapon: Weapon) -> Modifier | None:
    feet, options = feet_between(me, target), board.options
    if feet * 10 <= weapon.range:
        return Modifier(POINT_BLANK, options.point_blank, "PC-10")
    if feet * 2 <= weapon.range:
        return Modifier("Short range", options.short_range, "PC-10")
    if feet <= weapon.range:
        return Modifier("In range", 0, "PC-10")
    if feet <= weapon.range * 2:
        return Modifier("Long range", -options.long_range, "PC-10")
    return Modifier("Extreme range", -options.extreme_range, "PC-10") if feet <= weapon.range * _FARTHEST else None


def shot_objection(board: PercentileBoard, me: Fighter, target: Fighter, weapon: Weapon) -> str | None:
    if me.engaged and not weapon.pistol:
        return "Only a Pistol can shoot while Engaged."
    if not board.can_see(me, target):
        return f"{target.name} is out of sight."
    return None if feet_between(me, target) <= weapon.range * _FARTHEST else f"{target.name} is out of range."


def melee_defences(me: Fighter) -> list[str]:
    """The skills that can oppose a melee attack (PC-9), and so are worth Preparing."""
    return list(dict.fromkeys([*USUAL_DEFENCES, *me.sheet.defences, *me.allowed]))


def defences(board: PercentileBoard, me: Fighter, attacker: Fighter, weapon: Weapon) -> list[str]:
    """The skills with which this attack may be opposed."""
    if not weapon.is_ranged:
        skills = melee_defences(me)
    elif (band := range_band(board, attacker, me, weapon)) and band.label == POINT_BLANK:
        skills = ["melee", "dodge"]
    else:
        skills = ["melee"] if attacker.id in me.engaged or any(one.large_shield for one in me.weapons) else []
    if me.is_up and not me.injuries:
        return skills
    return [skill for skill in skills if not skill_objection(me, skill)]


def _advantage(board: PercentileBoard, fighter: Fighter) -> Modifier:
    return Modifier("Advantage", board.options.advantage_bonus * fighter.advantage, "PC-4")


def attack_test(board: PercentileBoard, me: Fighter, target: Fighter, weapon: Weapon) -> Test:
    modifiers = [_advantage(board, me)]
    if weapon.is_ranged and (band := range_band(board, me, target, weapon)):
        modifiers.append(band)
    if target.prone and not weapon.is_ranged:
        modifiers.append(Modifier("Prone target", board.options.prone_bonus, "PC-20"))
    if target.exposed:
        modifiers.append(Modifier("Exposed target", 20, "PC-21"))
    return Test.of(board, me, weapon.skill, *modifiers, weapon=weapon, role="attack")


def defence_test(board: PercentileBoard, me: Fighter, skill: str) -> Test:
    prepared = Modifier("Prepared", board.options.prepared_bonus if me.prepared == skill else 0, "PC-7")
    weapon = me.best_weapon("melee") if skill == "melee" and me.injuries else None
    return Test.of(board, me, skill, _advantage(board, me), prepared, weapon=weapon, role="defence")


def hit_sl(attack: Result, defence: Result | None, is_shot: bool) -> int | None:
    """The SL of the hit, or None for a miss."""
    if defence is None:
        return attack.sl if attack.success else None
    return attack.sl - defence.sl if attack.beats(defence) and (attack.success or not is_shot) else None


def damage_of(me: Fighter, weapon: Weapon, rolled: Rolled | None = None) -> Modifiers:
    """A weapon's Damage before SL (PC-13). `rolled` is the attack's roll."""
    own = Modifier(weapon.name, me.sheet.damage(weapon), "PC-13")
    return (own, *me.modifiers_to("damage", weapon, rolled)) if me.active or me.sheet.passives else (own,)


def wounds_from(board: PercentileBoard, damage: int, target: Fighter, location: Location) -> Modifiers:
    """The Wounds that a hit takes (PC-13)."""
    left = damage - (toughness := target.sheet.bonuses["toughness"]) - (armour := target.sheet.armour_points[location])
    parts: Modifiers = (
        Modifier("Damage", damage, "PC-13"),
        Modifier("Toughness Bonus", -toughness, "PC-13"),
        Modifier("Armour", -armour, "PC-13"),
    )
    if target.active or target.sheet.passives:
        for one in target.modifiers_to("armour"):
            parts += (Modifier(one.label, -one.value, one.rule),)
            left -= one.value
    least = board.options.least_wounds
    return (*parts, Modifier(f"At least {least}", least - left, "PC-13")) if left < least else parts
