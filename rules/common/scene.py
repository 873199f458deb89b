"""A board as one audience may see it. It is built by listing, so what isn't listed can't leak."""

from collections.abc import Mapping, Sequence
from typing import Any, SupportsFloat

from msgspec import Struct

from rules.common.combat import Outcome
from rules.common.sides import Side
from rules.engine.geometry import Direction
from rules.engine.maps import Square


class Meter(Struct, frozen=True):
    label: str
    value: int
    maximum: int | None = None
    note: str = ""
    pips: bool = False
    """Whether to draw it as a row of pips, and not as a bar."""
    counts_harm: bool = False
    """Whether it rises as its owner is hurt."""

    @property
    def lit(self) -> list[bool]:
        return [place < self.value for place in range(max(self.maximum or 0, self.value))]


class Badge(Struct, frozen=True):
    """A condition, or something else that is on someone for a while."""

    name: str
    key: str = ""
    """A condition's."""
    emblem: str = ""
    glyph: str = ""
    """One of the GM's own has an emblem, and any other a glyph."""
    left: str = ""
    rounds: int = 0


class Status(Struct, frozen=True):
    """How someone is doing, in a fight or out of one."""

    state: str
    tone: str
    """One of "well", "hurt", "down", "yielded" and "gone"."""
    meters: Sequence[Meter] = ()
    tags: Sequence[str] = ()
    extra: Any = None
    """For the system's own `status.html`."""
    badges: Sequence[Badge] = ()
    """The shared rules add these. Each stands in for any tag of its name."""

    @property
    def health(self) -> Meter | None:
        """The first meter, if it has a maximum and this audience may see it."""
        return self.meters[0] if self.meters and self.meters[0].maximum else None

    @property
    def other_tags(self) -> Sequence[str]:
        return [tag for tag in self.tags if all(tag != one.name for one in self.badges)] if self.badges else self.tags


class Card(Struct, frozen=True):
    id: str
    name: str
    side: Side
    emblem: str
    status: Status
    doing: str = ""
    order: int | None = None
    at: Square | None = None
    facing: Direction = "N"
    hidden: bool = False
    masked: bool = False
    """Under a false name, which only the GM is told."""
    size: int = 1
    picture: str = ""
    """The key of a foe's own."""
    is_boss: bool = False


class Arrow(Struct, frozen=True):
    source: str
    target: str
    label: str
    strong: bool = False


class Group(Struct, frozen=True):
    title: str
    cards: Sequence[Card]
    is_close: bool = False


class Scene(Struct, frozen=True):
    round: int
    phase: str
    outcome: Outcome | None
    cards: Sequence[Card]
    """In the order of play."""
    arrows: Sequence[Arrow] = ()
    open_doors: frozenset[str] = frozenset()
    groups: Sequence[Group] | None = None
    """What stands in for the map in a fight that has none."""
    extra: Any = None
    """For the system's own `field.html` and `overlay.html`."""


class Chart(Struct, frozen=True):
    title: str
    bars: Sequence[tuple[str, float]]
    note: str = ""


def bands(shares: Mapping[Any, SupportsFloat], top: int, width: int = 1) -> list[tuple[str, float]]:
    """A chart's bars for the figures from 1 to `top`.

    >>> bands({0: 0.125, 1: 0.25, 2: 0.5, 3: 0.125}, top=3, width=2)
    [('1–2', 0.75), ('3', 0.125)]
    """
    bars = []
    for low in range(1, top + 1, width):
        high = min(low + width - 1, top)
        share = sum(float(shares.get(figure, 0)) for figure in range(low, high + 1))
        bars.append((f"{low}–{high}" if high > low else str(low), share))
    return bars
