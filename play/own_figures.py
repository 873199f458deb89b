"""A player's own health and conditions, which a phone keeps in view over the map."""

from collections.abc import Sequence

from campaigns.live.fragments import render
from campaigns.live.screens import Regions
from campaigns.models import Member
from rules.common.scene import Card


def own_figures(member: Member, cards: Sequence[Card]) -> Regions:
    """The dead give way to whoever has taken their place."""
    own = [(card.name, card.status) for card in [one for one in cards if one.status.tone != "gone"] or cards]

    def draw() -> Regions:
        return {"own-figures": render("play/own_figures.jinja", {"own": own})}

    return member.campaign.memory.latest(("own figures", member.pk), own, draw)
