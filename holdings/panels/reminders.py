"""What the holdings show on other pages."""

from django.utils.safestring import SafeString

from campaigns.live.screens import Panel, Regions, on_screens
from campaigns.memory import rewrites_of, writes_to
from campaigns.models import Act
from characters import roster
from characters.models import Character
from holdings import records
from holdings.models import Defence, StoredRecord
from rules.common.holdings import records as kinds

_DEFENCES = writes_to(Defence, StoredRecord) | rewrites_of(Act)


@on_screens("home", "holdings", "holding", "settlements", "shops", "authority", "treasury", "chronicle", "table")
class DefenceRemindersPanel(Panel):
    """Reminds the GM of a defence that has been fought, and whose cost isn't yet confirmed."""

    def _has_any_defence(self) -> bool:
        return Defence.objects.unconfirmed(self.campaign).exists()

    def shared(self, gm: bool) -> Regions:
        if not (gm and self.campaign.memory.get("any defence", _DEFENCES, self._has_any_defence)):
            return {"reckonings": SafeString()}
        due = Defence.objects.to_count(self.campaign)
        return {"reckonings": self.render("holdings/defence_reminders.html", due=due)}


@on_screens("home")
class OfficesPanel(Panel):
    """Shows who holds each office on the party's page (HO-5)."""

    inputs = writes_to(StoredRecord, Character)

    def shared(self, gm: bool) -> Regions:
        offices = [one for one in records.of_kind(self.campaign, kinds.Office) if not one.is_secret]
        holders = {one.piece: one.name for one in roster.living(self.campaign)} if offices else {}
        return {"offices": self.render("holdings/offices.html", offices=offices, holders=holders)}
