"""Exact odds, from the same functions that judge a roll."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from math import ceil

from rules.common.abilities.foreseeing import has_harm_on_hit, unless_it_reacts
from rules.common.battlefield import feet_between
from rules.common.scene import Chart, bands
from rules.engine.odds import over, percent
from rules.engine.rolls import Rolled, add_up
from rules.percentile.combat import tactics
from rules.percentile.combat.attack_rolls import (
    UNOPPOSED,
    attack_test,
    damage_of,
    defence_test,
    defences,
    hit_sl,
    range_band,
    wounds_from,
)
from rules.percentile.combat.board import PercentileBoard
from rules.percentile.combat.fighter import Fighter
from rules.percentile.combat.rolls import Result, Test, is_double, judge
from rules.percentile.sheet.entries import Weapon
from rules.percentile.sheet.hit_locations import ROLLS, location_at, reverse
from rules.percentile.sheet.options import Options
from rules.percentile.sheet.skills import SKILLS

_FACES = range(1, 101)
_MOST_BARS = 10


@lru_cache(maxsize=512)
def results_at(options: Options, target: int) -> dict[Result, float]:
    return {result: ways / 100 for result, ways in Counter(judge(options, target, roll) for roll in _FACES).items()}


def results(test: Test) -> dict[Result, float]:
    if not (test.fighter.active or test.fighter.sheet.passives):
        return results_at(test.board.options, test.target)
    shares: dict[Result, float] = defaultdict(float)
    for _, result, share in _throws(test):
        shares[result] += share
    return shares


def _throws(test: Test) -> list[tuple[Rolled, Result, float]]:
    """Each roll that can stand, after any reroll of a failure, with its result and its chance."""
    roll = test.roll
    throws = [(rolled := roll.showing((face,)), test.result_of(rolled)) for face in _FACES]
    if not test.reroll:
        return [(rolled, result, 1 / 100) for rolled, result in throws]
    fails = sum(not result.success for _, result in throws) / 100
    return [(rolled, result, (1 + fails if result.success else fails) / 100) for rolled, result in throws]


def pass_chance(test: Test) -> float:
    return sum(share for result, share in results(test).items() if result.success)


def to_pass(test: Test) -> str:
    return f"{percent(pass_chance(test))} to pass"


def _opposition(board: PercentileBoard, target: Fighter, skill: str) -> dict[Result, float] | dict[None, float]:
    return {None: 1.0} if skill == UNOPPOSED else results(defence_test(board, target, skill))


def hit_chance(board: PercentileBoard, me: Fighter, target: Fighter, weapon: Weapon, skill: str) -> float:
    def hits(attack: Result, defence: Result | None) -> bool:
        return hit_sl(attack, defence, weapon.is_ranged) is not None

    return over(hits, results(attack_test(board, me, target, weapon)), _opposition(board, target, skill)).get(True, 0)


def of_attack(board: PercentileBoard, me: Fighter, target: Fighter, weapon: Weapon) -> str:
    """The odds of an attack against the target's best defence. If that is a secret, just the attacker's own Test."""
    if board.may_see_odds(me, target):
        skill = tactics.defence(board, target, defences(board, target, me, weapon))
        return f"{percent(hit_chance(board, me, target, weapon, skill))} to hit{unless_it_reacts(board, me, target)}"
    return to_pass(attack_test(board, me, target, weapon))


def of_defence(board: PercentileBoard, me: Fighter, attacker: Fighter, weapon: Weapon, skill: str) -> str:
    own = "Their Test alone" if skill == UNOPPOSED else f"Target {defence_test(board, me, skill).target}"
    if board.may_see_odds(me, attacker):
        return f"{own} · {percent(hit_chance(board, attacker, me, weapon, skill))} to be hit"
    return own if skill == UNOPPOSED else f"{own} · {to_pass(defence_test(board, me, skill))}"


def losses(board: PercentileBoard, me: Fighter, target: Fighter, weapon: Weapon, skill: str) -> dict[int, float]:
    """The chance of each number of Wounds that one attack takes, before any Critical's own. A miss is 0."""
    shares: dict[int, float] = defaultdict(float)
    anywhere, opposition = {at: len(rolls) / 100 for at, rolls in ROLLS.items()}, _opposition(board, target, skill)
    for rolled, attack, thrown in _throws(attack_test(board, me, target, weapon)):
        places = anywhere if attack.success and is_double(rolled.raw) else {location_at(reverse(rolled.raw)): 1.0}
        damage = add_up(damage_of(me, weapon, rolled))
        for defence, share in opposition.items():
            sl = hit_sl(attack, defence, weapon.is_ranged)
            for place, likelihood in places.items():
                lost = 0 if sl is None else add_up(wounds_from(board, damage + sl, target, place))
                shares[lost] += share * likelihood * thrown
    return shares


def _bars(shares: dict[int, float], wounds: int) -> list[tuple[str, float]]:
    """A chart's bars up to the worst that can happen, in bands if there would be too many to read."""
    top = min(wounds - 1, max(shares))
    hurt = bands(shares, top, width=max(1, ceil(top / _MOST_BARS)))
    return [("Miss", shares[0]), *hurt, ("Down", sum(share for lost, share in shares.items() if lost >= wounds))]


def matchup(board: PercentileBoard, me: Fighter, target: Fighter) -> Iterator[Chart]:
    for weapon in filter(None, [me.best_weapon("melee"), me.best_weapon("ranged")]):
        if weapon.is_ranged and not range_band(board, me, target, weapon):
            continue
        skill = tactics.defence(board, target, defences(board, target, me, weapon))
        shares = losses(board, me, target, weapon, skill)
        how = "unopposed" if skill == UNOPPOSED else f"against {SKILLS[skill]}"
        where = f", at {feet_between(me, target)} ft" if weapon.is_ranged else ""
        note = f"{percent(1 - shares[0])} to hit {how}{where}. Wounds lost, Criticals aside."
        note += " What a hit sets off comes on top." if has_harm_on_hit(me) else ""
        yield Chart(f"{me.name} attacks {target.name} with {weapon.name}", _bars(shares, max(1, target.wounds)), note)
