"""The signal receiver that advances waiting procedures after every command."""

from typing import Any

from django.dispatch import receiver

from campaigns.acts.commands import settling
from campaigns.models import Campaign
from play.procedures import procedures


@receiver(settling)
def move_waiting_rolls_on(campaign: Campaign, **kwargs: Any) -> None:
    procedures.advance_waiting(campaign)
