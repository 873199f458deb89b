"""The GM's buttons for the whole party, which come and go as they are of use."""

from campaigns.live.screens import Panel, Regions, on_screens
from campaigns.models import Campaign
from characters import roster
from characters.setups import party_state
from rules.common.orders import Order


def party_orders(campaign: Campaign) -> list[Order]:
    system = campaign.system
    board = party_state(campaign, roster.matching(campaign, lambda character: not character.is_retired)).board
    sources, orders = system.picks(board), system.checks.without_checks(system.procedures)
    return [order for order in orders if order.for_party and order.applies(board.fighters.values(), sources)]


@on_screens("scene")
class StageOrdersPanel(Panel):
    """It names no inputs, since what applies follows from the sheets, the catalogue and the holdings."""

    def shared(self, gm: bool) -> Regions:
        return self.regions(party_orders(self.campaign)) if gm else {}

    def regions(self, orders: list[Order]) -> Regions:
        return {"orders": self.render("campaigns/orders.html", orders=orders[:2])}


@on_screens("home")
class PartyOrdersPanel(StageOrdersPanel):
    def regions(self, orders: list[Order]) -> Regions:
        return {
            "orders": self.render("campaigns/orders.html", orders=orders[:5]),
            "more-orders": self.render("campaigns/more_orders.html", orders=orders[5:]),
        }
