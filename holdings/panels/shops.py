"""The list of shops, one shop's page, and the open ones on the party's page."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.shortcuts import get_object_or_404

from campaigns.live.screens import Panel, Regions, on_screens
from campaigns.memory import writes_to
from campaigns.models import Member
from characters import roster
from characters.belongings import holders
from holdings import records
from holdings.models import StoredRecord
from holdings.panels.base import HoldingsPanel
from holdings.shops.stock import Stock
from rules.common.comments import without_comments
from rules.common.folding import fold
from rules.common.holdings.records import Shop
from rules.common.holdings.shops import Ware


class WareRow(NamedTuple):
    key: str
    name: str
    details: str
    price: int | None
    left: int | None
    state: str
    gm_note: str


@on_screens("shops")
class ShopsPanel(HoldingsPanel):
    template = "groups"

    def context(self) -> dict[str, Any]:
        return {"groups": [self.group(Shop)]}


@on_screens("shop")
class ShopPanel(HoldingsPanel):
    template = "shops/shop"

    def private(self, member: Member) -> Regions:
        own = [one for one in roster.living(self.campaign) if one.is_editable_by(member)] if member.can_play else []
        purses = [*[(one.name, one.profile.purse) for one in own], ("The party", holders.party(self.campaign).coins)]
        coin = self.campaign.currency
        return super().private(member) | {"purses": self.recall("holdings/shops/purses.html", purses=purses, coin=coin)}

    def context(self) -> dict[str, Any]:
        """One that has been struck out looks closed, so that whoever is in it is told."""
        stored = get_object_or_404(StoredRecord.objects, campaign=self.campaign, kind=Shop.kind, pk=self.key)
        shop, gm = self.all_records.one(Shop, stored.slug), self.member.is_gm
        if shop is None:
            return {}
        stock, shelves = Stock(self.campaign, self.all_records, shop), defaultdict(list)
        for ware in sorted(stock.wares.values(), key=lambda ware: (fold(ware.thing.name), ware.key)):
            shelves[ware.thing.kind].append(self._row(stock, ware))
        titles = {kind.kind: kind.plural for kind in self.campaign.system.entry_types} | {"": "Other goods"}
        wares = self.recall(
            "holdings/shops/wares.jinja",
            shop=shop.id,
            shelves=[(title, shelves[kind]) for kind, title in titles.items() if kind in shelves],
            coin=self.campaign.currency,
            gm=gm,
            can_buy=self.member.can_play,
        )
        return {"card": self.cards.of(shop), "wares": wares}

    def _row(self, stock: Stock, ware: Ware) -> WareRow:
        thing, entry = ware.thing, stock.goods.get(ware.thing.entry_id)
        details = [
            self.campaign.system.gear.wear_in_words(thing),
            entry.summary if entry else "",
            without_comments(thing.note).strip(),
        ]
        gm_note = ware.listing.gm_note if self.member.is_gm else ""
        words = " · ".join(filter(None, details))
        return WareRow(ware.key, thing.name, words, ware.price, ware.left, stock.state_of(ware), gm_note)


@on_screens("home")
class OpenShopsPanel(Panel):
    inputs = writes_to(StoredRecord)

    def shared(self, gm: bool) -> Regions:
        shops = [(shop.id, shop.name) for shop in records.of_kind(self.campaign, Shop) if not shop.is_closed]
        return {"shops": self.recall("holdings/shops/open.html", shops=shops)}
