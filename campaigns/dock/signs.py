"""What is on the stage, in a few words, and the way there."""

from typing import NamedTuple

from django.utils.functional import classproperty

from campaigns.live.screens import EVERY, Panel, Regions, on_screens
from campaigns.memory import Inputs
from campaigns.stage import showing
from campaigns.stage.kinds import KINDS


class Sign(NamedTuple):
    icon: str
    kind: str
    title: str
    url: str
    button: str = "Go there"


@on_screens(EVERY)
class StageLinkPanel(Panel):
    @classproperty
    def inputs(cls) -> Inputs:
        return frozenset().union(*(kind.inputs for kind in KINDS.values()))

    def shared(self, gm: bool) -> Regions:
        top = showing.on_top(self.campaign)
        url = showing.address_of(self.campaign, top)
        sign = Sign("campfire", "Between scenes", "The stage", url)
        if top:
            sign = Sign(top.kind.icon, top.kind.sign or top.kind.noun, top.title, url, top.kind.button)
        # Open fights have banners of their own.
        has_banner = top and top.entry != showing.OVER_THE_FIGHT
        return {
            "stage-link": self.recall("campaigns/dock/stage_link.html", sign=sign),
            "on-stage": self.recall("campaigns/dock/on_stage.html", sign=sign if has_banner else None),
        }
