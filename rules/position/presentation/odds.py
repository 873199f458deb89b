"""Exact odds of a draw and of a Clash, in words and as charts."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import product

from rules.common.abilities.modifiers import has_reroll
from rules.common.scene import Chart
from rules.engine.odds import Spread, chance, chances, over, percent, totals
from rules.engine.rolls import Roll
from rules.position.combat.board import PositionBoard
from rules.position.combat.fighter import Fighter
from rules.position.combat.rolls import as_drawn, attack_draw, has_mark, in_style, meets
from rules.position.combat.track import POSITIONS, TITLES, shift_for


def spread_of(fighter: Fighter, about: str, roll: Roll) -> Spread:
    """The chance of each total of one draw."""
    if not (fighter.active or fighter.sheet.passives):
        return totals(roll)
    return {
        total: float(share) for total, share in chances(lambda draw: as_drawn(fighter, about, draw).total, roll).items()
    }


def _to_meet(spread: Spread, difficulty: int, can_redraw: bool) -> float:
    once = sum(share for total, share in spread.items() if meets(total, difficulty))
    return once + (1 - once) * once if can_redraw else once


def chance_to_meet(fighter: Fighter, about: str, roll: Roll, difficulty: int) -> float:
    return _to_meet(spread_of(fighter, about, roll), difficulty, has_reroll(fighter, about))


def usual_total(roll: Roll) -> int:
    return round(sum(total * share for total, share in totals(roll).items()))


def odds_by_difficulty(fighter: Fighter, about: str, roll: Roll) -> str:
    """Round the usual total, where the choice of Difficulty matters."""
    lowest, spread, again = max(1, usual_total(roll) - 2), spread_of(fighter, about, roll), has_reroll(fighter, about)
    return ", ".join(f"{percent(_to_meet(spread, mark, again))} at {mark}" for mark in range(lowest, lowest + 6))


def shifts(board: PositionBoard, hero: Fighter, enemy: Fighter, style: str = "", edge: str = "") -> dict[int, float]:
    hero = in_style(board, hero, style)
    ours = spread_of(hero, "attack", attack_draw(board, hero, edge))
    theirs = spread_of(enemy, "attack", attack_draw(board, enemy))
    we_redraw, they_redraw = has_reroll(hero, "attack"), has_reroll(enemy, "attack")
    found: dict[int, float] = defaultdict(float)
    for (our, our_share), (their, their_share) in product(ours.items(), theirs.items()):
        ours_then = ours if we_redraw and our < their else {our: 1.0}
        theirs_then = theirs if they_redraw and their < our else {their: 1.0}
        for steps, share in over(partial(shift_for, board.options), ours_then, theirs_then).items():
            found[steps] += share * our_share * their_share
    return found


def clash_odds(board: PositionBoard, hero: Fighter, enemy: Fighter, style: str = "", edge: str = "") -> str:
    spread = shifts(board, hero, enemy, style, edge)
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
        spread = spread_of(who, "attack", attack_draw(board, who))
        yield Chart(f"{who.name}'s total", [(str(total), spread[total]) for total in sorted(spread)])


def _mark_chance(board: PositionBoard, fighter: Fighter, mark: str) -> float:
    return float(chance(lambda draw: has_mark(fighter, draw, mark), attack_draw(board, fighter)))
