"""The builder's live panel."""

from collections.abc import Set
from hashlib import sha256

import msgspec
from django.shortcuts import get_object_or_404

from campaigns.live.fragments import joined
from campaigns.live.screens import Panel, Regions, on_screens
from campaigns.memory import writes_to
from campaigns.models import Campaign, Member
from campaigns.pictures import of_foes
from campaigns.stage import on_stage
from characters import roster
from characters.models import CatalogueEntry, Character
from encounters.features import editing
from encounters.listing import Listed
from encounters.models import Draft, Encounter
from play.maps import drawing, ground, map_pictures, markers, shade
from rules.common.scene import Card, Status
from rules.engine import fog
from rules.engine.errors import Illegal
from rules.engine.grid import grid_of
from rules.engine.maps import fogged


@on_screens("builder")
class BuilderPanel(Panel):
    inputs = writes_to(Encounter, Draft, Character, CatalogueEntry)

    def __init__(self, campaign: Campaign, key: int, here: Set[int]) -> None:
        super().__init__(campaign, key, here)
        self.encounter = get_object_or_404(campaign.encounters.with_plans(), pk=key)

    def admits(self, member: Member) -> bool:
        return member.is_gm

    def shared(self, gm: bool) -> Regions:
        encounter, plan, living = self.encounter, self.encounter.plan, roster.living(self.campaign)
        try:
            setup = plan.setup(self.campaign, [character for character in living if plan.includes(character)])
        except Illegal:
            # The party doesn't fit. The forecast says so, and the builder must stay open to mend it.
            setup = plan.setup(self.campaign, [])
        cards = [
            Card(
                one.id,
                one.name,
                one.side,
                one.emblem,
                Status("", "well"),
                at=one.at,
                size=one.size,
                facing=one.facing,
                picture=one.description.picture,
                is_boss=one.description.is_boss,
                hidden=one.hidden
                or bool(one.wave)
                or (one.side == "foes" and fogged(plan.map.fog).issuperset(one.squares)),
            )
            for one in setup.entrants
        ]
        portraits = {character.piece: character.portrait_url for character in living}
        portraits |= of_foes.of_cards(self.campaign, cards)
        party = [(character, plan.includes(character)) for character in living]
        # A new id makes the forecast's trigger a new element, which then asks again.
        fingerprint = sha256(msgspec.json.encode(setup, order="deterministic")).hexdigest()[:12]
        drafts = set(encounter.drafts.values_list("is_ahead", flat=True))
        picture = map_pictures.for_gm(self.campaign, plan.backdrop)
        listed, here = Listed.of(encounter), on_stage(self.campaign, "place")
        return {
            "roster": self.render(
                "encounters/roster.html", encounter=encounter, plan=plan, party=party, portraits=portraits
            ),
            "plan-tools": self.render(
                "encounters/plan_tools.html",
                encounter=encounter,
                map=plan.map,
                is_dark=plan.lighting.is_dark,
                fingerprint=fingerprint,
                can_undo=False in drafts,
                can_redo=True in drafts,
            ),
            "plan-actions": self.render("encounters/plan_actions.html", listed=listed, here=here),
            "layer-features": joined(
                [markers.drawn(editing.light_markers(plan)), markers.draw(plan.features, plan.doors, plan.map)]
            ),
            "layer-ground": ground.draw(plan.map, plan.map.open_doors, picture, plan.obstacles.secret_doors, True),
            "layer-shade": shade.for_gm(grid_of(fog.cleared(plan.map), plan.map.open_doors), plan.lighting),
            "layer-pieces": self.render(
                "play/pieces.jinja",
                tokens=drawing.tokens(cards, portraits),
                arrows=(),
                ping=None,
            ),
        }
