"""What is on the stage, in a few words, and the way there."""

from collections.abc import Callable
from typing import NamedTuple

from campaigns.live.screens import EVERY, Panel, Regions, on_screens
from campaigns.memory import Inputs
from campaigns.models import Campaign


class Sign(NamedTuple):
    icon: str
    kind: str
    title: str
    url: str
    button: str = "Go there"


Finder = Callable[[Campaign, bool], Sign | None]
"""Is told whether the sign is for a GM."""
_INTERRUPTIONS: list[Finder] = []
_FINDERS: list[Finder] = []


def add_sign(finder: Finder, inputs: Inputs, interrupts: bool = False) -> None:
    """`inputs` are the tables that the finder reads. A fight interrupts whatever else is on the stage."""
    (_INTERRUPTIONS if interrupts else _FINDERS).append(finder)
    StageLinkPanel.inputs |= inputs


def _first(finders: list[Finder], campaign: Campaign, gm: bool) -> Sign | None:
    return next((sign for finder in finders if (sign := finder(campaign, gm))), None)


@on_screens(EVERY)
class StageLinkPanel(Panel):
    inputs = frozenset[str]()

    def shared(self, gm: bool) -> Regions:
        idle = Sign("campfire", "Between scenes", "The party", self.campaign.get_absolute_url())
        staged = _first(_FINDERS, self.campaign, gm)
        sign = _first(_INTERRUPTIONS, self.campaign, gm) or staged or idle
        return {
            "stage-link": self.recall("campaigns/dock/stage_link.html", sign=sign),
            "on-stage": self.recall("campaigns/dock/on_stage.html", sign=staged if sign is staged else None),
        }
