"""How much of a fight's map each member has, and who is drawn on it besides those who are fighting."""

from collections.abc import Callable, Iterable

from campaigns.models import Member
from play.fights.resolver import FightResolver
from play.maps.lookout import Sight
from play.maps.seen import Seen, outside_fog
from play.models import Fight
from rules.common.battlefield import PARTY
from rules.common.scene import Card, Status
from rules.common.scene_builder import card_of
from rules.common.setup import WAITING, Entrant

fallen_before: list[Callable[[Fight], Iterable[tuple[Entrant, Status]]]] = []
"""How a place says who lay there when a fight began."""
_WAITING = Status("", "well", tags=["Not in the fight"])


def own_pieces(resolver: FightResolver, member: Member) -> list[str]:
    characters = resolver.controllers.characters.items()
    return [piece for piece, one in characters if member.can_play and one.keeper_id == member.pk]


def sight_of(resolver: FightResolver, member: Member) -> Sight | None:
    """None unless the fight is in a place. The GM's is all that any player has."""
    if not (lookout := resolver.live.lookout):
        return None
    return lookout.sight([PARTY] if member.is_gm else [id for id in own_pieces(resolver, member) if id in lookout.eyes])


def seen_by(resolver: FightResolver, member: Member) -> Seen:
    if (lookout := resolver.live.lookout) and (sight := sight_of(resolver, member)):
        return Seen(sight.now, sight.known, sight.open_doors, lookout.lighting, unseen_edits=sight.unseen_edits)
    return outside_fog(resolver.live.board.grid.map, resolver.live.board.grid.opened)


def bystanders(resolver: FightResolver, gm: bool, sight: Sight) -> list[Card]:
    """Those who are waiting, and the fallen and the prisoners of earlier fights."""
    board, cards = resolver.live.board, []
    others = [(one, _WAITING) for one in board.reserves if one.wave == WAITING]
    others += [pair for find in fallen_before for pair in find(resolver.fight) if resolver.fight.is_open]
    for one, status in others:
        is_shown = not one.hidden and sight.sees_any(one.squares)
        if (gm or is_shown) and one.id not in board.fighters:
            cards.append(card_of(one, status, gm, hidden=not is_shown))
    return cards
