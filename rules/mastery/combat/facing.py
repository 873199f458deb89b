"""Whom a fighter faces, and who is behind them (MA-51)."""

from rules.mastery.combat.board import MasteryBoard
from rules.mastery.combat.fighter import Fighter


def faced_by(board: MasteryBoard, me: Fighter) -> Fighter | None:
    """With that enemy down or no longer adjacent, the fighter is free to look all round."""
    faced = board.up(me.faces)
    return faced if faced and not faced.hiding and board.are_adjacent(me, faced) else None


def _offset(me: Fighter, other: Fighter) -> tuple[float, float]:
    """From middle to middle."""
    half = (other.size - me.size) / 2
    return other.at[0] - me.at[0] + half, other.at[1] - me.at[1] + half


def is_behind(board: MasteryBoard, other: Fighter, me: Fighter) -> bool:
    if me.faces == other.id or not (faced := faced_by(board, me)) or not board.are_adjacent(me, other):
        return False
    (x, y), (far_x, far_y) = _offset(me, faced), _offset(me, other)
    return x * far_x + y * far_y < 0


def enemies_behind(board: MasteryBoard, me: Fighter) -> list[Fighter]:
    return [one for one in board.adjacent_hostiles(me) if not one.hiding and is_behind(board, one, me)]
