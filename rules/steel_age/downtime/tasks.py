"""Locks, traps and sneaking (SA-5, SA-6)."""

from rules.common.checking.system_checks import SystemChecks, graded
from rules.steel_age.combat.board import SteelAgeBoard
from rules.steel_age.downtime.checks import ABILITIES, Check, DefendedCheck
from rules.steel_age.gm.harm import Harm
from rules.steel_age.sheet.skills import CHALLENGE_MARKS

SHADOW_BONUS = 2


class SteelAgeChecks(SystemChecks[SteelAgeBoard]):
    skills = ABILITIES
    difficulties = graded("CM {}", CHALLENGE_MARKS)
    usual_difficulty = 8
    usual_skills = {
        "pick": "thievery",
        "force": "prowess",
        "find": "mind",
        "disarm": "thievery",
        "avoid": "acrobatics",
        "sneak": "stealth",
        "notice": "mind",
    }

    def check_step(self, who: str, skill: str, difficulty: int) -> Check:
        return Check(who, skill, difficulty)

    def check_chance(self, board: SteelAgeBoard, who: str, skill: str, difficulty: int) -> float:
        return float(self.check_step(who, skill, difficulty).chance(board))

    def harm_step(self, who: str, amount: int, cause: str) -> Harm:
        return Harm((who,), cause, amount)

    def sneak_step(self, board: SteelAgeBoard, who: str, watcher: str, in_shadow: bool) -> DefendedCheck:
        return DefendedCheck(who, "stealth", defender=watcher, situational=SHADOW_BONUS if in_shadow else 0)

    def sneak_chance(self, board: SteelAgeBoard, who: str, watcher: str, in_shadow: bool) -> float:
        return float(self.sneak_step(board, who, watcher, in_shadow).chance(board))
