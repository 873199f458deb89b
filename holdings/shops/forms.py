"""Forms for stocking a shop, buying and selling."""

from collections import Counter
from heapq import nsmallest
from typing import Any

from django import forms
from msgspec.structs import asdict, replace

from campaigns.models import Member
from characters import roster
from characters.belongings import holders
from characters.belongings.forms import CountForm, count_field
from characters.ledger import PARTY
from holdings.shops.stock import Stock
from holdings.shops.trading import Owner
from rules.common.entries import MAX_NAME, MAX_NOTE, MAX_PRICE, Carriable
from rules.common.folding import fold
from rules.common.holdings.records import MAX_COINS
from rules.common.holdings.shops import Listing, Ware
from rules.common.things import MAX_COUNT, Thing

MOST_SUGGESTED = 60
_LISTED = ("price", "tier", "note", "gm_note")


def _price_field(label: str, most: int = MAX_COINS) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=0, max_value=most, required=False)


def _stock_field(label: str, least: int) -> forms.IntegerField:
    widget = forms.NumberInput({"placeholder": "Endless"})
    return forms.IntegerField(label=label, min_value=least, max_value=MAX_COUNT, required=False, widget=widget)


class StockForm(forms.Form):
    """One entry, every entry of a kind, or a thing that is only named."""

    name = forms.CharField(
        label="Find or name it", max_length=MAX_NAME, required=False, widget=forms.TextInput({"autocomplete": "off"})
    )
    count = _stock_field("How many", 1)
    price = _price_field("Its price", MAX_PRICE)
    entry = forms.CharField(required=False)
    kind = forms.CharField(required=False)

    def __init__(self, stock: Stock, data: Any) -> None:
        super().__init__(data, auto_id="stock-%s")
        self.stock = stock
        self.fields["price"].label = f"Its price, in {stock.campaign.currency}"

    def clean(self) -> dict[str, Any] | None:
        sent = self.cleaned_data
        if not (self.errors or sent["entry"] or sent["kind"] or sent["name"]):
            self.add_error("name", "Give it a name.")
        return sent

    def _named(self, name: str) -> Carriable | None:
        return next((entry for entry in self.stock.goods.values() if fold(entry.name) == fold(name)), None)

    def _unlisted(self) -> list[Carriable]:
        listed = {ware.listing.entry for ware in self.stock.wares.values()}
        return [entry for entry in self.stock.goods.values() if entry.price and entry.id not in listed]

    def kinds(self) -> list[tuple[str, str, int]]:
        """Each kind of which the shop lacks some, with its plural and how many."""
        unlisted = Counter(entry.kind for entry in self._unlisted())
        kinds = self.stock.campaign.system.entry_types
        return [(kind.kind, kind.plural, unlisted[kind.kind]) for kind in kinds if unlisted[kind.kind]]

    def suggestions(self, words: str) -> list[tuple[Carriable, Ware | None]]:
        wanted = fold(words[:MAX_NAME]).split()
        found = (one for one in self.stock.goods.values() if all(word in fold(one.name) for word in wanted))
        shown = nsmallest(MOST_SUGGESTED, found, key=lambda entry: fold(entry.name))
        return [(entry, self.stock.wares.get(Thing.of(entry).key)) for entry in shown]

    def listings(self) -> list[Listing]:
        sent = self.cleaned_data
        if sent["kind"]:
            return [Listing(entry.id) for entry in self._unlisted() if entry.kind == sent["kind"]]
        if sent["entry"]:
            return [Listing(sent["entry"])]
        name = " ".join(sent["name"].split())
        entry = self._named(name)
        return [Listing(entry.id, price=sent["price"]) if entry else Listing(name=name, price=sent["price"])]


class WareForm(forms.Form):
    price = _price_field("Price")
    count = _stock_field("How many are left", 0)
    tier = forms.IntegerField(label="Supply tier", min_value=1, max_value=5, required=False)
    note = forms.CharField(max_length=MAX_NOTE, required=False, help_text="It stays on each one that is bought.")
    gm_note = forms.CharField(
        label="Note for the GM alone", max_length=5000, required=False, widget=forms.Textarea({"rows": 2})
    )

    def __init__(self, stock: Stock, ware: Ware, data: Any) -> None:
        initial = asdict(ware.listing) | {"count": ware.left, "was": ware.left}
        super().__init__(data, auto_id="ware-%s", initial=initial)
        self.ware, price = ware, self.fields["price"]
        self.fields["was"] = forms.IntegerField(required=False, widget=forms.HiddenInput())
        price.label = f"Price, in {stock.campaign.currency}"
        if ware.thing.unit_price and (ware.listing.entry or not ware.is_new):
            price.widget.attrs["placeholder"] = ware.thing.unit_price
        if not ware.is_new:
            self.fields["count"].required, self.fields["count"].widget.attrs["placeholder"] = True, ""
        if not ware.is_new or (stock.shop.sells_everything and ware.listing.entry):
            del self.fields["note"]
        if stock.settlement:
            self.fields["tier"].widget.attrs["placeholder"] = stock.campaign.system.economy.tier_of(ware.thing)
        else:
            del self.fields["tier"]

    def listing(self) -> Listing:
        sent = self.cleaned_data
        return replace(self.ware.listing, **{name: sent[name] for name in _LISTED if name in sent})

    def left(self) -> int | None:
        """A count that wasn't touched stays as it now is, since some may have been bought meanwhile."""
        count: int | None = self.cleaned_data["count"]
        return self.ware.left if count == self.cleaned_data["was"] else count


class _NamesAPrice(forms.Form):
    def clean(self) -> dict[str, Any] | None:
        if self.data.get("way") == "named" and not self.errors and self.cleaned_data["price"] is None:
            self.add_error("price", "Name your price.")
        return self.cleaned_data


class BuyForm(_NamesAPrice):
    count = count_field()
    way = forms.ChoiceField(choices=[(way, way) for way in ("own", "party", "named")])
    seen = _price_field("The price that was shown")

    def __init__(self, member: Member, data: Any) -> None:
        super().__init__(data, auto_id="buy-%s")
        campaign = member.campaign
        own = [one for one in roster.living(campaign) if one.is_editable_by(member)]
        self.buyers: dict[str, Owner] = {**{one.piece: one for one in own}, PARTY: holders.party(campaign)}
        choices = [*[(one.piece, one.name) for one in own], (PARTY, "The party's stash")]
        self.fields["buyer"] = forms.ChoiceField(label="For", choices=choices)
        self.fields["price"] = _price_field(f"Your price for all, in {campaign.currency}")


class SellForm(_NamesAPrice, CountForm):
    way = forms.ChoiceField(choices=[(way, way) for way in ("offer", "haggle", "named")])
    shop = forms.CharField(required=False)
    seen = forms.DecimalField(required=False, help_text="The offer that was shown.")

    def __init__(self, thing: Thing, currency: str, data: Any) -> None:
        super().__init__(thing, data)
        self.fields["price"] = _price_field(f"Your price for all, in {currency}")
