"""Earning Tallies from rolls (LW-58 to LW-60)."""

from rules.common.own_skills import skill_name
from rules.engine.steps import Table
from rules.last_war.combat.fighter import Fighter
from rules.last_war.sheet.dice_ladder import SIZES
from rules.last_war.sheet.skills import AnySkill

TALLY_THRESHOLDS = dict(zip(SIZES, (12, 8, 6, 5, 4), strict=True))
"""The Tallies that raise a Skill, by the size of its die (LW-60)."""


def earn_tallies(table: Table, fighter: Fighter, skill: AnySkill, awards: int, rule: str = "LW-58") -> None:
    """Banks Tallies for a character. Creatures and companions have no Race, and never advance (LW-67)."""
    if not (awards and fighter.side == "party" and fighter.sheet.origin.race):
        return
    earned, before = awards * max(1 + fighter.total("award"), 0), fighter.tallies.get(skill, 0)
    if not earned:
        return
    fighter.tallies[skill] = before + earned
    is_ready = before < TALLY_THRESHOLDS[fighter.sheet.dice[skill][0]] <= before + earned
    text = "{who} earns {tallies} in {skill}" + (", and an advance is ready." if is_ready else ".")
    tallies = "a Tally" if earned == 1 else f"{earned} Tallies"
    table.tell(rule, text, tone="good" if is_ready else "quiet", who=fighter, tallies=tallies, skill=skill_name(skill))
