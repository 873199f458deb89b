"""What is suggested, and what the forecast does. It reads only what the fighter's own side can see."""

from rules.common.abilities.choosing import best_action
from rules.common.battlefield import FEET
from rules.common.moving.approach import approach
from rules.common.spacing import squares_between
from rules.engine.maps import Wall
from rules.percentile.combat.actions import Action, can_act, can_walk, needs_treating, walkable_area, way_to
from rules.percentile.combat.attack_rolls import UNOPPOSED, defence_test, melee_defences, shot_objection
from rules.percentile.combat.board import PercentileBoard
from rules.percentile.combat.fighter import Fighter
from rules.percentile.combat.rolls import skill_objection
from rules.percentile.sheet.entries import Weapon

END = Action(do="end")
_FEEBLE = 25
"""Opposing at a lower target than this mostly adds to the attacker's SL."""
_WORTH_A_TRY = 45
_INSIGHTS = {
    "perception": "Watching for a gap in their guard",
    "intuition": "Guessing what they will do next",
    "leadership": "Calling the moment to strike",
}


def defence(board: PercentileBoard, me: Fighter, skills: list[str]) -> str:
    """The best target. Melee wins a tie, because it can inflict a Critical."""
    if skills and not (me.injuries or me.prepared or me.active or me.sheet.passives):
        # Nothing favours one skill over another, so only the highest score needs working out.
        skills = [max(skills, key=me.sheet.scores.__getitem__)]
    targets = {skill: defence_test(board, me, skill).target for skill in skills}
    best = max(targets, key=targets.__getitem__, default=UNOPPOSED)
    return best if targets.get(best, 0) >= _FEEBLE else UNOPPOSED


def turn(board: PercentileBoard, me: Fighter) -> Action:
    enemies = sorted(board.hostiles(me), key=lambda enemy: _target_rank(me, enemy))
    if me.is_lurking and (me.hiding == "still" or any(not ally.is_lurking for ally in board.allies(me))):
        return (me.hiding == "ambush" and can_act(me) and _best_action(board, me, enemies)) or END
    if action := _recover(me):
        return action
    if not (enemies and can_act(me)):
        return END
    return _best_action(board, me, enemies) or _advance(board, me, enemies) or _idle_action(board, me)


def _target_rank(me: Fighter, enemy: Fighter) -> tuple[int, bool, bool]:
    """The nearest first, then whoever looks easiest to finish."""
    return squares_between(me, enemy), not enemy.prone, not (enemy.shows != "nothing" and enemy.is_hurt)


def _recover(me: Fighter) -> Action | None:
    if me.sheet.things and me.is_hurt:
        for key, supply in me.sheet.consumables.items():
            if supply.restores_wounds:
                return Action(do="use", thing=key, target=me.id)
    if me.prone and me.wounds and not me.moved:
        return Action(do="stand")
    return Action(do="pick_up") if me.dropped and not me.moved else None


def _favourite(me: Fighter) -> Weapon | None:
    ranged = me.best_weapon("ranged")
    if ranged and (ranged.pistol or not me.engaged) and me.sheet.scores["ranged"] >= me.sheet.scores["melee"]:
        return ranged
    return me.best_weapon("melee")


def _best_action(board: PercentileBoard, me: Fighter, enemies: list[Fighter]) -> Action | None:
    attack = _attack(board, me, enemies)
    if board.has_abilities and (pick := best_action(board, me, attack is not None)):
        return Action(do="ability", ability=pick.ability, target=pick.target, square=pick.square)
    return attack


def _attack(board: PercentileBoard, me: Fighter, enemies: list[Fighter]) -> Action | None:
    """An attack with the favourite weapon. Whoever can't reach anyone with a blade shoots, if they can."""
    weapon = _favourite(me)
    if weapon and not weapon.is_ranged:
        for enemy in enemies[:3]:
            is_near = squares_between(me, enemy) <= me.squares_a_move + 1
            if board.can_touch(me, enemy) or (is_near and way_to(board, me, enemy)):
                return Action(do="attack", weapon=weapon.id, target=enemy.id)
        weapon = None if can_walk(me) else me.best_weapon("ranged")
    if weapon is None:
        return None
    for enemy in enemies:
        if not shot_objection(board, me, enemy, weapon):
            return Action(do="attack", weapon=weapon.id, target=enemy.id)
    return None


def _advance(board: PercentileBoard, me: Fighter, enemies: list[Fighter]) -> Action | None:
    if not (can_walk(me) and (weapon := _favourite(me))):
        return None
    way = approach(walkable_area(board, me), enemies, until_seen=weapon.range // FEET)
    if isinstance(way, Wall):
        return Action(do="door", door=way.id)
    return Action(way.to, way.path, way.toward, do="move") if way else None


def _idle_action(board: PercentileBoard, me: Fighter) -> Action:
    """An Action for a turn with nobody to strike."""
    if not skill_objection(me, "heal"):
        for patient in board.fighters.values():
            if patient.side == me.side and needs_treating(patient) and (patient is me or board.can_touch(me, patient)):
                return Action(do="treat", target=patient.id)
    skill = max(_INSIGHTS, key=me.sheet.scores.__getitem__)
    if me.advantage < 2 and me.sheet.scores[skill] >= _WORTH_A_TRY and not skill_objection(me, skill):
        return Action(do="assess", skill=skill, how=_INSIGHTS[skill])
    guard = defence(board, me, [skill for skill in melee_defences(me) if not skill_objection(me, skill)])
    return END if guard == UNOPPOSED else Action(do="prepare", skill=guard)
