"""The way back to the last fight's summary, on the place's page."""

from campaigns.live.screens import Regions, on_screens
from places.fights.prompts import last_fight_id
from places.panels import VisitPanel


@on_screens("place")
class LastFightPanel(VisitPanel):
    def shared(self, gm: bool) -> Regions:
        return {"last-fight": self.recall("places/fights/last_fight.html", fight=last_fight_id(self.visit))}
