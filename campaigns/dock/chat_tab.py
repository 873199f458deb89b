"""The bar's tab for chat and the log."""

from collections.abc import Set

from campaigns.dock.tabs import Tab, add_tab
from campaigns.live.screens import Panel, Regions, on_screens
from campaigns.log.tail import Tail
from campaigns.memory import writes_to
from campaigns.models import Act, Campaign, LogEntry, Member

add_tab(Tab("chat", "Chat", "scroll", 10, "campaigns/dock/chat.html", screen="chat", built_into=("table",)))


@on_screens("chat")
class LogPanel(Panel):
    inputs = writes_to(Act, LogEntry)

    def __init__(self, campaign: Campaign, key: int, here: Set[int]) -> None:
        super().__init__(campaign, key, here)
        self.tail = Tail(campaign)

    def private(self, member: Member) -> Regions:
        return {"log": self.tail.html_for(member)}
