"""The whole log, a day of play at a time."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from campaigns import log
from campaigns.access import READ, for_members
from campaigns.models import Member
from campaigns.pages import page

KINDS = {"fight": "Fights", "procedure": "Between fights", "chat": "Chat"}


@for_members(READ)
def whole_log(request: HttpRequest, member: Member) -> HttpResponse:
    entries = log.readable(member)
    evenings = list(entries.order_by("-evening").values_list("evening", flat=True).distinct())
    words, kind = request.GET.get("q", "").strip()[:100], request.GET.get("kind", "")
    day = next((evening for evening in evenings if evening.isoformat() == request.GET.get("day")), None)
    if day:
        entries = entries.filter(evening=day)
    if kind in KINDS:
        entries = entries.filter(topic__startswith=kind)
    entries = log.mentioning(entries, member, words)
    shown = Paginator(entries.order_by("-pk"), 200).get_page(request.GET.get("page"))
    lines = [{"evening": entry.evening, "html": log.rendered(entry, member.is_gm)} for entry in reversed(list(shown))]
    context = {"evenings": evenings, "day": day, "kinds": KINDS, "kind": kind, "words": words}
    return page(request, member, "campaigns/log.html", shown=shown, lines=lines, **context)
