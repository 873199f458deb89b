"""The round's reckoning (SA-63)."""

from rules.engine.events import SECRET
from rules.engine.steps import Table
from rules.steel_age.combat.board import BoardStep, SteelAgeBoard
from rules.steel_age.combat.conditions import end_with_the_round, remove_condition
from rules.steel_age.combat.damage import die
from rules.steel_age.combat.fighter import Fighter, ThisRound
from rules.steel_age.combat.morale import Morale
from rules.steel_age.combat.movement import after_move
from rules.steel_age.combat.panic import RegainNerve, is_shaken
from rules.steel_age.combat.spells import Sustain


def apply_fatigue(table: Table, fighter: Fighter, reasons: list[str]) -> None:
    """Apply the Fatigue that is due, and one more for each reason."""
    gained = fighter.now.fatigue_due + len(reasons)
    if gained:
        fighter.fatigue += gained
        fighter.now.fatigue_new, fighter.now.fatigue_due = gained, 0
        text = "{who} tires ({why})." if reasons else "{who} tires."
        table.tell(
            "SA-63", text, tone=SECRET if fighter.shows == "nothing" else "quiet", who=fighter, why=", ".join(reasons)
        )


def bleed_to_death(board: SteelAgeBoard, table: Table, fighter: Fighter) -> None:
    """Kill a bleeding fighter whose Fatigue has reached their Toughness (SA-62)."""
    if fighter.life == "bleeding" and fighter.fatigue + fighter.lingering_fatigue >= fighter.sheet.attributes.toughness:
        die(board, table, fighter)
        table.tell("SA-62", "{who} bleeds to death.", tone="grave", who=fighter)


def _fatigue_reasons(fighter: Fighter) -> list[str]:
    """Why a fighter tires this round (SA-48, SA-60, SA-62)."""
    now = fighter.now
    reasons = ["Swarmed"] if now.named_by >= 2 and now.lost_clash and not now.hit else []
    if fighter.life == "bleeding":
        reasons.append("Bleeding Out")
    elif fighter.is_wounded:
        reasons.append("Wounded")
    return reasons


class Aftermath(BoardStep, frozen=True, tag="aftermath"):
    def run(self, board: SteelAgeBoard, table: Table) -> None:
        # Those who have given up tire no more, but they can still bleed.
        everyone = board.fighters.values()
        present = [one for one in everyone if one.life == "bleeding" or not (one.out or one.life == "dead")]
        for fighter in present:
            if (reasons := _fatigue_reasons(fighter)) or fighter.now.fatigue_due:
                apply_fatigue(table, fighter, reasons)
                bleed_to_death(board, table, fighter)
        casters = [Sustain(fighter.id) for fighter in present if fighter.sustaining]
        shaken = [RegainNerve(one.id) for one in present if one.conditions and is_shaken(one)]
        table.then(*shaken, *map(Morale, board.units), *casters, EndEffects())


class EndEffects(BoardStep, frozen=True, tag="end_effects"):
    def run(self, board: SteelAgeBoard, table: Table) -> None:
        end_with_the_round(board, table)
        for fighter in board.fighters.values():
            if fighter.conditions and fighter.side in board.alarmed:
                remove_condition(table, fighter, "unaware")
            if fighter.momentum and board.fighters[fighter.momentum].committed:
                text = "{whom} is Committed, and shakes off {who}'s Momentum."
                table.tell("SA-49", text, tone="quiet", who=fighter, whom=board.fighters[fighter.momentum])
                fighter.momentum = None
            fighter.now = ThisRound()
        board.alarmed = []
        after_move(board, table)
