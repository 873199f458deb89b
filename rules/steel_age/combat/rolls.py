"""The one roll of the game, and its plain uses."""

from rules.engine.dice import Dice
from rules.engine.rolls import Modifier, Modifiers, Roll, Rolled
from rules.engine.steps import Table
from rules.steel_age.combat.board import SteelAgeBoard
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.combat.modifiers import added_to_roll, after_rerolls, settled
from rules.steel_age.sheet.paths import path_bonus
from rules.steel_age.sheet.skills import ATTRIBUTES, SKILLS

TWO_DICE = Dice(2, 6)


def roll_for(
    fighter: Fighter, purpose: str, title: str, modifiers: Modifiers, against: str = "", task: str = ""
) -> Roll:
    """The game's one roll, with the fighter's penalties and abilities (SA-1, SA-7, SA-90)."""
    if fighter.active or fighter.sheet.passives:
        modifiers += added_to_roll(fighter, purpose, title, task)
    return Roll(fighter.id, purpose, title, TWO_DICE, modifiers + fighter.penalty, against, task)


def beats(rolled: Rolled, target: int) -> bool:
    """SA-1: a tie goes to the world or the defender."""
    return rolled.total > target


def outcome_of(attack: Rolled, defence: Rolled) -> int:
    """As a `Contest`."""
    return 1 if attack.total > defence.total else -1


def skill_check(fighter: Fighter, skill: str, situational: int = 0, purpose: str = "check") -> Roll:
    """The roll for a skill (SA-3, SA-6)."""
    modifiers = (*fighter.sheet.skill(skill), Modifier("Situation", situational, "SA-6"))
    return roll_for(fighter, purpose, SKILLS[skill].name, modifiers)


def task_check(fighter: Fighter, ability: str, task: str, added: Modifiers = (), purpose: str = "check") -> Roll:
    """The roll for a skill or an attribute, made for one of `TASKS`, or for none (SA-110)."""
    sheet = fighter.sheet
    if ability in ATTRIBUTES:
        title, modifiers = ability.title(), (sheet.modifiers[ability], *added)
    else:
        title, modifiers = SKILLS[ability].name, (*sheet.skill(ability), *added)
    return roll_for(fighter, purpose, title, modifiers + path_bonus(sheet.paths, task), task=task)


def avoidance(fighter: Fighter, purpose: str, title: str, modifiers: Modifiers, against: Fighter) -> Roll:
    """A roll to avoid a shot or a Working. The flat 4 of the unaware takes no penalty (SA-7)."""
    if fighter.is_aware:
        return roll_for(fighter, purpose, title, modifiers, against.id)
    return Roll(fighter.id, purpose, "Unaware", TWO_DICE, modifiers, against.id)


def contest(
    board: SteelAgeBoard, table: Table, attacker: Fighter, attack: Roll, defender: Fighter, defence: Roll
) -> tuple[Rolled, Rolled]:
    """SA-52: the unaware roll nothing."""
    if defender.is_aware:
        attacked, defended = table.roll(attack, defence)
    else:
        attacked, defended = table.roll(attack)[0], defence.fixed_at(board.options.unaware_dice)
    if attacker.active or attacker.sheet.passives or defender.active or defender.sheet.passives:
        return after_rerolls(board, table, settled(attacker, attacked), settled(defender, defended), outcome_of)
    return attacked, defended
