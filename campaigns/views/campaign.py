"""The campaign's own pages."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from campaigns import log
from campaigns.access import BOTH, READ, for_gms, for_members
from campaigns.forms import SettingsForm
from campaigns.models import Member
from campaigns.pages import page
from campaigns.reference import reference_for
from campaigns.replies import done


@for_members(READ)
def home(request: HttpRequest, member: Member) -> HttpResponse:
    return page(request, member, "campaigns/home.html", "home")


@for_members(READ)
def whole_log(request: HttpRequest, member: Member) -> HttpResponse:
    entries = Paginator(log.readable(member.campaign, member.is_gm).order_by("-pk"), 200).get_page(
        request.GET.get("page")
    )
    return page(
        request, member, "campaigns/log.html", entries=entries, lines=log.rendered(list(entries)[::-1], member.is_gm)
    )


@for_members(READ)
def reference(request: HttpRequest, member: Member) -> HttpResponse:
    book, query = reference_for(member.campaign.system_id), request.GET.get("q", "")[:100]
    return page(
        request, member, "campaigns/reference.html", preface=book.preface, chapters=book.search(query), query=query
    )


@for_gms(BOTH)
def settings(request: HttpRequest, member: Member) -> HttpResponse:
    form = SettingsForm(request.POST or None, instance=member.campaign)
    if not form.is_valid():
        return page(request, member, "campaigns/settings.html", form=form)
    form.save()
    messages.success(request, "The settings are saved.")
    return done(request, request.path)
