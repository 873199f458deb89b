"""The stage's route, which answers with whatever is on top, and the commands that change that."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from campaigns.accounts import links
from campaigns.journal.views import picture_for
from campaigns.members.access import READ, WRITE, for_gms, for_members
from campaigns.models import Member
from campaigns.stage import pictures, showing
from campaigns.stage.kinds import KINDS, scene_page
from campaigns.web.replies import done
from rules.engine.errors import Stale


@for_members(READ)
def stage(request: HttpRequest, member: Member) -> HttpResponse:
    *_, under, top = None, None, *showing.layers(member.campaign)
    # Those who have no part in a fight elsewhere can go on exploring.
    if top and under and (top.kind.name, under.kind.name) == ("fight", "place"):
        top = under
    if request.path != (address := showing.address_of(member.campaign, top)):
        return redirect(address)
    return top.kind.page(request, member, top.key) if top else scene_page(request, member)


@for_gms(WRITE)
def show(request: HttpRequest, member: Member) -> HttpResponse:
    name, _, key = request.POST.get("what", "").partition(":")
    if name not in KINDS or key not in KINDS[name].titles(member.campaign):
        raise Stale("That has been deleted.")
    KINDS[name].show(member, key)
    return follow(request, member)


@for_gms(WRITE)
def take_off(request: HttpRequest, member: Member) -> HttpResponse:
    showing.take_off(member, request.POST.get("what", ""))
    return follow(request, member)


def follow(request: HttpRequest, gm: Member) -> HttpResponse:
    """Take the GM to the stage. One who is there already gets the change by their socket."""
    address = showing.address_of(gm.campaign, showing.on_top(gm.campaign))
    return done(request, "" if request.headers.get("HX-Current-URL", "").endswith(address) else address)


@require_safe
def big_screen_picture(request: HttpRequest, token: str, key: str) -> HttpResponse:
    if not (campaign := links.campaign_for_screen(token)):
        raise Http404
    onlooker, picture = Member.onlooker(campaign), get_object_or_404(campaign.pictures, key=key)
    if not (picture.is_for_foe or pictures.is_on_stage(onlooker, picture)):
        raise Http404
    return picture_for(onlooker, picture)
