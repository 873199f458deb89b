"""Making a character, and growing one (PC-1)."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.common.orders import Several
from rules.common.wording import counted
from rules.engine.dice import Dice
from rules.engine.rolls import Modifier, Roll
from rules.engine.steps import Table
from rules.percentile.combat.board import BoardStep, FighterStep, PercentileBoard
from rules.percentile.combat.fighter import Fighter
from rules.percentile.sheet.model import Characteristics
from rules.percentile.sheet.skills import CHARACTERISTICS


class RollCharacteristics(FighterStep, frozen=True, tag="roll_characteristics"):
    def apply(self, board: PercentileBoard, table: Table, me: Fighter) -> None:
        base = (Modifier("Base", 20, "PC-1"),)
        rolls = table.roll(*[Roll(me.id, key, name, Dice(2, 10), base) for key, name in CHARACTERISTICS.items()])
        table.tell("PC-1", "{who} rolls for characteristics.", *rolls, who=me)
        rolled = Characteristics(*[roll.total for roll in rolls])
        me.take_sheet(replace(me.current_sheet(), characteristics=rolled), board.round)


class Award(BoardStep, frozen=True, tag="award"):
    whom: Several
    advances: Annotated[int, Meta(title="Advances each", ge=1, le=100)] = 5

    def run(self, board: PercentileBoard, table: Table) -> None:
        for fighter in board.living(self.whom):
            granted = min(fighter.sheet.advances_granted + self.advances, 9999)
            fighter.sheet = replace(fighter.sheet, advances_granted=granted)
            table.tell(
                "PC-1", "{who} earns {count}.", tone="good", who=fighter, count=counted(self.advances, "advance")
            )
