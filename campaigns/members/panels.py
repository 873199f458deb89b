"""The live panel of the People page."""

from campaigns.live.screens import VIEWER, Panel, Regions, on_screens
from campaigns.models import Member


@on_screens("people")
class PeoplePanel(Panel):
    inputs = VIEWER

    def admits(self, member: Member) -> bool:
        return member.is_gm

    def shared(self, gm: bool) -> Regions:
        members = self.campaign.members.current().select_related("account")
        return {"members": self.render("campaigns/members.html", members=members, here=self.here)}
