"""The catalogue's foes, as the builder and the table offer them."""

from collections.abc import Iterable
from typing import NamedTuple

from django.shortcuts import get_object_or_404

from campaigns.models import Campaign
from characters import catalogue_search
from characters.house_rules import CATALOGUE
from rules.common.documents import typed
from rules.common.entries import Foe
from rules.common.setup import Entrant

SHOWN = 60


class FoeListing(NamedTuple):
    foe: Foe
    glance: str
    rating: int


def find(campaign: Campaign, slug: str) -> Foe:
    return typed(get_object_or_404(campaign.catalogue, kind=Foe.kind, slug=slug).document, Foe)


def search(campaign: Campaign, words: str = "", grade: str = "", keeping: Iterable[str] = ()) -> list[FoeListing]:
    found = catalogue_search.search(campaign, [Foe.kind], words[:100], grade=grade)[:SHOWN]
    found += campaign.catalogue.filter(kind=Foe.kind, slug__in=list(keeping)[:SHOWN]).values_list("pk", flat=True)
    shown = [(typed(stored.document, Foe), stored.is_starter) for stored in catalogue_search.fetch(campaign, found)]
    return [
        FoeListing(foe, campaign.system.glance(campaign.system.sheet(foe.sheet)), foe.rating if is_starter else 0)
        for foe, is_starter in shown
    ]


def creature(campaign: Campaign, slug: str) -> Entrant | None:
    """A foe as an ability summons it, or turns into it."""

    def read() -> Entrant | None:
        stored = campaign.catalogue.filter(kind=Foe.kind, slug=slug).first()
        return None if stored is None else typed(stored.document, Foe).entrant("creature")

    return campaign.memory.get(("creature", slug), CATALOGUE, read) if slug.isprintable() else None
