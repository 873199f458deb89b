"""Pointing at a map and drawing on it. Neither changes the game, so neither is an act."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import product
from typing import Annotated, NamedTuple

import pyclipper
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.safestring import SafeString
from msgspec import Meta

from campaigns.live.fragments import joined, remembered
from campaigns.memory import writes_to
from campaigns.models import Campaign, Member
from play.models import Fight, MapMark
from rules.engine import shapes
from rules.engine.areas import Area, Tile
from rules.engine.errors import Illegal
from rules.engine.maps import MAX_SIDE, Point
from rules.engine.shapes import SIDE, SPAN, UNIT, Shape

MOST_STROKES = 40
"""For each person on each map."""
PING_LASTS = timedelta(seconds=4)
COLOURS = 8
MOST_POINTS = 200
NEAREST, FURTHEST = -MAX_SIDE, 2 * MAX_SIDE
"""The same for every map, so that a refusal tells nothing of its extent."""
_Figure = Annotated[float, Meta(ge=NEAREST, le=FURTHEST)]
Points = Annotated[list[tuple[_Figure, _Figure]], Meta(min_length=1, max_length=MOST_POINTS)]
_MARKS = writes_to(MapMark)


class Surface(NamedTuple):
    """What is drawn on: a place, or a fight that isn't in one."""

    encounter_id: int | None = None
    fight_id: int | None = None

    @classmethod
    def of_fight(cls, fight: Fight) -> "Surface":
        return cls(encounter_id=fight.encounter_id) if fight.is_in_place and fight.encounter_id else cls(None, fight.pk)

    def marks(self, campaign: Campaign) -> QuerySet[MapMark]:
        return MapMark.objects.filter(campaign=campaign.pk, **self._asdict())


class _Mark(NamedTuple):
    key: str
    member_id: int
    by: str
    colour: int
    points: tuple[Point, ...]
    is_ping: bool
    is_gms: bool
    made: datetime


def add(surface: Surface, member: Member, points: Sequence[Point], is_ping: bool = False) -> None:
    campaign, own = member.campaign, surface.marks(member.campaign).filter(member=member.pk, is_ping=is_ping)
    if is_ping:
        own.delete()
    elif own.count() >= MOST_STROKES:
        raise Illegal(f"You have drawn {MOST_STROKES} strokes on this map, which is the limit. Erase some first.")
    MapMark.objects.create(
        campaign_id=campaign.pk,
        member_id=member.pk,
        colour=campaign.members.filter(pk__lt=member.pk).count() % COLOURS,
        points=[[round(x, 2), round(y, 2)] for x, y in points],
        is_ping=is_ping,
        is_gms=member.is_gm,
        **surface._asdict(),
    )


def erase(surface: Surface, member: Member, keys: Sequence[str] | None = None) -> None:
    """Those strokes, or all, that are the member's own. A GM can erase anyone's."""
    strokes = surface.marks(member.campaign).filter(is_ping=False)
    strokes = strokes if member.is_gm else strokes.filter(member=member.pk)
    (strokes if keys is None else strokes.filter(key__in=keys)).delete()


def layer(campaign: Campaign, surface: Surface, member: Member, known: Area) -> SafeString:
    """`known` is the ground that this member knows. For players, a GM's strokes are cut off at its edge."""

    def read() -> list[_Mark]:
        rows = surface.marks(campaign).select_related("member")
        return [
            _Mark(m.key, m.member_id, m.member.name, m.colour, tuple(map(tuple, m.points)), m.is_ping, m.is_gms, m.made)
            for m in rows
        ]

    if not (marks := campaign.memory.get(("marks", surface), _MARKS, read)):
        return SafeString()
    area, since = None if member.is_gm else known, timezone.now() - PING_LASTS
    strokes = campaign.memory.latest(
        ("strokes", member.pk), (marks, area), lambda: _strokes(campaign, marks, member, area)
    )
    pings = [one for one in marks if one.is_ping and one.made > since]
    return joined(
        [
            *strokes,
            *(remembered(campaign, "play/ping.jinja", key=one.key, at=one.points[0], by=one.by) for one in pings),
        ]
    )


def _strokes(campaign: Campaign, marks: list[_Mark], member: Member, known: Area | None) -> list[SafeString]:
    return [
        remembered(
            campaign,
            "play/stroke.jinja",
            key=one.key if member.is_gm or one.member_id == member.pk else "",
            path=path,
            colour=one.colour,
            by=one.by,
        )
        for one in marks
        if not one.is_ping and (path := _path(one.points, known if one.is_gms else None))
    ]


def _path(points: tuple[Point, ...], area: Area | None) -> str:
    if area is None:
        return _whole_path(points)
    return _cut_path(points, tuple((tile, area.tiles[tile]) for tile in _tiles_under(points) if tile in area.tiles))


@lru_cache(maxsize=1024)
def _whole_path(points: tuple[Point, ...]) -> str:
    return "M" + " ".join(f"{x:g},{y:g}" for x, y in points)


@lru_cache(maxsize=1024)
def _tiles_under(points: tuple[Point, ...]) -> list[Tile]:
    spans = (range(int(min(axis) // SIDE), int(max(axis) // SIDE) + 1) for axis in zip(*points, strict=True))
    return [(column, row) for column, row in product(*spans)]


@lru_cache(maxsize=1024)
def _cut_path(points: tuple[Point, ...], tiles: tuple[tuple[Tile, Shape], ...]) -> str:
    """As much of a line as lies within these shapes. The pieces are sorted, lest their order tell of the rest."""
    rings = [ring for (x, y), shape in tiles for ring in shapes.moved(shapes.rings_of(shape), x * SPAN, y * SPAN)]
    clipper = pyclipper.Pyclipper()
    try:
        clipper.AddPath([(round(x * UNIT), round(y * UNIT)) for x, y in points], pyclipper.PT_SUBJECT, False)
        clipper.AddPaths(rings, pyclipper.PT_CLIP)
    except pyclipper.ClipperException:  # The line has no length, or the shapes no area.
        return ""
    inside = clipper.Execute2(pyclipper.CT_INTERSECTION, pyclipper.PFT_NONZERO, pyclipper.PFT_NONZERO)
    pieces = sorted(pyclipper.OpenPathsFromPolyTree(inside))
    return "".join("M" + " ".join(f"{round(x / UNIT, 2):g},{round(y / UNIT, 2):g}" for x, y in one) for one in pieces)
