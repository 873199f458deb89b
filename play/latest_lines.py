"""The last few lines of the log, which lie over the map in a fight and in a place."""

from django.utils.safestring import SafeString

from campaigns import log
from campaigns.live.fragments import joined, remembered
from campaigns.log.tail import Tail

LATEST = 3


def latest_lines(tail: Tail, gm: bool) -> SafeString:
    campaign, entries = tail.campaign, tail.shared(gm)[-LATEST:]

    def draw() -> SafeString:
        return joined(remembered(campaign, "play/latest.jinja", line=log.line_of(entry, gm)) for entry in entries)

    return campaign.memory.latest(("latest lines", tail.fight, gm), [entry.id for entry in entries], draw)
