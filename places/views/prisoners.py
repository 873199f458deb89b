"""What the party and the GM do with a prisoner."""

from django.http import HttpRequest, HttpResponse

from campaigns.members.access import WRITE, for_gms, for_players
from campaigns.models import Member
from campaigns.web.replies import done
from places.fights import prisoners
from places.visit import open_visit
from rules.engine.errors import Malformed

_DEALINGS = {"talk": prisoners.ask_to_talk, "take": prisoners.take_things, "let-go": prisoners.let_go}
_RULINGS = {"end-talk": prisoners.end_talk, "arm": prisoners.take_up_arms}
_UNKNOWN = "You can't do that with a prisoner."


@for_players(WRITE)
def deal_with(request: HttpRequest, member: Member) -> HttpResponse:
    visit, asked = open_visit(member.campaign), request.POST
    one = prisoners.find(visit, member, asked.get("id", ""))
    if not (dealing := _DEALINGS.get(asked.get("do", ""))):
        raise Malformed(_UNKNOWN)
    dealing(visit, member, asked.get("piece", ""), one)
    return done(request)


@for_gms(WRITE)
def rule_on(request: HttpRequest, member: Member) -> HttpResponse:
    visit = open_visit(member.campaign)
    one = prisoners.find(visit, member, request.POST.get("id", ""))
    if not (ruling := _RULINGS.get(request.POST.get("do", ""))):
        raise Malformed(_UNKNOWN)
    ruling(visit, one)
    return done(request)
