"""Selling and haggling (HO-20, HO-21)."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.engine.errors import Illegal
from rules.engine.odds import over, percent, totals
from rules.engine.steps import Table
from rules.last_war.combat import rolls
from rules.last_war.combat.board import LastWarBoard
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.rolls import CheckDice
from rules.last_war.combat.tallies import earn_tallies
from rules.last_war.downtime import goods, money, renown
from rules.last_war.downtime.checks import make_stranger
from rules.last_war.downtime.trade_step import TradeStep, market_at, with_count
from rules.last_war.sheet.career import in_gold
from rules.last_war.sheet.dice_ladder import Die

USUAL_PERCENT = 50


_HAGGLE_RESULTS = {100: "a critical success", 75: "a success", 50: "a failure", 25: "a critical failure"}


class Sale(TradeStep, frozen=True):
    market: Annotated[str, Meta(title="Buyer", extra={"source": "market"})]
    lot: Annotated[str, Meta(title="Item", extra={"source": "lot"})]
    count: Annotated[int, Meta(title="How many", ge=1, le=999)] = 1
    value: Annotated[
        Annotated[int, Meta(ge=0, le=1_000_000)] | None,
        Meta(title="Value of one, in Gold", description="Only for what has no listed price. Ask the GM."),
    ] = None

    def appraised(self, board: LastWarBoard) -> tuple[str, int]:
        """The name of what is on offer, and its whole value in Gold."""
        fighter = self.actor(board)
        lot = goods.owned(fighter).get(self.lot)
        if lot is None or lot.count < self.count:
            raise Illegal(f"{fighter.name} has {lot.count if lot else 'none'} of that.")
        value = lot.unit_price or self.value
        if value is None:
            raise Illegal(f"{lot.name} has no listed price. Give its value.")
        return with_count(self.count, lot.name), value * self.count

    def share(self, board: LastWarBoard, merchant_percent: int) -> float:
        """The percentage of the value that this buyer pays."""
        return merchant_percent / (2 if market_at(board, self.market).is_black else 1)

    def price(self, board: LastWarBoard, merchant_percent: int) -> int:
        """The price in hundredths of a Gold, which is the value in Gold times the percentage (LW-66)."""
        return int(self.appraised(board)[1] * self.share(board, merchant_percent))

    def close(self, board: LastWarBoard, table: Table, fighter: Fighter, merchant_percent: int, rule: str) -> None:
        (what, value), price = self.appraised(board), self.price(board, merchant_percent)
        terms = f"{self.share(board, merchant_percent):g}% of {value:,} G"
        text = "{who} sells {what} in {market}, for {terms}."
        table.tell(rule, text, who=fighter, what=what, market=market_at(board, self.market).name, terms=terms)
        goods.give_up(fighter, goods.owned(fighter)[self.lot].counted(self.count))
        money.receive(table, fighter, price, f"Selling {what}")
        renown.rise_if_due(board, table, fighter)


class Sell(Sale, frozen=True, tag="sell"):
    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        self.close(board, table, fighter, USUAL_PERCENT, "HO-20")


def _haggled_percent(seller: tuple[int, bool], buyer: tuple[int, bool]) -> int:
    """The percentage that haggling gets, from each side's total and whether its Tact die crit (HO-21)."""
    if seller[0] > buyer[0]:
        return 100 if seller[1] else 75
    return 25 if buyer[1] else 50


def _totals_and_crits(check: CheckDice, size: int) -> dict[tuple[int, bool], float]:
    tact = next(roll for roll in check.rolls if roll.purpose == "affinity")
    rest = [roll for roll in check.rolls if roll is not tact]
    return over(lambda others, chain: (others + chain, chain >= size), totals(*rest), totals(tact))


class Haggle(Sale, frozen=True, tag="haggle"):
    composure: Annotated[Die, Meta(title="The buyer's Composure")] = 8
    tact: Annotated[Die, Meta(title="The buyer's Tact")] = 8

    def _sides(self, board: LastWarBoard) -> tuple[CheckDice, CheckDice]:
        ours = rolls.skill_check(self.actor(board), "influence", board.switches, contested=True)
        buyer = make_stranger("composure", self.composure, self.tact)
        theirs = rolls.skill_check(buyer, "composure", board.switches, contested=True)
        return ours, theirs._replace(rolls=tuple(replace(roll, title=f"Buyer's {roll.title}") for roll in theirs.rolls))

    def outlook(self, board: LastWarBoard) -> str:
        (seller, buyer), tact = self._sides(board), self.actor(board).sheet.affinities.tact
        chances = over(_haggled_percent, _totals_and_crits(seller, tact), _totals_and_crits(buyer, self.tact))
        prices = [f"{percent(chances[share])} for {in_gold(self.price(board, share))}" for share in _HAGGLE_RESULTS]
        return f"{', '.join(prices)}. Without haggling it fetches {in_gold(self.price(board, USUAL_PERCENT))}."

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        self.price(board, USUAL_PERCENT)  # What can't be sold is refused before any die is rolled.
        seller, buyer = rolls.roll_contest(table, *self._sides(board))
        share = _haggled_percent((seller.total, seller.critical), (buyer.total, buyer.critical))
        text = f"{{who}} haggles, {seller.total} against the buyer's {buyer.total}: {_HAGGLE_RESULTS[share]}."
        table.tell(
            "HO-21", text, *seller.working, *buyer.working, tone="good" if share > USUAL_PERCENT else "", who=fighter
        )
        earn_tallies(table, fighter, "influence", seller.awards)
        self.close(board, table, fighter, share, "HO-21")
