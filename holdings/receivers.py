from typing import Any

from django.dispatch import receiver

from campaigns.commands import settling
from campaigns.models import Campaign
from characters.models import Procedure
from characters.procedures import concluded
from holdings import calendar, works


@receiver(settling)
def follow_the_clock(campaign: Campaign, **kwargs: Any) -> None:
    calendar.keep_up(campaign)


@receiver(concluded)
def finish_mending(procedure: Procedure, passed: bool, **kwargs: Any) -> None:
    if passed and "component" in procedure.sequel:
        works.finish_mending(procedure)
