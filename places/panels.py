"""The live panel of the place that is on the stage."""

from collections.abc import Set

from django.http import Http404

from campaigns.live.screens import Panel, Regions, on_screens
from campaigns.models import Campaign
from places.prompts import prompts_for_gm
from places.visit import current_visit
from play.maps import drawing, ground, map_pictures
from rules.common.scene import Card, Status


@on_screens("place")
class PlacePanel(Panel):
    def __init__(self, campaign: Campaign, key: int, here: Set[int]) -> None:
        super().__init__(campaign, key, here)
        if not (visit := current_visit(campaign)):
            raise Http404
        self.visit = visit

    def shared(self, gm: bool) -> Regions:
        visit, well = self.visit, Status("", "well")
        cards = [
            Card(piece, one.name, "party", one.profile.emblem, well, at=visit.state.party[piece].at)
            for piece, one in visit.characters.items()
        ]
        if gm:
            cards += [Card(id, one.name, one.side, one.emblem, well, at=one.at) for id, one in visit.residents.items()]
        regions = {
            "layer-pieces": self.render("play/pieces.jinja", tokens=drawing.tokens(cards, {}), arrows=(), ping=None)
        }
        if not gm:
            return regions
        picture = map_pictures.for_gm(self.campaign, visit.plan.backdrop)
        return regions | {
            "layer-ground": ground.draw(visit.map, visit.grid.opened, picture),
            "place-prompts": prompts_for_gm(visit),
        }
