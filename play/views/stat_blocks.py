"""A stat block, and the GM's forms that open from it."""

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.members.access import BOTH, READ, WRITE, for_gms, for_members, viewer_of
from campaigns.models import Member
from campaigns.pictures import of_foes
from campaigns.pictures.before_lock import reencode_before_lock
from campaigns.web.pages import fragment, sent
from campaigns.web.replies import done
from play.stat_blocks.block import stat_block
from play.stat_blocks.forms import ConditionForm, FoeForm
from play.stat_blocks.sites import site_at
from rules.common.abilities.conditions import EndCondition, GiveCondition
from rules.common.entries import Foe
from rules.engine.errors import Stale


@for_members(READ)
def show(request: HttpRequest, member: Member, where: str, piece: str) -> HttpResponse:
    member = viewer_of(request, member)
    site = site_at(member, where)
    title_id = "" if "beside" in request.GET else "dialog-title"
    return HttpResponse(stat_block(site, site.subject(piece), title_id))


@reencode_before_lock("upload", of_foes.FIELD)
@for_gms(BOTH)
def edit(request: HttpRequest, member: Member, where: str, piece: str) -> HttpResponse:
    subject = (site := site_at(member, where)).subject(piece)
    if not subject.entrant:
        raise Http404
    if not subject.is_editable:
        raise Stale(f"{subject.card.name} can no longer be edited here.")
    form = FoeForm(site, subject.entrant, sent(request), request.FILES)
    if not form.is_valid():
        return fragment(request, member, "play/stat_blocks/edit.html", form=form, site=site, card=subject.card)
    form.keep_picture()
    assert isinstance(form.entry, Foe)
    site.save(subject.entrant, form.entry)
    return done(request)


@for_gms(BOTH)
def give_condition(request: HttpRequest, member: Member, where: str) -> HttpResponse:
    form = ConditionForm(site := site_at(member, where), sent(request), request.GET.get("who", ""))
    if not form.is_valid():
        return fragment(request, member, "play/stat_blocks/give_condition.html", form=form)
    condition = form.cleaned_data["condition"]
    site.run([(who, GiveCondition(who, condition, form.lasts)) for who in dict.fromkeys(form.cleaned_data["whom"])])
    return done(request)


@for_gms(WRITE)
def end_condition(request: HttpRequest, member: Member, where: str, piece: str) -> HttpResponse:
    subject, condition = (site := site_at(member, where)).subject(piece), request.POST.get("condition", "")
    if not (condition and subject.takes_conditions and any(one.key == condition for one in subject.card.status.badges)):
        raise Stale(f"{subject.card.name} no longer has that condition.")
    site.run([(piece, EndCondition(piece, condition))])
    return done(request)
