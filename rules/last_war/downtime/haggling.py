"""What a sale fetches, and haggling for more (HO-20, HO-21)."""

from functools import cache
from itertools import product

from msgspec.structs import replace

from rules.common.holdings.trade import Deal
from rules.common.things import Thing
from rules.engine.errors import Illegal
from rules.engine.odds import over, percent, totals
from rules.engine.steps import Table
from rules.last_war.combat import rolls
from rules.last_war.combat.board import LastWarBoard
from rules.last_war.combat.dice_tricks import spread_with
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.rolls import CheckDice
from rules.last_war.combat.tallies import earn_tallies
from rules.last_war.downtime import goods, money, renown
from rules.last_war.downtime.checks import make_stranger
from rules.last_war.downtime.trade_step import TradeStep
from rules.last_war.sheet.career import in_gold
from rules.last_war.sheet.dice_ladder import Die

USUAL_PERCENT = 50
_RESULTS = {100: "a critical success", 75: "a success", 50: "a failure", 25: "a critical failure"}


def share(merchant_percent: int, black_market: bool) -> float:
    """The percentage of the value that a buyer pays."""
    return merchant_percent / (2 if black_market else 1)


def proceeds(value: int, black_market: bool, merchant_percent: int = USUAL_PERCENT) -> int:
    """In hundredths of a Gold, which is the value in Gold times the percentage (LW-66)."""
    return value * merchant_percent // (2 if black_market else 1)


def _haggled_percent(seller: tuple[int, bool], buyer: tuple[int, bool]) -> int:
    """The percentage that haggling gets, from each side's total and whether its Tact die crit (HO-21)."""
    if seller[0] > buyer[0]:
        return 100 if seller[1] else 75
    return 25 if buyer[1] else 50


def _totals_and_crits(check: CheckDice, size: int) -> dict[tuple[int, bool], float]:
    tact = next(roll for roll in check.rolls if roll.purpose == "affinity")
    rest = [roll for roll in check.rolls if roll is not tact]
    return over(lambda others, chain: (others + chain, chain >= size), totals(*rest), totals(tact))


def _chances(seller: CheckDice, size: int, buyer: dict[tuple[int, bool], float]) -> dict[int, float]:
    """The chance of each percentage. A seller who is losing rerolls, if they can."""
    if not seller.reroll:
        return over(_haggled_percent, _totals_and_crits(seller, size), buyer)
    skill, tact, *extra = seller.rolls
    rest = cache(lambda needed: spread_with([skill, *extra], (), needed))
    chances = dict.fromkeys(_RESULTS, 0.0)
    for (theirs, their_share), (chain, chain_share) in product(buyer.items(), totals(tact).items()):
        for total, its_share in rest(theirs[0] + 1 - chain).items():
            chances[_haggled_percent((total + chain, chain >= size), theirs)] += their_share * chain_share * its_share
    return chances


class Haggle(TradeStep, frozen=True, tag="haggle"):
    """A shop begins it. The sale stands, whatever is rolled."""

    deal: Deal
    composure: Die = 8
    tact: Die = 8

    def _on_offer(self, fighter: Fighter) -> tuple[Thing, int]:
        """What is being sold, and its whole value in Gold."""
        deal, held = self.deal, goods.owned(fighter).get(self.deal.thing)
        if held is None or held.count < deal.count:
            raise Illegal(f"{fighter.name} has {f'only {held.count}' if held else 'none'} of that now.")
        return held.counted(deal.count), deal.count * (held.unit_price if deal.value is None else deal.value)

    def _sides(self, board: LastWarBoard) -> tuple[CheckDice, CheckDice]:
        ours = rolls.skill_check(self.actor(board), "influence", board.switches, contested=True)
        buyer = make_stranger("composure", self.composure, self.tact)
        theirs = rolls.skill_check(buyer, "composure", board.switches, contested=True)
        return ours, theirs._replace(rolls=tuple(replace(roll, title=f"Buyer's {roll.title}") for roll in theirs.rolls))

    def outlook(self, board: LastWarBoard) -> str:
        fighter = self.actor(board)
        (_, value), (seller, buyer), tact = self._on_offer(fighter), self._sides(board), fighter.sheet.affinities.tact
        chances = _chances(seller, tact, _totals_and_crits(buyer, self.tact))
        prices = {rate: in_gold(proceeds(value, self.deal.black_market, rate)) for rate in _RESULTS}
        odds = ", ".join(f"{percent(chances[rate])} for {price}" for rate, price in prices.items())
        return f"{odds}. Without haggling it fetches {prices[USUAL_PERCENT]}."

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        deal, (thing, value) = self.deal, self._on_offer(fighter)
        (ours, theirs), stranger = self._sides(board), make_stranger("composure", self.composure, self.tact)
        seller, buyer = rolls.roll_contest(board, table, (fighter, ours), (stranger, theirs))
        rate = _haggled_percent((seller.total, seller.critical), (buyer.total, buyer.critical))
        text = f"{{who}} haggles, {seller.total} against the buyer's {buyer.total}: {_RESULTS[rate]}."
        tone = "good" if rate > USUAL_PERCENT else ""
        table.tell("HO-21", text, *seller.working, *buyer.working, tone=tone, who=fighter)
        earn_tallies(table, fighter, "influence", seller.awards)
        text = f"{{who}} sells {{what}} to {{buyer}}, for {share(rate, deal.black_market):g}% of {value:,} G."
        table.tell("HO-21", text, who=fighter, what=thing.label, buyer=deal.buyer)
        goods.give_up(fighter, thing, f"{fighter.name} haggles, and sells {thing.label} to {deal.buyer}", deal.account)
        money.receive(table, fighter, proceeds(value, deal.black_market, rate), f"Selling {thing.label}")
        renown.rise_if_due(board, table, fighter)
