"""A shop as one of the things that the stage shows."""

from django.utils.safestring import SafeString

from campaigns.live.fragments import render
from campaigns.memory import writes_to
from campaigns.models import Campaign, Member
from campaigns.stage import showing
from campaigns.stage.kinds import Showable, register
from holdings import records
from holdings.models import StoredRecord
from holdings.panels.shops import ShopPanel
from holdings.shops import stocking
from rules.common.holdings.records import Shop


def _shops(campaign: Campaign) -> dict[str, Shop]:
    return {shop.id: shop for shop in records.of_kind(campaign, Shop)}


class ShopOnStage(Showable):
    name, noun, icon = "shop", "Shop", "anvil"
    inputs = writes_to(StoredRecord)

    def titles(self, campaign: Campaign) -> dict[str, str]:
        return {key: shop.name for key, shop in _shops(campaign).items()}

    def title_on_stage(self, campaign: Campaign, key: str) -> str:
        shop = _shops(campaign).get(key)
        return shop.name if shop and not shop.is_closed else ""

    def show(self, gm: Member, key: str) -> None:
        shop = _shops(gm.campaign)[key]
        gm.campaign.act.entitle(f"The party visits {shop.name}")
        if shop.is_closed:
            stocking.open_or_close(gm, shop)
        showing.show(gm, self.name, key, over=["scene"])

    def draw(self, member: Member, key: str) -> SafeString:
        campaign = member.campaign
        regions = ShopPanel(campaign, campaign.records.get(slug=key).pk, set()).private(member)
        return render("holdings/shops/on_stage.html", {"regions": regions})


register(ShopOnStage())
