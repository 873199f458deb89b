"""Shots, cover and strays."""

from functools import cache

from msgspec.structs import replace

from rules.common.abilities.triggers import before_attack
from rules.common.battlefield import FEET, feet_between
from rules.common.hiding import reveal
from rules.common.spacing import cover_from, has_line, is_in_rear_of, squares_between
from rules.engine.dice import Dice
from rules.engine.rolls import Modifier, Roll, Rolled, Sum
from rules.engine.steps import Table
from rules.steel_age.combat.board import FighterStep, SteelAgeBoard
from rules.steel_age.combat.damage import damage_of, hit
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.combat.modifiers import added_to_damage
from rules.steel_age.combat.rolls import avoidance, beats, contest, roll_for

# SA-33: the far end of each band, in feet
BANDS = (30, 60, 120, 240, 300)


def shot_objection(board: SteelAgeBoard, shooter: Fighter, target: Fighter | None) -> str | None:
    if target is None or target.side == shooter.side or target.hiding:
        return "The target must be an enemy who is up."
    grid, bow = board.grid, shooter.sheet.gear.bow
    furthest = bow.furthest if bow else BANDS[-1]
    squares = furthest // FEET
    if (grid.map.width > squares or grid.map.height > squares) and squares_between(shooter, target) > squares:
        return f"Beyond {furthest} feet."
    if not (grid.sight[shooter.at, target.at] or has_line(grid, shooter, target)):
        return "A wall is in the way."
    return "It is too dark to see them." if board.lighting.is_dark and board.is_too_dark(shooter, target) else None


def cover_against(board: SteelAgeBoard, shooter: Fighter, target: Fighter) -> Modifier:
    """SA-34: only the best applies."""
    partial, solid = board.options.partial_cover, board.options.solid_cover
    if shooter.ruled_cover:
        return Modifier(
            "Cover, as ruled", {"none": 0, "partial": partial, "solid": solid}[shooter.ruled_cover], "SA-34"
        )
    if board.grid.cover and cover_from(board.grid, shooter, target):
        return (
            Modifier("Solid cover", solid, "SA-34") if target.taking_cover else Modifier("Low cover", partial, "SA-34")
        )
    if target.has_shield_up and not is_in_rear_of(target, target.facing, shooter):
        return Modifier("Behind a shield", partial, "SA-34")
    if "prone" in target.conditions:
        return Modifier("Prone", partial, "SA-34")
    return Modifier("In a melee", partial if board.is_engaged(target) else 0, "SA-34")


def shot_roll(board: SteelAgeBoard, shooter: Fighter, perk: str = "", aimed: bool = True) -> Roll:
    modifiers = shooter.sheet.shot + shooter.sheet.perk_modifiers.get((perk, "shot"), ())
    if aimed and "snap_shots" in board.switches:
        modifiers += (Modifier("Aimed", board.options.aim_bonus, "SA-31"),)
    return roll_for(shooter, "shot", "Shot", modifiers)


@cache
def _band(feet: int) -> Modifier:
    return Modifier(f"Range {feet} ft", sum(feet > end for end in BANDS), "SA-33")


def dodge_roll(board: SteelAgeBoard, shooter: Fighter, target: Fighter) -> Roll:
    band = _band(feet_between(shooter, target))
    return avoidance(target, "dodge", "Dodge", (band, cover_against(board, shooter, target)), shooter)


def shot_damage(shooter: Fighter, raw_margin: int, at_hand: Rolled | None, perk: str = "") -> Sum:
    parts = shooter.sheet.shot_damage + shooter.sheet.perk_modifiers.get((perk, "damage"), ())
    if shooter.active or shooter.sheet.passives:
        parts += added_to_damage(shooter, "shot", at_hand)
    return damage_of(shooter, raw_margin, parts)


def allies_at_risk(board: SteelAgeBoard, shooter: Fighter, target: Fighter) -> list[Fighter]:
    return [
        ally
        for ally in board.standing()
        if ally.side == shooter.side and ally is not shooter and board.are_adjacent(target, ally)
    ]


def strays(board: SteelAgeBoard, shot: Rolled, dodge: Rolled, allies: int) -> bool:
    """Whether a missed shot strays (SA-35)."""
    margin = board.options.stray_margin if allies == 1 else board.options.crowded_stray_margin
    return allies > 0 and dodge.total - shot.total > margin


class Shoot(FighterStep, frozen=True, tag="shoot"):
    target: str
    perk: str = ""
    aimed: bool = True
    is_met: bool = False
    """Whether the target has had the chance to react."""

    def apply(self, board: SteelAgeBoard, table: Table, fighter: Fighter) -> None:
        target, bow = board.up(self.target), fighter.sheet.gear.bow
        if not (fighter.is_up and bow and target) or shot_objection(board, fighter, target):
            return
        if fighter.hiding:
            # Seen first, in a step of its own, because the target is about to be asked to dodge it by name.
            reveal(table, fighter)
            table.then(self)
            return
        if board.has_abilities and not self.is_met and (reactions := before_attack(board, fighter, target)):
            table.then(*reactions, replace(self, is_met=True))
            return
        attack = shot_roll(board, fighter, self.perk, self.aimed)
        shot, dodge = contest(board, table, fighter, attack, target, dodge_roll(board, fighter, target))
        fighter.reloads_due, fighter.ruled_cover = bow.reload, None
        board.alarm(target)
        if beats(shot, dodge.total):
            damage = shot_damage(fighter, shot.raw - dodge.raw, shot, self.perk)
            text = "{who} shoots and {lands} {whom}."
            hit(board, table, target, damage, "SA-33", text, shot, dodge, at_hand=shot, weapon=bow, who=fighter)
            return
        table.tell("SA-33", "{who} shoots at {whom} and misses.", shot, dodge, tone="miss", who=fighter, whom=target)
        allies = allies_at_risk(board, fighter, target)
        if strays(board, shot, dodge, len(allies)):
            table.then(Stray(fighter.id, tuple(ally.id for ally in allies), shot.raw, self.perk, shot))


class Stray(FighterStep, frozen=True, tag="stray"):
    allies: tuple[str, ...]
    raw: int
    perk: str = ""
    shot: Rolled | None = None

    def apply(self, board: SteelAgeBoard, table: Table, fighter: Fighter) -> None:
        allies = [ally for id in self.allies if (ally := board.up(id))]
        if not allies:
            return
        lot = table.roll(Roll(fighter.id, "stray", "Stray shot", Dice(1, len(allies)))) if len(allies) > 1 else ()
        victim = allies[lot[0].raw - 1 if lot else 0]
        damage = shot_damage(fighter, self.raw - board.options.unaware_dice, self.shot, self.perk)
        text = "The shot strays and {lands} {whom}."
        hit(board, table, victim, damage, "SA-35", text, *lot, at_hand=self.shot, weapon=fighter.sheet.gear.bow)
