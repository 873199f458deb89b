"""The live panels of a journal page and of the roll tables."""

from collections.abc import Set

from django.shortcuts import get_object_or_404

from campaigns.live.screens import Panel, Regions, on_screens
from campaigns.log.tail import Tail
from campaigns.memory import writes_to
from campaigns.models import Act, Campaign, LogEntry, Member, Page, RollTable
from rules.common.roll_tables.chances import survey


@on_screens("journal")
class JournalPagePanel(Panel):
    inputs = writes_to(Page, Page.readers.through)

    def private(self, member: Member) -> Regions:
        page = get_object_or_404(Page.objects.readable_by(member), pk=self.key)
        return {
            "journal-page": self.render(
                "campaigns/journal_text.html", page=page, member=member, editable=page.is_editable_by(member)
            )
        }


@on_screens("rolls")
class RollTablesPanel(Panel):
    """The log, where rolls on tables land, and one table if the screen names it."""

    inputs = writes_to(Act, LogEntry, RollTable)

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
        return {"latest-rolls": self.tail.html_for(member)}
