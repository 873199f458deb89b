"""An ability's extra action: a segment, or a Press for someone Engaged (SA-95)."""

from msgspec import Struct

from rules.engine.menu import Choice, Menu, Option
from rules.engine.steps import Question, Table
from rules.steel_age.combat.board import FighterStep, SteelAgeBoard
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.combat.modifiers import settled
from rules.steel_age.combat.press import Press, press_roll
from rules.steel_age.combat.turns import Segment
from rules.steel_age.presentation import odds


class PressTarget(Struct, frozen=True, forbid_unknown_fields=True):
    target: str


class ChoosePressTarget(Question[SteelAgeBoard, PressTarget], frozen=True):
    purpose = "extra_press"
    answer_type = PressTarget

    def _near(self, board: SteelAgeBoard) -> list[Fighter]:
        return list(board.adjacent_hostiles(board.fighters[self.owner]))

    def menu(self, board: SteelAgeBoard) -> Menu:
        me = board.fighters[self.owner]
        targets = [
            Option(one.name, {"target": one.id}, piece=one.id, odds=odds.of_press(board, me, one))
            for one in self._near(board)
        ]
        return Menu("An extra Press", "SA-95", [Choice("Target", targets)])

    def suggest(self, board: SteelAgeBoard) -> PressTarget:
        me = board.fighters[self.owner]
        return PressTarget(min(self._near(board), key=lambda one: (one.id != me.momentum, not one.looks_wounded)).id)

    def objection(self, board: SteelAgeBoard, answer: PressTarget) -> str | None:
        is_near = any(one.id == answer.target for one in self._near(board))
        return None if is_near else "The target must be an adjacent enemy who is up."

    def is_foregone(self, board: SteelAgeBoard) -> bool:
        return len(self._near(board)) == 1


class ExtraAction(FighterStep, frozen=True, tag="extra_action"):
    def apply(self, board: SteelAgeBoard, table: Table, fighter: Fighter) -> None:
        if not fighter.is_up:
            return
        if not board.is_engaged(fighter):
            table.then(Segment(fighter.id, is_extra=True))
        elif fighter.can_hold_momentum:
            (chosen,) = table.ask(ChoosePressTarget(fighter.id))
            attack = settled(fighter, table.roll(press_roll(fighter))[0])
            table.tell("SA-95", "{who} Presses {whom}.", attack, who=fighter, whom=board.fighters[chosen.target])
            table.then(Press(fighter.id, attack, chosen.target))
        else:
            table.tell("SA-95", "{who} is in no state to Press.", tone="miss", who=fighter)
