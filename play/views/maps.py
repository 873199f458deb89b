"""A map's picture, for each audience, and the fog at the live table."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.accounts import links
from campaigns.forms import cleaned
from campaigns.members.access import READ, WRITE, for_gms, for_members
from campaigns.models import Member, Picture
from campaigns.web.replies import done
from play.fights.lookup import find_fight, open_fight
from play.forms import FogForm
from play.maps import fog, map_pictures
from play.maps.map_pictures import VisibleArea
from play.models import Fight
from rules.engine.errors import Illegal


def _picture_response(
    request: HttpRequest, picture: Picture | None, uncovered: VisibleArea | None = None
) -> HttpResponse:
    # An SVG image has no srcset, so the browser can't choose a size itself.
    for_phone = "Mobi" in request.headers.get("User-Agent", "")
    if not (picture and (webp := map_pictures.copy_of(picture, for_phone, uncovered))):
        raise Http404
    is_as_asked = not uncovered or request.GET.get("v") == uncovered.version
    keeping = "private, max-age=86400" if is_as_asked else "no-store"
    return HttpResponse(webp, content_type="image/webp", headers={"Cache-Control": keeping, "Vary": "User-Agent"})


def _under_fog(request: HttpRequest, fight: Fight | None) -> HttpResponse:
    """Send a fight's picture under the fog as it is now, whichever version is asked for."""
    if not (fight and fight.backdrop):
        raise Http404
    picture = map_pictures.find(fight.campaign, fight.backdrop)
    part = next((part for part in map_pictures.PARTS if str(part) == request.GET.get("part")), None)
    return _picture_response(request, picture, VisibleArea.of(fight.backdrop, fight.map_at(fight.head), part))


@for_gms(READ)
def for_gm(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    return _picture_response(request, member.campaign.pictures.filter(key=key, is_map=True).first())


@for_members(READ)
def for_players(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    return _under_fog(request, find_fight(member.campaign, id))


@require_safe
def for_big_screen(request: HttpRequest, token: str) -> HttpResponse:
    campaign = links.campaign_for_screen(token)
    return _under_fog(request, campaign.fights.first() if campaign else None)


@for_gms(WRITE)
def paint_fog(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    resolver, asked = open_fight(member.campaign, id), cleaned(form := FogForm(request.POST))
    if resolver.fight.is_mapless:
        raise Illegal("This fight has no map.")
    before = resolver.live.map
    resolver.remark("Fog is lifted." if asked["fog"].startswith("lift") else "Fog is painted.", secret=True)
    resolver.live.lay(fog.stroke(before, asked["fog"], *form.ends).fog)
    if resolver.live.map != before:
        resolver.commit(member)
    return done(request)
