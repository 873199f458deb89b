"""What anyone does on a place's map: tapping, walking, doors, following and lights."""

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.forms import cleaned
from campaigns.members.access import READ, WRITE, for_members, for_players
from campaigns.models import Member
from campaigns.web.replies import done
from places import doorways, following, token_cards, walkers, walking
from places.cards import card_at, extras_at
from places.obstacles import door_settings
from places.seeing import sight_of
from places.visit import Visit, open_visit
from play.forms import PointForm
from rules.engine.errors import Stale
from rules.engine.geometry import HEADINGS, square_at
from rules.engine.maps import Point, Square


class StepForm(forms.Form):
    heading = forms.ChoiceField(choices=[(name, name) for name in HEADINGS])


class LightForm(forms.Form):
    light = forms.ChoiceField(choices=[(name, name) for name in token_cards.LIGHTS], required=False)


def _point(request: HttpRequest) -> Point:
    asked = cleaned(PointForm(request.POST or request.GET))
    return asked["x"], asked["y"]


def _looks_taken(visit: Visit, member: Member, square: Square) -> bool:
    """By someone whom this member can see, or a missing button would give the others away."""
    is_seen = member.is_gm or sight_of(visit, member).sees(square)
    if any(one.at == square for one in visit.state.party.values()):
        return is_seen or not visit.plan.own_sight
    return is_seen and any(
        square in one.squares and (member.is_gm or not one.hidden) for one in visit.standing.values()
    )


def _card(request: HttpRequest, member: Member, visit: Visit, point: Point) -> HttpResponse:
    parts, piece = card_at(visit, member, point), (request.POST or request.GET).get("piece", "")
    door = doorways.door_at(visit, member, point)
    is_shut = door and not visit.door(door).is_open
    is_free = bool(parts) and not is_shut and not _looks_taken(visit, member, square_at(point))
    walker = visit.characters.get(piece) if is_free else None
    context: dict[str, object] = {
        "walker": walker if walker and walkers.can_move(member, walker) else None,
        "x": point[0],
        "y": point[1],
    }
    context |= {"campaign": member.campaign, "parts": parts + extras_at(visit, member, point)}
    return render(request, "places/card.html", context)


def _move(visit: Visit, member: Member, piece: str, square: Square, is_put: bool = False) -> None:
    if member.is_gm and (is_put or piece not in visit.characters):
        walking.put(visit, piece, square)
    else:
        walking.walk(visit, member, piece, square)


@for_members(READ)
def card(request: HttpRequest, member: Member) -> HttpResponse:
    return _card(request, member, open_visit(member.campaign), _point(request))


@for_players(WRITE)
def tap(request: HttpRequest, member: Member) -> HttpResponse:
    """A shut door is opened, anything else that is there shows its card, and bare ground is walked to."""
    visit, point, piece = open_visit(member.campaign), _point(request), request.POST.get("piece", "")
    door = doorways.door_at(visit, member, point)
    # The GM's tap on a secret door mustn't give it away.
    if door and not (visit.door(door).is_open or door_settings(visit, door).is_secret) and piece in visit.characters:
        if doorways.go_to_door(visit, member, piece, door, is_open=True):
            return done(request)
    elif not card_at(visit, member, point):
        _move(visit, member, piece, square_at(point))
        return done(request)
    return _card(request, member, visit, point)


@for_players(WRITE)
def walk(request: HttpRequest, member: Member) -> HttpResponse:
    visit, piece = open_visit(member.campaign), request.POST.get("piece", "")
    _move(visit, member, piece, square_at(_point(request)), is_put="put" in request.POST)
    return done(request)


@for_players(WRITE)
def step(request: HttpRequest, member: Member) -> HttpResponse:
    """One square by a key. A shut door in the way is opened."""
    visit, piece = open_visit(member.campaign), request.POST.get("piece", "")
    across, down = HEADINGS[cleaned(StepForm(request.POST))["heading"]]
    if member.is_gm and (resident := visit.residents.get(piece)):
        walking.put(visit, piece, (resident.at[0] + across, resident.at[1] + down))
        return done(request)
    x, y = visit.state.party[walkers.movable(visit, member, piece).piece].at
    point = x + 0.5 + across / 2, y + 0.5 + down / 2
    door = doorways.door_at(visit, member, point) if not (across and down) else None
    if not door or visit.door(door).is_open or door_settings(visit, door).is_secret:
        walking.step(visit, member, piece, (across, down))
    elif not doorways.go_to_door(visit, member, piece, door, is_open=True):
        return _card(request, member, visit, point)
    return done(request)


@for_players(WRITE)
def use_door(request: HttpRequest, member: Member) -> HttpResponse:
    sent = request.POST
    doorways.use_door(open_visit(member.campaign), member, sent.get("piece", ""), sent.get("door", ""), "open" in sent)
    return done(request)


@for_players(WRITE)
def follow(request: HttpRequest, member: Member) -> HttpResponse:
    """The follower chooses. Anyone can pick up, or put down, someone who can't walk."""
    visit, piece, leader = open_visit(member.campaign), request.POST.get("piece", ""), request.POST.get("leader", "")
    if leader and leader not in visit.characters:
        raise Stale("They are no longer here.")
    if "everyone" in request.POST:
        if not member.is_gm:
            raise PermissionDenied("Each player chooses whom to follow.")
        following.follow(visit, [piece for piece, one in visit.characters.items() if not one.is_dead], leader)
    elif piece in visit.characters and not walkers.can_walk(visit.characters[piece]):
        following.carry(visit, member, piece, leader)
    else:
        following.follow(visit, [walkers.movable(visit, member, piece).piece], leader)
    return done(request)


@for_players(WRITE)
def light(request: HttpRequest, member: Member) -> HttpResponse:
    visit = open_visit(member.campaign)
    character = walkers.movable(visit, member, request.POST.get("piece", ""))
    token_cards.carry_light(visit, character, cleaned(LightForm(request.POST))["light"])
    return done(request)
