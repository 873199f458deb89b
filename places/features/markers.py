"""The markers of a place's features, for one member."""

from collections.abc import Iterable

from django.utils.safestring import SafeString

from campaigns.models import Member
from encounters.features.editing import light_markers
from places.features import shown
from places.obstacles import feature_state, obstacles_of
from places.visit import Visit, current_visit
from play.fights.markers import SCENERY
from play.fights.resolver import FightResolver
from play.maps import markers
from play.maps.seen import Seen
from rules.common.features import Feature


def marked(visit: Visit, member: Member, features: Iterable[Feature]) -> list[markers.Marker]:
    return [markers.marker_of(one, _look(visit, one), shown.picture_url(visit, member, one)) for one in features]


def in_a_fight(resolver: FightResolver, member: Member, seen: Seen) -> list[markers.Marker]:
    """All but the traps that are still set, which the fight draws from its own board."""
    fight = resolver.fight
    visit = current_visit(fight.campaign) if fight.is_in_place and fight.is_open else None
    if not (visit and visit.encounter_id == fight.encounter_id and (member.is_gm or seen.is_by_sight)):
        return []
    sees, knows = seen.now.holds, seen.known.holds
    features = visit.plan.features if member.is_gm else shown.seen_features(visit, member, sees, knows)
    still_set = {trap.id for trap in resolver.live.board.obstacles.traps}
    return marked(visit, member, [one for one in features if one.id not in still_set])


def _look(visit: Visit, feature: Feature) -> str:
    return "spent" if feature_state(visit, feature.id).is_spent else "unseen" if shown.is_secret(visit, feature) else ""


def draw(visit: Visit, member: Member) -> SafeString:
    doors = markers.door_markers(obstacles_of(visit).doors, visit.map) if member.is_gm else ()
    lights = light_markers(visit.plan) if member.is_gm else ()
    return markers.drawn([*lights, *marked(visit, member, shown.shown_to(visit, member)), *doors])


SCENERY.append(in_a_fight)
