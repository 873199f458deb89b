"""Exact odds of a draw and of a Clash, in words and as charts."""

from collections.abc import Iterator
from functools import partial

from rules.common.scene import Chart
from rules.engine.odds import chance, over, percent, totals
from rules.engine.rolls import Roll
from rules.position.combat.board import PositionBoard
from rules.position.combat.fighter import Fighter
from rules.position.combat.rolls import attack_draw, has_mark, meets
from rules.position.combat.track import POSITIONS, TITLES, shift_for


def chance_to_meet(roll: Roll, difficulty: int) -> str:
    return percent(over(lambda total: meets(total, difficulty), totals(roll)).get(True, 0))


def usual_total(roll: Roll) -> int:
    return round(sum(total * share for total, share in totals(roll).items()))


def odds_by_difficulty(roll: Roll) -> str:
    """Round the usual total, where the choice of Difficulty matters."""
    lowest = max(1, usual_total(roll) - 2)
    return ", ".join(f"{chance_to_meet(roll, mark)} at {mark}" for mark in range(lowest, lowest + 6))


def shifts(board: PositionBoard, hero: Fighter, enemy: Fighter, style: str = "") -> dict[int, float]:
    return over(
        partial(shift_for, board.options), totals(attack_draw(board, hero, style)), totals(attack_draw(board, enemy))
    )


def clash_odds(board: PositionBoard, hero: Fighter, enemy: Fighter, style: str = "") -> str:
    spread = shifts(board, hero, enemy, style)
    won, lost = (sum(share for steps, share in spread.items() if steps * sign > 0) for sign in (1, -1))
    return f"{hero.name} wins {percent(won)}, loses {percent(lost)}"


def matchup(board: PositionBoard, one: Fighter, other: Fighter) -> Iterator[Chart]:
    spread = shifts(board, one, other)
    bars = [(TITLES[at], spread.get(at, 0.0)) for at in reversed(POSITIONS)]
    yield Chart(f"{one.name} after one Clash from Neutral", bars, "Before any Shield or armor.")
    # Either of the two may be a Hero or an enemy, whichever side they have been put on here.
    marks = [(who, mark) for who in (one, other) for mark in sorted({token.mark for token in who.sheet.tokens}) if mark]
    if marks:
        bars = [(f"{who.name}: {mark}", _mark_chance(board, who, mark)) for who, mark in marks]
        yield Chart("Draws an armor trigger", bars, "M works for Heroes, and ! for enemies.")
    for who in (one, other):
        spread = totals(attack_draw(board, who))
        yield Chart(f"{who.name}'s total", [(str(total), spread[total]) for total in sorted(spread)])


def _mark_chance(board: PositionBoard, fighter: Fighter, mark: str) -> float:
    return float(chance(lambda draw: has_mark(fighter, draw, mark), attack_draw(board, fighter)))
