"""How much of a fight's map each member has."""

from campaigns.models import Member
from play.fights.resolver import FightResolver
from play.maps.seen import Seen, outside_fog


def seen_by(resolver: FightResolver, member: Member) -> Seen:
    return outside_fog(resolver.live.map, resolver.live.board.grid.opened)
