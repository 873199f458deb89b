"""A map's picture, for each audience, and the fog at the live table."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.accounts import links
from campaigns.forms import cleaned
from campaigns.members.access import READ, WRITE, for_gms, for_members
from campaigns.models import Campaign, Member, Picture
from campaigns.web.replies import done
from play.fights.lookup import look_at_fight, open_fight
from play.fights.seen import seen_by
from play.forms import FogForm
from play.maps import map_pictures
from play.maps.backdrop import Backdrop
from play.maps.map_pictures import Part
from rules.engine import fog
from rules.engine.areas import Area
from rules.engine.errors import Illegal, Unreadable


def _picture_response(request: HttpRequest, picture: Picture | None, part: Part | None = None) -> HttpResponse:
    # An SVG image has no srcset, so the browser can't choose a size itself.
    for_phone = "Mobi" in request.headers.get("User-Agent", "")
    if not (picture and (webp := map_pictures.copy_of(picture, for_phone, part))):
        raise Http404
    is_as_asked = not part or request.GET.get("v") == part.version
    keeping = "private, max-age=86400" if is_as_asked else "no-store"
    return HttpResponse(webp, content_type="image/webp", headers={"Cache-Control": keeping, "Vary": "User-Agent"})


def part_response(request: HttpRequest, campaign: Campaign, backdrop: Backdrop | None, known: Area) -> HttpResponse:
    """A part as it is known now, whichever version is asked for. One that is unseen is like one off the map."""
    for part in map_pictures.parts_of(backdrop, known):
        if request.GET.get("part", part.name) == part.name:
            return _picture_response(request, map_pictures.find(campaign, backdrop), part)
    raise Http404


def _of_fight(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    try:
        resolver = look_at_fight(member.campaign, id)
    except Unreadable:
        raise Http404 from None
    return part_response(request, member.campaign, resolver.fight.backdrop, seen_by(resolver, member).known)


@for_gms(READ)
def for_gm(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    return _picture_response(request, member.campaign.pictures.filter(key=key, is_map=True).first())


@for_members(READ)
def for_players(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    return _of_fight(request, member, id)


@require_safe
def for_big_screen(request: HttpRequest, token: str) -> HttpResponse:
    campaign = links.campaign_for_screen(token)
    if not (campaign and (id := campaign.fights.values_list("pk", flat=True).first())):
        raise Http404
    return _of_fight(request, Member.onlooker(campaign), id)


@for_gms(WRITE)
def paint_fog(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    resolver, asked = open_fight(member.campaign, id), cleaned(form := FogForm(request.POST))
    if resolver.fight.is_mapless:
        raise Illegal("This fight has no map.")
    before = resolver.live.map
    resolver.remark(
        "The GM lifts some fog." if asked["fog"].startswith("lift") else "The GM adds some fog.", secret=True
    )
    resolver.live.lay(fog.stroke(before, asked["fog"], *form.ends).fog)
    if resolver.live.map != before:
        resolver.commit(member)
    return done(request)
