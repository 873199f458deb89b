"""Listing, creating, copying, exporting and starting encounters."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns.members.access import BOTH, READ, WRITE, for_gms
from campaigns.models import Member
from campaigns.models.keys import new_key
from campaigns.stage import on_stage
from campaigns.web.pages import fragment, page, sent
from campaigns.web.replies import done
from campaigns.web.uploads import download
from characters import bestiary
from encounters import exporting, hooks, roster
from encounters.deleting import ENCOUNTERS, MAX_ENCOUNTERS
from encounters.features import exits
from encounters.forms import QuickFightForm
from encounters.listing import Listed
from encounters.models import Encounter
from encounters.plans import MAX_ENTRANTS, Plan
from encounters.starting import start_fight
from play.fights.foes import foe_entrant
from rules.common.documents import plain
from rules.common.entries import Foe
from rules.common.ready_maps import ready_maps
from rules.engine.errors import Illegal, Malformed


def find_encounter(member: Member, id: int) -> Encounter:
    return get_object_or_404(member.campaign.encounters.with_plans(), pk=id)


def create(member: Member, name: str, plan: Plan, key: str = "") -> Encounter:
    if member.campaign.encounters.count() >= MAX_ENCOUNTERS:
        raise Illegal(f"This campaign has reached its limit of {MAX_ENCOUNTERS} encounters. Delete some first.")
    return member.campaign.encounters.create(name=name[:80], key=key or new_key(), stored_plan=plain(plan))


@for_gms(BOTH)
def encounters(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    if request.method == "POST":
        plan = Plan.on(next(iter(ready_maps().values())))
        return done(request, create(member, "A new encounter", plan).get_absolute_url())
    visited = set(campaign.places.values_list("encounter", flat=True))
    listed = [Listed.of(encounter, encounter.pk in visited) for encounter in campaign.encounters.with_plans()]
    return page(
        request,
        member,
        "encounters/list.html",
        encounters=listed,
        here=on_stage(campaign, "place"),
        fights=campaign.fights.only("name", "campaign", "is_open")[:30],
    )


@for_gms(WRITE)
def duplicate(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    encounter = find_encounter(member, id)
    plan = exits.with_destinations(encounter.plan, {encounter.key: (key := new_key())})
    copy = create(member, f"{encounter.name[:73]} (copy)", plan, key)
    hooks.copied.send(Encounter, encounter=encounter, copy=copy)
    return done(request, copy.get_absolute_url())


@for_gms(WRITE)
def delete(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    ENCOUNTERS.delete(member, find_encounter(member, id))
    return done(request, reverse("encounters", args=[member.campaign_id]))


@for_gms(READ)
def choose_export(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    others = list(exits.reached_from(encounter := find_encounter(member, id)).values())
    return fragment(request, member, "encounters/export.html", encounter=encounter, others=others)


@for_gms(READ)
def export(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    encounter = find_encounter(member, id)
    return download(exporting.file_of(encounter, "alone" in request.GET), "application/json", encounter.name, "json")


@for_gms(WRITE)
def start(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    encounter = find_encounter(member, id)
    return done(request, start_fight(member, encounter.name, encounter.plan, encounter).get_absolute_url())


def _counts(request: HttpRequest, member: Member) -> list[tuple[Foe, int]]:
    asked = {
        name.removeprefix("count:"): str(text).strip()
        for name, text in request.POST.items()
        if name.startswith("count:")
    }
    if any(text and not (text.isascii() and text.isdigit() and len(text) < 4) for text in asked.values()):
        raise Malformed(f"Give each number of foes as a whole number, up to {MAX_ENTRANTS}.")
    counts = [(bestiary.find(member.campaign, slug), int(text)) for slug, text in asked.items() if text and int(text)]
    if not counts:
        raise Illegal("Add at least one foe.")
    return counts


@for_gms(BOTH)
def quick_fight(request: HttpRequest, member: Member) -> HttpResponse:
    form = QuickFightForm(sent(request))
    if not form.is_valid():
        # Whoever has been given a number stays in the list, whatever is searched for next.
        typed_in = {
            name.removeprefix("count:"): text
            for name, text in request.GET.items()
            if name.startswith("count:") and text
        }
        foes = bestiary.search(member.campaign, request.GET.get("q", ""), keeping=typed_in)
        return fragment(request, member, "encounters/quick_fight.html", form=form, foes=foes, counts=typed_in)
    counts = _counts(request, member)
    entrants = [foe_entrant(foe) for foe, count in counts for _ in range(count)]
    plan = roster.with_added(Plan.in_the_open(form.cleaned_data["distance"]), entrants)
    return done(request, start_fight(member, "A quick fight", plan).get_absolute_url())
