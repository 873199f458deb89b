"""Creating, editing and deleting records."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.members.access import BOTH, WRITE, for_gms, for_players
from campaigns.models import Member
from campaigns.web.pages import fragment, sent
from campaigns.web.replies import done
from holdings import records, revealing
from holdings.forms import RecordForm
from holdings.record_names import RecordNames
from holdings.shops import stocking
from rules.common.fields import fields_of
from rules.common.holdings.all_records import named_by
from rules.common.holdings.records import (
    KINDS,
    Charter,
    OldWare,
    Project,
    Quest,
    Record,
    Request,
    Shop,
    Stronghold,
    Threat,
)
from rules.common.setup import Document
from rules.engine.errors import Illegal

_LISTS = {"settlement": "settlements", "shop": "shops"}
"""Where to go from the page of a record that has just been deleted."""
_ONE_OF_A_KIND = (Charter, Stronghold)


def _form(request: HttpRequest, member: Member, form: RecordForm) -> HttpResponse:
    can_delete = form.old is not None and form.kind not in _ONE_OF_A_KIND
    return fragment(request, member, "holdings/record_form.html", form=form, noun=form.kind.noun, can_delete=can_delete)


def _keep_note(form: RecordForm) -> None:
    if "gm_note" in form.changes:
        form.member.campaign.records.filter(slug=form.record.id).update(gm_note=form.changes["gm_note"])


def _suggested(kind: type[Record], names: RecordNames, at: str) -> Document:
    if kind is Quest:
        return {"participants": [character.piece for character in names.living]}
    places = [id for field in fields_of(kind) if field.path == "at" for id, _ in names.sources[field.source]]
    return {"at": at} if at in places else {}


@for_players(BOTH)
def new(request: HttpRequest, member: Member, kind: str) -> HttpResponse:
    campaign, made = member.campaign, KINDS.get(kind)
    if made is None or made in (*_ONE_OF_A_KIND, Request, OldWare):
        raise Http404
    if not (member.is_gm or made is Project):
        raise PermissionDenied("Players can propose projects. Only the GM can add anything else.")
    all_records = records.readable(member)
    names = RecordNames(campaign, all_records, member.is_gm)
    form = RecordForm(member, names, made, None, _suggested(made, names, request.GET.get("at", "")), sent(request))
    if not form.is_valid():
        return _form(request, member, form)
    text = f"{member.name} proposes {form.record.name}." if made is Project else f"The GM adds {form.record.name}."
    records.save(campaign, form.record, text, member.name)
    _keep_note(form)
    stocking.follow_record(campaign, None, form.record)
    campaign.act.undate()
    return done(request, reverse("shop", args=[campaign.pk, form.record.id]) if made is Shop else "")


@for_gms(BOTH)
def edit(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    campaign, all_records = member.campaign, records.load_records(member.campaign)
    old = records.find(all_records, Record, key)
    note = {"gm_note": campaign.records.filter(slug=key).values_list("gm_note", flat=True).first() or ""}
    form = RecordForm(member, RecordNames(campaign, all_records, True), type(old), old, note, sent(request))
    if not form.is_valid():
        return _form(request, member, form)
    record, cause = form.record, form.cleaned_data.get("cause") or member.name
    if isinstance(old, Request):
        raise Illegal("A request can't be edited. Approve it or decline it.")
    records.store(campaign, record)
    stocking.follow_record(campaign, old, record)
    if getattr(record, "status", "") == getattr(old, "status", ""):
        campaign.act.undate()
    _keep_note(form)
    revealing.follow_record(member, all_records, old, record, cause)
    if record != old:
        # A threat's pace and stages stay the GM's even once players know of it.
        names_a_secret = any(
            all_records[id].is_hidden for id in (*named_by(old), *named_by(record)) if id in all_records
        )
        is_secret = isinstance(old, Threat) or old.is_hidden or names_a_secret
        records.add_to_chronicle(campaign, record, f"{record.name}: {form.summary() or 'edited'}.", cause, is_secret)
    return done(request)


@for_gms(WRITE)
def delete(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    all_records = records.load_records(member.campaign)
    record = records.find(all_records, Record, key)
    if isinstance(record, _ONE_OF_A_KIND):
        raise Illegal("The Stronghold can't be deleted.")
    if inside := [other.name for other in all_records.values() if getattr(other, "at", "") == key]:
        raise Illegal(f"Move or delete what is in it first: {', '.join(inside)}.")
    records.add_to_chronicle(
        member.campaign, record, f"The GM deletes {record.name}.", request.POST.get("cause") or member.name
    )
    records.strike_out(member.campaign, record)
    stocking.follow_record(member.campaign, record, None)
    member.campaign.act.undate()
    if record.kind in _LISTS and f"/{key}/" in request.headers.get("HX-Current-URL", ""):
        return done(request, reverse(_LISTS[record.kind], args=[member.campaign_id]))
    return done(request)
