"""The buttons on a record's card. A member can press only those that their own card offers."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from msgspec.structs import replace

from campaigns.members.access import BOTH, for_players
from campaigns.models import Member
from campaigns.web.pages import fragment, sent
from campaigns.web.replies import done
from holdings import defence, quests, records, revealing, spending
from holdings.cards import CardBuilder
from holdings.forms import DamageForm, RepairForm
from holdings.record_names import RecordNames
from holdings.shops import stocking
from holdings.shops.on_stage import ShopOnStage
from places.arriving import bring_party
from play.views.procedures import result
from rules.common.holdings import structures
from rules.common.holdings.all_records import AllRecords
from rules.common.holdings.records import Commission, Component, Held, Project, Quest, Record, Shop
from rules.engine.errors import Illegal, Stale


@for_players(BOTH)
def act(request: HttpRequest, member: Member, key: str, action: str) -> HttpResponse:
    all_records = records.readable(member)
    record, names = records.find(all_records, Record, key), RecordNames(member.campaign, all_records, member.is_gm)
    offered = next(
        (one for one in CardBuilder(member, all_records, names, {}).of(record).actions if one.key == action), None
    )
    if offered is None or not (offered.has_form or request.method == "POST"):
        raise Stale("You aren't allowed to do that, or it can't be done any more.")
    if isinstance(record, Component) and offered.has_form:
        return (
            _damage(request, member, record)
            if action == "damage"
            else _repair(request, member, all_records, names, record, action)
        )
    if isinstance(record, Held):
        return _appoint_successor(request, member, names, record)
    return done(request, _act_without_form(member, all_records, record, action))


def _act_without_form(member: Member, all_records: AllRecords, record: Record, action: str) -> str:
    """Carry out an action that has no form, and return the page to go to, if any."""
    campaign = member.campaign
    if record.is_secret and action != "map":
        record = revealing.reveal(member, all_records, record)
        all_records = records.load_records(campaign)
    match record, action:
        case _, "reveal":
            pass
        case _, "defend":
            return defence.defend(member, all_records, record).get_absolute_url()
        case _, "map":
            return defence.map_encounter_of(campaign, record).get_absolute_url()
        case _, "visit":
            bring_party(member, defence.map_encounter_of(campaign, record).key)
            return reverse("stage", args=[campaign.pk])
        case Project() as project, "start":
            spending.start_project(member, all_records, project)
        case Project() as project, _:
            records.save(campaign, replace(project, status="declined"), f"{project.name} is declined.", member.name)
        case Shop() as shop, "show":
            ShopOnStage().show(member, shop.id)
            return reverse("stage", args=[campaign.pk])
        case Shop() as shop, _:
            stocking.open_or_close(member, shop)
        case Component() as part, _:
            records.save(campaign, replace(part, braces=()), f"{part.name} loses its reinforcement.", member.name)
        case Commission() as commission, _:
            quests.answer_commission(member, all_records, commission, action)
        case Quest() as quest, _:
            quests.end_quest(member, quest, action)
    return ""


def form_dialog(
    request: HttpRequest, member: Member, form: forms.Form, title: str, button: str, advice: str = ""
) -> HttpResponse:
    return fragment(request, member, "holdings/form.html", form=form, title=title, button=button, advice=advice)


def _damage(request: HttpRequest, member: Member, part: Component) -> HttpResponse:
    form = DamageForm(sent(request))
    if not form.is_valid():
        return form_dialog(
            request,
            member,
            form,
            f"Damage: {part.name}",
            "Strike it",
            f"More than {structures.withstands(part)} makes one mark.",
        )
    cause = form.cleaned_data.pop("cause")
    struck = structures.damaged(
        part, weakness=member.campaign.system.economy.weakness(member.campaign.switches), **form.cleaned_data
    )
    how = "holds" if struck == part else "is destroyed" if structures.is_destroyed(struck) else "takes a mark"
    records.save(member.campaign, struck, f"{part.name} {how}.", cause)
    return done(request)


def _repair(
    request: HttpRequest, member: Member, all_records: AllRecords, names: RecordNames, part: Component, action: str
) -> HttpResponse:
    form = RepairForm(member, all_records, names.living, action == "reinforce", sent(request))
    if not form.workers:
        raise Illegal("Choose a living character of yours to do the work.")
    if not form.is_valid():
        advice = "A success adds the material's die." if action == "reinforce" else "A success removes one mark."
        button = f"{member.campaign.system.roll_name.capitalize()} for it"
        return form_dialog(request, member, form, f"{action.title()}: {part.name}", button, advice)
    asked = form.cleaned_data
    begun = spending.begin_repair(
        member, form.workers[asked["worker"]], part, asked["mark"], asked.get("cost") or 0, asked.get("brace", 0)
    )
    return result(request, member, begun)


def _appoint_successor(request: HttpRequest, member: Member, names: RecordNames, held: Held) -> HttpResponse:
    heirs, form = {one.piece: one for one in names.living}, forms.Form(sent(request))
    form.fields["heir"] = forms.ChoiceField(
        label="It passes to", choices=[(id, one.name) for id, one in heirs.items()], initial=held.successor
    )
    if not form.is_valid():
        return form_dialog(request, member, form, held.name, "Confirm")
    quests.appoint_successor(member, held, heirs[form.cleaned_data["heir"]])
    return done(request)
