"""The last things said and rolled, beneath a scene, for a phone whose chat is shut and for the big screen."""

from django.utils.safestring import SafeString

from campaigns import log
from campaigns.live import fragments
from campaigns.live.screens import Panel, Regions, on_screens
from campaigns.log.tail import Tail
from campaigns.memory import writes_to
from campaigns.models import Act, Campaign, LogEntry
from rules.engine.events import Line

MOST = 3


def captions(campaign: Campaign) -> SafeString:
    """Only what everyone may read, and nothing from a fight or from before the scene's heading."""
    latest: list[Line] = []
    for entry in reversed(Tail(campaign).shared(False)):
        line = log.line_of(entry, False)
        if len(latest) == MOST or line.tone == "heading" or entry.topic.startswith("fight"):
            break
        if entry.topic == "quest" or (entry.topic.startswith(("chat", "procedure")) and line.tone != "quiet"):
            latest.append(line)
    return fragments.joined(fragments.remembered(campaign, "play/latest.jinja", line=line) for line in reversed(latest))


@on_screens("scene")
class CaptionsPanel(Panel):
    inputs = writes_to(Act, LogEntry)

    def shared(self, gm: bool) -> Regions:
        return {"captions": captions(self.campaign)}
