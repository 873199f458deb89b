from rules.common.fields import Choices
from rules.common.orders import Order
from rules.last_war import commerce
from rules.last_war.board import War

PROCEDURES: list[Order] = [*commerce.PROCEDURES]


def picks(board: War, who: str) -> dict[str, Choices]:
    return commerce.picks(board, who)
