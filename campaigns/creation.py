"""Creating a campaign."""

from django.db import transaction
from django.dispatch import Signal

from campaigns.accounts.signing_in import new_seat
from campaigns.models import Account, Campaign, Invitation, Member, Role
from rules.common.documents import plain
from rules.registry import SYSTEMS

founded = Signal()
"""Sent with `campaign`, so that higher apps can stock it."""


@transaction.atomic
def create_campaign(name: str, system_id: str, account: Account | None) -> Member:
    """A new campaign with an invitation ready. Returns its GM."""
    versions = plain(SYSTEMS[system_id].upgrader.versions)
    campaign = Campaign.objects.create(name=name, system_id=system_id, stored_versions=versions)
    Invitation.objects.create(campaign=campaign)
    founded.send(Campaign, campaign=campaign)
    if account is None:
        return new_seat(campaign, "GM", Role.GM)
    return Member.objects.create(campaign=campaign, account=account, name=account.username[:40], role=Role.GM)
