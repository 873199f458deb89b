"""Fight!, waving a meeting off, and what the last fight came to."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.members.access import BOTH, READ, WRITE, for_gms, for_members
from campaigns.models import Member
from campaigns.web.pages import fragment, sent
from campaigns.web.replies import done
from characters.belongings.loot_panel import LootPanel
from places.fights import meeting
from places.fights.forms import FightForm
from places.fights.starting import break_out
from places.visit import open_visit
from play.fights import loot
from play.fights.lookup import look_at_fight
from play.fights.summary import summary
from play.models import Fight
from rules.engine.errors import Illegal, Stale


@for_gms(BOTH)
def fight(request: HttpRequest, member: Member) -> HttpResponse:
    visit = open_visit(member.campaign)
    if not any(one.side == "foes" for one in visit.standing.values()):
        raise Illegal("There is no foe here to fight. Add one in the builder.")
    form = FightForm(visit, sent(request))
    if not form.is_valid():
        return fragment(request, member, "places/fights/form.html", form=form)
    asked = form.cleaned_data
    return done(request, break_out(member, visit, asked["drawn_in"], asked["surprised"] or None).get_absolute_url())


@for_gms(WRITE)
def wave_off(request: HttpRequest, member: Member) -> HttpResponse:
    meeting.wave_off(open_visit(member.campaign), request.POST.getlist("drawn_in"))
    return done(request)


def _loot(member: Member, fight: Fight) -> str:
    pile = loot.pile_for(member, fight)
    return LootPanel(member.campaign, 0, set()).markup(member, [pile], at_the_table=True) if pile else ""


@for_members(READ)
def after_fight(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    if request.GET.get("only") == "loot":
        # An open summary asks again at each push, since the GM may have opened the pile.
        return HttpResponse(_loot(member, get_object_or_404(member.campaign.fights, pk=id)))
    resolver = look_at_fight(member.campaign, id)
    if resolver.fight.is_open:
        raise Stale("That fight is still going on.")
    context = {
        "fight": resolver.fight,
        "outcome": resolver.live.board.outcome,
        "summary": summary(resolver, member.is_gm),
        "loot": _loot(member, resolver.fight),
    }
    return fragment(request, member, "places/fights/summary.html", in_dialog=True, **context)
