"""Seizing someone by hand, and binding them (SA-66, SA-67)."""

from rules.common.refereeing.giving_up import give_up
from rules.engine.rolls import Rolled
from rules.engine.steps import Table
from rules.steel_age.combat.board import SteelAgeBoard
from rules.steel_age.combat.conditions import add_condition, remove_condition
from rules.steel_age.combat.damage import count_hit, reel
from rules.steel_age.combat.fighter import Cause, Fighter
from rules.steel_age.combat.movement import after_move


def seize_objection(me: Fighter, target: Fighter | None = None) -> str | None:
    if me.committed:
        return "The Committed never Seize."
    if not me.can_hold_momentum:
        return "It takes Momentum, which nobody can gain just now."
    return f"{target.name} is too large to Seize." if target and target.size > me.size else None


def is_holding(holder: Fighter, target: Fighter) -> bool:
    return holder.holding == target.id and Cause(holder.id) in target.conditions.get("restrained", ())


def _can_be_bound(board: SteelAgeBoard, target: Fighter) -> bool:
    return target.is_wounded or sum(is_holding(one, target) for one in board.fighters.values()) >= 2


def seize(board: SteelAgeBoard, table: Table, attacker: Fighter, target: Fighter, *rolls: Rolled) -> None:
    """What a Press that hits does in place of its damage."""
    count_hit(board, target)
    if not is_holding(attacker, target):
        table.tell("SA-66", "{who} seizes {whom}.", *rolls, tone="hit", who=attacker, whom=target)
        reel(board, table, target)
        attacker.holding = target.id
        add_condition(board, table, target, "restrained", Cause(attacker.id))
    elif _can_be_bound(board, target):
        table.tell("SA-67", "{who} forces {whom} down, and binds them.", *rolls, tone="hit", who=attacker, whom=target)
        del target.conditions["restrained"]
        add_condition(board, table, target, "bound")
        remove_condition(table, target, "panicked")
        if target.side == "foes":
            give_up(board, table, target, "yielded", "SA-67")
        after_move(board, table)
    else:
        text = "{who} wears {whom} down. To bind someone who isn't Wounded takes two."
        table.tell("SA-67", text, *rolls, tone="hit", who=attacker, whom=target)
