"""When every foe that the party knows of is beaten. To play on unasked would tell them that there are more."""

from typing import Any

from rules.common.battlefield import Battlefield
from rules.common.refereeing.referee import SharedStep, referee_of
from rules.common.wording import counted
from rules.engine.board import GM
from rules.engine.menu import Decision, Menu, yes_or_no
from rules.engine.steps import Question, Table


def unknown_remainder(board: Battlefield[Any]) -> list[str]:
    """The names of the foes who are hidden or still to come, if only they keep the fight going."""
    standing = board.up_on("foes")
    if board.outcome or not all(one.hiding for one in standing):
        return []
    due = [one.name for one in board.reserves if one.side == "foes" and one.wave >= 0]
    return [*(one.name_for_gm for one in standing), *due]


class AskToPlayOn(Question[Any, Decision], frozen=True):
    purpose = "only_hidden_left"
    answer_type = Decision

    def menu(self, board: Battlefield[Any]) -> Menu:
        first, *others = unknown_remainder(board)
        who = f"{first} and {counted(len(others), 'other')}" if others else first
        text = (
            f"The players don't know of {who}, and will guess if the fight goes on. End it and they learn nothing, "
            "or spring the surprise now from the GM tools."
        )
        return yes_or_no("Every foe in sight is beaten", "", "Play on", "End the fight", text)

    def suggest(self, board: Battlefield[Any]) -> Decision:
        return Decision(yes=True)


class OfferToEnd(SharedStep, frozen=True, tag="offer_to_end"):
    def run(self, board: Battlefield[Any], table: Table) -> None:
        if unknown_remainder(board) and not table.ask(AskToPlayOn(GM))[0].yes:
            referee_of(board).close(board, table, "party")
