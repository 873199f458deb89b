"""Deleting and restoring catalogue entries."""

from collections.abc import Iterator

from django.db.models import QuerySet

from campaigns.deleting.kinds import Deletable, register
from campaigns.models import Campaign, Member
from characters import house_rules
from characters.catalogue import DELETED, MAX_ENTRIES
from characters.models import CatalogueEntry


class DeletableEntry(Deletable):
    name, model, noun, key_column = DELETED, CatalogueEntry, "catalogue entry", "slug"
    most = most_deleted = MAX_ENTRIES

    def before_restoring(self, by: Member, rows: QuerySet[CatalogueEntry]) -> None:
        super().before_restoring(by, rows)
        house_rules.check_room(by.campaign, [row.entry for row in rows])

    def listed(self, campaign: Campaign) -> Iterator[tuple[str, str, str]]:
        for slug, name, kind in self.deleted(campaign).values_list("slug", "name", "kind"):
            yield slug, name, campaign.system.entry_type(kind).noun


ENTRIES = register(DeletableEntry())
