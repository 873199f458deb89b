"""Killing the helpless (SA-54)."""

from rules.engine.board import GM
from rules.engine.menu import Decision, Menu, yes_or_no
from rules.engine.steps import Question, Table
from rules.steel_age.combat.board import FighterStep, SteelAgeBoard
from rules.steel_age.combat.damage import die
from rules.steel_age.combat.fighter import Fighter


def is_at_mercy(fighter: Fighter) -> bool:
    return fighter.life in ("bleeding", "stable") or (fighter.is_up and fighter.is_helpless)


class ConfirmKill(Question[SteelAgeBoard, Decision], frozen=True):
    killer: str
    victim: str

    purpose = "confirm_kill"
    answer_type = Decision

    def menu(self, board: SteelAgeBoard) -> Menu:
        title = f"{board.fighters[self.killer].name} means to kill {board.fighters[self.victim].name}"
        return yes_or_no(title, "SA-54", "It happens", "Something interferes", "It takes time, and no interference.")

    def suggest(self, board: SteelAgeBoard) -> Decision:
        return Decision(yes=False)


class Kill(FighterStep, frozen=True, tag="kill"):
    victim: str

    def apply(self, board: SteelAgeBoard, table: Table, fighter: Fighter) -> None:
        victim = board.fighters.get(self.victim)
        if not (fighter.is_up and victim and is_at_mercy(victim)):
            return
        if table.ask(ConfirmKill(GM, fighter.id, victim.id))[0].yes:
            die(board, table, victim)
            table.tell("SA-54", "{who} kills {whom}.", tone="grave", who=fighter, whom=victim)
        else:
            table.tell("SA-54", "{who} gets no chance to kill {whom}.", tone="miss", who=fighter, whom=victim)
