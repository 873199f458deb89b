"""Making a character, and growing one (SA-11)."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.common.orders import Several
from rules.engine.dice import Dice
from rules.engine.rolls import Roll
from rules.engine.steps import Table
from rules.steel_age.combat.board import BoardStep, FighterStep, SteelAgeBoard
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.combat.rolls import TWO_DICE
from rules.steel_age.sheet.model import Attributes, Sheet
from rules.steel_age.sheet.options import Options
from rules.steel_age.sheet.skills import ATTRIBUTES, LEVELS, OMENS


def newcomer(sheet: Sheet, options: Options, party: list[Sheet]) -> Sheet:
    """A replacement starts level with the party."""
    return replace(sheet, skill_points=max([options.starting_points, *[other.skill_points for other in party]]))


def tidied(sheet: Sheet) -> Sheet:
    """One way to write each state, so that equal sheets compare equal."""
    health = None if sheet.health == sheet.max_health else sheet.health
    return replace(
        sheet,
        ranks={key: rank for key, rank in sheet.ranks.items() if rank != "untrained"},
        paths={key: path for key, path in sheet.paths.items() if sheet.level(key) >= LEVELS["skilled"]},
        vitals=replace(
            sheet.vitals, health=health, life=sheet.life, conditions=tuple(sorted(set(sheet.vitals.conditions)))
        ),
    )


class RollAttributes(FighterStep, frozen=True, tag="roll_attributes"):
    def apply(self, board: SteelAgeBoard, table: Table, fighter: Fighter) -> None:
        rolls = table.roll(*[Roll(fighter.id, name, name.title(), TWO_DICE) for name in ATTRIBUTES])
        table.tell("SA-11", "{who} rolls for attributes.", *rolls, who=fighter)
        fighter.take_sheet(
            replace(fighter.current_sheet(), attributes=Attributes(*[r.total for r in rolls])), board.round
        )


class RollBirthMonth(FighterStep, frozen=True, tag="roll_birth_month"):
    def apply(self, board: SteelAgeBoard, table: Table, fighter: Fighter) -> None:
        (month,) = table.roll(Roll(fighter.id, "birth_month", "Birth month", Dice(1, len(OMENS))))
        omen = list(OMENS)[month.total - 1]
        fighter.take_sheet(replace(fighter.current_sheet(), omen=omen), board.round)
        table.tell("SA-112", "{who} is Omen-Born, in the month of {omen}.", month, who=fighter, omen=omen)


class Award(BoardStep, frozen=True, tag="award"):
    whom: Several
    points: Annotated[int, Meta(title="Skill points each", ge=1, le=100)] = 1

    def run(self, board: SteelAgeBoard, table: Table) -> None:
        for fighter in board.named(self.whom):
            fighter.sheet = replace(fighter.sheet, skill_points=min(fighter.sheet.skill_points + self.points, 999))
            text = "{who} earns a skill point." if self.points == 1 else "{who} earns {points} skill points."
            table.tell("SA-11", text, tone="good", who=fighter, points=self.points)
