from django.http import Http404

from campaigns.live.screens import Panel, Regions, on_screens
from campaigns.models import Member
from characters import roster


@on_screens("home")
class Party(Panel):
    def private(self, member: Member) -> Regions:
        return {"party": self.render("characters/party.html", party=roster.party(self.campaign), member=member)}


@on_screens("sheet")
class Sheet(Panel):
    def private(self, member: Member) -> Regions:
        if not (character := self.campaign.characters.filter(pk=self.key).first()):
            raise Http404
        return {"sheet": self.render("characters/figures.html", character=character, status=character.status)}
