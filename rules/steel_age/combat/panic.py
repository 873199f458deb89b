"""Panic, and the Leadership that steadies it (SA-68, SA-69)."""

from typing import Annotated

from msgspec import Meta

from rules.common.battlefield import feet_between
from rules.common.moving.paths import path_away
from rules.common.orders import Several
from rules.common.spacing import has_line
from rules.engine.odds import percent
from rules.engine.rolls import Modifier, Roll
from rules.engine.steps import Table
from rules.steel_age.combat.board import BoardStep, FighterStep, SteelAgeBoard
from rules.steel_age.combat.conditions import add_condition, interrupt_task, remove_condition
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.combat.modifiers import chance_to_beat, roll_against
from rules.steel_age.combat.movement import after_move, walk, walkable_area
from rules.steel_age.combat.rolls import beats, roll_for, skill_check
from rules.steel_age.sheet.entries import Condition

VOICE = 30
"""How far a leader is heeded, in feet."""
_FEARS: tuple[Condition, ...] = ("panicked", "frightened")


def _heeds(board: SteelAgeBoard, one: Fighter, leader: Fighter) -> bool:
    if one is leader or one.side != leader.side or leader.is_lurking or not (leader.is_up and leader.is_aware):
        return False
    if not leader.sheet.is_a_leader or "panicked" in leader.conditions:
        return False
    return not board.is_a_fight or (feet_between(one, leader) <= VOICE and has_line(board.grid, one, leader))


def _leaders_of(board: SteelAgeBoard, fighter: Fighter) -> list[Fighter]:
    return [one for one in board.fighters.values() if _heeds(board, fighter, one)]


def is_shaken(fighter: Fighter) -> bool:
    return fighter.is_up and any(fear in fighter.conditions for fear in _FEARS)


def shaken_near(board: SteelAgeBoard, leader: Fighter) -> list[Fighter]:
    return [one for one in board.up_on(leader.side) if one.conditions and is_shaken(one) and _heeds(board, one, leader)]


def _steadying(leader: Fighter) -> Modifier:
    sheet = leader.sheet
    bonus = sheet.rank_bonus("command").value + max(0, sheet.modifiers["charm"].value)
    return Modifier(f"{leader.name}'s Leadership", bonus, "SA-69")


def nerve_roll(board: SteelAgeBoard, fighter: Fighter) -> Roll:
    bonuses = [fighter.sheet.rank_bonus("command"), *map(_steadying, _leaders_of(board, fighter))]
    return roll_for(fighter, "morale", "Nerve", (max(bonuses, key=lambda bonus: bonus.value),))


def _calm(table: Table, fighter: Fighter) -> None:
    for fear in _FEARS:
        remove_condition(table, fighter, fear)


class KeepNerve(FighterStep, frozen=True, tag="keep_nerve"):
    mark: int

    def stakes_of(self, board: SteelAgeBoard, roll: Roll) -> str:
        chance = chance_to_beat(board.fighters[self.who], roll, self.mark)
        return f"{percent(chance)} not to panic: it must beat {self.mark}."

    def apply(self, board: SteelAgeBoard, table: Table, fighter: Fighter) -> None:
        if not fighter.is_up or "asleep" in fighter.conditions or "panicked" in fighter.conditions:
            return
        if fighter.committed:
            table.tell("SA-68", "{who} is unmoved.", who=fighter)
            return
        check = roll_against(board, table, fighter, nerve_roll(board, fighter), self.mark)
        if beats(check, self.mark):
            table.tell("SA-68", "{who} stands firm (CM {mark}).", check, tone="good", who=fighter, mark=self.mark)
        else:
            table.tell("SA-68", "{who}'s nerve fails (CM {mark}).", check, tone="hit", who=fighter, mark=self.mark)
            add_condition(board, table, fighter, "panicked")


class CallForNerve(BoardStep, frozen=True, tag="call_for_nerve"):
    whom: Several
    mark: Annotated[int, Meta(title="Challenge Mark", ge=2, le=30, description="8 for a rout, 10 for a horror.")] = 8

    def run(self, board: SteelAgeBoard, table: Table) -> None:
        table.then(*[KeepNerve(id, self.mark) for id in self.whom])


class RegainNerve(FighterStep, frozen=True, tag="regain_nerve"):
    """In the Aftermath. The Frightened try only while they heed a leader."""

    def stakes_of(self, board: SteelAgeBoard, roll: Roll) -> str:
        mark = board.options.morale_mark
        return f"{percent(chance_to_beat(board.fighters[self.who], roll, mark))} to recover: it must beat {mark}."

    def apply(self, board: SteelAgeBoard, table: Table, fighter: Fighter) -> None:
        is_led = bool(_leaders_of(board, fighter))
        if board.outcome or not (is_shaken(fighter) and (is_led or "panicked" in fighter.conditions)):
            return
        mark = board.options.morale_mark
        check = roll_against(board, table, fighter, nerve_roll(board, fighter), mark)
        if not beats(check, mark):
            table.tell("SA-68", "{who} is still shaken (CM {mark}).", check, tone="miss", who=fighter, mark=mark)
            return
        table.tell("SA-68", "{who} takes heart (CM {mark}).", check, tone="good", who=fighter, mark=mark)
        if is_led:
            _calm(table, fighter)
        else:
            remove_condition(table, fighter, "panicked")


def rally_roll(leader: Fighter) -> Roll:
    return skill_check(leader, "command")


class RallyCheck(FighterStep, frozen=True, tag="rally"):
    def stakes_of(self, board: SteelAgeBoard, roll: Roll) -> str:
        mark = board.options.morale_mark
        return f"{percent(chance_to_beat(board.fighters[self.who], roll, mark))} to rally them: it must beat {mark}."

    def apply(self, board: SteelAgeBoard, table: Table, fighter: Fighter) -> None:
        if not (shaken := shaken_near(board, fighter)):
            return
        mark = board.options.morale_mark
        check = roll_against(board, table, fighter, rally_roll(fighter), mark)
        if not beats(check, mark):
            table.tell("SA-69", "Nobody heeds {who}'s call (CM {mark}).", check, tone="miss", who=fighter, mark=mark)
            return
        table.tell("SA-69", "{who} rallies the shaken (CM {mark}).", check, tone="good", who=fighter, mark=mark)
        for one in shaken:
            _calm(table, one)


def bolt(board: SteelAgeBoard, table: Table, fighter: Fighter) -> None:
    """How the Panicked spend a segment."""
    interrupt_task(table, fighter, "Panicked")
    if fighter.conditions.pop("prone", None) is not None:
        table.tell("SA-68", "{who} scrambles up in a panic.", who=fighter)
    elif path := path_away(walkable_area(board, fighter), "keep"):
        walk(board, table, fighter, path)
        table.tell("SA-68", "{who} runs in a panic.", tone="miss", who=fighter)
        after_move(board, table)
    else:
        table.tell("SA-68", "{who} cowers.", tone="quiet", who=fighter)
