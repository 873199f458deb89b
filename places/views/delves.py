"""The forecast of a whole delve: a dialog in the builder, and in the place."""

from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from msgspec.structs import replace

from campaigns.members.access import READ, WRITE, for_gms
from campaigns.models import Member
from campaigns.web.pages import fragment
from campaigns.web.replies import done
from encounters import drafts, hooks
from encounters.forecasts import jobs
from encounters.forecasts.delve_job import DelveJob
from encounters.roster import roll_call
from encounters.views.encounters import find_encounter
from encounters.views.forecasts import polled
from places.delves import outline as outlines
from places.delves import report
from places.delves.outline import Outline, title_of
from places.visit import current_visit
from rules.common.abilities.reminders import reminders_in_setup
from rules.common.delves.stats import LegStats, whole
from rules.common.forecast import ROUND_LIMIT
from rules.engine.errors import Illegal, Refused, Stale


def _outline(request: HttpRequest, member: Member, id: int) -> Outline:
    encounter = find_encounter(member, id)
    if "now" not in request.GET:
        return outlines.as_made(
            member.campaign, hooks.amended(member.campaign, id, encounter.plan), "rested" in request.GET
        )
    if not ((visit := current_visit(member.campaign)) and visit.encounter_id == id):
        raise Stale("The party has left that place.")
    return outlines.as_it_stands(visit)


@for_gms(READ)
def delve(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    try:
        groups = _outline(request, member, id).groups
    except Refused as refusal:
        return fragment(request, member, "places/delves/dialog.html", refusal=refusal)
    # Foes who were brought into a fight and survived it aren't in the plan, and come last.
    planned = {one.id for one in find_encounter(member, id).plan.entrants}
    groups = [group for group in groups if group.foes[0].id in planned]
    keys = [group.key for group in groups]
    rows = [
        {"group": group, "title": title_of(group), "foes": roll_call(group.foes), "previous": previous, "next": next}
        for group, previous, next in zip(groups, ["", *keys], [*keys[1:], ""], strict=False)
    ]
    return fragment(request, member, "places/delves/dialog.html", id=id, rows=rows)


@for_gms(WRITE)
def arrange(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    encounter, rest = find_encounter(member, id), request.POST.get("rest")
    if rest and not member.campaign.system.recovery.rest(rest):
        raise Illegal("This game has no such rest.")
    key, before = request.POST.get("group", ""), request.POST.get("before", "")
    stops = outlines.reordered(hooks.amended(member.campaign, id, encounter.plan), key, before, rest)
    drafts.save(encounter, replace(encounter.plan, delve=stops))
    return done(request)


@polled("places/delves/figures.html")
def figures(request: HttpRequest, member: Member, id: int) -> dict[str, Any]:
    outline, recovery = _outline(request, member, id), member.campaign.system.recovery
    trying = recovery.rest(request.GET.get("trying", "")) or next(iter(recovery.rests), None)
    question = (
        msgspec.json.encode(outline.delve, order="deterministic"),
        tuple(group.rest if recovery.rest(group.rest) else "" for group in outline.groups),
        trying.id if trying else "",
    )
    # A slot for each view of it, or two screens would drop each other's job for ever.
    slot = f"delve:{id}:{member.pk}:{'now' in request.GET}"
    job = jobs.follow(member.campaign_id, slot, question, lambda: DelveJob(outline.heroes, *question))
    context: dict[str, Any] = {"job": job, "is_done": job.is_done, "outline": outline, "round_limit": ROUND_LIMIT}
    if runs := list(job.runs[job.rests]):
        titles, heroes = [title_of(group) for group in outline.groups], outline.heroes
        legs = [leg for stop in range(len(titles)) if (leg := LegStats(runs, stop, heroes)).legs]
        advice = report.advice(job, outline, recovery) if context["is_done"] else ()
        context |= {
            "whole": whole(runs, heroes),
            "legs": [
                (leg, report.arrival(leg, title, len(heroes)), list(report.remarks(leg, titles)))
                for leg, title in zip(legs, titles, strict=False)
            ],
            "reminders": reminders_in_setup(member.campaign.system, outline.delve.setup),
            "never_reached": titles[len(legs) :],
            "shut_off": [title_of(group) for group in outline.shut_off],
            "advice": [(text, "" if stop is None else outline.groups[stop].key) for text, stop in advice],
        }
    return context
