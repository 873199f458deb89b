"""The catalogue's foes, as the builder offers them."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from django.shortcuts import get_object_or_404

from campaigns.models import Campaign
from characters import searching
from encounters.plans import Plan
from encounters.roster import kind_of
from rules.common.documents import typed
from rules.common.entries import Foe

SHOWN = 60


class Listing(NamedTuple):
    foe: Foe
    glance: str
    rating: int


def find(campaign: Campaign, slug: str) -> Foe:
    return typed(get_object_or_404(campaign.catalogue, kind=Foe.kind, slug=slug).document, Foe)


def search(campaign: Campaign, words: str = "", grade: str = "", keeping: Iterable[str] = ()) -> list[Listing]:
    found = searching.search(campaign, [Foe.kind], words[:100], grade=grade)[:SHOWN]
    found += campaign.catalogue.filter(kind=Foe.kind, slug__in=list(keeping)[:SHOWN]).values_list("pk", flat=True)
    shown = [(typed(stored.document, Foe), stored.is_starter) for stored in searching.fetch(campaign, found)]
    return [
        Listing(foe, campaign.system.glance(campaign.system.sheet(foe.sheet)), foe.rating * is_starter)
        for foe, is_starter in shown
    ]


def roll_call(plan: Plan) -> str:
    kinds = Counter(kind_of(entrant) for entrant in plan.entrants)
    return ", ".join(f"{count} × {kind}" if count > 1 else kind for kind, count in kinds.items())
