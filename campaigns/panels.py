from campaigns import log
from campaigns.live.screens import EVERY, Panel, Regions, on_screens
from campaigns.membership import live_claims
from campaigns.models import Member, Role


@on_screens(EVERY)
class Calls(Panel):
    """The page to which everyone was last called and, for a GM, who is asking for a seat."""

    def shared(self, gm: bool) -> Regions:
        claims = live_claims().filter(member__campaign=self.campaign, approved=False) if gm else ()
        return {"calls": self.render("campaigns/calls.html", claims=claims)}


@on_screens("home")
class Home(Panel):
    def shared(self, gm: bool) -> Regions:
        lines = log.rendered(log.recent(log.readable(self.campaign, gm)), gm)
        return {
            "log": self.render("campaigns/log_lines.html", lines=lines),
            "here": self.render("campaigns/here.html", members=self.campaign.members.current(), here=self.here),
        }


@on_screens("people")
class People(Panel):
    def admits(self, member: Member) -> bool:
        return member.is_gm

    def shared(self, gm: bool) -> Regions:
        members = self.campaign.members.current().select_related("account")
        return {"members": self.render("campaigns/members.html", members=members, here=self.here, roles=Role.choices)}
