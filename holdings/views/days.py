"""Advancing the calendar, and previewing what that would do."""

from django.http import HttpRequest, HttpResponse

from campaigns.acts.clock import CLOCK
from campaigns.members.access import BOTH, READ, for_gms
from campaigns.models import Member
from campaigns.web.pages import fragment, sent
from campaigns.web.replies import done
from holdings import calendar
from holdings.forms import DaysForm
from rules.engine.errors import Refused


@for_gms(BOTH)
def advance(request: HttpRequest, member: Member) -> HttpResponse:
    form = DaysForm(sent(request))
    if not form.is_valid():
        last = member.campaign.acts.standing().filter(changes__kind=CLOCK.name).last()
        return fragment(request, member, "holdings/advance.html", form=form, last=last)
    calendar.advance(member, form.cleaned_data["days"])
    return done(request)


@for_gms(READ)
def preview(request: HttpRequest, member: Member) -> HttpResponse:
    form = DaysForm(request.GET)
    try:
        context = (
            calendar.preview(member.campaign, form.cleaned_data["days"])
            if form.is_valid()
            else {"refusal": form.errors["days"][0]}
        )
    except Refused as refusal:
        context = {"refusal": refusal}
    return fragment(request, member, "holdings/preview.html", **context)
