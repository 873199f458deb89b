"""Running a procedure between fights, where there is no Aftermath to wait for."""

from rules.engine.steps import Table
from rules.steel_age.combat.aftermath import apply_fatigue, bleed_to_death
from rules.steel_age.combat.board import BoardStep, SteelAgeBoard
from rules.steel_age.combat.conditions import let_go


class EndProcedure(BoardStep, frozen=True, tag="reckon"):
    def run(self, board: SteelAgeBoard, table: Table) -> None:
        for fighter in board.fighters.values():
            if fighter.life != "dead":
                apply_fatigue(table, fighter, [])
                bleed_to_death(board, table, fighter)
            if fighter.side == "foes" and not fighter.timer_of("unaware"):
                fighter.conditions.pop("unaware", None)
            # What a round or a caster's attention would have ended is over before the next scene.
            let_go(board, table, fighter)
            fighter.conditions = {
                name: causes
                for name, causes in fighter.conditions.items()
                if fighter.timer_of(name) or not (causes and all(cause.working for cause in causes))
            }
