"""How an edit to a sheet reaches the fight that its character is in."""

from campaigns.models import Campaign, Member
from characters import sheet_locks
from encounters.fights import open_sitting
from encounters.models import Fight
from rules.common.consequences import refuse_if_owed
from rules.common.documents import Changes
from rules.common.refereeing.sheet_edits import EditSheet


class FightHold:
    def __init__(self, campaign: Campaign, fight_id: int, name: str) -> None:
        self.campaign, self.fight_id, self.name = campaign, fight_id, name

    def amend(self, piece: str, changes: Changes, by: Member | None) -> None:
        sitting = open_sitting(self.campaign, self.fight_id)
        if by and not by.is_gm:
            refuse_if_owed(sitting.live.fight, [piece])
        sitting.interject(EditSheet(piece, changes), overruling=bool(by and by.is_gm))
        sitting.commit(by)

    def awaits(self, piece: str) -> bool:
        return any(prompt.owner == piece for prompt in open_sitting(self.campaign, self.fight_id).live.prompts)


def open_fights(campaign: Campaign) -> dict[str, sheet_locks.Hold]:
    seats = Fight.characters.through.objects.filter(fight__campaign=campaign, fight__is_open=True)
    return {
        piece: FightHold(campaign, fight, name)
        for piece, fight, name in seats.values_list("character__piece", "fight_id", "fight__name")
    }


sheet_locks.finders.append(open_fights)
