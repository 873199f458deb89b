"""The live panel of a scene, a page or a shop on the stage, and of an empty stage."""

from campaigns.live.screens import Panel, Regions, on_screens
from campaigns.models import Member
from campaigns.stage import showing


@on_screens("scene")
class ShownPanel(Panel):
    def private(self, member: Member) -> Regions:
        campaign = self.campaign
        *_, under, top = None, None, *showing.layers(campaign)
        # A screen that has yet to follow a call to a place or a fight is told where the table is.
        is_here = showing.address_of(campaign, top) == showing.address_of(campaign, None)
        if top and is_here:
            shown = top.kind.draw(member, top.key)
        else:
            shown = self.render("campaigns/stage/empty.html", member=member, elsewhere=top)
        if not member.is_gm:
            return {"shown": shown}
        back = self.render("campaigns/stage/back.html", top=top if is_here else None, under=under)
        return {"shown": shown, "stage-back": back}
