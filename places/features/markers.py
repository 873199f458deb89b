"""The markers of a place's features, for one member."""

from collections.abc import Iterable

from django.utils.safestring import SafeString

from campaigns.models import Member
from places.features import shown
from places.obstacles import feature_state, obstacles_of
from places.visit import Visit
from play.maps import markers
from rules.common.features import Feature


def marked(visit: Visit, member: Member, features: Iterable[Feature]) -> list[markers.Marker]:
    return [markers.marker_of(one, _look(visit, one), shown.picture_url(visit, member, one)) for one in features]


def _look(visit: Visit, feature: Feature) -> str:
    return "spent" if feature_state(visit, feature.id).is_spent else "unseen" if shown.is_secret(visit, feature) else ""


def draw(visit: Visit, member: Member) -> SafeString:
    doors = markers.door_markers(obstacles_of(visit).doors, visit.map) if member.is_gm else ()
    return markers.drawn([*marked(visit, member, shown.shown_to(visit, member)), *doors])
