"""A trial that someone asks for, in a fight or out of one (MA-5)."""

from typing import Annotated

from msgspec import Meta

from rules.common.orders import Who
from rules.engine.board import GM
from rules.engine.errors import Illegal
from rules.engine.odds import percent
from rules.engine.rolls import Modifier, Rolled, Sum
from rules.engine.steps import Table
from rules.mastery.combat.board import FighterStep, MasteryBoard
from rules.mastery.combat.bonuses import RollAgainstDc
from rules.mastery.combat.fighter import Fighter
from rules.mastery.combat.rolls import (
    chance_to_pass,
    is_all_ones,
    mastery_dc,
    passes,
    roll_trial,
    secret_dc,
    trial_roll,
)
from rules.mastery.combat.trauma_rolls import roll_trauma
from rules.mastery.sheet.dice_ladder import DiceEffect
from rules.mastery.sheet.terms import ATTRIBUTES, MASTERIES, SKILLS, Attribute, Faculty, title

_SECOND_DIE_CHOICES = {"": "The same again"} | {
    name: title(name) for names in (ATTRIBUTES, *MASTERIES.values()) for name in names
}
DC = Annotated[int, Meta(title="DC", ge=0, le=99)]


class Trial(FighterStep, frozen=True, tag="trial"):
    who: Who
    attribute: Attribute = "perception"
    second: Annotated[str, Meta(title="Second die", extra={"choices": _SECOND_DIE_CHOICES})] = ""
    dc: DC = 6
    modifier: Annotated[int, Meta(ge=-30, le=30)] = 0
    use: Annotated[Faculty | None, Meta(title="It depends on", description="Traumas count by this.")] = None
    effects: tuple[DiceEffect, ...] = ()
    resists: Annotated[bool, Meta(title="It is a save against a spell's or a hazard's damage")] = False

    def _roll(self, me: Fighter) -> RollAgainstDc:
        sheet, second = me.sheet, self.second or self.attribute
        steps = sheet.tier(self.attribute), sheet.tier(second) if second in ATTRIBUTES else sheet.mastery(second)
        uses = [self.use or ""]
        if self.attribute == "charisma" and self.use != "intimidation":
            uses.append("charisma")
        modifiers = (Modifier("Circumstance", self.modifier, "MA-5"), *sheet.body.trial_penalties(uses))
        name = " and ".join(map(title, dict.fromkeys([self.attribute, second])))
        about = tuple(dict.fromkeys([self.attribute, second, *(["save"] if self._is_save() else [])]))
        return trial_roll(me, "trial", name, steps, modifiers, self.effects, about)

    def _is_save(self) -> bool:
        return self.resists

    def _lacks_the_sense(self, me: Fighter) -> bool:
        return (self.use == "hearing" and me.is_deaf) or (self.use == "sight" and me.is_blind)

    def _dc(self, board: MasteryBoard) -> int:
        return self.dc

    def _report(self, board: MasteryBoard, table: Table, me: Fighter, rolled: Rolled) -> None:
        text = "{who} passes a trial at DC {dc}." if board.passed else "{who} fails a trial at DC {dc}."
        table.tell("MA-5", text, rolled, tone="good" if board.passed else "", who=me, dc=self.dc)

    def chance(self, board: MasteryBoard) -> float:
        me = board.fighters[self.who]
        if not me.is_up:
            raise Illegal(f"{me.name} isn't conscious.")
        dc = self._dc(board)
        return 0 if self._lacks_the_sense(me) else chance_to_pass(me, self._roll(me), dc)

    def outlook(self, board: MasteryBoard) -> str:
        me, share = board.fighters[self.who], self.chance(board)
        if self._lacks_the_sense(me):
            return "It fails for certain."
        return f"{self._roll(me).formula}: {percent(share)} to pass"

    def apply(self, board: MasteryBoard, table: Table, me: Fighter) -> None:
        if self._lacks_the_sense(me):
            board.passed = False
            table.tell("MA-33", "{who} lacks that sense, and fails.", who=me)
            return
        rolled = roll_trial(board, table, me, self._roll(me), self._dc(board))
        board.passed = passes(rolled, self._dc(board))
        self._report(board, table, me, rolled)
        if self.resists and is_all_ones(rolled) and board.options.trauma != "realistic":
            roll_trauma(board, table, me)


class SaveTrial(Trial, frozen=True, tag="save_trial"):
    """A trial to resist an ability, or to be rid of a condition (MA-44)."""

    def _is_save(self) -> bool:
        return True

    def _report(self, board: MasteryBoard, table: Table, me: Fighter, rolled: Rolled) -> None:
        dc = Sum(GM, "DC", (Modifier("The ability", self.dc, "MA-44"),), private=True)
        table.tell("MA-44", "{who} saves." if board.passed else "{who} fails to save.", rolled, dc, who=me)


class OpposedTrial(Trial, frozen=True, tag="opposed_trial"):
    """A trial against a rival's Mastery DC. Meeting it is enough, so a tie goes to whoever rolls."""

    rival: str = ""
    rival_skill: str = "perception"

    def _rivals_dc(self, board: MasteryBoard) -> Sum:
        rival, skill = board.fighters[self.rival], self.rival_skill
        if skill in SKILLS:
            dc = mastery_dc(rival, skill, SKILLS[skill])
        else:
            dc = secret_dc(rival, f"{title(skill)}, twice", 2 * rival.sheet.tier(skill), "MA-5")
        least = board.options.least_rival_dc
        return dc if dc.total >= least else secret_dc(rival, "The least for a rival", least, "MA-5")

    def _dc(self, board: MasteryBoard) -> int:
        return self._rivals_dc(board).total

    def _report(self, board: MasteryBoard, table: Table, me: Fighter, rolled: Rolled) -> None:
        verb, tone = ("wins", "good") if board.passed else ("loses", "miss")
        words = {"who": me, "verb": verb, "whom": board.fighters[self.rival]}
        table.tell("MA-5", "{who} {verb} a trial against {whom}.", rolled, self._rivals_dc(board), tone=tone, **words)
