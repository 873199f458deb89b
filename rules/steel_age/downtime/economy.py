"""Steel Age's part in the holdings."""

from rules.common.holdings.economy import Economy
from rules.engine.rolls import add_up
from rules.steel_age.combat.fighter import Fighter, ThisRound
from rules.steel_age.downtime.checks import Check
from rules.steel_age.downtime.figures import own_figure
from rules.steel_age.downtime.rest import DaysAtHome
from rules.steel_age.sheet.model import Sheet


class SteelAgeEconomy(Economy):
    usual_guard = "spearman"
    usual_mark = 8

    def work(self, who: str, mark: int) -> Check:
        return Check(who, "construction", mark, task="repair")

    def premium(self, sheet: Sheet, black_market: bool) -> int:
        """SA-111."""
        seller = Fighter.alone(sheet, health=0, now=ThisRound())
        return add_up(own_figure(seller, "fencing" if black_market else "selling"))

    def days_at_home(self, whom: tuple[str, ...], days: int) -> DaysAtHome:
        return DaysAtHome(whom, days)
