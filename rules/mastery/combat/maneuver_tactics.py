"""When a maneuver is worth the two attacks that it replaces."""

from rules.common.abilities.choosing import mean_of, worth_of
from rules.common.abilities.model import Ability
from rules.common.abilities.system_abilities import abilities_of
from rules.common.abilities.targets import targets_of
from rules.common.battlefield import feet_between
from rules.mastery.combat import attack_rolls
from rules.mastery.combat.board import MasteryBoard
from rules.mastery.combat.fighter import Declaration, Fighter
from rules.mastery.combat.timing import declaration_objection
from rules.mastery.sheet.entries import Weapon
from rules.mastery.sheet.training import Maneuver

_A_STEP_OF_DICE = 2
"""About what Dominance or Superiority adds to a roll."""


def best_maneuver(board: MasteryBoard, me: Fighter, weapon: Weapon) -> Maneuver | None:
    attack = abilities_of(board).attack_worth(board, me)
    in_reach = [one for one in board.hostiles(me) if not attack_rolls.target_objection(board, me, weapon, one)]
    target = min(in_reach, key=lambda one: feet_between(me, one), default=None)
    # Out of reach, a round is spent on moving, which is put at one attack.
    best, least = None, attack * (2 if target else 1)
    for maneuver in me.sheet.maneuvers:
        if declaration_objection(board, me, Declaration(weapon.id, plan="maneuver", maneuver=maneuver.id)):
            continue
        if (worth := _worth(board, me, maneuver, target, attack)) > least:
            best, least = maneuver, worth
    return best


def _worth(board: MasteryBoard, me: Fighter, maneuver: Maneuver, target: Fighter | None, attack: float) -> float:
    if maneuver.timing == "strike" and target is None:
        return 0
    attackers = len(board.adjacent_hostiles(me))
    worth = attack if maneuver.timing == "strike" else 0.0
    for ability in (*maneuver.when_used, *maneuver.for_the_round):
        if ability.when == "always" and ability.on == "self":
            # A guard gains nothing but time, so it is for the outnumbered.
            worth += _points(ability) * (1 if maneuver.timing == "strike" else 2 * max(0, attackers - 1))
        elif ability.when == "always" and ability.on == "allies":
            covered = [board.fighters[one.id] for one in targets_of(board, me, ability, None)]
            worth += _points(ability) * sum(len(board.adjacent_hostiles(one)) for one in covered)
        elif ability.when in ("use", "hit", "wounding_hit"):
            worth += worth_of(board, me, ability, targets_of(board, me, ability, target), attack)
    return worth


def _points(ability: Ability) -> float:
    rules = {"dominance": 1, "superiority": 1, "reroll": 1, "impotence": -1, "inferiority": -1}
    return sum(
        one.amount + (mean_of(one.dice) if one.dice else 0) + _A_STEP_OF_DICE * rules.get(one.does, 0)
        for one in ability.effects
    )
