"""The markers of a map's features and locks, as SVG in square units."""

from collections.abc import Iterable, Iterator, Mapping

from django.utils.safestring import SafeString
from msgspec import Struct

from campaigns.live.fragments import cached, render
from play.maps.walls import middle
from rules.common.obstacles import BaseFeature, DoorSettings, Trap
from rules.engine.geometry import centre
from rules.engine.grid import grid_of
from rules.engine.maps import BattleMap, Point


class Marker(Struct, frozen=True):
    """All that is sent of a feature."""

    id: str
    kind: str
    at: Point
    title: str
    look: str = ""
    """"unseen" for what only the GM knows of, or "spent"."""
    picture: str = ""


def kind_of(feature: BaseFeature) -> str:
    if isinstance(feature, Trap) and not feature.can_be_found:
        return "trigger"
    return str(feature.__struct_config__.tag)


def marker_of(feature: BaseFeature, look: str = "", picture: str = "") -> Marker:
    return Marker(feature.id, kind_of(feature), centre(feature.at), feature.title, look, picture)


def door_markers(doors: Mapping[str, DoorSettings], map: BattleMap) -> Iterator[Marker]:
    """For the GM alone."""
    walls = grid_of(map).doors if doors else {}
    for id, door in sorted(doors.items()):
        if id in walls and (door.is_secret or door.fastening):
            yield Marker(
                id, "secret" if door.is_secret else door.fastening, middle(walls[id]), f"A {door.in_words} door"
            )


def drawn(markers: Iterable[Marker]) -> SafeString:
    listed = list(markers)
    return cached(("markers", listed), lambda: render("play/markers.jinja", {"markers": listed}))


def draw(features: Iterable[BaseFeature], doors: Mapping[str, DoorSettings], map: BattleMap) -> SafeString:
    """A plan, for the GM."""
    shown = [marker_of(feature, "unseen" if feature.is_secret else "") for feature in features]
    return drawn([*shown, *door_markers(doors, map)])
