"""A prepared fight. Showing it starts it, and the open fight is then what the stage has."""

from campaigns.memory import writes_to
from campaigns.models import Campaign, Member
from campaigns.stage.kinds import Showable, register
from encounters.models import Encounter
from encounters.starting import start_fight


class EncounterOnStage(Showable):
    name, noun, icon = "encounter", "Fight", "swords"
    inputs = writes_to(Encounter)

    def titles(self, campaign: Campaign) -> dict[str, str]:
        return dict(campaign.encounters.values_list("key", "name"))

    def title_on_stage(self, campaign: Campaign, key: str) -> str:
        return ""

    def show(self, gm: Member, key: str) -> None:
        encounter = gm.campaign.encounters.with_plans().get(key=key)
        start_fight(gm, encounter.name, encounter.plan, encounter)


register(EncounterOnStage())
