"""What each member sees of a place now, and what they remember of it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache, reduce
from math import ceil
from operator import and_
from typing import TYPE_CHECKING

from campaigns.models import Member
from rules.engine import explored
from rules.engine.areas import Area, fog_area, whole_map
from rules.engine.explored import Explored
from rules.engine.lights import Lighting
from rules.engine.maps import Square
from rules.engine.sight import Eye, View, with_carried

if TYPE_CHECKING:
    from places.visit import Visit

PARTY = "party"
"""The one viewer, unless the place gives each character their own sight."""
MAX_LOOKS = 40
"""In one walk. A longer one, which is all over known ground, looks about at even intervals."""
Paths = Mapping[str, Sequence[Square]]
"""The squares that each piece has just walked through, in step with each other."""


class Sight:
    """What one screen may show. Equal sights show the same, so it can key a cache."""

    def __init__(self, *viewers: tuple[View, Explored]) -> None:
        """With several viewers, it is only what they all know."""
        self._viewers = viewers
        self._key = tuple((view, frozenset(memory.items())) for view, memory in viewers)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sight) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def sees(self, square: Square) -> bool:
        """Now. This decides whether whoever stands there is shown."""
        return all(view.sees(square) for view, _ in self._viewers)

    def knows(self, square: Square) -> bool:
        return self.known.holds(square) or self.sees(square)

    @cached_property
    def now(self) -> Area:
        return reduce(and_, (view.area for view, _ in self._viewers))

    @cached_property
    def known(self) -> Area:
        """Seen now or remembered, but for what has been fogged since."""
        plan = self._viewers[0][0].grid.map
        ground = reduce(and_, (explored.ground(memory) for memory in self._memories))
        return (ground & whole_map(plan.width, plan.height)) - fog_area(plan.fog)

    @cached_property
    def open_doors(self) -> frozenset[str]:
        """As they were when last seen."""
        return reduce(and_, (explored.open_doors(memory) for memory in self._memories))

    @cached_property
    def _memories(self) -> list[Explored]:
        # The builder can change what is in view without the place being saved.
        return [explored.remember(memory, view) for view, memory in self._viewers]


def sight_of(visit: "Visit", member: Member) -> Sight:
    """For a GM it is the party's, as the big screen has it.

    Where each has their own sight, whoever has no character there gets only what all the characters know: the big
    screen is in front of every player.
    """
    if not visit.plan.own_sight:
        return _sight(visit, PARTY)
    own = [piece for piece, one in visit.characters.items() if member.can_play and one.keeper_id == member.pk]
    if own:
        memory = explored.pooled(_memory(visit, piece) for piece in own)
        return _shared(Sight((view_of(visit, own), memory)))
    return _sight(visit, *(visit.characters or [PARTY]))


def sight_of_piece(visit: "Visit", piece: str) -> Sight:
    """What a character can go by in finding their way."""
    return _sight(visit, piece if visit.plan.own_sight else PARTY)


def lighting_of(visit: "Visit", moved: Mapping[str, Square] | None = None) -> Lighting:
    """With the lights that are carried, which the hidden don't show."""
    if not visit.plan.lighting.is_dark:
        return visit.plan.lighting
    carried = [(at, visit.state.party[piece].light) for piece, at in _squares(visit, moved).items()]
    carried += [(one.at, one.light) for one in visit.residents.values() if one.at and not one.hidden]
    return with_carried(visit.plan.lighting, carried)


def view_of(visit: "Visit", pieces: Iterable[str] | None = None, moved: Mapping[str, Square] | None = None) -> View:
    """Of some of the party, or all. `moved` supposes some to be on other squares."""
    squares, party = _squares(visit, moved), visit.state.party
    eyes = [Eye(squares[id], party[id].sees_in_dark) for id in (squares if pieces is None else pieces) if id in squares]
    return View(visit.grid, lighting_of(visit, moved), eyes)


def remembered(visit: "Visit", paths: Paths) -> dict[str, dict[str, str]]:
    """`PlaceState.seen`, with what was seen along the way and what is seen now."""
    steps = max(map(len, paths.values()), default=0) - 1
    moments = [
        {piece: path[min(step, len(path) - 1)] for piece, path in paths.items() if path}
        for step in range(1, steps, max(ceil(steps / MAX_LOOKS), 1))
    ]
    seen = dict(visit.state.seen)
    for viewer in visit.characters if visit.plan.own_sight else [PARTY]:
        views = [view_of(visit, _pieces(viewer), moved) for moved in (*moments, None)]
        if memory := explored.remember(_memory(visit, viewer), *views):
            seen[viewer] = memory
    return seen


def _squares(visit: "Visit", moved: Mapping[str, Square] | None) -> dict[str, Square]:
    return {piece: (moved or {}).get(piece, visit.state.party[piece].at) for piece in visit.characters}


def _pieces(viewer: str) -> list[str] | None:
    return None if viewer == PARTY else [viewer]


def _memory(visit: "Visit", viewer: str) -> Explored:
    """The GM can change whose sight it is at any time, and nobody forgets."""
    seen = visit.state.seen
    others = seen.keys() - {PARTY} if viewer == PARTY else seen.keys() & {PARTY}
    if viewer not in seen:
        return explored.pooled(seen[other] for other in sorted(others))
    return explored.pooled([seen[viewer], *(explored.without_doors(seen[other]) for other in sorted(others))])


def _sight(visit: "Visit", *viewers: str) -> Sight:
    return _shared(Sight(*((view_of(visit, _pieces(viewer)), _memory(visit, viewer)) for viewer in viewers)))


@lru_cache(maxsize=32)
def _shared(sight: Sight) -> Sight:
    """The first of its equals, which has already worked out its areas."""
    return sight
