"""What the GM leaves to the server: autopilot, and the foes' dice."""

from django.http import HttpRequest, HttpResponse

from campaigns.members.access import BOTH, WRITE, for_gms
from campaigns.models import Member
from campaigns.web.pages import fragment, sent
from campaigns.web.replies import done
from play.fights import autopilot
from play.fights.lookup import find_fight, open_fight
from play.fights.piloting import ALL_FOES
from play.forms import AutopilotForm


@for_gms(BOTH)
def set_autopilot(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    resolver = open_fight(member.campaign, id)
    fight = resolver.fight
    form = AutopilotForm(autopilot.choices(resolver), fight.piloted, sent(request))
    if not form.is_valid():
        advice = "They take the suggested answer, one move at a time. A character marked away always does."
        return fragment(request, member, "play/ruling.html", form=form, title="Autopilot", help=advice, fight=fight)
    fight.piloted = form.cleaned_data["piloted"]
    fight.save()
    return done(request)


@for_gms(WRITE)
def set_foes_autopilot(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    fight = find_fight(member.campaign, id)
    fight.piloted = [key for key in fight.piloted if key != ALL_FOES]
    if "on" in request.POST:
        fight.piloted.append(ALL_FOES)
    fight.save()
    return done(request)


@for_gms(WRITE)
def set_gm_dice(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    fight = find_fight(member.campaign, id)
    fight.gm_types_dice = "on" in request.POST
    fight.save()
    return done(request)
