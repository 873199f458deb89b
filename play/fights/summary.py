"""What a finished fight came to."""

from collections.abc import Callable
from typing import Any

from django.utils.safestring import SafeString

from campaigns.live.fragments import joined
from play.fights import loot
from play.fights.resolver import FightResolver, state_of
from play.models import Fight

OFFERS_FOR_YIELDED: list[Callable[[Fight], SafeString]] = []
"""Each gives the GM a button for those who yielded in a fight that wasn't in a place."""


def summary(resolver: FightResolver, gm: bool) -> dict[str, Any]:
    system, board = resolver.system, resolver.live.board
    first, scene = state_of(resolver.fight, resolver.fight.revisions.first()).board, system.scene(board, gm)
    # The first revision may be past the first blow, so it counts only for those whose entry went unrecorded.
    first.fighters = {id: one for id, one in first.fighters.items() if one.entered_with is None}
    party = [(card, system.fate(first, board, card.id).loss) for card in scene.cards if card.side == "party"]
    cards = [card for card in scene.cards if card.side == "foes"]
    states = [card.status.state or "Standing" for card in cards]
    yielded = [card.name for card in cards if board.fighters[card.id].has_yielded]
    has_offers = gm and yielded and not resolver.fight.is_in_place
    return {
        "rounds": scene.round,
        "party": party,
        "foes": ", ".join(f"{states.count(state)} {state.lower()}" for state in dict.fromkeys(states)),
        "loss_name": system.loss_name,
        "yielded": yielded,
        "offers": joined(offer(resolver.fight) for offer in OFFERS_FOR_YIELDED if has_offers),
        "can_take": gm and loot.can_take_from_yielded(resolver.fight, board),
    }
