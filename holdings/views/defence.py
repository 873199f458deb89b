"""Confirming what the defence of a holding cost and won."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns.members.access import BOTH, for_gms
from campaigns.models import Member
from campaigns.web.pages import sent
from campaigns.web.replies import done
from holdings import defence, records
from holdings.forms import DefenceOutcomeForm
from holdings.models import Defence
from holdings.views.actions import form_dialog


@for_gms(BOTH)
def confirm_outcome(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    found = get_object_or_404(Defence.objects.unconfirmed(member.campaign), pk=id)
    form = DefenceOutcomeForm(
        records.load_records(member.campaign), found.holding.slug, defence.count_dead(found), sent(request)
    )
    if not form.is_valid():
        return form_dialog(
            request,
            member,
            form,
            found.encounter.name,
            "Confirm",
            "The garrison's dead are counted, and the fight's marks on walls are made. The rest is up to you.",
        )
    defence.apply_outcome(member, found, **form.outcome())
    return done(request, reverse("treasury", args=[member.campaign_id]))
