"""The outline of all that can be seen from a point.

Each quarter of the compass is swept a row of cells at a time, outward, and only where no nearer wall has closed the
view. So the cost follows the walls in sight, however many the map has.

Within a quarter, a direction is a slope: across ÷ depth. A wall's nearness, 1 ÷ depth, is then a straight line in the
slope, and the horizon is the highest of those lines at each slope.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Set
from itertools import pairwise
from math import floor, hypot

from rules.engine.layout import Layout
from rules.engine.maps import MAX_SIDE, Point
from rules.engine.memo import Memo
from rules.engine.shapes import UNIT, Ring

_Segment = tuple[float, float, float, float, str]
"""Each end's depth and offset across, then the door's id if it is a door."""
_Line = tuple[float, float]
"""Nearness at slope 0, and its rise for each unit of slope."""
_TINY = 1e-9
_CRACK = 1e-4
"""A range of slopes too narrow to see through."""


class Blockers:
    """A map's walls and doors that block sight, by column and by row of cells."""

    def __init__(self, layout: Layout) -> None:
        self._indexes = layout.walls, layout.door_index
        self._lines = Memo(self._line, 8 * MAX_SIDE)

    def outline(self, origin: Point, reach: float, opened: Set[str]) -> tuple[Ring, frozenset[str]]:
        """No further than a square of that reach. Also gives the doors on which it depends."""
        ring: list[Point] = []
        doors: set[str] = set()
        for axis, sign, is_backward in ((0, 1, False), (1, 1, True), (0, -1, True), (1, -1, False)):
            along, across = origin[axis], origin[1 - axis]
            horizon = self._sweep(axis, sign, along, across, reach, opened, doors)
            points = [((along + sign * depth) * UNIT, (across + offset) * UNIT) for depth, offset in horizon.corners()]
            if is_backward:
                points.reverse()
            ring += [(x, y) for y, x in points] if axis else points
        return [(round(x), round(y)) for x, y in _without_joints(ring)], frozenset(doors)

    def _sweep(
        self, axis: int, sign: int, along: float, across: float, reach: float, opened: Set[str], doors: set[str]
    ) -> "_Horizon":
        horizon, gaps, met = _Horizon(reach), [(-1.0, 1.0)], set[_Segment]()
        first, last = floor(along - 0.5), floor(along + sign * reach - 0.5)
        for line in range(first, min(max(last, -1), MAX_SIDE) + sign, sign):
            places, cells = self._lines[axis, line]
            if not places:
                continue
            middle = sign * (line + 1 - along)
            near, far = max(middle - 0.5, 0), middle + 0.5
            if met and near and not (gaps := horizon.gaps_beyond(near, gaps)):
                break
            for low, high in gaps:
                start = bisect_left(places, across + low * (far if low < 0 else near) - 1.5)
                for cell in cells[start : bisect_right(places, across + high * (far if high > 0 else near) - 0.5)]:
                    for segment in cell:
                        if segment not in met:
                            met.add(segment)
                            a, b, c, d, door = segment
                            if door:
                                doors.add(door)
                                if door in opened:
                                    continue
                            horizon.add(sign * (a - along), b - across, sign * (c - along), d - across)
        return horizon

    def _line(self, key: tuple[int, int]) -> tuple[list[int], list[list[_Segment]]]:
        """The cells of one column or row that have anything in them: where they are, and what."""
        (axis, line), places, cells = key, [], []
        for place in range(-1, MAX_SIDE):
            segments = [
                (
                    wall.start[axis],
                    wall.start[1 - axis],
                    wall.end[axis],
                    wall.end[1 - axis],
                    wall.id if wall.door else "",
                )
                for index in self._indexes
                for wall in index.in_cell((place, line) if axis else (line, place))
                if wall.blocks_sight
            ]
            if segments:
                places.append(place)
                cells.append(segments)
        return places, cells


def _without_joints(ring: list[Point]) -> list[Point]:
    """Only where the outline bends. A joint in a straight wall would mark a secret door."""
    first = ring.index(min(ring))
    kept, rest = [ring[first]], ring[first + 1 :] + ring[: first + 1]
    for (x, y), (next_x, next_y) in pairwise(rest):
        last_x, last_y = kept[-1]
        across, down, on_across, on_down = x - last_x, y - last_y, next_x - x, next_y - y
        is_straight = abs(across * on_down - down * on_across) <= 0.75 * hypot(next_x - last_x, next_y - last_y)
        if not is_straight or across * on_across + down * on_down < -_CRACK:
            kept.append((x, y))
    return kept


class _Horizon:
    """The nearest wall in each direction of one quarter. `lines[n]` holds from `slopes[n]` to `slopes[n + 1]`."""

    def __init__(self, reach: float) -> None:
        self.slopes = [-1.0, 1.0]
        self.lines: list[_Line] = [(1 / reach, 0.0)]

    def add(self, depth: float, offset: float, end_depth: float, end_offset: float) -> None:
        turn = depth * end_offset - end_depth * offset
        if turn < 0:
            depth, offset, end_depth, end_offset, turn = end_depth, end_offset, depth, offset, -turn
        if turn < _TINY or (depth <= 0 and end_depth <= 0):
            return
        low = offset / depth if depth > 0 and offset > -depth else -1.0
        high = end_offset / end_depth if end_depth > 0 and end_offset < end_depth else 1.0
        line = base, rise = (end_offset - offset) / turn, (depth - end_depth) / turn
        slopes, lines = self.slopes, self.lines
        at = bisect_right(slopes, low) - 1
        while low < high:
            old, end = lines[at], slopes[at + 1]
            stop = end if end < high else high
            lead, gain = base - old[0], rise - old[1]
            wins_first, wins_last = lead + gain * low > _TINY, lead + gain * stop > _TINY
            if wins_first or wins_last:
                start = low if wins_first else min(max(-lead / gain, low), stop)
                finish = stop if wins_last else min(max(-lead / gain, low), stop)
                if start > slopes[at]:
                    at += 1
                    slopes.insert(at, start)
                    lines.insert(at, old)
                if finish < end:
                    slopes.insert(at + 1, finish)
                    lines.insert(at + 1, old)
                if at and lines[at - 1] is line:
                    del slopes[at], lines[at]
                    at -= 1
                else:
                    lines[at] = line
                if finish < end:
                    at += 1
            low, at = stop, at + 1

    def gaps_beyond(self, depth: float, within: list[tuple[float, float]]) -> list[tuple[float, float]]:
        """The ranges of slope, among some, in which the view may still reach that deep."""
        slopes, lines, nearness = self.slopes, self.lines, 1 / depth + _TINY
        gaps: list[tuple[float, float]] = []
        for low, high in within:
            for at in range(bisect_right(slopes, low) - 1, bisect_left(slopes, high)):
                (base, rise), start, end = lines[at], slopes[at], slopes[at + 1]
                if base + rise * (start if rise > 0 else end) <= nearness:
                    if gaps and gaps[-1][1] >= start:
                        gaps[-1] = gaps[-1][0], end
                    else:
                        gaps.append((start, end))
        return gaps

    def corners(self) -> list[Point]:
        """Each one's depth and offset across."""
        corners, last = [], 0.0
        for (base, rise), start, end in zip(self.lines, self.slopes, self.slopes[1:], strict=False):
            if end - start > _CRACK:
                if abs((depth := 1 / (base + rise * start)) - last) > _TINY:
                    corners.append((depth, depth * start))
                last = 1 / (base + rise * end)
                corners.append((last, last * end))
        return corners
