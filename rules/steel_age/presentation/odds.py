"""Exact odds of a Clash, a Press, a shot and a Working, from the functions that resolve them."""

from collections.abc import Callable, Iterator
from copy import copy
from fractions import Fraction

from rules.common.scene import Chart, bands
from rules.engine.odds import chance, chances, percent
from rules.engine.rolls import Roll, Rolled, Sum
from rules.steel_age.combat.board import SteelAgeBoard
from rules.steel_age.combat.clash import automatic_margin, clash_roll
from rules.steel_age.combat.damage import loss_from, resilience_of
from rules.steel_age.combat.fighter import Declaration, Fighter, ThisRound
from rules.steel_age.combat.press import defence_roll, lands, melee_damage, press_roll
from rules.steel_age.combat.rolls import beats
from rules.steel_age.combat.shots import dodge_roll, shot_damage, shot_roll
from rules.steel_age.combat.spells import cast_roll, failure, resist_roll, threshold_of, working_damage
from rules.steel_age.sheet.entries import Working

Losses = dict[int | None, Fraction]
"""The chance of each loss of Health. None is no hit."""


def _against(
    board: SteelAgeBoard, judge: Callable[[Rolled, Rolled], int | None], attack: Roll, defence: Roll, defender: Fighter
) -> Losses:
    if defender.is_aware:
        return chances(judge, attack, defence, totals_only=True)
    return chances(lambda rolled: judge(rolled, defence.fixed_at(board.options.unaware_dice)), attack, totals_only=True)


def _losses(
    board: SteelAgeBoard,
    hits: Callable[[Rolled, Rolled], bool],
    damage: Callable[[int], Sum],
    attack: Roll,
    defence: Roll,
    target: Fighter,
) -> Losses:
    by_margin = {margin: loss_from(damage(margin), resilience_of(target)) for margin in range(-10, 11)}
    return _against(
        board,
        lambda ours, theirs: by_margin[ours.raw - theirs.raw] if hits(ours, theirs) else None,
        attack,
        defence,
        target,
    )


def _outrolls(ours: Rolled, theirs: Rolled) -> bool:
    return beats(ours, theirs.total)


def press_odds(board: SteelAgeBoard, attacker: Fighter, defender: Fighter) -> Losses:
    rolls = press_roll(attacker), defence_roll(defender, attacker)
    return _losses(
        board,
        lambda ours, theirs: lands(ours, theirs, defender),
        lambda margin: melee_damage(attacker, margin),
        *rolls,
        defender,
    )


def shot_odds(board: SteelAgeBoard, shooter: Fighter, target: Fighter, perk: str = "", aimed: bool = True) -> Losses:
    rolls = shot_roll(board, shooter, perk, aimed), dodge_roll(board, shooter, target)
    return _losses(board, _outrolls, lambda margin: shot_damage(shooter, margin, perk), *rolls, target)


def clash_odds(one: Fighter, other: Fighter) -> dict[int, Fraction]:
    """The chances of a Clash, by the sign of `one`'s margin."""
    if verdict := automatic_margin(one, other):
        return {verdict[0]: Fraction(1)}
    rolls = clash_roll(one, other), clash_roll(other, one)
    return chances(lambda ours, theirs: _outrolls(ours, theirs) - _outrolls(theirs, ours), *rolls, totals_only=True)


def _hit_in_words(losses: Losses) -> str:
    hit = 1 - losses.get(None, Fraction(0))
    mean = sum((loss or 0) * share for loss, share in losses.items()) / hit if hit else 0
    return f"hit {percent(hit)} for ~{float(mean):.0f}"


def of_melee(board: SteelAgeBoard, me: Fighter, enemy: Fighter, perk: str = "") -> str:
    """A melee's odds, as if the two had named each other and the enemy no perk: the rest is still sealed."""
    if not board.may_see_odds(me, enemy):
        return ""
    me, enemy = copy(me), copy(enemy)
    me.now, enemy.now = ThisRound(declared=Declaration(enemy.id, False, perk)), ThisRound(declared=Declaration(me.id))
    if enemy.momentum == me.id or not me.can_hold_momentum:
        return ""
    press = _hit_in_words(press_odds(board, me, enemy))
    if me.momentum == enemy.id or not enemy.is_aware:
        return press
    return f"Clash {percent(clash_odds(me, enemy).get(1, 0))}, {press}"


def of_shot(board: SteelAgeBoard, me: Fighter, target: Fighter, perk: str = "", aimed: bool = True) -> str:
    return _hit_in_words(shot_odds(board, me, target, perk, aimed)) if board.may_see_odds(me, target) else ""


def of_working(board: SteelAgeBoard, me: Fighter, working: Working, target: Fighter) -> str:
    if working.resist and not board.may_see_odds(me, target):
        return ""
    cast, strain, threshold = cast_roll(me, working), me.total_strain + working.tier, threshold_of(board, me)

    def fate(rolled: Rolled, against: int) -> int:
        return 1 if beats(rolled, against) else -failure(against - rolled.total, strain, threshold).backlash

    if not working.resist:
        fates: Losses = chances(lambda rolled: fate(rolled, working.cm), cast)
    else:
        resist = resist_roll(me, target, working)
        fates = _against(board, lambda ours, theirs: fate(ours, theirs.total), cast, resist, target)
    works = f"{percent(fates.get(1, 0))} to work"
    if working.resist and working.lethality is not None:
        works = _hit_in_words(
            _losses(
                board,
                _outrolls,
                lambda margin: working_damage(board, me, target, working, margin),
                cast,
                resist,
                target,
            )
        )
    return works + (f", {percent(fates[-1])} backlash" if -1 in fates else "")


def of_check(roll: Roll, mark: int) -> str:
    return f"{percent(chance(lambda rolled: beats(rolled, mark), roll))} to succeed"


def _loss_chart(title: str, losses: Losses, target: Fighter) -> Chart:
    miss, graze = float(losses.get(None, 0)), float(losses.get(0, 0))
    falls = float(sum(share for loss, share in losses.items() if loss and loss >= target.health))
    bars = [("Miss", miss), ("Graze", graze), *bands(losses, target.health - 1), ("Falls", falls)]
    return Chart(title, bars, f"Health lost: {_hit_in_words(losses)}")


def matchup(board: SteelAgeBoard, one: Fighter, other: Fighter) -> Iterator[Chart]:
    clash = clash_odds(one, other)
    bars = [(f"{one.name} wins", clash.get(1, 0)), ("Tie", clash.get(0, 0)), (f"{other.name} wins", clash.get(-1, 0))]
    yield Chart("The Clash", [(label, float(share)) for label, share in bars])
    for attacker, target in ((one, other), (other, one)):
        yield _loss_chart(f"{attacker.name} Presses {target.name}", press_odds(board, attacker, target), target)
        if attacker.sheet.gear.bow:
            yield _loss_chart(
                f"{attacker.name} shoots {target.name}, at 30 ft", shot_odds(board, attacker, target), target
            )
