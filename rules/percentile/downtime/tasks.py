"""Asked checks, locks, traps and sneaking (PC-2, PC-3)."""

from collections.abc import Iterable, Sequence

from rules.common.checking.opposing import Rival
from rules.common.checking.own_options import own_options
from rules.common.checking.system_checks import SystemChecks
from rules.common.fields import Field
from rules.common.wording import signed
from rules.percentile.combat.board import PercentileBoard
from rules.percentile.downtime.checks import OpposedTest, SimpleTest
from rules.percentile.gm.harm import Harm
from rules.percentile.sheet.model import Sheet
from rules.percentile.sheet.sections import advances_field
from rules.percentile.sheet.skills import CHARACTERISTICS, RESTS_ON, TESTABLE

_GRADES = {60: "very easy", 40: "easy", 20: "usual", 0: "testing", -10: "tricky", -20: "hard", -30: "very hard"}


class PercentileChecks(SystemChecks[PercentileBoard]):
    skills = TESTABLE
    takes_own_skills, skill_bases = True, CHARACTERISTICS
    difficulties = {str(modifier): f"{signed(modifier)} ({grade})" for modifier, grade in _GRADES.items()}
    usual_difficulty = 20
    rule, opposed_type = "PC-3", OpposedTest
    ratings = {str(target): f"a target of {target}" for target in range(15, 100, 5)}
    usual_rating = 35
    usual_skills = {
        "pick": "dexterity",
        "force": "strength",
        "find": "perception",
        "disarm": "dexterity",
        "avoid": "dodge",
        "sneak": "stealth",
        "notice": "perception",
    }

    def training_fields(self, skill: str) -> Sequence[Field]:
        return [advances_field(skill, CHARACTERISTICS[RESTS_ON[skill]])]

    def trained_skills(self, sheet: Sheet) -> Iterable[str]:
        return sheet.advances

    def standing_in(self, sheet: Sheet, skill: str) -> tuple[str, str]:
        advances = f" + {sheet.advances[skill]}" if sheet.advances.get(skill) else ""
        return CHARACTERISTICS[RESTS_ON[skill]] + advances, str(sheet.scores[skill])

    def check_step(self, who: str, skill: str, difficulty: int) -> SimpleTest:
        return SimpleTest(who, skill, difficulty)

    def check_chance(self, board: PercentileBoard, who: str, skill: str, difficulty: int) -> float:
        return self.check_step(who, skill, difficulty).chance(board)

    def opposed_step(self, board: PercentileBoard, who: str, skill: str, rival: Rival) -> OpposedTest:
        return OpposedTest(who, skill, 0, rival.id, rival.skill, rival.rating)

    def own_options(self, is_opposed: bool) -> Sequence[Field]:
        if is_opposed:
            return own_options(OpposedTest, "difficulty", stranger="Another rating")
        return own_options(SimpleTest, difficulty="Another modifier")

    def harm_step(self, who: str, amount: int, cause: str) -> Harm:
        return Harm((who,), amount)

    def sneak_step(self, board: PercentileBoard, who: str, watcher: str, in_shadow: bool) -> OpposedTest:
        return OpposedTest(who, "stealth", board.options.shadow_bonus if in_shadow else 0, watcher, "perception")

    def sneak_chance(self, board: PercentileBoard, who: str, watcher: str, in_shadow: bool) -> float:
        return self.sneak_step(board, who, watcher, in_shadow).chance(board)
