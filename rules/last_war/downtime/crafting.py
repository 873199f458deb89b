"""Repairs and crafting projects (LW-71)."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.common.things import Thing, added, without
from rules.engine.errors import Illegal
from rules.engine.steps import Table
from rules.last_war.combat.board import LastWarBoard
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.rolls import DEFAULT_TN
from rules.last_war.downtime import goods, money, renown
from rules.last_war.downtime.checks import TargetNumber, describe_odds
from rules.last_war.downtime.trade_step import TradeStep, attempt_task, task_check, today
from rules.last_war.sheet.career import GOLD, CraftingProject
from rules.last_war.sheet.gear import with_strikes
from rules.last_war.sheet.items import Item, strikes_in
from rules.last_war.sheet.model import Sheet


def damaged_items(sheet: Sheet) -> dict[str, Item]:
    """Those in use by their ids, and those stowed by their things' keys."""
    in_use = {item.id: item for item in sheet.gear.in_slots if sheet.vitals.strikes.get(item.id)}
    return in_use | {key: item for key, item in sheet.stowed.items() if strikes_in(sheet.things[key].wear)}


def _mended(sheet: Sheet, which: str) -> Sheet:
    if which not in sheet.things:
        return with_strikes(sheet, which, 0)
    return replace(sheet, things=added(without(sheet.things, which), replace(sheet.things[which], count=1, wear={})))


def require_free_workday(board: LastWarBoard, fighter: Fighter) -> None:
    if fighter.sheet.career.worked == today(board):
        raise Illegal(f"{fighter.name} has already put in today's work.")


class Repair(TradeStep, frozen=True, tag="repair"):
    item: Annotated[str, Meta(extra={"source": "damaged_item"})]
    equipped: Annotated[bool, Meta(title="Tools and materials are at hand")] = True

    def _item(self, board: LastWarBoard) -> Item:
        if not self.equipped:
            raise Illegal("A repair needs tools and materials.")
        if (item := damaged_items(self.actor(board).sheet).get(self.item)) is None:
            raise Illegal("That has no strike to repair.")
        return item

    def outlook(self, board: LastWarBoard) -> str:
        self._item(board)
        return describe_odds(task_check(board, self.actor(board), "crafting", DEFAULT_TN), DEFAULT_TN)

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        item, check = self._item(board), task_check(board, fighter, "crafting", DEFAULT_TN)
        if attempt_task(board, table, fighter, check, DEFAULT_TN, "LW-71", f"works on {item.name}"):
            fighter.take_sheet(_mended(fighter.current_sheet(), self.item), 0)
            table.tell("LW-71", "{item} is whole again.", tone="good", item=item.name)


class SetProject(TradeStep, frozen=True, tag="set_project"):
    item: Annotated[str, Meta(title="It makes", extra={"source": "makeable"})] = ""
    name: Annotated[str, Meta(title="Or something else, called", max_length=60)] = ""
    cost: Annotated[int, Meta(title="Gold, paid now", ge=0, le=1_000_000)] = 0
    days: Annotated[int, Meta(title="Successful workdays", ge=1, le=365)] = 3
    tn: Annotated[TargetNumber, Meta(title="Daily TN")] = DEFAULT_TN

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        name = goods.catalogue_item(board, self.item).name if self.item else " ".join(self.name.split())
        if not name:
            raise Illegal("Choose what the project makes, or name it.")
        if craft := fighter.sheet.career.craft:
            raise Illegal(f"{fighter.name} must first finish or abandon {craft.name}.")
        task_check(board, fighter, "crafting", self.tn)
        text = f"{{who}} begins to make {{name}}: {self.days} × a workday at TN {self.tn}."
        table.tell("LW-71", text, who=fighter, name=name)
        money.pay(table, fighter, self.cost * GOLD, f"Crafting {name}")
        money.revise_career(fighter, craft=CraftingProject(name, self.days, self.tn, self.item))


def _current_project(fighter: Fighter) -> CraftingProject:
    if (craft := fighter.sheet.career.craft) is None:
        raise Illegal(f"{fighter.name} has no crafting project. The GM sets one.")
    return craft


class CraftDay(TradeStep, frozen=True, tag="craft"):
    def outlook(self, board: LastWarBoard) -> str:
        craft = _current_project(fighter := self.actor(board))
        require_free_workday(board, fighter)
        chance = describe_odds(task_check(board, fighter, "crafting", craft.tn), craft.tn)
        return f"{craft.name}, {craft.done} of {craft.days} days done. {chance}"

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        require_free_workday(board, fighter)
        craft = _current_project(fighter)
        check, task = task_check(board, fighter, "crafting", craft.tn), f"works on day {craft.done + 1} of {craft.name}"
        done = craft.done + attempt_task(board, table, fighter, check, craft.tn, "LW-71", task)
        money.revise_career(
            fighter, worked=today(board), craft=replace(craft, done=done) if done < craft.days else None
        )
        if done >= craft.days:
            table.tell("LW-71", "{who} finishes {name}.", tone="good", who=fighter, name=craft.name)
            if item := goods.catalogue(board).get(craft.item):
                goods.gain_item(table, fighter, item, 1, "Crafted")
            else:
                goods.gain(fighter, Thing(craft.name), "Crafted")
            renown.rise_if_due(board, table, fighter)


class AbandonProject(TradeStep, frozen=True, tag="abandon_project"):
    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        table.tell("LW-71", "{who} abandons {name}.", who=fighter, name=_current_project(fighter).name)
        money.revise_career(fighter, craft=None)
