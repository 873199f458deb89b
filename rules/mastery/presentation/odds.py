"""The odds of an attack and of a defense, from the rolls that resolve them."""

from collections.abc import Iterator

from rules.common.scene import Chart, bands
from rules.engine.odds import Spread, chance, over, percent, totals
from rules.mastery.combat import attack_rolls
from rules.mastery.combat.board import MasteryBoard
from rules.mastery.combat.fighter import Fighter
from rules.mastery.sheet.entries import Weapon


def _mean(spread: Spread) -> int:
    return round(sum(max(0, total) * share for total, share in spread.items()))


def aim_chance(board: MasteryBoard, me: Fighter, weapon: Weapon, target: Fighter) -> float:
    dc = attack_rolls.aim_dc(board, me, weapon, target).total
    return float(chance(lambda rolled: attack_rolls.is_on_target(me, rolled, dc), attack_rolls.aim_roll(me)))


def damage_spread(
    board: MasteryBoard,
    me: Fighter,
    weapon: Weapon,
    target: Fighter,
    defended: bool,
    first: bool = True,
    hurried: bool = False,
) -> Spread:
    """The chance of each amount of damage, for an attack that is on target."""
    against = {target.sheet.resistance[weapon.harm]: 1.0}
    if defended:
        against = totals(attack_rolls.defense_roll(board, target, me, weapon))
    attack = totals(*attack_rolls.attack_rolls(board, me, weapon, target, first, hurried))
    main = over(lambda ours, theirs: max(0, ours - max(0, theirs)), attack, against)
    if not weapon.extra_dice:
        return main
    extra, resisted = totals(attack_rolls.extra_damage_roll(me, weapon)), target.sheet.resistance[weapon.extra_harm]
    return over(lambda dealt, more: dealt and dealt + max(0, more - resisted), main, extra)


def attack_odds(board: MasteryBoard, me: Fighter, weapon: Weapon, target: Fighter) -> str:
    aim = f"{percent(aim_chance(board, me, weapon, target))} to hit, " if weapon.is_ranged else ""
    if board.may_see_odds(me, target):
        return f"{aim}about {_mean(damage_spread(board, me, weapon, target, defended=False))} damage"
    return f"{aim}attack about {_mean(totals(*attack_rolls.attack_rolls(board, me, weapon, target)))}"


def defense_odds(
    board: MasteryBoard, me: Fighter, attacker: Fighter, weapon: Weapon, first: bool, hurried: bool
) -> str:
    roll = attack_rolls.defense_roll(board, me, attacker, weapon)
    # The attacker's stance is part of its dice, and may not have been shown yet.
    if not (board.may_see_odds(me, attacker) and (attacker.now.shown or me.side == "foes")):
        stopped, resisted = _mean(totals(roll)), me.sheet.resistance[weapon.harm]
        return f"Defending ({roll.formula}) stops about {stopped}. Resistance alone stops {resisted}."
    reduced, full = (damage_spread(board, attacker, weapon, me, defended, first, hurried) for defended in (True, False))
    return f"{percent(reduced.get(0, 0))} to stop it: about {_mean(reduced)} damage, in place of {_mean(full)}."


def _bars(spread: Spread) -> list[tuple[str, float]]:
    beyond = sum(share for damage, share in spread.items() if damage > 18)
    return [("None", spread.get(0, 0)), *bands(spread, top=18, width=3), ("19+", beyond)]


def matchup(board: MasteryBoard, first: Fighter, second: Fighter) -> Iterator[Chart]:
    first.ap, second.ap = first.max_ap, second.max_ap
    for me, target in ((first, second), (second, first)):
        weapon = me.weapon
        aim = ""
        if weapon.is_ranged:
            aim = f" {percent(aim_chance(board, me, weapon, target))} of shots are on target."
        for defended in (False,) if attack_rolls.defense_objection(target, weapon) else (False, True):
            spread = damage_spread(board, me, weapon, target, defended)
            name = f"{me.name} on {target.name}, {'defended' if defended else 'undefended'}"
            yield Chart(name, _bars(spread), f"{weapon.name}: about {_mean(spread)} damage, Durability first.{aim}")
