"""Drawing from a bag (PO-2, PO-6), and the exact odds of it."""

from collections.abc import Iterator

from rules.common.scene import Chart
from rules.engine.bag import Bag
from rules.engine.odds import chance, over, percent, totals
from rules.engine.rolls import Modifier, Roll, Rolled
from rules.position.combat.board import PositionBoard
from rules.position.combat.fighter import Fighter, Hand
from rules.position.combat.track import POSITIONS, TITLES, shift_for

TRIGGERS = {"party": "M", "foes": "!"}


def attack_draw(board: PositionBoard, fighter: Fighter, style: str = "") -> Roll:
    sheet = fighter.sheet
    changes = [Modifier(one.name, one.power, "PO-17") for one in board.styles if one.id == style]
    bag = Bag(board.options.draws(sheet.prowess.rank), sheet.tokens)
    return Roll(fighter.id, "draw", "Performance", bag, (sheet.power, *changes))


def ability_draw(board: PositionBoard, fighter: Fighter, ability: str) -> Roll:
    """PO-15: no Power."""
    sheet = fighter.sheet
    return Roll(fighter.id, "ability", ability, Bag(board.options.draws(sheet.rank_in(ability)), sheet.tokens))


def show_hand(board: PositionBoard, fighter: Fighter, draw: Rolled) -> None:
    tokens = [fighter.sheet.tokens[face] for face in draw.faces]
    fighter.hand = Hand(tuple((token.value, token.mark) for token in tokens), draw.total, board.exchange)


def _has_mark(fighter: Fighter, draw: Rolled, mark: str) -> bool:
    return any(fighter.sheet.tokens[face].mark == mark for face in draw.faces)


def has_trigger(fighter: Fighter, draw: Rolled) -> bool:
    return _has_mark(fighter, draw, TRIGGERS[fighter.side])


def meets(total: int, difficulty: int) -> bool:
    return total >= difficulty


def chance_to_meet(roll: Roll, difficulty: int) -> str:
    return percent(over(lambda total: meets(total, difficulty), totals(roll)).get(True, 0))


def usual_total(roll: Roll) -> int:
    return round(sum(total * share for total, share in totals(roll).items()))


def odds_by_difficulty(roll: Roll) -> str:
    """Round the usual total, where the choice of Difficulty matters."""
    lowest = max(1, usual_total(roll) - 2)
    return ", ".join(f"{chance_to_meet(roll, mark)} at {mark}" for mark in range(lowest, lowest + 6))


def shifts(board: PositionBoard, hero: Fighter, enemy: Fighter, style: str = "") -> dict[int, float]:
    return over(shift_for, totals(attack_draw(board, hero, style)), totals(attack_draw(board, enemy)))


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
        yield Chart(f"The total of {who.name}", [(str(total), spread[total]) for total in sorted(spread)])


def _mark_chance(board: PositionBoard, fighter: Fighter, mark: str) -> float:
    return float(chance(lambda draw: _has_mark(fighter, draw, mark), attack_draw(board, fighter)))
