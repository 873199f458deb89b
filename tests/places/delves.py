"""A place explored through the same requests that browsers send."""

from msgspec.structs import replace

from campaigns.acts.commands import commanding
from campaigns.models import Campaign
from characters.roster import new_character
from encounters.plans import Placement, Plan
from places.visit import Visit
from rules.common.documents import plain
from rules.engine.maps import BattleMap, Wall

TWO_ROOMS = BattleMap(
    16, 8, (Wall("north", (8, 0), (8, 3)), Wall("door", (8, 3), (8, 4), door=True), Wall("south", (8, 4), (8, 8)))
)
"""The door is between (7, 3) and (8, 3)."""


class Delve:
    def __init__(self, gm, heroes, *foes, map=TWO_ROOMS, **plan):
        """`heroes` gives each visitor's ready-made character and square. `plan` is the rest of the `Plan`."""
        self.gm, self.heroes = gm, {}
        with commanding(gm.member.campaign_id) as campaign:
            gm.member.campaign, places = campaign, {}
            for visitor, (slug, at) in heroes.items():
                entry = campaign.system.starters[slug]
                self.heroes[visitor] = new_character(gm.member, visitor.member, entry.name, entry.emblem, entry.sheet)
                places[self.heroes[visitor].piece] = Placement(at, "E")
            stored = plain(Plan(map, foes, places, **plan))
            self.encounter = campaign.encounters.create(name="The crypt", stored_plan=stored)
        self.send(gm, "go-there", self.encounter.pk, expect=200)

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.gm.member.campaign_id)

    @property
    def visit(self):
        return Visit(self.campaign, self.encounter.key)

    def edit(self, **changes):
        """As the builder does."""
        with commanding(self.gm.member.campaign_id) as campaign:
            campaign.encounters.filter(pk=self.encounter.pk).update(
                stored_plan=plain(replace(self.visit.plan, **changes))
            )

    def piece(self, visitor):
        return self.heroes[visitor].piece

    def at(self, visitor):
        return self.visit.state.party[self.piece(visitor)].at

    def send(self, visitor, route, *ids, expect=204, **data):
        response = visitor.command(route, *ids, **data)
        assert response.status_code == expect, response.text
        return response

    def walk(self, visitor, square, **options):
        return self.send(visitor, "walk", piece=self.piece(visitor), x=square[0] + 0.5, y=square[1] + 0.5, **options)

    def page(self, visitor):
        response = visitor.get(visitor.url("stage"))
        assert response.status_code == 200
        return response.text
