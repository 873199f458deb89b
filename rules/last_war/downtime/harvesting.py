"""Searches, carcasses and deposits (HO-22)."""

from typing import Annotated

from msgspec import Meta

from rules.common.entries import Price
from rules.common.folding import fold
from rules.common.holdings.trade import HarvestSource, Payment
from rules.common.things import Thing
from rules.engine.errors import Illegal
from rules.engine.pool import Pool
from rules.engine.rolls import Roll
from rules.engine.steps import Table
from rules.last_war.combat.board import FighterStep, LastWarBoard
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.rolls import DEFAULT_TN, CheckDice
from rules.last_war.downtime import money, renown
from rules.last_war.downtime.checks import TargetNumber, describe_odds
from rules.last_war.downtime.goods import catalogue, gain, surroundings_of
from rules.last_war.downtime.trade_step import TaskStep, attempt_task, today
from rules.last_war.sheet.dice_ladder import RARITIES, SIZES, Tier
from rules.last_war.sheet.items import Resource

UNIT_PRICES = {1: 2, 2: 10, 3: 40, 4: 150, 5: 600}
"""A raw unit's value in Gold, by its tier (LW-66)."""


def yield_die(tier: int) -> int:
    return SIZES[-tier]


def unit_price(tier: int, named: int | None) -> int:
    return UNIT_PRICES[tier] if named is None else named


def _describe_yield(tier: int, price: int | None) -> str:
    return f"It yields d{yield_die(tier)} units, worth {unit_price(tier, price):,} G each."


def resources(board: LastWarBoard) -> dict[str, Resource]:
    return {id: item for id, item in catalogue(board).items() if isinstance(item, Resource)}


def resource_called(board: LastWarBoard, name: str) -> Resource | None:
    return next((one for one in resources(board).values() if fold(one.name) == fold(name)), None)


class Gather(FighterStep, frozen=True, tag="gather"):
    resource: str
    tier: int
    deposit: str = ""
    price: int | None = None

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        left = _lode(board, self.deposit).left if self.deposit else None
        (rolled,) = table.roll(Roll(fighter.id, "yield", "Yield", Pool((yield_die(self.tier),))))
        units = rolled.total if left is None else min(rolled.total, left)
        name = " ".join([*self.resource.split(), f"({RARITIES[self.tier - 1]})"])
        if (known := resource_called(board, self.resource)) and known.tier == self.tier:
            harvest = Thing.of(known, units, price=self.price)
        else:
            harvest = Thing(name, units, price=unit_price(self.tier, self.price))
        gain(fighter, harvest, f"{fighter.name} gathers {harvest.label}", self.deposit)
        text = "{who} gathers {what}" + (", and the deposit is worked out." if units == left else ".")
        table.tell("HO-22", text, rolled, tone="good", who=fighter, what=harvest.label)
        renown.rise_if_due(board, table, fighter)


class Search(TaskStep, frozen=True, tag="search"):
    resource: Annotated[str, Meta(min_length=1, max_length=40)] = "Herbs"
    tier: Tier = 1
    tn: TargetNumber = DEFAULT_TN
    price: Annotated[Price | None, Meta(title="Gold for one unit", description="Leave it empty to go by its tier.")] = (
        None
    )
    known: Annotated[
        str, Meta(title="Or from the catalogue", description="It has its own tier.", extra={"source": "resource"})
    ] = ""

    def _sought(self, board: LastWarBoard) -> tuple[str, int, int | None]:
        """The name, tier and price of what is searched for."""
        known = resources(board).get(self.known) if self.known else resource_called(board, self.resource)
        if self.known and not known:
            raise Illegal("That is no longer in the catalogue.")
        if not known:
            return self.resource, self.tier, self.price
        return known.name, known.tier, known.price if self.price is None else self.price

    def _check(self, board: LastWarBoard) -> CheckDice:
        fighter = self.actor(board)
        if fighter.sheet.career.searched == today(board):
            raise Illegal(f"{fighter.name} has already searched today.")
        return self.check(board, "perception", self.tn)

    def outlook(self, board: LastWarBoard) -> str:
        _, tier, price = self._sought(board)
        return f"{describe_odds(self._check(board), self.tn)} {_describe_yield(tier, price)}"

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        name, tier, price = self._sought(board)
        if attempt_task(board, table, fighter, self._check(board), self.tn, "HO-22", f"searches for {name}"):
            table.then(Gather(self.who, name, tier, price=price))
        money.revise_career(fighter, searched=today(board))


def _lode(board: LastWarBoard, id: str) -> HarvestSource:
    if (lode := surroundings_of(board).lodes.get(id)) is None:
        raise Illegal("Nothing is left of that to harvest.")
    return lode


class Harvest(TaskStep, frozen=True, tag="harvest"):
    deposit: Annotated[str, Meta(title="Deposit or carcass", extra={"source": "lode"})]

    def outlook(self, board: LastWarBoard) -> str:
        lode = _lode(board, self.deposit)
        chance = describe_odds(self.check(board, "perception", lode.mark), lode.mark)
        limit = "A carcass allows one attempt." if lode.left is None else f"The deposit has {lode.left} left."
        known = resource_called(board, lode.resource)
        price = known.price if known and known.tier == lode.tier and lode.price is None else lode.price
        return f"{chance} {_describe_yield(lode.tier, price)} {limit}"

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        lode = _lode(board, self.deposit)
        check, task = self.check(board, "perception", lode.mark), f"works {lode.name}"
        if lode.hours:
            task += f" for {lode.hours} h"
        if attempt_task(board, table, fighter, check, lode.mark, "HO-22", task):
            table.then(Gather(self.who, lode.resource, lode.tier, self.deposit, lode.price))
        elif lode.left is None:
            fighter.transact(Payment("A carcass yields nothing", account=self.deposit))
        board.clock += lode.hours * 60
