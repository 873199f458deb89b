"""The live table and its commands."""

from django.http import HttpRequest, HttpResponse

from campaigns.access import BOTH, READ, WRITE, for_gms, for_members, for_players
from campaigns.models import Member
from campaigns.pages import fragment, page
from campaigns.replies import done
from characters.orders import OrderForm, find_order
from encounters.fights import find_fight, open_sitting


@for_members(READ)
def table(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    fight = find_fight(member.campaign, id)
    own = fight.characters.filter(player=member)
    return page(request, member, "encounters/table.html", f"table:{id}", fight=fight, own=own)


@for_players(WRITE)
def answer(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    sitting = open_sitting(member.campaign, id)
    sitting.runners.answer(member, sitting.live, request.POST)
    sitting.commit(member)
    return done(request)


@for_gms(READ)
def rulings(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    return fragment(request, member, "encounters/rulings.html", fight=find_fight(member.campaign, id))


@for_gms(BOTH)
def ruling(request: HttpRequest, member: Member, id: int, key: str) -> HttpResponse:
    sitting = open_sitting(member.campaign, id)
    order = find_order(sitting.system.rulings, key)
    form = OrderForm(
        order, sitting.system.picks(sitting.live.board), request.POST if request.method == "POST" else None, {}
    )
    if not form.is_valid():
        return fragment(request, member, "encounters/ruling.html", form=form, order=order, fight=sitting.fight)
    sitting.live.interject(form.step())
    sitting.commit(member)
    return done(request)
