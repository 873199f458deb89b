"""Food, and going without it (SA-104)."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from rules.common.orders import Who
from rules.common.things import Thing, in_order
from rules.engine.errors import Illegal
from rules.engine.rolls import add_up
from rules.engine.steps import Table
from rules.steel_age.combat.board import FighterStep, SteelAgeBoard
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.downtime.figures import own_figure
from rules.steel_age.sheet.entries import Supply
from rules.steel_age.sheet.gear import GEAR
from rules.steel_age.sheet.model import MOST

DAYS_TO_STARVE = 3
_NAMED_AS_FOOD = re.compile(r"\b(rations?|provisions|food)\b", re.IGNORECASE)


def _is_food(thing: Thing) -> bool:
    if thing.entry:
        return bool((supply := thing.entry_as(Supply)) and supply.is_food)
    return bool(_NAMED_AS_FOOD.search(thing.name))


def _food_of(fighter: Fighter) -> list[Thing]:
    return [thing for thing in in_order(fighter.sheet.things) if _is_food(thing)]


def rations_of(party: Iterable[Fighter]) -> int:
    return sum(thing.count for fighter in party for thing in _food_of(fighter))


def take_ration(eater: Fighter, party: Iterable[Fighter]) -> bool:
    """Uses up one of their own, or else one from whoever has most. False if nobody has any."""
    holder = eater if _food_of(eater) else max(party, key=lambda one: rations_of([one]), default=eater)
    if food := _food_of(holder):
        holder.sheet = GEAR.used_up(holder.sheet, food[0].key)
    return bool(food)


def _set_hunger(fighter: Fighter, underfed: bool, starving: bool, days: int) -> None:
    upkeep = replace(fighter.sheet.upkeep, underfed=underfed, starving=starving, days_unfed=days)
    fighter.sheet = replace(fighter.sheet, upkeep=upkeep)


def feed(fighter: Fighter, in_full: bool = True) -> None:
    """The Starving become Underfed, and the Underfed are fed."""
    _set_hunger(fighter, fighter.sheet.upkeep.starving or not in_full, False, 0)


def go_without(fighter: Fighter) -> None:
    upkeep = fighter.sheet.upkeep
    days = min(upkeep.days_unfed + 1, MOST)
    starving = upkeep.starving or days >= DAYS_TO_STARVE + add_up(own_figure(fighter, "fasting"))
    _set_hunger(fighter, not starving, starving, days)


class Eat(FighterStep, frozen=True, tag="eat"):
    who: Who

    def apply(self, board: SteelAgeBoard, table: Table, fighter: Fighter) -> None:
        if not fighter.sheet.upkeep.hunger:
            raise Illegal(f"{fighter.name} isn't hungry.")
        if not take_ration(fighter, []):
            raise Illegal(f"{fighter.name} carries no food.")
        feed(fighter)
        state = fighter.sheet.upkeep.hunger or "no longer hungry"
        table.tell("SA-104", "{who} eats a day's food, and is {state}.", tone="good", who=fighter, state=state)
