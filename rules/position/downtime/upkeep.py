"""Repairing armor, and changing Reserve and capacities."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.common.orders import Several
from rules.engine.errors import Illegal
from rules.engine.events import SECRET
from rules.engine.steps import Table
from rules.position.combat.board import BoardStep, PositionBoard
from rules.position.combat.fighter import Fighter
from rules.position.combat.track import harm_in_words
from rules.position.sheet.model import MOST


def _tone(fighter: Fighter) -> str:
    return "good" if fighter.is_open else SECRET


def has_worn_armor(fighter: Fighter) -> bool:
    armor = fighter.sheet.gear.armor
    return bool(armor and fighter.armor != "intact" and armor.condition not in (fighter.armor, "broken"))


class Repair(BoardStep, frozen=True, tag="repair"):
    """Restores armor to the condition in which it came (PO-12)."""

    whom: Several

    def run(self, board: PositionBoard, table: Table) -> None:
        worn = filter(has_worn_armor, board.named(self.whom))
        mendable = [(one, armor) for one in worn if (armor := one.sheet.gear.armor)]
        if not mendable:
            raise Illegal("None of them has damaged armor.")
        for fighter, armor in mendable:
            fighter.armor = armor.condition
            table.tell("PO-12", "{who}'s armor is repaired.", tone=_tone(fighter), who=fighter)


class ChangeReserve(BoardStep, frozen=True, tag="reserve"):
    """Spends or gains Reserve (PO-1)."""

    whom: Several
    change: Annotated[int, Meta(ge=-MOST, le=MOST, description="Below 0 to spend it.")] = -1

    def run(self, board: PositionBoard, table: Table) -> None:
        for fighter in board.named(self.whom):
            if (reserve := fighter.sheet.reserve + self.change) < 0:
                raise Illegal(f"{fighter.name} has only {fighter.sheet.reserve} Reserve.")
            fighter.sheet = replace(fighter.sheet, reserve=min(reserve, MOST))
            text = "{who} spends Reserve." if self.change < 0 else "{who} gains Reserve."
            table.tell("PO-1", text, tone=_tone(fighter), who=fighter)


class SetCapacities(BoardStep, frozen=True, tag="capacities"):
    whom: Several
    fatigue: Annotated[int, Meta(title="Fatigue capacity", ge=1, le=20)] = 6
    wounds: Annotated[int, Meta(title="Wound capacity", ge=1, le=20)] = 3

    def run(self, board: PositionBoard, table: Table) -> None:
        for fighter in board.named(self.whom):
            nature = replace(fighter.sheet.nature, fatigue_capacity=self.fatigue, wound_capacity=self.wounds)
            fighter.take_sheet(replace(fighter.current_sheet(), nature=nature), board.round)
            table.tell("PO-13", "{who} can bear {most}.", who=fighter, most=harm_in_words(self.wounds, self.fatigue))
