"""Who was here when. To be here is to have a page's socket open, so a reload or a second tab is no return."""

from datetime import timedelta
from functools import partial
from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from campaigns import memory
from campaigns.live.attending import arriving, attending
from campaigns.live.notify import notify
from campaigns.models import Change, Member
from evenings.recaps.models import Attendance, Recap, RecapQuerySet

ABSENCE = timedelta(hours=1)
"""A phone that sleeps for less has not been away, unless a recap was shared meanwhile."""


def _last_change() -> int:
    return Change.objects.values_list("pk", flat=True).last() or 0


def unread_recaps(attendance: Attendance, member: Member) -> RecapQuerySet:
    return Recap.objects.shared_with(member).exclude(pk__in=attendance.read.values("pk"))


@receiver(arriving)
def arrive(member_id: int, screen: str, is_here: bool, **details: Any) -> None:
    member = Member.objects.get(pk=member_id)
    with memory.writing_apart(partial(notify, member.campaign_id)):
        _note_arrival(member, screen, is_here)


def _note_arrival(member: Member, screen: str, is_here: bool) -> None:
    now, last = timezone.now(), _last_change()
    attendance, is_new = Attendance.objects.get_or_create(member=member, defaults={"seen_change": last})
    kind, _, page = screen.partition(":")
    if kind == "journal" and page.isdecimal() and len(page) < 18:
        attendance.read.add(
            *Recap.objects.filter(page=int(page), campaign=member.campaign_id).values_list("pk", flat=True)
        )
    unread = unread_recaps(attendance, member)
    was_away = now - attendance.seen >= ABSENCE
    if is_new or (not is_here and (was_away or unread.filter(shared__gt=attendance.seen).exists())):
        has_missed = unread.exists() or member.campaign.changes.filter(pk__gt=attendance.seen_change).exists()
        attendance.returned = now if has_missed else None
        attendance.missed_after, attendance.missed_until = attendance.seen_change, last
        attendance.save(update_fields=["returned", "missed_after", "missed_until"])
    # Apart, since writing `returned` empties the campaign's memory.
    attendance.seen, attendance.seen_change = now, last
    attendance.save(update_fields=["seen", "seen_change"])


@receiver(attending)
def attend(member_id: int, **details: Any) -> None:
    Attendance.objects.filter(member=member_id).update(seen=timezone.now(), seen_change=_last_change())


def dismiss(member: Member) -> None:
    if attendance := Attendance.objects.filter(member=member).first():
        attendance.read.add(
            *unread_recaps(attendance, member).filter(shared__lte=attendance.returned or timezone.now())
        )
        attendance.returned = None
        attendance.save(update_fields=["returned"])
