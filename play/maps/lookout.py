"""What the party sees of a map and remembers of it, whether it is exploring or fighting."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property, lru_cache, reduce
from operator import and_, or_
from typing import NamedTuple

from rules.common.battlefield import PARTY
from rules.engine import explored
from rules.engine.areas import Area, fog_area, whole_map
from rules.engine.explored import Explored
from rules.engine.grid import Grid
from rules.engine.lights import Lighting
from rules.engine.maps import Square
from rules.engine.sight import Eye, View
from rules.engine.unseen_edits import Notes, notes_in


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

    def sees_any(self, squares: Iterable[Square]) -> bool:
        """Someone large is shown if any of their squares is in view."""
        return any(map(self.sees, squares))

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
    def unseen_edits(self) -> Notes:
        """What they remember otherwise than it now is."""
        return reduce(or_, map(notes_in, self._memories))

    @cached_property
    def _memories(self) -> list[Explored]:
        # The builder can change what is in view without the place being saved.
        return [explored.remember(memory, view) for view, memory in self._viewers]


class Lookout(NamedTuple):
    """The party at one moment. A viewer is `PARTY`, or each character if they have their own sight."""

    grid: Grid
    lighting: Lighting
    """With the lights that are carried."""
    eyes: Mapping[str, Eye]
    characters: Collection[str]
    """Those of the eyes that aren't an ally's or a beast's."""
    seen: Mapping[str, dict[str, str]]
    own_sight: bool

    @property
    def viewers(self) -> Collection[str]:
        return self.characters if self.own_sight else [PARTY]

    def view(self, pieces: Iterable[str] | None = None) -> View:
        """Of some of the party, or all."""
        eyes = self.eyes.values() if pieces is None else [self.eyes[id] for id in pieces if id in self.eyes]
        return View(self.grid, self.lighting, eyes)

    def memory(self, viewer: str) -> Explored:
        """The GM can change whose sight it is at any time, and nobody forgets."""
        seen = self.seen
        others = seen.keys() - {PARTY} if viewer == PARTY else seen.keys() & {PARTY}
        if viewer not in seen:
            return explored.pooled(seen[other] for other in sorted(others))
        return explored.pooled([seen[viewer], *(explored.without_doors(seen[other]) for other in sorted(others))])

    def sight(self, own: Collection[str] = ()) -> Sight:
        """For the screen of whoever plays these characters. `PARTY` stands for them all together.

        Where each has their own sight, whoever has no character there gets only what all the characters know: the big
        screen is in front of every player.
        """
        if self.own_sight and own:
            view = self.view(None if PARTY in own else own)
            return _shared(Sight((view, explored.pooled(map(self.memory, own)))))
        return _shared(Sight(*((self.view_of(one), self.memory(one)) for one in self.viewers or [PARTY])))

    def remembered(self, on_the_way: Collection["Lookout"] = ()) -> dict[str, dict[str, str]]:
        """`seen`, with what was seen at these earlier moments and what is seen now."""
        seen = dict(self.seen)
        for viewer in self.viewers:
            views = [moment.view_of(viewer) for moment in (*on_the_way, self)]
            if memory := explored.remember(self.memory(viewer), *views):
                seen[viewer] = memory
        return seen

    def view_of(self, viewer: str) -> View:
        return self.view(None if viewer == PARTY else [viewer])


@lru_cache(maxsize=32)
def _shared(sight: Sight) -> Sight:
    """The first of its equals, which has already worked out its areas."""
    return sight
