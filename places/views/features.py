"""The commands on a place's locks, traps, props and people."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.members.access import READ, WRITE, for_gms, for_members, for_players
from campaigns.models import Member
from campaigns.pictures import picture_response
from campaigns.web.replies import done
from places.features import locks, people, props, searching, shown, traps
from places.visit import current_visit, open_visit
from rules.common.features import Person, Prop, Trap
from rules.common.obstacles import BaseFeature
from rules.engine.errors import Malformed


def _sent(request: HttpRequest) -> tuple[str, str, str]:
    """Who, to what, and the deed."""
    return request.POST.get("piece", ""), request.POST.get("id", ""), request.POST.get("do", "")


@for_players(WRITE)
def work_lock(request: HttpRequest, member: Member) -> HttpResponse:
    locks.work_lock(open_visit(member.campaign), member, *_sent(request))
    return done(request)


@for_players(WRITE)
def search(request: HttpRequest, member: Member) -> HttpResponse:
    searching.search(open_visit(member.campaign), member, request.POST.get("piece", ""))
    return done(request)


@for_players(WRITE)
def use_feature(request: HttpRequest, member: Member) -> HttpResponse:
    visit, (piece, id, do) = open_visit(member.campaign), _sent(request)
    match shown.find(visit, member, id, BaseFeature), do:
        case Trap() as trap, "disarm":
            traps.disarm(visit, member, piece, trap)
        case Prop() as prop, "examine":
            props.examine(visit, member, piece, prop)
        case Person() as person, "talk":
            people.ask_to_talk(visit, member, piece, person)
        case _:
            raise Malformed("You can't do that with this one.")
    return done(request)


@for_gms(WRITE)
def rule_on_door(request: HttpRequest, member: Member) -> HttpResponse:
    locks.rule_on_door(open_visit(member.campaign), request.POST.get("door", ""), request.POST.get("do", ""))
    return done(request)


@for_gms(WRITE)
def rule_on_feature(request: HttpRequest, member: Member) -> HttpResponse:
    visit, (piece, id, do) = open_visit(member.campaign), _sent(request)
    match shown.find(visit, member, id, BaseFeature), do:
        case (Trap() | Prop()) as secret, "reveal" | "hide":
            searching.reveal(visit, secret, do == "reveal")
        case Trap() as trap, "spring" | "pass":
            traps.answer_trigger(visit, member, piece, trap, do == "spring")
        case Trap() as trap, "make-safe" | "set":
            traps.arm(visit, trap, do == "set")
        case Person() as person, "end-talk":
            people.end_talk(visit, person)
        case _:
            raise Malformed("You can't do that with this one.")
    return done(request)


@for_members(READ)
def picture(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    """Only for those who can see the prop or the person."""
    features = shown.shown_to(visit, member) if (visit := current_visit(member.campaign)) else []
    if not any(isinstance(one, Prop | Person) and one.picture == key for one in features):
        raise Http404
    return picture_response(get_object_or_404(member.campaign.pictures, key=key))
