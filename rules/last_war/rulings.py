from rules.common.fields import Choices
from rules.common.orders import Order
from rules.last_war.board import War

RULINGS: list[Order] = []


def picks(board: War, who: str) -> dict[str, Choices]:
    return {}
