"""The one path by which a campaign changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy, deepcopy
from functools import partial
from typing import Any

from django.db import connection, transaction
from django.dispatch import Signal

from campaigns import memory
from campaigns.acts.writer import ActWriter
from campaigns.live.notify import notify
from campaigns.memory import NO_MEMORY, Change, Memory, writes_to
from campaigns.models import Campaign, Member
from campaigns.models.campaign import new_token

settling = Signal()
"""Sent with `campaign` at the end of every command, so that whatever was waiting can follow from it."""
_CAMPAIGN = writes_to(Campaign)
_RAISE_VERSION = 'UPDATE "campaigns_campaign" SET "version" = "version" + 1 WHERE "id" = %s RETURNING "version"'
_COLUMNS = [field.attname for field in Campaign._meta.concrete_fields if field.name != "version"]


def _values(campaign: Campaign) -> list[Any]:
    return [getattr(campaign, column) for column in _COLUMNS]


def campaign_in(known: Memory, campaign_id: int) -> Campaign:
    """A copy of the campaign that carries this memory. An empty memory takes the campaign's version."""
    stored = known.get("campaign", _CAMPAIGN, lambda: Campaign.objects.get(pk=campaign_id))
    if known.version is None:
        known.version = stored.version
    campaign = copy(stored)
    campaign.switches, campaign.options, campaign.summons = deepcopy((stored.switches, stored.options, stored.summons))
    campaign.version, campaign.memory = known.version, known
    return campaign


def _lock(campaign_id: int, earlier: Memory | None) -> Memory:
    """Raising the version takes the lock, and shows whether what is remembered still holds."""
    with connection.cursor() as cursor:
        cursor.execute(_RAISE_VERSION, [campaign_id])
        raised = cursor.fetchall()
    return earlier.next() if earlier and raised and earlier.version == raised[0][0] - 1 else Memory()


@contextmanager
def commanding(campaign_id: int) -> Iterator[Campaign]:
    """Lock a campaign. What is done inside happens whole or not at all, and then every screen follows."""
    with transaction.atomic():
        earlier = memory.current(campaign_id)
        # Raising the version outdates nothing, so it is noted in a memory that is thrown away.
        with memory.watching_writes(Memory()):
            known = _lock(campaign_id, earlier)
        campaign, stored = campaign_in(known, campaign_id), known.peek("campaign")
        campaign.act = ActWriter(campaign)
        try:
            with memory.watching_writes(known):
                yield campaign
                settling.send(Campaign, campaign=campaign)
                campaign.act.close()
                if _values(campaign) != _values(stored):
                    campaign.save()
        finally:
            # Nothing watches this copy's writes any more.
            campaign.memory = NO_MEMORY
            del campaign.act
        transaction.on_commit(partial(_hand_over, campaign, earlier, known), robust=True)


def _hand_over(campaign: Campaign, earlier: Memory | None, known: Memory) -> None:
    """The room renders from what the command has just worked out."""
    memory.replace(campaign.pk, earlier, known)
    notify(campaign.pk, Change(campaign.version, sorted(known.written)))


def summon(member: Member, url: str, title: str, members: list[int] | None = None) -> None:
    """Call every screen to a page, or the screens of these members."""
    member.campaign.summons = {"id": new_token(), "url": url, "title": title, "members": members}
