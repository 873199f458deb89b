"""The card that a tap on a place's map brings up: what is there, and what this member can do with it."""

from collections.abc import Callable

from django.utils.safestring import SafeString

from campaigns.models import Member
from places.visit import Visit
from rules.engine.maps import Point

CardMaker = Callable[[Visit, Member, Point], SafeString | None]
MAKERS: list[CardMaker] = []
"""Each gives its part of the card, and nothing of what the member can't see."""


def card_at(visit: Visit, member: Member, point: Point) -> list[SafeString]:
    return [part for make in MAKERS if (part := make(visit, member, point))]
