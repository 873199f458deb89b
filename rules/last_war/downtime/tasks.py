"""Asked checks, locks, traps and sneaking (LW-1, LW-19)."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from rules.common.checking.opposing import Rival
from rules.common.checking.own_options import own_options
from rules.common.checking.system_checks import SystemChecks, graded
from rules.common.fields import Field
from rules.common.own_skills import skill_names
from rules.last_war.combat.board import LastWarBoard
from rules.last_war.combat.rolls import DEFAULT_TN
from rules.last_war.combat.tallies import TALLY_THRESHOLDS
from rules.last_war.downtime.checks import Contest, Edge, SkillTest
from rules.last_war.gm.harm import Harm
from rules.last_war.sheet.dice_ladder import SIZES
from rules.last_war.sheet.model import Sheet
from rules.last_war.sheet.sections import die_field
from rules.last_war.sheet.skills import AFFINITIES, AFFINITY_OF, SKILLS


class LastWarChecks(SystemChecks[LastWarBoard]):
    skills = skill_names({skill: skill.title() for skill in SKILLS}, AFFINITIES)
    takes_own_skills, skill_bases = True, {name: name.title() for name in AFFINITIES}
    difficulties = graded("TN {}", dict.fromkeys(range(2, 13), "") | {DEFAULT_TN: "usual"})
    usual_difficulty = DEFAULT_TN
    rule, opposed_type = "LW-3", Contest
    ratings = {str(size): f"two d{size}s" for size in SIZES}
    usual_rating = 8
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

    def training_fields(self, skill: str) -> Sequence[Field]:
        return [die_field(skill)]

    def trained_skills(self, sheet: Sheet) -> Iterable[str]:
        return [*sheet.skills, *sheet.tallies]

    def standing_in(self, sheet: Sheet, skill: str) -> tuple[str, str]:
        size, bank = sheet.dice[skill][0], sheet.tallies.get(skill, 0)
        return f"{AFFINITY_OF[skill].title()} · {bank} of {TALLY_THRESHOLDS[size]} Tallies", f"d{size}"

    def check_step(self, who: str, skill: str, difficulty: int) -> SkillTest:
        return SkillTest(who, skill, difficulty, by_rule=True)

    def check_chance(self, board: LastWarBoard, who: str, skill: str, difficulty: int) -> float:
        return self.check_step(who, skill, difficulty).chance(board)

    def asked_step(self, who: str, skill: str, difficulty: int) -> SkillTest:
        return SkillTest(who, skill, difficulty)

    def opposed_step(self, board: LastWarBoard, who: str, skill: str, rival: Rival) -> Contest:
        step = Contest(who, skill, rival=rival.id, rival_skill=rival.skill)
        return step if rival.id else replace(step, rival_die=rival.rating, rival_affinity=rival.rating)

    def own_options(self, is_opposed: bool) -> Sequence[Field]:
        ours = "hindrance", "edge", "extra"
        if not is_opposed:
            return own_options(SkillTest, *ours, tn="Another TN")
        theirs = "rival_hindrance", "rival_edge", "rival_extra", "defends", "hold"
        return own_options(Contest, *ours, *theirs, rival_affinity="A rating's Affinity die")

    def harm_step(self, who: str, amount: int, cause: str) -> Harm:
        return Harm((who,), amount)

    def sneak_step(self, board: LastWarBoard, who: str, watcher: str, in_shadow: bool) -> Contest:
        edge: Edge = "advantage" if in_shadow else "neither"
        return Contest(who, "maneuver", edge=edge, rival=watcher, rival_skill="perception")

    def sneak_chance(self, board: LastWarBoard, who: str, watcher: str, in_shadow: bool) -> float:
        return self.sneak_step(board, who, watcher, in_shadow).chance(board)
