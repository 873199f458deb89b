"""Laying out the loot of a fight that has offered none by itself, or of those who yielded in it."""

from django.http import HttpRequest, HttpResponse

from campaigns.members.access import WRITE, for_gms
from campaigns.models import Member
from campaigns.web.replies import done
from play.fights import acts, loot
from play.fights.lookup import find_fight
from play.fights.resolver import state_of
from rules.engine.errors import Stale


@for_gms(WRITE)
def search_the_fallen(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    fight = find_fight(member.campaign, id)
    if fight.is_open:
        raise Stale("This fight is still going on.")
    if loot.pile_for(member, fight):
        raise Stale("Its loot has been laid out already.")
    acts.opening_act(fight)
    fight.save(update_fields=["act"])
    member.campaign.act.entitle(f"The loot of “{fight}” is laid out", secret=True)
    loot.offer(fight, state_of(fight, fight.head).board, even_if_empty=True)
    return done(request)


@for_gms(WRITE)
def take_from_the_yielded(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    fight = find_fight(member.campaign, id)
    if fight.is_open:
        raise Stale("This fight is still going on.")
    if not loot.can_take_from_yielded(fight, board := state_of(fight, fight.head).board):
        raise Stale("Those who yielded have nothing more to give.")
    acts.opening_act(fight)
    fight.save(update_fields=["act"])
    member.campaign.act.entitle(f"Those who yielded in “{fight}” give up their things", secret=True)
    loot.offer(fight, board, with_yielded=True)
    return done(request)
