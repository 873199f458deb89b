"""Repairing an item (LW-71)."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.common.things import Thing, added, without
from rules.engine.errors import Illegal
from rules.engine.steps import Table
from rules.last_war.combat.board import LastWarBoard
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.rolls import DEFAULT_TN
from rules.last_war.downtime.checks import describe_odds
from rules.last_war.downtime.trade_step import TaskStep, attempt_task
from rules.last_war.sheet.gear import GEAR, with_strikes
from rules.last_war.sheet.items import strikes_in
from rules.last_war.sheet.model import Sheet


def damaged_things(sheet: Sheet) -> list[Thing]:
    return [thing for thing in GEAR.everything(sheet) if strikes_in(thing.wear)]


def _mended(sheet: Sheet, thing: Thing) -> Sheet:
    """One is mended however many are alike, and one in use comes first."""
    if any(used.key == thing.key for _, used in GEAR.in_use(sheet)):
        return with_strikes(sheet, thing.entry_id, 0)
    whole = replace(thing, count=1, wear={name: figure for name, figure in thing.wear.items() if name != "strikes"})
    return replace(sheet, things=added(without(sheet.things, thing.key), whole))


class Repair(TaskStep, frozen=True, tag="repair"):
    item: Annotated[str, Meta(extra={"source": "damaged_item"})]
    """A thing's key, or its entry's id."""
    equipped: Annotated[bool, Meta(title="Tools and materials are at hand")] = True

    def _thing(self, board: LastWarBoard) -> Thing:
        if not self.equipped:
            raise Illegal("A repair needs tools and materials.")
        for thing in damaged_things(self.actor(board).sheet):
            if self.item in (thing.key, thing.entry_id):
                return thing
        raise Illegal("That has no strike to repair.")

    def outlook(self, board: LastWarBoard) -> str:
        self._thing(board)
        return describe_odds(self.check(board, "crafting", DEFAULT_TN), DEFAULT_TN)

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        thing, check = self._thing(board), self.check(board, "crafting", DEFAULT_TN)
        if attempt_task(board, table, fighter, check, DEFAULT_TN, "LW-71", f"works to repair {thing.name}"):
            fighter.take_sheet(_mended(fighter.current_sheet(), thing), 0)
            table.tell("LW-71", "{item} is whole again.", tone="good", item=thing.name)
