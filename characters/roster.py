"""Who is in the party."""

from campaigns.models import Campaign, Member
from characters.models import Character
from characters.profile import Profile
from rules.common.documents import plain
from rules.common.setup import Document, Entrant


def new_character(by: Member, player: Member | None, name: str, emblem: str, sheet: Document) -> Character:
    document = {"profile": plain(Profile(name, emblem)), "sheet": by.campaign.system.whole(sheet)}
    return Character.objects.create(campaign=by.campaign, player=player, document=document)


def party(campaign: Campaign) -> list[Character]:
    return list(campaign.characters.select_related("player"))


def entrant_for(character: Character) -> Entrant:
    return Entrant(
        character.piece, character.name, "party", character.document["sheet"], emblem=character.profile.emblem
    )
