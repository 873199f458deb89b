"""The open fight, as one of the things that the stage shows. Its only key is "open", which means the latest."""

from django.urls import reverse

from campaigns.memory import writes_to_columns
from campaigns.models import Campaign, Member
from campaigns.stage import showing
from campaigns.stage.kinds import Showable, register
from play.fights import remembered
from play.models import Fight


class FightOnStage(Showable):
    name, noun, icon = "fight", "Fight", "swords"
    inputs = writes_to_columns(Fight, "is_open", "name")

    def titles(self, campaign: Campaign) -> dict[str, str]:
        fights = remembered.open_fights(campaign)
        return {"open": fights[0][1]} if fights else {}

    def title_on_stage(self, campaign: Campaign, key: str) -> str:
        return self.titles(campaign).get(key, "")

    def show(self, gm: Member, key: str) -> None:
        gm.campaign.act.suggest("Back to the fight")
        showing.return_to_fight(gm)

    def address(self, campaign: Campaign, key: str) -> str:
        return reverse("table", args=[campaign.pk, remembered.open_fights(campaign)[0][0]])


register(FightOnStage())
