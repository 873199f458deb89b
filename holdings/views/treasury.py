"""Moving coin, and the things in the stash."""

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.members.access import BOTH, for_gms, for_players
from campaigns.models import Member
from campaigns.web.pages import fragment, sent
from campaigns.web.replies import done
from characters import roster
from characters.belongings import handling, holders
from characters.belongings.forms import AddThingForm, CountForm, DescribeThingForm
from characters.belongings.listing import listed
from characters.belongings.moving import move
from characters.ledger import PARTY, WORLD
from characters.views.belongings import add_dialog
from holdings import records, requests, spending
from holdings.forms import TransferForm
from holdings.views.actions import form_dialog
from rules.common.holdings.records import Request
from rules.common.things import Thing
from rules.engine.errors import Illegal


@for_players(BOTH)
def transfer(request: HttpRequest, member: Member) -> HttpResponse:
    campaign, all_records = member.campaign, records.load_records(member.campaign)
    form = TransferForm(member, roster.living(campaign), sent(request), request.GET.get("source", ""))
    if not form.is_valid():
        advice = (
            "" if spending.may_spend(member, all_records) else "Taking from the treasury waits for the GM's approval."
        )
        return form_dialog(request, member, form, f"Move {campaign.currency}", "Move it", advice)
    source, destination, coins = (form.cleaned_data[name] for name in ("source", "destination", "coins"))
    reason = form.cleaned_data["reason"] or form.in_words()
    waits = source == PARTY and not spending.may_spend(member, all_records)
    if form.cleaned_data["reason"] and not waits:
        campaign.act.entitle(f"{form.in_words()}: {reason}")
    if source == PARTY:
        asked = Request(id=records.new_id(), name=reason[:60], to=destination, coins=coins)
        requests.make(member, all_records, asked, needs_gm=waits)
    else:
        move(campaign, source, destination, coins, reason=reason)
    return done(request)


def _stashed(member: Member, key: str) -> Thing:
    if thing := holders.party(member.campaign).things.get(key):
        return thing
    raise Http404


@for_gms(BOTH)
def add_to_stash(request: HttpRequest, member: Member) -> HttpResponse:
    form = AddThingForm(member, sent(request))
    if not form.is_valid():
        return add_dialog(request, member, form, "Add to the stash")
    thing = form.thing()
    move(member.campaign, WORLD, PARTY, things=[thing], reason=f"The stash gains {thing.label}")
    return done(request)


@for_players(BOTH)
def stashed_thing(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    campaign, held, all_records = member.campaign, _stashed(member, key), records.load_records(member.campaign)
    takers = {one.piece: one for one in roster.living(campaign) if one.is_editable_by(member)}
    form, may_take = CountForm(held, sent(request)), spending.may_spend(member, all_records)
    if not form.is_valid():
        context = {"one": listed(campaign.system, held), "takers": takers.values(), "may_take": may_take}
        return fragment(request, member, "holdings/stashed_thing.html", form=form, **context)
    thing = form.thing()
    if "drop" in request.POST and may_take:
        move(campaign, PARTY, WORLD, things=[thing], reason=f"The party throws away {thing.label}")
        return done(request)
    if not (taker := takers.get(request.POST.get("take", ""))):
        raise Illegal("Choose one of your own living characters to take it.")
    handling.refuse_in_a_fight(member, taker)
    asked = Request(
        id=records.new_id(),
        name=f"{taker.name} takes {thing.label} from the stash"[:60],
        to=taker.piece,
        item=thing.name,
        quantity=thing.count,
        thing=key,
    )
    requests.make(member, all_records, asked, needs_gm=not spending.may_spend(member, all_records))
    return done(request)


@for_gms(BOTH)
def describe_stashed(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    held = _stashed(member, key)
    form = DescribeThingForm(member, held, sent(request))
    if not form.is_valid():
        return fragment(request, member, "characters/things/describe.html", form=form, thing=held)
    handling.relabel(member, holders.party(member.campaign), held, form.thing())
    return done(request)
