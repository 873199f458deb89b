"""The card that a tap on a place's map brings up: what is there, and what this member can do with it."""

from collections.abc import Callable

from django.utils.safestring import SafeString

from campaigns.models import Member
from places.visit import Visit
from rules.engine.maps import Point

CardMaker = Callable[[Visit, Member, Point], SafeString | None]
MAKERS: list[CardMaker] = []
"""Each gives its part of the card if something is there that the member can see. A tap on nothing is a walk."""
EXTRAS: list[CardMaker] = []
"""What can be done on any square. These are added to a card, and don't keep a tap from being a walk."""


def card_at(visit: Visit, member: Member, point: Point) -> list[SafeString]:
    return [part for make in MAKERS if (part := make(visit, member, point))]


def extras_at(visit: Visit, member: Member, point: Point) -> list[SafeString]:
    return [part for make in EXTRAS if (part := make(visit, member, point))]
