"""Asked checks, locks, traps, sneaking and ambushes (MA-5, MA-7)."""

from collections.abc import Collection, Iterable, Sequence
from typing import cast

from msgspec.structs import replace

from rules.common.checking.opposing import Rival
from rules.common.checking.own_options import own_options
from rules.common.checking.system_checks import SystemChecks, graded, with_trait
from rules.common.documents import typed
from rules.common.fields import Field
from rules.common.own_skills import skill_names
from rules.common.setup import Entrant, Setup
from rules.mastery.combat.board import MasteryBoard
from rules.mastery.combat.rolls import mastery_dc
from rules.mastery.downtime.checks import OpposedTrial, Trial
from rules.mastery.gm.harm import Harm
from rules.mastery.sheet.model import Sheet
from rules.mastery.sheet.options import USUAL_DC
from rules.mastery.sheet.sections import mastery_field
from rules.mastery.sheet.terms import ATTRIBUTES, SKILLS, Attribute, title


def _stealth(entrant: Entrant) -> int:
    sheet = typed(entrant.sheet, Sheet)
    return sheet.nature.ambush or sheet.mastery("stealth") + sheet.tier("agility")


class MasteryChecks(SystemChecks[MasteryBoard]):
    skills = skill_names({name: title(name) for name in (*SKILLS, *ATTRIBUTES)}, ATTRIBUTES)
    takes_own_skills, skill_bases = True, {name: title(name) for name in ATTRIBUTES}
    training_section = "masteries"
    difficulties = graded("DC {}", dict.fromkeys(range(3, 17), "") | {USUAL_DC: "usual"})
    usual_difficulty = USUAL_DC
    rule = "MA-5"
    usual_skills = {
        "pick": "agility",
        "force": "strength",
        "find": "perception",
        "disarm": "agility",
        "avoid": "agility",
        "sneak": "stealth",
        "notice": "perception",
    }

    def training_fields(self, skill: str) -> Sequence[Field]:
        return [mastery_field(skill)]

    def trained_skills(self, sheet: Sheet) -> Iterable[str]:
        return sheet.masteries

    def standing_in(self, sheet: Sheet, skill: str) -> tuple[str, str]:
        return f"With {title(SKILLS[skill])}", str(sheet.mastery(skill))

    def check_step(self, who: str, skill: str, difficulty: int) -> Trial:
        if skill in SKILLS:
            return Trial(who, SKILLS[skill], skill, difficulty)
        return Trial(who, cast(Attribute, skill), dc=difficulty)

    def check_chance(self, board: MasteryBoard, who: str, skill: str, difficulty: int) -> float:
        return self.check_step(who, skill, difficulty).chance(board)

    def opposed_step(self, board: MasteryBoard, who: str, skill: str, rival: Rival) -> Trial:
        trial = self.check_step(who, skill, rival.rating)
        if not rival.id:
            return trial
        return OpposedTrial(who, trial.attribute, trial.second, rival=rival.id, rival_skill=rival.skill)

    def own_options(self, is_opposed: bool) -> Sequence[Field]:
        exact = {} if is_opposed else {"dc": "Another DC"}
        overriding = {"attribute": "First die", "second": "Second die"} | exact
        return own_options(Trial, "modifier", "use", "effects", "resists", **overriding)

    def harm_step(self, who: str, amount: int, cause: str) -> Harm:
        return Harm(who, amount)

    def sneak_step(self, board: MasteryBoard, who: str, watcher: str, in_shadow: bool) -> Trial:
        dc = max(board.options.least_rival_dc, mastery_dc(board.fighters[watcher], "tracking", "perception").total)
        return Trial(who, "agility", "stealth", dc, board.options.shadow_bonus if in_shadow else 0)

    def sneak_chance(self, board: MasteryBoard, who: str, watcher: str, in_shadow: bool) -> float:
        return self.sneak_step(board, who, watcher, in_shadow).chance(board)

    def with_surprise(self, setup: Setup, unaware: Collection[str], ambushers: Collection[str] = ()) -> Setup:
        """The stealthiest ambusher leads, and so sets the DC. Whoever on the other side had noticed is forewarned."""
        setup = super().with_surprise(setup, unaware)
        caught = {one.side for one in setup.entrants if one.id in unaware}
        lurking = [one for one in setup.entrants if one.id in ambushers and one.side not in caught]
        if not (caught and lurking):
            return setup
        leader = max(lurking, key=_stealth)

        def marked(one: Entrant) -> Entrant:
            if one is leader:
                return with_trait(one, "ambusher")
            return with_trait(one, "forewarned") if one.side in caught and "unaware" not in one.traits else one

        return replace(setup, entrants=tuple(map(marked, setup.entrants)))
