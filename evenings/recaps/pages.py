"""A recap's journal page: drafting it, filling in its turning points, and noticing that it has been shared."""

import re
from datetime import timedelta
from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils import timezone

from campaigns.journal.deleting import check_room_for_a_page
from campaigns.markdown import MAX_LENGTH
from campaigns.models import Campaign, Member, Page
from evenings.recaps.models import Recap, TurningPoint
from evenings.recaps.signals import recap_shared
from evenings.recaps.span import Span
from evenings.recaps.story import Story

FIRST_REACH = timedelta(days=3)
"""How far a campaign's first recap goes back from its latest act."""


def _before_the_first(campaign: Campaign) -> int:
    latest = campaign.acts.standing().filter(is_dated=True).last()
    older = campaign.changes.filter(act__created__lt=latest.created - FIRST_REACH).last() if latest else None
    return older.pk if older else 0


def _is_untouched(recap: Recap) -> bool:
    return recap.shared is None and recap.page.version == 0


def end_the_evening(gm: Member) -> Recap | None:
    """Draft a recap, unless there is nothing to tell. A draft that nobody has touched is written again."""
    campaign = gm.campaign
    recaps = list(Recap.objects.filter(campaign=campaign).kept().select_related("page").order_by("-pk")[:2])
    draft = recaps.pop(0) if recaps and _is_untouched(recaps[0]) else None
    after = recaps[0].last_change_id if recaps else _before_the_first(campaign)
    last = campaign.changes.values_list("pk", flat=True).last() or 0
    story = Story(Span(campaign, after, last))
    if not story.text:
        if draft:
            # All that it told of has been taken back.
            draft.page.delete()
        return None
    if not draft:
        check_room_for_a_page(campaign)
    page = draft.page if draft else Page(campaign=campaign, author=gm)
    number = Recap.objects.filter(campaign=campaign).kept().count() + (0 if draft else 1)
    page.title, page.body = f"Evening {number}: {story.title}"[:100], story.text
    recap = draft or Recap(campaign=campaign)
    if draft:
        draft.turning_points.all().delete()
    page.save()
    recap.page, recap.last_change_id, recap.drafted = page, last, timezone.now()
    recap.save()
    for point in story.turning_points:
        point.recap = recap
    TurningPoint.objects.bulk_create(story.turning_points)
    return recap


def fill_in(recap: Recap) -> None:
    """Put each turning point that is known in its place, unless the GM has cut that out.

    The page's version stays, so an edit under way is no conflict: its placeholders are filled when it is saved.
    """
    page, body = recap.page, recap.page.body
    for point in recap.turning_points.filter(is_done=True):
        parts = re.split(rf"\s*{re.escape(point.placeholder)}\s*", body, maxsplit=1)
        if len(parts) > 1 and len(body) + len(point.text) <= MAX_LENGTH:
            body = "\n\n".join(filter(None, [parts[0], point.text, parts[1]]))
    if body != page.body:
        page.body = body
        page.save()


@receiver(post_save, sender=Page)
def _follow_page(instance: Page, created: bool, raw: bool, **details: Any) -> None:
    """A page can be edited and shared from several places, all of which save it."""
    if created or raw or not (recap := Recap.objects.filter(page=instance).first()):
        return
    recap.page = instance
    if recap.shared is None and instance.audience == Page.Audience.SHARED and not instance.is_deleted:
        recap.shared = timezone.now()
        recap.save()
        recap_shared.send(Recap, campaign=instance.campaign, page=instance)
    fill_in(recap)
