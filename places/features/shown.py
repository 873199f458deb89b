"""Which of a place's features a member may know of. Every marker, card and command starts from here."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.urls import reverse
from django.utils.safestring import SafeString

from campaigns.live.fragments import render
from campaigns.models import Member
from places import glimpses, seeing, walkers
from places.obstacles import feature_state
from places.visit import Visit
from rules.common.features import Feature, Person, Pin, Prop, Trap
from rules.common.obstacles import BaseFeature
from rules.engine.errors import Stale
from rules.engine.geometry import square_at
from rules.engine.maps import Point, Square

K = TypeVar("K", bound=BaseFeature)


def is_secret(visit: Visit, feature: Feature) -> bool:
    """Whether the party has yet to find it."""
    if isinstance(feature, Pin) or (isinstance(feature, Trap) and not feature.can_be_found):
        return True
    return feature.is_secret and not feature_state(visit, feature.id).is_found


def seen_features(
    visit: Visit, member: Member, sees: Callable[[Square], bool], knows: Callable[[Square], bool]
) -> list[Feature]:
    """Knowing the ground isn't enough for a prop or a person: the GM can put one in a room that the party has left."""
    own = [one.piece for one in walkers.own_characters(visit, member)]

    def is_shown(one: Feature) -> bool:
        if isinstance(one, Prop | Person):
            return (knows if glimpses.is_remembered(visit, one, own) else sees)(one.at)
        return knows(one.at)

    return [one for one in visit.plan.features if not is_secret(visit, one) and is_shown(one)]


def shown_to(visit: Visit, member: Member) -> list[Feature]:
    if member.is_gm or not visit.plan.features:
        return list(visit.plan.features)
    sight = seeing.sight_of(visit, member)
    return seen_features(visit, member, sight.sees, sight.knows)


def tapped(visit: Visit, member: Member, point: Point, kind: type[K]) -> list[K]:
    square = square_at(point)
    if not any(one.at == square for one in visit.plan.features):
        return []
    return [one for one in shown_to(visit, member) if one.at == square and isinstance(one, kind)]


def find(visit: Visit, member: Member, id: str, kind: type[K]) -> K:
    """For a command. One that the member can't see is refused just as one that doesn't exist is."""
    for one in shown_to(visit, member):
        if one.id == id and isinstance(one, kind):
            return one
    raise Stale("That isn't in sight.")


def picture_url(visit: Visit, member: Member, feature: BaseFeature) -> str:
    """The big screen has no sign-in, and so no pictures."""
    key = feature.picture if isinstance(feature, Prop | Person) and member.pk else ""
    return reverse("feature-picture", args=[visit.campaign.pk, key]) if key else ""


def card_part(visit: Visit, member: Member, template: str, feature: BaseFeature, **context: Any) -> SafeString:
    context |= {"campaign": visit.campaign, "member": member, "picture": picture_url(visit, member, feature)}
    context |= {"feature": feature, "state": feature_state(visit, feature.id)}
    return render(f"places/cards/{template}.html", context)
