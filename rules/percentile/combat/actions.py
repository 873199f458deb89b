"""What can be done on a turn, and when (PC-5)."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.common.abilities.actions import objection_to
from rules.common.drawing import draw_objection
from rules.common.moving.doors import door_objection
from rules.common.moving.locks import LOCK_TASKS, lock_objection
from rules.common.moving.moves import Movement
from rules.common.moving.paths import path_toward
from rules.common.moving.walkable import Path, WalkableArea
from rules.common.spacing import is_adjacent_from
from rules.engine.maps import Square
from rules.percentile.combat.attack_rolls import melee_defences, shot_objection
from rules.percentile.combat.board import PercentileBoard
from rules.percentile.combat.consumables import UseThing
from rules.percentile.combat.fighter import Fighter
from rules.percentile.combat.rolls import skill_objection
from rules.percentile.sheet.gear import GEAR
from rules.percentile.sheet.skills import SKILLS

ACTIONS = ("attack", "assess", "prepare", "treat", "ability", *LOCK_TASKS)
MOVES = ("move", "stand", "pick_up")
LONGEST_HOW = 200


class Action(Movement, frozen=True, kw_only=True):
    """An Action, a Move or a Free Action. A melee attack includes the Move that it needs."""

    do: Literal[
        "attack", "assess", "prepare", "treat", "ability", "pick", "force",
        "move", "stand", "pick_up", "use", "draw", "door", "end",
    ]  # fmt: skip
    target: str = ""
    weapon: str = ""
    skill: str = ""
    how: Annotated[str, Meta(max_length=LONGEST_HOW)] = ""
    door: str = ""
    thing: str = ""
    slot: str = ""
    ability: str = ""
    square: Square | None = None
    goes_on: bool = False
    """An Action ends the turn unless this is set, which spares most turns a second prompt."""


def walkable_area(board: PercentileBoard, me: Fighter) -> WalkableArea:
    return WalkableArea(board, me, me.squares_a_move)


def can_act(me: Fighter) -> bool:
    return not (me.acted or me.stunned)


def can_walk(me: Fighter) -> bool:
    return not (me.moved or me.prone)


def way_to(board: PercentileBoard, me: Fighter, target: Fighter) -> Path:
    """The Move that ends beside the target, if there is one."""
    path = path_toward(walkable_area(board, me), target) if can_walk(me) else ()
    return path if path and is_adjacent_from(board.grid, me, path[-1], target) else ()


def needs_treating(patient: Fighter) -> bool:
    is_maimed = any(injury.harm != "none" for injury in patient.injuries)
    return patient.life != "dead" and bool(patient.bleeding or is_maimed or not patient.wounds)


def use_of(me: Fighter, action: Action) -> UseThing:
    return UseThing(me.id, action.thing, action.target or me.id)


def takes_the_action(me: Fighter, action: Action) -> bool:
    return action.do in ACTIONS or (action.do == "use" and action.target not in ("", me.id))


def objection(board: PercentileBoard, me: Fighter, action: Action) -> str | None:
    if takes_the_action(me, action) and not can_act(me):
        return "The Action is spent." if me.acted else "The Stunned have no Action."
    if action.do in MOVES and me.moved:
        return "The Move is spent."
    match action.do:
        case "attack":
            return _attack_objection(board, me, action)
        case "assess" | "prepare":
            is_known = action.skill in (SKILLS if action.do == "assess" else melee_defences(me))
            return skill_objection(me, action.skill) if is_known else "That skill can't be used for this."
        case "ability":
            return objection_to(board, me, action.ability, action.target, action.square)
        case "treat":
            return _treat_objection(board, me, board.fighters.get(action.target))
        case "move":
            return "The Prone must stand first." if me.prone else action.obstacle(walkable_area(board, me))
        case "stand":
            return "Already standing." if not me.prone else None if me.wounds else "Standing takes at least 1 Wound."
        case "pick_up":
            return None if me.dropped else "Nothing has been dropped."
        case "use":
            return use_of(me, action).objection(board)
        case "draw":
            return draw_objection(GEAR, me, action.thing, action.slot)
        case "door":
            return door_objection(board, me, action.door)
        case "pick" | "force":
            return lock_objection(board, me, action.do, action.door)
    return None


def _attack_objection(board: PercentileBoard, me: Fighter, action: Action) -> str | None:
    weapon, target = me.weapon(action.weapon), board.fighters.get(action.target)
    if weapon is None:
        return "That weapon can't be used now."
    if target is None or target.hiding or target.out or target.side == me.side or target.life == "dead":
        return "There is no such enemy."
    if weapon.is_ranged:
        return shot_objection(board, me, target, weapon)
    return None if board.can_touch(me, target) or way_to(board, me, target) else f"{target.name} is out of reach."


def _treat_objection(board: PercentileBoard, me: Fighter, patient: Fighter | None) -> str | None:
    if patient is None or not (patient is me or board.can_touch(me, patient)):
        return "The patient must be within reach."
    return skill_objection(me, "heal") if needs_treating(patient) else f"{patient.name} needs no treatment."
