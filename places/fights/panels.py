"""The last fight's summary and its loot, on the place's page."""

from django.utils.safestring import SafeString

from campaigns.live.screens import Regions, on_screens
from campaigns.models import Member
from characters.belongings import loot
from characters.belongings.loot_panel import as_listed, sole_taker
from places.fights.prompts import last_fight_id, last_pile
from places.panels import VisitPanel


@on_screens("place")
class LastFightPanel(VisitPanel):
    def shared(self, gm: bool) -> Regions:
        return {"last-fight": self.recall("places/fights/last_fight.html", fight=last_fight_id(self.visit))}

    def private(self, member: Member) -> Regions:
        pile = last_pile(self.visit)
        if not (pile and loot.is_open(pile) and loot.is_shown_to(member, pile)) or loot.is_empty(pile):
            return {"place-loot": SafeString()}
        context = {"pile": as_listed(member, pile), "member": member, "taker": sole_taker(member)}
        return {"place-loot": self.render("places/fights/loot_to_share.html", **context)}
