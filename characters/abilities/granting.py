"""Abilities come from the GM, so a sheet from a player's file can't bring its own."""

from collections.abc import Iterator
from typing import Any

from campaigns.models import Campaign
from rules.common.abilities.model import Ability
from rules.common.documents import plain, typed
from rules.common.setup import Document


def abilities_problem(campaign: Campaign, sheet: Document) -> str:
    """Why the GM must see this sheet first, if it has abilities that the catalogue wouldn't have given it."""
    holders = list(_with_abilities(sheet))
    ids = [one["id"] for one in holders if isinstance(one.get("id"), str)]
    known = dict(campaign.catalogue.filter(slug__in=ids).values_list("slug", "document"))
    starters, names = campaign.system.starters, []
    for holder in holders:
        id = str(holder.get("id", ""))
        given: list[Document] = [known.get(id, {}), plain(starters[id]) if id in starters else {}]
        if not any(_abilities(one) == _abilities(holder) != () for one in given):
            # What a condition does may be a secret.
            named = [holder] if holder.get("condition") else holder.get("abilities") or [holder]
            names += [one.get("name") or holder.get("name", "") for one in named]
    return f"Only the GM can give abilities: {', '.join(dict.fromkeys(map(str, names)))}." if names else ""


def _abilities(holder: Document) -> tuple[Ability, ...]:
    return typed(holder.get("abilities", ()), tuple[Ability, ...])


def _with_abilities(part: Any) -> Iterator[Document]:
    """The sheet itself, the entries on it and in its pack, and any effects that are on it for a while."""
    if isinstance(part, dict) and (part.get("abilities") or ("lasts" in part and part.get("effects"))):
        yield part
    if isinstance(part, dict | list):
        for inner in part.values() if isinstance(part, dict) else part:
            yield from _with_abilities(inner)
