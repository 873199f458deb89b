"""What a viewer remembers of a map: the ground that they have seen, and which doors stood open when last seen."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import groupby

import pyclipper

from rules.engine import shapes, unseen_edits
from rules.engine.areas import Area, union
from rules.engine.lights import Lighting
from rules.engine.memo import Memo
from rules.engine.seen_walls import doors_in
from rules.engine.shapes import HAIR, WHOLE, Shape
from rules.engine.sight import Eye, View

Explored = Mapping[str, str]
"""A shape for each tile, under a key such as "3,4", and "open" for each such door, under "door" and its id.
It also holds the notes of `unseen_edits`."""
MAX_VERTICES = 2000
"""For each tile. Beyond it, the finest detail is forgotten."""
_DOOR = "door "
_NO_TILE = _DOOR, unseen_edits.PREFIX


def remember(explored: Explored, *views: View) -> dict[str, str]:
    """With what is seen in each view, in turn. Seeing the same ground again changes nothing."""
    after = dict(explored)
    for grid, alike in groupby(views, lambda view: view.grid):
        eyes: dict[Lighting, list[Eye]] = defaultdict(list)
        for view in alike:
            eyes[view.lighting] += view.eyes
        area = union(View(grid, lighting, some).area for lighting, some in eyes.items())
        for (column, row), shape in area.tiles.items():
            key = f"{column},{row}"
            after[key] = _with(after.get(key, ""), shape)
        if differing := grid.opened ^ open_doors(after):
            for door in doors_in(grid.map, area, differing):
                if door.id in grid.opened:
                    after[_DOOR + door.id] = "open"
                else:
                    del after[_DOOR + door.id]
        if notes := unseen_edits.notes_in(after):
            for key in unseen_edits.within(area, frozenset(key for key, _ in notes)):
                del after[key]
    return after


def ground(explored: Explored) -> Area:
    places = {key: key.split(",") for key in explored if not key.startswith(_NO_TILE)}
    return Area({(int(column), int(row)): explored[key] for key, (column, row) in places.items()})


def open_doors(explored: Explored) -> frozenset[str]:
    return frozenset(key.removeprefix(_DOOR) for key in explored if key.startswith(_DOOR))


def without_doors(explored: Explored) -> Explored:
    return {key: shape for key, shape in explored.items() if not key.startswith(_DOOR)}


def pooled(memories: Iterable[Explored]) -> dict[str, str]:
    """What several viewers remember between them. They know of an edit once any of them has seen it."""
    first, *others = [*filter(None, memories)] or [{}]
    after = dict(first)
    for explored in others:
        for key, _ in unseen_edits.notes_in(after):
            if key not in explored:
                del after[key]
        for key, value in explored.items():
            if not key.startswith(unseen_edits.PREFIX):
                after[key] = value if key.startswith(_DOOR) else _with(after.get(key, ""), value)
    return after


def _with(known: Shape, seen: Shape) -> Shape:
    if known in (seen, WHOLE):
        return known
    shape = _merged[known, seen]
    # The next thing asked is always whether the same view adds anything more.
    _merged[shape, seen] = shape
    return shape


def _merge(both: tuple[Shape, Shape]) -> Shape:
    known, seen = both
    if seen == WHOLE or not known:
        return seen
    if not shapes.clip(pyclipper.CT_DIFFERENCE, shapes.rings_of(seen), shapes.grown(known, HAIR)):
        return known
    shape, coarseness = shapes.union((known, seen)), HAIR
    while len(shape) > 4 * MAX_VERTICES:
        # Shrunk by more than the smoothing can add, so nothing unseen is gained.
        smooth = pyclipper.CleanPolygons(shapes.offset(shapes.rings_of(shape), -2 * coarseness), coarseness)
        shape = shapes.shape_of(shapes.clip(pyclipper.CT_INTERSECTION, smooth, [shapes.TILE]))
        coarseness *= 2
    return shape


_merged = Memo(_merge, 4096)
