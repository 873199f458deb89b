"""The latest acts, on the party's page."""

from campaigns.live.screens import Panel, Regions, on_screens
from campaigns.memory import writes_to
from campaigns.models import Act, Member

LATELY = 5


@on_screens("home")
class RecentActsPanel(Panel):
    inputs = writes_to(Act)

    def private(self, member: Member) -> Regions:
        acts = self.campaign.acts.listed_for(member).standing().order_by("-pk")[:LATELY]
        return {"acts": self.render("campaigns/acts/lately.html", acts=acts, member=member)}
