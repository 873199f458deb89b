"""The whole log, a day of play at a time."""

import re

from django.http import HttpRequest, HttpResponse
from django.utils.safestring import SafeString

from campaigns import log
from campaigns.members.access import READ, for_members
from campaigns.models import LogEntry, Member
from campaigns.web.pages import page

KINDS = {"fight": "Fights", "procedure": "Between fights", "chat": "Chat"}
PAGE = 200


def _markup(entry: LogEntry, member: Member) -> SafeString:
    url = log.take_back_url(entry, member)
    return log.rendered(entry, member.is_gm, url and f"{url}?reload")


@for_members(READ)
def whole_log(request: HttpRequest, member: Member) -> HttpResponse:
    entries, evenings = log.readable(member), log.evenings_of(member)
    words, kind = request.GET.get("q", "").strip()[:100], request.GET.get("kind", "")
    day = next((evening for evening in evenings if evening.isoformat() == request.GET.get("day")), None)
    if day:
        entries = entries.filter(evening=day)
    if kind in KINDS:
        entries = entries.filter(topic__startswith=kind)
    entries = log.mentioning(entries, member, words)
    number = int(asked) if re.fullmatch("[1-9][0-9]{0,5}", asked := request.GET.get("page", "")) else 1
    # One more than a page shows whether there is another. Counting them all would read the whole log.
    found = list(entries.select_related("act").order_by("-pk")[(number - 1) * PAGE : number * PAGE + 1])
    lines = [{"evening": entry.evening, "html": _markup(entry, member)} for entry in reversed(found[:PAGE])]
    context = {"evenings": evenings, "day": day, "kinds": KINDS, "kind": kind, "words": words}
    paging = {"number": number, "has_earlier": len(found) > PAGE}
    return page(request, member, "campaigns/log.html", lines=lines, **paging, **context)
