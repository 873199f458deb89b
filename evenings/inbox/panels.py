"""The inbox's page, and its count on every page."""

from django.utils.safestring import SafeString

from campaigns.dock.tabs import Tab, add_tab
from campaigns.live.screens import EVERY, Panel, Regions, on_screens
from campaigns.models import Member
from campaigns.waiting import waiting_for
from evenings.inbox import questions

MOST_CLOSED = 20
"""How many answered questions the inbox shows. They all have a page of their own."""

add_tab(Tab("inbox", "Inbox", "raven", 40, route="inbox", is_link=True, is_for=lambda member: member.can_play))


@on_screens(EVERY)
class InboxCountPanel(Panel):
    """It names no inputs, since each finder does."""

    def private(self, member: Member) -> Regions:
        return {"badge-inbox": SafeString(len(waiting_for(member)) or "")} if member.can_play else {}


@on_screens("inbox")
class WaitingPanel(Panel):
    def private(self, member: Member) -> Regions:
        waiting = waiting_for(member)
        # Questions are shown whole, by the panel below.
        rows = [one for one in waiting if not one.key.startswith(questions.KEY_PREFIX)]
        return {"inbox-waiting": self.render("evenings/inbox/waiting.html", rows=rows, is_empty=not waiting)}


@on_screens("inbox")
class QuestionsPanel(Panel):
    inputs = questions.QUESTIONS

    def private(self, member: Member) -> Regions:
        unsettled = list(questions.still_open(member))
        answered = questions.readable(member).exclude(answered=None).exclude(pk__in=[one.pk for one in unsettled])
        context = {"open": unsettled, "closed": answered.order_by("-answered")[:MOST_CLOSED], "gm": member.is_gm}
        context["has_more"] = answered[MOST_CLOSED:].exists()
        return {"inbox-questions": self.render("evenings/inbox/questions.html", **context)}
