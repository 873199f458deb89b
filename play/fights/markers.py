"""The markers on a fight's map: its board's traps and locks, and whatever else a higher app knows to be there."""

from collections.abc import Callable, Iterable

from django.utils.safestring import SafeString

from campaigns.models import Member
from play.fights.resolver import FightResolver
from play.maps.markers import Marker, door_markers, drawn, marker_of
from play.maps.seen import Seen
from rules.engine.geometry import centre

SCENERY: list[Callable[[FightResolver, Member, Seen], Iterable[Marker]]] = []
"""Each gives only what the member may know of."""


def draw(resolver: FightResolver, member: Member, seen: Seen) -> SafeString:
    obstacles = resolver.live.board.obstacles
    markers = [marker for more in SCENERY for marker in more(resolver, member, seen)]
    markers += [
        Marker(f"object-{place}", "object", centre(at), name)
        for place, (at, name) in enumerate(resolver.live.board.landmarks())
        if member.is_gm or seen.known.holds(at)
    ]
    if member.is_gm:
        markers += [marker_of(trap, "" if trap.id in obstacles.found else "unseen") for trap in obstacles.traps]
        markers += door_markers(obstacles.doors, resolver.live.board.grid.map)
    else:
        markers += [marker_of(trap) for trap in obstacles.found_traps if seen.known.holds(trap.at)]
    return drawn(markers)
