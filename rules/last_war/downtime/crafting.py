"""Crafting projects (LW-71)."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.common.things import Thing, in_order
from rules.common.wording import counted
from rules.engine.errors import Illegal
from rules.engine.steps import Table
from rules.last_war.combat.board import LastWarBoard
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.rolls import DEFAULT_TN
from rules.last_war.downtime import goods, money, renown
from rules.last_war.downtime.checks import TargetNumber, describe_odds
from rules.last_war.downtime.trade_step import TaskStep, TradeStep, attempt_task, task_check, today
from rules.last_war.sheet.career import GOLD, CraftingProject
from rules.last_war.sheet.items import Resource
from rules.last_war.sheet.model import Sheet

_MATERIALS_HELP = "Their full price counts towards the cost, and only what is needed is used."


def raw_materials(sheet: Sheet) -> list[Thing]:
    """Resources, and whatever else has a price and is no item of the catalogue."""
    return [
        thing
        for thing in in_order(sheet.things)
        if thing.unit_price and (not thing.entry or thing.kind == Resource.kind)
    ]


def require_free_workday(board: LastWarBoard, fighter: Fighter) -> None:
    if fighter.sheet.career.worked == today(board):
        raise Illegal(f"{fighter.name} has already put in today's work.")


class SetProject(TradeStep, frozen=True, tag="set_project"):
    item: Annotated[str, Meta(title="It makes", extra={"source": "makeable"})] = ""
    name: Annotated[str, Meta(title="Or something else, called", max_length=60)] = ""
    cost: Annotated[int, Meta(title="Cost in Gold, paid now", ge=0, le=1_000_000)] = 0
    days: Annotated[int, Meta(title="Successful workdays", ge=1, le=365)] = 3
    tn: Annotated[TargetNumber, Meta(title="Daily TN")] = DEFAULT_TN
    materials: Annotated[
        tuple[str, ...], Meta(title="Made from", description=_MATERIALS_HELP, extra={"source": "material"})
    ] = ()

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        name = goods.catalogue_item(board, self.item).name if self.item else " ".join(self.name.split())
        if not name:
            raise Illegal("Choose what the project makes, or name it.")
        if craft := fighter.sheet.career.craft:
            raise Illegal(f"{fighter.name} must first finish or abandon {craft.name}.")
        task_check(board, fighter, "crafting", self.tn)
        text = f"{{who}} begins to make {{name}}: {self.days} × a workday at TN {self.tn}."
        table.tell("LW-71", text, who=fighter, name=name)
        owed = self._use_materials(table, fighter, name)
        money.pay(table, fighter, owed * GOLD, f"Crafting {name}")
        money.revise_career(fighter, craft=CraftingProject(name, self.days, self.tn, self.item, cost=self.cost))

    def _use_materials(self, table: Table, fighter: Fighter, name: str) -> int:
        """Returns the Gold that is still owed."""
        owed, held = self.cost, {thing.key: thing for thing in raw_materials(fighter.sheet)}
        if not held.keys() >= set(self.materials):
            raise Illegal(f"{fighter.name} doesn't carry all of those materials.")
        if self.materials and not owed:
            raise Illegal("Give the project a cost, which says how much of the materials it takes.")
        for thing in sorted((held[key] for key in set(self.materials)), key=lambda one: (one.unit_price, one.key)):
            if count := min(thing.count, -(-owed // thing.unit_price)):
                used, worth = thing.counted(count), count * thing.unit_price
                goods.give_up(fighter, used, f"{fighter.name} begins to make {name}")
                table.tell("LW-71", f"It takes {{what}}, worth {worth:,} G.", tone="quiet", what=used.label)
                owed = max(0, owed - worth)
        return owed


def _current_project(fighter: Fighter) -> CraftingProject:
    if (craft := fighter.sheet.career.craft) is None:
        raise Illegal(f"{fighter.name} has no crafting project. The GM sets one.")
    return craft


class CraftDay(TaskStep, frozen=True, tag="craft"):
    def outlook(self, board: LastWarBoard) -> str:
        craft = _current_project(fighter := self.actor(board))
        require_free_workday(board, fighter)
        chance = describe_odds(self.check(board, "crafting", craft.tn), craft.tn)
        return f"{craft.name}, {craft.done} of {counted(craft.days, 'day')} done. {chance}"

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        require_free_workday(board, fighter)
        craft = _current_project(fighter)
        check, task = self.check(board, "crafting", craft.tn), f"works on day {craft.done + 1} of {craft.name}"
        done = craft.done + attempt_task(board, table, fighter, check, craft.tn, "LW-71", task)
        money.revise_career(
            fighter, worked=today(board), craft=replace(craft, done=done) if done < craft.days else None
        )
        if done >= craft.days:
            table.tell("LW-71", "{who} finishes {name}.", tone="good", who=fighter, name=craft.name)
            item = goods.catalogue(board).get(craft.item)
            made = Thing.of(item) if item else Thing(craft.name, price=craft.cost or None)
            goods.gain_in_hand(fighter, made, f"{fighter.name} finishes {craft.name}")
            renown.rise_if_due(board, table, fighter)


class AbandonProject(TradeStep, frozen=True, tag="abandon_project"):
    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        table.tell("LW-71", "{who} abandons {name}.", who=fighter, name=_current_project(fighter).name)
        money.revise_career(fighter, craft=None)
