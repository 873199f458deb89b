"""Ability draws that are asked for on a form."""

from typing import Annotated

from msgspec import Meta

from rules.common.orders import Who
from rules.engine.steps import Table
from rules.position.combat.board import BoardStep, PositionBoard
from rules.position.combat.rolls import ability_draw, meets
from rules.position.combat.tactics import USUAL_FEAT
from rules.position.combat.unanswered import HARDEST
from rules.position.presentation.odds import chance_to_meet
from rules.position.sheet.model import PROWESS


class Check(BoardStep, frozen=True, tag="check"):
    """A draw for an Ability against a Difficulty (PO-15)."""

    who: Who
    ability: Annotated[str, Meta(extra={"source": "ability"})] = PROWESS
    difficulty: Annotated[int, Meta(ge=0, le=HARDEST, description="The draw must meet or beat it.")] = USUAL_FEAT

    def outlook(self, board: PositionBoard) -> str:
        roll = ability_draw(board, board.fighters[self.who], self.ability)
        return f"{roll.formula} against Difficulty {self.difficulty}: {chance_to_meet(roll, self.difficulty)}"

    def run(self, board: PositionBoard, table: Table) -> None:
        if not (fighter := board.fighters.get(self.who)):
            return
        (draw,) = table.roll(ability_draw(board, fighter, self.ability))
        board.passed = meets(draw.total, self.difficulty)
        tone, verb = ("good", "meets") if board.passed else ("miss", "falls short of")
        table.tell("PO-15", "{who} {verb} Difficulty {n}.", draw, tone=tone, who=fighter, verb=verb, n=self.difficulty)
