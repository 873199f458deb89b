"""Signal receivers by which the holdings follow campaigns, characters and procedures."""

from typing import Any

from django.dispatch import receiver

from campaigns.acts.commands import settling
from campaigns.creation import founded
from campaigns.memory import writes_to
from campaigns.models import Campaign, Member
from characters.models import Character
from characters.panels import SheetPanel
from characters.roster import joined
from characters.setups import surveyors
from holdings import calendar, spending, trade
from holdings.models import LedgerEntry, StoredRecord
from play.models import Procedure
from play.procedures.procedures import taking_back
from play.procedures.resolver import concluded, paid
from rules.common.holdings.trade import Payment


@receiver(founded)
def set_currency(campaign: Campaign, **kwargs: Any) -> None:
    if currency := campaign.system.economy.currency:
        campaign.currency = currency
        campaign.save(update_fields=["currency"])


@receiver(settling)
def follow_the_clock(campaign: Campaign, **kwargs: Any) -> None:
    calendar.catch_up_with_clock(campaign)


@receiver(concluded)
def finish_repair(procedure: Procedure, passed: bool, **kwargs: Any) -> None:
    if passed and "component" in procedure.sequel:
        spending.finish_repair(procedure)


@receiver(paid)
def enter_payment(procedure: Procedure, character: Character, payment: Payment, by: Member, **kwargs: Any) -> None:
    trade.record_payment(procedure, character, payment, by)


@receiver(taking_back)
def reverse_payments(procedure: Procedure, by: Member, **kwargs: Any) -> None:
    trade.reverse_payments(procedure, by)


@receiver(joined)
def give_starting_purse(character: Character, by: Member, **kwargs: Any) -> None:
    trade.give_starting_purse(character, by)


surveyors.append(trade.surroundings_of)
# A sheet shows what the surroundings offer.
SheetPanel.inputs |= writes_to(StoredRecord, LedgerEntry)
