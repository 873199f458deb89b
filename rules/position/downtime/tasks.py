"""Asked checks, locks, traps and sneaking (PO-15)."""

from collections.abc import Sequence

from rules.common.checking.opposing import Rival
from rules.common.checking.own_options import own_options
from rules.common.checking.system_checks import SystemChecks, graded
from rules.common.fields import Field
from rules.position.combat.board import PositionBoard
from rules.position.combat.tactics import USUAL_FEAT
from rules.position.combat.unanswered import WORST
from rules.position.downtime.checks import Check, OpposedDraw
from rules.position.gm.harm import Harm
from rules.position.sheet.model import PROWESS, Sheet

_ABILITIES = (PROWESS, "Athletics", "Awareness", "Command", "Craft", "Lore", "Stealth", "Sway")


class AnyAbility(dict[str, str]):
    """It lists the usual Abilities, but any name is one (PO-15)."""

    def __missing__(self, name: str) -> str:
        return name

    def __contains__(self, name: object) -> bool:
        return bool(name)


class PositionChecks(SystemChecks[PositionBoard]):
    skills = AnyAbility({name: name for name in _ABILITIES})
    difficulties = graded("Difficulty {}", dict.fromkeys(range(1, 11), "") | {USUAL_FEAT: "usual"})
    usual_difficulty = USUAL_FEAT
    rule = "PO-15"
    usual_skills = {
        "pick": "Craft",
        "force": PROWESS,
        "find": "Awareness",
        "disarm": "Craft",
        "avoid": "Athletics",
        "sneak": "Stealth",
        "notice": "Awareness",
    }
    most_harm = WORST
    takes_own_skills = True

    def standing_in(self, sheet: Sheet, skill: str) -> tuple[str, str] | None:
        """An Ability is trained by its name, and then has a row of its own."""
        is_listed = any(one.name.casefold() == skill.casefold() for one in sheet.skills)
        return None if is_listed else ("Untrained. It can be learned as a new Ability", "")

    def check_step(self, who: str, skill: str, difficulty: int) -> Check:
        return Check(who, skill, difficulty)

    def check_chance(self, board: PositionBoard, who: str, skill: str, difficulty: int) -> float:
        return self.check_step(who, skill, difficulty).chance(board)

    def skills_on(self, board: PositionBoard) -> dict[str, str]:
        known = [ability.name for one in board.fighters.values() if one.is_open for ability in one.sheet.skills]
        return {name: name for name in (*super().skills_on(board), *known, "Another Ability")}

    def opposed_step(self, board: PositionBoard, who: str, skill: str, rival: Rival) -> Check | OpposedDraw:
        return OpposedDraw(who, skill, rival.id, rival.skill) if rival.id else Check(who, skill, rival.rating)

    def own_options(self, is_opposed: bool) -> Sequence[Field]:
        return own_options(Check, "edge") if is_opposed else own_options(Check, "edge", difficulty="Another Difficulty")

    def harm_step(self, who: str, amount: int, cause: str) -> Harm:
        """It is Fatigue, which spills over into Wounds (PO-13)."""
        return Harm((who,), 0, amount)

    def sneak_step(self, board: PositionBoard, who: str, watcher: str, in_shadow: bool) -> Check:
        draws = board.options.draws(board.fighters[watcher].sheet.rank_in(self.usual_skills["notice"]))
        return Check(who, "Stealth", draws if in_shadow else draws + 1)

    def sneak_chance(self, board: PositionBoard, who: str, watcher: str, in_shadow: bool) -> float:
        return self.check_chance(board, who, "Stealth", self.sneak_step(board, who, watcher, in_shadow).difficulty)
