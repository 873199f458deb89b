"""Ending the evening, sharing its recap, and "Since you were here"."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.acts.commands import summon
from campaigns.members.access import READ, WRITE, for_gms, for_members
from campaigns.models import Member, Page
from campaigns.waiting import waiting_for
from campaigns.web.pages import fragment
from campaigns.web.replies import done
from encounters.forecasts.jobs import WorkersBusy
from evenings.recaps import attendance, job, pages
from evenings.recaps.catching_up import in_sum
from evenings.recaps.models import Attendance, Recap
from evenings.recaps.span import Span
from rules.engine.errors import Illegal

MOST_SHOWN = 3
"""Of each kind of thing in "Since you were here", which must fit a phone's screen."""


def _recap(member: Member, page: int) -> Recap:
    return get_object_or_404(Recap.objects.kept().filter(campaign=member.campaign_id), page=page)


@for_gms(WRITE)
def end_evening(request: HttpRequest, member: Member) -> HttpResponse:
    recaps = Recap.objects.kept().filter(campaign=member.campaign_id)
    had_any = recaps.exists()
    if recap := pages.end_the_evening(member):
        return done(request, recap.page.get_absolute_url())
    if not had_any:
        raise Illegal("There is nothing to recap yet: no scene, place, fight, loot, award or quest.")
    messages.info(request, "Nothing has happened since the last recap.")
    return done(request, (last.page if (last := recaps.last()) else member.campaign).get_absolute_url())


@for_gms(READ)
def progress(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    """The first poll starts the work, as does the first after a restart."""
    recap = _recap(member, id)
    if not recap.turning_points.filter(is_done=False).exists():
        return HttpResponse()
    try:
        context = {"job": (working := job.follow(recap)), "is_done": working.is_done}
    except WorkersBusy as refusal:
        context = {"refusal": refusal}
    return fragment(request, member, "evenings/recaps/progress.html", **context)


@for_gms(WRITE)
def share(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    page = _recap(member, id).page
    if page.audience != Page.Audience.SHARED:
        page.audience, page.version = Page.Audience.SHARED, page.version + 1
        page.save()
        if not member.campaign.fights.filter(is_open=True).exists():
            summon(member, page.get_absolute_url(), page.title)
    return done(request)


@for_members(READ)
def since(request: HttpRequest, member: Member) -> HttpResponse:
    own = Attendance.objects.filter(member=member).first()
    if not (own and own.returned):
        return HttpResponse()
    unread = attendance.unread_recaps(own, member).filter(shared__lte=own.returned)
    recaps = [one.page for one in unread.select_related("page").order_by("-pk")[:MOST_SHOWN]]
    span = Span(member.campaign, own.missed_after, own.missed_until)
    played = member.campaign.characters.filter(player=member, stage="", is_retired=False).order_by("-pk")[:MOST_SHOWN]
    characters = [(one, text) for one in played if (text := in_sum(span, one))]
    waiting = waiting_for(member)
    if not (recaps or characters or (waiting and span.changes.exists())):
        return HttpResponse()
    context = {"recaps": recaps, "characters": characters, "waiting": waiting[:MOST_SHOWN]}
    return fragment(request, member, "evenings/recaps/since.html", more=len(waiting[MOST_SHOWN:]), **context)


@for_members(WRITE)
def dismiss(request: HttpRequest, member: Member) -> HttpResponse:
    attendance.dismiss(member)
    return done(request)
