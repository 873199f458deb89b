"""Drawing from a bag (PO-2, PO-6)."""

from rules.engine.bag import Bag
from rules.engine.rolls import Modifier, Roll, Rolled
from rules.position.combat.board import PositionBoard
from rules.position.combat.fighter import Fighter, Hand

TRIGGERS = {"party": "M", "foes": "!"}


def attack_draw(board: PositionBoard, fighter: Fighter, style: str = "") -> Roll:
    sheet = fighter.sheet
    changes = [Modifier(one.name, one.power, "PO-17") for one in board.styles if one.id == style]
    count = sheet.outright.draws
    bag = Bag(min(count, len(sheet.tokens)) if count else board.options.draws(sheet.prowess.rank), sheet.tokens)
    return Roll(fighter.id, "draw", "Performance", bag, (sheet.power, *changes))


def ability_draw(board: PositionBoard, fighter: Fighter, ability: str) -> Roll:
    """PO-15: no Power."""
    sheet = fighter.sheet
    return Roll(fighter.id, "ability", ability, Bag(board.options.draws(sheet.rank_in(ability)), sheet.tokens))


def show_hand(board: PositionBoard, fighter: Fighter, draw: Rolled) -> None:
    tokens = [fighter.sheet.tokens[face] for face in draw.faces]
    fighter.hand = Hand(tuple((token.value, token.mark) for token in tokens), draw.total, board.exchange)


def has_mark(fighter: Fighter, draw: Rolled, mark: str) -> bool:
    return any(fighter.sheet.tokens[face].mark == mark for face in draw.faces)


def has_trigger(fighter: Fighter, draw: Rolled) -> bool:
    return has_mark(fighter, draw, TRIGGERS[fighter.side])


def meets(total: int, difficulty: int) -> bool:
    return total >= difficulty
