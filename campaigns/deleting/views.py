"""The GM's list of what has been deleted."""

from typing import NamedTuple

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django_htmx.http import HttpResponseClientRefresh

from campaigns.deleting.kinds import KINDS
from campaigns.members.access import READ, WRITE, for_gms
from campaigns.models import Member
from campaigns.web.pages import page
from rules.common.folding import fold
from rules.engine.errors import Stale

PAGE = 50


class Deleted(NamedTuple):
    kind: str
    key: str
    title: str
    noun: str


@for_gms(READ)
def deleted(request: HttpRequest, member: Member) -> HttpResponse:
    campaign, words = member.campaign, request.GET.get("q", "").strip()[:100]
    changes = campaign.changes.filter(kind__in=KINDS).values_list("kind", "record", "pk")
    latest = {(kind, key): pk for kind, key, pk in changes}
    every = [Deleted(name, *one) for name, kind in KINDS.items() for one in kind.listed(campaign)]
    found = [one for one in every if fold(words) in fold(f"{one.title} {one.noun}")]
    found.sort(key=lambda one: -latest.get((one.kind, one.key), 0))
    shown = Paginator(found, PAGE).get_page(request.GET.get("page"))
    return page(request, member, "campaigns/deleted.html", shown=shown, words=words, count=len(every))


@for_gms(WRITE)
def restore_or_erase(request: HttpRequest, member: Member, kind: str, key: str) -> HttpResponse:
    if not (deletable := KINDS.get(kind)):
        raise Http404
    if not (row := get_object_or_404(deletable.rows(member.campaign, [key]))).is_deleted:
        raise Stale("That has been restored already.")
    if "erase" in request.POST:
        deletable.erase(member, row)
    else:
        deletable.restore(member, row)
        messages.success(request, f"{deletable.name_of(member.campaign, key)} is restored.")
    return HttpResponseClientRefresh()
