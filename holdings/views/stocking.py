"""The GM's dialogs for a shop's stock."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.members.access import BOTH, for_gms
from campaigns.models import Member
from campaigns.web.pages import fragment, sent
from campaigns.web.replies import done
from holdings import records
from holdings.shops import stocking
from holdings.shops.forms import StockForm, WareForm
from holdings.shops.stock import Stock
from holdings.views.buying import ware_or_404
from rules.common.holdings.records import Shop


def _stock(member: Member, key: str) -> Stock:
    all_records = records.load_records(member.campaign)
    return Stock(member.campaign, all_records, records.find(all_records, Shop, key))


@for_gms(BOTH)
def stock_shop(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    """The dialog stays open, so that each further ware is one tap."""
    form, words = StockForm(_stock(member, key), sent(request)), (sent(request) or request.GET).get("name", "")
    if not form.is_valid():
        return fragment(request, member, "holdings/shops/stock.html", form=form, suggestions=form.suggestions(words))
    stocking.add(form.stock, form.listings(), form.cleaned_data["count"])
    if not (form.cleaned_data["entry"] or form.cleaned_data["kind"]):
        return done(request)
    form = StockForm(_stock(member, key), None)
    context = {"campaign": member.campaign, "form": form, "suggestions": form.suggestions(words)}
    return render(request, "holdings/shops/stock.html", context)


@for_gms(BOTH)
def edit_ware(request: HttpRequest, member: Member, key: str, ware: str) -> HttpResponse:
    stock = _stock(member, key)
    found = ware_or_404(stock, ware)
    # It would be back at once, as part of the catalogue.
    can_remove = not (stock.shop.sells_everything and found.listing.entry and found.is_new and found.thing.unit_price)
    if "remove" in request.POST and can_remove:
        stocking.remove(stock, found)
        return done(request)
    form = WareForm(stock, found, sent(request))
    if not form.is_valid():
        return fragment(request, member, "holdings/shops/ware.html", form=form, can_remove=can_remove)
    stocking.change(stock, found, form.listing(), form.left())
    return done(request)
