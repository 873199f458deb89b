"""Sealed declarations (SA-40)."""

from collections.abc import Iterator
from functools import partial

from rules.common.stunts.steps import Adjudicate
from rules.engine.menu import Choice, Menu, Option
from rules.engine.steps import Question, Table
from rules.steel_age.combat import tactics
from rules.steel_age.combat.actions import disengage_objection
from rules.steel_age.combat.board import BoardStep, FighterStep, SteelAgeBoard
from rules.steel_age.combat.clash import is_in_rear
from rules.steel_age.combat.conditions import release_hold
from rules.steel_age.combat.fighter import Declaration, Fighter
from rules.steel_age.combat.holds import is_holding, seize_objection
from rules.steel_age.combat.perks import begin_perk, perk_objection, perks_of
from rules.steel_age.combat.turn_menu import with_perks
from rules.steel_age.presentation import odds


def _flank(me: Fighter, enemy: Fighter) -> str:
    if is_in_rear(me, enemy) == is_in_rear(enemy, me):
        return ""
    return "You are in their rear" if is_in_rear(me, enemy) else "They are in your rear"


def _hint(me: Fighter, enemy: Fighter) -> str:
    if me.momentum == enemy.id:
        return "Keeps Momentum: a Press with no Clash"
    notes = [me.momentum and "Gives up Momentum", enemy.momentum == me.id and "Holds Momentum: no Clash"]
    if enemy.momentum != me.id and enemy.is_aware:
        notes.append(_flank(me, enemy))
    return ". ".join(note for note in notes if note)


def _fighting_objection(me: Fighter) -> str | None:
    return (
        "The Panicked must try to Disengage." if "panicked" in me.conditions and not disengage_objection(me) else None
    )


def _intents(board: SteelAgeBoard, me: Fighter) -> Iterator[Option]:
    near = board.adjacent_hostiles(me)
    held = next((one for one in near if is_holding(me, one)), None)
    lets_go = f"Lets go of {held.name}" if held else ""
    yield Option("Fight", {"disengage": False, "seize": False}, lets_go, _fighting_objection(me))
    yield Option(
        "Disengage", {"disengage": True, "seize": False}, "Win every Clash to step away", disengage_objection(me)
    )
    if not all(seize_objection(me, one) for one in near):
        hint = "Binds if Wounded, or held by two" if held else "Hold, don't hurt"
        yield Option("Hold on" if held else "Seize", {"disengage": False, "seize": True}, hint)


class ChooseTarget(Question[SteelAgeBoard, Declaration], frozen=True):
    purpose = "declare"
    answer_type = Declaration
    sealed = is_turn = True
    habit = "Keep my target"

    def menu(self, board: SteelAgeBoard) -> Menu:
        me = board.fighters[self.owner]
        targets = []
        for enemy in board.adjacent_hostiles(me):
            target = Option(enemy.name, {"target": enemy.id}, _hint(me, enemy), piece=enemy.id)
            targets.append(with_perks(target, me, False, partial(odds.of_melee, board, me, enemy)))
        return Menu("Declare", "SA-40", [Choice("Target", targets)], Choice("Intent", list(_intents(board, me))))

    def suggest(self, board: SteelAgeBoard) -> Declaration:
        return tactics.declaration(board, board.fighters[self.owner])

    def objection(self, board: SteelAgeBoard, answer: Declaration) -> str | None:
        me = board.fighters[self.owner]
        if answer.target not in [enemy.id for enemy in board.adjacent_hostiles(me)]:
            return "The target must be an adjacent enemy who is up."
        if answer.seize:
            target = board.fighters[answer.target]
            objection = "You can Seize or Disengage, but not both." if answer.disengage else seize_objection(me, target)
        else:
            objection = disengage_objection(me) if answer.disengage else _fighting_objection(me)
        return objection or perk_objection(me, answer.perk, ranged=False)

    def by_habit(self, board: SteelAgeBoard) -> Declaration | None:
        last = board.fighters[self.owner].last_declared
        return last if last and not self.objection(board, last) else None

    def is_foregone(self, board: SteelAgeBoard) -> bool:
        me = board.fighters[self.owner]
        return (
            len(board.adjacent_hostiles(me)) == 1 and bool(disengage_objection(me)) and not perks_of(me, ranged=False)
        )


class ImprovisedDeclaration(FighterStep, frozen=True, tag="hear_out"):
    """SA-38: what was improvised in place of a declaration."""

    def apply(self, board: SteelAgeBoard, table: Table, fighter: Fighter) -> None:
        attempt, fighter.now.improvising = fighter.now.improvising, ""
        table.then(Adjudicate(fighter.id, attempt))


class Declare(BoardStep, frozen=True, tag="declare"):
    def run(self, board: SteelAgeBoard, table: Table) -> None:
        declarers, waiting = [], []
        for fighter in board.standing():
            now = fighter.now
            if now.declared or not board.is_engaged(fighter) or (fighter.conditions and not fighter.is_aware):
                continue
            if now.improvising:
                waiting.append(ImprovisedDeclaration(fighter.id))
            if now.spent == "declare":
                fighter.momentum = None
                release_hold(board, table, fighter)
            elif not now.improvising:
                declarers.append(fighter)
        if waiting:
            table.then(*waiting, self)
        answers = table.ask(*[ChooseTarget(fighter.id) for fighter in declarers])
        for fighter, declared in zip(declarers, answers, strict=True):
            self._reveal(board, table, fighter, board.fighters[declared.target], declared)

    def _reveal(
        self, board: SteelAgeBoard, table: Table, fighter: Fighter, target: Fighter, declared: Declaration
    ) -> None:
        fighter.now.declared = declared
        fighter.last_declared = Declaration(declared.target, False, declared.perk, declared.seize)
        fighter.now.turned_from = fighter.facing
        fighter.face(target)
        target.now.named_by += 1
        if fighter.momentum != target.id:
            fighter.momentum = None
        perk = fighter.sheet.declared_perks[declared.perk].name if declared.perk else ""
        if perk and fighter.sheet.has_elaborate_perks:
            begin_perk(board, table, fighter, declared.perk, target)
        text = "{who} names {whom}, with {perk}" if perk else "{who} names {whom}"
        text += ", and tries to Disengage." if declared.disengage else ", to Seize." if declared.seize else "."
        table.tell("SA-40", text, tone="quiet", who=fighter, whom=target, perk=perk)
        if fighter.holding and not (declared.seize and fighter.holding == target.id):
            release_hold(board, table, fighter)
