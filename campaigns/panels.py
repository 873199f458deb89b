from collections.abc import Set

from django.shortcuts import get_object_or_404

from campaigns.live.screens import EVERY, Panel, Regions, on_screens
from campaigns.live.tail import Tail
from campaigns.membership import live_claims
from campaigns.models import Campaign, Member, Page, SeatClaim
from campaigns.prepared import prepared_values
from rules.common.roll_tables.chances import survey

_any_claim = prepared_values(lambda id: SeatClaim.objects.filter(member__campaign=id).values_list("pk")[:1])


@on_screens(EVERY)
class Calls(Panel):
    """Where a member was last called to, news of their other devices and, for a GM, who is asking for a seat."""

    def private(self, member: Member) -> Regions:
        summons = self.campaign.summons
        is_called = summons and (summons["members"] is None or member.pk in summons["members"])
        claims = (
            live_claims().filter(member__campaign=self.campaign, approved=False)
            if member.is_gm and _any_claim(self.campaign.pk)
            else ()
        )
        draw = self.render if claims else self.recall
        context = {"summons": summons if is_called else {}, "notice": member.device.notice if member.device else ""}
        return {"calls": draw("campaigns/calls.html", claims=list(claims), **context)}


@on_screens("home")
class Home(Panel):
    def __init__(self, campaign: Campaign, key: int, here: Set[int]) -> None:
        super().__init__(campaign, key, here)
        self.tail = Tail(campaign)

    def shared(self, gm: bool) -> Regions:
        return {"here": self.render("campaigns/here.html", members=self.campaign.members.current(), here=self.here)}

    def private(self, member: Member) -> Regions:
        return {"log": self.tail.html_for(member)}


@on_screens("people")
class People(Panel):
    def admits(self, member: Member) -> bool:
        return member.is_gm

    def shared(self, gm: bool) -> Regions:
        members = self.campaign.members.current().select_related("account")
        return {"members": self.render("campaigns/members.html", members=members, here=self.here)}


@on_screens("journal")
class JournalPage(Panel):
    def private(self, member: Member) -> Regions:
        page = get_object_or_404(Page.objects.readable_by(member), pk=self.key)
        return {
            "journal-page": self.render(
                "campaigns/journal_text.html", page=page, member=member, editable=page.is_editable_by(member)
            )
        }


@on_screens("rolls")
class Rolls(Panel):
    """The log, where rolls on tables land, and one table if the screen names it."""

    def __init__(self, campaign: Campaign, key: int, here: Set[int]) -> None:
        super().__init__(campaign, key, here)
        self.tail = Tail(campaign)
        self.stored = campaign.roll_tables.filter(pk=key).first()

    def shared(self, gm: bool) -> Regions:
        if not self.key:
            return {}
        if self.stored is None or (not gm and (self.stored.is_deleted or not self.stored.is_shared)):
            return {"roll-table": self.render("campaigns/tables/withdrawn.html")}
        table = self.stored.table
        return {"roll-table": self.render("campaigns/tables/rows.html", table=table, survey=survey(table), gm=gm)}

    def private(self, member: Member) -> Regions:
        return {"log": self.tail.html_for(member)}
