"""How the GM runs a place: holding everyone still, undo, reset, fog and hiding."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from msgspec.structs import replace

from campaigns import log
from campaigns.acts.taking_back import TakeBack
from campaigns.forms import cleaned
from campaigns.members.access import READ, WRITE, for_gms
from campaigns.models import Member
from campaigns.stage import STAGE
from campaigns.web.pages import fragment
from campaigns.web.replies import done
from places import arriving, painted_fog, walkers, walking
from places.layout_kind import LAYOUT
from places.tool_list import groups
from places.visit import KIND, open_visit
from play.forms import FogForm
from play.tools import tool_list
from rules.engine.errors import Illegal, Stale


@for_gms(READ)
def tools(request: HttpRequest, member: Member) -> HttpResponse:
    advice = (
        "Tap a token and then a square to walk them there, or drag anyone to set them down anywhere. "
        "With nobody selected, tap a square to put something there."
    )
    return tool_list(request, member, groups(open_visit(member.campaign)), advice=advice)


@for_gms(WRITE)
def hold(request: HttpRequest, member: Member) -> HttpResponse:
    visit, is_held = open_visit(member.campaign), "on" in request.POST
    member.campaign.act.suggest("Everyone holds still" if is_held else "Everyone may move again")
    member.campaign.act.keep_out_of_lists()
    visit.save(replace(visit.state, is_held=is_held))
    return done(request)


@for_gms(WRITE)
def undo(request: HttpRequest, member: Member) -> HttpResponse:
    """Take back the latest thing that happened here. If more would go with it, the GM is asked first."""
    campaign, visit = member.campaign, open_visit(member.campaign)
    changes = campaign.changes.filter(Q(kind__in=(KIND, LAYOUT.name), record=visit.key) | Q(kind=STAGE.name))
    # Holding still is how a GM gets the quiet in which to undo.
    standing = changes.filter(act__is_taken_back=False, act__is_final=False).exclude(values__has_key="is_held")
    if not (latest := standing.select_related("act").last()):
        raise Illegal("There is nothing to undo here.")
    offer = TakeBack(member, latest.act)
    if offer.obstacle or offer.terms:
        return fragment(request, member, "campaigns/acts/take_back.html", offer=offer)
    offer.carry_out()
    if not latest.act.is_minor:
        offer.announce()
    return done(request)


@for_gms(WRITE)
def reset(request: HttpRequest, member: Member) -> HttpResponse:
    arriving.reset(open_visit(member.campaign))
    return done(request)


@for_gms(WRITE)
def paint_fog(request: HttpRequest, member: Member) -> HttpResponse:
    visit, asked = open_visit(member.campaign), cleaned(form := FogForm(request.POST))
    painted_fog.paint(visit, asked["fog"], *form.ends)
    return done(request)


@for_gms(WRITE)
def hide(request: HttpRequest, member: Member) -> HttpResponse:
    visit, is_hidden = open_visit(member.campaign), "on" in request.POST
    if not (one := visit.residents.get(request.POST.get("piece", ""))):
        raise Stale("They are no longer here.")
    if one.hidden != is_hidden:
        log.note(member.campaign, f"{one.name} {'hides' if is_hidden else 'stops hiding'}.", secret=True)
        walking.change_resident(visit, one.id, hidden=is_hidden, is_kept_hidden=is_hidden)
    return done(request)


@for_gms(WRITE)
def see_in_dark(request: HttpRequest, member: Member) -> HttpResponse:
    visit, sees = open_visit(member.campaign), "on" in request.POST
    character, party = walkers.movable(visit, member, request.POST.get("piece", "")), visit.state.party
    member.campaign.act.suggest(f"{character.name} {'sees' if sees else 'no longer sees'} in the dark")
    explorer = replace(party[character.piece], sees_in_dark=sees)
    visit.save(replace(visit.state, party=party | {character.piece: explorer}))
    return done(request)
