"""Signal receivers by which waiting procedures follow commands and take-backs, and stunts are kept."""

from typing import Any

from django.dispatch import receiver

from campaigns.acts.commands import settling
from campaigns.acts.taking_back import taken_back
from campaigns.models import Campaign, Member
from play.controllers import COMPLETERS, answered
from play.procedures import procedures
from play.stunts import card, kept
from rules.common.stunts.card import StuntCard
from rules.engine.menu import Fragment

COMPLETERS[StuntCard] = card.with_catalogue


@receiver(settling)
def move_waiting_rolls_on(campaign: Campaign, **kwargs: Any) -> None:
    procedures.advance_waiting(campaign)


@receiver(answered, sender=StuntCard)
def keep_stunt(member: Member, board: Any, question: StuntCard, answer: Fragment, **kwargs: Any) -> None:
    if answer["verdict"] == "offer" and "keep" in answer.get("also", ()):
        kept.keep(member.campaign, question.text, question.stunt(board, answer))


@receiver(taken_back)
def withdraw_procedures(campaign: Campaign, acts: list[int], **kwargs: Any) -> None:
    procedures.withdraw(campaign.procedures.filter(act__in=acts))
