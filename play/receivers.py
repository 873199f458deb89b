"""Signal receivers by which waiting procedures follow commands and take-backs."""

from typing import Any

from django.dispatch import receiver

from campaigns.acts.commands import settling
from campaigns.acts.taking_back import taken_back
from campaigns.models import Campaign
from play.procedures import procedures


@receiver(settling)
def move_waiting_rolls_on(campaign: Campaign, **kwargs: Any) -> None:
    procedures.advance_waiting(campaign)


@receiver(taken_back)
def withdraw_procedures(campaign: Campaign, acts: list[int], **kwargs: Any) -> None:
    procedures.withdraw(campaign.procedures.filter(act__in=acts))
