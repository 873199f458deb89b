"""A campaign that is being imported: storing it a little at a time, and removing it if the import fails or is killed.

Until the last step all its members are seats that no link or invitation leads to, so nobody can open it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from campaigns import memory
from campaigns.models import Account, Member, Picture
from campaigns.pictures import picture_files
from files.archive.contents import ARCHIVED_MODELS
from files.models import UnfinishedImport
from rules.engine.errors import Stale

ABANDONED_AFTER = timedelta(minutes=10)
_AT_ONCE = 250


@contextmanager
def unwatched_transaction() -> Iterator[None]:
    """No room shows these rows, so writing them needn't empty the other campaigns' memories."""
    with memory.watching_writes(memory.Memory()), transaction.atomic():
        yield


def touch(campaign_id: int) -> None:
    if not UnfinishedImport.objects.filter(campaign=campaign_id).update(touched=timezone.now()):
        raise Stale("The import stalled, and was cancelled. Please try again.")


def remove(campaign_id: int) -> None:
    """In short transactions, newest rows first. The mark goes last, so a removal that is cut short is resumed."""
    if not UnfinishedImport.objects.filter(campaign=campaign_id).exists():
        return
    for table in reversed(ARCHIVED_MODELS):
        rows = table.model.objects.filter(**{table.campaign: campaign_id})
        while ids := list(rows.order_by("-pk").values_list("pk", flat=True)[:_AT_ONCE]):
            with unwatched_transaction():
                if table.model is Picture:
                    for picture in Picture.objects.filter(pk__in=ids):
                        picture_files.discard(picture)
                elif table.model is Member:
                    Account.objects.filter(memberships__in=ids).delete()
                else:
                    table.model.objects.filter(pk__in=ids).only("pk").delete()


def sweep(idle: timedelta = ABANDONED_AFTER) -> None:
    """Remove the imports that have stored nothing for so long."""
    abandoned = UnfinishedImport.objects.filter(touched__lte=timezone.now() - idle)
    for campaign_id in abandoned.values_list("campaign", flat=True):
        remove(campaign_id)
