"""Signal receivers by which the holdings follow campaigns, characters and procedures."""

from typing import Any

from django.dispatch import receiver

from campaigns.acts.clock import days_passed
from campaigns.acts.commands import settling
from campaigns.acts.taking_back import taken_back
from campaigns.creation import founded
from campaigns.memory import writes_to
from campaigns.models import Act, Campaign, Member
from characters.belongings.offers import offerers
from characters.models import Character
from characters.panels import SheetPanel
from characters.roster import joined
from characters.setups import surveyors
from holdings import calendar, spending, trade
from holdings.models import LedgerEntry, StoredRecord
from holdings.views.selling import offer_to_sell
from play.models import Procedure
from play.procedures.resolver import concluded, paid
from rules.common.holdings.trade import Payment


@receiver(founded)
def set_currency(campaign: Campaign, **kwargs: Any) -> None:
    if currency := campaign.system.economy.currency:
        campaign.currency = currency
        campaign.save(update_fields=["currency"])


@receiver(days_passed)
def follow_the_clock(campaign: Campaign, days: int, **kwargs: Any) -> None:
    calendar.live_through(campaign, days)


@receiver(taken_back)
def follow_the_clock_back(campaign: Campaign, **kwargs: Any) -> None:
    calendar.bring_lines_back_to_today(campaign)


@receiver(concluded)
def finish_repair(procedure: Procedure, passed: bool, **kwargs: Any) -> None:
    if "component" in procedure.sequel:
        spending.finish_repair(procedure, passed)


@receiver(paid)
def enter_payment(procedure: Procedure, character: Character, payment: Payment, **kwargs: Any) -> None:
    trade.record_payment(procedure, character, payment)


@receiver(joined)
def outfit(character: Character, by: Member, **kwargs: Any) -> None:
    trade.outfit(character, by)


@receiver(settling)
def follow_gains(campaign: Campaign, **kwargs: Any) -> None:
    trade.follow_gains(campaign)


surveyors.append(trade.surroundings_of)
# A sheet shows what the surroundings offer.
SheetPanel.inputs |= writes_to(Act, StoredRecord, LedgerEntry)
offerers.append(offer_to_sell)
