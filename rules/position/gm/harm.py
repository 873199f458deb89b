"""Harm and recovery by the WorldKeeper's word, in a combat or between two (PO-13)."""

from typing import Annotated

from msgspec import Meta

from rules.common.abilities.durations import after_rest
from rules.common.orders import Several
from rules.common.refereeing.harm import HarmStep, HealStep
from rules.engine.events import SECRET
from rules.engine.steps import Table
from rules.position.combat.board import PositionBoard
from rules.position.combat.damage import take_harm
from rules.position.combat.edges import regain_reserve
from rules.position.combat.fighter import Fighter
from rules.position.combat.track import harm_in_words
from rules.position.combat.unanswered import WORST
from rules.position.sheet.model import Tally

Amount = Annotated[int, Meta(ge=0, le=WORST)]


class Harm(HarmStep[PositionBoard, Fighter], frozen=True, tag="harm"):
    whom: Several
    wounds: Amount = 1
    fatigue: Amount = 0

    reaches_the_dead = True

    def apply(self, board: PositionBoard, table: Table, fighter: Fighter) -> None:
        harm = harm_in_words(self.wounds, self.fatigue)
        take_harm(table, fighter, self.wounds, self.fatigue, "PO-13", "{who} faces {harm}.", harm=harm)


class Recover(HealStep[PositionBoard, Fighter], frozen=True, tag="recover"):
    whom: Several
    all_fatigue: Annotated[bool, Meta(title="Clear all Fatigue")] = True
    fatigue: Annotated[Tally, Meta(title="Or this much Fatigue")] = 0
    wounds: Annotated[Amount, Meta(title="Wounds to clear")] = 0

    reaches_the_dead = True

    def restore(self, board: PositionBoard, fighter: Fighter) -> None:
        fighter.fatigue = 0 if self.all_fatigue else max(0, fighter.fatigue - self.fatigue)
        fighter.wounds = max(0, fighter.wounds - self.wounds)

    def report(self, table: Table, fighter: Fighter) -> None:
        table.tell("PO-13", "{who} recovers.", tone="good" if fighter.is_open else SECRET, who=fighter)

    def apply(self, board: PositionBoard, table: Table, fighter: Fighter) -> None:
        super().apply(board, table, fighter)
        if self.all_fatigue and not board.round:
            after_rest(board, table, fighter, is_long=self.wounds > 0)
            if self.wounds:
                regain_reserve(board, table, fighter, 1)
