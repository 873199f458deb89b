"""The map of a place, as one member may see it."""

from campaigns.live.fragments import render
from campaigns.live.screens import Regions
from campaigns.models import Member
from places.visit import Visit
from play.maps import drawing, ground, map_pictures
from rules.common.scene import Card, Status


def map_regions(visit: Visit, member: Member) -> Regions:
    well = Status("", "well")
    cards = [
        Card(piece, one.name, "party", one.profile.emblem, well, at=visit.state.party[piece].at)
        for piece, one in visit.characters.items()
    ]
    if member.is_gm:
        cards += [Card(id, one.name, one.side, one.emblem, well, at=one.at) for id, one in visit.residents.items()]
    context = {"tokens": drawing.tokens(cards, {}), "arrows": (), "ping": None}
    regions = {"layer-pieces": render("play/pieces.jinja", context)}
    if not member.is_gm:
        return regions
    picture = map_pictures.for_gm(visit.campaign, visit.plan.backdrop)
    return regions | {"layer-ground": ground.draw(visit.map, visit.grid.opened, picture)}
