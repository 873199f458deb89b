"""Signal receivers by which characters and the catalogue follow campaigns and members."""

from typing import Any

from django.dispatch import receiver

from campaigns.acts.writer import closing
from campaigns.creation import founded
from campaigns.members.membership import reseated, unseated
from campaigns.models import Campaign, Member
from characters import catalogue, ledger, starter_offers


@receiver(founded)
def stock_the_catalogue(campaign: Campaign, **kwargs: Any) -> None:
    catalogue.add_starter_entries(campaign)
    starter_offers.note_seen(campaign)


@receiver(closing)
def keep_the_ledger_whole(campaign: Campaign, **kwargs: Any) -> None:
    ledger.enter_the_rest(campaign)


@receiver(unseated)
def hand_characters_to_the_gm(member: Member, **kwargs: Any) -> None:
    member.characters.update(player=None, kept_for=member)
    member.borrowed.update(lent_to=None)
    if member.removed:
        member.kept_characters.update(kept_for=None)


@receiver(reseated)
def give_characters_back(member: Member, **kwargs: Any) -> None:
    """Return a member's characters to them, except any that the GM has since given to someone else."""
    member.kept_characters.filter(player=None).update(player=member)
    member.kept_characters.update(kept_for=None)
