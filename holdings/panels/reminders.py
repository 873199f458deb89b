"""What the holdings show on other pages."""

from django.utils.safestring import SafeString

from campaigns.live.screens import Panel, Regions, on_screens
from campaigns.memory import rewrites_of, writes_to, writes_to_columns
from campaigns.models import Act, Campaign
from characters import roster
from characters.models import Character
from encounters.models import Encounter
from holdings import records
from holdings.models import Defence, StoredRecord
from play.models import Fight
from rules.common.holdings import records as kinds

DEFENCES = (
    writes_to(Defence, StoredRecord, Encounter)
    | rewrites_of(Act, "is_taken_back")
    | writes_to_columns(Fight, "is_open")
)


def defences_due(campaign: Campaign) -> list[Defence]:
    return campaign.memory.get("defences due", DEFENCES, lambda: list(Defence.objects.to_count(campaign)))


@on_screens("home", "holdings", "holding", "settlements", "shops", "authority", "treasury", "chronicle", "table")
class DefenceRemindersPanel(Panel):
    """Reminds the GM of a defence that has been fought, and whose cost isn't yet confirmed."""

    def shared(self, gm: bool) -> Regions:
        due = defences_due(self.campaign) if gm else []
        return {"reckonings": self.render("holdings/defence_reminders.html", due=due) if due else SafeString()}


@on_screens("home")
class OfficesPanel(Panel):
    """Shows who holds each office on the party's page (HO-5)."""

    inputs = writes_to(StoredRecord, Character)

    def shared(self, gm: bool) -> Regions:
        offices = [one for one in records.of_kind(self.campaign, kinds.Office) if not one.is_secret]
        holders = {one.piece: one.name for one in roster.living(self.campaign)} if offices else {}
        return {"offices": self.render("holdings/offices.html", offices=offices, holders=holders)}
