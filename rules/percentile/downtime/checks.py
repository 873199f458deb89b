"""Tests that are asked for on a form (PC-2, PC-3)."""

from typing import Annotated

from msgspec import Meta

from rules.common.orders import Who
from rules.engine.errors import Illegal
from rules.engine.odds import over, percent
from rules.engine.rolls import Modifier, Roll, Sum
from rules.engine.steps import Table
from rules.percentile.combat.board import FighterStep, PercentileBoard
from rules.percentile.combat.fighter import Fighter
from rules.percentile.combat.rolls import D100, Result, Test, judge, roll_tests, skill_objection
from rules.percentile.presentation.odds import pass_chance, results, results_at, to_pass
from rules.percentile.sheet.skills import TESTABLE

Difficulty = Annotated[int, Meta(ge=-30, le=60, description="From +60, very easy, to −30, very hard.")]
Ability = Annotated[str, Meta(title="Skill or characteristic", extra={"choices": TESTABLE})]


def requested_test(board: PercentileBoard, fighter: Fighter, skill: str, difficulty: int = 0) -> Test:
    if why_not := skill_objection(fighter, skill) if skill in TESTABLE else f"There is no skill called {skill}.":
        raise Illegal(why_not)
    return Test.of(board, fighter, skill, Modifier("Difficulty", difficulty, "PC-2"))


class SimpleTest(FighterStep, frozen=True, tag="test"):
    who: Who
    skill: Ability = "perception"
    difficulty: Difficulty = 0

    def chance(self, board: PercentileBoard) -> float:
        return pass_chance(requested_test(board, board.fighters[self.who], self.skill, self.difficulty))

    def outlook(self, board: PercentileBoard) -> str:
        test = requested_test(board, board.fighters[self.who], self.skill, self.difficulty)
        return f"{to_pass(test)}: the target is {test.target}."

    def apply(self, board: PercentileBoard, table: Table, me: Fighter) -> None:
        (tested,) = roll_tests(table, requested_test(board, me, self.skill, self.difficulty))
        board.passed = tested.result.success
        verb, tone = ("passes", "good") if board.passed else ("fails", "miss")
        text = "{who} {verb} the {skill} Test."
        table.tell("PC-2", text, *tested.working, tone=tone, who=me, verb=verb, skill=TESTABLE[self.skill])


class OpposedTest(FighterStep, frozen=True, tag="opposed_test"):
    who: Who
    skill: Ability = "charm"
    difficulty: Difficulty = 0
    rival: Annotated[
        str, Meta(description="Choose None for a stranger who has no sheet.", extra={"source": "combatant"})
    ] = ""
    rival_skill: Annotated[str, Meta(title="The rival's skill", extra={"choices": TESTABLE})] = "cool"
    stranger: Annotated[int, Meta(title="A stranger's target", ge=0, le=200)] = 35

    def _theirs(self, board: PercentileBoard) -> Test | None:
        if self.rival == self.who:
            raise Illegal("Nobody can oppose their own Test.")
        return (
            requested_test(board, board.fighters[self.rival], self.rival_skill)
            if self.rival in board.fighters
            else None
        )

    def _ours(self, board: PercentileBoard) -> Test:
        return requested_test(board, board.fighters[self.who], self.skill, self.difficulty)

    def chance(self, board: PercentileBoard) -> float:
        ours, theirs = self._ours(board), self._theirs(board)
        against = results(theirs) if theirs else results_at(board.options, self.stranger)
        return over(Result.beats, results(ours), against).get(True, 0)

    def outlook(self, board: PercentileBoard) -> str:
        ours, theirs = self._ours(board), self._theirs(board)
        against = theirs.target if theirs else self.stranger
        return f"{percent(self.chance(board))} to win: a target of {ours.target} against {against}."

    def apply(self, board: PercentileBoard, table: Table, me: Fighter) -> None:
        test, rivals_test = self._ours(board), self._theirs(board)
        if rivals_test:
            ours, theirs = roll_tests(table, test, rivals_test)
            against, working = theirs.result, theirs.working
        else:
            (ours,), (rolled,) = (
                roll_tests(table, test),
                table.roll(Roll(me.id, "stranger", "The stranger's roll", D100)),
            )
            against = judge(board.options, self.stranger, rolled.raw)
            working = rolled, Sum(me.id, "The stranger's SL", (Modifier("SL", against.sl, "PC-2"),))
        board.passed = ours.result.beats(against)
        if rivals_test:
            (rivals_test.fighter if board.passed else me).advantage = 0
        elif not board.passed:
            me.advantage = 0
        verb, tone = ("wins", "good") if board.passed else ("loses", "miss")
        words = {"who": me, "verb": verb, "skill": TESTABLE[self.skill], "whom": board.fighters.get(self.rival)}
        text = "{who} {verb} an Opposed {skill} Test" + (" against {whom}." if rivals_test else ".")
        table.tell("PC-3", text, *ours.working, *working, tone=tone, **words)
