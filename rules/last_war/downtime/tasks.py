"""Locks, traps and sneaking (LW-1, LW-19)."""

from typing import cast

from rules.common.checking.system_checks import SystemChecks, graded
from rules.last_war.combat.board import LastWarBoard
from rules.last_war.combat.rolls import DEFAULT_TN
from rules.last_war.downtime.checks import Contest, Edge, SkillTest
from rules.last_war.gm.harm import Harm
from rules.last_war.sheet.skills import SKILLS, Skill


class LastWarChecks(SystemChecks[LastWarBoard]):
    skills = {skill: skill.title() for skill in SKILLS}
    difficulties = graded("TN {}", dict.fromkeys(range(2, 13), "") | {DEFAULT_TN: "usual"})
    usual_difficulty = DEFAULT_TN
    usual_skills = {
        "pick": "crafting",
        "force": "force",
        "find": "perception",
        "disarm": "crafting",
        "avoid": "evade",
        "sneak": "maneuver",
        "notice": "perception",
    }
    most_harm = 999

    def check_step(self, who: str, skill: str, difficulty: int) -> SkillTest:
        return SkillTest(who, cast(Skill, skill), difficulty, by_rule=True)

    def check_chance(self, board: LastWarBoard, who: str, skill: str, difficulty: int) -> float:
        return self.check_step(who, skill, difficulty).dice(board, board.fighters[who]).chance(difficulty)

    def harm_step(self, who: str, amount: int, cause: str) -> Harm:
        return Harm((who,), amount)

    def sneak_step(self, board: LastWarBoard, who: str, watcher: str, in_shadow: bool) -> Contest:
        edge: Edge = "advantage" if in_shadow else "neither"
        return Contest(who, "maneuver", edge=edge, rival=watcher, rival_skill="perception")

    def sneak_chance(self, board: LastWarBoard, who: str, watcher: str, in_shadow: bool) -> float:
        return self.sneak_step(board, who, watcher, in_shadow).chance(board)
