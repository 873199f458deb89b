"""What a campaign's abilities can name: its own conditions, its foes and its skills."""

from collections.abc import Iterable
from typing import Any

from django.db.models import TextField
from django.db.models.functions import Cast

from campaigns.models import Campaign
from characters.house_rules import skills_of
from rules.common.abilities.model import Ability
from rules.common.abilities.own_condition import OwnCondition
from rules.common.abilities.sentences import check_names
from rules.common.entries import Foe


def _names_of(campaign: Campaign, kind: str, **filters: Any) -> dict[str, str]:
    rows = campaign.catalogue.filter(kind=kind, **filters).values_list("slug", "name")
    return dict(sorted(rows, key=lambda row: row[1].casefold()))


def own_conditions(campaign: Campaign) -> dict[str, str]:
    return _names_of(campaign, OwnCondition.kind)


def foes(campaign: Campaign) -> dict[str, str]:
    return _names_of(campaign, Foe.kind)


def foes_called_by(abilities: Iterable[Ability]) -> set[str]:
    return {effect.about for one in abilities for effect in one.effects if effect.does in ("summon", "form")}


def entries_naming(campaign: Campaign, kind: str, slug: str) -> list[str]:
    """The names of a few of the entries whose abilities would miss this one if it were deleted."""
    if not slug or kind not in (OwnCondition.kind, Foe.kind):
        return []
    others = campaign.catalogue.exclude(slug=slug).annotate(written=Cast("document", TextField()))
    naming = others.filter(written__regex=rf'"(about|only_while|unless)": ?"{slug}"')
    return list(naming.order_by("name").values_list("name", flat=True)[:5])


def names_in(campaign: Campaign, gm: bool, abilities: Iterable[Ability] | None = None) -> dict[str, str]:
    """The `names` for a sentence. Only a GM is told a foe's. Given the abilities, it reads only the foes they name."""
    names = own_conditions(campaign) | check_names(skills_of(campaign), campaign.system.checks.difficulties)
    if not gm:
        return names
    if abilities is None:
        return foes(campaign) | names
    called = foes_called_by(abilities)
    gone = dict.fromkeys(called - {""}, "foe that is no longer in the catalogue")
    return gone | _names_of(campaign, Foe.kind, slug__in=called) | names
