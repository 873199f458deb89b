"""The live panels of a campaign's home, and the notices on every page."""

from campaigns.live.screens import EVERY, Panel, Regions, on_screens
from campaigns.members.membership import live_claims
from campaigns.memory import writes_to
from campaigns.models import Member, SeatClaim


@on_screens(EVERY)
class NoticesPanel(Panel):
    """Where a member was last called to, news of their other devices and, for a GM, who is asking for a seat."""

    inputs = writes_to(SeatClaim)

    def private(self, member: Member) -> Regions:
        summons = self.campaign.summons
        is_called = summons and (summons["members"] is None or member.pk in summons["members"])
        claims = live_claims().filter(member__campaign=self.campaign, approved=False) if member.is_gm else ()
        draw = self.render if claims else self.recall
        context = {"summons": summons if is_called else {}, "notice": member.device.notice if member.device else ""}
        return {"calls": draw("campaigns/calls.html", claims=list(claims), **context)}


@on_screens("home")
class HomePanel(Panel):
    inputs = frozenset[str]()

    def shared(self, gm: bool) -> Regions:
        return {"here": self.render("campaigns/here.html", members=self.campaign.members.current(), here=self.here)}
