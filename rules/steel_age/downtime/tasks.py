"""Asked checks, locks, traps and sneaking (SA-5, SA-6)."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from rules.common.checking.opposing import Rival
from rules.common.checking.own_options import own_options
from rules.common.checking.system_checks import USUAL, SystemChecks, graded
from rules.common.checks import Check as Terms
from rules.common.checks import Task
from rules.common.fields import Field
from rules.common.own_skills import skill_names
from rules.common.wording import signed
from rules.engine.rolls import add_up
from rules.steel_age.combat.board import SteelAgeBoard
from rules.steel_age.downtime.checks import ABILITIES, Check, DefendedCheck
from rules.steel_age.gm.harm import Harm
from rules.steel_age.sheet.model import Sheet
from rules.steel_age.sheet.paths import TASKS
from rules.steel_age.sheet.sections import rank_field
from rules.steel_age.sheet.skills import ATTRIBUTES, CHALLENGE_MARKS


class SteelAgeChecks(SystemChecks[SteelAgeBoard]):
    skills = skill_names(ABILITIES, ATTRIBUTES)
    takes_own_skills, skill_bases = True, {name: name.title() for name in ATTRIBUTES}
    difficulties = graded("CM {}", CHALLENGE_MARKS)
    usual_difficulty = 8
    rule, opposed_type = "SA-6", DefendedCheck
    ratings = {str(bonus): f"a bonus of {signed(bonus)}" for bonus in range(-3, 7)}
    usual_rating = 1
    usual_skills = {
        "pick": "thievery",
        "force": "prowess",
        "find": "mind",
        "disarm": "thievery",
        "avoid": "acrobatics",
        "sneak": "stealth",
        "notice": "mind",
    }

    def training_fields(self, skill: str) -> Sequence[Field]:
        return [rank_field(skill)]

    def trained_skills(self, sheet: Sheet) -> Iterable[str]:
        return sheet.ranks

    def standing_in(self, sheet: Sheet, skill: str) -> tuple[str, str]:
        return f"{sheet.rank(skill).title()} · {sheet.attribute_for(skill).title()}", signed(add_up(sheet.skill(skill)))

    def check_step(self, who: str, skill: str, difficulty: int) -> Check:
        return Check(who, skill, difficulty)

    def check_chance(self, board: SteelAgeBoard, who: str, skill: str, difficulty: int) -> float:
        return float(self.check_step(who, skill, difficulty).chance(board))

    def step(self, who: str, task: Task, check: Terms = USUAL) -> Check:
        """Paths and perks can name the task (SA-110)."""
        return Check(who, *self.settled(task, check), task=task if task in TASKS else "")

    def chance(self, board: SteelAgeBoard, who: str, task: Task, check: Terms = USUAL) -> float:
        return float(self.step(who, task, check).chance(board))

    def opposed_step(self, board: SteelAgeBoard, who: str, skill: str, rival: Rival) -> DefendedCheck:
        step = DefendedCheck(who, skill, defender=rival.id, stranger=rival.rating)
        if not rival.id:
            return step
        if rival.skill in ATTRIBUTES:
            return replace(step, attribute=rival.skill)
        return replace(step, attribute=board.fighters[rival.id].sheet.attribute_for(rival.skill), defence=rival.skill)

    def own_options(self, is_opposed: bool) -> Sequence[Field]:
        if is_opposed:
            overriding = {"attribute": "The defender's attribute", "stranger": "Another rating"}
            return own_options(DefendedCheck, "situational", "base", **overriding)
        return own_options(Check, "situational", mark="Another CM")

    def harm_step(self, who: str, amount: int, cause: str) -> Harm:
        return Harm((who,), cause, amount)

    def sneak_step(self, board: SteelAgeBoard, who: str, watcher: str, in_shadow: bool) -> DefendedCheck:
        return DefendedCheck(
            who, "stealth", defender=watcher, situational=board.options.shadow_bonus if in_shadow else 0
        )

    def sneak_chance(self, board: SteelAgeBoard, who: str, watcher: str, in_shadow: bool) -> float:
        return float(self.sneak_step(board, who, watcher, in_shadow).chance(board))
