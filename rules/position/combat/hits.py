"""What abilities add to a hit, which is a Clash that is won or an Unanswered attack that lands (PO-20)."""

from rules.common.abilities.modifiers import modifiers_of
from rules.common.abilities.triggers import after_hit
from rules.engine.rolls import Rolled, Sum
from rules.engine.steps import Table
from rules.position.combat.board import BoardStep, PositionBoard
from rules.position.combat.damage import take_harm
from rules.position.combat.rolls import in_style


class LandHit(BoardStep, frozen=True, tag="land_hit"):
    """It follows the hit's own consequences."""

    attacker: str
    target: str
    draw: Rolled
    wounds_before: int
    style: str = ""
    """The Hero's, whichever of the two that is."""

    def run(self, board: PositionBoard, table: Table) -> None:
        both = board.named((self.attacker, self.target))
        if len(both) < 2 or both[1].out or board.won_on_terms:
            return
        attacker, target = (in_style(board, one, self.style if one.side == "party" else "") for one in both)
        damage = Sum(attacker.id, "Damage", modifiers_of(attacker, "damage", self.draw))
        if damage.total > 0 and target.is_up:
            names = ", ".join(one.label for one in damage.modifiers if one.value > 0)
            text = "{who} faces {more} more Fatigue: {names}."
            take_harm(table, both[1], 0, damage.total, "PO-20", text, names=names, more=damage.total)
        if board.has_abilities:
            attacker, target = (in_style(board, one, self.style if one.side == "party" else "") for one in both)
            wounded = target.wounds > self.wounds_before
            after_hit(board, table, attacker, target, self.draw, wounded=wounded, weapon=attacker.sheet.gear.weapon)
