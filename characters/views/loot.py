"""Laying loot out, and sharing it."""

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from campaigns.members.access import BOTH, WRITE, for_gms, for_players
from campaigns.models import Member
from campaigns.web.pages import fragment, sent
from campaigns.web.replies import done
from characters.belongings import loot
from characters.belongings.forms import AddThingForm, CountForm
from characters.belongings.listing import listed
from characters.belongings.loot_forms import ChangeForm, LayOutForm, SplitForm
from characters.belongings.loot_panel import takers_for
from characters.belongings.names import CatalogueNames
from characters.ledger import PARTY
from characters.views.belongings import add_dialog
from rules.engine.errors import Malformed, Stale


def _dialog(
    request: HttpRequest, member: Member, form: forms.Form, title: str, button: str, advice: str = ""
) -> HttpResponse:
    return fragment(request, member, "characters/loot/form.html", form=form, title=title, button=button, advice=advice)


@for_gms(BOTH)
def lay_out(request: HttpRequest, member: Member) -> HttpResponse:
    campaign, form = member.campaign, LayOutForm(member.campaign, sent(request))
    if not form.is_valid():
        return _dialog(request, member, form, "Lay out loot", "Lay it out", "Only you see it until you open it.")
    things = CatalogueNames(campaign).things_in(form.cleaned_data["things"])
    loot.lay_out(campaign, form.cleaned_data["name"], form.cleaned_data["coins"] or 0, things)
    return done(request)


@for_gms(BOTH)
def add(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    pile, form = loot.get(member, key), AddThingForm(member, sent(request))
    if not form.is_valid():
        return add_dialog(request, member, form, "Add to the loot")
    loot.add(pile, form.thing())
    return done(request)


@for_gms(BOTH)
def change(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    pile = loot.get(member, key)
    form = ChangeForm(pile, sent(request))
    if not form.is_valid():
        return _dialog(request, member, form, "The loot’s name and coin", "Save")
    loot.change(pile, form.cleaned_data["name"], form.more_coins())
    return done(request)


@for_gms(WRITE)
def show(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    pile = loot.get(member, key)
    if "hide" in request.POST:
        loot.hide(pile)
    else:
        loot.open_to_players(pile)
    return done(request)


@for_gms(WRITE)
def leave(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    loot.leave_behind(loot.get(member, key))
    return done(request)


@for_players(BOTH)
def thing(request: HttpRequest, member: Member, key: str, thing_key: str) -> HttpResponse:
    pile = loot.get(member, key)
    stack, takers = loot.thing_in(member, pile, thing_key), {one.piece: one for one in takers_for(member, pile)}
    form = CountForm(stack, sent(request))
    if not form.is_valid():
        one = listed(member.campaign.system, stack)
        return fragment(request, member, "characters/loot/thing.html", one=one, form=form, takers=takers.values())
    to = request.POST.get("to", "")
    if "strike" in request.POST:
        if not member.is_gm:
            raise PermissionDenied("Only a GM can remove something from the loot.")
        loot.strike(pile, form.thing())
    elif to == PARTY:
        loot.stash(pile, form.thing())
    elif to in takers:
        loot.take(member, pile, form.thing(), takers[to])
    elif to:
        raise Stale("Loot can be taken only for a living character of yours.")
    else:
        raise Malformed(f"Choose who takes {stack.name}.")
    return done(request)


@for_players(BOTH)
def split(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    pile, form = loot.get(member, key), SplitForm(member.campaign, sent(request))
    if not form.is_valid():
        advice = "What doesn’t divide goes to the party’s purse. With nobody ticked, all of it does."
        return _dialog(request, member, form, f"Split {pile.coins:,} {member.campaign.currency}", "Split it", advice)
    loot.split_coin(pile, form.sharers())
    return done(request)


@for_players(WRITE)
def stash_the_rest(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    loot.stash_the_rest(loot.get(member, key))
    return done(request)
