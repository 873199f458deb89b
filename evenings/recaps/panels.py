"""The GM's banner on a recap's page, and "Since you were here" on every page."""

from django.utils.safestring import SafeString

from campaigns.live.screens import EVERY, Panel, Regions, on_screens
from campaigns.memory import writes_to, writes_to_columns
from campaigns.models import Member, Page
from evenings.recaps.models import Attendance, Recap, TurningPoint


@on_screens("journal")
class DraftPanel(Panel):
    inputs = writes_to(Page, Recap, TurningPoint)

    def shared(self, gm: bool) -> Regions:
        recap = Recap.objects.kept().filter(campaign=self.campaign.pk, page=self.key).first() if gm else None
        if recap is None:
            return {"recap-draft": SafeString()}
        is_working = recap.turning_points.filter(is_done=False).exists()
        return {"recap-draft": self.render("evenings/recaps/draft.html", recap=recap, is_working=is_working)}


@on_screens(EVERY)
class ReturnPanel(Panel):
    """Only says that there is something to fetch, so that no move has to work it out."""

    inputs = writes_to_columns(Attendance, "member", "returned")

    def private(self, member: Member) -> Regions:
        def read() -> dict[int, object]:
            returns = Attendance.objects.filter(member__campaign=self.campaign.pk, returned__isnull=False)
            return dict(returns.values_list("member", "returned"))

        returned = None if member.watched_by else self.campaign.memory.get("returns", self.inputs, read).get(member.pk)
        return {"since": self.render("evenings/recaps/returned.html", returned=returned) if returned else SafeString()}
