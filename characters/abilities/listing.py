"""Abilities as the rows of a page."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

from django.urls import reverse

from campaigns.models import Campaign
from characters.abilities.names import names_in
from rules.common.abilities.model import Ability, Spent
from rules.common.abilities.sentences import Names, sentence
from rules.common.clock import day_of
from rules.common.entries import Creature, Entry
from rules.common.wording import counted
from rules.registry import AnySystem


class AbilityRow(NamedTuple):
    name: str
    sentence: str
    left: str
    """Such as "1 of 2 left". It is empty if there is nothing to count."""


def listed(
    campaign: Campaign,
    abilities: Sequence[Ability],
    gm: bool,
    spent: Iterable[Spent] | None = None,
    clock: int | None = None,
    names: Names | None = None,
) -> list[AbilityRow]:
    """Uses are counted only if `spent` is given."""
    if not abilities:
        return []
    names, today = names or names_in(campaign, gm, abilities), day_of(clock or campaign.clock)
    used = {one.name: one for one in spent or () if one.counts_on(today)}
    return [
        AbilityRow(
            one.name,
            sentence(one, campaign.system.abilities, names, gm=gm),
            "" if spent is None else _left(one, used.get(one.name) or Spent(one.name)),
        )
        for one in abilities
    ]


def _left(ability: Ability, spent: Spent) -> str:
    uses = f"{max(0, ability.uses - spent.count)} of {ability.uses} left" if ability.uses else ""
    return " · ".join(filter(None, [uses, f"ready in {counted(spent.waits, 'round')}" if spent.waits else ""]))


def listed_on_sheet(campaign: Campaign, sheet: Any, gm: bool) -> list[AbilityRow]:
    """What a spell or a perk does when it is used is shown with it, so it comes here only to have its uses counted."""
    shown = [one for one in getattr(sheet, "held_abilities", ()) if one.when != "use" or one.uses]
    return listed(campaign, shown, gm, getattr(getattr(sheet, "vitals", None), "uses_spent", ()))


def abilities_in(system: AnySystem, entry: Entry) -> tuple[Ability, ...] | None:
    """An entry's own, or its sheet's. None if it can't have any."""
    return getattr(system.sheet(entry.sheet) if isinstance(entry, Creature) else entry, "abilities", None)


def listed_by_entry(campaign: Campaign, entries: Iterable[Entry], gm: bool) -> dict[str, list[AbilityRow]]:
    held = {entry.id: abilities for entry in entries if (abilities := abilities_in(campaign.system, entry))}
    names = names_in(campaign, gm, chain.from_iterable(held.values())) if held else None
    return {id: listed(campaign, abilities, gm, names=names) for id, abilities in held.items()}


def entry_panel(campaign: Campaign, kind: type[Entry], slug: str) -> dict[str, Any] | None:
    """For an entry's own page, if its kind can have abilities. One that is yet to be saved has no editor."""
    fields = (campaign.system.sheet_type if issubclass(kind, Creature) else kind).__struct_fields__
    if "abilities" not in fields:
        return None
    if not slug:
        return {"rows": []}
    abilities = abilities_in(campaign.system, campaign.catalogue.get(slug=slug).entry) or ()
    url = reverse("entry-abilities", args=[campaign.pk, kind.kind, slug])
    return {"rows": listed(campaign, abilities, gm=True), "url": url}
