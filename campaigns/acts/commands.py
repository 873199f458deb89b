"""The one path by which a campaign changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction
from django.dispatch import Signal

from campaigns.live.notify import notify
from campaigns.models import Campaign, Member
from campaigns.models.campaign import new_token
from campaigns.prepared import prepared
from rules.common.clock import MAX_CLOCK, day_of
from rules.engine.errors import Illegal

settling = Signal()
"""Sent with `campaign` at the end of every command, so that whatever was waiting can follow from it."""
campaign_by_id = prepared(lambda id: Campaign.objects.filter(pk=id))
_locked = prepared(lambda id: Campaign.objects.select_for_update().filter(pk=id))


@contextmanager
def commanding(campaign_id: int) -> Iterator[Campaign]:
    """Lock a campaign. What is done inside happens whole or not at all, and then every screen follows."""
    with transaction.atomic():
        campaign = next(iter(_locked(campaign_id)), None)
        if campaign is None:
            raise Campaign.DoesNotExist
        clock = campaign.clock
        yield campaign
        if campaign.clock > max(clock, MAX_CLOCK):
            raise Illegal(f"The calendar ends on day {day_of(MAX_CLOCK):,}.")
        settling.send(Campaign, campaign=campaign)
        campaign.version += 1
        campaign.save()
        transaction.on_commit(partial(notify, campaign_id), robust=True)


def summon(member: Member, url: str, title: str, members: list[int] | None = None) -> None:
    """Call every screen to a page, or the screens of these members."""
    member.campaign.summons = {"id": new_token(), "url": url, "title": title, "members": members}
