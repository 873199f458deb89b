"""Which procedures a character is offered, on their sheet and in a place."""

from collections.abc import Iterable

from characters import roster
from characters.models import Character
from characters.setups import party_state
from rules.common.orders import Order
from rules.common.setup import Entrant


def own_orders(character: Character, bystanders: Iterable[Entrant] = ()) -> list[Order]:
    campaign, piece = character.campaign, character.piece
    system, board = campaign.system, party_state(campaign, roster.living(campaign), others=bystanders).board
    if piece not in board.fighters:
        return []
    sources = system.picks(board, piece)
    return [order for order in system.procedures if order.is_open_to(board, board.fighters[piece], sources)]
