"""A handling Test on the road (LW-86)."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.common.fields import Choices
from rules.engine.errors import Illegal
from rules.engine.steps import Table
from rules.last_war.combat.board import LastWarBoard
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.rolls import DEFAULT_TN, CheckDice
from rules.last_war.combat.vehicles import keep_marks
from rules.last_war.downtime.checks import TargetNumber, describe_odds
from rules.last_war.downtime.companions import companion_as_fighter, save_companion
from rules.last_war.downtime.trade_step import TaskStep, attempt_task
from rules.last_war.sheet.items import Vehicle, strikes_in
from rules.last_war.sheet.model import Sheet
from rules.last_war.sheet.transport import beasts_of, haulage, vehicles_of


def transports(sheet: Sheet) -> Choices:
    """The sound vehicles by their things' keys, and the living mounts by theirs."""
    sound = [(thing.key, thing.name) for thing, one in vehicles_of(sheet) if strikes_in(thing.wear) < one.integrity]
    return [*sound, *[(key, sheet.companions[key].name) for key in beasts_of(sheet)]]


class HandlingTest(TaskStep, frozen=True, tag="handling_test"):
    transport: Annotated[str, Meta(title="Mount or vehicle", extra={"source": "transport"})]
    tn: Annotated[TargetNumber | None, Meta(title="TN", description="Leave it empty to use its own.")] = None

    def _vehicle(self, sheet: Sheet) -> Vehicle | None:
        return sheet.things[self.transport].entry_as(Vehicle) if self.transport in sheet.things else None

    def _test(self, board: LastWarBoard) -> tuple[CheckDice, int]:
        fighter = self.actor(board)
        if self.transport not in dict(transports(fighter.sheet)):
            raise Illegal(f"{fighter.name} has no such mount or vehicle that is fit to travel.")
        vehicle = self._vehicle(fighter.sheet)
        tn = self.tn or (vehicle.handling_tn if vehicle else DEFAULT_TN)
        laden = replace(self, hindrance=self.hindrance + haulage(fighter.sheet).hindrance)
        return laden.check(board, vehicle.handling if vehicle else "maneuver", tn), tn

    def outlook(self, board: LastWarBoard) -> str:
        odds, sheet = describe_odds(*self._test(board)), self.actor(board).sheet
        load = f" The load is {steps} Hindrance." if (steps := haulage(sheet).hindrance) else ""
        return f"{odds}{load} A failure {'marks' if self._vehicle(sheet) else 'tires'} it."

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        (dice, tn), name = self._test(board), dict(transports(fighter.sheet))[self.transport]
        if attempt_task(board, table, fighter, dice, tn, "LW-86", f"handles {name}"):
            return
        if vehicle := self._vehicle(fighter.sheet):
            marks = strikes_in(fighter.sheet.things[self.transport].wear)
            keep_marks(fighter, vehicle.id, marks, marks + 1)
            text = "{name} breaks down." if marks + 1 >= vehicle.integrity else "{name} takes a mark."
        else:
            beast = companion_as_fighter(fighter.sheet.companions[self.transport])
            beast.fatigue = min(beast.fatigue + 1, beast.sheet.endurance + 2)
            save_companion(fighter, self.transport, beast)
            text = "{name} takes 1 Fatigue."
        table.tell("LW-86", text, tone="hit", name=name)
