"""Treatment: our rulings on PC-20 and PC-21."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.common.orders import Several, Who
from rules.common.wording import counted
from rules.engine.errors import Illegal
from rules.engine.steps import Table
from rules.percentile.combat.actions import needs_treating
from rules.percentile.combat.board import BoardStep, PairStep, PercentileBoard
from rules.percentile.combat.conditions import end_round, heal
from rules.percentile.combat.fighter import Fighter
from rules.percentile.combat.rolls import Test, roll_tests, skill_objection
from rules.percentile.downtime.checks import Difficulty, requested_test
from rules.percentile.presentation.odds import to_pass


def emergency(fighter: Fighter) -> str:
    """PC-19, PC-20: what the next few rounds' ends would make worse."""
    if fighter.life == "dead":
        return ""
    if fighter.bleeding:
        return "is Bleeding, and must be treated first."
    if not fighter.wounds and len(fighter.injuries) > fighter.sheet.bonus("toughness"):
        return "is dying of Critical Wounds, and must be treated first."
    return ""


def _treat(board: PercentileBoard, table: Table, test: Test, patient: Fighter) -> None:
    """Success stops all Bleeding, treats the worst Critical Wound, and brings round someone at 0 Wounds."""
    me, (tested,) = test.fighter, roll_tests(table, test)
    if not tested.result.success:
        table.tell("PC-20", "{who} fails to treat {whom}.", *tested.working, tone="miss", who=me, whom=patient)
        return
    patient.bleeding, injuries = 0, list(patient.injuries)
    if injuries:
        worst = max(injuries, key=lambda injury: ("none", "sore", "useless").index(injury.harm))
        injuries[injuries.index(worst)] = replace(worst, harm="none")
        patient.injuries = tuple(injuries)
    if not patient.wounds:
        heal(board, patient, 1)
    table.tell("PC-20", "{who} treats {whom}.", *tested.working, tone="good", who=me, whom=patient)


class Treat(PairStep, frozen=True, tag="treat"):
    """Treating someone in a fight, as an Action."""

    def between(self, board: PercentileBoard, table: Table, me: Fighter, target: Fighter) -> None:
        if needs_treating(target) and not skill_objection(me, "heal"):
            _treat(board, table, Test.of(board, me, "heal"), target)


class TreatBetweenFights(PairStep, frozen=True, tag="tend"):
    """Treating someone between fights."""

    who: Who
    target: Annotated[str, Meta(title="Patient", extra={"source": "patient"})]
    difficulty: Difficulty = 20

    def _test(self, board: PercentileBoard) -> Test:
        if self.target not in board.fighters or not needs_treating(board.fighters[self.target]):
            raise Illegal("That patient needs no treatment.")
        return requested_test(board, board.fighters[self.who], "heal", self.difficulty)

    def outlook(self, board: PercentileBoard) -> str:
        return f"{to_pass(self._test(board))} a Heal Test."

    def between(self, board: PercentileBoard, table: Table, me: Fighter, target: Fighter) -> None:
        _treat(board, table, self._test(board), target)


class BleedUntended(BoardStep, frozen=True, tag="linger"):
    whom: Several
    rounds: Annotated[int, Meta(ge=1, le=20)] = 1

    def run(self, board: PercentileBoard, table: Table) -> None:
        table.tell("PC-19", "Nobody helps for {rounds}.", rounds=counted(self.rounds, "round"))
        for _ in range(self.rounds):
            for fighter in board.living(self.whom):
                end_round(board, table, fighter)
