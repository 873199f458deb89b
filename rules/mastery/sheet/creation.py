"""Rolling a new character's health."""

from msgspec.structs import replace

from rules.engine.rolls import Roll
from rules.engine.steps import Table
from rules.mastery.combat.board import FighterStep, MasteryBoard
from rules.mastery.combat.fighter import Fighter
from rules.mastery.sheet.dice_ladder import pool
from rules.mastery.sheet.model import Sheet


def unrolled_tiers(sheet: Sheet) -> list[int]:
    tiers = () if sheet.nature.health else range(1, sheet.tiers.endurance + 1)
    return [tier for tier in tiers if str(tier) not in sheet.health_dice]


class RollHealth(FighterStep, frozen=True, tag="roll_health"):
    """Rolls health for each tier of Endurance that hasn't been rolled yet (MA-6)."""

    def apply(self, board: MasteryBoard, table: Table, me: Fighter) -> None:
        tiers, sheet = unrolled_tiers(me.sheet), me.current_sheet()
        rolls = table.roll(*[Roll(me.id, "health", f"Endurance {tier}", pool(tier)) for tier in tiers])
        dice = {str(tier): rolled.total for tier, rolled in zip(tiers, rolls, strict=True)}
        me.take_sheet(replace(sheet, health_dice=sheet.health_dice | dice), board.round)
        table.tell("MA-6", "{who} rolls for health." if rolls else "{who} has no tier left to roll.", *rolls, who=me)
