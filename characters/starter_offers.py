"""Offering a campaign the starter entries that have been added or revised since it was made."""

from collections.abc import Collection, Iterator
from functools import cache
from hashlib import blake2s
from typing import NamedTuple

import msgspec
from django.urls import reverse

from campaigns.memory import writes_to_columns
from campaigns.models import Campaign, Member
from campaigns.waiting import Waiting, finds_waiting
from characters import catalogue
from characters.house_rules import CATALOGUE
from rules.common.documents import plain, typed
from rules.common.entries import Creature, Entry
from rules.common.folding import fold
from rules.registry import AnySystem


class Offer(NamedTuple):
    new: list[Entry]
    revised: list[Entry]
    """In place of starters that the GM has never edited."""

    @property
    def entries(self) -> list[Entry]:
        return self.new + self.revised


@cache
def edition(system: AnySystem) -> str:
    """It changes whenever any starter does."""
    return blake2s(msgspec.json.encode(system.starters), digest_size=8).hexdigest()


def offer_for(campaign: Campaign) -> Offer:
    """Where the GM has an entry of that name, theirs stands alone. Foes carry gear as the GM has edited it."""
    starters, offer = campaign.system.starters, Offer([], [])
    here = {stored.slug: stored for stored in campaign.catalogue.filter(slug__in=starters)}
    names = {(kind, fold(name)) for kind, name in campaign.catalogue.values_list("kind", "name")}
    edited = {(one.kind, one.slug): one.document for one in here.values() if not one.is_starter}
    for entry in starters.values():
        if edited and isinstance(entry, Creature):
            entry = typed(catalogue.with_copies_of(campaign, plain(entry), edited), type(entry))
        if not (stored := here.get(entry.id)):
            if (entry.kind, fold(entry.name)) not in names:
                offer.new.append(entry)
        elif stored.is_starter and stored.kind == entry.kind and _in_full(campaign, stored.entry) != plain(entry):
            offer.revised.append(entry)
    return offer


def _in_full(campaign: Campaign, entry: Entry) -> object:
    """A sheet that was stored earlier lacks the fields that have come since, which is no revision."""
    return plain(entry) | ({"sheet": campaign.system.full_sheet(entry.sheet)} if isinstance(entry, Creature) else {})


def answer(gm: Member, taken: Collection[str]) -> int:
    """Take those with these ids, and stop announcing the rest."""
    campaign = gm.campaign
    if entries := [entry for entry in offer_for(campaign).entries if entry.id in taken]:
        catalogue.save_all(gm, entries)
        campaign.catalogue.filter(slug__in=[entry.id for entry in entries]).update(is_starter=True)
    note_seen(campaign)
    return len(entries)


def note_seen(campaign: Campaign) -> None:
    campaign.starters_seen = edition(campaign.system)
    campaign.save(update_fields=["starters_seen"])


def announcement(campaign: Campaign) -> str:
    """Empty once the GM has answered this edition's offer."""
    if campaign.starters_seen == edition(campaign.system):
        return ""
    offer = offer_for(campaign)
    parts = [f"{len(entries)} {word}" for word, entries in zip(offer._fields, offer, strict=True) if entries]
    noun = "entry" if len(offer.entries) == 1 else "entries"
    return f"This version of Steel Age has {' and '.join(parts)} starter {noun} for your catalogue." if parts else ""


@finds_waiting(CATALOGUE | writes_to_columns(Campaign, "starters_seen"))
def starters_on_offer(member: Member) -> Iterator[Waiting]:
    if member.is_gm and (text := announcement(member.campaign)):
        yield Waiting("starters", text, reverse("starters", args=[member.campaign_id]), "Look")
