"""How an edit to a sheet reaches the fight that its character is in."""

from contextlib import suppress

from campaigns.memory import writes_to, writes_to_columns
from campaigns.models import Campaign, Member
from characters import sheet_locks
from characters.panels import SheetPanel
from play.fights.lookup import open_fight
from play.models import Fight
from rules.common.consequences import refuse_if_owed
from rules.common.documents import Changes
from rules.common.refereeing.sheet_edits import EditSheet
from rules.engine.errors import Illegal, Unreadable


class FightLock:
    def __init__(self, campaign: Campaign, fight_id: int, name: str) -> None:
        self.campaign, self.fight_id, self.name = campaign, fight_id, name

    def amend(self, piece: str, changes: Changes, by: Member | None) -> None:
        try:
            resolver = open_fight(self.campaign, self.fight_id)
        except Unreadable as error:
            raise Illegal(f"“{self.name}” can't be opened. The GM can close it on its own page.") from error
        if by and not by.is_gm:
            refuse_if_owed(resolver.live.fight, [piece])
        resolver.edited = piece
        resolver.interject(EditSheet(piece, changes, is_of_own_form=True), overruling=bool(by and by.is_gm))
        resolver.commit(by)

    def awaits(self, piece: str) -> bool:
        with suppress(Unreadable):
            return any(prompt.owner == piece for prompt in open_fight(self.campaign, self.fight_id).live.prompts)
        return False


def open_fights(campaign: Campaign) -> dict[str, sheet_locks.SheetLock]:
    seats = Fight.characters.through.objects.filter(fight__campaign=campaign, fight__is_open=True)
    return {
        piece: FightLock(campaign, fight, name)
        for piece, fight, name in seats.values_list("character__piece", "fight_id", "fight__name")
    }


sheet_locks.finders.append(open_fights)
# A sheet says which fight its character is in.
SheetPanel.inputs |= writes_to(Fight.characters.through) | writes_to_columns(Fight, "is_open", "name")
