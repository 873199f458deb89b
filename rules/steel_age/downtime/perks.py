"""Using a perk's action between fights (SA-113)."""

from typing import Annotated

from msgspec import Meta

from rules.common.abilities.actions import objection_to
from rules.common.abilities.model import Ability
from rules.common.abilities.sheet import abilities_of_entry
from rules.common.abilities.using import UseAbility
from rules.common.orders import Who
from rules.engine.errors import Illegal
from rules.engine.steps import Table
from rules.steel_age.combat.board import FighterStep, SteelAgeBoard
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.sheet.model import Sheet


def perk_actions(sheet: Sheet) -> dict[str, Ability]:
    """By name, those of the perks outside combat."""
    abilities = [one for perk in sheet.perks if not perk.is_martial for one in abilities_of_entry(perk)]
    return {one.name: one for one in abilities if one.when == "action" and one.on != "area"}


class UsePerk(FighterStep, frozen=True, tag="use_perk"):
    who: Who
    perk: Annotated[str, Meta(extra={"source": "perk_action"})]
    on: Annotated[str, Meta(description="Choose None to use it on yourself.", extra={"source": "combatant"})] = ""

    def target_of(self, board: SteelAgeBoard) -> str:
        user, target = board.fighters[self.who], self.on or self.who
        if not user.is_up:
            raise Illegal(f"{user.name} is at 0 Health, and can't act.")
        if self.perk not in perk_actions(user.sheet):
            raise Illegal(f"{user.name} has no such perk.")
        if why := objection_to(board, user, self.perk, target, None):
            raise Illegal(why)
        return target

    def apply(self, board: SteelAgeBoard, table: Table, fighter: Fighter) -> None:
        table.then(UseAbility(self.who, self.perk, self.target_of(board)))
