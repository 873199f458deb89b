"""Ability draws that are asked for on a form."""

from typing import Annotated

from msgspec import Meta

from rules.common.orders import Who
from rules.engine.errors import Illegal
from rules.engine.odds import percent
from rules.engine.rolls import Roll
from rules.engine.steps import Table
from rules.position.combat.board import BoardStep, PositionBoard
from rules.position.combat.edges import edge_objection, spend_edge
from rules.position.combat.rolls import ability_draw, as_drawn, draw_against, meets, redraw
from rules.position.combat.tactics import USUAL_FEAT
from rules.position.combat.unanswered import HARDEST
from rules.position.presentation.odds import chance_to_meet, spread_of
from rules.position.sheet.model import PROWESS

Edge = Annotated[str, Meta(description="A Keyword adds 1, and Reserve a token.", extra={"source": "edge"})]


def _draw_with(board: PositionBoard, who: str, ability: str, edge: str) -> Roll:
    if objection := edge_objection(board, board.fighters[who], edge, ability):
        raise Illegal(objection)
    return ability_draw(board, board.fighters[who], ability, edge)


class Check(BoardStep, frozen=True, tag="check"):
    """A draw for an Ability against a Difficulty (PO-15)."""

    who: Who
    ability: Annotated[str, Meta(extra={"source": "ability"})] = PROWESS
    difficulty: Annotated[int, Meta(ge=0, le=HARDEST, description="The draw must meet or beat it.")] = USUAL_FEAT
    edge: Edge = ""

    def chance(self, board: PositionBoard) -> float:
        fighter = board.fighters[self.who]
        return chance_to_meet(fighter, "check", _draw_with(board, self.who, self.ability, self.edge), self.difficulty)

    def outlook(self, board: PositionBoard) -> str:
        roll = _draw_with(board, self.who, self.ability, self.edge)
        return f"{roll.formula} against Difficulty {self.difficulty}: {percent(self.chance(board))}"

    def run(self, board: PositionBoard, table: Table) -> None:
        if not (fighter := board.fighters.get(self.who)):
            return
        roll = _draw_with(board, self.who, self.ability, self.edge)
        spend_edge(board, table, fighter, self.edge, self.ability)
        draw = draw_against(board, table, fighter, "check", roll, self.difficulty)
        board.passed = meets(draw.total, self.difficulty)
        tone, verb = ("good", "meets") if board.passed else ("miss", "falls short of")
        table.tell("PO-15", "{who} {verb} Difficulty {n}.", draw, tone=tone, who=fighter, verb=verb, n=self.difficulty)


class OpposedDraw(BoardStep, frozen=True, tag="opposed_draw"):
    """The rival's draw is the Difficulty, so a tie goes to whoever tries (PO-15)."""

    who: str
    ability: str
    rival: str
    rival_ability: str
    edge: Edge = ""

    def _draws(self, board: PositionBoard) -> tuple[Roll, Roll]:
        ours = _draw_with(board, self.who, self.ability, self.edge)
        return ours, ability_draw(board, board.fighters[self.rival], self.rival_ability)

    def chance(self, board: PositionBoard) -> float:
        ours, theirs = self._draws(board)
        me, marks = board.fighters[self.who], spread_of(board.fighters[self.rival], "check", theirs)
        return sum(share * chance_to_meet(me, "check", ours, mark) for mark, share in marks.items())

    def run(self, board: PositionBoard, table: Table) -> None:
        me, (first, theirs) = board.fighters[self.who], table.roll(*self._draws(board))
        spend_edge(board, table, me, self.edge, self.ability)
        ours, theirs = as_drawn(me, "check", first), as_drawn(board.fighters[self.rival], "check", theirs)
        if not meets(ours.total, theirs.total):
            ours = redraw(board, table, me, "check", first)
        board.passed = meets(ours.total, theirs.total)
        tone, verb = ("good", "wins") if board.passed else ("miss", "loses")
        words = {"who": board.fighters[self.who], "verb": verb, "whom": board.fighters[self.rival]}
        table.tell("PO-15", "{who} {verb} a draw against {whom}.", ours, theirs, tone=tone, **words)
