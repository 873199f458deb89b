"""The last things said and rolled, beneath a scene, for a phone whose chat is shut and for the big screen."""

from itertools import takewhile

from django.utils.safestring import SafeString

from campaigns import log
from campaigns.live import fragments
from campaigns.live.screens import Panel, Regions, on_screens
from campaigns.log.tail import Tail
from campaigns.memory import writes_to
from campaigns.models import Act, Campaign, LogEntry

MOST = 3


def captions(campaign: Campaign) -> SafeString:
    """Only what everyone may read, and nothing from a fight or from before the scene's heading."""
    entries = takewhile(lambda entry: not entry.topic.startswith("fight"), reversed(Tail(campaign).shared(False)))
    lines = takewhile(lambda line: line.tone != "heading", (log.line_of(entry, False) for entry in entries))
    latest = [line for line in lines if line.tone != "quiet"][:MOST]
    return fragments.joined(fragments.remembered(campaign, "play/latest.jinja", line=line) for line in reversed(latest))


@on_screens("scene")
class CaptionsPanel(Panel):
    inputs = writes_to(Act, LogEntry)

    def shared(self, gm: bool) -> Regions:
        return {"captions": captions(self.campaign)}
